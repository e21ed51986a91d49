package e2e

import (
	"strings"
	"testing"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/test/sshtest"
	"github.com/sshtris/sshtris/store"
)

func TestGoldenGames(t *testing.T) {
	for _, mode := range []string{"classic", "marathon", "sprint", "ultra", "dig", "daily", "zen"} {
		t.Run(mode, func(t *testing.T) {
			withServer(t, func(t *testing.T, s *testServer) {
				p := s.play(fixedKey(t), "play "+mode+" --seed 1")
				if mode == "classic" {
					p.press("aaaaaaaasddddddddsaaswsds")
				} else {
					p.place(17)
				}
				p.letPass(3 * time.Second)
				p.looksLike(mode)
			})
		})
	}
}

func TestGoldenScreens(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		key := fixedKey(t)
		// A game with a chosen seed is unranked, so the bests go straight to the store.
		for i, owner := range []string{"SHA256:first", fingerprintOf(key), "SHA256:third"} {
			stage := game.New(game.Setup{Mode: game.Marathon, Seed: uint64(i)})
			for !stage.Over() {
				stage.Do(stage.Now()+time.Second, game.HardDrop)
			}
			_, err := s.config.Store.Save(store.Account{Key: store.Key(owner)}, store.Solo{Result: stage.Result(), Recording: stage.Recording(), At: time.Now()})
			expect.NoError(t, err)
			time.Sleep(time.Hour)
		}

		p := s.play(key, "play sprint --seed 1")
		p.letPass(time.Second)
		p.looksLike("countdown")
		p.place(10)
		p.press("p")
		p.looksLike("pause")
		p.press("r")
		p.finish()
		p.looksLike("result-first")
		p.letPass(time.Second)
		p.press("\t")
		p.looksLike("result")
		p.press("v")
		p.press("5 ")
		p.looksLike("replay")
		p.press("qq")
		p.looksLike("menu")
		for _, screen := range [][2]string{{"Leaderboards", "leaderboard"}, {"Your records", "records"}, {"Settings", "settings"}, {"Help", "help"}} {
			p.pick(screen[0])
			p.looksLike(screen[1])
			p.press("q")
		}
	})
}

func TestASmallWindowPausesTheGameAndSaysWhatItNeeds(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		p := s.play(sshtest.NewKey(t), "play classic", sshtest.Size(30, 20))
		p.letPass(time.Minute)
		p.sees("40×20")
		p.resize(80, 24)
		p.sees("PAUSED")
		p.press("p ")

		for _, size := range [][2]int{{1, 1}, {39, 24}, {80, 19}} {
			p.resize(size[0], size[1])
			p.press("p ")
			p.letPass(time.Minute)
		}
		p.sees("40×20")
		p.resize(80, 23) // under tmux's status line
		p.sees("PAUSED")
		if after := p.current(); after.Pieces != 1 || after.Time > time.Second {
			t.Errorf("the game ran unseen, to %d pieces at %v", after.Pieces, after.Time)
		}
	})
}

func TestWindowsOfAnySize(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		show := func(width, height int) *player {
			p := s.play(sshtest.NewKey(t), "play sprint --seed 1", sshtest.Size(width, height))
			p.press(" ")
			p.letPass(300 * time.Millisecond) // for the drop's trail to go
			return p
		}
		standard := show(80, 24).Text()
		if unknown := show(0, 0).Text(); unknown != standard {
			t.Errorf("a window of size 0 shows\n%s\nwant\n%s", unknown, standard)
		}
		show(200, 60).sees("┗" + strings.Repeat("━", 40) + "┛")
		huge := show(1<<31-1, 1<<31-1)
		huge.sees("SPRINT", "┗"+strings.Repeat("━", 40)+"┛")

		p := show(120, 50)
		p.resize(80, 24)
		p.sees(standard)
	})
}

func TestEveryWayOutRestoresTheTerminal(t *testing.T) {
	for name, leave := range map[string]func(*testServer, *player){
		"q":           func(_ *testServer, p *player) { p.press("qq") },
		"Quit":        func(_ *testServer, p *player) { p.press("q"); p.pick("Quit") },
		"Ctrl+C":      func(_ *testServer, p *player) { p.press(ctrlC) },
		"server stop": func(s *testServer, p *player) { s.stop(); p.sees("server is stopping") },
	} {
		t.Run(name, func(t *testing.T) {
			withServer(t, func(t *testing.T, s *testServer) {
				p := s.play(sshtest.NewKey(t), "play marathon", sshtest.Kitty())
				p.press(" ")
				if p.Restored() == nil {
					t.Fatal("the game changed none of the terminal's modes")
				}
				began := time.Now()
				leave(s, p)
				if status, took := p.Wait(), time.Since(began); status != 0 || took > 5*time.Second {
					t.Errorf("the session ended with status %d after %v", status, took)
				}
				expect.NoError(t, p.Restored())
				p.seesNo("NEXT", "VERSUS")
			})
		})
	}
}

func TestAStillScreenWritesNothing(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		p := s.play(sshtest.NewKey(t), "")
		still := func(screen string) {
			p.letPass(5 * time.Second)
			before := len(p.Raw())
			p.letPass(10 * time.Minute)
			if extra := p.Raw()[before:]; extra != "" {
				t.Errorf("the idle %s wrote %q", screen, extra)
			}
		}
		still("menu")
		p.pick("Classic")
		p.press(" p")
		still("pause")
		p.press("p")
		p.lose()
		still("result")
	})
}

func TestAClearIsCalledOut(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		p := s.play(sshtest.NewKey(t), "play marathon --seed 1")
		for p.current().Lines == 0 {
			p.placePiece()
		}
		callout := []string{1: "SINGLE", "DOUBLE", "TRIPLE", "QUAD"}[p.current().Lines]
		p.sees(callout)
		p.letPass(3 * time.Second)
		p.seesNo(callout)
	})
}
