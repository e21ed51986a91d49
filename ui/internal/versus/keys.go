package versus

import (
	"time"

	"github.com/sshtris/sshtris/internal/controls"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/ui/internal/play"
	"github.com/sshtris/sshtris/ui/internal/replay"
	"github.com/sshtris/sshtris/ui/internal/review"
	"github.com/sshtris/sshtris/ui/internal/settings"
)

// pressKey handles a key that is not a move in the player's game.
func (m *match) pressKey(key string, control controls.Control, code rune) {
	a, room := m.app, &m.room
	emote := wire.Emote(code - '1')
	switch {
	case m.leaves(control) && m.atStake():
		m.hintLine.Ask(control)
	case code >= '1' && code <= '9' && emote < wire.Emotes && control == controls.None:
		a.Send(&wire.Say{Emote: emote})
	case control == controls.Target && m.playing:
		a.Send(&wire.CycleTargeting{})
	case control == controls.Pause && m.playing:
		a.Say("A match cannot be paused.")
	case key == "enter" && control == controls.None && room.Format == wire.Custom && !m.playing && m.page() != &m.bracketPage:
		m.pressEnter()
	case m.atStake(), room.Round > 0 && !m.guard.Admits(control): // It may have been meant for the game.
	case key == review.Key && m.canReview() && control != controls.Back && control != controls.Retry:
		m.openReview()
	default:
		m.page().press(key, control)
	}
}

// pressAfterGame handles the keys that the wells and the results share, for a player with nothing at stake.
func (m *match) pressAfterGame(key string, control controls.Control) {
	switch a, room := m.app, &m.room; {
	case room.Phase == wire.Over && key == "tab":
		m.results.due, m.tab = time.Time{}, m.tabAfter(m.tab)
	case control == controls.Retry && m.canRematch():
		a.Send(&wire.Ready{})
	case m.leaves(control):
		m.leaveBy(control)
	case key == "n" && m.offersNextLevel():
		m.playNextLevel()
	case key == "n" && room.Format == wire.Duel:
		m.findAnother()
	case key == "v" && room.Format == wire.Royale:
		m.openRoundReplay()
	case key == "v" && room.Saved != nil && !room.Own.Ready:
		id := room.Saved.Game.ID
		m.leave() // A rematch must not start behind the replay.
		replay.Open(a, id)
	}
}

// pressEnter is startOrReady in any phase. During a round only the host's Enter
// acts, and asks to end it.
func (m *match) pressEnter() {
	if m.room.Own.Host || m.room.Phase != wire.Playing && m.room.Phase != wire.InBracket {
		m.startOrReady()
	}
}

// pressAsMember handles the keys that anyone in a waiting room has, and reports whether this was one.
func (m *match) pressAsMember(key string) bool {
	switch a := m.app; key {
	case "enter":
		m.startOrReady()
	case "r":
		a.Send(&wire.ToggleReady{})
	case "i":
		a.Send(&wire.ToggleSittingOut{})
	case "w":
		a.Push(newWarmUp(m))
	case "n":
		settings.AskName(a)
	case "s":
		a.Push(settings.New(a))
	case "?":
		a.ShowHelp()
	case "v":
		m.openRoundReplay()
	case "tab":
		m.tab, m.tableOffset = m.tabAfter(m.tab), 0
	default:
		return false
	}
	return true
}

// ListKeys implements shell.KeyLister, for a waiting room.
func (m *match) ListKeys(add func(keys, does string)) {
	if m.room.Own.Host {
		add("enter", "start the round")
		add("↑ ↓", "choose an option or a player")
		add("← →", "change the option, or the player's handicap")
		add("b", "add a bot")
		add("x", "remove a bot, or the chosen player")
	} else {
		add("enter r", "say that you are ready")
	}
	online := !m.app.Config.NoServer
	if m.room.Own.Host && online {
		add("m", "make the chosen player the host")
		add("o", "list the room in the lobby, or stop")
	}
	if m.canKeep() {
		add(keepKey, "name the room, so that it lasts")
	}
	if m.room.Terms.Contest == wire.Teams {
		add("t", "change team")
	}
	add("i", "sit out, or play again")
	add("w", "warm up")
	add("tab", "results and tables, once there are some")
	add("v", "watch the last round again")
	if online {
		add("c", "chat")
		add("1-5", "send an emote")
	}
	add("n", "change your name")
	add("s", "settings")
	add(m.app.Settings.Bindings.Hint(controls.Back), "leave the room")
}

// startOrReady starts the round for its host. Anyone else can only say that they are ready.
func (m *match) startOrReady() {
	if m.room.Own.Host {
		m.app.Send(&wire.StartRound{})
	} else {
		m.app.Send(&wire.ToggleReady{})
	}
}

// A question is a host's request that waits for a yes.
type question struct {
	text    string
	request wire.Request
}

// answer takes any key as the answer to the open question.
func (m *match) answer(key string) {
	switch _, leaving := m.question.request.(*wire.LeaveRoom); {
	case !play.IsYes(key):
	case leaving:
		m.leave()
	default:
		m.app.Send(m.question.request)
	}
	m.question = question{}
}

func (m *match) leaves(control controls.Control) bool {
	return control == controls.Back || control == controls.Retry && m.room.Format != wire.Custom
}

// leaveBy leaves as one of the controls Back and Retry asks.
func (m *match) leaveBy(control controls.Control) {
	if control == controls.Retry {
		m.findAnother()
	} else {
		m.leave()
	}
}
