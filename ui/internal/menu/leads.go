package menu

import (
	"fmt"
	"slices"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
	"github.com/sshtris/sshtris/ui/internal/shell"
	"github.com/sshtris/sshtris/ui/internal/solo"
	"github.com/sshtris/sshtris/ui/internal/typeset"
	"github.com/sshtris/sshtris/ui/internal/versus"
)

// freshSuspension is how long a suspended game stays ahead of the Daily. A Zen
// game is never finished, and would otherwise hide the Daily permanently.
const freshSuspension = 12 * time.Hour

// leads lists what is worth doing now, the most pressing first. It is never
// empty. The flag says that the first is something that the player has just left.
func leads(a *shell.App) (leads []choice, justLeft bool) {
	player := a.Player()
	if seat := a.Status.Seat; seat != nil {
		leads = append(leads, seatLead(a, seat))
	}
	var older []choice
	for _, g := range a.Status.Resumable {
		if time.Since(g.At) < freshSuspension {
			leads = append(leads, resumeLead(a, g))
		} else {
			older = append(older, resumeLead(a, g))
		}
	}
	justLeft = len(leads) > 0
	if a.Status.Held > 0 {
		leads = append(leads, reviewLead(a))
	}
	if player.Games > 0 && !catalog.TriedToday(player) && !guestPlayedDaily(a) {
		leads = append(leads, dailyLead(a))
	}
	switch leads = append(leads, older...); {
	case len(leads) > 0:
		return leads, justLeft
	case player.Games == 0 && catalog.Streak(player) == 0: // A Daily that was begun is a first game too.
		return newcomerLeads(a), false
	default:
		return []choice{medalLead(a)}, false
	}
}

func seatLead(a *shell.App, seat *wire.OtherSeat) choice {
	c := choice{label: "Back to your " + seat.Format.String(), about: "Go back to your seat. The match is still running.", do: func() { versus.ReturnToSeat(a) }}
	if seat.Code == "" {
		return c
	}
	c.label, c.aside, c.about = "Back to room "+seat.Address(), fmt.Sprint(seat.People, " there"), "Go back to your seat, with your wins."
	if seat.Host != "" {
		c.more = "The host is " + seat.Host + "."
	}
	return c
}

func resumeLead(a *shell.App, g store.Suspended) choice {
	c := choice{
		label: "Resume " + typeset.Title(g.Mode), aside: typeset.Plural(g.Lines, "line"), medals: &g.Mode,
		about: fmt.Sprintf("Go on from %s, with %s and a score of %d.", catalog.Stopwatch(g.Time), typeset.Plural(g.Lines, "line"), g.Score),
		do:    func() { solo.Resume(a, wire.ResumeGame{Mode: g.Mode}) },
	}
	if g.Mode.Unbroken() {
		c.more = "A resumed " + g.Mode.Title() + " is not ranked."
	}
	return c
}

// guestPlayedDaily stands in for the try, which is not counted for a guest.
func guestPlayedDaily(a *shell.App) bool {
	return a.Status.Guest() && slices.ContainsFunc(a.Player().Recent, func(g store.Game) bool { return g.Mode == game.Daily })
}

func dailyLead(a *shell.App) choice {
	c := playChoice(a, game.Daily)
	c.label, c.aside = "Play today's Daily", fmt.Sprintf("%dh left", catalog.UntilNextDaily()/time.Hour)
	if catalog.UntilNextDaily() < time.Hour {
		c.aside = "last hour"
	}
	switch streak := catalog.Streak(a.Player()); {
	case streak > 0:
		c.more = fmt.Sprintf("Play it to make your streak %d days.", streak+1)
	case !a.Status.Guest():
		c.more = "Play it each day to build a streak."
	}
	return c
}

// medalLead offers the next medal of the mode that was played last or, if that
// has none to offer, the lowest that is still to be won in any mode.
func medalLead(a *shell.App) choice {
	player := a.Player()
	modes := slices.DeleteFunc(catalog.MenuModes(), func(m game.Mode) bool { return m == game.Daily || m == game.Zen })
	for i, mode := range modes {
		modes[i] = a.Settings.Variant(mode)
	}
	mode := slices.MinFunc(modes, func(x, y game.Mode) int { return int(catalog.MedalOf(player, x)) - int(catalog.MedalOf(player, y)) })
	if i := slices.IndexFunc(player.Recent, func(g store.Game) bool {
		return slices.Contains(modes, g.Mode) && catalog.MedalOf(player, g.Mode) < catalog.Platinum
	}); i >= 0 {
		mode = player.Recent[i].Mode
	}
	c := playChoice(a, mode)
	if next := catalog.MedalOf(player, mode) + 1; next <= catalog.Platinum {
		c.label, c.aside = "Go for "+next.String()+" in "+c.label, "at "+next.Threshold(mode)
	} else {
		c.label = "Beat your " + c.label
	}
	return c
}
