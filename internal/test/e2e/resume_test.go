package e2e

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/test/sshtest"
)

func TestAGameResumesExactlyAsItStood(t *testing.T) {
	for name, interrupt := range map[string]func(*testServer, *player){
		"cut":    func(_ *testServer, p *player) { p.client.Cut() },
		"Ctrl+C": func(_ *testServer, p *player) { p.hangUp(); p.sees("ssh -t tetris.example.com resume") },
		"q":      func(_ *testServer, p *player) { p.press("q"); p.sees("Resume"); p.hangUp() },
		"idle": func(s *testServer, p *player) {
			p.press("p")
			p.letPass(16 * time.Minute)
			p.sees("no key was pressed", "resume")
			expect.NoError(s.t, p.Restored())
		},
		"restart": func(s *testServer, p *player) { s.restart(); p.sees("stopping", "resume") },
	} {
		t.Run(name, func(t *testing.T) {
			withServer(t, func(t *testing.T, s *testServer) {
				p := s.play(sshtest.NewKey(t), "play marathon")
				p.place(15)
				p.letPass(300 * time.Millisecond)
				p.press("c" + up + left + down)
				before := p.current()
				interrupt(s, p)
				p.letPass(time.Minute)
				if me := s.recordsOf(p.key); !slices.Equal(me.Suspended, []string{"marathon"}) || me.Games != 0 {
					t.Fatalf("the player is %+v, want only a suspended marathon", me)
				}

				p = s.play(p.key, "")
				p.sees("Resume")
				p.press(enter)
				if after := p.current(); after != before {
					t.Fatalf("the game stood at\n%+v\nand resumed at\n%+v", before, after)
				}
				p.place(5)
				p.topOut()
				p.sees("to beat")
				if me := s.recordsOf(p.key); len(me.Suspended) != 0 || me.Games != 1 {
					t.Errorf("the player is %+v, want one finished game", me)
				}
				s.replayOf(s.lastGame(p.key))
			})
		})
	}
}

func TestSidewaysKeysAlwaysMoveOffAGameToResume(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		key := sshtest.NewKey(t)
		for _, step := range []struct{ suspend, next string }{{"zen", "› Duel"}, {"marathon", "› Resume Zen"}} {
			p := s.play(key, "play "+step.suspend)
			p.place(1)
			p.hangUp()
			p = s.play(key, "")
			p.press(right)
			p.sees("Resume", step.next)
			p.hangUp()
			p.letPass(time.Second)
		}
	})
}

func TestResumeTakesTheNewestGameOrTheModeNamed(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		key := sshtest.NewKey(t)
		p := s.play(key, "resume")
		if p.sees("no suspended game"); p.Wait() == 0 {
			t.Error("resuming nothing succeeded")
		}
		for _, mode := range []string{"ultra", "classic", "zen"} {
			p = s.play(key, "play "+mode)
			p.letPass(3 * time.Second)
			p.press(" ")
			p.client.Cut()
			p.letPass(time.Minute)
		}
		s.play(key, "resume").sees("ZEN")
		s.play(key, "resume sprint").sees("no suspended sprint")

		p = s.play(key, "resume ULTRA")
		stood := p.current().Time
		p.letPass(4 * time.Second)
		if ran := p.current().Time - stood; ran <= 0 || ran >= 4*time.Second {
			t.Errorf("in 4 s the game ran for %v, want a short countdown first", ran)
		}
		p.lose()
		p.sees("Not ranked", "resumed")
	})
}

func TestASecondConnectionTakesTheGameOver(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		old := s.play(sshtest.NewKey(t), "play marathon")
		old.place(5)
		before := old.current()
		p := s.play(old.key, "resume")
		old.Wait()
		old.sees("taken over")
		expect.NoError(t, old.Restored())
		if after := p.current(); after != before {
			t.Errorf("the game stood at %+v and was taken over at %+v", before.Stats, after.Stats)
		}
		p.lose()
		if me := s.recordsOf(p.key); me.Games != 1 || len(me.Suspended) != 0 {
			t.Errorf("the player is %+v, want one finished game", me)
		}
	})
}

func TestOfRacingResumesOnlyOnePlays(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		p := s.play(sshtest.NewKey(t), "play zen")
		p.press(" ")
		p.hangUp()
		for round := range 5 {
			a, b := s.connect(p.key), s.connect(p.key)
			screens := []*sshtest.Screen{a.Open("resume"), b.Open("resume")}
			p.letPass(time.Second)
			playing := slices.DeleteFunc(screens, func(s *sshtest.Screen) bool { return strings.Contains(s.Text(), "taken over") })
			if len(playing) != 1 {
				t.Fatalf("%d connections have the game", len(playing))
			}
			if pieces := p.current().Pieces; pieces != round+1 {
				t.Fatalf("the game has %d pieces, want %d", pieces, round+1)
			}
			playing[0].Type(" " + ctrlC)
			playing[0].Wait()
		}
		if me := s.recordsOf(p.key); me.Games != 0 || len(me.Suspended) != 1 {
			t.Errorf("the player is %+v, want only the suspended game", me)
		}
	})
}

func TestADisplacedGameGoesToTheHistory(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		key := sshtest.NewKey(t)
		for _, pieces := range []int{3, 5, 0} { // a game with no key pressed displaces nothing
			p := s.play(key, "play marathon")
			p.press("y")
			p.place(pieces)
			p.hangUp()
		}
		me := s.recordsOf(key)
		if len(me.Recent) != 1 || me.Recent[0].Pieces != 3 || me.Recent[0].Ranked || len(me.Best) != 0 {
			t.Fatalf("the player is %+v, want the first game in the history, unranked", me)
		}
		s.replayOf(me.Recent[0])
		if pieces := s.play(key, "resume").current().Pieces; pieces != 5 {
			t.Errorf("the resumed game has %d pieces, want the second game's 5", pieces)
		}
	})
}

func TestRetryingAResumedGameDiscardsIt(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		p := s.play(sshtest.NewKey(t), "play marathon")
		p.press(" q")
		p.press(enter)
		p.press("r")
		p.hangUp()
		if me := s.recordsOf(p.key); me.Games != 0 || len(me.Suspended) != 0 {
			t.Errorf("retrying left %+v", me)
		}
	})
}

func TestALinkedKeyResumesAGameThatHasJustBeenCutOff(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		desk, laptop := sshtest.NewKey(t), sshtest.NewKey(t)
		s.run(laptop, "link "+s.linkCode(desk))
		p := s.play(desk, "play marathon")
		p.place(3)
		p.client.Cut()
		s.open(laptop, "resume").WaitFor("MARATHON")
		resumed, _ := s.gameOf(laptop)
		expect.Equal(t, "pieces", resumed.Pieces, 3)
	})
}
