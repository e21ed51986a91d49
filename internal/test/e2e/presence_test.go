package e2e

import (
	"strings"
	"testing"
	"time"

	"github.com/sshtris/sshtris/internal/test/expect"
)

// bells counts the times that the terminal's bell has been rung, which is straight after each title.
func (p *player) bells() int { return strings.Count(p.Raw(), "sshtris\a\a") }

func (p *player) stopsSeeing(text string) {
	p.t.Helper()
	p.WaitUntil("no "+text, func(screen string) bool { return !strings.Contains(screen, text) })
}

func TestTheMenuShowsWhatIsHappeningWithoutAKey(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		ann := s.play(s.keyNamed("ann"), "")
		s.loseGame(s.keyNamed("dan"), "daily")
		ann.WaitForWithin("dan leads today's Daily", time.Second)

		host := s.play(s.keyNamed("cat"), "room")
		ann.letPass(time.Second)
		ann.seesNo("room open")
		host.press("o")
		ann.WaitForWithin("cat has a room open", time.Second)

		bob := s.play(s.keyNamed("bob"), "duel")
		ann.WaitForWithin("duel  d play", time.Second)
		ann.fitsEveryWindow(windows, "q quit", "bob duel", "cat room open")
		host.press("q")
		ann.stopsSeeing("room open")

		expect.Equal(t, "bells before the match", bob.bells(), 0)
		ann.press("d")
		bob.WaitFor("get ready")
		expect.Equal(t, "bells", bob.bells(), 1)
		expect.Contains(t, bob.Raw(), "\x1b[22;2t\x1b]2;Match found - sshtris")
		bob.press(left)
		expect.Contains(t, bob.Raw(), "\x1b[23;2t")
	})
}

func TestTheMenuDoesNotNameAPrivatePlayerWhoWaits(t *testing.T) {
	withServer(t, func(_ *testing.T, s *testServer) {
		key := s.keyNamed("bob")
		s.run(key, "settings spectators off")
		ann := s.play(s.keyNamed("ann"), "")
		s.play(key, "duel")
		ann.WaitFor("someone is waiting for a duel")
		if strings.Contains(ann.Raw(), "bob") {
			s.t.Error("the menu named him for a moment")
		}
	})
}

func TestAChallengeWaitsForTheEndOfAGame(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		bob := s.play(s.keyNamed("bob"), "play marathon")
		bob.place(2)
		ann := s.inLobby(s.keyNamed("ann"))
		ann.letPass(2 * time.Second)
		ann.pointAt("bob")
		ann.press("d")
		ann.sees("WAITING FOR", "bob")
		bob.place(2)
		bob.seesNo("challenges")
		expect.Equal(t, "bells during his game", bob.bells(), 0)

		bob.lose()
		bob.WaitFor("ann challenges you")
		expect.Equal(t, "bells after it", bob.bells(), 1)
		bob.press("q")
		bob.sees("ann challenges you  d accept")
		bob.press("d")
		ann.awaitRound()
		bob.throwMatch()
		s.hasRatings(annBeatBob)
		s.prints(ann.key, "profile bob", "you lead 1-0")
	})
}

func TestAChallengeWaitsBetweenTheRoundsOfADuel(t *testing.T) {
	withOneServer(t, func(_ *testing.T, s *testServer) {
		_, bob := s.duellists()
		s.play(s.keyNamed("cat"), "challenge bob")
		bob.lose()
		bob.awaitRound()
		if strings.Contains(bob.Raw(), "challenges") {
			s.t.Error("the challenge was shown during the match")
		}
		bob.lose()
		bob.WaitFor("cat challenges you")
	})
}

func TestAChallengeCanBeIgnoredWithdrawnOrMuted(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		key := s.keyNamed("bob")
		s.run(key, "settings alerts off")
		bob, ann := s.play(key, ""), s.play(s.keyNamed("ann"), "challenge BOB")
		bob.WaitFor("ann challenges you")
		expect.Equal(t, "bells with alerts off", bob.bells(), 0)
		ann.press("q")
		bob.stopsSeeing("challenges you")

		s.run(key, "mute ann")
		again := s.play(ann.key, "challenge bob")
		again.sees("WAITING FOR")
		bob.letPass(time.Second)
		bob.seesNo("challenges you")
		bob.hangUp()
		again.WaitFor("bob has left")
		s.turnsAway("challenge bob", "no bot or person of that name")
	})
}

func TestPlayABotOffersTheNextLevel(t *testing.T) {
	withOneServer(t, func(_ *testing.T, s *testServer) {
		ann := s.play(s.keyNamed("ann"), "bot 1")
		for range 2 {
			ann.awaitRound()
			ann.finish()
		}
		ann.letPass(2 * time.Second)
		ann.WaitFor("n level 2")
		ann.press("n")
		ann.WaitFor("bot-L2")
		ann.hangUp()

		ann = s.play(ann.key, "")
		ann.pick("Play a bot")
		ann.seesLine(`Level 1 ★ gentle .* beaten`)
		ann.sees("› Level 2")
		s.prints(ann.key, "export", `"bots_beaten":[1]`)
	})
}
