package versus

import (
	"slices"
	"strings"

	"github.com/sshtris/sshtris/internal/bot"
	"github.com/sshtris/sshtris/internal/controls"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/ui/internal/shell"
)

// waitingRoom is the page of a room between rounds, and of a royale that is filling.
type waitingRoom struct {
	*match
	rosterOffset int
	option       int         // under the host's cursor, unless a player is
	chosen       wire.SeatID // the player under it, or 0
	botLevel     bot.Level   // of the next bot that a host adds
	botPace      bot.Pace
}

func (p *waitingRoom) press(key string, control controls.Control) {
	switch {
	case control == controls.Back:
		p.leave()
	case p.room.Format == wire.Royale:
		if key == "enter" {
			p.app.Send(&wire.Ready{})
		}
	case p.pressAsMember(key):
	case p.room.Own.Host:
		p.pressAsHost(key)
	case key == "t":
		p.app.Send(&wire.SwitchTeam{Seat: p.room.Own.Seat})
	default:
		p.rosterOffset += scrollSteps[key]
	}
}

// pressAsHost handles the keys that act on the setting or the player under the cursor.
func (p *waitingRoom) pressAsHost(key string) {
	a, options, chosen := p.app, p.options(), p.chosenPlayer()
	switch by := shell.Sideways(key); {
	case key == "up":
		p.moveCursor(-1)
	case key == "down":
		p.moveCursor(1)
	case key == "b":
		p.addBot()
	case key == keepKey && p.canKeep():
		p.askRoomName()
	case key == "o" && !a.Config.NoServer:
		a.Send(&wire.StepOption{Name: listingOption})
	case key == "t" && chosen == nil:
		a.Send(&wire.SwitchTeam{Seat: p.room.Own.Seat})
	case key == "x" && chosen == nil:
		a.Send(&wire.RemoveBot{})
	case chosen != nil:
		p.pressOnPlayer(chosen, key)
	case by != 0:
		options[p.option].step(by)
	}
}

// keepKey names a room, which makes it a lasting one.
const keepKey = "p"

func (m *match) canKeep() bool {
	return m.room.Own.Host && m.room.Name == "" && !m.app.Config.NoServer && !m.app.Status.Guest()
}

func (p *waitingRoom) askRoomName() {
	a := p.app
	a.Push(shell.NewPrompt(a, "NAME THIS ROOM", "A named room stays while it is empty, and keeps its options and a table of points.", func(prompt *shell.Prompt, typed string) {
		name := strings.TrimSpace(typed)
		a.AwaitAnswer(&wire.NameRoom{Name: name}, func(_ wire.Event, refusal error) {
			if prompt.Accepted(refusal) {
				a.Pop()
				a.Say("Room " + name + " is yours. Its code still works.")
			}
		})
	}))
}

func (p *waitingRoom) pressOnPlayer(player *wire.Well, key string) {
	a, other := p.app, player.Seat != p.room.Own.Seat
	switch by := shell.Sideways(key); {
	case by != 0:
		a.Send(&wire.StepHandicap{Seat: player.Seat, Back: by < 0})
	case key == "t":
		a.Send(&wire.SwitchTeam{Seat: player.Seat})
	case key == "x" && player.Level != 0:
		p.moveCursor(-1)
		a.Send(&wire.Kick{Seat: player.Seat})
	case key == "x" && other:
		p.question = question{"Remove " + player.Name + " permanently?", &wire.Kick{Seat: player.Seat}}
	case key == "m" && other && player.Level == 0:
		p.question = question{"Make " + player.Name + " the host?", &wire.HandOver{Seat: player.Seat}}
	}
}

// chosenPlayer returns the player under the host's cursor, or nil if it is on a setting.
func (p *waitingRoom) chosenPlayer() *wire.Well {
	players := playersOf(&p.room)
	if i := slices.IndexFunc(players, func(w *wire.Well) bool { return w.Seat == p.chosen }); i >= 0 && p.room.Own.Host {
		return players[i]
	}
	return nil
}

// moveCursor goes down the settings, on through the players, and round again.
func (p *waitingRoom) moveCursor(by int) {
	options, players, at := len(p.options()), playersOf(&p.room), p.option
	if i := slices.Index(players, p.chosenPlayer()); i >= 0 {
		at = options + i
	}
	if at = shell.Cycle(at, by, options+len(players)); at < options {
		p.option, p.chosen = at, 0
	} else {
		p.chosen = players[at-options].Seat
	}
}
