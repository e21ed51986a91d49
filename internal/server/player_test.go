package server

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/crypto/ssh"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/arcade"
	"github.com/sshtris/sshtris/internal/bot"
	"github.com/sshtris/sshtris/internal/sshtest"
)

// What a terminal sends for the default keys.
const (
	left, right, up, down = "\x1b[D", "\x1b[C", "\x1b[A", "\x1b[B"
	enter, ctrlC          = "\r", "\x03"
)

var keyFor = map[game.Action]string{
	game.Left: left, game.Right: right, game.SoftDrop: down, game.HardDrop: " ",
	game.WallLeft: ",", game.WallRight: ".", game.Floor: "/",
	game.TurnClockwise: up, game.TurnAnticlockwise: "z", game.TurnHalf: "a", game.Hold: "c",
}

// A player types into a real screen, and reads their game as a spectator would.
type player struct {
	*sshtest.Screen
	client *sshtest.Client
	key    ssh.Signer
	name   string
	viewer *arcade.Visitor
}

// play opens a screen command for the player who has the key.
func (h *house) play(key ssh.Signer, command string, options ...sshtest.Option) *player {
	h.t.Helper()
	p := &player{key: key, name: ask[struct{ Name string }](h, key, "me").Name, client: h.connect(key)}
	p.Screen = p.client.Open(command, options...)
	synctest.Wait()
	var err error
	p.viewer, err = h.arcade.Enter(arcade.Session{Wake: func() {}, End: func(error) {}})
	must(h.t, err)
	h.t.Cleanup(p.viewer.Leave)
	return p
}

// press types keys, and lets the server answer them.
func (p *player) press(keys string) {
	p.Type(keys)
	synctest.Wait()
}

// game returns the player's game as it stands, or false if they are not playing one.
func (p *player) game() (snapshot game.Snapshot, playing bool) {
	synctest.Wait()
	if _, err := p.viewer.Watch(p.name); err != nil {
		return snapshot, false
	}
	defer p.viewer.Unwatch()
	var scene arcade.Scene
	switch p.viewer.Peek(&snapshot, &scene, 0) {
	case arcade.ShowingSolo:
		return snapshot, true
	case arcade.ShowingRoom:
		return scene.Own.Snapshot, scene.Phase == arcade.Playing && scene.Own.Dealt && scene.Own.Place == 0
	default:
		return snapshot, false
	}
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

func TestASprintIsFinishedSavedAndRanked(t *testing.T) {
	visit(t, func(t *testing.T, h *house) {
		p := h.play(sshtest.NewKey(t), "play sprint")
		p.finish()
		p.WaitFor("SPRINT COMPLETE")
		p.WaitFor("Saved")
		p.WaitFor("Rank 1 of 1")
	})
}
