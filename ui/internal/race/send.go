package race

import (
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
	"github.com/sshtris/sshtris/ui/internal/shell"
	"github.com/sshtris/sshtris/ui/internal/typeset"
)

// maxTypedName is in characters, and above the length of any name.
const maxTypedName = 40

// Press handles Key and SendKey for a player's stored game, and reports whether the key was one of them.
func Press(a *shell.App, key, player string, g store.Game) bool {
	switch {
	case key != Key && (key != SendKey || a.Config.NoServer):
		return false
	case !g.Raceable():
		a.Say("Only a solo game with a score or a time can be raced.")
	case g.ID == 0:
		a.Say("Only a saved game can be raced or sent.")
	case key == Key:
		a.Route(catalog.Race{ID: g.ID})
	default:
		a.Push(&sender{app: a, player: player, game: g})
	}
	return true
}

// Hints returns the hints for the keys that work on a game.
func Hints(a *shell.App, g store.Game) []shell.Hint {
	switch {
	case !g.Raceable():
		return nil
	case a.Config.NoServer || g.ID == 0:
		return []shell.Hint{Hint}
	default:
		return []shell.Hint{Hint, sendHint}
	}
}

// sender asks whom to send a race to, and shows a line that invites anyone.
type sender struct {
	app     *shell.App
	player  string
	game    store.Game
	name    shell.LineInput
	problem string
}

func (s *sender) Typing() bool { return true }

func (s *sender) invitation() string { return s.app.Config.RaceInvitation(s.player, s.game) }

func (s *sender) Update(msg tea.Msg) {
	key, typed := shell.TypedKey(msg)
	if !typed {
		return
	}
	a, to := s.app, strings.TrimPrefix(strings.TrimSpace(s.name.Text), "@")
	switch s.problem = ""; {
	case key.Code == tea.KeyEscape:
		a.Pop()
	case key.Code == tea.KeyTab:
		a.Copy(s.invitation())
		a.Say("Copied, if your terminal allows it. It is also printed when you leave.")
	case key.Code == tea.KeyEnter && to != "":
		a.AwaitAnswer(&wire.SendRace{Ghost: s.game.ID, To: to}, func(_ wire.Event, refusal error) {
			if refusal != nil {
				s.problem = typeset.Sentence(refusal.Error())
				return
			}
			a.Pop()
			a.Say("Sent to " + to + ". Your news will say how it went.")
		})
	default:
		s.name.Edit(key, maxTypedName)
	}
}

func (s *sender) View() shell.View {
	a, t := s.app, s.app.Theme
	room := a.DialogRoom()
	ink, note := &t.Dim, "Type a player's name. They find the race on their menu."
	if s.problem != "" {
		ink, note = &t.Bad, s.problem
	}
	box := append([]string{"", "  " + s.name.Render(t, room-4), ""}, typeset.Exactly(3, typeset.Paragraph(room, 2, ink.Render(note)))...)
	width, _ := a.PageSize()
	rows := typeset.CentreAll(width, typeset.SplitLines(t.Box("SEND THIS RACE", room+2, len(box)+2, box...)))

	// The line has rows to itself, with no border, so that selecting it takes nothing else.
	share := "Or paste this line to anyone:"
	if s.player == a.Player().Name && !a.Settings.Watchable {
		share = "With spectators off, this line works only for a game on a leaderboard:"
	}
	line := s.invitation()
	line = typeset.Fitting(width, line, strings.NewReplacer(": "+a.Config.ScreenSSH, ":\n"+a.Config.ScreenSSH, " or http", "\nor http").Replace(line))
	rows = append(rows, "")
	rows = append(rows, typeset.CentreAll(width, append(typeset.Optional(width, &t.Dim, share), typeset.Wrap(width, line)...))...)
	return a.FullPage(a.Hints(shell.Key("enter", "send"), shell.Key("tab", "copy the line"), shell.Key("esc", "back")), width, rows)
}
