package command

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/internal/wire"
)

func newRoom(open func(catalog.Screen)) *cobra.Command {
	cmd := &cobra.Command{
		Use: "room [CODE]", Short: "open a room, or join one", Args: between(0, many), SuggestFor: []string{"join"},
		Long: "A code may be in any letter case, and may have spaces or hyphens in it.\nThe flags are for a new room, and its host can change them all later.",
	}
	for _, option := range wire.RoomOptions {
		cmd.Flags().String(option.Name, option.Text(wire.UsualTerms()), option.Usage)
	}
	return screenCommand(cmd, open, func(args []string) (catalog.Screen, error) {
		terms, given, err := readRoomOptions(cmd)
		switch {
		case len(args) > 0 && given != "":
			return nil, misused("--%s is for a new room; leave the code out, or ask that room's host", given)
		case len(args) > 0:
			return catalog.JoinRoom{Code: strings.Join(args, " ")}, nil
		case given == "":
			return catalog.NewRoom{}, nil
		default:
			return catalog.NewRoom{Terms: &terms}, err
		}
	})
}

// readRoomOptions returns the terms that the flags ask for, and the name of one flag that was given.
func readRoomOptions(cmd *cobra.Command) (terms wire.Terms, given string, err error) {
	terms = wire.UsualTerms()
	for _, option := range wire.RoomOptions {
		flag := cmd.Flag(option.Name)
		if !flag.Changed {
			continue
		}
		given = option.Name
		if typed := flag.Value.String(); !option.Set(&terms, typed) {
			return terms, given, misused("--%s cannot be %.40q%s; choose from %s", given, typed, catalog.Suggest(typed, option.Words()), option.Takes())
		}
	}
	return terms, given, nil
}

// rulesFlag adds --rules, and returns the function that reads it.
func rulesFlag(cmd *cobra.Command) func() (game.Rules, error) {
	name := cmd.Flags().String("rules", game.Guideline.String(), "`NAME` is guideline or league")
	return func() (game.Rules, error) {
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

type roomPlayerJSON struct {
	Name       string        `json:"name"`
	Host       bool          `json:"host"`
	Wins       int           `json:"wins"`
	Team       *string       `json:"team"`
	SeriesWon  int           `json:"series_won"`
	Handicap   wire.Handicap `json:"handicap"`
	Bot        bool          `json:"bot"`
	Ready      bool          `json:"ready"`
	SittingOut bool          `json:"sitting_out"`
	Away       bool          `json:"away"`
}

// withRoomJSON finds the room command among some, and has it print the room if JSON
// is asked for. That needs a server, which the screen's own command does not.
func (r *request) withRoomJSON(commands []*cobra.Command) []*cobra.Command {
	cmd := commands[slices.IndexFunc(commands, func(cmd *cobra.Command) bool { return cmd.Name() == "room" })]
	cmd.Long += "\nWith a code, --json prints that room and does not join it."
	read := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := read(cmd, args); err != nil || !r.json {
			return err
		}
		join, ok := r.screen.(catalog.JoinRoom)
		r.screen = nil
		if !ok {
			return misused("--json needs a room's code; the me command gives yours")
		}
		return r.describeRoom(join.Code)
	}
	return commands
}

func (r *request) describeRoom(typed string) error {
	code, err := catalog.RoomCode(typed)
	if err != nil {
		return err
	}
	roster, err := r.arcade.Roster(r.Account, code)
	if err != nil {
		return err
	}
	var players []roomPlayerJSON
	for i := range roster.Players {
		p := &roster.Players[i]
		player := roomPlayerJSON{
			Name: p.Name, Host: p.Host, Wins: p.Wins, SeriesWon: p.SeriesWon, Handicap: p.Handicap,
			Bot: p.Level != 0, Ready: p.Ready, SittingOut: p.SittingOut, Away: p.HeldFor > 0,
		}
		if p.Team != wire.NoTeam {
			player.Team = new(p.Team.String())
		}
		players = append(players, player)
	}
	out := map[string]any{"code": roster.Code, "players": players}
	for _, option := range wire.RoomOptions {
		field, value := option.JSON(roster.Terms)
		out[field] = value
	}
	return reply(r, out, "")
}
