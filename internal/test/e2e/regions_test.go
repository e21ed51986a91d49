package e2e

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/nats-io/nats.go"
	"golang.org/x/crypto/ssh"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/test/sshtest"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/internal/wire/remote"
	"github.com/sshtris/sshtris/store"
)

const (
	homeTrip = 200 * time.Millisecond
	// toNotice is longer than any server takes to find that another has gone, or is back.
	toNotice = 10 * time.Second
)

// begin opens a screen, and waits out the distance and any countdown.
func (r *regions) begin(key ssh.Signer, command string) *player {
	r.t.Helper()
	p := r.playFrom(usualAddress, key, command)
	p.letPass(4 * time.Second)
	return p
}

// killHome stops the home as a kill would: nobody is told, and its file stays as it is now.
func (r *regions) killHome() {
	path := r.database()
	synctest.Wait()
	file, err := os.ReadFile(path)
	expect.NoError(r.t, err)
	r.homeNATS.Cut()
	r.stopHome()
	expect.NoError(r.t, os.WriteFile(path, file, 0o600))
}

var waysForTheHomeToGo = map[string]func(*regions){"stopped": func(r *regions) { r.stopHome() }, "killed": (*regions).killHome}

func withTheHomeGoing(t *testing.T, test func(t *testing.T, r *regions, homeGoes func())) {
	t.Parallel()
	for name, goes := range waysForTheHomeToGo {
		t.Run(name, func(t *testing.T) {
			withRegions(t, homeTrip, func(t *testing.T, r *regions) { test(t, r, func() { goes(r) }) })
		})
	}
}

func TestAKeyOnAnEdgeWaitsForNothing(t *testing.T) {
	withRegions(t, homeTrip, func(t *testing.T, r *regions) {
		solo, one := r.begin(sshtest.NewKey(t), "play marathon"), r.begin(sshtest.NewKey(t), "duel")
		r.enter(r.startEdge("iad"))
		other := r.begin(sshtest.NewKey(t), "duel")
		other.letPass(3 * time.Second)
		for _, p := range []*player{solo, one, other} {
			before, at := p.Text(), time.Now()
			if p.press(" "); p.Text() == before || p.current().Pieces != 1 || time.Since(at) != 0 {
				t.Errorf("a drop was not shown at once, but after %v:\n%s", time.Since(at), p.Text())
			}
		}
		for i := range 60 { // at every phase of the opponent's updates
			time.Sleep(131 * time.Millisecond)
			key, before := []string{left, right}[i%2], one.Text()
			other.Type(key)
			if one.press(key); one.Text() == before {
				t.Fatalf("move %d was not shown at once:\n%s", i, before)
			}
		}
		solo.seesNo(" ms") // The ping is the edge's, which is too short to mention.
		other.seesNo(" ms")
	})
}

func TestSoloGamesOutliveTheHome(t *testing.T) {
	withTheHomeGoing(t, func(t *testing.T, r *regions, homeGoes func()) {
		key, newKey := sshtest.NewKey(t), sshtest.NewKey(t)
		p := r.begin(key, "play classic")
		p.place(3)
		homeGoes()
		p.place(3)
		p.lose()
		p.letPass(toNotice)
		p.sees("Not saved yet", "It is safe")
		// That is more than a player's history holds, so the store alone could not tell a second copy.
		const more = 24
		for range more {
			p.press("r")
			p.letPass(3 * time.Second)
			p.lose()
		}
		p.letPass(time.Second)
		p.sees("Not saved yet", "It is safe")

		newcomer := r.begin(newKey, "play marathon")
		newcomer.place(4)
		leaver := r.begin(key, "play marathon")
		leaver.place(5)
		leaver.hangUp()
		leaver.sees("will be saved when it is back")
		r.refuse(key, "me", "out of reach")

		r.startHome()
		p.letPass(toNotice)
		p.sees("Saved as")
		expect.Equal(t, "games", r.recordsOf(key).Games, 1+more)
		expect.Equal(t, "pieces resumed", r.begin(key, "resume marathon").current().Pieces, 5)
		newcomer.lose()
		newcomer.sees("Saved as")
		newcomer.seesNo("Not ranked")
		expect.Equal(t, "the newcomer's games", r.recordsOf(newKey).Games, 1)

		r.killHome()
		r.startHome()
		p.letPass(toNotice)
		expect.Equal(t, "games after another crash", r.recordsOf(key).Games, 1+more)
	})
}

func TestAResultIsSavedThoughItsPlayerAndItsEdgeHaveGone(t *testing.T) {
	withRegions(t, homeTrip, func(t *testing.T, r *regions) {
		key := sshtest.NewKey(t)
		p := r.begin(key, "play classic")
		r.killHome()
		p.lose()
		r.edges[0].nats.Cut()
		r.nats.Restart()
		r.startHome()
		time.Sleep(toNotice)
		r.enterBy(r.homeListener)
		expect.Equal(t, "games", r.recordsOf(key).Games, 1)
	})
}

func TestAMatchIsVoidWhenTheHomeGoesAndTheLobbyComesBack(t *testing.T) {
	withTheHomeGoing(t, func(t *testing.T, r *regions, homeGoes func()) {
		one, other := r.begin(sshtest.NewKey(t), "duel"), r.begin(sshtest.NewKey(t), "duel")
		idler := r.begin(sshtest.NewKey(t), "")
		idler.pick("Lobby")
		idler.letPass(2 * time.Second)
		idler.sees("3 online")
		one.place(2)
		other.place(2)
		homeGoes()
		r.startHome()
		one.WaitFor("the match is void")
		r.begin(sshtest.NewKey(t), "")
		idler.letPass(toNotice)
		idler.sees("4 online")
		other.sees("UP NEXT")
		expect.Equal(t, "games", r.recordsOf(one.key).Games, 0)
	})
}

func TestTheDailyHasOneTryWithoutTheHome(t *testing.T) {
	withTheHomeGoing(t, func(t *testing.T, r *regions, homeGoes func()) {
		early, late := r.begin(sshtest.NewKey(t), "play daily"), sshtest.NewKey(t)
		queue := early.current().Next
		early.place(2)
		homeGoes()
		early.place(20)
		early.lose()

		first := r.begin(late, "play daily")
		expect.Equal(t, "the pieces", first.current().Next, queue)
		first.place(1)
		first.lose()
		first.letPass(time.Second)
		first.press("r")
		first.seesNo("ONE TRY")
		r.enter(r.startEdge("iad"))
		second := r.begin(late, "play daily")
		second.lose()

		r.startHome()
		second.letPass(toNotice)
		second.sees("Saved as", game.NotFirstTry.String())
		board := ask[[]struct{ Pieces int }](r.testServer, late, "scores daily")
		if len(board) != 2 || board[0].Pieces <= 22 {
			t.Errorf("the board is %v; want two games, and first the whole game of the player who began before the home went", board)
		}
	})
}

func TestAStoppingEdgeGivesADailyItsTryBack(t *testing.T) {
	withRegions(t, homeTrip, func(t *testing.T, r *regions) {
		p := r.begin(sshtest.NewKey(t), "play daily")
		p.place(3)
		expect.NoError(t, r.edges[0].stop())
		p.sees("you have your try back")
		r.enter(r.startEdge("iad"))
		again := r.begin(p.key, "play daily")
		again.lose()
		again.sees("Saved as")
		again.seesNo("Not ranked")
		expect.Equal(t, "games", r.recordsOf(p.key).Games, 1)
	})
}

func TestGamesAndSeatsMoveToAnotherEdge(t *testing.T) {
	t.Parallel()
	for name, goes := range map[string]func(*testing.T, *testEdge){
		"stopped": func(t *testing.T, e *testEdge) { expect.NoError(t, e.stop()) },
		"killed":  func(_ *testing.T, e *testEdge) { e.nats.Cut() },
	} {
		t.Run(name, func(t *testing.T) {
			withRegions(t, homeTrip, func(t *testing.T, r *regions) {
				solo, seated := r.begin(sshtest.NewKey(t), "play marathon"), r.begin(sshtest.NewKey(t), "duel")
				r.enter(r.startEdge("iad"))
				opponent := r.begin(sshtest.NewKey(t), "duel")
				solo.place(6)
				seated.place(2)
				solo.letPass(1500 * time.Millisecond)
				goes(t, r.edges[0])
				opponent.letPass(toNotice)

				expect.Equal(t, "pieces resumed", r.begin(solo.key, "resume").current().Pieces, 6)
				if back := r.begin(seated.key, "").current(); back.Mode != game.Duel || back.Pieces < 2 {
					t.Errorf("the seat came back with %d pieces of %s", back.Pieces, back.Mode)
				}
				r.edges[0].nats.Restore()
			})
		})
	}
}

func TestPlayGoesOnWithoutNATS(t *testing.T) {
	withRegions(t, homeTrip, func(t *testing.T, r *regions) {
		p, seated := r.begin(sshtest.NewKey(t), "play classic"), r.begin(sshtest.NewKey(t), "bot 1")
		seated.place(1)
		r.nats.Stop()
		p.place(3)
		p.lose()
		p.letPass(toNotice)
		p.sees("Not saved yet", "this server's memory")
		p.press("r")
		p.letPass(3 * time.Second)
		p.place(2)
		expect.Equal(t, "waiting", metricIn(r.edges[0].Monitor(), "waiting_games"), "1")
		expect.Equal(t, "the home", metricIn(r.edges[0].Monitor(), "home_up"), "0")

		r.nats.Restart()
		p.letPass(toNotice)
		expect.Equal(t, "the seat's game", seated.current().Mode, game.Duel)
		p.lose()
		p.sees("Saved as")
		expect.Equal(t, "games", r.recordsOf(p.key).Games, 2)
	})
}

func TestAnEdgeThatStopsWithoutNATSSaysWhatIsLost(t *testing.T) {
	withRegions(t, homeTrip, func(t *testing.T, r *regions) {
		p := r.begin(sshtest.NewKey(t), "play marathon")
		r.nats.Stop()
		p.place(2)
		p.letPass(toNotice)
		if err := r.edges[0].stop(); err == nil || !strings.Contains(err.Error(), "games lost") {
			t.Errorf("the edge stopped with %v", err)
		}
		r.edges = nil
		p.sees("unless this server stops first")
	})
}

func TestALostMessageIsHealed(t *testing.T) {
	withRegions(t, homeTrip, func(t *testing.T, r *regions) {
		p := r.begin(sshtest.NewKey(t), "play marathon")
		p.place(2)
		r.edges[0].nats.Lose("sshtris.tunnel.")
		p.place(10)
		p.letPass(toNotice)
		expect.Equal(t, "links", strings.Count(r.logs.String(), "msg=arrived"), 2)
		pieces := p.current().Pieces
		r.enterBy(r.homeListener)
		expect.Equal(t, "pieces that the home had followed", r.begin(p.key, "resume").current().Pieces, pieces)
	})
}

func TestAForgottenPlayerStaysForgottenThoughTheStreamHasTheirGame(t *testing.T) {
	withRegions(t, homeTrip, func(t *testing.T, r *regions) {
		key := sshtest.NewKey(t)
		r.run(key, "name alice")
		p := r.begin(key, "play classic")
		p.place(2)
		r.run(key, "forget --yes")
		p.lose()
		p.letPass(toNotice)
		p.sees("Not saved: your data was deleted")
		expect.Equal(t, "games", r.recordsOf(key).Games, 0)
	})
}

func TestAnEdgeKnowsTheBansWithoutTheHome(t *testing.T) {
	withRegions(t, homeTrip, func(t *testing.T, r *regions) {
		near := r.begin(sshtest.NewKey(t), "play zen")
		r.enter(r.startEdge("iad"))
		far := r.begin(sshtest.NewKey(t), "play zen")
		if reply := r.run(r.adminKey, "admin ban 192.0.2.1 spam"); !strings.Contains(reply, "Sessions ended: 2.") {
			t.Errorf("the ban says %q", reply)
		}
		for _, p := range []*player{near, far} {
			p.Wait()
			p.sees("You are banned from this server: spam")
		}
		r.killHome()
		r.enter(r.startEdge("gru"))
		r.begin(sshtest.NewKey(t), "play zen").sees("You are banned")
		r.begin(r.adminKey, "play zen").current()
	})
}

func TestTheHomeListsItsEdges(t *testing.T) {
	withRegions(t, homeTrip, func(t *testing.T, r *regions) {
		r.startEdge("iad")
		p := r.begin(sshtest.NewKey(t), "play zen")
		type stats struct {
			Edges []struct {
				Region, Name, Version string
				Connections           int
			}
		}
		expect.Equal(t, "the edges", fmt.Sprint(ask[stats](r.testServer, r.adminKey, "admin stats").Edges), "[{iad machine-iad test 0} {syd machine-syd test 1}]")
		expect.Equal(t, "the metric", metricIn(r.Monitor(), `edge_connections{edge="machine-iad",edge_region="iad",version="test"}`), "0")
		r.edges[1].nats.Cut()
		p.letPass(toNotice)
		if text := r.run(r.adminKey, "admin stats"); !strings.Contains(text, "Edge syd") || strings.Contains(text, "iad") {
			t.Errorf("with one edge gone, admin stats says:\n%s", text)
		}
		r.run(r.adminKey, "admin kick "+r.recordsOf(p.key).Name)
		p.Wait()
		p.sees("an admin has disconnected you")
	})
}

func TestABackupThroughAnEdgeIsLargerThanAMessage(t *testing.T) {
	withRegions(t, homeTrip, func(t *testing.T, r *regions) {
		for i := range 100 {
			ban := store.Ban{Target: fmt.Sprint("target", i)}
			for k := range 256 {
				ban.Keys = append(ban.Keys, store.Key(fmt.Sprintf("%050d", i<<8+k)))
			}
			expect.NoError(t, r.config.Store.Ban(ban))
		}
		backup, path := r.run(r.adminKey, "admin backup"), filepath.Join(r.dir, "backup")
		if len(backup) < 1<<20 {
			t.Fatalf("the backup has only %d bytes", len(backup))
		}
		expect.NoError(t, os.WriteFile(path, []byte(backup), 0o600))
		_, err := store.Check(path)
		expect.NoError(t, err)
	})
}

func TestViewersOnManyEdgesShareOneFeed(t *testing.T) {
	withRegions(t, homeTrip, func(t *testing.T, r *regions) {
		key := sshtest.NewKey(t)
		r.run(key, "name alice")
		p := r.begin(key, "play zen")
		var published atomic.Int64
		_, err := r.nats.Connect(0, r.config.Log).Subscribe("sshtris.watch.>", func(*nats.Msg) { published.Add(1) })
		expect.NoError(t, err)
		var viewers []*player
		for i := range 8 {
			if i == 4 {
				r.enter(r.startEdge("iad"))
			}
			viewer := r.playFrom(usualAddress, nil, "watch alice")
			viewer.letPass(307 * time.Millisecond)
			viewers = append(viewers, viewer)
		}
		p.letPass(3 * time.Second)
		published.Store(0)
		p.place(4)
		p.letPass(time.Second)
		if n := published.Load(); n == 0 || n > 2*25+1 {
			t.Errorf("the well was published %d times in two seconds", n)
		}
		p.sees("8 watching")
		score := fmt.Sprint(" ", p.current().Score, " ")
		for _, viewer := range viewers {
			viewer.sees(score)
		}
		p.hangUp()
		time.Sleep(time.Second)
		for _, viewer := range viewers {
			viewer.sees("alice has left")
		}
	})
}

func TestAConnectClientOnAnEdgeCannotReportAGameAsAnEdgeDoes(t *testing.T) {
	withRegions(t, homeTrip, func(t *testing.T, r *regions) {
		key, stage := sshtest.NewKey(t), game.New(game.Setup{Mode: game.Classic, Seed: 1})
		for !stage.Over() {
			stage.Do(stage.Now()+time.Second, game.HardDrop)
		}
		woken := make(chan struct{}, 1)
		link, err := remote.Connect(t.Context(), remote.Config{
			Dial: func(_ context.Context, replaces string) (io.ReadWriteCloser, error) {
				conn, err := r.dial()
				expect.NoError(t, err)
				return openStream(t, conn, key, strings.Join(remote.Command(replaces), " "))
			},
			Wake: func() {
				select {
				case woken <- struct{}{}:
				default:
				}
			},
			End: func(error) {},
		})
		expect.NoError(t, err)
		link.Poll()
		link.Send(&wire.Ask{Tag: 1, Request: &wire.RejoinGame{Game: 1, Mode: game.Classic, Report: &wire.EdgeReport{Recording: stage.Recording()}}})
		time.Sleep(time.Second)
		if answer, _ := link.Poll()[0].(*wire.Answer); answer == nil || answer.Refusal == "" {
			t.Errorf("the answer is %+v", answer)
		}
		wire.LeaveAndWait(link, false, woken)
		expect.NoError(t, link.Close())
		expect.Equal(t, "games", r.recordsOf(key).Games, 0)
	})
}

func TestASlowNATSCostsNoGame(t *testing.T) {
	withRegions(t, 4*time.Second, func(t *testing.T, r *regions) {
		p := r.begin(sshtest.NewKey(t), "play classic")
		p.letPass(toNotice)
		p.place(3)
		p.lose()
		p.seesNo("Saved as")
		p.letPass(toNotice)
		p.sees("Saved as")
		expect.Equal(t, "games", r.recordsOf(p.key).Games, 1)
	})
}

func TestAnEdgeIsSentARivalsMovesAndLittleElse(t *testing.T) {
	withRegions(t, 0, func(t *testing.T, r *regions) {
		one, other := r.begin(sshtest.NewKey(t), "duel"), r.begin(sshtest.NewKey(t), "duel")
		other.letPass(3 * time.Second)
		for i := range 6 {
			before := one.Text()
			other.press([]string{left, right}[i%2])
			if one.letPass(160 * time.Millisecond); one.Text() == before { // two batches and a frame
				t.Fatalf("the rival's move %d was not shown:\n%s", i, before)
			}
		}
		var messages atomic.Int64
		_, err := r.nats.Connect(0, r.config.Log).Subscribe("sshtris.tunnel.*.edge", func(*nats.Msg) { messages.Add(1) })
		expect.NoError(t, err)
		one.letPass(2 * time.Second)
		if n := messages.Load(); n < 10 || n > 30 {
			t.Errorf("two idle duellists were sent %d messages in two seconds, and asked for the room 80 times", n)
		}
	})
}
