// Package arena draws games. A [Layout] fits wells and their panels into a
// window and gives the still parts as a Lip Gloss frame; the live parts are
// painted over that, straight onto the canvas and without allocating.
package arena

import (
	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/ui/internal/theme"
)

// rivalPanel is the columns of figures beside a rival's full well.
const rivalPanel = 10

// Layout is one player's well between its panels, with any rivals beside it.
type Layout struct {
	Well   Well
	Rivals []Well // if they all fit at full size
	Minis  []Mini // otherwise, as many as fit, nearest first
	Frame  string

	height   int
	newsX    int
	newsSpan int
}

// NewLayout centres a game in a window, doubled if there is room, and leaves a
// row below it for hints.
func NewLayout(t *theme.Theme, width, height int, mode game.Mode, rivals int) *Layout {
	l := &Layout{Well: NewWell(mode, width, height, func(w Well) int {
		return 2*w.panelWidth() + min(rivals, 1)*(w.Width()+rivalPanel)
	})}
	l.Well.Y = max(height-l.Well.Height()-1, 0) / 2
	l.height = l.Well.Y + l.Well.Height()

	switch spare := width - l.width(); {
	case l.placeRivals(spare, rivals, l.Well.Scale), l.placeRivals(spare, rivals, 1):
	default:
		l.placeMinis(spare, height, rivals)
	}

	sheet := NewSheet(l.height)
	l.Well.Draw(sheet, t)
	for _, rival := range l.Rivals {
		rival.Draw(sheet, t)
	}
	if mode.Allows(game.Hold) {
		sheet.Place(l.leftPanel(), l.panelTop(), t.Box("HOLD", l.panelWidth(), l.boxHeight(1)))
		sheet.Place(l.rightPanel(), l.panelTop(), t.Box("NEXT", l.panelWidth(), l.boxHeight(game.Previews)))
	}
	l.Frame = sheet.String()
	return l
}

func (w Well) panelWidth() int { return 8*w.Scale + 4 }

func (l *Layout) width() int      { return l.Well.Width() + 2*l.panelWidth() }
func (l *Layout) panelWidth() int { return l.Well.panelWidth() }
func (l *Layout) leftPanel() int  { return l.Well.X - l.panelWidth() }
func (l *Layout) rightPanel() int { return l.Well.X + l.Well.Width() }
func (l *Layout) panelTop() int   { return l.Well.rowAt(l.Well.Mode.Rows()-1) - 1 }

func (l *Layout) boxHeight(pieces int) int { return (3*pieces-1)*l.Well.Scale + 2 }

func (l *Layout) placeRivals(spare, rivals, scale int) bool {
	rival := l.Well
	rival.Scale = scale
	each := rival.Width() + rivalPanel
	if rivals*each > spare && rivals > 0 {
		return false
	}
	l.Well.X = (spare-rivals*each)/2 + l.panelWidth()
	for i := range rivals {
		rival.X, rival.Y = l.rightPanel()+l.panelWidth()+i*each, l.height-rival.Height()
		l.Rivals = append(l.Rivals, rival)
	}
	return true
}

// placeMinis fills columns on the right and, in a wide window, on the left.
func (l *Layout) placeMinis(spare, height, rivals int) {
	rows := min(max((height-2)/miniHeight, 2), (rivals+1)/2)
	columns := min(spare/miniWidth, (rivals+rows-1)/rows)
	left := 0
	if columns > 3 {
		left = columns / 2
	}
	l.Well.X = (spare-columns*miniWidth)/2 + left*miniWidth + l.panelWidth()
	right := l.rightPanel() + l.panelWidth()
	top := max(height-2-rows*miniHeight, 0) / 2
	if !l.Well.floorless {
		l.height = max(l.height, top+rows*miniHeight+1)
		l.newsX, l.newsSpan = right+1, max(columns-left, 3)*miniWidth-1
	}

	for column := range columns {
		x := right + column*miniWidth
		if left > 0 {
			if x = right + column/2*miniWidth; column%2 == 1 {
				x = l.leftPanel() - (column/2+1)*miniWidth - 1
			}
		}
		for row := 0; row < rows && len(l.Minis) < rivals; row++ {
			l.Minis = append(l.Minis, Mini{x, top + row*miniHeight})
		}
	}
}

// Shown is how many rivals the layout has room for.
func (l *Layout) Shown() int { return len(l.Rivals) + len(l.Minis) }

// HasNews reports whether there is a line for news, under the minis.
func (l *Layout) HasNews() bool { return l.newsSpan > 0 }

// News writes that line.
func (l *Layout) News(b Brush, text Text) {
	b.write(l.newsX, l.height-1, l.newsSpan, 0, text, &b.Theme.Dim)
}
