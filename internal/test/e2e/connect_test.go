package e2e

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/arcade/follow"
	"github.com/sshtris/sshtris/internal/arcade/games"
	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/internal/door"
	"github.com/sshtris/sshtris/internal/test/expect"
)

const farAway = 300 * time.Millisecond

var (
	sprint   = catalog.Play{Mode: game.Sprint}
	marathon = catalog.Play{Mode: game.Marathon}
)

// lastGames returns the reason for each game in a player's history, newest first.
func (s *testServer) lastGames(key ssh.Signer) (reasons []game.Reason) {
	s.t.Helper()
	time.Sleep(time.Second)
	player, err := s.config.Store.Player(accountOf(key).Key)
	expect.NoError(s.t, err)
	for _, g := range player.Recent {
		reasons = append(reasons, g.Reason)
	}
	return reasons
}

func (s *testServer) hasGames(key ssh.Signer, want ...game.Reason) {
	s.t.Helper()
	expect.Equal(s.t, "the history", s.lastGames(key), want)
}

func TestAConnectedKeyShowsAtOnceAndItsGameIsRanked(t *testing.T) {
	withLinks(t, func(_ *testing.T, s *testServer) {
		ann := s.onLaptop(s.keyNamed("ann"), farAway, sprint)
		ann.isAnswered()
		ann.sees("ping 300 ms")
		ann.finish()
		ann.WaitFor("Saved as ann")
		ann.sees("to beat")
		ann.hangUp()
		s.hasGames(ann.key, game.NoReason)
	})
}

func TestEveryScreenWorksOverALink(t *testing.T) {
	withLinks(t, func(_ *testing.T, s *testServer) {
		bob := s.play(s.keyNamed("bob"), "play zen")
		ann := s.onLaptop(s.keyNamed("ann"), farAway, marathon)
		ann.lose()
		for _, step := range [][2]string{
			{"v", "REPLAY"}, {"q", "GAME OVER"}, {"b", "1 player"}, {"qq", "Hello, ann"},
			{right + up + up + enter, "WHO IS HERE"}, {enter, "Watching bob"}, {"qq" + up + up + enter, "Invite a friend"},
			{"b" + enter, "get ready"}, {"q" + enter + up + up + enter, "Starting in"}, {enter, "99 / 99"},
		} {
			ann.press(step[0])
			ann.WaitFor(step[1])
			ann.letPass(time.Second)
		}
		bob.hangUp()
	})
}

func TestASoloGameOutlivesTheConnectionAndIsSavedOnce(t *testing.T) {
	for name, fail := range map[string]func(*laptop){
		"cut":      (*laptop).cut,
		"silent":   (*laptop).blackOut,
		"restart":  func(l *laptop) { l.change(func() { l.down = true }); l.server.restart() },
		"and slow": func(l *laptop) { l.cut(); l.press("p"); l.letPass(games.HeldFor + time.Minute); l.press("p") },
	} {
		for _, mode := range []game.Mode{game.Marathon, game.Ultra, game.Daily} {
			if mode != game.Marathon && name == "and slow" || mode == game.Daily && name == "restart" {
				continue // Only Marathon can wait paused, and a stop ends a Daily.
			}
			t.Run(name+" "+mode.String(), func(t *testing.T) {
				withLinks(t, func(t *testing.T, s *testServer) {
					ann := s.onLaptop(s.keyNamed("ann"), farAway, catalog.Play{Mode: mode})
					ann.place(5)
					fail(ann)
					ann.place(40)
					ann.sees("OFFLINE")
					ann.restore()
					ann.place(3)
					ann.seesNo("OFFLINE")
					ann.topOut()
					ann.WaitFor("Saved as ann")
					s.hasGames(ann.key, game.NoReason)
					expect.Equal(t, "suspended", s.recordsOf(ann.key).Suspended, []string{})
				})
			})
		}
	}
}

func TestAGameThatEndsOfflineIsKeptButNotRanked(t *testing.T) {
	withLinks(t, func(_ *testing.T, s *testServer) {
		ann := s.onLaptop(s.keyNamed("ann"), farAway, catalog.Play{Mode: game.Ultra})
		ann.place(3)
		ann.cut()
		ann.lose()
		ann.letPass(2 * follow.Margin)
		ann.press("r")
		ann.sees("The connection is down")
		ann.restore()
		s.hasGames(ann.key, game.ClockBehind)
	})
}

func TestAReceiptThatWasLostComesAgain(t *testing.T) {
	withLinks(t, func(_ *testing.T, s *testServer) {
		ann := s.onLaptop(s.keyNamed("ann"), farAway, marathon)
		ann.press(tooManyDrops)
		ann.letPass(farAway / 2)
		ann.conn.dark.Store(true) // The result has come, and its receipt is about to leave.
		ann.blackOut()
		ann.letPass(10 * time.Second)
		ann.restore()
		ann.sees("Saved as ann")
		s.hasGames(ann.key, game.NoReason)
	})
}

func TestAGuestsGameOutlivesTheConnection(t *testing.T) {
	withLinks(t, func(_ *testing.T, s *testServer) {
		guest := s.onLaptop(nil, farAway, marathon)
		guest.place(3)
		guest.cut()
		guest.restore()
		guest.lose()
		guest.sees("Your first personal best", "you are a guest")
	})
}

func TestWhatIsDoneOfflineIsDeliveredOrOwnedUpTo(t *testing.T) {
	withLinks(t, func(t *testing.T, s *testServer) {
		ann := s.onLaptop(s.keyNamed("ann"), farAway, marathon)
		ann.cut()
		ann.place(4)
		ann.press("q")
		ann.pick("Settings")
		ann.press(right + "q")
		ann.hangUp()
		ann.sees("the server has your marathon game only as it stood", "settings were not saved")

		ann.change(func() { ann.down = false })
		status, err := ann.link.TryOnceMore(t.Context())
		expect.NoError(t, err)
		expect.Equal(t, "pieces", status.Resumable[0].Pieces, 4)
		expect.Equal(t, "settings", status.Player.Settings, map[string]string{"theme": "dark"})
	})
}

func TestAGameThatWentOnElsewhereIsNotRejoined(t *testing.T) {
	withLinks(t, func(_ *testing.T, s *testServer) {
		ann := s.onLaptop(s.keyNamed("ann"), farAway, marathon)
		ann.place(2)
		ann.cut()
		ann.place(2)
		elsewhere := s.open(ann.key, "resume")
		elsewhere.WaitFor("MARATHON")
		elsewhere.Type(" ")
		ann.restore()
		ann.sees("will not be saved")
		ann.lose()
		ann.sees("Not saved")
		elsewhere.Type(strings.Repeat(" s", 35))
		elsewhere.WaitFor("Saved as ann")
	})
}

func TestALinkComesBackOnlyAsTheSamePlayer(t *testing.T) {
	withLinks(t, func(_ *testing.T, s *testServer) {
		ann := s.onLaptop(s.keyNamed("ann"), farAway, marathon)
		ann.cut()
		ann.change(func() { ann.down, ann.dialsAs = false, nil })
		ann.WaitFor("another key")
		ann.sees("OFFLINE")
	})
}

func TestAConnectedPlayerDuelsAPlainOneAndTakesTheirSeatBack(t *testing.T) {
	for name, fail := range map[string]func(*laptop){"cut": (*laptop).cut, "silent": (*laptop).blackOut} {
		t.Run(name, func(t *testing.T) {
			withLinks(t, func(t *testing.T, s *testServer) {
				ann, bob := s.onLaptop(s.keyNamed("ann"), farAway, catalog.Duel{}), s.play(s.keyNamed("bob"), "duel")
				ann.awaitRound()
				ann.place(3)
				ann.letPass(farAway)
				fail(ann)
				ann.WaitFor("OFFLINE")
				ann.restore()
				expect.Equal(t, "pieces, as the server has them", ann.current().Pieces, 3)
				ann.isAnswered()
				bob.throwMatch()
				ann.sees("YOU WIN")
				s.hasRatings(annBeatBob)
			})
		})
	}
}

func TestGarbageCrossesALinkBothWays(t *testing.T) {
	withLinks(t, func(_ *testing.T, s *testServer) {
		ann := s.onLaptop(s.keyNamed("ann"), farAway, catalog.Bot{Level: 5})
		ann.awaitRound()
		for stats := ann.current().Stats; stats.Attacks < 2 || stats.Attack() == 0; stats = ann.current().Stats {
			ann.placePiece()
		}
		ann.letPass(time.Second)
		ann.isAnswered()
	})
}

func TestTheQueueARoomAndAViewerComeBackToo(t *testing.T) {
	withLinks(t, func(_ *testing.T, s *testServer) {
		cat := s.onLaptop(s.keyNamed("cat"), 0, catalog.NewRoom{})
		dan := s.play(s.keyNamed("dan"), "room "+regexp.MustCompile(`ROOM (\w+)`).FindStringSubmatch(cat.Text())[1])
		ann := s.onLaptop(s.keyNamed("ann"), 0, catalog.Duel{})
		eve := s.onLaptop(s.keyNamed("eve"), 0, catalog.Watch{Name: "ann"})
		for _, l := range []*laptop{cat, ann, eve} {
			l.blackOut()
			l.letPass(10 * time.Second)
			l.restore()
		}
		dan.sees("2 OF 16 SEATS", "cat is back")
		s.play(s.keyNamed("bob"), "duel")
		ann.WaitFor("get ready")
		eve.WaitFor("get ready")
	})
}

func TestKicksBansAndIdlenessEndALink(t *testing.T) {
	for why, end := range map[string]func(*testServer){
		"an admin has disconnected you": func(s *testServer) { s.asAdmin("kick ann") },
		"You are banned":                func(s *testServer) { s.asAdmin("ban ann") },
		door.ErrIdle.Error()[:20]:       func(*testServer) { time.Sleep(14 * time.Minute) },
	} {
		t.Run(why, func(t *testing.T) {
			withLinks(t, func(t *testing.T, s *testServer) {
				ann := s.onLaptop(s.keyNamed("ann"), farAway, marathon)
				ann.press(" p")
				for range 9 { // The laptop's own gate must not be the one to find it idle.
					ann.letPass(10 * time.Second)
					ann.press("\x1b[I")
				}
				end(s)
				expect.Equal(t, "status", ann.Wait(), 1)
				ann.sees(why)
				ann.seesNo("dropped")
				expect.NoError(t, ann.Restored())
			})
		})
	}
}

func TestAnotherProtocolIsAUsageError(t *testing.T) {
	withLinks(t, func(t *testing.T, s *testServer) {
		for _, command := range []string{"wire", "wire 1", "wire 99", "wire 2 a b"} {
			stdout, stderr, status := s.connect(nil).Run(command)
			expect.Equal(t, command, []any{stdout, status}, []any{"", 2})
			expect.Contains(t, stderr, "sshtris connect")
		}
		expect.Equal(t, "with a terminal", s.open(nil, "wire 2").Wait(), 2)
	})
}
