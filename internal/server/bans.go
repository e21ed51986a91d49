package server

import (
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/sshtris/sshtris/internal/gate"
	"github.com/sshtris/sshtris/keys"
	"github.com/sshtris/sshtris/store"
)

// bans is the store's bans, kept in memory because every session asks.
type bans struct {
	mu   sync.RWMutex
	list []store.Ban
}

func (b *bans) load(from *store.Store) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	list, err := from.Bans(time.Now())
	if err == nil {
		b.list = list
	}
	return err
}

// keysOf returns the keys that a ban on the target keeps out now.
func (b *bans) keysOf(target string) []store.Key {
	b.mu.RLock()
	defer b.mu.RUnlock()
	for _, ban := range b.list {
		if strings.EqualFold(ban.Target, target) && !ban.Expired(time.Now()) {
			return ban.Keys
		}
	}
	return nil
}

func notice(ban store.Ban) error {
	text := "You are banned from this server"
	if !ban.Until.IsZero() {
		text += " until " + ban.Until.UTC().Format("2006-01-02 15:04 UTC")
	}
	if ban.Reason != "" {
		text += ": " + ban.Reason
	}
	return errors.New(text)
}

// keepsOut is never true of an admin, so none can lock themselves out.
func (s *Server) keepsOut(ban store.Ban, addr netip.Addr, key keys.Fingerprint) bool {
	return ban.Covers(addr, store.Key(key), time.Now()) && !s.config.Admins.Has(key)
}

func (s *Server) admit(addr netip.Addr, key keys.Fingerprint) error {
	s.bans.mu.RLock()
	defer s.bans.mu.RUnlock()
	for _, ban := range s.bans.list {
		if s.keepsOut(ban, addr, key) {
			return notice(ban)
		}
	}
	return nil
}

func (r *request) ban() error {
	ban, err := r.banOf(r.args[0])
	if err != nil {
		return err
	}
	// ssh drops the quotes around a reason, so its later words come as arguments.
	if ban.Reason, err = message(append([]string{r.flags.reason}, r.args[1:]...)...); err != nil {
		return err
	}
	if r.flags.lasting != "" {
		length, err := parseLength(r.flags.lasting)
		if err != nil {
			return err
		}
		ban.Until = time.Now().Add(length).Truncate(time.Second)
	}
	if err := errors.Join(r.store.Ban(ban), r.bans.load(r.store)); err != nil {
		return err
	}
	n := r.gate.Kick(func(addr netip.Addr, key keys.Fingerprint) bool {
		return r.keepsOut(ban, addr, key)
	}, notice(ban))
	return r.done("Banned %s. Sessions ended: %d.", ban.Target, n)
}

// banOf reads an address, a range, a key's fingerprint or a player's name.
func (r *request) banOf(target string) (store.Ban, error) {
	if network, ok := parseRange(target); ok {
		return store.Ban{Target: network.String(), Range: network}, nil
	}
	if strings.HasPrefix(target, "SHA256:") {
		return store.Ban{Target: plainText(target), Keys: []store.Key{store.Key(target)}}, nil
	}
	banned, err := r.arcade.KeysOf(target)
	// A name may have changed hands, and its last holder must not get back in by that.
	banned = slices.Concat(banned, r.bans.keysOf(target))
	slices.Sort(banned)
	return store.Ban{Target: target, Keys: slices.Compact(banned)},
		r.explain(err, noSuchPlayer+", and it is not an address range; for a guest, ban the address that admin who shows")
}

// parseRange reads a range, or an address as all that its owner is likely to have.
func parseRange(text string) (netip.Prefix, bool) {
	if addr, err := netip.ParseAddr(text); err == nil {
		return gate.Network(addr), true
	}
	network, err := netip.ParsePrefix(text)
	return network.Masked(), err == nil
}

// parseLength reads a duration that may be in days.
func parseLength(text string) (time.Duration, error) {
	length, err := time.ParseDuration(text)
	if days, ok := strings.CutSuffix(text, "d"); ok {
		var n uint64
		n, err = strconv.ParseUint(days, 10, 16)
		length = time.Duration(n) * 24 * time.Hour
	}
	if err != nil || length <= 0 {
		return 0, misused("--for cannot be %.40q; give a length such as 30m, 12h or 7d", text)
	}
	return length, nil
}

func (r *request) unban() error {
	target := r.args[0]
	if network, ok := parseRange(target); ok {
		target = network.String()
	}
	if err := errors.Join(r.store.Unban(target), r.bans.load(r.store)); err != nil {
		return r.explain(err, "there is no ban on that; admin bans lists them")
	}
	return r.done("Lifted the ban on %s.", plainText(target))
}

func (r *request) listBans() error {
	type banJSON struct {
		Target string    `json:"target"`
		Reason string    `json:"reason"`
		Until  time.Time `json:"until,omitzero"`
	}
	stored, err := r.store.Bans(time.Now())
	if err != nil {
		return err
	}
	list := []banJSON{}
	var text strings.Builder
	for _, ban := range stored {
		list = append(list, banJSON{ban.Target, ban.Reason, ban.Until.UTC()})
		until := "for ever"
		if !ban.Until.IsZero() {
			until = "until " + ban.Until.UTC().Format(time.RFC3339)
		}
		fmt.Fprintf(&text, "%s\t%s\t%s\n", ban.Target, until, ban.Reason)
	}
	if len(list) == 0 {
		text.WriteString("Nobody is banned.")
	}
	return reply(r, list, text.String())
}
