package terminal

import (
	"cmp"
	"math"
	"slices"

	"github.com/charmbracelet/colorprofile"
)

const (
	clearScreen = "\x1b[m\x1b[H\x1b[2J"

	// maxBridged is the most unchanged cells that are cheaper to print than to skip.
	maxBridged = 3
	// maxRouted is the most runs among which Flush looks for the nearest.
	maxRouted = 8
)

// remote is what we know of the terminal from one Flush to the next.
type remote struct {
	cursor  point
	pen     Pen
	profile colorprofile.Profile
}

// A run is changed cells, side by side, that one pen can draw.
type run struct {
	at     point
	length int
	pen    Pen
	spaces bool // all plain spaces, which many pens can draw
}

// Flush appends to dst what brings a terminal up to date with the canvas, which
// is nothing if they look the same. The terminal must have had the output of
// every earlier Flush, and nothing else that moves its cursor or changes its
// pen. The first Flush, and the first after a change of size or profile, clears
// the screen and draws everything.
func (c *Canvas) Flush(dst []byte, profile colorprofile.Profile) []byte {
	defer c.closeJournal()
	runs, repaint := c.takeChanges(profile)
	if repaint {
		dst = append(dst, clearScreen...)
	}
	return c.appendRuns(dst, runs)
}

// takeChanges returns the cells that have changed since the last call, or with
// repaint, all that are not blank. The runs are valid until closeJournal.
func (c *Canvas) takeChanges(profile colorprofile.Profile) (runs []run, repaint bool) {
	c.fresh = false
	repaint = c.repaint || profile != c.remote.profile
	if !repaint && c.journal == nil {
		return nil, false
	}
	c.openJournal()
	entries := c.journal.entries
	for _, e := range entries {
		c.cells.slots[e.index] &^= journalled
	}
	c.cells.forgetUnusedPens()
	if repaint {
		c.remote, c.repaint = remote{profile: profile}, false
		for i := range c.cells.slots {
			c.compare(i, blank)
		}
	} else {
		slices.SortFunc(entries, func(a, b entry) int { return cmp.Compare(a.index, b.index) })
		for _, e := range entries {
			c.compare(int(e.index), e.was)
		}
	}
	return c.journal.runs, repaint
}

// look returns v as the terminal shows it: cells that look alike come out equal.
func (c *Canvas) look(v cell) cell {
	if v.plainSpace() {
		v.pen.fg = 0
	}
	return cell{v.r, v.pen.in(c.remote.profile)}
}

func (v cell) plainSpace() bool { return v.r == ' ' && !v.pen.marksSpaces() }

// draws reports whether printing v's rune with p gives the look of v.
func (p Pen) draws(v cell) bool {
	return p == v.pen || v.plainSpace() && p.bg == v.pen.bg && !p.marksSpaces()
}

// compare adds cell i to the runs unless it looks as it did. Calls must come in
// order of i.
func (c *Canvas) compare(i int, was cell) {
	v := c.cells.at(i)
	if v == was || v.r == tail {
		return
	}
	if v = c.look(v); v.r == was.r && v == c.look(was) {
		return
	}
	next := run{point{i % c.width, i / c.width}, 1, v.pen, v.plainSpace()}
	nearby := c.remote.pen
	if runs := c.journal.runs; len(runs) > 0 {
		last := &runs[len(runs)-1]
		if next.at == (point{last.at.x + last.length, last.at.y}) {
			if last.spaces && !next.spaces && v.pen.draws(cell{' ', Pen{bg: last.pen.bg}}) {
				last.pen, last.spaces = v.pen, false
			}
			if last.pen.draws(v) {
				last.length++
				last.spaces = last.spaces && next.spaces
				return
			}
		}
		nearby = last.pen
	}
	if nearby.draws(v) {
		next.pen = nearby
	}
	c.journal.runs = append(c.journal.runs, next)
}

// appendRuns draws a pen at a time, starting with the one in hand, because a
// change of colour costs more bytes than a move of the cursor.
func (c *Canvas) appendRuns(dst []byte, runs []run) []byte {
	rank := func(p Pen) uint64 { return uint64(p.bg^c.remote.pen.bg)<<32 | uint64(p.fg^c.remote.pen.fg) }
	slices.SortFunc(runs, func(a, b run) int {
		return cmp.Or(cmp.Compare(rank(a.pen), rank(b.pen)), a.at.y-b.at.y, a.at.x-b.at.x)
	})
	for len(runs) > 0 {
		pen, n := runs[0].pen, 1
		for n < len(runs) && runs[n].pen == pen {
			n++
		}
		dst = appendPenChange(dst, c.remote.pen, pen)
		c.remote.pen = pen
		for i := range n {
			if n <= maxRouted {
				nearestFirst(runs[i:n], c.remote.cursor)
			}
			dst = c.appendRun(dst, runs[i])
		}
		runs = runs[n:]
	}
	return dst
}

// nearestFirst swaps the run that is cheapest to reach to the front.
func nearestFirst(runs []run, cursor point) {
	nearest, least := 0, math.MaxInt
	for i, r := range runs {
		if cost := moveCost(cursor, r.at); cost < least {
			nearest, least = i, cost
		}
	}
	runs[0], runs[nearest] = runs[nearest], runs[0]
}

func (c *Canvas) appendRun(dst []byte, r run) []byte {
	row := r.at.y * c.width
	for x, end := r.at.x, r.at.x+r.length; x < end; {
		dst = c.appendApproach(dst, point{x, r.at.y})
		character := c.cells.runeAt(row + x)
		dst = c.marked.append(dst, character)
		x++
		c.remote.cursor.x = x
		// Terminals differ at the right edge, and on the widths of wide characters and marks.
		if x == c.width || c.isTail(row+x) || character >= firstMarked {
			c.remote.cursor.x = unknownColumn
		}
	}
	return dst
}

// appendApproach brings the cursor to a cell.
func (c *Canvas) appendApproach(dst []byte, to point) []byte {
	from, row := c.remote.cursor, to.y*c.width
	if from == to {
		return dst
	}
	c.remote.cursor = to
	if from.y != to.y || from.x == unknownColumn || from.x > to.x || !c.canBridge(row+from.x, row+to.x) {
		return appendMove(dst, from, to)
	}
	for i := row + from.x; i < row+to.x; i++ {
		dst = append(dst, byte(c.cells.runeAt(i)))
	}
	return dst
}

// canBridge reports whether to cross some cells by printing them again.
func (c *Canvas) canBridge(from, to int) bool {
	if to-from > maxBridged {
		return false
	}
	for i := from; i < to; i++ {
		if v := c.cells.at(i); v.r < ' ' || v.r > '~' || !c.remote.pen.draws(c.look(v)) {
			return false
		}
	}
	return true
}
