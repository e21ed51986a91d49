package catalog

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/charmbracelet/colorprofile"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/controls"
)

// Option is a setting that takes one of a list of values.
type Option struct {
	Name, Label, About string
	Takes              string // the values, in words

	unit   string // of the values that are numbers
	values []string
	read   reader
	get    func(*Settings) int // an index of values, or -1
	set    func(*Settings, int)
}

// Get returns the option's value, or "custom" for bindings that match no preset.
func (o Option) Get(s *Settings) string {
	if i := o.get(s); i >= 0 {
		return o.values[i]
	}
	return "custom"
}

// Set gives the option a value, in any usual spelling.
func (o Option) Set(s *Settings, typed string) error {
	i := slices.Index(o.values, typed)
	if i < 0 {
		value, err := o.read(strings.TrimPrefix(typed, "="))
		if err != nil {
			return fmt.Errorf("%s cannot be %.40q: %w; it takes %s", o.Name, typed, err, o.Takes)
		}
		if i = slices.Index(o.values, value); i < 0 {
			words := slices.DeleteFunc(slices.Clone(o.values), isNumber)
			return fmt.Errorf("%s cannot be %.40q%s; it takes %s", o.Name, typed, Suggest(typed, words), o.Takes)
		}
	}
	o.set(s, i)
	return nil
}

func isNumber(value string) bool { return strings.Trim(value, "0123456789") == "" }

// Step moves the option along its values. A short list wraps around.
func (o Option) Step(s *Settings, by int) {
	i, n := o.get(s)+by, len(o.values)
	if n <= shortList {
		i = (i%n + n) % n
	}
	o.set(s, min(max(i, 0), n-1))
}

const (
	presetOption = "preset"
	shortList    = 8 // values
)

var profiles = []colorprofile.Profile{colorprofile.Unknown, colorprofile.TrueColor, colorprofile.ANSI256, colorprofile.ANSI, colorprofile.ASCII}

// Options lists every setting but the bindings.
var Options = []Option{
	oneOf("theme", "Theme", "the colours and glyphs; auto follows your terminal's background", themeNames, themeSynonyms,
		func(s *Settings) int { return int(s.Theme) },
		func(s *Settings, i int) { s.Theme = Theme(i) }),
	oneOf("colours", "Colours", "the colour depth; auto goes by TERM, but most terminals can do true", []string{"auto", "true", "256", "16", "none"}, colourSynonyms,
		func(s *Settings) int { return slices.Index(profiles, s.Colours) },
		func(s *Settings, i int) { s.Colours = profiles[i] }),
	toggle("letters", "Block letters", "mark each block with its piece's letter, as well as its colour", func(s *Settings) *bool { return &s.Letters }),
	toggle("ghost", "Ghost", "show where the piece will land", func(s *Settings) *bool { return &s.Ghost }),
	toggle("effects", "Effects", "show clears, drops, garbage and danger in the well", func(s *Settings) *bool { return &s.Effects }),
	toggle("faults", "Live faults", "show finesse faults beside the well, as you make them", func(s *Settings) *bool { return &s.Faults }),
	toggle("spectators", "Spectators", "let others watch you play", func(s *Settings) *bool { return &s.Watchable }),
	milliseconds("das", "DAS (ms)", "the wait before a held key repeats", game.MaxDAS,
		func(s *Settings) *time.Duration { return &s.Handling.DAS }),
	milliseconds("arr", "ARR (ms)", "the time between repeats; 0 goes straight to the wall", game.MaxARR,
		func(s *Settings) *time.Duration { return &s.Handling.ARR }, instant),
	milliseconds("das-cut", "DAS cut (ms)", "the pause in a held key's repeats after a new piece or a turn", game.MaxDASCut,
		func(s *Settings) *time.Duration { return &s.Handling.DASCut }, "off", "none"),
	{
		Name: "sdf", Label: "Soft drop", About: "how many times faster a held soft drop falls",
		Takes: fmt.Sprintf("a factor of %d to %d, or instant", game.MinSDF, game.MaxSDF),
		unit:  "times", values: append(numbers(game.MinSDF, game.MaxSDF), instant), read: readFactor,
		get: func(s *Settings) int {
			if s.Handling.SDF == game.InstantSDF {
				return game.MaxSDF - game.MinSDF + 1
			}
			return s.Handling.SDF - game.MinSDF
		},
		set: func(s *Settings, i int) {
			if s.Handling.SDF = game.MinSDF + i; s.Handling.SDF > game.MaxSDF {
				s.Handling.SDF = game.InstantSDF
			}
		},
	},
	initialOption("irs", "Initial turn", "in League, turn a new piece by a key held down, or tapped in the countdown",
		func(s *Settings) *controls.InitialMode { return &s.Initial.Turn }),
	initialOption("ihs", "Initial hold", "in League, swap a new piece by a key held down, or tapped in the countdown",
		func(s *Settings) *controls.InitialMode { return &s.Initial.Hold }),
	toggle("held-keys", "Held keys", "use key releases in play, where the terminal reports them", func(s *Settings) *bool { return &s.HeldKeys }),
	toggle("steady-taps", "Steady taps", "on an unsteady connection, lengthen DAS so that taps do not turn into slides", func(s *Settings) *bool { return &s.SteadyTaps }),
	{
		Name: "zen-level", Label: "Zen level", About: "the speed of a new Zen game; 0 has no gravity",
		Takes:  fmt.Sprint("0 to ", game.MaxLevel),
		values: numbers(0, game.MaxLevel), read: readLevel,
		get: func(s *Settings) int { return s.ZenLevel },
		set: func(s *Settings, i int) { s.ZenLevel = i },
	},
	levelOption(game.Marathon, "Marathon level", "the speed at which a Marathon starts; points are as from level 1"),
	levelOption(game.NES, "NES level", "the level at which a game of NES rules starts"),
	sprintLinesOption,
	previewsOption,
	SprintGhostOption,
	chatOption,
	alertsOption,
	oneOf(presetOption, "Key preset", "replaces every binding", controls.PresetNames, presetSynonyms,
		func(s *Settings) int {
			return slices.IndexFunc(controls.Presets, func(b controls.Bindings) bool {
				return slices.EqualFunc(b[:], s.Bindings[:], slices.Equal)
			})
		},
		func(s *Settings, i int) { s.Bindings = controls.Presets[i] }),
}

func oneOf(name, label, about string, values []string, others synonyms, get func(*Settings) int, set func(*Settings, int)) Option {
	return Option{
		Name: name, Label: label, About: about, Takes: strings.Join(values, ", "),
		values: values, read: readWord(values, others), get: get, set: set,
	}
}

func toggle(name, label, about string, field func(*Settings) *bool) Option {
	return oneOf(name, label, about, []string{"on", "off"}, switchSynonyms,
		func(s *Settings) int { return slices.Index([]bool{true, false}, *field(s)) },
		func(s *Settings, i int) { *field(s) = i == 0 })
}

func initialOption(name, label, about string, field func(*Settings) *controls.InitialMode) Option {
	return oneOf(name, label, about, []string{"off", "tap", "hold"}, synonyms{"off": switchSynonyms["off"], "hold": append([]string{"on", "held"}, switchSynonyms["on"]...)},
		func(s *Settings) int { return int(*field(s)) },
		func(s *Settings, i int) { *field(s) = controls.InitialMode(i) })
}

// milliseconds returns an option for a time. Each of zero is a word for 0.
func milliseconds(name, label, about string, most time.Duration, field func(*Settings) *time.Duration, zero ...string) Option {
	return Option{
		Name: name, Label: label, About: about, Takes: fmt.Sprintf("0 to %d ms, or frames such as 2f", most.Milliseconds()),
		unit: "ms", values: numbers(0, int(most.Milliseconds())), read: readMilliseconds(zero...),
		get: func(s *Settings) int { return int(field(s).Milliseconds()) },
		set: func(s *Settings, i int) { *field(s) = time.Duration(i) * time.Millisecond },
	}
}

func numbers(from, to int) (values []string) {
	for n := from; n <= to; n++ {
		values = append(values, strconv.Itoa(n))
	}
	return values
}
