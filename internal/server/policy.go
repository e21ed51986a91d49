package server

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/sshtris/sshtris/internal/door"
	"github.com/sshtris/sshtris/internal/wire/region"
	"github.com/sshtris/sshtris/keys"
	"github.com/sshtris/sshtris/store"
)

// maxExpiryWait bounds the wait for a key's expiry, since a timer does not follow
// changes to the machine's clock.
const maxExpiryWait = time.Hour

// A policy is the home's record of who may come in. It gives each change to the
// home's door and to the edges. It implements command.Bans and command.Members.
type policy struct {
	store     *store.Store
	door      *door.Door
	home      *region.Home // nil unless there may be edges
	byAddress bool
	name      string
	expiry    *time.Timer // fires when a member's key may have expired

	mu      sync.Mutex
	admins  keys.Admins
	bans    []store.Ban   // replaced, and never changed
	listed  *keys.Members // in the file; nil if the arcade is public
	members []store.Key   // all of them, in order; replaced, and never changed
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
	err = errors.Join(edit(), p.readMembersLocked())
	return p.door.SetPolicy(door.Policy{Admins: p.admins.Has, Bans: p.bans, Members: membership(p.listed != nil, p.members)}), err
}

// readMembersLocked keeps the members as they were if the store cannot be read.
func (p *policy) readMembersLocked() error {
	if p.listed == nil {
		return nil
	}
	if times := slices.Concat(p.listed.Expiries(), p.admins.Expiries()); len(times) > 0 {
		p.expiry.Reset(min(time.Until(slices.MinFunc(times, time.Time.Compare)), maxExpiryWait))
	}
	var listed []store.Key
	for _, key := range slices.Concat(p.listed.Keys(), p.admins.Keys()) {
		listed = append(listed, store.Key(key))
	}
	members, err := p.store.MemberKeys(listed)
	if err == nil {
		p.members = members
	}
	return err
}

// membership returns a door.Policy's Members, from keys that are in order.
func membership(private bool, members []store.Key) func(keys.Fingerprint) bool {
	if !private {
		return nil
	}
	return func(key keys.Fingerprint) bool {
		_, found := slices.BinarySearch(members, store.Key(key))
		return found
	}
}

// refreshMembers follows anything that may have changed who is a member.
func (s *Server) refreshMembers() {
	if _, err := s.policy.change(func() error { return nil }); err != nil {
		s.config.Log.Error("cannot read the members", "err", err)
	}
}

// expireMembers disconnects those whose keys expire in the file, until ctx ends.
func (s *Server) expireMembers(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-s.policy.expiry.C:
			s.refreshMembers()
		}
	}
}

// SetMembers replaces the keys that the file of a private arcade lists. Anyone who
// is a member no longer is disconnected.
func (s *Server) SetMembers(list keys.Members) error {
	_, err := s.policy.change(func() error {
		s.policy.listed = &list
		return nil
	})
	return err
}

func (p *policy) Private() bool { return p.door.Private() }

func (p *policy) IsMember(key keys.Fingerprint) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.listed != nil && membership(true, p.members)(key)
}

// rules returns the policy as the edges are told it.
func (p *policy) rules() region.Rules {
	p.mu.Lock()
	defer p.mu.Unlock()
	return region.Rules{Bans: p.bans, Admins: p.admins.Keys(), ByAddress: p.byAddress, Private: p.listed != nil, Members: p.members, Name: p.name}
}

// SetAdmins replaces the admins. One who is an admin no longer, and whom a ban
// covers, is disconnected.
func (s *Server) SetAdmins(list keys.Admins) {
	s.policy.mu.Lock()
	s.policy.admins = list
	s.policy.mu.Unlock()
	s.refreshMembers()
	s.applyReview(list.Len())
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
