package arena

import (
	"slices"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/ui/internal/theme"
)

// The limits of the width of a box of text beside a game.
const leastAside, mostAside = 24, 40

// NewLayoutWithAside is NewLayout for one player, with room kept for a box of
// text on the right. It returns the most that the box can take, which is 0 in a narrow window.
func NewLayoutWithAside(t *theme.Theme, width, height int, mode game.Mode) (l *Layout, boxWidth, boxHeight int) {
	// These screens mark targets, and a half-size cell has no room for an outline.
	outlined := slices.DeleteFunc(sizes(t), func(s Size) bool { return s == Half })
	if width < oneHintRow {
		return newLayout(t, outlined, width, height, mode, 0), 0, 0
	}
	const smallestFull = 23 + 2*fullPanel // a well of the usual size, and panels that shorten no word
	boxWidth = min(max(width-smallestFull-1, leastAside), mostAside)
	if width -= boxWidth; width < oneHintRow {
		height++ // The hints have the whole window's width, and need no second row.
	}
	l = newLayout(t, outlined, width, height, mode, 0)
	return l, boxWidth, l.bottom - l.panelTop()
}

// FrameWithAside returns the Frame with that box in its place.
func (l *Layout) FrameWithAside(box string) string {
	sheet := NewSheet(l.height)
	sheet.Place(0, 0, l.Frame)
	sheet.Place(l.rightPanel()+l.right, l.panelTop(), box)
	return sheet.String()
}
