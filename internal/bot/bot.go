// Package bot chooses moves for a game.Stage, and makes them at a person's pace.
//
// A bot sees only a game.Snapshot and acts only by pressing keys. It has no
// clock and no goroutines: its play is decided by its level, its seed and the game.
package bot

import (
	"math/rand/v2"
	"time"

	"github.com/sshtris/sshtris/game"
)

const (
	// A piece's time is divided into beats. A bot looks at the piece for two,
	// presses a key on each that follows, and drops it when the time is up.
	beatsPerPiece = 7
	beatsToReact  = 2
	// maxRest is how long a bot leaves a piece on the ground, short of its lock.
	maxRest = lockDelay - 50*time.Millisecond
	// maxLag is how much lost time a bot makes up, if its Stage ran on without it.
	maxLag = time.Second
	// idle is how soon Play asks to be called when there is nothing to play.
	idle = time.Second
)

// Bot plays one Modern game. It is not safe for concurrent use.
type Bot struct {
	skill  *skill
	random *rand.Rand
	due    time.Duration // when it next looks at the game
	view   game.Snapshot // what it last saw, kept here to spare an allocation

	// Of the piece in play.
	piece     int // how many came before it; -1 until the bot first looks
	whim      uint64
	move      move // what is left of it; the zero move until one is chosen
	beat      time.Duration
	pressedAt time.Duration // the latest press, or when the piece appeared
	dropAt    time.Duration
}

// New returns a bot. Bots with different seeds play the same pieces differently.
func New(level Level, seed uint64) *Bot {
	return &Bot{skill: level.skill(), random: rand.New(rand.NewPCG(seed, uint64(level))), piece: -1}
}

// Play makes every press that is due up to now, each at its own time, advances
// the Stage to now, and returns when to call again, which is later than now.
// Calling late changes nothing about the game.
//
// The first call takes the game up from the time that the Stage has reached. A
// game that is over, or Classic, gets no presses.
func (b *Bot) Play(s *game.Stage, now time.Duration) (next time.Duration) {
	if b.piece < 0 || b.due < s.Now()-maxLag {
		b.due, b.dropAt, b.piece = s.Now(), s.Now(), -1
	}
	for b.due <= now {
		s.Advance(b.due)
		b.view = s.Snapshot()
		if !playable(&b.view) {
			s.Advance(now)
			return now + idle
		}
		if b.view.Pieces != b.piece {
			b.meet()
		} else {
			b.steer(s)
		}
	}
	s.Advance(now)
	return b.due
}

// meet sets the timing of a new piece.
func (b *Bot) meet() {
	usual := b.skill.pieceTime()
	span := usual*3/4 + time.Duration(b.random.Int64N(int64(usual/2)))
	b.piece, b.whim, b.move = b.view.Pieces, b.random.Uint64(), move{}
	b.beat = min(span/beatsPerPiece, maxRest/beatsToReact).Truncate(time.Millisecond)
	// What a long route overran comes out of the next piece, to keep the pace.
	start := min(max(b.dropAt, b.due-usual), b.due)
	b.dropAt = (start + span).Truncate(time.Millisecond)
	b.pressedAt = b.due
	b.due += beatsToReact * b.beat
}

// steer makes the next press, or waits for the time to drop.
func (b *Bot) steer(s *game.Stage) {
	row := rowTime(b.view.Level)
	c := courseOf(&b.view, int((b.beat+row/2)/row))
	if !c.leadsTo(&b.move) {
		b.move = choose(&c, b.skill, b.whim)
	}
	key := game.HardDrop
	if b.move.length > 0 {
		key = b.move.pop()
	} else {
		// The first row may be about to fall, so it buys no time.
		airborne := time.Duration(max(c.board.room(placementOf(b.view.Block))-1, 0)) * row
		if at := min(b.dropAt, b.pressedAt+airborne+maxRest).Truncate(time.Millisecond); at > b.due {
			b.due = at
			return
		}
	}
	s.Do(b.due, key)
	b.pressedAt = b.due
	if s.Stats().Pieces == b.piece { // or else the next piece is met at once
		b.due += b.beat
	}
}
