// Package chat holds the recent messages of the lobby and of each room, in memory
// only, and decides what may be posted.
package chat

import (
	"net/netip"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
)

// kept is how many messages a channel remembers.
const kept = 50

// An Author is whoever posts a message.
type Author struct {
	Player  *store.Player // with no keys for a guest
	Network netip.Prefix  // their address, as limits count it
	Exempt  bool          // from limits by address, as a member is
	Private bool          // they have turned spectators off
}

func (a Author) guest() bool { return len(a.Player.Keys) == 0 }

type message struct {
	wire.ChatLine
	player  uint64
	keys    []store.Key
	network netip.Prefix
	private bool
}

// lastNumber is shared by all channels, so that a session which moves from one to
// another can still tell which messages are new.
var lastNumber atomic.Uint64

// A Channel is one conversation. It is safe for concurrent use.
type Channel struct {
	mu       sync.Mutex
	messages []message
}

// Post adds a message that a [Moderator] has accepted.
func (c *Channel) Post(by Author, text string, now time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.addLocked(by, wire.ChatLine{At: now, Name: by.Player.Name, Text: text})
}

// Announce adds a line from the arcade about someone, unless it is already there.
func (c *Channel) Announce(about Author, text string, now time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !slices.ContainsFunc(c.messages, func(m message) bool { return m.Name == "" && m.Text == text }) {
		about.Private = false
		c.addLocked(about, wire.ChatLine{At: now, Text: text})
	}
}

func (c *Channel) addLocked(by Author, line wire.ChatLine) {
	line.Number = lastNumber.Add(1)
	c.messages = append(c.messages, message{line, by.Player.ID, by.Player.Keys, by.Network, by.Private})
	c.messages = slices.Delete(c.messages, 0, max(len(c.messages)-kept, 0))
}

// A Reader is whoever is shown a channel.
type Reader struct {
	Player *store.Player
	// MutedNames are those whom the reader has muted for this visit only.
	MutedNames []string
	// Outsider means that they watch a room and are not in it. They see only messages after
	// a given time, and none from players with spectators off.
	Outsider bool
	Since    time.Time
}

// Mutes reports whether the reader has muted a player.
func (r Reader) Mutes(id uint64, name string) bool {
	return slices.Contains(r.Player.Muted, id) || slices.Contains(r.MutedNames, strings.ToLower(name))
}

// Read returns the messages that a reader may see, oldest first.
func (c *Channel) Read(r Reader) (lines []wire.ChatLine) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, m := range c.messages {
		withheld := r.Outsider && (m.private && m.Name != r.Player.Name || m.At.Before(r.Since))
		if !withheld && !r.Mutes(m.player, m.Name) {
			lines = append(lines, m.ChatLine)
		}
	}
	return lines
}

// Remove deletes the messages whose author has one of the keys, or an address in the
// range. It reports whether there were any.
func (c *Channel) Remove(keys []store.Key, addresses netip.Prefix) bool {
	return c.remove(func(m message) bool {
		return addresses.Overlaps(m.network) || slices.ContainsFunc(m.keys, func(k store.Key) bool { return slices.Contains(keys, k) })
	})
}

// RemoveGuests deletes the messages of the guests at an address.
func (c *Channel) RemoveGuests(network netip.Prefix) bool {
	return c.remove(func(m message) bool { return len(m.keys) == 0 && m.network == network })
}

func (c *Channel) remove(unwanted func(message) bool) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	before := len(c.messages)
	c.messages = slices.DeleteFunc(c.messages, unwanted)
	return len(c.messages) < before
}

// GuestNetwork returns the address of a guest who has a message here.
func (c *Channel) GuestNetwork(name string) (network netip.Prefix, found bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, m := range c.messages {
		if len(m.keys) == 0 && strings.EqualFold(m.Name, name) {
			return m.network, true
		}
	}
	return netip.Prefix{}, false
}
