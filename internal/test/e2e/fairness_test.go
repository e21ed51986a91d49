package e2e

import (
	"strings"
	"testing"
	"time"

	"github.com/sshtris/sshtris/internal/test/sshtest"
)

func TestPausingBetweenInstantMovesCostsTheRank(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		p := s.play(sshtest.NewKey(t), "play ultra")
		p.press(" p")
		p.sees("PAUSED", "not ranked")
	})
}

func TestAPausedWellIsHiddenFromViewersToo(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		p := s.play(sshtest.NewKey(t), "play classic")
		p.press(" ")
		viewer := s.open(p.key, "watch "+p.name)
		viewer.WaitFor("██")
		p.press("p")
		viewer.WaitFor("PAUSED")
		if text := viewer.Text(); strings.Contains(text, "██") {
			t.Errorf("the viewer still sees the stack:\n%s", text)
		}
	})
}

func TestADailyCannotBeHeldAtItsCountdown(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		p := s.play(sshtest.NewKey(t), "play daily")
		p.press("p?")
		p.resize(20, 10)
		p.letPass(10 * time.Second)
		if got := p.current().Time; got < 5*time.Second {
			t.Errorf("its clock reads %v", got)
		}
	})
}

func TestAKeyCannotBeUnlinkedOutOfItsGame(t *testing.T) {
	for _, command := range []string{"play marathon", "bot 1"} {
		t.Run(command, func(t *testing.T) {
			withServer(t, func(t *testing.T, s *testServer) {
				first, second := sshtest.NewKey(t), sshtest.NewKey(t)
				s.run(second, "link "+s.linkCode(first))
				unlink := "unlink " + fingerprintOf(second)
				p := s.play(second, command)
				s.refuse(first, unlink, "in a game")
				p.press(ctrlC)
				p.Wait()
				s.run(first, unlink)
			})
		})
	}
}

func TestBanningANamesNextHolderKeepsItsLastOneOut(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		first := s.keyNamed("troll")
		s.asAdmin("ban troll")
		s.run(first, "forget --yes")
		second := s.keyNamed("troll")
		s.asAdmin("ban troll")
		if s.admits(usualAddress, first) || s.admits(usualAddress, second) {
			t.Error("one of the two got in")
		}
	})
}
