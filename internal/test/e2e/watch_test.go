package e2e

import (
	"maps"
	"strings"
	"testing"
	"time"

	"github.com/sshtris/sshtris/internal/arcade/room"
)

func TestWhoAndTheLobbySayWhatEveryoneIsDoing(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		if who := s.run(nil, "who --json"); who != "[]\n" {
			t.Errorf("an empty server prints %q", who)
		}
		doing := map[string]string{"ann": "marathon", "bob": "duel queue", "cat": "bot duel", "dan": "room", "eve": "watching"}
		for _, who := range [][2]string{{"ann", "play marathon"}, {"bob", "duel"}, {"cat", "bot 1"}, {"dan", "room"}, {"eve", "watch ann"}} {
			s.open(s.keyNamed(who[0]), who[1])
			s.settle()
		}
		listed := map[string]string{}
		for _, p := range ask[[]struct{ Name, Doing string }](s, nil, "who") {
			listed[p.Name] = p.Doing
		}
		if !maps.Equal(listed, doing) {
			t.Errorf("who lists %v", listed)
		}
		if who := s.run(nil, "who") + s.run(nil, "who --json"); strings.Contains(who, "192.0.2") {
			t.Errorf("who gives addresses away:\n%s", who)
		}

		fay := s.play(s.keyNamed("fay"), "play marathon")
		fay.lose()
		fay.hangUp()
		gus := s.play(s.keyNamed("gus"), "")
		gus.pick("Lobby")
		gus.letPass(2 * time.Second)
		for name, what := range doing {
			gus.seesLine(name + " +" + what)
		}
		gus.seesLine(`fay +marathon +\d+`)
		gus.press(enter)
		gus.sees("Watching ann")
	})
}

func TestAViewerFollowsAPlayerFromGameToGame(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		ann := s.play(s.keyNamed("ann"), "play marathon")
		bob, guest := s.play(s.keyNamed("bob"), "watch ANN"), s.open(nil, "watch ann")
		ann.WaitFor("2 watching")
		guest.Close()
		ann.WaitFor("1 watching")

		ann.letPass(3 * time.Second)
		before := strings.Count(bob.Text(), "█")
		ann.place(4)
		bob.press("    ")
		bob.letPass(100 * time.Millisecond)
		bob.sees("MARATHON", "Watching ann")
		if after := strings.Count(bob.Text(), "█"); after <= before || ann.current().Pieces != 4 {
			t.Errorf("ann has placed %d pieces, and bob sees:\n%s", ann.current().Pieces, bob.Text())
		}

		ann.press("q")
		bob.WaitFor("between games")
		ann.pick("Play a bot")
		ann.press("1")
		bob.WaitFor("bot-L1")
		ann.hangUp()
		bob.WaitFor("ann has left")
	})
}

func TestAViewerIsNotToldThatThePlayersPlaceIsTheirOwn(t *testing.T) {
	withServer(t, func(_ *testing.T, s *testServer) {
		ann := s.play(s.keyNamed("ann"), "room")
		ann.press("bbb" + enter)
		bob := s.open(nil, "watch ann")
		ann.letPass(room.Countdown + time.Second)
		ann.topOut()
		ann.WaitFor("YOU CAME")
		bob.WaitFor("THEY CAME")
	})
}

func TestASettingTurnsWatchingOff(t *testing.T) {
	withServer(t, func(_ *testing.T, s *testServer) {
		s.turnsAway("watch ann", "nobody of that name")
		key := s.keyNamed("ann")
		s.run(key, "settings spectators off")
		s.open(key, "duel").WaitFor("WAITING")
		s.turnsAway("watch ann", "turned watching off")

		bob := s.play(s.keyNamed("bob"), "duel")
		bob.awaitRound()
		s.open(nil, "watch bob").WaitFor("PRIVATE")
		bob.seesNo("PRIVATE")
	})
}

func TestTurningWatchingOffSendsViewersAway(t *testing.T) {
	withServer(t, func(_ *testing.T, s *testServer) {
		ann := s.play(s.keyNamed("ann"), "")
		viewer := s.open(nil, "watch ann")
		viewer.WaitFor("between games")
		ann.pick("Settings")
		ann.pointAt("Spectators")
		ann.press(right + "q")
		viewer.WaitFor("turned watching off")
	})
}

func TestAViewerWhoStopsReadingSlowsNobody(t *testing.T) {
	withServer(t, func(_ *testing.T, s *testServer) {
		ann, bob := s.duellists()
		viewer := s.open(nil, "watch ann")
		s.stall(s.openUnread(nil, "watch ann"), func() {
			ann.isAnswered()
			bob.isAnswered()
		})
		ann.WaitFor("1 watching")
		bob.lose()
		viewer.WaitFor("WINNER")
	})
}

func TestAnOpponentWhoStopsReadingSlowsNobodyAndForfeits(t *testing.T) {
	withServer(t, func(_ *testing.T, s *testServer) {
		ann := s.play(s.keyNamed("ann"), "duel")
		bob := s.openUnread(s.keyNamed("bob"), "duel")
		ann.awaitRound()
		s.stall(bob, ann.isAnswered)
		ann.WaitFor("DISCONNECTED")
		ann.WaitForWithin("YOU WIN", room.SeatHeld+time.Second)
		s.hasRatings(annBeatBob) // Gravity locked a piece of his before his window was full, so it is rated for both.
	})
}
