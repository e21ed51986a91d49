package e2e

import (
	"errors"
	"math"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"github.com/sshtris/sshtris/internal/arcade"
	"github.com/sshtris/sshtris/internal/server"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/test/sshtest"
	"github.com/sshtris/sshtris/internal/wire"
)

// besideAPlayer runs a test while someone else plays. They must be able to play
// on afterwards, and be the only one left once the test's sessions have ended.
func besideAPlayer(t *testing.T, test func(t *testing.T, s *testServer, bystander *player), options ...option) {
	t.Helper()
	withServer(t, func(t *testing.T, s *testServer) {
		bystander := s.play(s.keyNamed("bystander"), "play zen")
		bystander.letPass(3 * time.Second)
		present := len(s.who())
		test(t, s, bystander)
		bystander.isAnswered()
		if bystander.letPass(3 * time.Second); len(s.who()) != present {
			t.Errorf("still here: %+v", s.who())
		}
		bystander.isAnswered()
	}, options...)
}

// who lists the names of those who are here.
func (s *testServer) who() []struct{ Name string } {
	s.t.Helper()
	return ask[[]struct{ Name string }](s, s.adminKey, "who")
}

// openUnread runs a screen command whose output nobody takes.
func (s *testServer) openUnread(key ssh.Signer, command string) *ssh.Session {
	s.t.Helper()
	return s.openUnreadAt(key, command, 80, 24)
}

func (s *testServer) openUnreadAt(key ssh.Signer, command string, width, height int) *ssh.Session {
	s.t.Helper()
	session, err := s.connect(key).NewSession()
	expect.NoError(s.t, err)
	_, inErr := session.StdinPipe()
	_, outErr := session.StdoutPipe()
	expect.NoError(s.t, errors.Join(inErr, outErr, session.RequestPty("xterm-256color", height, width, nil), session.Start(command)))
	return session
}

// stall has an unread session repainted until its window is full and the
// server gives up on it. It runs a check every so often.
func (s *testServer) stall(session *ssh.Session, check func()) {
	s.t.Helper()
	for range 60 {
		if check(); s.metric(`refusals_total{reason="stalled"}`) > 0 {
			return
		}
		for i := range 20 {
			_ = session.WindowChange(60, 200+i) // it fails once the server has hung up
			time.Sleep(50 * time.Millisecond)
		}
	}
	s.t.Fatal("the server is still waiting for a client that does not read")
}

func (s *testServer) hasSuspended(key ssh.Signer, modes ...string) {
	s.t.Helper()
	if got := s.recordsOf(key).Suspended; !slices.Equal(got, modes) {
		s.t.Errorf("suspended: %v, want %v", got, modes)
	}
}

// marathonOn starts a game on a connection, and drops a piece in it.
func (s *testServer) marathonOn(client *sshtest.Client, options ...sshtest.Option) *sshtest.Screen {
	screen := client.Open("play marathon", options...)
	time.Sleep(4 * time.Second)
	screen.Type(" ")
	s.settle()
	return screen
}

func TestASessionClosedUnderASharedConnection(t *testing.T) {
	besideAPlayer(t, func(t *testing.T, s *testServer, _ *player) {
		key := sshtest.NewKey(t)
		client := s.connect(key)
		s.marathonOn(client).Close()
		s.settle()
		s.hasSuspended(key, "marathon")
		again := client.Open("resume")
		again.WaitFor("MARATHON")
		again.Close()
	})
}

func TestTenSessionsOnOneConnection(t *testing.T) {
	besideAPlayer(t, func(t *testing.T, s *testServer, bystander *player) {
		client := s.connect(sshtest.NewKey(t))
		var screens []*sshtest.Screen
		for range 10 {
			screens = append(screens, client.Open("play marathon"))
		}
		if _, err := client.NewSession(); err == nil || !strings.Contains(err.Error(), "too many sessions") {
			t.Errorf("an eleventh got %v", err)
		}
		time.Sleep(4 * time.Second)
		for _, screen := range screens {
			screen.Type(tooManyDrops)
		}
		bystander.isAnswered()
		for _, screen := range screens {
			screen.WaitFor("Saved")
		}
		client.Cut()
	})
}

func TestASocketClosedRightAfterTheShellRequest(t *testing.T) {
	besideAPlayer(t, func(t *testing.T, s *testServer, _ *player) {
		for _, command := range slices.Repeat([]string{"", "play sprint", "royale", "room", "watch bystander"}, 4) {
			client := s.connect(sshtest.NewKey(t))
			client.Open(command)
			client.Cut()
		}
		time.Sleep(time.Second)
		if connections, rooms := s.metric("connections"), s.metric("rooms"); connections != 1 || rooms != 0 {
			t.Errorf("%d connections and %d rooms remain", connections, rooms)
		}
	})
}

func TestAClientThatNeverReads(t *testing.T) {
	besideAPlayer(t, func(_ *testing.T, s *testServer, bystander *player) {
		s.stall(s.openUnread(nil, "play zen"), bystander.isAnswered)
	})
}

func TestTheQuitKeyAndTwoHundredMore(t *testing.T) {
	besideAPlayer(t, func(t *testing.T, s *testServer, _ *player) {
		key, more := sshtest.NewKey(t), strings.Repeat(enter+" ", 100)
		quits := func(screen *sshtest.Screen, keys string) {
			if screen.Type(keys); screen.Wait() != 0 {
				t.Errorf("it ended badly:\n%s", screen.Text())
			}
			expect.NoError(t, screen.Restored())
		}
		quits(s.open(key, ""), "q"+more)
		quits(s.marathonOn(s.connect(key)), ctrlC+more)
		if me := s.recordsOf(key); me.Games != 0 || len(me.Suspended) != 1 {
			t.Errorf("keys after the quit were played: %+v", me)
		}
	})
}

func TestAStormOfResizes(t *testing.T) {
	besideAPlayer(t, func(t *testing.T, s *testServer, bystander *player) {
		session, err := s.connect(nil).NewSession()
		expect.NoError(t, err)
		var out expect.Output
		session.Stdout = &out
		_, err = session.StdinPipe()
		expect.NoError(t, errors.Join(err, session.RequestPty("xterm", 24, 80, nil), session.Start("play zen")))
		for i := range 3000 {
			expect.NoError(t, session.WindowChange(24+i%40, 80+i%150))
			if i%300 == 0 {
				bystander.isAnswered()
				time.Sleep(100 * time.Millisecond)
			}
		}
		expect.NoError(t, session.WindowChange(10, 40))
		bystander.letPass(time.Second)
		if text := out.String(); len(text) > 500_000 || !strings.Contains(text, "40×10") {
			t.Errorf("%d bytes were sent; the last size was drawn: %v", len(text), strings.Contains(text, "40×10"))
		}
		expect.NoError(t, session.Close())
	})
}

func TestAbsurdWindows(t *testing.T) {
	besideAPlayer(t, func(t *testing.T, s *testServer, _ *player) {
		for _, side := range []int{0, 1, math.MaxInt32, min(math.MaxUint32, math.MaxInt)} {
			for _, command := range []string{"", "play classic", "bot 1", "watch bystander"} {
				session := s.openUnreadAt(nil, command, side, side)
				s.settle()
				expect.NoError(t, errors.Join(session.WindowChange(24, 80), session.WindowChange(side, side)))
				time.Sleep(100 * time.Millisecond)
				expect.NoError(t, session.Close())
			}
			screen := s.open(nil, "", sshtest.Size(side, side))
			screen.Type("\x1b[8;4000000000;4000000000t")
			s.settle()
			screen.Resize(80, 24)
			screen.WaitFor("Hello")
			screen.Close()
		}
	})
}

func TestAPasteThatNeverEnds(t *testing.T) {
	besideAPlayer(t, func(t *testing.T, s *testServer, bystander *player) {
		key := sshtest.NewKey(t)
		client := s.connect(key)
		screen := s.marathonOn(client)
		screen.Type("p\x1b[200~")
		for range 20 {
			screen.Type(strings.Repeat("p r\rq", 1000))
			bystander.letPass(time.Second)
			bystander.isAnswered()
		}
		client.Cut()
		time.Sleep(10 * time.Second)
		if games := s.recordsOf(key).Games; games != 0 {
			t.Errorf("the paste played %d games", games)
		}
		s.hasSuspended(key, "marathon")
	})
}

func TestEscapeCodesFromAClientStayText(t *testing.T) {
	const nasty = "\x1b]0;owned\a\u009b2J\r\nlevel=FORGED"
	besideAPlayer(t, func(t *testing.T, s *testServer, bystander *player) {
		client, err := sshtest.Login(t, s.dialFrom("192.0.2.9"), nasty, ssh.PublicKeys(s.adminKey))
		expect.NoError(t, err)
		menu := client.Open("", sshtest.Term(nasty), sshtest.Env("COLORTERM", nasty))
		menu.WaitFor("Hello")
		output := []string{menu.Raw(), s.run(nil, "who")}

		commands := []string{"%", "play %", "play zen --seed=%", "who --%", "who -%", "who %", "settings % x", "settings theme %", "settings left %", "admin %", "admin ban ann --for=%", "admin ban SHA256:%", "admin bans", "admin rename bystander %", "admin motd %"}
		for _, name := range []string{"resume", "bot", "room", "watch", "replay", "scores", "name", "link", "unlink", "admin kick", "admin ban", "admin unban", "admin say"} {
			commands = append(commands, name+" %")
		}
		for _, command := range commands {
			stdout, stderr, _ := client.Run(strings.ReplaceAll(command, "%", "'"+nasty+"'"))
			output = append(output, stdout, stderr)
		}
		client.Cut()
		s.settle()
		for _, text := range append(output, bystander.Raw(), s.logs.String()) {
			for _, raw := range []string{"\x1b]0;", "\u009b", "\nlevel=FORGED"} {
				if strings.Contains(text, raw) {
					t.Errorf("%q came out raw in %.300q", raw, text)
				}
			}
		}
	})
}

func TestFileTransfersAreRefused(t *testing.T) {
	besideAPlayer(t, func(t *testing.T, s *testServer, _ *player) {
		s.refuse(s.adminKey, "scp -t .", "no command")
		s.refuse(s.adminKey, "scp -f sshtris.db", "no command")
		session, err := s.connect(s.adminKey).NewSession()
		expect.NoError(t, err)
		if session.RequestSubsystem("sftp") == nil {
			t.Error("sftp was accepted")
		}
	})
}

func TestAFullServerSaysSoAndStillLetsAnAdminIn(t *testing.T) {
	besideAPlayer(t, func(_ *testing.T, s *testServer, _ *player) {
		last := s.connect(nil)
		last.Open("").WaitFor("Hello")
		s.turnsAway("", "server is full")
		s.asAdmin("stats", "of 2")
		last.Cut()
		time.Sleep(time.Second)
		s.run(nil, "who")
	}, func(c *server.Config) { c.MaxPlayers = 2 })
}

func TestAnIdlePlayerHasTheirGameSuspendedAndTheirTerminalRestored(t *testing.T) {
	besideAPlayer(t, func(t *testing.T, s *testServer, bystander *player) {
		key := sshtest.NewKey(t)
		idle := s.marathonOn(s.connect(key), sshtest.Kitty())
		idle.Type("p")
		for range 3 {
			bystander.press("p")
			time.Sleep(5 * time.Minute)
			bystander.press("p")
			bystander.letPass(3 * time.Second)
		}
		idle.WaitFor("no key was pressed")
		idle.Wait()
		expect.NoError(t, idle.Restored())
		s.hasSuspended(key, "marathon")
	})
}

func TestAPanicInOneSessionEndsOnlyThatSession(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		key := sshtest.NewKey(t)
		var armed atomic.Bool
		s.options = append(s.options, func(c *server.Config) {
			c.WrapLink = func(direct server.Connector) server.Connector {
				return func(peer arcade.Peer) (wire.Link, error) {
					link, err := s.wrapLink(direct)(peer)
					if peer.Account.Key == accountOf(key).Key {
						link = panickingLink{link, &armed}
					}
					return link, err
				}
			}
		})
		s.restart()
		ann, bob := s.duellists()
		screen := s.marathonOn(s.connect(key))
		armed.Store(true)
		screen.Type(left)
		if status := screen.Wait(); status == 0 || !strings.Contains(screen.Text(), "went wrong") || strings.Contains(screen.Raw(), "tripped") {
			t.Errorf("status %d, with:\n%s", status, screen.Text())
		}
		expect.NoError(t, screen.Restored())
		s.hasSuspended(key, "marathon")
		ann.isAnswered()
		bob.isAnswered()

		if logs := s.logs.String(); strings.Count(logs, "msg=panic") != 1 || !strings.Contains(logs, "tripped") {
			t.Errorf("the log has:\n%s", logs)
		}
		s.logs.Take() // this panic was expected
	})
}
