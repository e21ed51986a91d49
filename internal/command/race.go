package command

import (
	"time"

	"github.com/spf13/cobra"

	"github.com/sshtris/sshtris/internal/arcade"
	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/store"
)

func newRaceScreen(open func(catalog.Screen)) *cobra.Command {
	cmd := &cobra.Command{
		Use: "race ID", Short: "race a game's ghost", Args: between(1, 1), SuggestFor: []string{"ghost"},
		Long: "You play the same pieces, with that game beside your well. A race is never on a\n" +
			"leaderboard. Your first result joins your head-to-head tally with its player,\n" +
			"who hears how it went. The me, scores and news commands list the IDs.",
	}
	return screenCommand(cmd, open, func(args []string) (catalog.Screen, error) {
		id, err := store.ParseID(args[0])
		return catalog.Race{ID: id}, err
	})
}

// newRace adds to the screen's command the ways to invite someone else.
func newRace(r *request) *cobra.Command {
	cmd := newRaceScreen(r.open)
	cmd.Use = "race ID [--send NAME] [--share]"
	to := cmd.Flags().String("send", "", "leave the race in the news of the player with this `NAME`")
	share := cmd.Flags().Bool("share", false, "print a line that invites anyone to the race")
	openScreen := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		id, err := store.ParseID(args[0])
		switch {
		case err != nil:
			return err
		case cmd.Flags().Changed("send") && *share:
			return misused("give --send or --share, not both")
		case cmd.Flags().Changed("send"):
			return r.sendRace(id, *to)
		case *share:
			return r.shareRace(id)
		default:
			return openScreen(cmd, args)
		}
	}
	return cmd
}

func (r *request) sendRace(id store.ID, to string) error {
	if err := r.needsKey(nil, nil); err != nil {
		return err
	}
	if err := r.arcade.SendRace(r.login, arcade.AuthorAt(r.login.Player(), r.Account, r.Addr), id, to); err != nil {
		return err
	}
	return r.done("Sent to %s. Your news will say how it went.", to)
}

func (r *request) shareRace(id store.ID) error {
	race, err := r.store.Race(id, store.Viewer{Key: r.Account.Key}, time.Now())
	if err != nil {
		return r.players.Explain(err)
	}
	return r.done("%s", r.config.Venue.OnSeparateLines(r.config.Venue.RaceInvitation(race.Ghost.Name, race.Ghost.Game)))
}
