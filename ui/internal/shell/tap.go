package shell

import (
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/sshtris/sshtris/internal/controls"
	"github.com/sshtris/sshtris/internal/terminal"
	"github.com/sshtris/sshtris/ui/internal/theme"
	"github.com/sshtris/sshtris/ui/internal/typeset"
)

// A tap presses the keys that lead to what was tapped. It finds hints, list cursors
// and tabs in the frame by their inks, so no screen needs to know about taps.
const (
	// maxTapKeys is the most keys that one tap presses to move a cursor.
	maxTapKeys = 24
	// maxIdleTabKeys is how many keys may pass with no effect on a row of tabs.
	maxIdleTabKeys = 5
	// minTapInterval bounds the work of taps, each of which may compose many frames.
	minTapInterval = 150 * time.Millisecond
)

// A span is text in one ink, and its place in the window.
type span struct {
	x, y int
	text string
}

func (s span) end() int { return s.x + theme.Width(s.text) }

// spans returns all the text of the current frame that is in an ink.
func (a *App) spans(ink *theme.Ink) (found []span) {
	before, _, _ := strings.Cut(ink.Render("@"), "@")
	for y, row := range typeset.SplitLines(a.shown.content) {
		x := 0
		for i, part := range strings.Split(row, before) {
			if text, _, _ := strings.Cut(part, "\x1b"); i > 0 {
				found = append(found, span{x, y, text})
			}
			x += theme.Width(part)
		}
	}
	return found
}

func (a *App) tap(at terminal.TapMsg) {
	rows := typeset.SplitLines(a.shown.content)
	if at.X < 0 || at.Y < 0 || at.Y >= len(rows) || a.waiting() || time.Since(a.browser.tappedAt) < minTapInterval {
		return
	}
	a.browser.tappedAt = time.Now()
	row := ansi.Strip(rows[at.Y])
	switch word := wordAt(row, at.X); {
	case a.tapHint(at, row, word), a.shown.view.Playing:
	case slices.ContainsFunc(a.chosenTabs(), func(s span) bool { return s.y == at.Y }):
		a.tapTab(at.Y, word)
	default:
		a.tapRow(at)
	}
}

// wordAt returns the word that covers a column of a row, or "".
func wordAt(row string, x int) string {
	end := 0
	for word := range strings.SplitSeq(row, " ") {
		if end += theme.Width(word) + 1; x < end {
			return word
		}
	}
	return ""
}

// press presses and releases a key, and composes the frame that follows.
func (a *App) press(key tea.Key) {
	for _, msg := range []tea.Msg{tea.KeyPressMsg(key), tea.KeyReleaseMsg(key)} {
		if !a.quitting {
			a.accept(msg)
		}
	}
	a.View()
}

// tapHint reports whether a tap was on a hint. It presses the key that was tapped,
// or for a tap on the hint's words, its last key.
func (a *App) tapHint(at terminal.TapMsg, row, word string) bool {
	var keys []string
	for _, s := range a.spans(&a.Theme.Strong) {
		isHint := strings.Contains(a.Theme.Plain(a.shown.view.Hints+a.shown.view.BodyHints), a.Theme.Strong.Render(s.text)+" ")
		if isHint && s.y == at.Y && s.x-1 <= at.X && at.X <= theme.Width(strings.TrimRight(row, " ")) {
			keys = strings.Fields(s.text)
		}
	}
	if len(keys) == 0 {
		return false
	}
	if !slices.Contains(keys, word) {
		word = keys[len(keys)-1]
	}
	if key, err := controls.ParseKey(word); err == nil {
		a.press(key.Event())
	} else if r, size := utf8.DecodeRuneInString(word); size == len(word) { // It cannot be bound, such as ?.
		a.press(tea.Key{Code: r, Text: word})
	}
	return true
}

// cursor returns the chosen row of the list that has the focus.
func (a *App) cursor() (span, bool) {
	all := a.spans(&a.Theme.Selected)
	if i := slices.IndexFunc(all, a.isCursor); i >= 0 {
		return all[i], true
	}
	return span{}, false
}

func (a *App) isCursor(s span) bool { return strings.HasPrefix(s.text, a.Theme.Plain(cursorMark)) }

// tapRow moves the cursor to a row of its list, and chooses it.
func (a *App) tapRow(at terminal.TapMsg) {
	cursor, ok := a.cursor()
	if !ok || at.X < cursor.x || at.X >= cursor.end() {
		return
	}
	toward, back := tea.KeyDown, tea.KeyUp
	if at.Y < cursor.y {
		toward, back = back, toward
	}
	pressed := 0
	for from := cursor.y; ok && cursor.y != at.Y && pressed < maxTapKeys; from = cursor.y {
		a.press(tea.Key{Code: toward})
		cursor, ok = a.cursor()
		if cursor.y == from {
			return // at the end of the list
		}
		pressed++
		if passed := (cursor.y-from)*(at.Y-cursor.y) < 0; passed {
			break
		}
	}
	if ok && cursor.y == at.Y && at.X >= cursor.x && at.X < cursor.end() {
		a.press(tea.Key{Code: tea.KeyEnter})
		return
	}
	for range pressed { // The tap was not on one of the list's rows.
		a.press(tea.Key{Code: back})
	}
}

func (a *App) chosenTabs() []span {
	return append(a.spans(&a.Theme.ChosenTitle), slices.DeleteFunc(a.spans(&a.Theme.Selected), a.isCursor)...)
}

// tapTab steps along the tabs on a row until the chosen one has a word in it. Where
// a page has two rows of tabs, Tab moves one and the arrows move the other.
func (a *App) tapTab(y int, word string) {
	chosen := func() string {
		all := a.chosenTabs()
		if i := slices.IndexFunc(all, func(s span) bool { return s.y == y }); i >= 0 {
			return all[i].text
		}
		return ""
	}
	for _, keys := range [][2]tea.Key{
		{{Code: tea.KeyTab}, {Code: tea.KeyTab, Mod: tea.ModShift}},
		{{Code: tea.KeyRight}, {Code: tea.KeyLeft}},
	} {
		first, pressed, moved := chosen(), 0, false
		for ; word != "" && pressed < maxTapKeys && (moved || pressed < maxIdleTabKeys); pressed++ {
			now := chosen()
			if slices.Contains(strings.Fields(now), word) || moved && now == first {
				return
			}
			moved = moved || now != first
			a.press(keys[0])
		}
		for range pressed {
			a.press(keys[1])
		}
	}
}
