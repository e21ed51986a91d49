package arena

import (
	"time"

	"github.com/sshtris/sshtris/game"
)

// Sounds picks a sound for what has changed in the main well since it was last
// painted. Only a browser plays them.
type Sounds struct {
	at                   time.Duration
	pieces, lines, risen int
	held                 game.Kind
	end                  game.End
	due                  string
}

// Take returns the name of the latest sound that it has yet to return, or "".
func (s *Sounds) Take() (name string) {
	name, s.due = s.due, ""
	return name
}

func (s *Sounds) follow(now *game.Snapshot) {
	if s == nil {
		return
	}
	switch placed := now.Pieces - s.pieces; {
	case now.Time < s.at || placed < 0 || placed > 2: // another game, or a jump in a replay
	case now.End != s.end && now.End == game.Finished:
		s.due = "win"
	case now.End != s.end && now.End == game.ToppedOut:
		s.due = "lose"
	case now.Lines > s.lines && (now.Last.Lines == 4 || now.Last.Spin != game.NoSpin || now.Last.Perfect):
		s.due = "special"
	case now.Lines > s.lines:
		s.due = "clear"
	case now.Risen > s.risen:
		s.due = "garbage"
	case placed > 0:
		s.due = "lock"
	case now.Held != s.held:
		s.due = "hold"
	}
	s.at, s.pieces, s.lines, s.risen, s.held, s.end = now.Time, now.Pieces, now.Lines, now.Risen, now.Held, now.End
}
