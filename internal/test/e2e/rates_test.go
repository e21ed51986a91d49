package e2e

import (
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/test/sshtest"
	"github.com/sshtris/sshtris/store"
)

// slowed returns the seconds of waiting that the metrics show for a connection or an address.
func (s *testServer) slowed(scope string) float64 {
	s.t.Helper()
	return s.measure(`slowed_seconds_total{budget="` + scope + `"}`)
}

// storeLongZen gives a key a saved game and a suspended one, which each take a
// hundred steps to play back.
func (s *testServer) storeLongZen(key ssh.Signer) store.ID {
	stage := game.New(game.Setup{Mode: game.Zen})
	for i := range 100_000 {
		stage.Do(time.Duration(i/30_000)*time.Second, game.Left+game.Action(i%2))
	}
	account := accountOf(key)
	solo := store.Solo{Result: stage.Result(), Recording: stage.Recording(), At: time.Now()}
	saved, err := s.config.Store.Save(account, solo)
	expect.NoError(s.t, err)
	expect.NoError(s.t, s.config.Store.Suspend(account, solo))
	return saved.Game.ID
}

func TestASeekThatTakesManyStepsArrives(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		key := sshtest.NewKey(t)
		screen := s.open(key, fmt.Sprint("replay ", s.storeLongZen(key)))
		screen.WaitFor("REPLAY")
		screen.Type(" 9")
		screen.WaitUntil("the well's clock at 0:02", func(text string) bool { return strings.Count(text, "0:02") == 2 })
	})
}

func TestAFloodOfKeysDoesNotPadARecording(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		key := sshtest.NewKey(t)
		p := s.play(key, "play marathon")
		p.place(1)
		p.Type(strings.Repeat("xz", 1000))
		time.Sleep(2 * time.Second)
		if s.slowed("connection") == 0 {
			t.Error("the keys were not slowed")
		}
		time.Sleep(5 * time.Second)
		p.place(1)
		p.hangUp()
		s.hasSuspended(key, "marathon")
		_, recording, err := s.config.Store.Resume(accountOf(key).Key, game.Marathon)
		expect.NoError(t, err)
		replay, err := game.NewReplay(recording)
		expect.NoError(t, err)
		most, inSecond := 0, map[time.Duration]int{}
		replay.OnAction(func(game.Action) {
			second := replay.Snapshot().Time / time.Second
			inSecond[second]++
			most = max(most, inSecond[second])
		})
		if replay.Seek(replay.Length()); most < 300 || most > game.MaxInputsPerSecond {
			t.Errorf("one second has %d inputs", most)
		}
	})
}

func TestTwentyPlayersAtOneAddressAreNeverSlowed(t *testing.T) {
	withOneServer(t, func(t *testing.T, s *testServer) {
		var playing sync.WaitGroup
		for i := range 20 {
			screen := s.open(sshtest.NewKey(t), []string{"play marathon", "royale", "duel", "bot 3", ""}[i%5])
			playing.Go(func() {
				for i := range 120 { // twelve a second
					screen.Type([]string{"\x1b[D", "\x1b[C", "\x1b[A"}[i%3])
					time.Sleep(time.Second / 12)
				}
			})
		}
		playing.Wait()
		expect.Equal(t, "seconds of waiting", s.slowed("connection")+s.slowed("address"), 0)
	}, limitingAddresses)
}
