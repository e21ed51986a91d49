package catalog

import (
	"fmt"
	"slices"

	"github.com/charmbracelet/colorprofile"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/controls"
)

// Settings is everything that a player can choose.
type Settings struct {
	Theme      Theme
	Colours    colorprofile.Profile // Unknown follows the terminal
	Letters    bool                 // each block shows its piece's letter
	Ghost      bool
	Effects    bool
	Faults     bool // count finesse faults beside the well
	Watchable  bool
	HeldKeys   bool // ask the terminal for key releases in play
	SteadyTaps bool // on an unsteady connection, give the handling some TapSlack
	Handling   game.Handling
	Initial    controls.InitialModes
	ZenLevel   int
	PlayOptions
	SocialOptions
	Bindings controls.Bindings
}

// Theme is a look that a player can choose.
type Theme uint8

// The themes.
const (
	AutoTheme Theme = iota // follows the terminal's background
	DarkTheme
	LightTheme
	ColourBlindTheme
	ASCIITheme
)

var themeNames = []string{"auto", "dark", "light", "colour-blind", "ascii"}

func (t Theme) String() string { return themeNames[t] }

// ToldOfConnect is stored among a player's settings once they have had the tip
// about sshtris connect. It is not one that they choose, so nothing lists it.
const ToldOfConnect = "told-of-connect"

func defaults() Settings {
	return Settings{Ghost: true, Effects: true, Watchable: true, HeldKeys: true, SteadyTaps: true, Handling: game.DefaultHandling(), ZenLevel: 1, PlayOptions: defaultPlayOptions,
		SocialOptions: defaultSocialOptions, Bindings: controls.Presets[0]}
}

// LoadSettings reads stored settings. One that cannot be read keeps its default.
func LoadSettings(stored map[string]string) Settings {
	s := defaults()
	for _, o := range Options {
		if value, ok := stored[o.Name]; ok {
			_ = o.Set(&s, value)
		}
	}
	for c := range controls.Count {
		if keys, err := c.ParseKeys(stored[bindingName(c)]); err == nil {
			s.Bindings.Restore(c, keys)
		}
	}
	return s
}

// Changes returns what to store to turn the earlier settings into these.
func (s *Settings) Changes(earlier *Settings) map[string]string {
	changes := map[string]string{}
	for _, o := range Options {
		if value := o.Get(s); value != o.Get(earlier) && o.Name != presetOption {
			changes[o.Name] = value
		}
	}
	for c := range controls.Count {
		if !slices.Equal(s.Bindings[c], earlier.Bindings[c]) {
			changes[bindingName(c)] = s.Bindings.Names(c)
		}
	}
	return changes
}

// Set changes an option or a binding, by any usual spelling of its name.
func (s *Settings) Set(name, value string) error {
	name, err := SettingName(name)
	if err != nil {
		return err
	}
	for _, o := range Options {
		if o.Name == name {
			return o.Set(s, value)
		}
	}
	c := controls.Control(0)
	for bindingName(c) != name {
		c++
	}
	return s.bind(c, value)
}

func (s *Settings) bind(c controls.Control, names string) error {
	keys, err := c.ParseKeys(names)
	if err != nil {
		return err
	}
	if err := s.Bindings.Clash(c, keys...); err != nil {
		return fmt.Errorf("%w; give that another key first", err)
	}
	s.Bindings[c] = keys
	return nil
}
