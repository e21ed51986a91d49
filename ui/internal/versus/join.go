package versus

import (
	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/ui/internal/shell"
)

// Each way to a seat waits for a window that can show what is at stake. If the
// player is already in a match of the kind, the arcade gives them that seat back.

// JoinQueue waits for a duel.
func JoinQueue(a *shell.App) { waitFor(a, &wire.JoinQueue{}) }

// waitFor makes a request whose seat may come later, and warms up meanwhile.
func waitFor(a *shell.App, request wire.Request) {
	a.OnceVisible(func() {
		a.Await(request, func(result wire.Event) {
			if seated, ok := result.(*wire.Seated); ok {
				openMatch(a, seated)
			} else {
				a.Push(newQueue(a, request))
			}
		})
	})
}

// ChallengeBot starts a duel against a bot.
func ChallengeBot(a *shell.App, rival catalog.Bot) {
	takeSeat(a, &wire.ChallengeBot{Level: rival.Level, Pace: rival.Pace, Rules: rival.Rules})
}

// Challenge waits for a duel with someone's bot.
func Challenge(a *shell.App, name string) { waitFor(a, &wire.ChallengeEntrant{Name: name}) }

// JoinRoyale joins the next royale.
func JoinRoyale(a *shell.App) { takeSeat(a, &wire.JoinRoyale{}) }

// OpenRoom makes the player the host of a new room.
func OpenRoom(a *shell.App) { takeSeat(a, &wire.OpenRoom{}) }

// OpenRoomAs is OpenRoom with the terms or the name that the player has chosen.
func OpenRoomAs(a *shell.App, room catalog.NewRoom) {
	if room.Name == "" {
		takeSeat(a, &wire.OpenRoom{Terms: room.Terms})
		return
	}
	a.Await(&wire.CreateRoom{Name: room.Name, Options: room.Options}, func(wire.Event) { JoinRoom(a, room.Name) })
}

// JoinRoom joins the room that has a code or a name.
func JoinRoom(a *shell.App, code string) { takeSeat(a, &wire.JoinRoom{Code: code}) }

// ReturnToSeat goes back to the match that the player has on another connection.
func ReturnToSeat(a *shell.App) { takeSeat(a, &wire.ReturnToSeat{}) }

func takeSeat(a *shell.App, request wire.Request) {
	a.OnceVisible(func() {
		shell.AwaitResult(a, request, func(seated *wire.Seated) {
			openMatch(a, seated)
			if _, royale := request.(*wire.JoinRoyale); royale && a.Config.NoServer {
				a.Send(&wire.Ready{}) // Nobody else can come, so there is no need to wait.
			}
		})
	})
}

// NewCodePrompt asks for a room's code, and joins it.
func NewCodePrompt(a *shell.App) shell.Screen {
	return shell.NewPrompt(a, "JOIN A ROOM", "Type its code or name, or paste its invitation.", func(p *shell.Prompt, typed string) {
		code, err := catalog.RoomCode(typed)
		if !p.Accepted(err) {
			return
		}
		a.AwaitAnswer(&wire.JoinRoom{Code: code}, func(result wire.Event, refusal error) {
			if seated, ok := result.(*wire.Seated); p.Accepted(refusal) && ok {
				a.Pop()
				openMatch(a, seated)
			}
		})
	})
}
