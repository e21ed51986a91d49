package game

import (
	"math"
	"time"
)

// frame is the unit in which TETR.IO states its times.
const frame = time.Second / 60

// league is a reimplementation of TETR.IO's Tetra League rules of Season 2. The
// figures are those of halp's Triangle engine, and docs/rules.md lists what differs.
var league = rules{
	has:            modern,
	rows:           modernRows,
	spawnRows:      guideline.spawnRows,
	previews:       Previews,
	deal:           (*dealer).fromBag,
	gravity:        guideline.gravity,
	ramp:           gravityRamp{start: million / 50, from: 2 * time.Minute, gain: 3500, most: 20 * million},
	slowestSoft:    20 * frame,
	entry:          entryRules{raise: 1, firstFall: 50 * time.Millisecond, clutch: true, initial: true},
	lockDelay:      500 * time.Millisecond,
	dropGuard:      117 * time.Millisecond,
	softDropPoints: guideline.softDropPoints,
	hardDropPoints: guideline.hardDropPoints,
	score:          Clear.points,
	letters:        guideline.letters,

	kicks:   &srsPlusKicks,
	finesse: newFinesse(&srsPlusKicks),
	spins:   spinRules{farKickFrom: [4]bool{state0: true, state2: true}, immobile: MiniSpin},
	attack: attackRules{
		lines: [...][5]int{
			NoSpin:   {0, 0, 1, 2, 4},
			MiniSpin: {0, 0, 1, 2, 4},
			FullSpin: {0, 2, 4, 6},
		},
		backToBack:    1,
		comboGain:     million / 4,
		comboLeast:    leagueComboLeast(),
		digBonus:      1,
		perfect:       5,
		perfectChains: true,
		surgeFrom:     4,
		growFrom:      3 * time.Minute,
		growth:        8000,
	},
	garbage: garbageRules{delay: 333 * time.Millisecond, maxRise: 8, holes: anyColumn, openerPieces: 14},
}

// leagueComboLeast lists ln(1 + 1.25 × combo) from combo 2, in millionths. It
// goes on to a combo of 100, for which the field holds too few cells.
func leagueComboLeast() []int {
	least := make([]int, 101)
	for combo := 2; combo < len(least); combo++ {
		least[combo] = int(math.Round(million * math.Log(1+1.25*float64(combo))))
	}
	return least
}
