package arcade

// Targeting is how a player chooses whom to attack.
type Targeting uint8

// The ways, in the order in which a player cycles through them.
const (
	AtRandom Targeting = iota
	AtAttackers
	AtWeakest
	targetings
)

func (t Targeting) String() string { return [...]string{"random", "attackers", "weakest"}[t] }

// CycleTargeting moves the visitor on to the next way of choosing a target.
func (v *Visitor) CycleTargeting() {
	v.atSeat(func(s *seat) { s.targeting = (s.targeting + 1) % targetings })
}

// aim brings the seat's target up to date. It keeps one that is as good as any.
func (s *seat) aim() {
	appeal := anyone
	switch s.targeting {
	case AtRandom:
		if s.target.alive {
			return
		}
	case AtAttackers:
		appeal = func(other *seat) int {
			if other.target == s {
				return 1
			}
			return 0
		}
	case AtWeakest:
		appeal = func(other *seat) int { return other.danger }
	}
	current := s.target
	s.pick(appeal)
	if current.alive && appeal(current) == appeal(s.target) {
		s.target = current
	}
}

func anyone(*seat) int { return 0 }

// pick targets one of the most appealing opponents. With none left it changes
// nothing, and an attack is lost with the last target.
func (s *seat) pick(appeal func(*seat) int) {
	players := s.room.round.players
	best, ties := -1, 0
	for _, other := range players {
		if other == s || !other.alive {
			continue
		}
		value := appeal(other)
		if value > best {
			best, ties = value, 0
		}
		if value == best {
			ties++
			if s.room.random.IntN(ties) == 0 {
				s.target = other
			}
		}
	}
}
