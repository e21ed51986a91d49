//go:build desktop

package desktop

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/sshtris/sshtris/internal/test/expect"
)

// zen is a game in which nothing moves unless a key moves it. Its first piece is a T.
const zen = "play zen --seed 1"

// A player has a server, an SSH key and an X display, all to themselves.
type player struct {
	*home
	ssh string // the command line that reaches the server
}

func newPlayer(t *testing.T) *player {
	t.Helper()
	h := newHome(t)
	// Without -noreset, the layout would be lost whenever the last client left.
	xvfb := h.start("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1024x768x24")
	server := h.start(binary, "--listen", "127.0.0.1:0")
	h.run("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", "key")
	h.env = append(h.env, "DISPLAY=:"+awaitMatch(t, xvfb.String, `(?m)^(\d+)\n`))
	port := awaitMatch(t, server.String, `listen=127\.0\.0\.1:(\d+)\s`)

	p := &player{h, "ssh -F none -i key -o UserKnownHostsFile=hosts -o StrictHostKeyChecking=accept-new -o LogLevel=ERROR -p " + port + " 127.0.0.1"}
	p.ask("settings zen-level 0")
	return p
}

// ask returns the server's reply to a command.
func (p *player) ask(command string) string {
	p.t.Helper()
	return p.run(strings.Fields(p.ssh + " " + command)...)
}

// play returns the command line that opens the Zen game.
func (p *player) play() string { return p.ssh + " -t " + zen }

// piecesDropped waits for the player's game to be suspended, and counts its pieces.
func (p *player) piecesDropped() int {
	p.t.Helper()
	var data struct {
		Games []struct{ Pieces int } `json:"suspended_games"`
	}
	await(p.t, "a suspended game", func() string { return p.ask("export") }, func(reply string) bool {
		expect.NoError(p.t, json.Unmarshal([]byte(reply), &data))
		return len(data.Games) == 1
	})
	return data.Games[0].Pieces
}

// A key is an X keycode, which is a place on the keyboard whatever the layout.
// Each is named for what it types on a US one.
type key string

const (
	keyQ     key = "24"
	keyY     key = "29"
	keyCtrl  key = "37"
	keyShift key = "50"
	keyZ     key = "52"
	keyC     key = "54"
	keySpace key = "65"
)

func (p *player) press(k key)   { p.t.Helper(); p.run("xdotool", "keydown", string(k)) }
func (p *player) release(k key) { p.t.Helper(); p.run("xdotool", "keyup", string(k)) }
func (p *player) tap(k key)     { p.t.Helper(); p.run("xdotool", "key", "--delay", "0", string(k)) }

func (p *player) tapWithCtrl(k key) {
	p.t.Helper()
	p.press(keyCtrl)
	p.tap(k)
	p.release(keyCtrl)
}
