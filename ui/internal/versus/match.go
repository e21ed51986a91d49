package versus

import (
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/internal/controls"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/ui/internal/arena"
	"github.com/sshtris/sshtris/ui/internal/play"
	"github.com/sshtris/sshtris/ui/internal/settings"
	"github.com/sshtris/sshtris/ui/internal/shell"
)

// How often other people's wells are redrawn.
const (
	wellEvery = 50 * time.Millisecond
	miniEvery = 250 * time.Millisecond
)

// match is the player's seat in a room. It runs their game and follows the room,
// and shows the [page] of the room's phase.
type match struct {
	roomView
	live           play.LiveGame
	playing        bool // live has a game that is not over
	hintLine       play.HintLine
	guard          play.KeyGuard
	painted        bool          // the screen shows the latest room
	rounds         []*game.Stage // the games that a review would cover
	roundsComplete bool          // their match is over, so the next deal starts the list afresh
	// A screen may leave the stack only from the top, so these wait for the next Update.
	kicked, reconnected bool
	restarted           bool // the arcade that the link found again is a new one
	question            question

	// The pages.
	waitingRoom waitingRoom
	wellsPage   wellsPage
	galleryPage galleryPage
	results     results
	bracketPage bracketPage
	seasonPage  seasonPage
	tab         tab
}

func openMatch(a *shell.App, seated *wire.Seated) {
	m := &match{roomView: roomView{app: a}}
	m.waitingRoom, m.wellsPage, m.results = waitingRoom{match: m, botLevel: firstBotLevel}, wellsPage{m}, results{match: m}
	m.galleryPage, m.bracketPage, m.seasonPage = galleryPage{m}, bracketPage{match: m}, seasonPage{m}
	m.take(seated.Room) // Any news in it is from before the player came.
	m.guard.Raise()
	if m.room.Own.Host && a.Narrow() { // Only the box with the cursor shows, and a new host wants to see who comes.
		m.waitingRoom.chosen = m.room.Own.Seat
	}
	a.Push(m)
	m.refresh()
	if m.room.Code != "" && !m.room.Own.Host && !seated.Returned {
		settings.OfferName(a, "WELCOME TO ROOM "+strings.ToUpper(m.room.Address()))
	}
}

func (m *match) Update(msg tea.Msg) {
	a := m.app
	control := a.Control(msg, m.mode())
	m.advance(msg)
	// A move shows at once. The rest of the room can wait for the next tick.
	if m.playing && control.IsMove() && !m.hintLine.Asking {
		return
	}
	if _, released := msg.(tea.KeyReleaseMsg); released {
		return
	}
	m.painted = false
	m.refresh()
	m.results.update()
	if m.spectating() {
		m.keepAlive()
	}
	switch key := shell.Pressed(msg); {
	case m.kicked:
		a.Pop()
		a.Say("The host has removed you from room " + m.room.Address() + ".")
	case m.reconnected:
		m.rejoin()
	case m.room.CalledOff:
		m.findAnother()
	case m.room.Phase == wire.Closed:
		m.leave()
	case m.hintLine.Update(msg, control):
		m.leaveBy(m.hintLine.About)
	case a.Cramped() && m.room.Format == wire.Royale && m.room.Phase == wire.Gathering: // It must not begin unseen.
		m.findAnother()
	case key != "" && m.question.request != nil:
		m.answer(key)
	case key != "":
		m.pressKey(key, control, msg.(tea.KeyPressMsg).Code)
	}
}

// running reports whether the player has a game, and its countdown is over.
func (m *match) running() bool { return m.playing && !time.Now().Before(m.live.Start) }

// advance runs the player's own game, if they have one.
func (m *match) advance(msg tea.Msg) {
	if !m.running() {
		m.app.FollowKeys(msg, m.mode())
		return
	}
	m.live.Advance(msg)
	m.report()
}

func (m *match) report() {
	m.live.TakeSnapshot()
	m.live.Report(false)
	if m.live.Stage.Over() {
		m.playing, m.painted, m.room.Own.Snapshot = false, false, m.live.Snapshot
		m.guard.Raise()
	}
}

// refresh asks for the room if that is due. The first asking also tells the
// arcade that the player has seen their seat.
func (m *match) refresh() {
	if m.due(m.nextRead(), m.fitOthers()) {
		m.app.Send(&wire.ReadRoom{Others: m.askedFor})
	}
}

// nextRead returns when to ask for the room again, or zero while the arcade
// says of its own accord what changes.
func (m *match) nextRead() time.Time {
	switch s := &m.room; {
	case s.Phase == wire.Gathering && s.GathersFor > 0:
		return m.askedAt.Add(time.Second / 2)
	case s.Phase == wire.InBracket && m.page() == &m.bracketPage:
		return m.askedAt.Add(time.Second / 2)
	case s.Phase == wire.InBracket, s.Phase == wire.Playing && m.spectating():
		return m.askedAt.Add(m.galleryPace())
	case s.Phase != wire.Playing:
		return time.Time{}
	case m.askedAt.Before(m.start()):
		return shell.Earliest(m.start(), m.askedAt.Add(miniEvery))
	case len(m.hud.Layout.Rivals) == 0 || m.hasTrack():
		return m.askedAt.Add(miniEvery)
	default:
		return m.askedAt.Add(wellEvery)
	}
}

// atStake reports whether leaving now would forfeit.
func (m *match) atStake() bool {
	s := &m.room
	return m.playing || s.PlaysMatches() && s.Phase != wire.Over
}

func (m *match) canRematch() bool {
	return m.room.PlaysMatches() && m.room.Phase == wire.Over && m.room.Seats == wire.MinSeats
}

// leave gives up the seat.
func (m *match) leave() {
	m.app.Send(&wire.LeaveRoom{})
	m.app.Pop()
}

// findAnother leaves for another match of the same format.
func (m *match) findAnother() {
	a, room := m.app, &m.room
	m.leave()
	switch {
	case room.Format == wire.Royale:
		JoinRoyale(a)
	case room.Format != wire.BotDuel:
		JoinQueue(a)
	case room.Others[0].Level == 0:
		Challenge(a, room.Others[0].Name)
	default:
		ChallengeBot(a, catalog.Bot{Level: room.Others[0].Level, Pace: room.Others[0].Pace, Rules: room.Terms.Rules})
	}
}

func (m *match) NextTick() time.Time {
	next := shell.Earliest(shell.Earliest(m.nextRead(), m.hintLine.Until), m.results.due)
	switch {
	case m.running():
		return shell.Earliest(next, m.live.NextTick())
	case m.playing:
		return shell.Earliest(next, m.live.Start)
	default:
		return next
	}
}

// A page is what a match shows in one of its phases. It has the keys that are not
// moves in the player's game, and that do not work in every phase.
type page interface {
	press(key string, control controls.Control)
	view() shell.View
}

func (m *match) page() page {
	switch {
	case m.showsResults():
		return &m.results
	case m.has(bracketTab) && (m.tab == bracketTab || m.room.Phase == wire.InBracket && len(m.room.Others) == 0):
		return &m.bracketPage
	case m.has(seasonTab) && m.tab == seasonTab:
		return &m.seasonPage
	case m.room.Phase == wire.Gathering:
		return &m.waitingRoom
	case m.spectating():
		return &m.galleryPage
	default:
		return &m.wellsPage
	}
}

func (m *match) showsResults() bool { return m.tab == resultsTab && m.has(resultsTab) }

func (m *match) View() shell.View { return m.page().view() }

func (m *match) Paint(b arena.Brush) {
	if live, ok := m.page().(interface{ paint(arena.Brush) }); ok {
		live.paint(b)
	}
}
