package catalog

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/sshtris/sshtris/game"
)

// PlayOptions is the settings that shape a solo game. The menu and play's flags change them too.
type PlayOptions struct {
	MarathonLevel int
	NESLevel      int
	Sprint        game.Mode // the one of the chosen length
	Previews      int
}

var defaultPlayOptions = PlayOptions{MarathonLevel: 1, Sprint: game.Sprint, Previews: game.Previews}

// sprints lists Sprint's lengths. Each is a mode, and so has its own best and leaderboard.
var sprints = []game.Mode{game.Sprint20, game.Sprint, game.Sprint100}

// IsSprint reports whether a mode is a Sprint of any length.
func IsSprint(mode game.Mode) bool { return slices.Contains(sprints, mode) }

// SprintOf returns the Sprint of so many lines.
func SprintOf(lines int) (game.Mode, error) {
	for _, mode := range sprints {
		if mode.Goal().Lines == lines {
			return mode, nil
		}
	}
	return 0, fmt.Errorf("a sprint has 20, 40 or 100 lines, not %d", lines)
}

// Variant returns the mode that the player means by one on the menu.
func (o *PlayOptions) Variant(mode game.Mode) game.Mode {
	if mode == game.Sprint {
		return o.Sprint
	}
	return mode
}

// level returns the setting that holds a mode's starting level, or nil.
func (o *PlayOptions) level(mode game.Mode) *int {
	switch mode {
	case game.Marathon:
		return &o.MarathonLevel
	case game.NES:
		return &o.NESLevel
	default:
		return nil
	}
}

// StartLevel returns the Level for the Setup of a new game.
func (o *PlayOptions) StartLevel(mode game.Mode) int {
	if lowest, _ := mode.StartLevels(); mode.ChoosesLevel() && *o.level(mode) > lowest {
		return *o.level(mode)
	}
	return 0
}

// A Flag is a number that a command may or may not have been given.
type Flag struct {
	Value int
	Given bool
}

// Remember keeps the options that were given with a game, which have been checked.
func (p Play) Remember(s *Settings) {
	if p.Level.Given {
		*s.level(p.Mode) = p.Level.Value
	}
	if p.Lines.Given {
		s.Sprint = p.Mode
	}
	if p.Previews.Given {
		s.Previews = p.Previews.Value
	}
}

// OptionOf returns the option that the menu offers with a mode, if it has one.
func OptionOf(mode game.Mode) (Option, bool) {
	name := mode.String() + "-level"
	if IsSprint(mode) {
		name = sprintLinesOption.Name
	}
	i := slices.IndexFunc(Options, func(o Option) bool { return o.Name == name })
	if i < 0 {
		return Option{}, false
	}
	return Options[i], true
}

func levelOption(mode game.Mode, label, about string) Option {
	lowest, highest := mode.StartLevels()
	return Option{
		Name: mode.String() + "-level", Label: label, About: about, Takes: fmt.Sprint(lowest, " to ", highest),
		values: numbers(lowest, highest), read: readLevel,
		get: func(s *Settings) int { return *s.level(mode) - lowest },
		set: func(s *Settings, i int) { *s.level(mode) = lowest + i },
	}
}

var sprintLinesOption = Option{
	Name: "sprint-lines", Label: "Sprint lines", About: "the length of a Sprint; each has its own best and leaderboard", Takes: "20, 40 or 100",
	values: sprintLengths(), read: readLevel,
	get: func(s *Settings) int { return slices.Index(sprints, s.Sprint) },
	set: func(s *Settings, i int) { s.Sprint = sprints[i] },
}

func sprintLengths() (lengths []string) {
	for _, mode := range sprints {
		lengths = append(lengths, strconv.Itoa(mode.Goal().Lines))
	}
	return lengths
}

var previewsOption = Option{
	Name: "previews", Label: "Previews", About: "how many coming pieces your games show", Takes: fmt.Sprint("0 to ", game.Previews),
	values: numbers(0, game.Previews), read: readLevel,
	get: func(s *Settings) int { return s.Previews },
	set: func(s *Settings, i int) { s.Previews = i },
}
