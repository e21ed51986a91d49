package wire

import "regexp"

// A screen relies on what these methods check. A link that cannot trust its
// server calls them, and the Valid method of any other value within an event.

// Valid reports whether this release knows the format.
func (f Format) Valid() bool { return f < Formats }

// Valid reports whether a screen can show the room.
func (r *Room) Valid() bool {
	switch {
	case r.Phase > Closed, r.Targeting >= Targetings, r.RoundsToWin > MaxFirstTo, min(r.Players, r.Seats, r.RoundsToWin) < 0:
		return false
	case max(r.Players, r.Seats, len(r.Others), len(r.Lanes), len(r.Table), len(r.Podium)) > MaxSeats:
		return false
	case r.PlaysMatches() && len(r.Others) == 0: // Every view of a match that has begun shows the opponent.
		return len(r.Table) == 0 && (r.Phase == Gathering || r.Phase == Closed)
	default:
		return true
	}
}

// Valid reports whether this release knows the contest.
func (c Contest) Valid() bool { return c < Contests }

// Valid reports whether there is such a team.
func (t Team) Valid() bool { return t <= Blue }

// Valid reports whether there is such a handicap.
func (h Handicap) Valid() bool { return h >= 0 && h <= MaxHandicap }

// Valid reports whether a screen can show the line.
func (s *Standing) Valid() bool {
	return min(s.Place, s.Attack, s.Pieces, s.Lines, s.Knockouts, s.Wins, s.Score, s.Tetrises) >= 0 && s.Place <= MaxSeats && min(s.Time, s.Penalty) >= 0
}

// Valid reports whether it has its room.
func (s *Seated) Valid() bool { return s.Room != nil }

var secret = regexp.MustCompile(`^[A-Z2-7]{1,64}$`)

// Valid reports whether its secret is safe to put on a command line.
func (h *Hello) Valid() bool { return secret.MatchString(h.Session) }
