package terminal

import (
	"bytes"
	"fmt"
	"image/color"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"unicode"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/colorprofile"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"
)

var profiles = []colorprofile.Profile{
	colorprofile.TrueColor, colorprofile.ANSI256, colorprofile.ANSI, colorprofile.ASCII, colorprofile.NoTTY,
}

func coloured(c string) lipgloss.Style { return lipgloss.NewStyle().Foreground(lipgloss.Color(c)) }

func pick[T any](rng *rand.Rand, from []T) T { return from[rng.IntN(len(from))] }

func randomStyle(rng *rand.Rand) lipgloss.Style {
	colours := []string{"", "", "1", "12", "208", "#ff8800", "#fe8801", "#102030"}
	style := coloured(pick(rng, colours))
	if rng.IntN(3) == 0 {
		style = style.Background(lipgloss.Color(pick(rng, colours)))
	}
	rarely := func() bool { return rng.IntN(6) == 0 }
	return style.Bold(rarely()).Faint(rarely()).Underline(rarely()).Reverse(rarely())
}

func randomText(rng *rand.Rand) string {
	var text strings.Builder
	for range rng.IntN(6) {
		text.WriteString(pick(rng, []string{"a", "b c", " ", " ·", "██", "世", "界", "😀", "é", "            "}))
	}
	return text.String()
}

func cellsOf(c *Canvas) (cells []cell) {
	for i := range c.cells.slots {
		cells = append(cells, c.cells.at(i))
	}
	return cells
}

// rows returns the characters on a canvas, with a slash between rows.
func rows(c *Canvas) string {
	var text strings.Builder
	for i, v := range cellsOf(c) {
		if i > 0 && i%c.width == 0 {
			text.WriteByte('/')
		}
		if !c.isTail(i) {
			text.Write(c.marked.append(nil, v.r))
		}
	}
	return text.String()
}

// expected converts an ink as the colorprofile library would.
func expected(k ink, profile colorprofile.Profile) ink {
	var c color.Color = ansi.RGBColor{R: uint8(k >> 16), G: uint8(k >> 8), B: uint8(k)}
	switch {
	case k == 0:
		return 0
	case k&paletteInk != 0:
		c = ansi.IndexedColor(k)
	}
	return inkOf(profile.Convert(c))
}

func emulatedPen(style uv.Style) Pen {
	pen := Pen{inkOf(style.Fg), inkOf(style.Bg)}
	for attribute, on := range map[ink]bool{
		bold: style.Attrs&uv.AttrBold != 0, faint: style.Attrs&uv.AttrFaint != 0,
		reverse: style.Attrs&uv.AttrReverse != 0, underline: style.Underline != uv.UnderlineNone,
	} {
		if on {
			pen.fg |= attribute
		}
	}
	return pen
}

func mismatch(c *Canvas, screen *vt.Emulator, profile colorprofile.Profile) error {
	for i, v := range cellsOf(c) {
		if v.r == tail {
			continue
		}
		shown := screen.CellAt(i%c.width, i/c.width)
		got := emulatedPen(shown.Style)
		want := Pen{expected(v.pen.foreground(), profile) | v.pen.fg&attributes, expected(v.pen.bg, profile)}
		if v.r == ' ' && (got.fg|want.fg)&(underline|reverse) == 0 {
			got.fg, want.fg = 0, 0
		}
		if shown.Content != string(v.r) || got != want {
			return fmt.Errorf("at %d,%d the screen has %q in %x, the canvas %q in %x",
				i%c.width, i/c.width, shown.Content, got, v.r, want)
		}
	}
	return nil
}

// vt100 matches the controls that every terminal has. macOS's screen, for one, ignores a vertical tab.
var vt100 = regexp.MustCompile(`[\r\x08]|\x1b\[[\d;]*[ABCDHJm]`)

func TestScreenMatchesCanvas(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	c, screen, profile := NewCanvas(30, 8), vt.NewEmulator(30, 8), colorprofile.TrueColor
	_, _ = screen.WriteString(ansi.SetModeAltScreenSaveCursor + ansi.ResetModeAutoWrap)
	for step := range 4000 {
		for range rng.IntN(8) {
			x, y, pen := rng.IntN(c.width+6)-3, rng.IntN(c.height+2)-1, NewPen(randomStyle(rng))
			switch n := rng.IntN(100); {
			case n == 0:
				c.Resize(1+rng.IntN(40), 1+rng.IntN(14))
				// The window may be larger than the largest canvas.
				screen.Resize(c.width+rng.IntN(2), c.height+rng.IntN(2))
			case n == 1:
				profile = pick(rng, profiles)
			case n < 6:
				var frame strings.Builder
				for range rng.IntN(20) {
					frame.WriteString(randomStyle(rng).Render(randomText(rng)) + pick(rng, []string{"", "\n"}))
				}
				c.Frame(frame.String())
			case n < 20:
				c.Fill(x, y, rng.IntN(30), rng.IntN(4), pick(rng, []rune("  ░世")), pen)
			case n < 50:
				c.Set(x, y, pick(rng, []rune(" x█界\x1b\x00\u009b")), pen)
			default:
				c.text(x, y, randomText(rng), pen)
			}
		}
		out := c.Flush(nil, profile)
		if rest := vt100.ReplaceAll(out, nil); bytes.ContainsFunc(rest, unicode.IsControl) {
			t.Fatalf("step %d: %q has a control that some terminals lack", step, out)
		}
		_, _ = screen.Write(out)
		if err := mismatch(c, screen, profile); err != nil {
			t.Fatalf("step %d, %v, after %q: %v", step, profile, out, err)
		}
		if again := c.Flush(nil, profile); len(again) > 0 {
			t.Fatalf("step %d: a second flush wrote %q", step, again)
		}
	}
}

func TestDrawing(t *testing.T) {
	var pen Pen
	for _, test := range []struct {
		name string
		draw func(*Canvas)
		want string
	}{
		{"text is clipped", func(c *Canvas) { c.text(-1, 0, "abcdefg", pen) }, "bcde/    "},
		{"text follows on", func(c *Canvas) { c.text(c.text(0, 1, "世", pen), 1, "a", pen) }, "    /世a "},
		{"set does not wrap", func(c *Canvas) { c.Set(4, 0, 'a', pen); c.Set(-1, 1, 'b', pen) }, "    /    "},
		{"controls are dropped", func(c *Canvas) { c.text(0, 0, "a\x1b\n\u009b\x7f\u202eb\u0301c", pen) }, "abc /    "},
		{"a wide character must fit", func(c *Canvas) { c.text(0, 0, "abc世", pen) }, "abc /    "},
		{"halves go together", func(c *Canvas) { c.text(0, 0, "世界", pen); c.Set(1, 0, '中', pen) }, " 中 /    "},
		{"fill is clipped", func(c *Canvas) { c.Fill(2, -5, 99, 99, '#', pen) }, "  ##/  ##"},
		{"a frame is clipped", func(c *Canvas) { c.Frame("abcde\nf\ng") }, "abcd/f   "},
		{"a new frame wipes", func(c *Canvas) { c.text(0, 1, "live", pen); c.Frame("a") }, "a   /    "},
		{"the same frame does not", func(c *Canvas) { c.Frame("a"); c.text(0, 1, "live", pen); c.Frame("a") }, "a   /live"},
		{"a frame drops sequences", func(c *Canvas) { c.Frame("a\x1b[2J\x1b]0;title\a\rb") }, "ab  /    "},
		{"a cluster keeps its width", func(c *Canvas) { c.Frame("⚠\ufe0fa") }, "⚠ a /    "},
		{"a frame keeps combining marks", func(c *Canvas) { c.Frame("q\u0301ที่世\u0332\n\u0301a") }, "q\u0301ที่世\u0332/a   "},
	} {
		c := NewCanvas(4, 2)
		if test.draw(c); rows(c) != test.want {
			t.Errorf("%s: got %q, want %q", test.name, rows(c), test.want)
		}
	}
}

func TestMarkedCharactersDoNotAccumulate(t *testing.T) {
	c := NewCanvas(4, 1)
	for r := '一'; r < '一'+3*maxMarked; r++ {
		want := string(r) + "\u0301"
		if c.Frame(want); !strings.Contains(string(c.Flush(nil, colorprofile.ANSI)), want) || len(c.marked) > maxMarked {
			t.Fatalf("%q was not sent, or the canvas holds too many: %d", want, len(c.marked))
		}
	}
}

func TestFrameReadsLipGlossStyles(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for range 500 {
		c, style := NewCanvas(2, 1), randomStyle(rng)
		frame := style.Render("a") + "b"
		c.Frame(frame)
		if c.cells.at(0) != (cell{'a', NewPen(style)}) || c.cells.at(1) != (cell{r: 'b'}) {
			t.Fatalf("%q gave %x, want the pen %x", frame, cellsOf(c), NewPen(style))
		}
	}
}

func TestFresh(t *testing.T) {
	c := NewCanvas(4, 2)
	for i, step := range []struct {
		do   func()
		want bool
	}{
		{func() {}, true},
		{func() {}, false},
		{func() { c.Frame("a") }, true},
		{func() { c.Frame("a") }, false},
		{func() { c.Resize(4, 2) }, true},
		{func() { c.Frame("a") }, true},
	} {
		if step.do(); c.Fresh() != step.want {
			t.Errorf("step %d: Fresh is %v", i, c.Fresh())
		}
		c.Flush(nil, colorprofile.ANSI)
	}
}

func TestFlushIsFrugal(t *testing.T) {
	red, blue := NewPen(coloured("1")), NewPen(coloured("4"))
	for _, test := range []struct {
		name string
		draw func(*Canvas) // over a red sentence, with the cursor after it
		want string
	}{
		{"overdrawn and restored", func(c *Canvas) { c.Set(0, 0, 'x', blue); c.Set(0, 0, 'a', red) }, ""},
		{"a space in another colour", func(c *Canvas) { c.Set(1, 0, ' ', blue) }, ""},
		{"cursor and pen are kept", func(c *Canvas) { c.Set(14, 0, '!', red) }, "!"},
		{"backspace", func(c *Canvas) { c.Set(13, 0, 'E', red) }, "\bE"},
		{"a short gap is printed", func(c *Canvas) { c.Set(15, 0, '!', red) }, " !"},
		{"the pen in hand goes first", func(c *Canvas) { c.Set(0, 0, 'b', blue); c.Set(14, 1, 'r', red) }, "\x1b[Br\x1b[34m\x1b[A\rb"},
		{"only the difference of pens", func(c *Canvas) { c.Set(14, 0, '▀', red.Over(blue)) }, "\x1b[44m▀"},
	} {
		c := NewCanvas(20, 2)
		c.text(0, 0, "a twelve-chars", red)
		c.Flush(nil, colorprofile.ANSI256)
		test.draw(c)
		got := string(c.Flush(nil, colorprofile.ANSI256))
		if got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func FuzzFrame(f *testing.F) {
	f.Add(coloured("#ff8800").Underline(true).Render("世界\nab"), "\x1b[38;5m\x1b[4:3;58;2;1;2;3mé\x1b]8;;")
	f.Add("👩‍👩‍👧\xff\x9b2J", "a\u0301\u200b\x1b")
	f.Fuzz(func(t *testing.T, first, second string) {
		c, alone := NewCanvas(7, 3), NewCanvas(7, 3)
		c.Frame(first)
		c.Frame(second)
		alone.Frame(second)
		if rows(c) != rows(alone) {
			t.Errorf("the first frame shows through: %q, want %q", rows(c), rows(alone))
		}
		for i, v := range cellsOf(c) {
			if v.r != tail && (v.r < ' ' || 0x7f <= v.r && v.r < 0xa0) {
				t.Errorf("cell %d holds the control %q", i, v.r)
			}
			if wide, tailed := runeWidth(c.marked.base(v.r)) == 2, i+1 < len(c.cells.slots) && c.isTail(i+1); wide != tailed {
				t.Errorf("cell %d holds half of a wide character", i)
			}
		}
		c.Flush(nil, colorprofile.ANSI)
	})
}

// text sets each rune of s along a row, and returns the column after it.
func (c *Canvas) text(x, y int, s string, pen Pen) int {
	for _, r := range s {
		c.Set(x, y, r, pen)
		x += runeWidth(r)
	}
	return x
}

func TestACanvasKeepsItsColoursThroughManyMorePensThanItHolds(t *testing.T) {
	c, shade := NewCanvas(20, 10), func(n int) Pen { return Pen{fg: rgb(uint8(n>>8), uint8(n), 0)} }
	c.Set(0, 0, 'k', shade(0).Reversed())
	for n := 1; n < 5*maxPens; n++ {
		c.Set(1+n%19, n%10, 'x', shade(n))
		c.Flush(nil, colorprofile.TrueColor)
		if kept, drawn := c.cells.at(0), c.cells.at(n%10*20+1+n%19); kept != (cell{'k', shade(0).Reversed()}) || drawn != (cell{'x', shade(n)}) {
			t.Fatalf("with pen %d, the first cell is %x and the new one %x", n, kept, drawn)
		}
	}
}

func TestPensBeyondTheLimitInOneFrameAreDrawnPlain(t *testing.T) {
	c := NewCanvas(maxWidth, 3)
	for n := range maxPens {
		c.Set(n%maxWidth, n/maxWidth, 'x', Pen{fg: rgb(uint8(n>>8), uint8(n), 0)})
	}
	if last, beyond := c.cells.at(maxPens-2), c.cells.at(maxPens-1); last.pen == (Pen{}) || beyond != (cell{r: 'x'}) {
		t.Errorf("the last cell within the limit is %x, and the next %x", last, beyond)
	}
}
