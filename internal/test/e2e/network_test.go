package e2e

import (
	"fmt"
	"net"
	"net/netip"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/server"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/test/sshtest"
)

var (
	slowNetwork     = sshtest.Network{RoundTrip: 80 * time.Millisecond}
	unsteadyNetwork = sshtest.Network{RoundTrip: 80 * time.Millisecond, Jitter: 10 * time.Millisecond}

	slackShown = regexp.MustCompile(`DAS \+\d+`)
)

const (
	connectCommand = "sshtris connect tetris.example.com"
	// settled is long enough for any packet on these networks to arrive.
	settled = 400 * time.Millisecond
)

// A farPlayer is at the end of a network. Their client counts the server's keepalives.
type farPlayer struct {
	*player
	keepalives *atomic.Int32
}

// playOver opens a screen command across a network, as a guest if the key is nil. A
// network with a grid is given a client that is known to have one.
func (s *testServer) playOver(network sshtest.Network, key ssh.Signer, command string, options ...sshtest.Option) farPlayer {
	t := s.t
	t.Helper()
	t.Cleanup(func() { time.Sleep(10 * settled) }) // for the network to empty
	p := farPlayer{&player{t: t, server: s, key: key}, new(atomic.Int32)}
	software := sshtest.Software{Asked: func() { p.keepalives.Add(1) }}
	if network.Grid > 0 {
		software.Version = "SSH-2.0-OpenSSH_9.5"
	}
	p.client = software.Connect(t, network.To(s.dialFrom(usualAddress)), key)
	p.Screen = p.client.Open(command, options...)
	return p
}

// regular returns the key of a player with fast handling, whose Zen pieces do not fall.
func (s *testServer) regular(settings ...string) ssh.Signer {
	key := sshtest.NewKey(s.t)
	for _, setting := range append(settings, "das 100", "arr 0", "zen-level 0") {
		s.run(key, "settings "+setting)
	}
	return key
}

// stroke holds the direction that has more room, and returns how far the piece went.
func (p farPlayer) stroke(held time.Duration) (columns int) {
	from, press, release := p.pieceColumn(), left, leftRelease
	if from < 4 {
		press, release = right, rightRelease
	}
	p.Type(press)
	time.Sleep(held)
	p.Type(release)
	p.letPass(settled + 7*time.Millisecond) // which is off the grid
	return max(p.pieceColumn()-from, from-p.pieceColumn())
}

// slides returns how many of some strokes did more than one step.
func (p farPlayer) slides(strokes int, held time.Duration) (n int) {
	for range strokes {
		if p.stroke(held) != 1 {
			n++
		}
	}
	return n
}

func TestTapsStayTapsOnAnUnsteadyNetwork(t *testing.T) {
	const tap, hold = 80 * time.Millisecond, 250 * time.Millisecond
	for _, grid := range []time.Duration{0, 20 * time.Millisecond} {
		// Many short visits, since the first seconds of each are the hard part.
		t.Run(fmt.Sprint("grid ", grid), func(t *testing.T) {
			withOneServer(t, func(t *testing.T, s *testServer) {
				const visits, taps, holds = 20, 15, 2
				network, key, wrong := unsteadyNetwork, s.regular(), 0
				network.Grid = grid
				command := "play zen --seed 1"
				for network.Seed = range uint64(visits) {
					p := s.playOver(network, key, command, sshtest.Kitty())
					p.WaitFor("or move to start")
					p.letPass(settled)
					wrong += p.slides(taps, tap)
					expect.Equal(t, "holds that slid", p.slides(holds, hold), holds)
					p.quit()
					command = "resume"
				}
				t.Logf("%d of %d taps went wrong", wrong, visits*taps)
				if wrong > visits*taps/100 {
					t.Error("that is more than 1 in 100")
				}
			})
		})
	}
	t.Run("unless that is turned off", func(t *testing.T) {
		withOneServer(t, func(t *testing.T, s *testServer) {
			p := s.playOver(unsteadyNetwork, s.regular("steady-taps off"), "play zen --seed 1", sshtest.Kitty())
			p.letPass(3 * time.Second)
			if wrong := p.slides(100, tap); wrong < 3 {
				t.Errorf("only %d of 100 taps went wrong, so this network proves nothing", wrong)
			}
			p.seesNo("tap keys", "DAS +")
		})
	})
}

func TestDASIsExactOnASteadyNetwork(t *testing.T) {
	for name, network := range map[string]sshtest.Network{"loopback": {}, "80 ms": slowNetwork} {
		t.Run(name, func(t *testing.T) {
			withOneServer(t, func(t *testing.T, s *testServer) {
				p := s.playOver(network, s.regular(), "play zen --seed 1", sshtest.Kitty())
				p.letPass(2500 * time.Millisecond)
				expect.Equal(t, "slides in 99 ms", p.slides(10, 99*time.Millisecond), 0)
				expect.Equal(t, "slides in 100 ms", p.slides(10, 100*time.Millisecond), 10)
			})
		})
	}
}

// A changingConn is a client's end whose writes can be made uneven.
type changingConn struct {
	net.Conn
	jitter atomic.Int64
	writes atomic.Int64
}

func (c *changingConn) Write(p []byte) (int, error) {
	time.Sleep(time.Duration(c.writes.Add(1) % 4 * c.jitter.Load()))
	return c.Conn.Write(p)
}

func TestTheSlackFollowsALineThatChanges(t *testing.T) {
	withOneServer(t, func(t *testing.T, s *testServer) {
		conn, keepalives := &changingConn{Conn: s.dialFrom(usualAddress)}, new(atomic.Int32)
		screen := sshtest.Software{Asked: func() { keepalives.Add(1) }}.Connect(t, conn, s.regular()).Open("play zen", sshtest.Kitty())
		time.Sleep(time.Minute)
		if n := keepalives.Load(); n > 48+15 {
			t.Errorf("a steady network was sent %d keepalives in a minute", n)
		}
		conn.jitter.Store(int64(15 * time.Millisecond))
		screen.WaitForWithin("DAS +", time.Minute)
		time.Sleep(time.Minute)
		conn.jitter.Store(0)
		time.Sleep(time.Minute)
		if strings.Contains(screen.Text(), "DAS +") {
			t.Error("a network that is steady again still lengthens DAS")
		}
	})
}

func TestStallsAndOpenSSHsGridAreNotJitter(t *testing.T) {
	for name, network := range map[string]sshtest.Network{
		"stalls":           {RoundTrip: 80 * time.Millisecond, Stalls: 0.02},
		"a grid":           {RoundTrip: 80 * time.Millisecond, Grid: 20 * time.Millisecond},
		"a grid, close by": {Grid: 20 * time.Millisecond},
	} {
		t.Run(name, func(t *testing.T) {
			withOneServer(t, func(_ *testing.T, s *testServer) {
				p := s.playOver(network, s.regular(), "play zen --seed 1", sshtest.Kitty())
				for range 20 {
					p.letPass(3 * time.Second)
					p.seesNo("tap keys", "DAS +")
				}
			})
		})
	}
}

func TestTheSlackIsShownAtEverySizeAndReplaysExactly(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		network := unsteadyNetwork
		network.Jitter *= 2
		p := s.playOver(network, s.regular(), "play sprint --seed 1", sshtest.Kitty())
		p.letPass(6 * time.Second)
		for _, size := range [][2]int{{40, 20}, {50, 22}, {160, 45}, {80, 24}} {
			p.Resize(size[0], size[1])
			p.letPass(time.Second)
			if text := p.Text(); !slackShown.MatchString(text) || !strings.Contains(text, " ms") {
				t.Errorf("at %v the slack or the ping is missing:\n%s", size, text)
			}
		}
		// Without the slack most of these would be slides, and the stack would differ.
		const drop = "\x1b[32u\x1b[32;1:3u"
		for range 8 {
			p.stroke(115 * time.Millisecond)
			p.Type(drop)
			p.letPass(settled)
		}
		p.Type(strings.Repeat(drop, 35))
		p.WaitFor("Saved")
		final, _ := p.game()
		board := s.replayOf(s.lastGame(p.key)).Board
		expect.Equal(t, "the replay's height", len(board), final.Field.Top())
		for i, row := range board {
			for x, cell := range row {
				if (cell == '.') != (final.Field.At(x, len(board)-1-i) == game.Empty) {
					t.Fatalf("the replay differs from the game in row %d:\n%s", i, strings.Join(board, "\n"))
				}
			}
		}
	})
}

func TestOnlyPlayWithHeldKeysIsMeasured(t *testing.T) {
	const routine = 5 // in a minute: the first, its check, and then one every 16 s
	for name, test := range map[string]struct {
		command, setting string
		options          []sshtest.Option
		least, most      int32
	}{
		"the menu":   {"", "ghost on", []sshtest.Option{sshtest.Kitty()}, 1, routine},
		"tap keys":   {"play zen", "ghost on", nil, 1, routine},
		"turned off": {"play zen", "steady-taps off", []sshtest.Option{sshtest.Kitty()}, 1, routine},
		"held keys":  {"play zen", "ghost on", []sshtest.Option{sshtest.Kitty()}, 48 + 25, 48 + 60},
	} {
		t.Run(name, func(t *testing.T) {
			withOneServer(t, func(t *testing.T, s *testServer) {
				p := s.playOver(unsteadyNetwork, s.regular(test.setting), test.command, test.options...)
				p.letPass(time.Minute)
				if n := p.keepalives.Load(); n < test.least || n > test.most {
					t.Errorf("there were %d keepalives, want %d to %d", n, test.least, test.most)
				}
			})
		})
	}
}

// visitMenu plays for a moment, and then goes to the menu.
func (p farPlayer) visitMenu() {
	p.letPass(3 * time.Second)
	p.seesNo("sshtris connect")
	p.Type("q")
	p.WaitFor("Marathon")
	p.letPass(settled)
}

// quit returns how often the goodbye gives the command to type.
func (p farPlayer) quit() int {
	p.Type(ctrlC)
	p.Wait()
	return strings.Count(p.Text(), connectCommand)
}

func TestAPlayerOnAPoorNetworkIsToldOfConnectOnce(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		key := sshtest.NewKey(t)
		p := s.playOver(slowNetwork, key, "play zen")
		p.visitMenu()
		p.letPass(time.Minute)
		p.sees(connectCommand)
		p.Type(enter)
		p.visitMenu()
		p.seesNo(connectCommand)
		expect.Equal(t, "tips in the goodbye", p.quit(), 0)

		s.restart()
		p = s.playOver(slowNetwork, key, "play zen")
		p.visitMenu()
		p.seesNo(connectCommand)
		p.Type("?")
		p.WaitFor("Tap keys:")
		p.Type(strings.Repeat(down, 10))
		p.WaitFor(connectCommand) // the help keeps it
		expect.Equal(t, "tips in the next goodbye", p.quit(), 0)
	})
}

func TestTheGoodbyeTellsWhoeverHadNoTimeToRead(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		key := sshtest.NewKey(t)
		for i, visit := range []struct {
			network sshtest.Network
			key     ssh.Signer
			tips    int
		}{
			{sshtest.Network{RoundTrip: 30 * time.Millisecond}, key, 0},
			{sshtest.Network{RoundTrip: 40 * time.Millisecond, Jitter: 10 * time.Millisecond}, key, 1},
			{slowNetwork, key, 0},
			{slowNetwork, nil, 1},
			{slowNetwork, nil, 1},
		} {
			p := s.playOver(visit.network, visit.key, "play zen", sshtest.Kitty())
			p.visitMenu()
			expect.Equal(t, fmt.Sprint("tips after visit ", i), p.quit(), visit.tips)
		}
	})
}

func TestTheTipFitsTheSmallestMenu(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		s.run(s.adminKey, "admin motd A message of the day that is long enough to need two rows")
		p := s.playOver(slowNetwork, sshtest.NewKey(t), "play zen", sshtest.Size(40, 20))
		p.letPass(time.Second)
		p.Type(" ")
		p.visitMenu()
		p.sees("Resume Zen", "Classic", "sshtris connect -p 23234 localhost")
	}, func(config *server.Config) {
		config.Address = server.ListeningAt(netip.MustParseAddrPort("127.0.0.1:23234"))
	})
}

// menuFor returns what the menu writes to a client that gives this version.
func (s *testServer) menuFor(key ssh.Signer, version string) string {
	s.t.Helper()
	client := sshtest.Software{Version: "SSH-2.0-" + version}.Connect(s.t, s.dialFrom(usualAddress), key)
	defer client.Cut()
	menu := client.Open("", sshtest.Term("xterm"))
	s.settle()
	expect.Contains(s.t, menu.Text(), "Marathon")
	return menu.Raw()
}

func TestTheKeyDelayTipIsForNewPlayersOnNewOpenSSH(t *testing.T) {
	const tip = "ObscureKeystrokeTiming=no"
	withServer(t, func(t *testing.T, s *testServer) {
		key := sshtest.NewKey(t)
		for version, want := range map[string]bool{
			"OpenSSH_9.5": true, "OpenSSH_9.6p1 Ubuntu-3ubuntu13": true, "OpenSSH_10.0": true, "OpenSSH_for_Windows_9.5": true,
			"OpenSSH_9.4": false, "OpenSSH_8.9p1": false, "dropbear_2022.83": false, "PuTTY_Release_0.78": false,
		} {
			if got := strings.Contains(s.menuFor(key, version), tip); got != want {
				t.Errorf("%s is given the tip: %v, want %v", version, got, want)
			}
		}
		for range 3 {
			s.loseGame(key, "classic")
		}
		if strings.Contains(s.menuFor(key, "OpenSSH_9.5"), tip) {
			t.Error("a regular is still given the tip")
		}
	})
}

func TestTheRoundTripIsShownInPlay(t *testing.T) {
	withServer(t, func(_ *testing.T, s *testServer) {
		p := s.playOver(sshtest.Network{RoundTrip: 40 * time.Millisecond}, nil, "play zen")
		p.letPass(5 * time.Second)
		p.sees("ping 40 ms")
	})
}
