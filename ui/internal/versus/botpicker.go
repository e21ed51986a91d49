package versus

import (
	"fmt"

	tea "charm.land/bubbletea/v2"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/bot"
	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/ui/internal/shell"
	"github.com/sshtris/sshtris/ui/internal/typeset"
)

// botPicker chooses how strong and how fast a bot to play.
type botPicker struct {
	app   *shell.App
	list  shell.List
	paces [bot.MaxLevel + 1]bot.Pace
	rules game.Rules
}

var botStyles = [...]string{1: "gentle", 2: "steady", 3: "sharp", 4: "strong", 5: "fierce", 6: "expert", 7: "ruthless"}

// NewBotPicker returns the screen that asks for a bot's level and pace, at the next level to beat.
func NewBotPicker(a *shell.App) shell.Screen {
	return &botPicker{app: a, list: shell.List{Cursor: int(botsBeaten(a).Next() - bot.MinLevel)}}
}

func (p *botPicker) Update(msg tea.Msg) {
	a, key := p.app, shell.Pressed(msg)
	p.list.Move(key, int(bot.MaxLevel))
	if key == "r" {
		p.rules = shell.Cycle(p.rules, 1, int(game.League)+1)
	}
	level, chosen := botLevel(key)
	switch marked := bot.MinLevel + bot.Level(p.list.Cursor); {
	case key == "enter":
		level, chosen = marked, true
	case shell.Sideways(key) != 0:
		p.paces[marked] = p.paces[marked].Or(marked).Step(shell.Sideways(key))
	}
	if !chosen {
		a.Navigate(key)
		return
	}
	a.Pop()
	ChallengeBot(a, catalog.Bot{Level: level, Pace: p.paces[level], Rules: p.rules})
}

// botLevel reads a digit key as a bot's level.
func botLevel(key string) (bot.Level, bool) {
	if len(key) != 1 {
		return 0, false
	}
	level := bot.Level(key[0]) - '0'
	return level, level >= bot.MinLevel && level <= bot.MaxLevel
}

func (p *botPicker) View() shell.View {
	a := p.app
	var rows []string
	for level := bot.MinLevel; level <= bot.MaxLevel; level++ {
		mark, note := " ", ""
		if botsBeaten(a).Has(level) {
			mark, note = a.Theme.Gold.Render("★"), a.Theme.Gold.Render("   beaten")
		}
		name, pace := fmt.Sprintf("Level %d %s %-8s ", level, mark, botStyles[level]), fmt.Sprintf("%.1f pieces", p.paces[level].Or(level).PiecesPerSecond())
		rows = append(rows, typeset.Fitting(a.DialogRoom()-3, name+a.Theme.Dim.Render(pace+" a second")+note, name+a.Theme.Dim.Render(pace+"/s")))
	}
	lines := p.list.Lines(a, rows, a.DialogRoom(), len(rows), true)
	lines = append(lines, "", "  "+a.Theme.Dim.Render("Rules  ")+a.Tabs([]string{game.Guideline.String(), game.League.String()}, int(p.rules)))
	return a.Dialog("PLAY A BOT", a.Hints(shell.Key("↑ ↓", "level"), shell.Key("← →", "pace"), shell.Key("enter", "play"), shell.Key("r", "rules"), shell.BackHint), lines...)
}
