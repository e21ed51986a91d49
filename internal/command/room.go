package command

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/internal/wire"
)

func newRoom(open func(catalog.Screen)) *cobra.Command {
	cmd := &cobra.Command{
		Use: "room [CODE|NAME]", Short: "open a room, or join one", Args: between(0, many), SuggestFor: []string{"join"},
		Long: "A code may be in any letter case, and may have spaces or hyphens in it.\nThe options are for a new room, and its host can change them all later.",
	}
	name := cmd.Flags().String("name", "", "make a lasting room called `NAME`, or set its options")
	watch := cmd.Flags().Bool("watch", false, "show the whole room on a projector, and take no seat")
	for _, option := range wire.RoomOptions {
		cmd.Flags().String(option.Name, option.Text(wire.UsualTerms()), option.Usage)
	}
	return screenCommand(cmd, open, func(args []string) (catalog.Screen, error) {
		options, err := readRoomOptions(cmd)
		switch named := cmd.Flags().Changed("name"); {
		case err != nil:
			return nil, err
		case named && (len(args) > 0 || strings.TrimSpace(*name) == ""):
			return nil, misused("--name takes one word, as in: room --name friday-night")
		case *watch && len(args) == 0:
			return nil, misused("name the room, as in: room friday --watch")
		case len(args) > 0 && len(options) > 0:
			return nil, misused("--%s is for a new room; leave the code out, or ask that room's host.\n"+
				"The owner of a lasting room can use: room --name NAME --%[1]s VALUE", slices.Min(slices.Collect(maps.Keys(options))))
		case len(args) > 0:
			return catalog.JoinRoom{Code: strings.Join(args, " "), Watch: *watch}, nil
		case named:
			return catalog.NewRoom{Name: strings.TrimSpace(*name), Options: options}, nil
		case len(options) == 0:
			return catalog.NewRoom{}, nil
		default:
			return catalog.NewRoom{Terms: new(wire.TermsOf(options))}, nil
		}
	})
}

// readRoomOptions returns the options whose flags were given, as [wire.Terms.Options] has them.
func readRoomOptions(cmd *cobra.Command) (map[string]int, error) {
	terms, given := wire.UsualTerms(), map[string]int{}
	for _, option := range wire.RoomOptions {
		flag := cmd.Flag(option.Name)
		if !flag.Changed {
			continue
		}
		if typed := flag.Value.String(); !option.Set(&terms, typed) {
			return nil, misused("--%s cannot be %.40q%s; choose from %s", option.Name, typed, catalog.Suggest(typed, option.Words()), option.Takes())
		}
		given[option.Name] = terms.Options()[option.Name]
	}
	if err := terms.Conflict(); err != nil {
		return nil, usageError{err}
	}
	return given, nil
}

// rulesFlag adds --rules, and returns the function that reads it.
func rulesFlag(cmd *cobra.Command) func() (game.Rules, error) {
	name := cmd.Flags().String("rules", game.Guideline.String(), "`NAME` is guideline or league")
	return func() (game.Rules, error) {
		if strings.EqualFold(strings.TrimSpace(*name), game.NES.String()) {
			return 0, misused("NES rules have no garbage to duel with; for a score match, use room --rules nes and add a bot")
		}
		return choiceOf("a set of rules", *name, []game.Rules{game.Guideline, game.League})
	}
}

// choiceOf reads one of some named things, in any letter case.
func choiceOf[T fmt.Stringer](what, typed string, choices []T) (choice T, err error) {
	names := namesOf(choices, T.String)
	if i := slices.Index(names, strings.ToLower(strings.TrimSpace(typed))); i >= 0 {
		return choices[i], nil
	}
	return choice, misused("%.40q is not %s%s; choose from %s", typed, what, catalog.Suggest(typed, names), strings.Join(names, ", "))
}
