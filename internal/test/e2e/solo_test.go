package e2e

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/test/sshtest"
	"github.com/sshtris/sshtris/store"
)

func TestAClassicBestSurvivesARestart(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		p := s.play(sshtest.NewKey(t), "")
		p.sees(p.name)
		p.pick("Classic")
		p.topOut()
		p.sees("GAME OVER", "personal best", "to beat", "Saved")
		played := s.lastGame(p.key)

		s.restart()
		me := s.recordsOf(p.key)
		if best := me.Best["classic"]; best != played || best.Score == 0 || !best.Ranked || me.Games != 1 || me.Name != p.name {
			t.Errorf("after the restart the player is %+v, want %s with a best of %+v", me, p.name, played)
		}
		if got, want := ask[[]printedRow](s, nil, "scores classic"), []printedRow{{played, 1, p.name}}; !slices.Equal(got, want) {
			t.Errorf("the board is %+v, want %+v", got, want)
		}
		p = s.play(p.key, "")
		p.pick("Your records")
		p.sees("Classic", "replay "+played.Replay)
	})
}

func TestAResultIsComparedWithTheBest(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		key := sshtest.NewKey(t)
		first := s.loseGame(key, "marathon")
		p := s.play(key, "play marathon")
		p.place(30)
		p.topOut()
		best := s.lastGame(key)
		p.sees("New personal best", fmt.Sprintf("%+d", best.Score-first.Score))

		p.letPass(time.Second)
		p.press("r")
		p.lose()
		p.sees(fmt.Sprint("Personal best ", best.Score), fmt.Sprint(s.lastGame(key).Score-best.Score))
		if me := s.recordsOf(key); me.Best["marathon"] != best || len(me.Recent) != 3 || me.Recent[2] != first {
			t.Errorf("the player is %+v, want three games, newest first, and a best of %+v", me, best)
		}
	})
}

func TestPauseHidesTheWellAndStopsTheClock(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		p := s.play(sshtest.NewKey(t), "play classic")
		p.press("   ")
		p.sees("██")
		p.press("p")
		p.sees("PAUSED")
		p.seesNo("██", "░░")

		before := p.current()
		p.press(left + " ")
		p.letPass(time.Minute)
		p.press("p")
		p.sees("██")
		if after := p.current(); after != before {
			t.Errorf("the game went on while paused, from %v to %v", before.Time, after.Time)
		}
	})
}

func TestRetryStartsAgainAndRecordsNothing(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		p := s.play(sshtest.NewKey(t), "play marathon --seed 7")
		fresh := p.current()
		p.place(5)
		p.press("r")
		if again := p.current(); again != fresh {
			t.Errorf("after r the game is %+v, want the same seed from the start", again.Stats)
		}
		p.press(" ")
		if pieces := p.current().Pieces; pieces != 1 {
			t.Errorf("the first drop after r left %d pieces placed", pieces)
		}
		p.press("r")
		p.hangUp()
		if me := s.recordsOf(p.key); me.Games != 0 || len(me.Recent) != 0 || len(me.Suspended) != 0 {
			t.Errorf("retrying left %+v", me)
		}
	})
}

func TestKeysInFlightDoNotDismissTheResult(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		p := s.play(sshtest.NewKey(t), "play classic")
		p.press(tooManyDrops + "r" + enter + "q")
		for range 10 {
			p.letPass(200 * time.Millisecond)
			p.press(" " + left + enter)
		}
		p.sees("GAME OVER")
		p.letPass(time.Second)
		p.press("q")
		p.sees("UP NEXT")
	})
}

func TestAResultIsSavedThoughThePlayerIsGone(t *testing.T) {
	for name, end := range map[string]func(*player){
		"cut as the game ends":    func(p *player) { p.Type(tooManyDrops); p.WaitFor("GAME OVER"); p.client.Cut() },
		"Ctrl+C in the same keys": func(p *player) { p.Type(tooManyDrops + ctrlC); p.Wait() },
	} {
		t.Run(name, func(t *testing.T) {
			withServer(t, func(t *testing.T, s *testServer) {
				p := s.play(sshtest.NewKey(t), "play classic")
				end(p)
				s.restart()
				if me := s.recordsOf(p.key); me.Best["classic"].Score == 0 || len(me.Suspended) != 0 {
					t.Errorf("the player is %+v, want a classic best and nothing suspended", me)
				}
			})
		})
	}
}

func TestAnUnrankedGameSaysWhy(t *testing.T) {
	for _, c := range []struct {
		command, why string
		play         func(*player)
	}{
		{"play marathon --seed 0", "the seed was chosen", (*player).lose},
		{"play sprint", "not finished", (*player).lose},
		{"play ultra", "paused", func(p *player) { p.place(2); p.press("pp"); p.lose() }},
		{"play dig", "paused", func(p *player) { p.place(2); p.press("pp"); p.finish() }},
	} {
		t.Run(c.command, func(t *testing.T) {
			withServer(t, func(t *testing.T, s *testServer) {
				p := s.play(sshtest.NewKey(t), c.command)
				c.play(p)
				p.sees("Not ranked", c.why, "Saved")
				me, last := s.recordsOf(p.key), s.lastGame(p.key)
				if last.Ranked || !strings.Contains(last.Unranked, c.why) || len(me.Best) != 0 || len(s.namesOn(last.Mode)) != 0 {
					t.Errorf("the player is %+v, want one game that is on no board", me)
				}
			})
		})
	}
}

func TestAPausedMarathonIsStillRanked(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		p := s.play(sshtest.NewKey(t), "play marathon")
		p.place(2)
		p.press("pp")
		p.lose()
		p.sees("to beat")
	})
}

func TestASprintShowsThePaceAgainstTheBest(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		p := s.play(sshtest.NewKey(t), "play sprint")
		p.sees("0 / 40")
		p.seesNo("PACE")
		p.finish()
		p.letPass(time.Second)
		p.press("\t")
		p.sees("SPRINT COMPLETE", "to beat", "Saved", "Finesse")
		ms := s.lastGame(p.key).MS
		p.sees(fmt.Sprintf("%d:%02d.%03d", ms/60_000, ms/1000%60, ms%1000))

		p.letPass(time.Second)
		p.press("r")
		for p.current().Lines == 0 {
			p.letPass(3 * time.Second)
			p.placePiece()
		}
		if !regexp.MustCompile(`PACE.*\n.*\+\d+\.\d`).MatchString(p.Text()) {
			t.Errorf("a slow run is not shown to be behind:\n%s", p.Text())
		}
	})
}

func TestTheOwnRowIsShownWhereverItRanks(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		const rivals = 120
		stage := game.New(game.Setup{Mode: game.Marathon})
		stage.Do(time.Second, game.Stop)
		var saves sync.WaitGroup
		for i := range rivals {
			result := stage.Result()
			result.Score = 10_000 + i
			finished := store.Solo{Serial: 1, Result: result, Recording: stage.Recording(), At: time.Now()}
			saves.Go(func() {
				if _, err := s.config.Store.Save(store.Account{Key: store.Key(fmt.Sprint("SHA256:rival", i))}, finished); err != nil {
					t.Error(err)
				}
			})
		}
		saves.Wait()

		p := s.play(sshtest.NewKey(t), "play marathon")
		p.lose()
		p.sees("Rank 121 of 121")
		p.press("b")
		own := regexp.MustCompile(`121 +` + p.name + `.*you`)
		for _, shown := range []string{p.Text(), s.run(p.key, "scores marathon")} {
			if !own.MatchString(shown) {
				t.Errorf("the player's row is missing:\n%s", shown)
			}
		}
		if ten, three := s.namesOn("marathon"), s.namesOn("marathon --limit 3"); len(ten) != 10 || !slices.Equal(three, ten[:3]) {
			t.Errorf("the top ten are %v and the top three %v", ten, three)
		}
	})
}

func TestZenUndoesChangesSpeedAndNeverEnds(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		p := s.play(sshtest.NewKey(t), "play zen")
		p.place(3)
		before := p.current()
		p.press(" u")
		if after := p.current(); after.Field != before.Field || after.Block.Kind != before.Block.Kind || after.Next != before.Next {
			t.Error("undo did not take the piece back")
		}
		p.press(ctrlZ + ctrlZ + ctrlY)
		expect.Equal(t, "pieces after two more undos and a redo", p.current().Pieces, 2)

		p.press("---")
		before = p.current()
		p.letPass(10 * time.Second)
		if after := p.current(); after.Level != 0 || after.Block != before.Block {
			t.Errorf("at level %d the piece went from %+v to %+v, want no gravity", after.Level, before.Block, after.Block)
		}
		p.press(strings.Repeat("+", 25))
		if level := p.current().Level; level != 20 {
			t.Errorf("the top level is %d, want 20", level)
		}
		p.lose()
		if pieces := p.current().Pieces; pieces < 35 {
			t.Errorf("only %d pieces were placed", pieces)
		}
	})
}

// dealt is the pieces that a game has shown so far.
func dealt(s game.Snapshot) string { return fmt.Sprint(s.Block.Kind, s.Next) }

func TestTheDailyDealsEveryoneTheSamePieces(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		pieces := func() string {
			p := s.play(sshtest.NewKey(t), "play daily")
			defer p.hangUp()
			first := dealt(p.current())
			p.press("      ")
			return first + dealt(p.current())
		}
		morning := pieces()
		s.restart()
		time.Sleep(23 * time.Hour)
		if evening := pieces(); evening != morning {
			t.Errorf("one day dealt %s and %s", morning, evening)
		}
		time.Sleep(time.Hour)
		if next := pieces(); next == morning {
			t.Errorf("two days both dealt %s", next)
		}
	})
}

func TestTheDailyHasOneTry(t *testing.T) {
	for name, leave := range map[string]func(*player){
		"quit":   func(p *player) { p.press("q" + enter); p.sees("to beat") },
		"retry":  func(p *player) { p.press("r" + enter) },
		"Ctrl+C": (*player).hangUp,
		"drop":   func(p *player) { p.client.Cut() },
	} {
		t.Run(name, func(t *testing.T) {
			withServer(t, func(t *testing.T, s *testServer) {
				p := s.play(sshtest.NewKey(t), "play daily")
				p.letPass(5 * time.Second)
				p.press("q") // looking is not a try
				p.pick("Daily")
				p.place(3)
				score := p.current().Score
				leave(p)
				p.letPass(time.Second)

				p = s.play(p.key, "")
				p.pointAt("Daily")
				p.sees("today's try")
				p.press(enter)
				p.place(10)
				p.press("q" + enter)
				p.sees("Not ranked", "first try")
				rows := ask[[]printedRow](s, nil, "scores daily --today")
				if len(rows) != 1 || rows[0].Score != score {
					t.Errorf("the board is %+v, want the first try's %d", rows, score)
				}
				if me := s.recordsOf(p.key); me.Games != 2 || len(me.Suspended) != 0 {
					t.Errorf("the player is %+v, want two games and none suspended", me)
				}
			})
		})
	}
}

func TestTheDailyTryIsSpentAtTheFirstInput(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		first := s.play(sshtest.NewKey(t), "play daily")
		first.press(left)
		second := s.play(first.key, "play daily")
		second.lose()
		second.sees("Not ranked", "first try")
		first.lose()
		first.sees("to beat")
	})
}

func TestTheDailyAsksFirstAndNeverPauses(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		p := s.play(sshtest.NewKey(t), "play daily")
		p.press(" ")
		for _, key := range []string{"q", "r"} {
			pieces := p.current().Pieces
			p.press(key + " ")
			p.sees("End this Daily")
			p.press("n")
			p.seesNo("End this Daily")
			if got := p.current().Pieces; got != pieces+1 {
				t.Errorf("while %s asked, the pieces went from %d to %d", key, pieces, got)
			}
		}
		p.press("p?")
		p.sees("cannot be paused")
		p.Resize(40, 10)
		p.letPass(10 * time.Second)
		if at := p.current().Time; at != 10*time.Second {
			t.Errorf("after 10 s the clock reads %v", at)
		}
	})
}

func TestADailyBelongsToTheDayOnWhichItBegan(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		time.Sleep(24*time.Hour - 2*time.Second)
		p := s.play(sshtest.NewKey(t), "play daily")
		p.place(20)
		p.press("q" + enter)
		if last := s.lastGame(p.key); !last.Ranked || last.At.Day() != 1 || len(s.namesOn("daily --today")) != 0 {
			t.Errorf("the game is %+v, want it ranked on the day before", last)
		}
		if next := s.loseGame(p.key, "daily"); !next.Ranked || len(s.namesOn("daily --today")) != 1 {
			t.Errorf("the new day's try is %+v, want it ranked", next)
		}
	})
}
