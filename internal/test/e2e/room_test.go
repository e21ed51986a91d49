package e2e

import (
	"strings"
	"testing"
	"time"

	"github.com/sshtris/sshtris/internal/test/sshtest"
)

func TestAnEveningInARoom(t *testing.T) {
	withServer(t, func(_ *testing.T, s *testServer) {
		ann, join := s.hostRoom()
		ann.press(enter)
		ann.sees("needs two players")
		bob := s.play(s.keyNamed("bob"), strings.ToLower(join))
		ann.sees("bob joined")
		bob.press(enter)
		ann.sees("all ready")

		ann.press(enter)
		ann.awaitRound()
		cat := s.play(s.keyNamed("cat"), join)
		cat.sees("next round", "ann", "bob")
		if _, playing := cat.game(); playing {
			s.t.Error("a latecomer was dealt in")
		}
		bob.lose()
		ann.sees("YOU WIN")
		cat.sees("WINNER")
		cat.WaitFor("ann wins round 1")
		cat.letPass(time.Second)
		cat.press("\t")
		cat.seesLine(`ann +host +1 win`)

		ann.letPass(time.Second)
		ann.press(enter)
		cat.awaitRound()
		cat.isAnswered()
		cat.sees("3 / 3", "TARGETING")
	})
}

func TestTheNextPersonTakesOverFromAHostWhoLeaves(t *testing.T) {
	withServer(t, func(_ *testing.T, s *testServer) {
		ann, join := s.hostRoom()
		bob := s.play(s.keyNamed("bob"), join)
		ann.press("q")
		bob.seesLine(`bob +host`)
		bob.press("b" + enter)
		bob.sees("get ready")

		bob.hangUp()
		s.turnsAway(join, "no room has that code")
		time.Sleep(time.Second) // the figures can be this old
		if stats := ask[struct{ Rooms, Bots int }](s, s.adminKey, "admin stats"); stats.Rooms+stats.Bots != 0 {
			s.t.Errorf("the last person left %+v behind", stats)
		}
	})
}

func TestAHostSetsTheSeatsAndTheBots(t *testing.T) {
	withServer(t, func(_ *testing.T, s *testServer) {
		ann, join := s.hostRoom()
		ann.press(strings.Repeat(down, 6) + strings.Repeat(left, 20) + down + down + right + right + "b" + up + up)
		ann.sees("2 OF 2 SEATS")
		ann.seesLine(`bot-\d+ L4`)
		s.turnsAway(join, "full")
		ann.press("x")
		ann.seesNo("bot-")
		ann.press(strings.Repeat(right, 120))
		s.open(nil, join).WaitFor("2 OF 99 SEATS")
	})
}

func TestAHostWhoIsOutNeedNotWatchTheBotsFinish(t *testing.T) {
	withServer(t, func(_ *testing.T, s *testServer) {
		ann, _ := s.hostRoom()
		ann.press("bb" + enter)
		ann.awaitRound()
		ann.lose()
		ann.sees("place 3 of 3")
		ann.press(enter)
		ann.sees("had no winner")
		ann.letPass(time.Second)
		ann.press("q")
		ann.sees("Invite a friend", "3 OF 16 SEATS")
	})
}

func TestOnlyAPublicRoomIsInTheLobby(t *testing.T) {
	withServer(t, func(_ *testing.T, s *testServer) {
		ann, _ := s.hostRoom()
		bob := s.play(s.keyNamed("bob"), "")
		bob.pick("Lobby")
		bob.letPass(2 * time.Second)
		bob.seesNo("1/16")
		ann.press("o")
		bob.WaitFor("1/16")
		bob.press(right + enter)
		ann.sees("bob joined")
	})
}

func TestARoomHasEmotesAndNoChat(t *testing.T) {
	withServer(t, func(_ *testing.T, s *testServer) {
		ann, join := s.hostRoom()
		bob := s.play(s.keyNamed("bob"), join)
		bob.press("23hello")
		ann.sees("bob: good game")
		ann.seesNo("nice!", "hello")
		bob.letPass(time.Second)
		bob.press("3")
		ann.sees("bob: nice!")
	})
}

func TestAnInvitationLeadsBackToASeatAfterADrop(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		ann, join := s.hostRoom()
		bob := s.play(s.keyNamed("bob"), join)
		ann.press(enter)
		bob.awaitRound()
		bob.place(2)
		bob.client.Cut()
		ann.letPass(2 * time.Second)
		if pieces := s.play(bob.key, join).current().Pieces; pieces != 2 {
			t.Errorf("bob came back to %d pieces, want 2", pieces)
		}
	})
}

func TestGuessingRoomCodesIsCutShort(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		_, join := s.hostRoom()
		guesser := sshtest.NewKey(t)
		for range 8 {
			s.connect(guesser).Open("room 00000").WaitFor("no room has that code")
		}
		s.connect(guesser).Open(join).WaitFor("too many wrong codes")
		s.connect(nil).Open(join).WaitFor("2 OF 16 SEATS")
	}, limitingAddresses)
}
