package e2e

import (
	"testing"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/test/sshtest"
)

var tooSmall = sshtest.Size(30, 10)

func TestRetryAsksBeforeItWipesALongGame(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		p := s.play(sshtest.NewKey(t), "play marathon", sshtest.Size(40, 20))
		p.place(12)
		p.press("rr")
		p.sees("start again?")
		p.press("npr")
		p.sees("start again?")
		p.letPass(5 * time.Second)
		p.press(enter)
		expect.Equal(t, "pieces", p.current().Pieces, 12)
		p.press("r" + enter)
		expect.Equal(t, "pieces", p.current().Pieces, 0)

		p = s.play(sshtest.NewKey(t), "play sprint")
		p.place(12)
		p.press("r")
		expect.Equal(t, "pieces", p.current().Pieces, 0)
	})
}

func TestNoMoveConfirmsAQuestion(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		key := sshtest.NewKey(t)
		s.run(key, "settings key.half-turn enter")
		p := s.play(key, "play marathon --seed 1")
		p.place(12)
		p.press("ry" + enter)
		p.sees("start again?", "backspace yes")
		if now := p.current(); now.Pieces != 12 || now.Block.Turn != game.Clockwise {
			t.Errorf("after y and Enter there are %d pieces and the turn is %d, want 12 and 1", now.Pieces, now.Block.Turn)
		}
		p.press("\x7f")
		expect.Equal(t, "pieces", p.current().Pieces, 0)
	})
}

func TestANewGameAsksBeforeItDisplacesASuspendedOne(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		p := s.play(sshtest.NewKey(t), "play marathon")
		p.place(3)
		p.press("q")
		p.press(down + enter)
		p.sees("START A NEW GAME?")
		p.press(" n")
		p.hangUp()

		p = s.play(p.key, "play marathon", sshtest.Size(40, 20))
		p.sees("START A NEW GAME?")
		p.press(enter)
		expect.Equal(t, "pieces", p.current().Pieces, 3)
		p.hangUp()

		p = s.play(p.key, "play marathon")
		p.press("y")
		expect.Equal(t, "pieces", p.current().Pieces, 0)
	})
}

func TestTheDailySaysThatThereIsOneTryAndNoUnseenKeySpendsIt(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		p := s.play(sshtest.NewKey(t), "play daily", tooSmall)
		p.press(" ")
		p.letPass(5 * time.Minute)
		p.resize(80, 24)
		p.sees("ONE TRY A DAY")
		p.resize(30, 10)
		p.press(" ")
		p.letPass(3 * time.Second)
		p.press(" q")
		expect.Equal(t, "the status", p.Wait(), 0)

		p = s.play(p.key, "play daily")
		p.sees("ONE TRY A DAY")
		p.press(" ")
		p.hangUp()
		s.play(p.key, "play daily").seesNo("ONE TRY", "one try")
	})
}

func TestNobodyIsPairedBehindTheSizeNotice(t *testing.T) {
	withServer(t, func(_ *testing.T, s *testServer) {
		small := s.play(s.keyNamed("ann"), "duel", tooSmall)
		shrunk := s.play(s.keyNamed("bob"), "duel")
		shrunk.resize(30, 10)
		other := s.play(s.keyNamed("cat"), "duel")
		other.letPass(time.Minute)
		other.sees("WARM-UP")
		other.hangUp()
		small.resize(80, 24)
		shrunk.resize(80, 24)
		small.WaitFor("bob")
	})
}

func TestNoRoundIsJoinedOrBegunBehindTheSizeNotice(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		host := s.play(sshtest.NewKey(t), "room")
		for _, command := range []string{"royale", "bot 1", "room", invitation.FindStringSubmatch(host.Text())[1], ""} {
			p := s.play(sshtest.NewKey(t), command, tooSmall)
			p.press(right + down + enter + "b" + enter)
			p.letPass(time.Minute)
			expect.Equal(t, "rooms", s.metric("rooms"), 1)
			host.sees("1 OF 16")
			p.press("q")
			expect.Equal(t, "the status", p.Wait(), 0)
		}
		p := s.play(sshtest.NewKey(t), "royale")
		p.resize(30, 10)
		p.letPass(time.Minute)
		expect.Equal(t, "bots", s.metric("bots"), 0)
		p.resize(80, 24)
		p.sees("Starting in")
	})
}
