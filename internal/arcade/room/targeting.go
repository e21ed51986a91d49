package room

import "github.com/sshtris/sshtris/internal/wire"

func (r *Room) cycleTargeting(s *seat) {
	s.targeting = (s.targeting + 1) % wire.Targetings
	if r.phase == wire.Playing && s.alive {
		r.aim(s)
	}
}

// appeal says how much the seat wants to attack another, or is -1 if it cannot.
func (s *seat) appeal(other *seat) int {
	switch {
	case other == nil || !other.alive || other.side == s.side:
		return -1
	case s.targeting == wire.AtWeakest:
		return other.danger
	case s.targeting == wire.AtAttackers && other.target == s:
		return 1
	default:
		return 0
	}
}

// aim brings the seat's target up to date. It keeps one that is as good as any.
func (r *Room) aim(s *seat) {
	current := s.appeal(s.target)
	if current == 0 && s.targeting == wire.AtRandom {
		return
	}
	for _, other := range r.round.players {
		if s.appeal(other) > current {
			r.pickTarget(s)
			return
		}
	}
}

// pickTarget chooses at random among the most appealing opponents. With none
// left it changes nothing, so an attack is lost with the last target.
func (r *Room) pickTarget(s *seat) {
	best, ties := 0, 0
	for _, other := range r.round.players {
		appeal := s.appeal(other)
		if appeal > best {
			best, ties = appeal, 0
		}
		if appeal == best {
			ties++
			if r.random.IntN(ties) == 0 {
				s.target = other
			}
		}
	}
}
