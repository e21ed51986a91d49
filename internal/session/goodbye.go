package session

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/internal/wire"
)

// Goodbye returns the lines that follow a session: why it ended, which is empty
// if the player chose to leave, and what waits for them. launch is the command
// to which a screen's words are added, or "" for a player in a browser.
func Goodbye(status *wire.Status, why, launch string) string {
	advice := func(lead, screen string) string {
		if launch == "" {
			return "\n"
		}
		return fmt.Sprintf("%s: %s %s\n", lead, launch, screen)
	}
	text := cmp.Or(why, "Thanks for playing, "+status.Player.Name+".") + "\n"
	if status.Place != nil {
		text += describePlace(status.Place) + " in room " + status.Place.Room + ".\n"
	}
	if seat := status.Seat; why != "" && seat != nil && seat.Dropped && seat.Code != "" {
		text += "Your seat and score are kept." + advice("\nGo back with", "room "+seat.Address())
	}
	if status.DailyReturned {
		text += "Your Daily was cut short, so it does not count and you have your try back.\n"
	}
	switch suspended := status.Player.Suspended; {
	case status.Guest():
		text += "To keep your scores, " + catalog.GetAKey + ".\n"
	case status.Undelivered != "":
		text += status.Undelivered + "\n"
	case status.Unsaved:
		text += "Your last game could not be saved: the storage refused it.\n"
	case len(suspended) > 0:
		var modes []string
		for _, s := range suspended {
			modes = append(modes, s.Mode.String())
		}
		text += "Suspended: " + strings.Join(modes, ", ") + "." + advice(" Go on with", "resume")
	}
	return text
}

func describePlace(p *wire.SeriesPlace) string {
	switch {
	case p.Stage > 0:
		return fmt.Sprintf("You reached stage %d of %d of the knockout", p.Stage, p.Of)
	case p.Team != wire.NoTeam:
		return fmt.Sprintf("Your team, %s, came %s", p.Team, humanize.Ordinal(p.Place))
	default:
		return fmt.Sprintf("You came %s of %d", humanize.Ordinal(p.Place), p.Of)
	}
}
