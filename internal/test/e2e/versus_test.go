package e2e

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sshtris/sshtris/internal/arcade/room"
	"github.com/sshtris/sshtris/internal/server"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/test/sshtest"
)

func TestAWholeDuel(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		ann, bob := s.duellists()
		ann.sees("DUEL", "ann", "bob", "APM", "1500")
		if strings.Count(ann.Text(), "┗") != 2 {
			t.Errorf("80×24 should hold both wells:\n%s", ann.Text())
		}

		for ann.current().Sent == 0 {
			ann.placePiece()
		}
		if sent, waiting := ann.current().Sent, bob.current().Waiting(); waiting != sent {
			t.Fatalf("ann sent %d rows, and %d wait for bob", sent, waiting)
		}
		bob.sees("››")
		bob.letPass(time.Second)
		bob.sees("▐")
		if bob.press(" "); bob.current().Risen == 0 {
			t.Error("no garbage rose in bob's well")
		}

		bob.lose()
		ann.sees("ROUND WON", "1 – 0")
		bob.sees("ROUND LOST")
		bob.awaitRound()
		bob.lose()
		bob.letPass(time.Second)
		ann.sees("YOU WIN", "2 – 0", "1500 → 1662")
		bob.sees("YOU LOSE", "1500 → 1338")
		s.hasRatings(annBeatBob)

		replay := s.open(nil, "replay "+s.lastGame(ann.key).Replay)
		replay.WaitFor("ROUND 1/2")
		replay.Type("9")
		replay.WaitFor("ROUND 2/2")
		if text := replay.Text(); strings.Count(text, "PIECES/S") != 2 || !strings.Contains(text, "ann") || !strings.Contains(text, "bob") {
			t.Errorf("the replay should show both wells:\n%s", text)
		}
		replay.Close()

		bob.press("r")
		ann.sees("WANTS A REMATCH")
		ann.press("r")
		ann.awaitRound()
		ann.sees("1662", "1338")
		ann.throwMatch()
		if got := s.namesOn("duel"); !slices.Equal(got, []string{"bob", "ann"}) {
			t.Errorf("after bob's upset the board is %s", s.ratings())
		}
		bob.press("v")
		bob.WaitFor("REPLAY")
		ann.sees("HAS LEFT")
	})
}

func TestADuelWithAGuestIsUnrated(t *testing.T) {
	withServer(t, func(_ *testing.T, s *testServer) {
		ann, guest := s.play(s.keyNamed("ann"), "duel"), s.open(nil, "duel")
		ann.awaitRound()
		ann.throwMatch()
		ann.sees("unrated")
		guest.WaitFor("YOU WIN")
		s.hasRatings("[]")
	})
}

func TestTheQueueOffersAWarmUpAndABot(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		ann := s.play(s.keyNamed("ann"), "duel")
		ann.sees("WARM-UP", "WAITING")
		before := ann.Text()
		if ann.press(" "); ann.Text() == before {
			t.Error("the warm-up takes no keys")
		}
		ann.press("1")
		ann.awaitRound()
		ann.sees("bot-L1")
		ann.throwMatch()
		ann.sees("unrated")
		s.hasRatings("[]")
		if games := s.recordsOf(ann.key).Games; games != 1 {
			t.Errorf("%d games are recorded, want only the duel", games)
		}
		ann.press("r")
		ann.sees("get ready")
		s.refuse(nil, "bot 8", "1 to 7")
	})
}

func TestOneKeyInTwoTerminalsIsNotPaired(t *testing.T) {
	withServer(t, func(_ *testing.T, s *testServer) {
		key := s.keyNamed("ann")
		first, second := s.play(key, "duel"), s.play(key, "duel")
		first.letPass(5 * time.Second)
		first.sees("WAITING")
		second.sees("WAITING")
	})
}

func TestASlippedFingerDoesNotForfeit(t *testing.T) {
	withServer(t, func(_ *testing.T, s *testServer) {
		ann, bob := s.duellists()
		for _, key := range []string{"q", "r"} {
			bob.press(key)
			bob.press("y") // a turn
			bob.sees("forfeit?", "enter yes")
			bob.isAnswered()
			bob.press("n")
			bob.seesNo("forfeit?")
		}
		bob.press("q")
		bob.letPass(5 * time.Second)
		bob.press(enter)
		bob.press("\x1b")
		bob.letPass(time.Second)
		bob.isAnswered()
		ann.seesNo("YOU WIN")
	})
}

func TestQuittingADuelIsALoss(t *testing.T) {
	for name, keys := range map[string]string{"q": "q" + enter, "r": "r" + enter, "ctrl+c": ctrlC} {
		t.Run(name, func(t *testing.T) {
			withServer(t, func(_ *testing.T, s *testServer) {
				ann, bob := s.duellists()
				bob.press(" " + keys)
				ann.sees("YOU WIN", "forfeit")
				s.hasRatings(annBeatBob)
			})
		})
	}
}

func TestADroppedPlayerHasAMinute(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		ann, bob := s.duellists()
		bob.place(3)
		bob.client.Cut()
		ann.WaitFor("DISCONNECTED")
		ann.letPass(14 * time.Second)

		bob = s.play(bob.key, "")
		if game := bob.current(); game.Pieces < 3 || game.Time < 14*time.Second {
			t.Errorf("bob came back to %d pieces at %v", game.Pieces, game.Time)
		}
		bob.isAnswered()
		ann.seesNo("DISCONNECTED")

		bob.client.Cut()
		s.settle()
		ann.letPass(room.SeatHeld - time.Second)
		ann.seesNo("YOU WIN")
		ann.letPass(time.Second)
		ann.sees("YOU WIN", "bob did not come back")
		s.hasRatings(annBeatBob)
		s.play(bob.key, "duel").sees("WAITING")
	})
}

func TestAReturnBeforeTheDropIsNoticedTakesTheSeatOver(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		ann, old := s.duellists()
		old.place(3)
		old.letPass(50 * time.Millisecond) // An edge reports a match that often.
		bob := s.play(old.key, "duel")
		old.WaitFor("taken over")
		old.Wait()
		expect.NoError(t, old.Restored())
		if pieces := bob.current().Pieces; pieces != 3 {
			t.Errorf("the game has %d pieces, want 3", pieces)
		}
		bob.letPass(room.SeatHeld + time.Second)
		bob.isAnswered()
		ann.seesNo("YOU WIN", "DISCONNECTED")
	})
}

func TestAServerStopVoidsAMatch(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		ann, bob := s.duellists()
		bob.lose()
		bob.awaitRound()
		s.restart()
		for _, p := range []*player{ann, bob} {
			p.Wait()
			expect.NoError(t, p.Restored())
			if games := s.recordsOf(p.key).Games; games != 0 {
				t.Errorf("%s has %d games", p.name, games)
			}
		}
		s.hasRatings("[]")
		ann.sees("stopping", "void")
	})
}

func TestABotDuelCanBeRestartedFromATinyWindow(t *testing.T) {
	withServer(t, func(_ *testing.T, s *testServer) {
		ann := s.play(s.keyNamed("ann"), "bot 2", sshtest.Size(30, 8))
		ann.press("r" + enter)
		ann.Resize(80, 24)
		ann.WaitFor("bot-L2")
	})
}

func TestABotKeepsThePaceThatWasChosen(t *testing.T) {
	withServer(t, func(_ *testing.T, s *testServer) {
		ann := s.play(s.keyNamed("ann"), "bot 6 --pace 0,5")
		ann.awaitRound()
		ann.sees("bot-L6 0.5/s")
		ann.throwMatch()
		ann.press("r")
		ann.sees("get ready", "bot-L6 0.5/s")
		ann.awaitRound()
		ann.press("r" + enter)
		ann.sees("get ready", "bot-L6 0.5/s")

		bob := s.play(s.keyNamed("bob"), "")
		bob.pick("Play a bot")
		bob.press(right + right + right + left)
		bob.sees("0.7 pieces", "Level 7")
		bob.press("\r")
		bob.sees("bot-L1 0.7/s")
		s.refuse(nil, "bot 7 --pace 9", "0.3 to 5")
	})
}

func TestARoyale(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		joined := time.Now()
		ann, bob := s.play(s.keyNamed("ann"), "royale"), s.play(s.keyNamed("bob"), "royale", sshtest.Size(200, 60))
		ann.sees("Starting in", "bob")
		ann.awaitRound()
		if ann.isAnswered(); time.Since(joined) > 15*time.Second {
			t.Errorf("it started after %v", time.Since(joined))
		}
		ann.sees("99 / 99", "KNOCKOUTS", "random")
		if small, large := strings.Count(ann.Text(), "bot-"), strings.Count(bob.Text(), "bot-"); small < 2 || large < 4*small {
			t.Errorf("80×24 shows %d bots, and 200×60 shows %d", small, large)
		}
		for _, targeting := range []string{"attackers", "weakest", "random"} {
			ann.press("t")
			ann.sees(targeting)
		}

		bob.lose()
		bob.sees("KNOCKED OUT", "place 99 of 99")
		ann.sees("98 / 99")
		if !regexp.MustCompile(`bob topped out|knocked out bob`).MatchString(ann.Text()) {
			t.Errorf("ann is not told of the knockout:\n%s", ann.Text())
		}
		bob.letPass(time.Second)
		bob.press("r")
		bob.sees("Starting in")
	})
}

func TestARoyaleStartsSmallerWhenBotsRunShort(t *testing.T) {
	withServer(t, func(_ *testing.T, s *testServer) {
		ann := s.play(s.keyNamed("ann"), "royale")
		ann.press(enter)
		ann.sees("6 / 6")
		s.open(nil, "bot 3").WaitFor("busy")
		ann.hangUp()
		s.open(nil, "bot 3").WaitFor("get ready")
	}, func(c *server.Config) { c.MaxBots = 5 })
}

// Over a slow link, one of these moments falls after the pairing and before its news.
func TestLeavingTheQueueAtAnyMomentCostsNothing(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		annKey, bobKey := s.keyNamed("ann"), s.keyNamed("bob")
		for wait := time.Duration(0); ; wait += 60 * time.Millisecond {
			ann, bob := s.play(annKey, "duel"), s.open(bobKey, "duel")
			time.Sleep(wait)
			if synctest.Wait(); !strings.Contains(ann.Text(), "WAITING") {
				expect.Equal(t, "there was a moment to leave in", wait > 0, true)
				break
			}
			ann.press("q")
			ann.letPass(time.Second)
			ann.sees("UP NEXT")
			expect.Contains(t, bob.Text(), "WAITING")
			s.hasRatings("[]")
			ann.hangUp()
			bob.Close()
		}
	})
}
