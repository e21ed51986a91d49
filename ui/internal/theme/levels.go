package theme

import (
	"sync"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/colorprofile"

	"github.com/sshtris/sshtris/game"
)

// A levelPalette is the three colours of the pieces at one level of a mode that has
// game.LevelColours: one for T, O and I, one for J and S, and one for Z and L.
type levelPalette struct {
	hues [3]rgb
	// like names the pieces whose usual colours stand in, in sixteen colours and in the colour-blind theme.
	like [3]game.Kind
}

// levelPalettes repeat every ten levels.
var levelPalettes = [...]levelPalette{
	{[3]rgb{0xbfe6ff, 0x3d7bff, 0x19c3c3}, [3]game.Kind{game.L, game.J, game.I}}, // sea
	{[3]rgb{0xe4f7a1, 0x2fa84f, 0xd9a521}, [3]game.Kind{game.L, game.S, game.O}}, // meadow
	{[3]rgb{0xffd1e8, 0x9b5cf0, 0xf0509b}, [3]game.Kind{game.L, game.T, game.Z}}, // orchid
	{[3]rgb{0xfff0a8, 0x4a6cf0, 0x38c98c}, [3]game.Kind{game.O, game.J, game.S}}, // coast
	{[3]rgb{0xc8fff0, 0xe8487f, 0x20b8a0}, [3]game.Kind{game.I, game.T, game.S}}, // watermelon
	{[3]rgb{0xffe2b8, 0xf07830, 0x6a8cff}, [3]game.Kind{game.O, game.Z, game.J}}, // dusk
	{[3]rgb{0xd6f0ff, 0xe8403a, 0x5aa0c8}, [3]game.Kind{game.L, game.Z, game.I}}, // lighthouse
	{[3]rgb{0xf4ffa8, 0x8a5cf5, 0x78c828}, [3]game.Kind{game.O, game.T, game.S}}, // lavender
	{[3]rgb{0xa8f4ff, 0x5a64ff, 0xff4f9a}, [3]game.Kind{game.I, game.J, game.T}}, // neon
	{[3]rgb{0xffec8c, 0xe8382f, 0xff9420}, [3]game.Kind{game.L, game.Z, game.O}}, // ember
}

var paletteRoles = map[game.Kind]int{game.T: 0, game.O: 0, game.I: 0, game.J: 1, game.S: 1, game.Z: 2, game.L: 2}

// levelThemes has a theme's variant for each palette. Each is built when it is first needed.
type levelThemes [len(levelPalettes)]func() *Theme

func (c choice) levelThemes() *levelThemes {
	themes := new(levelThemes)
	for i := range themes {
		themes[i] = sync.OnceValue(func() *Theme {
			variant := c
			variant.level = &levelPalettes[i]
			t := variant.build()
			t.levels = themes
			return t
		})
	}
	return themes
}

// For returns the theme in which to draw a game as it stands.
func (t *Theme) For(s *game.Snapshot) *Theme {
	if !s.Mode.Has(game.LevelColours) {
		return t
	}
	return t.levels[s.Level%len(t.levels)]()
}

// applyLevelPalette recolours the pieces of a theme whose inks have been set.
func (c choice) applyLevelPalette(t *Theme) {
	usual := t.Pieces
	for kind, role := range paletteRoles {
		if c.colourBlind || c.Profile <= colorprofile.ANSI {
			t.Pieces[kind] = usual[c.level.like[role]]
		} else {
			t.Pieces[kind] = ink(lipgloss.NewStyle().Foreground(c.fit(c.level.hues[role].colour(), blockSpan[c.Background])))
		}
	}
}
