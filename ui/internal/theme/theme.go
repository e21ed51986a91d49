// Package theme owns how things look: colours, styles and glyphs, for each
// background and colour depth.
package theme

import (
	"sync"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/colorprofile"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/internal/terminal"
)

// Background is what is known of the terminal's background.
type Background uint8

// The backgrounds.
const (
	Unknown Background = iota
	OnDark
	OnLight
)

// Tile is one cell of a well: two columns.
type Tile struct {
	Left, Right rune
	Pen         terminal.Pen
	ink         *Ink

	Lettered bool // Left is a letter, which a large cell does not repeat along a row

	Fill  Fill
	Solid terminal.Pen // for a half block
}

// Fill says how a tile is drawn in half a row.
type Fill uint8

// The fills.
const (
	Unfilled   Fill = iota // it is left out
	Uncoloured             // in the terminal's own text colour, which cannot be a background
	Coloured
)

func (t Tile) String() string { return string([]rune{t.Left, t.Right}) }

// Render returns the tile in its colours, for a Lip Gloss frame.
func (t Tile) Render() string { return t.ink.Render(t.String()) }

// RenderHalf is Render for one column.
func (t Tile) RenderHalf() string { return t.ink.Render(string(t.Right)) }

// Theme is shared by every session that uses it, and never changes.
type Theme struct {
	Text, Strong, Dim, Frame, Accent, Good, Bad, Gold, Spin, Selected Ink

	ChosenTitle Ink // of the pane that is shown, among the titles of the others

	Pieces      [game.Kinds]Ink
	Blocks      [game.Kinds]Tile // Empty's is the well's dot
	Bricks      [game.Kinds]Tile // Blocks that never have letters, for decoration
	Ghosts      [game.Kinds]Tile
	Spent       Tile
	Glows       Glows
	solidGhosts [game.Kinds]Ink // for half blocks, which cannot be shaded

	// Marks that are drawn in a well.
	Targets [game.Kinds]Tile
	Cursors [game.Kinds]Tile // by what is under the cursor

	Blends bool // colour alone tells a piece from its ghost and from garbage
	ASCII  bool

	levels *levelThemes
}

// Terminal is what a terminal can show, and what its player can tell apart.
type Terminal struct {
	Background Background
	Profile    colorprofile.Profile
	Letters    bool // the player wants each block to show its piece's letter
	ASCII      bool // nothing else is sure to come out one cell wide
}

type choice struct {
	Terminal
	colourBlind bool
	reversed    bool          // pieces are in reverse video, which makes solid blocks of ASCII
	level       *levelPalette // nil for the usual colours
}

var built = struct {
	sync.Mutex
	themes map[choice]*Theme
}{themes: map[choice]*Theme{}}

// Get returns a theme fitted to a terminal.
func Get(name catalog.Theme, on Terminal) *Theme {
	c := choice{Terminal: on, colourBlind: name == catalog.ColourBlindTheme}
	c.reversed = on.ASCII && on.Profile >= colorprofile.ANSI && name != catalog.ASCIITheme
	switch name {
	case catalog.DarkTheme:
		c.Background = OnDark
	case catalog.LightTheme:
		c.Background = OnLight
	case catalog.ASCIITheme:
		c.ASCII = true
	}
	built.Lock()
	defer built.Unlock()
	if built.themes[c] == nil {
		built.themes[c] = c.build()
	}
	return built.themes[c]
}

func (c choice) build() *Theme {
	plain := lipgloss.NewStyle()
	t := &Theme{Text: ink(plain), Strong: ink(plain.Bold(true)), Blends: !c.ASCII && c.Profile > colorprofile.ANSI, ASCII: c.ASCII}
	if c.Profile > colorprofile.ANSI {
		c.mixColours(t)
	} else {
		c.pickBasicColours(t)
	}
	if c.level == nil {
		t.levels = c.levelThemes()
	} else {
		c.applyLevelPalette(t)
	}

	t.ChosenTitle = ink(t.Accent.Underline(true))

	block, ghost, garbage, dot := "██", "░░", "▓▓", " ·"
	switch {
	case t.ASCII:
		block, ghost, garbage, dot = "[]", "::", "##", " ."
	case c.Profile < colorprofile.ANSI:
		ghost, garbage = "[]", "▒▒"
	case c.Profile == colorprofile.ANSI && c.Background != OnLight: // well apart from a white L
		garbage = "▒▒"
	}
	for kind, piece := range t.Pieces {
		t.Blocks[kind], t.Ghosts[kind] = c.filled(tile(block, ink(piece.Reverse(c.reversed))), piece), tile(ghost, piece)
		if t.Blends {
			t.Ghosts[kind] = c.filled(t.Ghosts[kind], t.solidGhosts[kind])
		}
	}
	target := "[]"
	if block == target || ghost == target {
		target = "++"
	}
	for kind, piece := range t.Pieces {
		t.Targets[kind], t.Cursors[kind] = tile(target, ink(piece.Bold(true))), tile(t.Plain("××"), ink(piece.Bold(true).Reverse(true)))
	}
	t.Cursors[game.Empty] = tile(t.Plain("××"), t.Strong)
	t.Blocks[game.Empty] = tile(dot, t.Pieces[game.Empty])
	t.Blocks[game.Garbage] = c.filled(tile(garbage, t.Pieces[game.Garbage]), t.Pieces[game.Garbage])
	t.Spent, t.Glows = c.filled(tile(garbage, t.Frame), t.Frame), c.glows(t)
	if t.Bricks = t.Blocks; c.Letters {
		c.letterBlocks(t)
	}
	return t
}

func tile(glyphs string, ink Ink) Tile {
	runes := []rune(glyphs)
	return Tile{Left: runes[0], Right: runes[1], Pen: ink.Pen, ink: &ink}
}

// filled gives a tile its look in half blocks.
func (c choice) filled(tile Tile, ink Ink) Tile {
	tile.Fill, tile.Solid = Coloured, ink.Pen
	if c.ASCII || ink.GetForeground() == (lipgloss.NoColor{}) {
		tile.Fill = Uncoloured
	}
	return tile
}
