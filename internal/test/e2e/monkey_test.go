package e2e

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/crypto/ssh"

	"github.com/sshtris/sshtris/internal/arcade/room"
	"github.com/sshtris/sshtris/internal/server"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/test/sshtest"
	"github.com/sshtris/sshtris/store"
)

var monkeySeeds = flag.Uint64("monkey.seeds", 1, "how many troops of monkeys to let loose")

var (
	monkeyKeys = []string{
		enter, enter, enter, enter, enter, enter, left, left, right, right, right, up, up, down, down, down, down,
		" ", " ", strings.Repeat(" ", 25), "q", "q", "q" + enter, "r", "r" + enter, "y", "n", "p", "?", "t", "v", "b", "x", "o", "c", "z", "a", "u", ctrlZ, ctrlY, "w", "d",
		",", ".", "/", "0", "1", "3", "5", "9", "+", "-", "\t", "\x7f", "\x1b", "é", "世", "\x00",
		"\x1b[O", "\x1b[I", "\x1b[1;1:3D", "\x1b[1;1:2C", "\x1b[32;1:3u", "\x1b[?3u", "\x1b[1;2D", "\x1b[5~", "\x1b[6~", "\x1b[H", "\x1b[F", "\x1b[3~",
		"\x1b]11;rgb:ffff/ffff/ffff\a", pasted("paste"), "\x1b[",
		"й", "я", "\xeb", "\x1bb", shiftDown, shiftUp, ctrlDown, "\x1b[2;9R",
	}
	monkeySizes = [][2]int{{80, 24}, {80, 24}, {80, 24}, {80, 23}, {81, 25}, {132, 50}, {80, 60}, {200, 24}, {79, 24}, {30, 8}, {1, 1}}
)

// A monkey is a client that does anything at all.
type monkey struct {
	key    ssh.Signer
	client *sshtest.Client
	screen *sshtest.Screen
}

// The server must not panic, leave anything behind or store what it cannot check.
// The seed fixes the keys and sizes, but not the order in which sessions are served,
// so a failure may take several runs to see again.
func TestMonkeys(t *testing.T) {
	for seed := range *monkeySeeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			withServer(t, func(t *testing.T, s *testServer) {
				random := rand.New(rand.NewPCG(seed, 0))
				shared := s.keyNamed("ann")
				troop := []*monkey{{key: shared}, {key: shared}, {key: s.keyNamed("bob")}, {key: s.keyNamed("cat")}, {}}
				for range 1500 {
					troop[random.IntN(len(troop))].act(s, random, troop)
					synctest.Wait()
				}
				for _, m := range troop {
					m.client.Cut()
				}
				time.Sleep(room.SeatHeld + 5*time.Second)
				if left := s.metric("players") + s.metric("rooms") + s.metric("bots"); left != 0 {
					t.Errorf("%d players, rooms and bots are left", left)
				}
				s.stop()
				for line := range strings.Lines(s.logs.String()) {
					if strings.Contains(line, "level=ERROR") {
						t.Error(line)
					}
				}
				_, err := store.Check(s.database())
				expect.NoError(t, err)
			}, func(c *server.Config) { c.MaxBots = 15 })
		})
	}
}

func (m *monkey) act(s *testServer, random *rand.Rand, troop []*monkey) {
	switch roll := random.IntN(100); {
	case m.screen == nil || m.hasEnded() || roll < 2:
		m.reconnect(s, random, troop)
	case roll < 5:
		size := monkeySizes[random.IntN(len(monkeySizes))]
		m.screen.Resize(size[0], size[1])
	case roll < 20:
		time.Sleep(time.Duration(random.IntN(800)) * time.Millisecond)
	default:
		m.screen.Type(monkeyKeys[random.IntN(len(monkeyKeys))])
	}
}

func (m *monkey) hasEnded() bool { return m.screen.Restored() == nil }

func (m *monkey) reconnect(s *testServer, random *rand.Rand, troop []*monkey) {
	commands := []string{"", "", "", "duel", "duel", "duel", "room", "royale", "bot 1", "resume", "watch ann", "watch bob", "play zen", "play daily", "play classic", "practice"}
	for _, other := range troop {
		if other.screen == nil {
			continue
		}
		if match := invitation.FindStringSubmatch(other.screen.Text()); match != nil {
			commands = append(commands, match[1], match[1], match[1], match[1])
		}
	}
	if m.client != nil {
		if random.IntN(2) == 0 {
			m.screen.Type(ctrlC)
			synctest.Wait()
		}
		m.client.Cut()
	}
	options := []sshtest.Option{sshtest.Kitty(), sshtest.Term("vt100"), sshtest.Term("xterm"), sshtest.Env("COLORTERM", "truecolor")}
	m.client = s.connect(m.key)
	m.screen = m.client.Open(commands[random.IntN(len(commands))], options[random.IntN(len(options))])
	s.settle() // Until its first frame, a session looks like one that has ended.
}
