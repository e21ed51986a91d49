package theme

import (
	"image/color"
	"math"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"github.com/sshtris/sshtris/game"
)

// A hue is a colour, with its stand-in among the basic sixteen. The nearest of
// those would make orange red and leave blue unreadable.
type hue struct {
	rgb   uint32
	basic ansi.BasicColor
}

type palette struct {
	accent, good, bad, gold hue
	pieces                  [game.Kinds]hue
}

var vivid = palette{
	accent: hue{0x2fd0ee, ansi.Cyan},
	good:   hue{0x5fd75f, ansi.Green},
	bad:    hue{0xff5f5f, ansi.BrightRed},
	gold:   hue{0xffc83d, ansi.Yellow},
	pieces: [...]hue{
		game.I: {0x2fd0ee, ansi.Cyan},
		game.O: {0xffd83d, ansi.BrightYellow},
		game.T: {0xb866f5, ansi.BrightMagenta},
		game.S: {0x5fd75f, ansi.Green},
		game.Z: {0xf54b5e, ansi.BrightRed},
		game.J: {0x4d7cff, ansi.BrightBlue},
		game.L: {0xff8c26, ansi.Yellow},

		game.ClassicSquare: {0xffff00, ansi.BrightYellow},
		game.ClassicCorner: {0xff00ff, ansi.BrightMagenta},
		game.ClassicZ:      {0x0000ff, ansi.BrightBlue},
		game.ClassicS:      {0xff0000, ansi.BrightRed},
		game.ClassicBar:    {0x00ff00, ansi.Green},
		game.ClassicT:      {0x00ffff, ansi.Cyan},
		game.ClassicL:      {0xffffc8, ansi.Yellow},
		game.ClassicJ:      {0xc8ffff, ansi.BrightCyan},
	},
}

// okabeIto is Masataka Okabe and Kei Ito's palette, whose colours stay apart in
// the common kinds of colour blindness.
var okabeIto = func() palette {
	var (
		sky        = hue{0x56b4e9, ansi.Cyan}
		yellow     = hue{0xf0e442, ansi.BrightYellow}
		purple     = hue{0xcc79a7, ansi.BrightMagenta}
		green      = hue{0x009e73, ansi.BrightCyan}
		vermillion = hue{0xd55e00, ansi.Red}
		blue       = hue{0x0072b2, ansi.BrightBlue}
		orange     = hue{0xe69f00, ansi.Yellow}
		grey       = hue{0xbbbbbb, ansi.BrightBlack}
	)
	return palette{accent: sky, good: sky, bad: vermillion, gold: orange, pieces: [...]hue{
		game.I: sky, game.O: yellow, game.T: purple, game.S: green, game.Z: vermillion, game.J: blue, game.L: orange,
		game.ClassicSquare: yellow, game.ClassicCorner: purple, game.ClassicZ: blue, game.ClassicS: vermillion,
		game.ClassicBar: green, game.ClassicT: sky, game.ClassicL: orange, game.ClassicJ: grey,
	}}
}()

// The luminance that a colour may have on each background. Where that is
// unknown, it must show on both.
var (
	blockRange = [...][2]float64{Unknown: {0.14, 0.62}, OnDark: {0.14, 1}, OnLight: {0, 0.5}}
	textRange  = [...][2]float64{Unknown: {0.2, 0.4}, OnDark: {0.2, 1}, OnLight: {0, 0.18}}
)

func (c choice) block(h hue) color.Color { return c.fit(h, blockRange[c.background]) }
func (c choice) text(h hue) color.Color  { return c.fit(h, textRange[c.background]) }

func (c choice) fit(h hue, luminances [2]float64) color.Color {
	if c.profile <= colorprofile.ANSI {
		return h.basic
	}
	var shade color.Color = color.RGBA{uint8(h.rgb >> 16), uint8(h.rgb >> 8), uint8(h.rgb), 0xff}
	for luminance(shade) < luminances[0] {
		shade = lipgloss.Lighten(shade, 0.02)
	}
	for luminance(shade) > luminances[1] {
		shade = lipgloss.Darken(shade, 0.02)
	}
	return shade
}

// grey picks a level for the background. Of the basic colours, grey vanishes in
// some schemes, so there the terminal's own text is made faint.
func (c choice) grey(onDark, unknown, onLight uint8) lipgloss.Style {
	if c.profile <= colorprofile.ANSI {
		return lipgloss.NewStyle().Faint(true)
	}
	level := [...]uint8{Unknown: unknown, OnDark: onDark, OnLight: onLight}[c.background]
	return lipgloss.NewStyle().Foreground(color.Gray{Y: level})
}

// luminance is relative luminance, from 0 for black to 1 for white.
func luminance(c color.Color) float64 {
	r, g, b, _ := c.RGBA()
	linear := func(v uint32) float64 { return math.Pow(float64(v)/0xffff, 2.2) }
	return 0.2126*linear(r) + 0.7152*linear(g) + 0.0722*linear(b)
}
