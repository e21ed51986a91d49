package e2e

import (
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/bot"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/test/sshtest"
	"github.com/sshtris/sshtris/store"
)

// What a terminal sends for the default keys.
const (
	left, right, up, down = "\x1b[D", "\x1b[C", "\x1b[A", "\x1b[B"
	enter, ctrlC          = "\r", "\x03"
	ctrlZ, ctrlY          = "\x1a", "\x19"
)

var keyFor = map[game.Action]string{
	game.Left: left, game.Right: right, game.SoftDrop: down, game.HardDrop: " ",
	game.WallLeft: ",", game.WallRight: ".", game.Floor: "/",
	game.TurnClockwise: up, game.TurnAnticlockwise: "z", game.TurnHalf: "a", game.Hold: "c",
}

// tooManyDrops is more hard drops than any well has room for.
var tooManyDrops = strings.Repeat(" ", 35)

// pasted is what a terminal sends for a paste.
func pasted(text string) string { return "\x1b[200~" + text + "\x1b[201~" }

func fingerprintOf(key ssh.Signer) string { return ssh.FingerprintSHA256(key.PublicKey()) }

func accountOf(key ssh.Signer) store.Account {
	return store.Account{Key: store.Key(fingerprintOf(key))}
}

// A player types into a real screen, and reads their game off its link.
type player struct {
	*sshtest.Screen
	t      *testing.T
	client *sshtest.Client
	key    ssh.Signer
	name   string
	server *testServer
}

// play opens a screen command for the player who has the key.
func (s *testServer) play(key ssh.Signer, command string, options ...sshtest.Option) *player {
	s.t.Helper()
	name := s.recordsOf(key).Name
	p := s.playFrom(usualAddress, key, command, options...)
	p.name = name
	return p
}

// playFrom is play from an address. It does not ask for the player's name.
func (s *testServer) playFrom(addr string, key ssh.Signer, command string, options ...sshtest.Option) *player {
	s.t.Helper()
	p := &player{t: s.t, server: s, key: key, client: s.connectFrom(addr, key)}
	p.Screen = p.client.Open(command, options...)
	s.settle()
	return p
}

// press types keys, and lets the server answer them.
func (p *player) press(keys string) {
	p.Type(keys)
	p.server.settle()
}

// game returns the player's game as it stands, or false if they are not playing one.
func (p *player) game() (snapshot game.Snapshot, playing bool) {
	return p.server.gameOf(p.key)
}

// placePiece plays one piece well, at a human pace. It reports false if there is no game.
func (p *player) placePiece() bool {
	time.Sleep(250 * time.Millisecond)
	snapshot, playing := p.game()
	if playing {
		var keys strings.Builder
		for _, action := range bot.Plan(&snapshot, 4) {
			keys.WriteString(keyFor[action])
		}
		p.press(keys.String())
	}
	return playing
}

// finish plays well until the game or the round ends.
func (p *player) finish() {
	for playing := true; playing; {
		playing = p.placePiece()
	}
}

// topOut drops pieces where they appear until the game or the round ends.
func (p *player) topOut() {
	for _, playing := p.game(); playing; _, playing = p.game() {
		time.Sleep(200 * time.Millisecond)
		p.press(" ")
	}
}

// letPass lets time go by, and the server act on it.
func (p *player) letPass(d time.Duration) {
	time.Sleep(d)
	p.server.settle()
}

// resize changes the window, and waits out the server's limit on repaints.
func (p *player) resize(width, height int) {
	p.Resize(width, height)
	p.letPass(100 * time.Millisecond)
}

// current returns the game that the player must be playing.
func (p *player) current() game.Snapshot {
	p.t.Helper()
	snapshot, playing := p.game()
	if !playing {
		p.t.Fatalf("no game is being played. The screen:\n%s", p.Text())
	}
	return snapshot
}

// pointAt moves the cursor down a list, or through the menu's columns, to a label.
func (p *player) pointAt(label string) {
	p.t.Helper()
	for _, key := range slices.Repeat(append(slices.Repeat([]string{down}, 16), right), 4) {
		if text := p.Text(); strings.Contains(text, "› "+label) || strings.Contains(text, "> "+label) {
			return
		}
		p.press(key)
	}
	p.t.Fatalf("the cursor never reached %q:\n%s", label, p.Text())
}

func (p *player) pick(label string) {
	p.t.Helper()
	p.pointAt(label)
	p.press(enter)
}

// place plays some pieces well.
func (p *player) place(pieces int) {
	for range pieces {
		p.placePiece()
	}
}

// lose ends a solo game at once, and waits until its result takes keys.
func (p *player) lose() {
	p.press(tooManyDrops)
	p.letPass(time.Second)
}

// hangUp leaves with Ctrl+C.
func (p *player) hangUp() {
	p.t.Helper()
	p.Type(ctrlC)
	p.Wait()
	p.client.Cut()
}

// isAnswered checks that a key is played and drawn before any time passes.
func (p *player) isAnswered() {
	p.t.Helper()
	before, drawn := p.current(), len(p.Raw())
	for _, key := range []string{left, right} {
		if p.press(key); p.current().Block != before.Block && len(p.Raw()) > drawn {
			return
		}
	}
	p.t.Fatalf("a key was not answered:\n%s", p.Text())
}

// loseGame plays a short game on a connection of its own, and returns its result.
func (s *testServer) loseGame(key ssh.Signer, mode string) printedResult {
	s.t.Helper()
	p := s.play(key, "play "+mode)
	p.lose()
	p.hangUp()
	return s.lastGame(key)
}

// turnsAway checks that a screen command ends with a plain message.
func (s *testServer) turnsAway(command, want string) {
	s.t.Helper()
	screen := s.open(nil, command)
	if status := screen.Wait(); status != 1 || !strings.Contains(screen.Text(), want) {
		s.t.Errorf("%s: status %d, want a failure that says %q:\n%s", command, status, want, screen.Text())
	}
	expect.NoError(s.t, screen.Restored())
}
