package lesson

import "strconv"

// Skill is how well a player knows an opener. It rises with each bag that is built
// without a slip, and falls with each that is not.
type Skill int

// MaxSkill leaves room for one slip before the hints come back.
const MaxSkill Skill = 7

// ParseSkill reads what [Skill.String] wrote. Anything else is 0.
func ParseSkill(stored string) Skill {
	n, _ := strconv.Atoi(stored)
	return Skill(0).Plus(n)
}

func (s Skill) String() string { return strconv.Itoa(int(s)) }

// Plus returns the skill after a change, within its range.
func (s Skill) Plus(change int) Skill { return min(max(s+Skill(change), 0), MaxSkill) }

// Help is what a player is shown without asking.
type Help uint8

// The kinds of help, from the most to the least.
const (
	MarksAndKeys Help = iota
	Marks
	LateMarks // only once the player has hesitated
	NoHelp
)

// Help returns what a player of this skill is shown. It fades with every two clean bags.
func (s Skill) Help() Help { return min(Help(s/2), NoHelp) }
