package command

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/bot"
	"github.com/sshtris/sshtris/internal/catalog"
)

// ParseScreen reads a screen command from words that are already split, with no
// server. No words give the Menu. Help, if it is asked for, is the error's text.
func ParseScreen(words []string) (catalog.Screen, error) {
	if len(words) == 0 {
		return catalog.Menu{}, nil
	}
	var screen catalog.Screen
	t := screenTree(func(s catalog.Screen) { screen = s })
	t.help = func(t *tree, cmd *cobra.Command) error {
		if cmd == t.root {
			return misused("name a screen:\n%s", align(listing(t.all...)))
		}
		return misused("%s", align(manual(cmd)))
	}
	err := t.execute(words)
	return screen, err
}

// ScreenOf returns the screen that a line opens, with no server. It returns nil
// for any other line, including one that is wrong or asks for help.
func ScreenOf(line string) (screen catalog.Screen) {
	t := screenTree(func(s catalog.Screen) { screen = s })
	t.help = func(*tree, *cobra.Command) error { return nil }
	words, err := t.split(line)
	switch {
	case err != nil:
		return nil
	case len(words) == 0:
		return catalog.Menu{}
	case t.execute(words) != nil:
		return nil
	default:
		return screen
	}
}

// IsScreen reports whether a word names one of the commands that [ParseScreen] reads.
func IsScreen(word string) bool {
	t := screenTree(nil)
	cmd, _ := t.find([]string{word})
	return cmd != t.root
}

// ScreenFlags returns the usage of each flag that [ParseScreen] reads, by name.
func ScreenFlags() map[string]string {
	usages := map[string]string{}
	for _, cmd := range screenTree(nil).all {
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			if flag.NoOptDefVal == "" { // The rest are switches, such as --help.
				usages[flag.Name] = flag.Usage
			}
		})
	}
	return usages
}

func screenTree(open func(catalog.Screen)) *tree {
	t := newTree()
	t.add(t.root, append(screenCommands(open), newPracticeScreen(open), newReplayScreen(open), newReviewScreen(open), newRaceScreen(open))...)
	return t
}

// screenCommands returns the commands that do nothing but open a screen.
func screenCommands(open func(catalog.Screen)) []*cobra.Command {
	return []*cobra.Command{
		newPlay(open), newResume(open), newDuel(open), newRoyale(open), newBot(open), newChallenge(open), newRoom(open), newWatch(open),
		newLesson(open), newDrill(open),
	}
}

// screenCommand makes a command open the screen that read finds in its arguments.
func screenCommand(cmd *cobra.Command, open func(catalog.Screen), read func(args []string) (catalog.Screen, error)) *cobra.Command {
	annotate(cmd, screenAnnotation)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		screen, err := read(args)
		if err == nil {
			open(screen)
		}
		return err
	}
	return cmd
}

func newResume(open func(catalog.Screen)) *cobra.Command {
	cmd := &cobra.Command{
		Use: "resume [MODE]", Short: "go on with a suspended game", Args: between(0, 1), SuggestFor: []string{"continue"},
		Long:        "With no mode, it is the game that you left last.\nresume match goes back to your seat in a duel or a royale.",
		Annotations: takesModes(catalog.SoloModes()),
	}
	return screenCommand(cmd, open, func(args []string) (catalog.Screen, error) {
		if len(args) == 0 {
			return catalog.ResumeNewest{}, nil
		}
		if strings.EqualFold(args[0], "match") {
			return catalog.ResumeMatch{}, nil
		}
		mode, err := modeOf(args[0], catalog.SoloModes())
		return catalog.Resume{Mode: mode}, err
	})
}

func newDuel(open func(catalog.Screen)) *cobra.Command {
	cmd := &cobra.Command{Use: "duel", Short: "find an opponent", Args: between(0, 0), SuggestFor: []string{"versus", "vs", "1v1"}}
	return screenCommand(cmd, open, func([]string) (catalog.Screen, error) { return catalog.Duel{}, nil })
}

func newRoyale(open func(catalog.Screen)) *cobra.Command {
	cmd := &cobra.Command{Use: "royale", Short: "join a match of 99", Args: between(0, 0)}
	return screenCommand(cmd, open, func([]string) (catalog.Screen, error) { return catalog.Royale{}, nil })
}

func newBot(open func(catalog.Screen)) *cobra.Command {
	cmd := &cobra.Command{Use: "bot LEVEL [--pace N]", Short: "duel a bot of level 1 to 7", Args: between(1, 2)}
	typedPace := cmd.Flags().String("pace", "", fmt.Sprintf("have the bot place `N` pieces a second, from %v to %v", bot.MinPace, bot.MaxPace))
	readRules := rulesFlag(cmd)
	return screenCommand(cmd, open, func(args []string) (catalog.Screen, error) {
		// ssh splits "1.5 pps" into two words.
		if len(args) == 2 && (!cmd.Flags().Changed("pace") || !strings.EqualFold(args[1], "pps")) {
			return nil, misused("%.40q is a word too many; give a pace as in: bot 7 --pace 1.5", args[1])
		}
		level, err := ParseLevel(args[0])
		if err != nil {
			return nil, err
		}
		var pace bot.Pace
		if cmd.Flags().Changed("pace") {
			if pace, err = bot.ParsePace(*typedPace); err != nil {
				return nil, usageError{err}
			}
		}
		rules, err := readRules()
		return catalog.Bot{Level: level, Pace: pace, Rules: rules}, err
	})
}

func newChallenge(open func(catalog.Screen)) *cobra.Command {
	cmd := &cobra.Command{
		Use: "challenge NAME", Short: "duel a person or a bot who is here", Args: between(1, 1),
		Long: "The who command lists who is here. You warm up until a person accepts, or a bot\nis free. A person accepts by challenging you back. A bot duel is unrated.",
	}
	return screenCommand(cmd, open, func(args []string) (catalog.Screen, error) { return catalog.Challenge{Name: args[0]}, nil })
}

func newWatch(open func(catalog.Screen)) *cobra.Command {
	cmd := &cobra.Command{
		Use: "watch NAME", Short: "watch someone play", Args: between(1, 1), SuggestFor: []string{"spectate"},
		Long: "The who command lists who is here.",
	}
	return screenCommand(cmd, open, func(args []string) (catalog.Screen, error) { return catalog.Watch{Name: args[0]}, nil })
}

// listModes leaves out Sprint's other lengths, which --lines chooses.
func listModes(modes []game.Mode) string {
	modes = slices.DeleteFunc(slices.Clone(modes), func(m game.Mode) bool { return catalog.IsSprint(m) && m != game.Sprint })
	return strings.Join(namesOf(modes, game.Mode.String), ", ")
}

// takesModes returns the annotations of a command whose argument is one of some modes.
func takesModes(modes []game.Mode) map[string]string {
	return map[string]string{modesAnnotation: listModes(modes)}
}

// modeOf reads a mode that must be one of some.
func modeOf(name string, among []game.Mode) (mode game.Mode, err error) {
	var suggestion string
	if mode.UnmarshalText([]byte(name)) != nil {
		suggestion = catalog.Suggest(name, namesOf(among, game.Mode.String))
	} else if slices.Contains(among, mode) {
		return mode, nil
	}
	return 0, misused("%.40q is not a mode for this%s; choose from %s", name, suggestion, listModes(among))
}
