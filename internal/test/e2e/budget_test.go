package e2e

import (
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/crypto/ssh"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/server"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/test/sshtest"
	"github.com/sshtris/sshtris/store"
)

const (
	budgetWindow = 10 * time.Second
	stepCost     = 10 * time.Millisecond
)

// A slowMachine takes stepCost for every step of work that is measured.
type slowMachine struct{ readings atomic.Int64 }

func (m *slowMachine) meter() time.Duration  { return time.Duration(m.readings.Add(1)) * stepCost }
func (m *slowMachine) runs(c *server.Config) { c.Meter = m.meter }
func (m *slowMachine) used() time.Duration   { return time.Duration(m.readings.Load()/2) * stepCost }

// slowed returns the seconds of waiting that the metrics show for a budget.
func (s *testServer) slowed(budget string) float64 {
	s.t.Helper()
	return s.measure(`slowed_seconds_total{budget="` + budget + `"}`)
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

func TestEveryPathDrawsOnTheBudget(t *testing.T) {
	typing := func(command, keys string) func(*sshtest.Client, store.ID) {
		return func(c *sshtest.Client, id store.ID) {
			c.Open(strings.ReplaceAll(command, "ID", id.String())).Type(keys)
		}
	}
	running := func(command string) func(*sshtest.Client, store.ID) {
		return func(c *sshtest.Client, id store.ID) {
			go func() {
				for session, err := c.NewSession(); err == nil; session, err = c.NewSession() {
					_ = session.Run(strings.ReplaceAll(command, "ID", id.String())) // The last is cut off.
				}
			}()
		}
	}
	for name, start := range map[string]func(*sshtest.Client, store.ID){
		"menu keys": typing("", strings.Repeat("\x1b[B\x1b[A", 200)),
		"retries":   typing("play sprint", strings.Repeat("r ", 200)),
		"a seek":    typing("replay ID", "9"),
		"a resume":  typing("resume", ""),
		"casts":     running("replay ID --cast"),
		"replays":   running("replay ID --json"),
		"exports":   running("export"),
		"scores":    running("scores"),
	} {
		t.Run(name, func(t *testing.T) {
			var machine slowMachine
			withOneServer(t, func(t *testing.T, s *testServer) {
				key := sshtest.NewKey(t)
				start(s.connect(key), s.storeLongZen(key))
				time.Sleep(budgetWindow)
				synctest.Wait()
				if used, waited := machine.used(), s.slowed("connection"); used > budgetWindow/10 || waited < 8 {
					t.Errorf("it got %v of work, and waited for %g s", used, waited)
				}
			}, machine.runs)
		})
	}
}

func TestAnAddressIsSlowedAndItsAdminIsNot(t *testing.T) {
	var machine slowMachine
	withOneServer(t, func(t *testing.T, s *testServer) {
		key, admin := sshtest.NewKey(t), s.connect(s.adminKey)
		id := s.storeLongZen(key)
		var clients []*sshtest.Client
		for range 10 { // before any of them spends what the others need to log in
			clients = append(clients, s.connect(key))
		}
		var greedy []*sshtest.Screen
		for _, client := range clients {
			greedy = append(greedy, client.Open(fmt.Sprint("replay ", id)))
		}
		before := machine.used()
		for _, screen := range greedy {
			screen.Type("9")
		}
		time.Sleep(budgetWindow)
		synctest.Wait()
		if used, waited := machine.used()-before, s.slowed("address"); used > budgetWindow/4 || waited == 0 {
			t.Errorf("it got %v of work, and waited for %g s", used, waited)
		}

		began := time.Now()
		stdout, _, _ := admin.Run(fmt.Sprint("replay ", id, " --json"))
		expect.Contains(t, stdout, `"board"`)
		expect.Equal(t, "the admin's wait", time.Since(began), 0)
	}, limitingAddresses, machine.runs)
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
