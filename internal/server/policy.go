package server

import (
	"errors"
	"strings"
	"sync"
	"time"

	"github.com/sshtris/sshtris/internal/door"
	"github.com/sshtris/sshtris/internal/wire/region"
	"github.com/sshtris/sshtris/keys"
	"github.com/sshtris/sshtris/store"
)

// A policy is the home's record of who may come in. It gives each change to the
// home's door and to the edges. It implements command.Bans.
type policy struct {
	store     *store.Store
	door      *door.Door
	home      *region.Home // nil unless there may be edges
	byAddress bool

	mu     sync.Mutex
	admins keys.Admins
	bans   []store.Ban // replaced, and never changed
}

// reload reads the store's part of the policy, and returns how many sessions that ended.
func (p *policy) reload() (ended int, err error) {
	return p.change(func() error {
		bans, err := p.store.Bans(time.Now())
		if err == nil {
			p.bans = bans
		}
		return err
	})
}

// change edits the policy and enforces it. It returns how many sessions that ended.
func (p *policy) change(edit func() error) (ended int, err error) {
	if p.home != nil {
		defer p.home.RulesChanged() // Told sooner, an edge could end its sessions before they are counted.
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	err = edit()
	return p.door.SetPolicy(door.Policy{Admins: p.admins.Has, Bans: p.bans}), err
}

// rules returns the policy as the edges are told it.
func (p *policy) rules() region.Rules {
	p.mu.Lock()
	defer p.mu.Unlock()
	return region.Rules{Bans: p.bans, Admins: p.admins.Keys(), ByAddress: p.byAddress}
}

// SetAdmins replaces the admins. One who is an admin no longer, and whom a ban
// covers, is disconnected.
func (s *Server) SetAdmins(list keys.Admins) {
	_, _ = s.policy.change(func() error { // It fails only if this does.
		s.policy.admins = list
		return nil
	})
}

// Has reports whether a key is an admin's.
func (p *policy) Has(key keys.Fingerprint) bool { return p.door.IsAdmin(door.Client{Key: key}) }

func (p *policy) Add(ban store.Ban) (ended int, err error) {
	if err := p.store.Ban(ban); err != nil {
		return 0, err
	}
	return p.reload()
}

func (p *policy) Lift(target string) error {
	lifted := p.store.Unban(target)
	_, err := p.reload()
	return errors.Join(lifted, err)
}

func (p *policy) KeysOf(target string) []store.Key {
	for _, ban := range p.rules().Bans {
		if strings.EqualFold(ban.Target, target) && !ban.Expired(time.Now()) {
			return ban.Keys
		}
	}
	return nil
}
