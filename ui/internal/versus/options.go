package versus

import (
	"fmt"

	"github.com/sshtris/sshtris/internal/bot"
	"github.com/sshtris/sshtris/internal/wire"
)

// firstBotLevel is what a host is offered at first.
const firstBotLevel = 2

// listingOption has a key of its own, and means nothing without a server.
const listingOption = "listing"

// An option is one thing that a room's host can set.
type option struct {
	label, value, about string
	step                func(by int)
}

// options lists the room's settings. Only a host has those of the bots to add.
func (p *waitingRoom) options() (options []option) {
	a, terms := p.app, p.room.Terms
	for _, o := range wire.RoomOptions {
		if o.Matters(terms) && (o.Name != listingOption || !a.Config.NoServer) {
			options = append(options, option{o.Label, o.Text(terms), o.About(terms), func(by int) { a.Send(&wire.StepOption{Name: o.Name, Back: by < 0}) }})
		}
	}
	if p.room.Own.Host {
		options = append(options, p.botOptions()...)
	}
	return options
}

func (p *waitingRoom) botOptions() []option {
	pace := p.botPace.Or(p.botLevel)
	return []option{
		{"New bots", fmt.Sprint("level ", p.botLevel), "The next bot that you add is " + botStyles[p.botLevel] + ".", func(by int) {
			p.botLevel, p.botPace = min(max(p.botLevel+bot.Level(by), bot.MinLevel), bot.MaxLevel), 0
		}},
		{"Bot pace", fmt.Sprint(pace, "/s"), "How many pieces a second the next bot places.", func(by int) { p.botPace = pace.Step(by) }},
	}
}

func (p *waitingRoom) addBot() { p.app.Send(&wire.AddBot{Level: p.botLevel, Pace: p.botPace}) }

func handicapFigure(contest wire.Contest, h wire.Handicap) string {
	switch {
	case h == 0:
		return ""
	case contest == wire.Race:
		return fmt.Sprintf("+%.0fs", h.Penalty().Seconds())
	default:
		return fmt.Sprintf("−%d%%", 100-h.Percent())
	}
}

func aboutHandicap(terms wire.Terms, player *wire.Well) string {
	switch h := player.Handicap; {
	case h == 0:
		return player.Name + " has no handicap."
	case terms.NES:
		return fmt.Sprintf("%d%% of %s's score counts.", h.Percent(), player.Name)
	case terms.Contest == wire.Race:
		return fmt.Sprintf("%s has %.0f seconds added to their time.", player.Name, h.Penalty().Seconds())
	default:
		return fmt.Sprintf("%s sends %d%% of their garbage.", player.Name, h.Percent())
	}
}
