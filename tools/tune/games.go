package main

import (
	"math/rand/v2"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/bot"
	"github.com/sshtris/sshtris/internal/bot/stack"
)

// A trial is one kind of game that weights are judged by.
type trial struct {
	name    string
	setup   game.Setup
	pieces  int
	gravity int     // the level, in Zen
	garbage float64 // rows received a piece, on average
	share   float64 // of the fitness
}

var trials = []trial{
	{name: "alone", setup: game.Setup{Mode: game.Duel}, pieces: 250, share: 0.5},
	{name: "under fire", setup: game.Setup{Mode: game.Duel}, pieces: 250, garbage: 0.6, share: 0.3},
	{name: "League", setup: game.Setup{Mode: game.Duel, Rules: game.League}, pieces: 80, garbage: 0.4, share: 0.05},
	{name: "20G", setup: game.Setup{Mode: game.Zen}, pieces: 120, gravity: game.MaxLevel, share: 0.15},
}

// What a game's result loses, in rows of attack. Top-outs are too rare in short
// games to teach caution by themselves, so height is charged for too.
const (
	topOutCost = 15
	heightCost = 0.03 // for each piece, and each row of the stack above safeHeight
	safeHeight = 10
)

// A tally is the sum of some games.
type tally struct{ pieces, attack, height, topOuts int }

// result returns the rows of attack a piece, less the costs of danger.
func (t tally) result() float64 {
	return (float64(t.attack-topOutCost*t.topOuts) - heightCost*float64(t.height)) / float64(t.pieces)
}

// play adds the trial's pieces to a tally. After a top-out it starts another game.
func (t trial) play(weights bot.Weights, breadth int, seed uint64, sum *tally) {
	random := rand.New(rand.NewPCG(seed, 0))
	for end := sum.pieces + t.pieces; sum.pieces < end; seed = random.Uint64() {
		t.setup.Seed = seed
		s, b := game.New(t.setup), bot.NewTrial(weights, breadth, seed)
		if t.gravity > 0 {
			s.SetLevel(0, t.gravity)
		}
		for now := time.Duration(0); sum.pieces < end; {
			for piece := s.Stats().Pieces; !s.Over() && s.Stats().Pieces == piece; {
				now = b.Play(s, now)
			}
			sum.pieces++
			view := s.Snapshot()
			if s.Over() || t.setup.Mode == game.Zen && emptied(&view) {
				sum.topOuts++
				break
			}
			sum.height += max(view.Field.Top()-safeHeight, 0)
			const meanAttack = 3
			if rows := 1 + random.IntN(2*meanAttack-1); random.Float64() < t.garbage/meanAttack {
				s.Receive(s.Now(), rows)
			}
		}
		sum.attack += s.Stats().Attack()
	}
}

// emptied reports whether a Zen game has topped out, which loses it cells.
func emptied(view *game.Snapshot) bool {
	return stack.Of(&view.Field).Count()+game.Width*view.Lines != 4*view.Pieces
}

// fitness plays every trial once.
func fitness(weights bot.Weights, breadth int, seed uint64) (sum float64) {
	for _, t := range trials {
		var played tally
		t.play(weights, breadth, seed, &played)
		sum += t.share * played.result()
	}
	return sum
}
