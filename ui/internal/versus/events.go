package versus

import (
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/ui/internal/play"
)

func (m *match) Hear(event wire.Event) {
	switch event := event.(type) {
	case *wire.Room:
		m.hearRoom(event)
	case *wire.Dealt:
		m.hearDealt(event)
	case *wire.Connection:
		if m.reconnected, m.restarted = event.Up, event.Restarted; event.Up {
			m.app.Uncover(m)
		}
	case *wire.Kicked:
		m.kicked = true
		m.app.Uncover(m)
	case *wire.Garbage:
		if g := &m.live; m.playing && event.Game == g.ID() && event.Number == g.Snapshot.Attacks+1 {
			g.Stage.Receive(max(time.Since(g.Start), g.Stage.Now()), event.Rows)
			m.report()
		}
	}
}

func (m *match) hearRoom(room *wire.Room) {
	a := m.app
	if room.Phase != m.room.Phase {
		m.guard.Raise()
		m.hintLine, m.question = play.HintLine{}, question{}
		m.results.follow(room.Phase)
		m.roundsComplete = m.roundsComplete || room.Phase == wire.Over
	}
	news := m.take(room)
	m.noteBotProgress()
	m.playing, m.painted = m.playing && room.Phase == wire.Playing, false
	m.refresh()
	if news && m.saysNews() {
		a.Say(m.news.Text)
	}
	if room.Phase == wire.Closed {
		a.Uncover(m)
	}
}

// saysNews reports whether news comes as a toast, for want of a place of its own.
func (m *match) saysNews() bool {
	switch room := &m.room; {
	case room.Phase == wire.Closed, m.showsResults():
		return true
	case room.Phase == wire.Gathering, !m.app.Shows(m), m.spectating():
		return false
	case m.races():
		return !m.playing
	default: // A large room's news would cover the hints all the time.
		return room.Players <= wire.MinSeats || len(m.hud.Layout.Rivals) > 0
	}
}

// hearDealt takes up a round's game. If it was dealt before, the keys that were
// held then are let go.
func (m *match) hearDealt(dealt *wire.Dealt) {
	g := &m.live
	if m.playing = m.app.Try(g.AttachDealt(m.app, dealt, time.Now().Add(dealt.StartsIn))); m.playing {
		g.Stage.Do(g.Stage.Now(), game.ReleaseAll)
		m.keepRound()
	}
	m.painted = false
	m.app.Uncover(m)
}

// rejoin asks for the seat again, after the link has been down.
func (m *match) rejoin() {
	a := m.app
	a.Pop()
	switch {
	case m.room.Code != "":
		JoinRoom(a, m.room.Code)
	case m.restarted && m.room.Phase != wire.Gathering && m.room.Phase != wire.Over:
		a.Say("The server restarted, so the match is void: nobody wins or loses it.")
	case m.room.Phase == wire.Gathering:
		JoinRoyale(a)
	case a.Status.Seat != nil && a.Status.Seat.Format == m.room.Format:
		ReturnToSeat(a)
	default:
		a.Say("That match has ended.")
	}
}
