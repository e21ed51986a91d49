package e2e

import (
	"strings"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/test/sshtest"
)

const noNewMatch = "no new match can start"

// drain runs admin drain on a terminal, where it can be watched.
func (s *testServer) drain() *player { return s.play(s.adminKey, "admin drain") }

func TestADrainLetsADuelFinishAndSaysWhenItHas(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		ann, bob := s.duellists()
		admin := s.drain()
		admin.sees("still being played: 1")
		ann.sees("about to restart")
		s.asAdmin("stats", "Draining", "still being played: 1")
		expect.Equal(t, "the metric", s.metric("draining"), 1)

		ann.client.Cut()
		ann = s.play(ann.key, "duel")
		ann.isAnswered()
		bob.lose()
		bob.awaitRound()
		admin.seesNo("Drained")
		bob.lose()
		bob.letPass(time.Second)
		admin.sees("Drained")
		expect.Equal(t, "the status", admin.Wait(), 0)
		s.hasRatings(annBeatBob)

		bob.letPass(10 * time.Second)
		for _, p := range []*player{ann, bob} {
			p.press("r")
			p.sees(noNewMatch)
		}
		s.asAdmin("drain --undo", "can start again")
		ann.sees("can start again")
		ann.press("r")
		bob.press("r")
		ann.awaitRound()
	})
}

func TestADrainStartsNoMatchUntilTheRestart(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		host, join := s.hostRoom()
		s.play(s.keyNamed("bob"), join)
		gathering := s.play(sshtest.NewKey(t), "royale")
		s.asAdmin("drain", "Drained")
		gathering.sees("this match will not start")
		for _, command := range []string{"duel", "royale", "bot 1", "room"} {
			s.turnsAway(command, noNewMatch)
		}
		host.letPass(20 * time.Second)
		host.press(enter)
		host.sees(noNewMatch)
		expect.Equal(t, "matches", ask[struct {
			N int `json:"matches_under_way"`
		}](s, s.adminKey, "admin stats").N, 0)

		solo := s.play(sshtest.NewKey(t), "play marathon")
		solo.sees("about to restart")
		solo.isAnswered()
		s.restart()
		s.play(solo.key, "bot 1").awaitRound()
		s.asAdmin("drain --undo", "was not draining")
	})
}

func TestADrainWaitsForTimedGames(t *testing.T) {
	withOneServer(t, func(t *testing.T, s *testServer) {
		if s.regions != nil {
			t.Skip("a timed game on an edge outlives the home")
		}
		sprinter, daily := s.play(s.keyNamed("ann"), "play sprint"), s.play(s.keyNamed("bob"), "play daily")
		s.play(s.keyNamed("cat"), "play marathon").place(1)
		sprinter.place(1)
		daily.place(1)
		admin := s.drain()
		admin.sees("Timed games: 2", "5 minutes")
		s.turnsAway("play ultra", "no timed game can start")
		daily.lose()
		admin.letPass(time.Second)
		admin.seesNo("Drained")
		sprinter.finish()
		admin.letPass(time.Second)
		admin.sees("Restart now")
		s.hasGames(sprinter.key, game.NoReason)
	})
}

func TestADrainWaitsOnlySoLongForATimedGame(t *testing.T) {
	withOneServer(t, func(t *testing.T, s *testServer) {
		if s.regions != nil {
			t.Skip("a timed game on an edge outlives the home")
		}
		s.play(s.keyNamed("ann"), "play sprint").press("p") // Before its first move, a pause costs it nothing.
		admin := s.drain()
		admin.letPass(4 * time.Minute)
		admin.seesNo("Drained")
		admin.letPass(61 * time.Second)
		admin.sees("except for timed games: 1")
	})
}

func TestADrainHoldsTheQueue(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		// Two connections of one player are never paired, until they are two players.
		first, second := s.keyNamed("ann"), sshtest.NewKey(t)
		s.run(second, "link "+s.linkCode(first))
		ann, other := s.play(first, "duel"), s.play(second, "duel")
		s.asAdmin("drain", "Drained")
		s.run(first, "unlink "+fingerprintOf(second))
		ann.letPass(10 * time.Second)
		ann.sees("WARM-UP")
		s.asAdmin("drain --undo")
		other.awaitRound()
	})
}

func TestAnAdminCanStopWaitingForADrain(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		s.duellists()
		leaving, staying := s.drain(), s.drain()
		leaving.Type(ctrlC)
		expect.Equal(t, "the status after Ctrl+C", leaving.Wait(), 1)
		leaving.sees("without undoing")
		s.turnsAway("duel", noNewMatch)

		s.asAdmin("drain --undo")
		expect.Equal(t, "the status after an undo", staying.Wait(), 1)
		staying.sees("was undone")
	})
}

func TestAStopGivesADailyTryBack(t *testing.T) {
	const returned = "you have your try back"
	withServer(t, func(t *testing.T, s *testServer) {
		cut, practising := s.play(s.keyNamed("ann"), "play daily"), s.play(s.keyNamed("bob"), "play daily")
		cut.place(3)
		practising.place(3)
		practising.press("r" + enter)
		practising.place(3)
		looking, guest := s.play(s.keyNamed("cat"), "play daily"), s.play(nil, "play daily")
		guest.press(left)

		s.restart()
		for p, want := range map[*player]bool{cut: true, practising: false, looking: false, guest: false} {
			p.Wait()
			expect.Equal(t, p.name+" is told of a try", strings.Contains(p.Text(), returned), want)
		}
		expect.Equal(t, "the board", s.namesOn("daily"), []string{"bob"})
		expect.Equal(t, "bob's games", s.recordsOf(practising.key).Games, 2)
		pieces := 3
		for key, want := range map[ssh.Signer]bool{cut.key: true, practising.key: false, looking.key: true} {
			next := s.play(key, "play daily")
			pieces++
			next.place(pieces) // A copy of another player's game would not rank.
			next.lose()
			expect.Equal(t, "the next game is ranked", s.lastGame(key).Ranked, want)
		}
	})
}
