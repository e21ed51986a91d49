package menu

import (
	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/ui/internal/records"
	"github.com/sshtris/sshtris/ui/internal/settings"
	"github.com/sshtris/sshtris/ui/internal/shell"
	"github.com/sshtris/sshtris/ui/internal/solo"
	"github.com/sshtris/sshtris/ui/internal/typeset"
	"github.com/sshtris/sshtris/ui/internal/versus"
)

// A choice is one thing that the menu can do.
type choice struct {
	label, aside string
	about, more  string
	medals       *game.Mode      // whose medals are shown with it, if any are
	option       *catalog.Option // which - and + change, if there is one
	do           func()
}

// A section is one tab of the menu. Its list scrolls past listRows choices, and
// the smallest window has room for the titles of four.
type section struct {
	title   string
	choices func(*shell.App) []choice
}

const soloSection, learnSection = 0, 2

var sections = []section{soloSection: {"SOLO", soloChoices}, {"VERSUS", versusChoices}, learnSection: {"LEARN", learnChoices}, {"MORE", moreChoices}}

func soloChoices(a *shell.App) (choices []choice) {
	for _, mode := range catalog.MenuModes() {
		choices = append(choices, playChoice(a, mode))
	}
	return choices
}

func playChoice(a *shell.App, mode game.Mode) choice {
	player := a.Player()
	mode = a.Settings.Variant(mode)
	c := choice{label: typeset.Title(mode), about: a.Goal(mode), medals: &mode, do: func() { solo.Start(a, catalog.Play{Mode: mode}) }}
	if best, ok := player.Best[mode]; ok {
		c.aside = catalog.Figure(best.Result)
	}
	if option, ok := catalog.OptionOf(mode); ok {
		c.option, c.more = &option, option.Label+" ‹ "+option.Get(&a.Settings)+" ›  - + to change"
	}
	if mode == game.Daily && catalog.TriedToday(player) {
		c.more = "You have had today's try. Another is practice."
	}
	return c
}

func versusChoices(a *shell.App) []choice {
	royale := choice{label: "Royale", about: "99 wells, and the last one standing wins.", more: "Bots fill the empty seats.", do: func() { versus.JoinRoyale(a) }}
	bot := choice{label: "Play a bot", about: "A duel against a bot, from gentle to ruthless, at any pace.", do: func() { a.Push(versus.NewBotPicker(a)) }}
	bot.aside, bot.more = versus.BotProgress(a)
	if a.Config.NoServer {
		return []choice{bot, royale, {label: "Room of bots", about: "Choose how many bots to play, and how strong.", do: func() { versus.OpenRoom(a) }}}
	}
	duel := choice{label: "Duel", about: catalog.Goal(game.Duel), more: "Rated, against whoever else is waiting.", medals: new(game.Duel), do: func() { versus.JoinQueue(a) }}
	if player := a.Player(); player.Wins+player.Losses > 0 {
		rating := catalog.RatingNow(player)
		if duel.aside = catalog.RatingFigure(rating.Value, rating.Provisional()); rating.Provisional() {
			duel.more = "Your rating is provisional so far."
		}
	}
	return []choice{
		duel,
		royale,
		bot,
		{label: "New room", about: "Play with friends and bots.", more: "You get a line to paste to them.", do: func() { versus.OpenRoom(a) }},
		{label: "Join a room", about: "Type the code that a friend gave you.", do: func() { a.Push(versus.NewCodePrompt(a)) }},
		{label: "Lobby", about: "See who is here, chat, watch or challenge them, or join a room.", do: func() { openLobby(a, lobbyPeople) }},
	}
}

func moreChoices(a *shell.App) (choices []choice) {
	name, help := "Choose the name on your records.", "Keys, modes and commands."
	if !a.Config.NoServer {
		name, help = "Choose the name that others see.", "Keys, modes and SSH commands."
		choices = []choice{{
			label: "Leaderboards", about: "The best of all time, this week and today, with replays.",
			do: func() { a.Push(records.NewLeaderboard(a, game.Marathon)) },
		}}
	}
	return append(choices,
		choice{label: "Your records", about: "Your medals, your bests over the months, and your last games.", do: func() { a.Push(records.New(a)) }},
		choice{label: "Settings", about: "Keys, handling, theme and colours.", do: func() { a.Push(settings.New(a)) }},
		choice{label: "Change name", about: name, do: func() { settings.AskName(a) }},
		choice{label: "Help", about: help, do: a.ShowHelp},
		choice{label: "Quit", about: "See you soon.", do: a.Quit},
	)
}
