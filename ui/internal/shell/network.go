package shell

import (
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/internal/controls"
	"github.com/sshtris/sshtris/internal/wire"
)

// A Connection is the network between a player's keyboard and their session. None of
// its methods blocks.
type Connection interface {
	// Probe keeps TapSlack up to date, for as long as it is called now and then.
	Probe()
	// TapSlack returns how much jitter may stretch a tap, or 0 if there is little.
	TapSlack() time.Duration
	// Poor reports whether the connection is slow or unsteady.
	Poor() bool
	// ConnectCommand returns what to type to play here with sshtris connect.
	ConnectCommand() string
	// SayOnLeaving adds some lines to the goodbye.
	SayOnLeaving(lines []string)
}

// network adapts a session to the latency and jitter of its Connection.
type network struct {
	conn          Connection // nil if the keys cross no network
	client        *client
	keyboard      *controls.Keyboard
	settings      *catalog.Settings
	toldOfConnect bool // in this session
}

// probeJitter keeps the measure of the jitter up to date. It is called while a game is on the screen.
func (n *network) probeJitter() {
	if n.steadiesTaps() {
		n.conn.Probe()
	}
}

// steadiesTaps reports whether jitter matters to this player.
func (n *network) steadiesTaps() bool {
	return n.conn != nil && n.keyboard.Releases && n.settings.SteadyTaps
}

// Handling returns the player's handling, with the slack that their connection needs now.
func (n *network) Handling() game.Handling {
	handling := n.settings.Handling
	if n.steadiesTaps() {
		handling.TapSlack = n.conn.TapSlack()
	}
	return handling
}

// ConnectAdvice returns the lines that recommend sshtris connect, or nil if the
// player would gain little by it.
func (n *network) ConnectAdvice() []string {
	if n.conn != nil && n.conn.Poor() {
		return []string{"Your connection lags. With sshtris installed, this plays with no lag:", n.conn.ConnectCommand()}
	}
	return nil
}

// ConnectTip is ConnectAdvice for a player who has yet to be told.
func (n *network) ConnectTip() []string {
	if n.toldOfConnect || n.client.Player().Settings[catalog.ToldOfConnect] != "" {
		return nil
	}
	return n.ConnectAdvice()
}

// NoteToldOfConnect makes sure that the tip is not given again.
func (n *network) NoteToldOfConnect() {
	n.toldOfConnect = true
	// If this is refused, the worst that follows is a second tip.
	n.client.Ask(&wire.SaveSettings{Changes: map[string]string{catalog.ToldOfConnect: "yes"}}, func(wire.Event, error) {})
}

// tipOnLeaving tells a player who quits without having read the tip on the menu.
func (n *network) tipOnLeaving() {
	if tip := n.ConnectTip(); tip != nil {
		n.conn.SayOnLeaving(tip)
		n.NoteToldOfConnect()
	}
}
