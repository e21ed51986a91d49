package command

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/catalog"
)

func newPlay(open func(catalog.Screen)) *cobra.Command {
	cmd := &cobra.Command{
		Use: "play MODE [OPTIONS]", Short: "start a solo game", Args: between(1, 1),
		Long:        "--level, --lines and --previews are remembered for your later games.",
		SuggestFor:  append(namesOf(catalog.SoloModes(), game.Mode.String), "start"),
		Annotations: takesModes(catalog.SoloModes()),
	}
	flags := cmd.Flags()
	seed := flags.Uint64("seed", 0, "deal the pieces of seed `N`; the game is then not ranked")
	number := func(name, usage string) func() catalog.Flag {
		value := flags.Int(name, 0, usage)
		return func() catalog.Flag { return catalog.Flag{Value: *value, Given: flags.Changed(name)} }
	}
	level := number("level", "start at level `N`: 0 to 19 in nes, and 1 to 20 in marathon")
	lines := number("lines", sprintLinesUsage)
	previews := number("previews", fmt.Sprintf("show `N` coming pieces, from 0 to %d", game.Previews))
	return screenCommand(cmd, open, func(args []string) (catalog.Screen, error) {
		play := catalog.Play{Seed: *seed, Chosen: flags.Changed("seed"), Level: level(), Lines: lines(), Previews: previews()}
		var err error
		if play.Mode, err = modeWithLines(args[0], play.Lines, catalog.SoloModes()); err != nil {
			return nil, err
		}
		lowest, highest := play.Mode.StartLevels()
		switch {
		case play.Level.Given && !play.Mode.ChoosesLevel():
			return nil, misused("--level is for marathon and nes")
		case play.Level.Given && (play.Level.Value < lowest || play.Level.Value > highest):
			return nil, misused("--level must be from %d to %d in %v", lowest, highest, play.Mode)
		case play.Previews.Value < 0 || play.Previews.Value > game.Previews:
			return nil, misused("--previews must be from 0 to %d", game.Previews)
		}
		return play, nil
	})
}

const sprintLinesUsage = "a sprint of `N` lines: 20, 40 or 100"

// modeWithLines is modeOf for a command whose --lines flag chooses among the Sprints.
func modeWithLines(name string, lines catalog.Flag, among []game.Mode) (game.Mode, error) {
	mode, err := modeOf(name, among)
	switch {
	case err != nil || !lines.Given:
		return mode, err
	case !catalog.IsSprint(mode):
		return 0, misused("--lines is for sprint")
	}
	if mode, err = catalog.SprintOf(lines.Value); err != nil {
		return 0, misused("%v", err)
	}
	return mode, nil
}
