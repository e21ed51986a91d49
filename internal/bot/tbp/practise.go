package tbp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/bot"
	"github.com/sshtris/sshtris/internal/sleep"
	"github.com/sshtris/sshtris/internal/wire"
)

const (
	// patience is how long an answer may take offline, where the game waits for it.
	patience = 5 * time.Second
	// exchangeSteps is how often garbage passes between the two during a piece.
	exchangeSteps = 9
)

// Series says which offline duels to play. Each has one round.
type Series struct {
	Against bot.Level
	Games   int
	Seed    uint64
	Think   time.Duration // the wait before each move is asked for
	Log     io.Writer     // for how each game ended
}

// Tally is the outcome of a Series.
type Tally struct {
	Games    int `json:"games"`
	Wins     int `json:"wins"`
	Losses   int `json:"losses"`
	Forfeits int `json:"forfeits"` // the losses that a mistake caused
	Totals
	Opponent Totals `json:"opponent"`
}

// Totals is what one side did over all the games.
type Totals struct {
	Pieces int `json:"pieces"`
	Sent   int `json:"sent"`   // rows that reached the other
	Attack int `json:"attack"` // the same, and those that cancelled garbage
}

func (t *Totals) add(stats game.Stats) {
	t.Pieces += stats.Pieces
	t.Sent += stats.Sent
	t.Attack += stats.Attack()
}

// Practise plays a bot's games as fast as it answers. After an error, the tally
// has the games so far, and counts one that the bot cut short as lost.
func Practise(ctx context.Context, from io.Reader, to io.Writer, series Series) (tally Tally, err error) {
	c := newConn(from, to)
	defer c.close()
	if _, err := c.greet(ctx); err != nil {
		return tally, err
	}
	for seeds := rand.NewPCG(series.Seed, 0); tally.Games < series.Games; {
		d := newDuel(series.Against, seeds.Uint64())
		err := d.play(ctx, c, series.Think)
		lead := d.lead()
		switch {
		case ctx.Err() != nil:
			return tally, context.Cause(ctx)
		case err == nil && lead == 0: // A draw is played again, as in the arcade.
			continue
		}
		tally.Games++
		tally.add(d.own.Stats())
		tally.Opponent.add(d.rival.Stats())
		outcome := "lost"
		switch {
		case err != nil:
			tally.Losses++
			tally.Forfeits++
		case lead < 0:
			tally.Losses++
		default:
			tally.Wins++
			outcome = "won"
		}
		if err := explain(series.Log, err); err != nil {
			return tally, err
		}
		_, _ = fmt.Fprintf(series.Log, "Game %d: %s after %d pieces.\n", tally.Games, outcome, d.own.Stats().Pieces) // The tally matters more.
	}
	return tally, nil
}

// A duel is one offline round, on a clock of its own.
type duel struct {
	own, rival *game.Stage
	opponent   *bot.Bot
}

func newDuel(level bot.Level, seed uint64) *duel {
	setup := game.Setup{Mode: game.Duel, Seed: seed}
	d := &duel{game.New(setup), game.New(setup), bot.New(level, seed)}
	d.opponent.SetPace(wire.LadderPace)
	return d
}

func (d *duel) over() bool { return d.own.Over() || d.rival.Over() || d.own.Now() >= wire.LadderRound }

func (d *duel) play(ctx context.Context, c *conn, think time.Duration) error {
	p := begin(c, d.own)
	defer p.end()
	for !d.over() {
		appeared := d.own.Now()
		if err := sleep.For(ctx, think); err != nil {
			return err
		}
		if err := p.ask(ctx, patience); errors.Is(err, errToppedOut) {
			d.own.Do(appeared, game.Stop)
			return nil
		} else if err != nil {
			return err
		}
		if err := p.steer(appeared); err != nil {
			return err
		}
		for step := range time.Duration(exchangeSteps) {
			now := appeared + pieceTime*(step+1)/exchangeSteps
			d.opponent.Play(d.rival, now)
			if d.rival.Over() {
				return nil
			}
			d.own.Receive(now, d.rival.Stats().Sent-d.own.Stats().Received)
		}
		p.drop(appeared + pieceTime)
		d.rival.Receive(d.own.Now(), d.own.Stats().Sent-d.rival.Stats().Received)
	}
	return nil
}

// lead is above 0 if the bot has won, and below if it has lost. When time is
// called, the lower stack wins.
func (d *duel) lead() int {
	danger := func(s *game.Stage) int {
		view := s.Snapshot()
		return view.Field.Top() + view.Waiting()
	}
	switch {
	case d.rival.Over():
		return 1
	case d.own.Over():
		return -1
	default:
		return danger(d.rival) - danger(d.own)
	}
}
