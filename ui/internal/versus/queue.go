package versus

import (
	tea "charm.land/bubbletea/v2"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/bot"
	"github.com/sshtris/sshtris/internal/controls"
	"github.com/sshtris/sshtris/internal/terminal"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/ui/internal/arena"
	"github.com/sshtris/sshtris/ui/internal/play"
	"github.com/sshtris/sshtris/ui/internal/shell"
)

// queue waits for a duel, with a game to warm up on that nothing records.
type queue struct {
	play.LiveGame
	hud     play.HUD
	request wire.Request // that began the wait
}

func newQueue(a *shell.App, request wire.Request) *queue {
	q := &queue{request: request}
	q.StartUnrecorded(a, game.Guideline)
	return q
}

func (q *queue) Hear(event wire.Event) {
	switch event := event.(type) {
	case *wire.Seated:
		q.App.Pop()
		openMatch(q.App, event)
	case *wire.Connection:
		if event.Up {
			q.App.Pop()
			waitFor(q.App, q.request)
		}
	}
}

func (q *queue) Update(msg tea.Msg) {
	a := q.App
	q.Advance(msg)
	control := a.Control(msg, game.Zen)
	switch {
	case a.Cramped(): // Nobody is paired unseen.
		q.leave()
		waitFor(a, q.request)
	case control == controls.Back, msg == terminal.OfflineMsg{}:
		q.leave()
	case control != controls.None:
	case shell.Pressed(msg) == "?":
		a.Say("Warm up until an opponent comes. You are never paired with your own key.")
	default:
		if level, picked := botLevel(shell.Pressed(msg)); picked {
			q.takeBot(level)
		}
	}
}

func (q *queue) leave() {
	q.App.Send(&wire.LeaveQueue{})
	q.App.Pop()
}

// takeBot keeps the player's place in the queue if no bot is free.
func (q *queue) takeBot(level bot.Level) {
	a := q.App
	shell.AwaitResult(a, &wire.ChallengeBot{Level: level}, func(seated *wire.Seated) {
		a.Pop() // This is the queue, or a duel that the challenge has just called off.
		openMatch(a, seated)
	})
}

func (q *queue) View() shell.View {
	a := q.App
	q.hud.Fit(a, game.Zen, 1)
	return q.hud.View(a, play.HintState{Playing: true}, func() string {
		return play.Hints(a, game.Zen, play.MainKeys, shell.HelpHint, shell.Key("1-7", "play a bot"), a.Bound("leave", controls.Back))
	})
}

func (q *queue) Paint(b arena.Brush) {
	figures := paintWarmUp(b, &q.LiveGame, &q.hud)
	rival := "another player"
	if challenge, ok := q.request.(*wire.ChallengeEntrant); ok {
		rival = challenge.Name
	}
	q.hud.PaintWaiting(b, &figures, rival, q.Snapshot.Time)
}
