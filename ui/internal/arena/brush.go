package arena

import (
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/sshtris/sshtris/internal/terminal"
	"github.com/sshtris/sshtris/ui/internal/theme"
)

// Brush paints on a canvas in a theme.
type Brush struct {
	Canvas *terminal.Canvas
	Theme  *theme.Theme
	Ghost  bool
}

func (b Brush) tile(x, y, scale int, tile theme.Tile) {
	for row := y; row < y+scale; row++ {
		for column := x; column < x+2*scale; column += 2 {
			b.Canvas.Set(column, row, tile.Left, tile.Pen)
			b.Canvas.Set(column+1, row, tile.Right, tile.Pen)
		}
	}
}

func (b Brush) blank(x, y, width, height int) {
	b.Canvas.Fill(x, y, width, height, ' ', terminal.Pen{})
}

// write fills a span with text that starts indent columns in. The text must be
// one column a rune, as ours and players' names are.
func (b Brush) write(x, y, width, indent int, text Text, ink *theme.Ink) {
	b.blank(x, y, indent, 1)
	column := indent
	for rest := text.bytes[:text.size]; len(rest) > 0 && column < width; column++ {
		r, size := utf8.DecodeRune(rest)
		b.Canvas.Set(x+column, y, b.Theme.Rune(r), ink.Pen)
		rest = rest[size:]
	}
	b.blank(x+column, y, width-column, 1)
}

func (b Brush) centre(x, y, width int, text Text, ink *theme.Ink) {
	b.write(x, y, width, max(width-text.width(), 0)/2, text, ink)
}

// Text is a short line that is built without allocating. What does not fit is dropped.
type Text struct {
	bytes [55]byte
	size  uint8
}

// Say starts a Text.
func Say(words string) Text { return Text{}.Say(words) }

// Number starts a Text with a number.
func Number(n int) Text { return Text{}.Number(n) }

// Say adds words.
func (t Text) Say(words string) Text {
	t.size += uint8(copy(t.bytes[t.size:], words))
	return t
}

// Number adds a whole number.
func (t Text) Number(n int) Text {
	var digits [20]byte
	t.size += uint8(copy(t.bytes[t.size:], strconv.AppendInt(digits[:0], int64(n), 10)))
	return t
}

// Decimal adds a number that is not negative, to one or two places.
func (t Text) Decimal(value float64, places int) Text {
	unit := [...]int{1: 10, 2: 100}[places]
	n := int(value*float64(unit) + 0.5)
	t = t.Number(n / unit).Say(".")
	if places == 2 {
		t = t.Number(n / 10 % 10)
	}
	return t.Number(n % 10)
}

// Clock adds minutes and whole seconds.
func (t Text) Clock(d time.Duration) Text {
	seconds := int(d / time.Second)
	return t.Number(seconds / 60).Say(":").Number(seconds % 60 / 10).Number(seconds % 10)
}

func (t Text) String() string { return string(t.bytes[:t.size]) }

func (t Text) width() int { return utf8.RuneCount(t.bytes[:t.size]) }
