package e2e

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/test/sshtest"
)

func TestAStartingLevelIsRankedAndRemembered(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		p := s.play(sshtest.NewKey(t), "play marathon --level 7")
		expect.Equal(t, "level", p.current().Level, 7)
		p.lose()
		p.sees("to beat")
		expect.Contains(t, s.run(nil, "scores marathon"), "from level 7")
		p.press("r")
		expect.Equal(t, "level after a retry", p.current().Level, 7)
		p.hangUp()

		p = s.play(p.key, "")
		p.pointAt("Marathon")
		p.press("+++-")
		p.sees("‹ 9 ›")
		p.press(enter)
		expect.Equal(t, "level from the menu", p.current().Level, 9)
		p.hangUp()
		expect.Equal(t, "level on the next visit", s.play(p.key, "play marathon").current().Level, 9)
	})
}

func TestEachSprintHasItsOwnBoard(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		p := s.play(sshtest.NewKey(t), "play sprint --lines 20")
		p.sees("SPRINT 20", "0 / 20")
		p.finish()
		p.sees("SPRINT 20 COMPLETE", "to beat")
		for board, want := range map[string][]string{"sprint": nil, "sprint --lines 20": {p.name}, "sprint20": {p.name}, "sprint --lines 100": nil} {
			if got := s.namesOn(board); !slices.Equal(got, want) {
				t.Errorf("scores %s has %v, want %v", board, got, want)
			}
		}
		p.hangUp()
		for _, step := range []struct {
			command string
			want    game.Mode
		}{{"play sprint", game.Sprint20}, {"play sprint --lines 40", game.Sprint}, {"play sprint", game.Sprint}} {
			p = s.play(p.key, step.command)
			expect.Equal(t, step.command, p.current().Mode, step.want)
			p.hangUp()
		}
	})
}

func TestTheNumberOfPreviews(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		key := sshtest.NewKey(t)
		// The falling piece and each preview have four cells of two columns.
		pieces := func(command string) int {
			p := s.play(key, command)
			defer p.hangUp()
			p.letPass(2 * time.Second)
			return strings.Count(p.Text(), "█") / 8
		}
		expect.Equal(t, "by default", pieces("play zen"), 1+5)
		expect.Equal(t, "with the flag", pieces("play zen --previews 2"), 1+2)
		expect.Equal(t, "remembered", pieces("play ultra"), 1+2)
		expect.Equal(t, "with none", pieces("play zen --previews 0"), 1)
	})
}

func TestBadPlayOptionsAreExplained(t *testing.T) {
	withOneServer(t, func(t *testing.T, s *testServer) {
		for command, want := range map[string]string{
			"play nes --level 20": "from 0 to 19", "play marathon --level 0": "from 1 to 20", "play ultra --level 3": "marathon and nes",
			"play sprint --lines 30": "20, 40 or 100", "play dig --lines 20": "for sprint", "play zen --previews 6": "from 0 to 5",
		} {
			screen := s.open(nil, command)
			if status := screen.Wait(); status == 0 || !strings.Contains(screen.Text(), want) {
				t.Errorf("%s: status %d, want a failure that says %q:\n%s", command, status, want, screen.Text())
			}
		}
	})
}

func TestOnlyADropSuspendsAGameThatAPauseUnranks(t *testing.T) {
	for name, test := range map[string]struct {
		leave     func(*player)
		suspended bool
	}{
		"q":             {func(p *player) { p.press("q"); p.seesNo("Resume"); p.hangUp() }, false},
		"q when paused": {func(p *player) { p.press("p"); p.sees("give up"); p.press("q"); p.client.Cut() }, false},
		"Ctrl+C":        {(*player).hangUp, false},
		"a drop":        {func(p *player) { p.client.Cut() }, true},
	} {
		t.Run(name, func(t *testing.T) {
			withServer(t, func(t *testing.T, s *testServer) {
				for _, mode := range []string{"sprint", "ultra", "dig"} {
					p := s.play(sshtest.NewKey(t), "play "+mode)
					p.place(2)
					test.leave(p)
					p.letPass(time.Minute)
					if me := s.recordsOf(p.key); slices.Contains(me.Suspended, mode) != test.suspended || me.Games != 0 {
						t.Errorf("after a %s the player is %+v", mode, me)
					}
				}
			})
		})
	}
}

func TestANewcomersResultLeadsWithThreeFigures(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		p := s.play(sshtest.NewKey(t), "play marathon")
		p.lose()
		p.sees("Score", "Lines 0", "Level 1", "Try next: keep the stack flat")
		p.seesNo("T-spins")
		p.press("\t")
		p.sees("T-spins")
		for range 10 {
			p.press("r")
			p.lose()
		}
		p.sees("T-spins")
		p.seesNo("Try next")
	})
}

func TestAGoodKeyboardAndConnectionAreNotMentioned(t *testing.T) {
	withOneServer(t, func(t *testing.T, s *testServer) {
		p := s.play(sshtest.NewKey(t), "play zen", sshtest.Kitty())
		p.letPass(5 * time.Second)
		p.sees("SCORE")
		p.seesNo("keys", "ping")
	})
}

func TestMeNamesASuspendedSprintOfAnyLength(t *testing.T) {
	withOneServer(t, func(_ *testing.T, s *testServer) {
		p := s.play(s.keyNamed("ann"), "play sprint --lines 100")
		p.place(2)
		s.restart()
		s.prints(p.key, "me", "Suspended  sprint100")
	})
}
