package arena

import (
	"strings"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/ui/internal/theme"
)

// leastFullWidth is the least room for a well between its panels.
const leastFullWidth = 40

// Gallery shares a window equally among some wells, for someone who only watches.
// Exactly one of Full, Wells and Minis is filled.
type Gallery struct {
	Full  []*Layout // one or two wells, each with its panels
	Wells []Well
	Minis []Mini // as many as fit
	Frame string

	width   int
	heading int // its row, or -1 if there is no room for one
}

// GalleryCapacity returns the most wells that a window can show.
func GalleryCapacity(width, height int) int {
	return max(width/miniWidth*((height-WellHintRows(width)-1)/miniHeight), 2)
}

// NewGallery makes so many wells as large as a window allows. Each group of them
// stays side by side.
func NewGallery(t *theme.Theme, width, height int, mode game.Mode, wells, group int) *Gallery {
	g, room := &Gallery{width: width}, height-WellHintRows(width)
	if wells <= 2 && wells*leastFullWidth <= width {
		g.placeFull(t, room, mode, max(wells, 1))
		return g
	}
	g.Frame = strings.Repeat("\n", room-1)
	for _, size := range sizes(t) {
		for rows := 1; rows <= wells; rows++ {
			if g.placeWells(size, mode, room-1, rows, wells, group) {
				return g
			}
		}
	}
	perRow := max(width/miniWidth/group, 1) * group
	rows := min((wells+perRow-1)/perRow, (room-1)/miniHeight)
	wells = min(wells, rows*perRow)
	for _, at := range g.grid(room-1, rows, wells, group, miniWidth, miniHeight) {
		g.Minis = append(g.Minis, Mini{X: at.x, Y: at.y})
	}
	return g
}

func (g *Gallery) placeFull(t *theme.Theme, room int, mode game.Mode, wells int) {
	each, sheet := g.width/wells, NewSheet(room)
	for i := range wells {
		l := NewLayout(t, each, room+WellHintRows(each), mode, 0)
		if wells == 2 && l.leftIndent() == 0 {
			// The first one's previews would touch the second one's figures, so each
			// left panel gives a column to the gap between them.
			l.left, l.Well.X = l.left-1, l.Well.X-1+i
			l.Frame = l.frame(t)
		}
		sheet.Place(i*each, 0, l.Frame)
		l.Well.X += i * each
		g.Full, g.heading = append(g.Full, l), max(l.Well.Y-2, min(l.Well.Y-1, 0))
	}
	g.Frame = sheet.String()
}

// placeWells sets the wells out in some rows, and reports false if they do not fit.
func (g *Gallery) placeWells(size Size, mode game.Mode, room, rows, wells, group int) bool {
	label := 0
	if size == Half {
		label = halfNameRows
	}
	w, fits := wellOf(size, mode, room/rows-label)
	if !fits || perRow(wells, rows, group)*w.Width() > g.width {
		return false
	}
	for _, at := range g.grid(room, rows, wells, group, w.Width(), w.Height()+label) {
		w.X, w.Y, w.effects, w.painted = at.x, at.y, &effects{rival: true}, new(painted)
		g.Wells = append(g.Wells, w)
	}
	return true
}

func perRow(wells, rows, group int) int { return (wells/group + rows - 1) / rows * group }

// grid returns the places of some cells, in rows that are centred under the heading.
func (g *Gallery) grid(room, rows, cells, group, width, height int) (places []area) {
	columns := perRow(cells, rows, group)
	rows = (cells + columns - 1) / columns
	gap := min((g.width-columns*width)/(columns/group), width/2)
	rowGap := min((room-rows*height)/rows, 1)
	g.heading = (room - rows*(height+rowGap)) / 2
	for i := range cells {
		row, column := i/columns, i%columns
		inRow := min(cells-row*columns, columns)
		left := (g.width - inRow*width - (inRow/group-1)*gap) / 2
		places = append(places, area{x: left + column*width + column/group*gap, y: g.heading + 1 + rowGap + row*(height+rowGap)})
	}
	return places
}

// Shown is how many wells the gallery has room for.
func (g *Gallery) Shown() int { return len(g.Full) + len(g.Wells) + len(g.Minis) }

// Heading writes a title above the wells, with a note after it, if there is room.
func (g *Gallery) Heading(b Brush, title, note Text) {
	if g.heading < 0 {
		return
	}
	const gap = 2
	if title.width()+gap+note.width() > g.width {
		note = Text{}
	}
	end := min(max(g.width-title.width()-gap-note.width(), 0)/2+title.width(), g.width)
	b.write(0, g.heading, end, max(end-title.width(), 0), title, &b.Theme.Accent)
	b.write(end, g.heading, g.width-end, min(gap, g.width-end), note, &b.Theme.Dim)
}
