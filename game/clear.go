package game

import "time"

// Spin says whether a lock was a T-spin.
type Spin uint8

// The spins.
const (
	NoSpin Spin = iota
	MiniSpin
	FullSpin
)

// Clear is what one locked piece achieved.
type Clear struct {
	At         time.Duration
	Lines      int
	Rows       uint64 // bit y is set for each row that vanished
	Spin       Spin
	BackToBack bool
	Combo      int // pieces in a row that cleared lines just before this one
	Perfect    bool
}

// The tables are indexed by lines cleared. Attacks are Jstris's.
var (
	linePoints = [...][5]int{
		NoSpin:   {0, 100, 300, 500, 800},
		MiniSpin: {100, 200, 400, 1600},
		FullSpin: {400, 800, 1200, 1600},
	}
	perfectPoints = [5]int{0, 800, 1200, 1800, 2000}
	lineAttack    = [...][5]int{
		NoSpin:   {0, 0, 1, 2, 4},
		MiniSpin: {0, 0, 1, 6},
		FullSpin: {0, 2, 4, 6},
	}
	comboAttack = [...]int{0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5}
)

const (
	comboPoints        = 50
	perfectChainPoints = 3200
	perfectAttack      = 10
)

func (c Clear) points(level int) int {
	points := linePoints[c.Spin][c.Lines]
	if c.BackToBack {
		points += points / 2
	}
	switch {
	case c.Perfect && c.BackToBack && c.Lines == 4:
		points += perfectChainPoints
	case c.Perfect:
		points += perfectPoints[c.Lines]
	}
	return (points + comboPoints*c.Combo) * level
}

func (c Clear) attack() int {
	if c.Perfect {
		return perfectAttack
	}
	rows := lineAttack[c.Spin][c.Lines] + comboAttack[min(c.Combo, len(comboAttack)-1)]
	if c.BackToBack {
		rows++
	}
	return rows
}
