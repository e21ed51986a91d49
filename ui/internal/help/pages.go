package help

import (
	"fmt"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/internal/controls"
	"github.com/sshtris/sshtris/ui/internal/shell"
	"github.com/sshtris/sshtris/ui/internal/typeset"
)

// heldKeyTerminals are those that report key releases.
const heldKeyTerminals = "kitty, foot, Alacritty, Ghostty, iTerm2, Rio, Windows Terminal, Warp, xterm.js or WezTerm (as an option)"

func (h *help) keys(text *helpText) {
	const column, paneWidth, half = 14, 38, controls.Count / 2
	a, t := h.app, h.app.Theme
	if screen, ok := a.CoveredScreen().(shell.KeyLister); ok {
		text.say(t.Accent.Render("On this screen"))
		screen.ListKeys(func(keys, does string) { text.entry(column, t.Spell(keys), does) })
		text.say("", t.Accent.Render("In a game"))
	}
	left, right := text, text
	if !a.Narrow() {
		left, right = &helpText{theme: t, width: paneWidth}, &helpText{theme: t, width: text.width - paneWidth}
	}
	for c := range controls.Count {
		pane := left
		if c >= half {
			pane = right
		}
		pane.entry(column, t.Spell(a.Settings.Bindings.Labels(c)), c.Does())
	}
	left.entry(column, "a d w s", "also play Classic")
	right.entry(column, "ctrl+c", a.Exit())
	if !a.Narrow() {
		left.lines[0] = typeset.Pad(paneWidth, left.lines[0]) // which sets the width of the pane
		text.lines = append(text.lines, typeset.SplitLines(typeset.Beside(typeset.JoinLines(left.lines), typeset.JoinLines(right.lines)))...)
	}

	switch {
	case a.Keyboard.Releases:
		text.say("", t.Good.Render("Held keys:")+" your terminal reports releases, so a held key repeats at the DAS and ARR in your settings.")
	case !a.Settings.HeldKeys:
		text.say("", t.Gold.Render("Tap keys:")+" held keys are off in your settings, so use the wall and floor keys for speed.")
	default:
		text.say("", t.Gold.Render("Tap keys:")+" your terminal reports no key releases, so use the wall and floor keys for speed. "+
			"For real DAS and ARR, play in "+heldKeyTerminals+", outside tmux.")
	}
	if slack := a.Handling().TapSlack; slack > 0 {
		text.say("", t.Gold.Render("Steady taps:")+fmt.Sprintf(" your line is unsteady, so DAS is %d ms longer than you set it. Settings can turn that off.", slack.Milliseconds()))
	}
	if advice := a.ConnectAdvice(); advice != nil {
		text.say("")
		text.say(advice...)
	}
	if a.Config.KeyDelay {
		text.say("", typeset.KeyDelayTip)
	}
}

func (h *help) modes(text *helpText) {
	const column = 11
	for _, mode := range catalog.MenuModes() {
		text.entry(column, typeset.Title(mode), h.app.Goal(mode))
	}
	text.entry(column, "Lessons", "From the first move to T-spins and openers, with hints and solutions.")
	text.entry(column, "Drill", "Finesse: reach each place in the fewest presses. The Live faults setting counts your wasted ones in a game.")
	text.entry(column, "Practice", "No clock and no rank: undo, hints, your own board, and fumen.")
	text.say("")
	text.entry(column, "Duel", catalog.Goal(game.Duel))
	text.entry(column, "Royale", "99 wells, and the last one standing wins.")
	if h.app.Config.NoServer {
		text.entry(column, "Room", "Up to 98 bots of your choosing, round after round.")
	} else {
		text.entry(column, "Room", "2 to 99 friends and bots: survival, teams, a race or a knockout.")
	}
	text.say("",
		"In versus, doubles, quads, T-spins and combos send garbage. The red meter is what waits for you: attack to cancel it. APM is attack per minute.",
		"",
		"On the menu, - and + choose the starting level of Marathon, Zen and NES rules, and a Sprint of 20, 40 or 100 lines.",
		"",
		"NES rules have the original's DAS, whatever your settings. With tap keys, a key that you hold repeats at your desktop's rate instead. "+
			"The wall keys then hold a direction with the original's DAS, and the floor key pushes down, until the piece locks or you steer it.",
		"",
		"Each mode has four medals, which the menu shows. Take your Daily try each day, in UTC, to build a streak.",
		"",
		"Leaving a solo game suspends it, and the menu offers it next time. Leaving a Sprint, Ultra or Dig gives it up, and one that was paused or resumed is not ranked.")
}

func (h *help) commands(text *helpText) {
	const column = 26
	a := h.app
	text.say("Go straight to a screen with " + a.Theme.Accent.Render(a.Config.Launch+" COMMAND"))
	if a.Config.NoServer {
		text.entry(column, "MODE [--seed N], resume", "start a game, or go on with one")
		text.entry(column, "royale, bot LEVEL, room", "play against bots")
		text.entry(column, "lesson [NAME], drill", "take a lesson, or drill finesse")
		text.entry(column, "practice [FUMEN]", "practise, or open a shared board")
		text.entry(column, "replay ID, review ID", "see a recorded game, or its mistakes")
		text.say("", "To play against people, use "+a.Theme.Accent.Render("sshtris connect HOST"))
		return
	}
	text.entry(column, "play MODE, resume", "start a game, or go on with one")
	text.entry(column, "duel, royale, bot LEVEL", "play against others")
	text.entry(column, "room [CODE|NAME]", "open a room, or join one")
	text.entry(column, "room --name NAME", "make a room that stays, with a table")
	text.entry(column, "room NAME --watch", "show a whole room on a projector")
	text.entry(column, "lesson [NAME], drill", "take a lesson, or drill finesse")
	text.entry(column, "practice [FUMEN]", "practise, or open a shared board")
	text.entry(column, "watch NAME, replay ID", "see a live game, or a recorded one")
	text.entry(column, "review ID, race ID", "see a game's mistakes, or race its ghost")
	text.say("", "Print text, or JSON, with "+a.Theme.Accent.Render(a.Config.SSH+" COMMAND"))
	text.entry(column, "me, scores MODE, who", "your records, a leaderboard, who is here")
	text.entry(column, "profile NAME, share", "someone's medals, a line about your Daily")
	text.entry(column, "news, chat, say TEXT", "your news, and the lobby's chat")
	text.entry(column, "lessons", "which lessons you have done")
	text.entry(column, "name NEW, settings", "your name and your settings")
	text.entry(column, "link, unlink", "play as yourself with another key")
	text.entry(column, "export, forget --yes", "take all your data, or delete it")
	text.entry(column, "help", "all of the above, in full")
	text.say("", "Your SSH key is your account. A different key is a different player until you link it.")
}
