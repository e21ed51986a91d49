package shell

import (
	"slices"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/sshtris/sshtris/ui/internal/theme"
	"github.com/sshtris/sshtris/ui/internal/typeset"
)

// A Page is a screen of text and lists. It has this much room at most.
const maxPageWidth, maxPageHeight = 78, 21

const maxDialogWidth = 60

// PageSize is the room that a page has in this window: 40×17 at the least.
func (w *window) PageSize() (width, height int) {
	return min(w.Width, maxPageWidth), min(w.FullHeight(), maxPageHeight)
}

// pageOrigin is where a page's top left corner is, for painting inside it.
func (w *window) pageOrigin() (x, y int) {
	width, height := w.PageSize()
	return (w.Width - width) / 2, max(w.Height-height-w.PageHintRows()-w.reservedRows, 0) / 2
}

// Narrow reports whether a page must show its panes one at a time.
func (w *window) Narrow() bool { return w.Width < maxPageWidth }

// PageHintRows is how many rows the hints may take under a page.
func (w *window) PageHintRows() int {
	if w.Narrow() {
		return 2
	}
	return 1
}

// Page centres blocks, one under another, in the window.
func (w *window) Page(hints string, blocks ...string) View {
	width, height := w.PageSize()
	x, y := w.pageOrigin()
	rows := make([]string, 0, maxPageHeight)
	for _, block := range blocks {
		rows = slices.AppendSeq(rows, strings.SplitSeq(block, "\n"))
	}
	return w.place(hints, x, y, width, typeset.Exactly(height, rows))
}

// place makes a page of rows, cut to a width, with its top left corner at x, y.
// Every key on a page comes here, so the text is copied only once.
func (w *window) place(hints string, x, y, width int, rows []string) View {
	size := y
	for _, row := range rows {
		size += x + len(row) + 1
	}
	var body strings.Builder
	body.Grow(size)
	body.WriteString(strings.Repeat("\n", y))
	margin := strings.Repeat(" ", x)
	for i, row := range rows {
		if i > 0 {
			body.WriteByte('\n')
		}
		body.WriteString(margin)
		body.WriteString(w.Theme.Truncate(row, width))
	}
	return View{Body: body.String(), Hints: hints, spare: true}
}

// Heading is a page's first two rows: its title, and something on the right or,
// if it does not fit there, underneath.
func (w *window) Heading(title, aside string) string {
	width, _ := w.PageSize()
	title = " " + w.Theme.Accent.Render(strings.ToUpper(title))
	if theme.Width(title+aside)+3 > width {
		return title + "\n " + aside
	}
	return typeset.Spread(width, title, aside+" ") + "\n"
}

// Tabs shows names in a row, with one chosen.
func (w *window) Tabs(names []string, chosen int) string {
	var row strings.Builder
	for i, name := range names {
		ink := &w.Theme.Dim
		if i == chosen {
			ink = &w.Theme.Selected
		}
		row.WriteString(ink.Render(" " + name + " "))
	}
	return row.String()
}

// TabsWithin is tabs in a limited width. If they do not all fit, it shows those
// around the chosen one, with a mark on each side that has more.
func (w *window) TabsWithin(width int, names []string, chosen int) string {
	from, to, row := 0, len(names), w.Tabs(names, chosen)
	for theme.Width(row) > width && to-from > 1 {
		if chosen-from > to-1-chosen {
			from++
		} else {
			to--
		}
		row = w.Tabs(names[from:to], chosen-from)
		if from > 0 {
			row = w.Theme.Dim.Render("‹") + row
		}
		if to < len(names) {
			row += w.Theme.Dim.Render("›")
		}
	}
	return row
}

// PaneTitles is the title of a box that shows one of several panes at a time.
func (w *window) PaneTitles(titles []string, shown int) string {
	styled := make([]string, len(titles))
	for i, title := range titles {
		styled[i] = w.Theme.Dim.Render(title)
	}
	styled[shown] = w.Theme.ChosenTitle.Render(titles[shown])
	return strings.Join(styled, "  ")
}

// DialogRoom is the width inside a dialog's border.
func (w *window) DialogRoom() int { return min(w.Width, maxDialogWidth) - 2 }

// Dialog is a page of one small box. A line that is too long for it is wrapped,
// and keeps its indent.
func (w *window) Dialog(title, hints string, lines ...string) View {
	room, inside := w.DialogRoom(), []string{""}
	for _, line := range lines {
		if theme.Width(line) <= room {
			inside = append(inside, line)
			continue
		}
		plain := strings.TrimRight(ansi.Strip(line), " ")
		margin := len(plain) - len(strings.TrimLeft(plain, " "))
		inside = append(inside, typeset.Paragraph(room, margin, ansi.Cut(line, margin, theme.Width(plain)))...)
	}
	width, height := w.PageSize()
	box := w.Theme.Box(title, room+2, min(len(inside)+3, height), inside...)
	return w.Page(hints, lipgloss.Place(width, height, lipgloss.Center, lipgloss.Center, box))
}

// FullHeight is the most rows that a FullPage can have in this window.
func (w *window) FullHeight() int {
	const minPageHeight = MinHeight - 3
	return max(w.HeightAboveOverlay(), min(w.Height-1-w.PageHintRows(), minPageHeight))
}

// HeightAboveOverlay is FullHeight for a page that can be shorter than the smallest
// window, and so always leaves an overlay the rows that it wants.
func (w *window) HeightAboveOverlay() int { return w.Height - 1 - w.PageHintRows() - w.reservedRows }

// FullPage is Page for rows of some width that may fill the window.
func (w *window) FullPage(hints string, width int, rows []string) View {
	rows = rows[:min(len(rows), w.FullHeight())]
	return w.place(hints, (w.Width-width)/2, max(w.HeightAboveOverlay()-len(rows)+1, 0)/2, width, rows)
}
