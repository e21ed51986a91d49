// Package bot chooses moves for a game.Stage, and makes them at a person's pace.
//
// A bot sees only a game.Snapshot and acts only by pressing keys. It has no
// clock and no goroutines: its play is decided by its level, its pace, its seed
// and the game. A [Judge] lends its search to others, and [Keys] its routes.
package bot

import (
	"cmp"
	"math/rand/v2"
	"time"

	"github.com/sshtris/sshtris/game"
)

const (
	// A piece's time is divided into equal steps. A bot waits for the first two,
	// presses a key at each that follows, and drops the piece when the time is up.
	stepsPerPiece = 7
	stepsToReact  = 2
	// lockMargin is how long before a piece would lock by itself a bot drops it.
	lockMargin = 50 * time.Millisecond
	// maxLag is how much lost time a bot makes up, if its Stage ran on without it.
	maxLag = time.Second
	// idle is how soon Play asks to be called when there is nothing to play.
	idle = time.Second
)

// Bot plays one game, under Modern or NES rules. It is not safe for concurrent use.
type Bot struct {
	skill  *skill
	pace   Pace
	plans  int
	random *rand.Rand
	due    time.Duration // when it next looks at the game
	view   game.Snapshot // what it last saw, kept here to spare an allocation

	// These fields describe the piece in play.
	piece     int           // how many came before it; -1 until the bot first looks
	errorSeed uint64        // decides the error in the score of each placement
	move      move          // the presses still to make; the zero move until one is chosen
	step      time.Duration // the time between presses
	pressedAt time.Duration // the latest press, or when the piece appeared
	dropAt    time.Duration
	onPaceAt  time.Duration // when it would drop if every piece had taken the usual time
	taps      taps          // still to make, under NES rules
	pushed    int           // the number of the last piece that it pushed down, from 1
}

// New returns a bot. Bots with different seeds play the same pieces differently.
func New(level Level, seed uint64) *Bot {
	return &Bot{skill: level.skill(), pace: level.Pace(), random: rand.New(rand.NewPCG(seed, uint64(level))), piece: -1}
}

// NewTrial returns a bot that plays as MaxLevel does, but by other weights and
// with another number of candidates kept. It is for tuning.
func NewTrial(weights Weights, breadth int, seed uint64) *Bot {
	b, trial := New(MaxLevel, seed), *MaxLevel.skill()
	trial.weights, trial.breadth = &weights, min(max(breadth, 1), maxPlans)
	b.skill = &trial
	return b
}

// SetPace changes the bot's pace from its next piece on. The zero Pace is its
// level's own, and one beyond the limits plays as the nearest.
func (b *Bot) SetPace(pace Pace) { b.pace = min(max(cmp.Or(pace, b.skill.pace), MinPace), MaxPace) }

// Plans counts the long searches that the bot has made, which only levels 6 and 7 do.
func (b *Bot) Plans() int { return b.plans }

// Play makes every press that is due up to now, each at its own time, advances
// the Stage to now, and returns when to call again, which is later than now.
// Calling late changes nothing about the game.
//
// The first call takes the game up from the time that the Stage has reached. A
// game that is over, or whose rules it does not know, gets no presses.
func (b *Bot) Play(s *game.Stage, now time.Duration) (next time.Duration) {
	if b.piece < 0 || b.due < s.Now()-maxLag {
		b.due, b.dropAt, b.onPaceAt, b.piece = s.Now(), s.Now(), s.Now(), -1
	}
	for b.due <= now {
		s.Advance(b.due)
		b.view = s.Snapshot()
		switch {
		case playsNES(&b.view):
			b.tapNext(s)
		case !playable(&b.view):
			s.Advance(now)
			return now + idle
		case b.view.Pieces != b.piece:
			b.startPiece()
		default:
			b.pressNext(s)
		}
	}
	s.Advance(now)
	return b.due
}

// maxRest returns the longest that the bot leaves a piece on the ground.
func (b *Bot) maxRest() time.Duration { return b.view.LockDelay() - lockMargin }

// startPiece sets the timing of a new piece.
func (b *Bot) startPiece() {
	usual := b.pace.pieceTime()
	span := usual*3/4 + time.Duration(b.random.Int64N(int64(usual/2)))
	b.piece, b.errorSeed, b.move = b.view.Pieces, b.random.Uint64(), move{}
	b.step = min(span/stepsPerPiece, b.maxRest()/stepsToReact).Truncate(time.Millisecond)
	// If the last piece was dropped late, this one gets less time, to keep the pace.
	start := min(max(b.dropAt, b.due-usual), b.due)
	b.dropAt = (start + span).Truncate(time.Millisecond)
	// Levels 6 and 7 take their pace as a limit, so a piece of theirs may be quick only
	// after a slow one. Time that gravity forced them to gain is not paid back.
	if b.skill.plans() {
		b.onPaceAt = min(b.onPaceAt, b.due) + usual
		b.dropAt = max(b.dropAt, b.onPaceAt.Truncate(time.Millisecond)+time.Millisecond)
	}
	b.pressedAt = b.due
	b.due += stepsToReact * b.step
}

// pressNext makes the next press, or waits for the time to drop.
func (b *Bot) pressNext(s *game.Stage) {
	// Where there is no gravity, an hour a row serves as well.
	row := cmp.Or(b.view.RowTime(), time.Hour)
	r := newRouter(&b.view, int((b.step+row/2)/row))
	r.spins = b.skill.plans()
	// A planner's choice is costly, so it keeps one that it can still reach.
	if !r.leadsTo(&b.move) && (!b.skill.plans() || b.move.target.shape == nil || !r.reroute(&b.move)) {
		b.move = choose(&r, b.skill, b.errorSeed)
		if b.skill.plans() {
			b.plans++
		}
	}
	key := game.HardDrop
	if b.move.length > 0 {
		if b.tooSoonToLand() {
			b.due += b.step
			return
		}
		key = b.move.pop()
	} else {
		// Gravity may be about to take the first row, so that row is not counted.
		airborne := time.Duration(max(r.board.dropRows(footprintOf(b.view.Block))-1, 0)) * row
		if at := min(b.dropAt, b.pressedAt+airborne+b.maxRest()).Truncate(time.Millisecond); at > b.due {
			b.due = at
			return
		}
	}
	s.Do(b.due, key)
	b.pressedAt = b.due
	if s.Stats().Pieces == b.piece { // after a lock, the next piece is started with no wait
		b.due += b.step
	}
}

// tooSoonToLand reports whether the next press is a soft drop, after which the
// piece would lock by itself ahead of a slow pace.
func (b *Bot) tooSoonToLand() bool {
	return b.move.keys[0] == game.Floor && b.due+time.Duration(b.move.length)*b.step+b.maxRest() < b.dropAt
}
