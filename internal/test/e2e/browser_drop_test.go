package e2e

import (
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/sshtris/sshtris/internal/test/expect"
)

func TestATimedGameInABrowserIsStillRankedAfterAShortDrop(t *testing.T) {
	withBrowsers(t, func(t *testing.T, s *testServer) {
		for _, mode := range []string{"daily", "ultra"} {
			b := s.browserPlayer()
			p := b.open("play " + mode)
			p.press(" ", " ")
			p.dropFor(20 * time.Second)
			p = b.reconnect(p)
			_, state, _ := p.seen()
			expect.Equal(t, mode+" is still being played", state.Playing, true)
			p.lose()
			expect.Equal(t, "the board of "+mode, s.namesOn(mode), []string{find(t, p.text(), `Saved as (\S+)`)})
		}
	})
}

func TestAGuestsMarathonPausesDuringADrop(t *testing.T) {
	withBrowsers(t, func(t *testing.T, s *testServer) {
		const score = `SCORE.*\n\s*([1-9]\d*)`
		guest := s.browser()
		p := guest.open("play marathon")
		p.press(" ", " ")
		before := find(t, p.text(), score)
		for range 3 {
			p.dropFor(25 * time.Second)
			p = guest.reconnect(p)
			p.sees("PAUSED")
			expect.Equal(t, "the score", find(t, p.text(), score), before)
		}
	})
}

// A phone that changes networks reconnects before the server knows that its old connection has gone.
func TestOnlyTheSameBrowserCanTakeOverASession(t *testing.T) {
	withBrowsers(t, func(t *testing.T, s *testServer) {
		b := s.browserPlayer()
		old := b.open("practice")
		old.sees("PRACTICE")
		for _, other := range []*browser{s.browserPlayer(), s.browser()} {
			other.reconnect(old).sees("UP NEXT")
			expect.Equal(t, "closed by another browser", old.isClosed(), false)
		}
		again := b.reconnect(old)
		expect.Equal(t, "closed by its own browser", old.isClosed(), true)
		time.Sleep(time.Minute)
		again.sees("PRACTICE")
		expect.Equal(t, "the new connection is closed", again.isClosed(), false)
	})
}

func TestHalfAMessageIsDiscardedWithItsConnection(t *testing.T) {
	withBrowsers(t, func(t *testing.T, s *testServer) {
		b := s.browserPlayer()
		p := b.open("practice")
		message, err := p.ws.Writer(t.Context(), websocket.MessageText)
		expect.NoError(t, err)
		_, err = message.Write(make([]byte, 20_000)) // More than the library buffers.
		expect.NoError(t, err)
		p.dropFor(time.Second)
		b.reconnect(p).sees("PRACTICE")
	})
}

func TestASessionEndsWhenItsTabClosesOrStaysAway(t *testing.T) {
	withBrowsers(t, func(t *testing.T, s *testServer) {
		for how, leave := range map[string]func(*tab){
			"closing": func(p *tab) {
				expect.NoError(t, p.ws.Close(websocket.StatusGoingAway, ""))
				time.Sleep(2 * time.Second)
			},
			"staying away": func(p *tab) { p.dropFor(32 * time.Second) },
		} {
			before := len(s.namesOn("daily"))
			p := s.browserPlayer().open("play daily")
			p.press(" ", " ")
			leave(p)
			expect.Equal(t, "Dailies saved after "+how, len(s.namesOn("daily")), before+1)
		}
	})
}

func TestADroppedBrowserIsNotPairedForADuel(t *testing.T) {
	withBrowsers(t, func(_ *testing.T, s *testServer) {
		b := s.browserPlayer()
		p := b.open("duel")
		p.dropFor(time.Second)
		s.play(s.keyNamed("ann"), "duel").letPass(10 * time.Second)
		b.reconnect(p).sees("UP NEXT")
	})
}
