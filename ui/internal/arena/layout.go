// Package arena draws games. A [Layout] fits wells and their panels into a
// window and gives the still parts as a Lip Gloss frame; the live parts are
// painted over that, straight onto the canvas and without allocating.
package arena

import (
	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/ui/internal/theme"
)

const (
	// rivalPanel is the columns of figures beside a rival's well.
	rivalPanel = 10
	// fullPanel is the width in which a panel shortens no word, and tightPanels
	// the least that both panels can do with together.
	fullPanel, tightPanels = 12, 17
	// panelRows is the height that the panels need.
	panelRows = 18
	// Below oneHintRow columns, two rows are kept for hints.
	oneHintRow = 64
)

// Layout is one player's well between its panels, with any rivals beside it.
type Layout struct {
	Well   Well
	Rivals []Well // if they all fit
	Minis  []Mini // otherwise, as many as fit, nearest first
	Frame  string

	left, right  int // the widths of the panels
	bottom       int // the row under them
	height       int
	news         area
	faults       faultCount
	mostPreviews int
}

type area struct{ x, y, width, height int }

// NewLayout centres a game in a window of at least 40×20, as large as there is
// room for, and leaves room below it for hints.
func NewLayout(t *theme.Theme, width, height int, mode game.Mode, rivals int) *Layout {
	return newLayout(t, sizes(t), width, height, mode, rivals)
}

func newLayout(t *theme.Theme, sizes []Size, width, height int, mode game.Mode, rivals int) *Layout {
	l := arrange(sizes, width, height, mode, rivals)
	l.Frame, l.Well.effects, l.Well.painted = l.frame(t), new(effects), new(painted)
	for i := range l.Rivals {
		l.Rivals[i].effects, l.Rivals[i].painted = &effects{rival: true}, new(painted)
	}
	return l
}

// WellHintRows is how many rows are kept for hints under a well, in a window of some width.
func WellHintRows(width int) int {
	if width < oneHintRow {
		return 2
	}
	return 1
}

func arrange(sizes []Size, width, height int, mode game.Mode, rivals int) *Layout {
	room := height - WellHintRows(width)
	l := largest(sizes, width, room, mode, rivals)
	tall := max(l.Well.Height(), panelRows)
	l.Well.Y = (room - tall) / 2
	l.bottom = l.Well.Y + tall
	l.height = l.bottom

	switch spare := width - l.left - l.Well.Width() - l.right; {
	case l.placeRivals(spare, rivals, l.Well.Size), l.Well.Size > Single && l.placeRivals(spare, rivals, Single):
	default:
		l.placeMinis(spare, room, rivals)
	}
	return l
}

// largest chooses the size of the well and of its panels. It keeps room for one
// rival if it can: a well as large or, beside a small well, a mini.
func largest(sizes []Size, width, height int, mode game.Mode, rivals int) *Layout {
	l := &Layout{mostPreviews: mode.Previews()}
	for _, size := range sizes {
		var fits bool
		if l.Well, fits = wellOf(size, mode, height); fits && l.sharePanels(width, rivals) {
			return l
		}
	}
	if l.Well, _ = wellOf(Single, mode, height); !l.sharePanels(width, rivals) {
		l.sharePanels(width, 0)
	}
	return l
}

// sharePanels sets the panels' widths, and reports false if there is no room for them.
func (l *Layout) sharePanels(width, rivals int) bool {
	w := l.Well
	full, spare := max(l.previewWidth()+4, fullPanel), width-w.Width()
	least := tightPanels
	if w.Size > Single {
		least = 2 * full
	}
	switch beside := w.Width() + rivalPanel; {
	case rivals == 0:
	case w.Size > Single || rivals == 1 && spare-beside >= least:
		spare -= beside
	default:
		spare, least = spare-miniWidth, least-1 // The left panel gives up a column, so that the mini has its gap.
	}
	l.right = min(spare/2, full)
	l.left = min(spare-l.right, full)
	return spare >= least
}

func (l *Layout) leftPanel() int  { return l.Well.X - l.left }
func (l *Layout) rightPanel() int { return l.Well.X + l.Well.Width() }
func (l *Layout) panelTop() int   { return max(l.Well.wallTop()-1, l.Well.Y+1) }

func (l *Layout) placeRivals(spare, rivals int, size Size) bool {
	rival := l.Well
	rival.Size = size
	each := rival.Width() + rivalPanel
	if rivals*each > spare {
		return false
	}
	l.Well.X = (spare-rivals*each)/2 + l.left
	for i := range rivals {
		rival.X, rival.Y = l.rightPanel()+l.right+i*each, l.Well.Y+l.Well.Height()-rival.Height()
		l.Rivals = append(l.Rivals, rival)
	}
	return true
}

// placeMinis fills columns on the right and, in a wide window, on the left.
func (l *Layout) placeMinis(spare, room, rivals int) {
	rows := min(max((room-1)/miniHeight, min(room/miniHeight, 2)), (rivals+1)/2)
	columns := min(spare/miniWidth, (rivals+rows-1)/rows)
	left := 0
	if columns > 3 {
		left = columns / 2
	}
	l.Well.X = (spare-columns*miniWidth)/2 + left*miniWidth + l.left
	if columns == 0 {
		return
	}
	right := l.rightPanel() + l.right
	l.news = area{x: right + 1, width: (columns-left)*miniWidth - 1}
	l.news.height = min(room-rows*miniHeight, longestNews/l.news.width+1)
	top := (room - rows*miniHeight - l.news.height) / 2
	l.news.y = top + rows*miniHeight
	l.height = max(l.height, l.news.y+l.news.height)

	for column := range columns {
		x := right + column*miniWidth
		if left > 0 {
			if x = right + column/2*miniWidth; column%2 == 1 {
				x = l.leftPanel() - (column/2+1)*miniWidth - 1
			}
		}
		for row := 0; row < rows && len(l.Minis) < rivals; row++ {
			l.Minis = append(l.Minis, Mini{X: x, Y: top + row*miniHeight})
		}
	}
}

// Shown is how many rivals the layout has room for.
func (l *Layout) Shown() int { return len(l.Rivals) + len(l.Minis) }
