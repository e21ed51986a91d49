package shell

import (
	"time"

	"github.com/sshtris/sshtris/internal/terminal"
	"github.com/sshtris/sshtris/internal/wire"
)

const (
	// awayAfter is how long after their last key a player may be in another window.
	awayAfter = 15 * time.Second
	// challengeQuiet is the least time between two alerts for one challenger.
	challengeQuiet = time.Minute
)

// alerts calls a player back from another window.
type alerts struct {
	due       *terminal.Alert // until the terminal takes it
	raised    bool            // the title shows an alert
	lastKey   time.Time
	announced *wire.Challenges     // the last whose names were announced
	quietFrom map[string]time.Time // when each challenger was last announced
}

// TakeAlert implements terminal.Alerter.
func (al *alerts) TakeAlert() (terminal.Alert, bool) {
	alert := al.due
	if alert == nil {
		return terminal.Alert{}, false
	}
	al.due = nil
	return *alert, true
}

// noteKey shows that the player is here, so any alert has done its work.
func (al *alerts) noteKey(at time.Time) {
	if al.lastKey = at; al.raised {
		al.raised, al.due = false, new(terminal.Alert)
	}
}

func (a *App) alert(text string) {
	if a.Settings.Alerts {
		a.raised, a.due = true, &terminal.Alert{Title: text + " - sshtris"}
	}
}

// alertFor raises the alert that an event calls for, if any.
func (a *App) alertFor(event wire.Event) {
	switch event.(type) {
	case *wire.Seated:
		a.alert("Match found")
	case *wire.Dealt:
		if !a.raised && min(time.Since(a.lastKey), time.Since(a.openedAt)) >= awayAfter {
			a.alert("Your round is starting")
		}
	}
}

// announceChallenges tells the player of new challengers, once they are not in a game.
func (a *App) announceChallenges(playing bool) {
	if a.announced == a.Challenges || playing {
		return
	}
	a.announced = a.Challenges
	now, quiet := time.Now(), map[string]time.Time{}
	for name, at := range a.quietFrom {
		if now.Sub(at) < challengeQuiet {
			quiet[name] = at
		}
	}
	a.quietFrom = quiet
	for _, name := range a.Challenges.Names {
		if quiet[name].IsZero() {
			quiet[name] = now
			a.alert(name + " challenges you")
			if _, onMenu := a.top().(Follower); !onMenu { // which has a line for it
				a.sayNotice(name + " challenges you to a duel. To accept, press d on the menu.")
			}
		}
	}
}
