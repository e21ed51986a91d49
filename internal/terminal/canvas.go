package terminal

import (
	"sync"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

const (
	defaultWidth, defaultHeight = 80, 24
	maxWidth, maxHeight         = 400, 120
)

// A Canvas is a grid of cells that knows what a terminal has yet to be told.
// Drawing is clipped to it, and leaves out control and zero-width characters,
// except that Frame keeps combining marks. It is not safe for concurrent use.
type Canvas struct {
	width, height int
	cells         grid
	marked        markedCharacters
	frame         string // the content last drawn by Frame
	rows          []frameRow
	fresh         bool
	wipes         int
	repaint       bool     // the next Flush starts from a cleared screen
	journal       *journal // nil while nothing has changed
	remote        remote
}

// A journal holds the cells overwritten since the last Flush, once each. It
// stands in for a second grid, and is pooled, so a canvas at rest has none.
type journal struct {
	entries []entry
	runs    []run // working space for Flush
}

type entry struct {
	index int32
	was   cell
}

var journals = sync.Pool{New: func() any { return new(journal) }}

// NewCanvas returns a blank canvas. A dimension of zero or less is taken from
// 80×24, and the largest size is 400×120.
func NewCanvas(width, height int) *Canvas {
	c := new(Canvas)
	c.Resize(width, height)
	return c
}

// Resize blanks the canvas and sets its size, within the limits of NewCanvas.
// The next Flush repaints everything even if the size is the same, since the
// window may have been smaller in between.
func (c *Canvas) Resize(width, height int) {
	c.width = clampSize(width, defaultWidth, maxWidth)
	c.height = clampSize(height, defaultHeight, maxHeight)
	c.cells.reset(c.width * c.height)
	c.rows, c.marked = make([]frameRow, c.height), nil
	c.closeJournal()
	c.frame, c.fresh, c.repaint = "", true, true
	c.wipes++
}

func clampSize(n, fallback, limit int) int {
	if n <= 0 {
		return fallback
	}
	return min(n, limit)
}

// Fresh reports whether Frame or Resize has wiped the canvas since the last
// Flush, so that every live part must be painted again.
func (c *Canvas) Fresh() bool { return c.fresh }

// Wipes counts the times that the canvas was made Fresh. It is for a part that is
// not painted before every Flush, and so might miss one.
func (c *Canvas) Wipes() int { return c.wipes }

// Set draws one character. A wide one covers the next cell too.
func (c *Canvas) Set(x, y int, r rune, pen Pen) {
	// An x out of range may find a cell of another row. Then either answer is
	// right, since put clips.
	if i := y*c.width + x; uint(i) >= uint(len(c.cells.slots)) || c.cells.at(i) != (cell{r, pen}) {
		c.put(x, y, cell{r, pen})
	}
}

// Fill covers a rectangle of w by h cells with r.
func (c *Canvas) Fill(x, y, w, h int, r rune, pen Pen) {
	step := runeWidth(r)
	if step == 0 {
		return
	}
	for row := max(y, 0); row < min(y+h, c.height); row++ {
		for col := max(x, 0); col+step <= min(x+w, c.width); col += step {
			c.Set(col, row, r, pen)
		}
	}
}

// put draws v and returns its width. A character that does not fit is left out.
func (c *Canvas) put(x, y int, v cell) int {
	width := runeWidth(c.marked.base(v.r))
	if width == 0 || x < 0 || x > c.width-width || y < 0 || y >= c.height {
		return width
	}
	i := y*c.width + x
	if c.cells.at(i) == v {
		return width
	}
	c.rows[y].painted = true
	// A wide character that loses one half loses the other.
	if c.isTail(i) {
		c.store(i-1, cell{' ', c.cells.at(i).pen})
	}
	if next := i + width; next < len(c.cells.slots) && c.isTail(next) {
		c.store(next, cell{' ', c.cells.at(next).pen})
	}
	c.store(i, v)
	if width == 2 {
		c.store(i+1, cell{tail, v.pen})
	}
	return width
}

func (c *Canvas) isTail(i int) bool { return c.cells.runeAt(i) == tail }

func (c *Canvas) store(i int, v cell) {
	if !c.repaint && c.cells.slots[i]&journalled == 0 {
		c.openJournal()
		c.journal.entries = append(c.journal.entries, entry{int32(i), c.cells.at(i)})
		c.cells.slots[i] |= journalled
	}
	c.cells.set(i, v)
}

func (c *Canvas) openJournal() {
	if c.journal == nil {
		c.journal = journals.Get().(*journal)
	}
}

func (c *Canvas) closeJournal() {
	if j := c.journal; j != nil {
		j.entries, j.runs = j.entries[:0], j.runs[:0]
		journals.Put(j)
		c.journal = nil
	}
}

// runeWidth returns 1 or 2, or 0 for a rune that must not be sent.
func runeWidth(r rune) int {
	switch {
	case ' ' <= r && r <= '~', '®' <= r && r <= 'ÿ', '─' <= r && r <= '▟':
		return 1
	case r < '\u00a0', !utf8.ValidRune(r):
		return 0
	}
	return measuredWidth(r)
}

var measuredWidth = memo(func(r rune) int { return min(ansi.StringWidth(string(r)), 2) })
