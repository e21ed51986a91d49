package e2e

import (
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"github.com/sshtris/sshtris/internal/test/expect"
)

// TestAWeekOfFivePlayersWhoAreNeverOnlineTogether has one visit at a time, with a restart on Thursday.
func TestAWeekOfFivePlayersWhoAreNeverOnlineTogether(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		ann, bob, cat, dan, eve := s.keyNamed("ann"), s.keyNamed("bob"), s.keyNamed("cat"), s.keyNamed("dan"), s.keyNamed("eve")
		visit := func(key ssh.Signer, do func(*player)) {
			t.Helper()
			time.Sleep(time.Hour)
			p := s.play(key, "")
			p.letPass(time.Second)
			p.sees("1 online")
			do(p)
			p.hangUp()
		}
		nextDay := func() { time.Sleep(time.Until(time.Now().Truncate(24 * time.Hour).Add(25 * time.Hour))) }

		// Monday: Ann sets a Marathon score, and Bob beats it. Three play the Daily.
		s.visitFor(ann, "play marathon", 4)
		s.visitFor(ann, "play daily", 4)
		s.run(ann, "say first Marathon is mine")
		visit(bob, func(p *player) {
			p.sees("ann leads today's Daily")
			p.press("c")
			p.sees("ann: first Marathon is mine")
		})
		bobsBest := s.visitFor(bob, "play marathon", 10)
		s.visitFor(bob, "play daily", 1)
		s.visitFor(cat, "play daily", 12)

		// Tuesday: Ann hears of both. One key races Bob's game, and she wins.
		nextDay()
		visit(ann, func(p *player) {
			p.sees("bob beat your Marathon", "g race", "1 more")
			p.fitsEveryWindow(windows, "q quit", "bob beat your Marathon")
			p.press("g")
			p.playFor(20)
			p.sees("YOU WIN BY", "you lead 1-0")
			p.press("q")
			p.WaitFor("cat won yesterday's Daily")
			p.sees("you were 2nd of 3")
			p.press("n")
			p.fitsEveryWindow(windows, "q back", "bob beat your Marathon")
			p.press("q")
			p.stopsSeeing("cat won")
		})
		expect.Equal(t, "the leaderboard after a race", s.namesOn("marathon"), []string{"bob", "ann"})

		// Wednesday: Bob hears how it went, and sends his game to Dan.
		nextDay()
		visit(bob, func(p *player) { p.sees("ann raced your Marathon", "ann leads 1-0") })
		s.run(bob, "race "+bobsBest.Replay+" --send dan")

		// Thursday: after a restart, Dan finds the race on a second key, and loses it.
		nextDay()
		s.restart()
		laptop := s.keyNamed("dans-laptop")
		s.run(laptop, "link "+s.linkCode(dan)+" --yes")
		visit(laptop, func(p *player) {
			p.sees("bob sent you a race")
			p.press("g")
			p.playFor(1)
			p.sees("bob WINS BY", "bob leads 1-0")
		})
		visit(dan, func(p *player) { p.seesNo("sent you a race") })

		// Friday: Eve passes both. Cat, who has been away, still hears of her win.
		nextDay()
		evesBest := s.visitFor(eve, "play marathon", 30)
		visit(cat, func(p *player) { p.sees("You won", "1st of 3") })
		news := ask[[]printedNews](s, bob, "news")
		expect.Equal(t, "the game in Bob's newest item", news[0].Replay, evesBest.Replay)
		expect.Equal(t, "Bob's news", s.newsOf(bob), "beaten race-result race-result daily")

		// Saturday: Eve deletes her data, and takes her news with her.
		nextDay()
		s.run(eve, "forget --yes")
		expect.Equal(t, "Bob's news without Eve", s.newsOf(bob), "race-result race-result daily")

		// Sunday: Ann takes the record on fresh pieces.
		nextDay()
		s.visitFor(ann, "play marathon", 30)
		expect.Equal(t, "Ann's news once she leads", s.newsOf(ann), "daily")
		visit(bob, func(p *player) {
			p.press("n")
			p.sees("ann beat your Marathon", "dan", "raced your Marathon: lost by")
		})
		s.prints(bob, "profile dan", "you lead 1-0")
	})
}
