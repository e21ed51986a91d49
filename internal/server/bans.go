package server

import (
	"errors"
	"net/netip"
	"strings"
	"sync"
	"time"

	"github.com/sshtris/sshtris/internal/door/gate"
	"github.com/sshtris/sshtris/internal/wire/region"
	"github.com/sshtris/sshtris/keys"
	"github.com/sshtris/sshtris/store"
)

// bans is the store's bans, kept in memory because every session asks. It
// implements command.Bans.
type bans struct {
	store  *store.Store // nil on an edge
	admins *admins
	gate   *gate.Gate
	home   *region.Home // nil unless there may be edges

	mu   sync.RWMutex
	list []store.Ban
}

func (b *bans) load() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	list, err := b.store.Bans(time.Now())
	if err == nil {
		b.list = list
	}
	return err
}

// replace is load for an edge, which hears the bans from the home.
func (b *bans) replace(list []store.Ban) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.list = list
}

// tellEdges follows a change to the bans, or to the admins whom they spare.
func (b *bans) tellEdges() {
	if b.home != nil {
		b.home.RulesChanged()
	}
}

func (b *bans) all() []store.Ban {
	b.mu.RLock()
	defer b.mu.RUnlock()
	return b.list // It is replaced, and never changed.
}

func (b *bans) Add(ban store.Ban) (ended int, err error) {
	if err := errors.Join(b.store.Ban(ban), b.load()); err != nil {
		return 0, err
	}
	defer b.tellEdges() // Told sooner, an edge could end its sessions before they are counted.
	return b.enforce(ban), nil
}

// enforce ends the sessions that a ban keeps out, and counts them.
func (b *bans) enforce(ban store.Ban) int {
	covered := func(addr netip.Addr, key keys.Fingerprint) bool { return b.keepsOut(ban, addr, key) }
	ended := b.gate.Kick(covered, banNotice(ban))
	if b.home != nil {
		ended += b.home.Kick(covered, banNotice(ban))
	}
	return ended
}

func (b *bans) enforceAll() {
	for _, ban := range b.all() {
		b.enforce(ban)
	}
}

func (b *bans) Lift(target string) error {
	defer b.tellEdges()
	return errors.Join(b.store.Unban(target), b.load())
}

func (b *bans) KeysOf(target string) []store.Key {
	for _, ban := range b.all() {
		if strings.EqualFold(ban.Target, target) && !ban.Expired(time.Now()) {
			return ban.Keys
		}
	}
	return nil
}

// banNotice returns what someone whom a ban keeps out is told.
func banNotice(ban store.Ban) error {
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
func (b *bans) keepsOut(ban store.Ban, addr netip.Addr, key keys.Fingerprint) bool {
	return ban.Covers(addr, store.Key(key), time.Now()) && !b.admins.Has(key)
}

func (b *bans) admit(addr netip.Addr, key keys.Fingerprint) error {
	for _, ban := range b.all() {
		if b.keepsOut(ban, addr, key) {
			return banNotice(ban)
		}
	}
	return nil
}
