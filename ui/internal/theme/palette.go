package theme

import (
	"image/color"
	"math"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"
	"github.com/lucasb-eyer/go-colorful"

	"github.com/sshtris/sshtris/game"
)

// An rgb is a colour as 0xRRGGBB.
type rgb uint32

func (c rgb) colour() colorful.Color {
	return colorful.Color{R: float64(c>>16) / 0xff, G: float64(c>>8&0xff) / 0xff, B: float64(c&0xff) / 0xff}
}

type palette struct {
	accent, good, bad, gold rgb
	pieces                  [game.Kinds]rgb
}

var vivid = palette{
	accent: 0x2fd0ee, good: 0x5fd75f, bad: 0xff5f5f, gold: 0xffc83d,
	pieces: [...]rgb{
		game.I: 0x2fd0ee, game.O: 0xffd83d, game.T: 0xb866f5, game.S: 0x5fd75f, game.Z: 0xf54b5e, game.J: 0x4d7cff, game.L: 0xff8c26,

		game.ClassicSquare: 0xffff00, game.ClassicCorner: 0xff00ff, game.ClassicZ: 0x0000ff, game.ClassicS: 0xff0000,
		game.ClassicBar: 0x00ff00, game.ClassicT: 0x00ffff, game.ClassicL: 0xffffc8, game.ClassicJ: 0xc8e6ff,
	},
}

// distinct keeps each piece's usual hue, in shades that stay apart from each other and
// from garbage with protanopia, deuteranopia and tritanopia. They are all among the 256
// colours, and show on any background, so they are never adjusted. The text's colours
// are from Masataka Okabe and Kei Ito's palette.
var distinct = func() palette {
	const sky, yellow, magenta, green, red, blue, tan, grey = 0x00afff, 0xd7af00, 0xd700af, 0x008700, 0xff0000, 0x005fff, 0xaf875f, 0xb2b2b2
	return palette{accent: 0x56b4e9, good: 0x56b4e9, bad: 0xd55e00, gold: 0xe69f00, pieces: [...]rgb{
		game.I: sky, game.O: yellow, game.T: magenta, game.S: green, game.Z: red, game.J: blue, game.L: tan,
		game.ClassicSquare: yellow, game.ClassicCorner: magenta, game.ClassicZ: blue, game.ClassicS: red,
		game.ClassicBar: green, game.ClassicT: sky, game.ClassicL: tan, game.ClassicJ: grey,
	}}
}()

// A span is the least and the most luminance that a colour may have.
type span struct{ least, most float64 }

// hold lightens or darkens a colour until it is within the span.
func (s span) hold(shade colorful.Color) colorful.Color {
	for luminance(shade) < s.least {
		shade = shade.BlendRgb(colorful.Color{R: 1, G: 1, B: 1}, 0.02)
	}
	for luminance(shade) > s.most {
		shade = shade.BlendRgb(colorful.Color{}, 0.02)
	}
	return shade
}

// The spans on each background. Where that is unknown, a colour must show on both.
var (
	blockSpan = [...]span{Unknown: {0.14, 0.62}, OnDark: {0.14, 1}, OnLight: {0, 0.42}}
	textSpan  = [...]span{Unknown: {0.18, 0.29}, OnDark: {0.2, 1}, OnLight: {0, 0.175}}
	ghostSpan = [...]span{Unknown: {0.04, 0.075}, OnDark: {0.04, 0.075}, OnLight: {0.72, 0.8}}
)

// darkestYellow is just above the luminance of the darkest yellow among 256
// colours. A ghost may be that light, or an O's would be red.
const darkestYellow = 0.11

// mixColours sets a theme's inks for 256 colours or more.
func (c choice) mixColours(t *Theme) {
	p, blocks, plain := &vivid, blockSpan[c.Background], lipgloss.NewStyle()
	if c.colourBlind {
		p, blocks = &distinct, blockSpan[Unknown]
	}
	text := func(hue rgb) Ink {
		return ink(plain.Foreground(c.fit(hue.colour(), textSpan[c.Background])).Bold(true))
	}
	t.Accent, t.Good, t.Bad, t.Gold, t.Spin = text(p.accent), text(p.good), text(p.bad), text(p.gold), text(p.pieces[game.T])
	t.Selected = ink(t.Accent.Reverse(true))

	for kind, hue := range p.pieces {
		piece := blocks.hold(hue.colour())
		t.Pieces[kind] = ink(plain.Foreground(c.fit(piece, blocks)))
		ghost := ghostSpan[c.Background]
		t.solidGhosts[kind] = ink(plain.Foreground(c.fit(ghost.hold(piece), span{ghost.least, max(ghost.most, darkestYellow)})))
	}
	// These levels are all among the 256.
	grey := func(onDark, unknown, onLight uint8) Ink {
		return ink(plain.Foreground(color.Gray{Y: [...]uint8{Unknown: unknown, OnDark: onDark, OnLight: onLight}[c.Background]}))
	}
	t.Dim, t.Frame = grey(0x94, 0x80, 0x62), grey(0x62, 0x76, 0x8a)
	t.Pieces[game.Empty], t.Pieces[game.Garbage] = grey(0x44, 0x62, 0xbc), grey(0x76, 0x80, 0x8a)
}

// fit brings a colour within a span. Among 256 colours it then takes
// the nearest that is itself within the span, and is not a grey unless it was one.
func (c choice) fit(shade colorful.Color, within span) color.Color {
	shade = within.hold(shade)
	if c.Profile == colorprofile.TrueColor {
		return shade
	}
	nearest, least := ansi.IndexedColor(0), math.Inf(1)
	for i := 16; i < 256; i++ { // the first sixteen differ from one terminal to the next
		candidate, _ := colorful.MakeColor(ansi.IndexedColor(i))
		if l := luminance(candidate); l < within.least || l > within.most || isGrey(candidate) != isGrey(shade) {
			continue
		}
		if distance := shade.DistanceCIEDE2000(candidate); distance < least {
			nearest, least = ansi.IndexedColor(i), distance
		}
	}
	return nearest
}

func isGrey(c colorful.Color) bool { return c.R == c.G && c.G == c.B }

// luminance is relative luminance, from 0 for black to 1 for white.
func luminance(c colorful.Color) float64 {
	_, y, _ := c.Xyz()
	return y
}
