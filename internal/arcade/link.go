package arcade

import (
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/sshtris/sshtris/store"
)

const (
	// LinkLife is how long a link code can be used.
	LinkLife = 10 * time.Minute

	linkCodeLength = 10 // 50 bits
	maxLinks       = 10_000
)

// links holds the codes that can still be used, one for each key at most.
type links map[string]link

type link struct {
	owner store.Account
	until time.Time
}

// OfferLink returns a code with which another key can join the owner's player.
func (a *Arcade) OfferLink(owner store.Account) (string, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	now := time.Now()
	maps.DeleteFunc(a.links, func(_ string, l link) bool { return l.owner.Key == owner.Key || now.After(l.until) })
	if len(a.links) >= maxLinks {
		return "", errors.New("too many links are waiting; try again in a few minutes")
	}
	code := newCode(linkCodeLength)
	a.links[code] = link{owner, now.Add(LinkLife)}
	return code[:linkCodeLength/2] + "-" + code[linkCodeLength/2:], nil
}

// Link spends a code to join a key to the player who offered it. It waits for the disk.
func (a *Arcade) Link(joining store.Account, code string) error {
	owner, err := a.spendLink(joining, normalCode(code))
	if err != nil {
		return err
	}
	defer a.Refresh(owner.Key)
	return a.Explain(a.store.Link(joining, owner))
}

func (a *Arcade) spendLink(joining store.Account, code string) (store.Account, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if !a.guesses.allow(joining) {
		return store.Account{}, errGuessing
	}
	l, ok := a.links[code]
	switch {
	case !ok || time.Now().After(l.until):
		a.guesses.missed(joining)
		return store.Account{}, errors.New("that code is wrong, used or expired; run link with the first key for a new one")
	case l.owner.Key == joining.Key:
		return store.Account{}, errors.New("that code came from this key; use it with the key that you want to add")
	}
	delete(a.links, code)
	return l.owner, nil
}

// InPlay reports whether a key has a game that is yet to be saved. The result
// goes to whoever has the key then, so unlinking it would dodge a loss.
func (a *Arcade) InPlay(key store.Key) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return slices.ContainsFunc(a.byKey[key], func(v *Visitor) bool { return len(v.solos) > 0 }) ||
		slices.ContainsFunc(a.rooms, func(r *room) bool {
			return slices.ContainsFunc(r.seats, func(s *seat) bool { return s.account.Key == key && s.atStake() })
		})
}

// Revoke ends what keys still have of a player that they no longer belong to:
// their link codes, and their view of its records. It reads the disk.
func (a *Arcade) Revoke(keys ...store.Key) {
	a.locked(func() {
		for _, key := range keys {
			maps.DeleteFunc(a.links, func(_ string, l link) bool { return l.owner.Key == key })
		}
	})
	a.Refresh(keys...)
}
