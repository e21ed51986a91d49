package chat

import (
	"errors"
	"fmt"
	"maps"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/sshtris/sshtris/internal/blocklist"
)

// One player, or the guests of one address, may post a few messages at once and
// then one at each interval. Each address also has a limit, which is higher, since
// anyone can make more keys.
const (
	playerBurst, playerInterval   = 5, 2 * time.Second
	addressBurst, addressInterval = 60, 250 * time.Millisecond
)

var errTooFast = errors.New("you are sending messages too fast; wait a few seconds")

// A Moderator decides what may be posted, on any channel. Its zero value is
// ready, and it is safe for concurrent use.
type Moderator struct {
	mu          sync.Mutex
	limiters    map[string]*rate.Limiter
	mutedGuests map[netip.Prefix]time.Time // until when
}

// Accept returns a message as it may be shown, or a refusal in words for its author.
func (m *Moderator) Accept(by Author, typed string, blocked *blocklist.List, now time.Time) (string, error) {
	text, err := clean(typed)
	if err == nil {
		err = m.Allow(by, now)
	}
	if err != nil {
		return "", err
	}
	return blocked.Mask(text), nil
}

// Allow counts one message or other approach to a player, and refuses it if its
// author is muted or over the rate limit.
func (m *Moderator) Allow(by Author, now time.Time) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	who, until := "guests at "+by.Network.String(), m.mutedGuests[by.Network]
	if !by.guest() {
		who, until = string(by.Player.Keys[0]), by.Player.SilencedUntil
	}
	if now.Before(until) {
		return mutedError(until, now)
	}
	maps.DeleteFunc(m.limiters, func(_ string, l *rate.Limiter) bool { return l.TokensAt(now) >= float64(l.Burst()) })
	if !m.allowLocked(who, playerInterval, playerBurst, now) || !by.Exempt && !m.allowLocked(by.Network.String(), addressInterval, addressBurst, now) {
		return errTooFast
	}
	return nil
}

func mutedError(until, now time.Time) error {
	const longestStated = 366 * 24 * time.Hour
	if until.Sub(now) > longestStated {
		return errors.New("an admin has muted you")
	}
	return fmt.Errorf("an admin has muted you until %s", until.UTC().Format("2006-01-02 15:04 UTC"))
}

func (m *Moderator) allowLocked(who string, interval time.Duration, burst int, now time.Time) bool {
	if m.limiters == nil {
		m.limiters = map[string]*rate.Limiter{}
	}
	if m.limiters[who] == nil {
		m.limiters[who] = rate.NewLimiter(rate.Every(interval), burst)
	}
	return m.limiters[who].AllowN(now, 1)
}

// MuteGuests stops the guests at an address from posting until a time. A guest
// has no lasting identity, so their address stands for them.
func (m *Moderator) MuteGuests(network netip.Prefix, until time.Time) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.mutedGuests == nil {
		m.mutedGuests = map[netip.Prefix]time.Time{}
	}
	m.mutedGuests[network] = until
}
