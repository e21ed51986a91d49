package players

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/sshtris/sshtris/internal/arcade/code"
	"github.com/sshtris/sshtris/store"
)

const (
	// LinkLife is how long a link code can be used.
	LinkLife = 10 * time.Minute

	linkCodeLength = 10 // 50 bits
	maxLinks       = 10_000
)

const errWrongCode RefusalError = "that code is wrong, used or expired; run link with the first key for a new one"

// A link is a code that can still be used. A key has one at most.
type link struct {
	owner store.Account
	until time.Time
}

// OfferLink returns a code with which another key can join the player.
func (l *Login) OfferLink() (string, error) {
	if l.Player().Bot {
		return "", RefusalError("a bot's key cannot be linked with any other")
	}
	p, now := l.players, time.Now()
	p.mu.Lock()
	defer p.mu.Unlock()
	maps.DeleteFunc(p.links, func(_ string, old link) bool { return old.owner.Key == l.account.Key || now.After(old.until) })
	if len(p.links) >= maxLinks {
		return "", RefusalError("too many links are waiting; try again in a few minutes")
	}
	offer := code.New(linkCodeLength)
	p.links[offer] = link{l.account, now.Add(LinkLife)}
	return offer[:linkCodeLength/2] + "-" + offer[linkCodeLength/2:], nil
}

// An UnconfirmedLinkError refuses to share a key's records with another player until
// its holder has been told what would change. The code can still be used.
type UnconfirmedLinkError struct {
	Joining, Owner store.Player
	OwnerKey       store.Key // which made the code
}

const errUnconfirmed RefusalError = "this key has records, so the link must be confirmed"

func (*UnconfirmedLinkError) Error() string { return errUnconfirmed.Error() }
func (*UnconfirmedLinkError) Unwrap() error { return errUnconfirmed }

// Link spends a code to join the login's player to the one who offered it. If the
// player has records and confirmed is false, it returns an [*UnconfirmedLinkError]. It
// waits for the disk.
func (l *Login) Link(typed string, confirmed bool) error {
	p, offer := l.players, code.Normal(typed)
	if err := p.config.Guesses.Allow(l.account); err != nil {
		return err
	}
	p.mu.Lock()
	found, ok := p.links[offer]
	p.mu.Unlock()
	switch {
	case !ok || time.Now().After(found.until):
		p.config.Guesses.Missed(l.account)
		return errWrongCode
	case found.owner.Key == l.account.Key:
		return RefusalError("that code came from this key; use it with the key that you want to add")
	}
	return l.linkTo(found.owner, confirmed, func() error { return p.spend(offer) })
}

// linkTo merges the login's player into another. It calls authorise from the write
// queue, after every other check has passed.
func (l *Login) linkTo(account store.Account, confirmed bool, authorise func() error) error {
	p := l.players
	owner, err := p.Login(account, nil)
	if err != nil {
		return err
	}
	defer owner.Close()

	w := &Write{links: true}
	w.run = func() error {
		joining := l.Player()
		if err := cmp.Or(p.checkRetries(w.keys), p.checkBans(slices.Concat(l.Keys(), owner.Keys()))); err != nil {
			return err
		}
		// The store refuses a bot's key, and one that is linked already, in its own words.
		if !confirmed && joining.HasRecords() && !joining.Bot && !slices.Contains(joining.Keys, account.Key) {
			return &UnconfirmedLinkError{*joining, *owner.Player(), account.Key}
		}
		if err := authorise(); err != nil {
			return err
		}
		if err := p.store.Link(l.account, account); err != nil {
			return err
		}
		p.config.Log.Info("linked", "name", joining.Name, "key", l.account.Key, "to", owner.Player().Name, "to_key", account.Key)
		return nil
	}
	p.enqueue(w, l, owner)
	return w.Wait()
}

// spend uses a code up. It runs in the write queue, because an earlier write may
// have revoked the code.
func (p *Players) spend(offer string) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if _, ok := p.links[offer]; !ok {
		return errWrongCode
	}
	delete(p.links, offer)
	return nil
}

// checkRetries refuses a link while a result of either player waits for a retry.
// That result is not in the queues of the keys that the link would add, so their
// writes could overtake it.
func (p *Players) checkRetries(keys []store.Key) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.hasRefusedLocked(keys) {
		return RefusalError("a game is waiting for the server's disk; try again once it is saved")
	}
	return nil
}

// checkBans refuses a link if any of the keys is banned. A ban may cover only one of a
// player's keys, and their other keys must not be able to link a new one.
func (p *Players) checkBans(keys []store.Key) error {
	bans, err := p.store.Bans(time.Now())
	for _, ban := range bans {
		if slices.ContainsFunc(keys, func(key store.Key) bool { return slices.Contains(ban.Keys, key) }) {
			return RefusalError("one of the two players has a key that is banned, so they cannot be linked")
		}
	}
	return err
}

// RevokeLinks withdraws the link codes of some keys, which have been banned.
func (p *Players) RevokeLinks(keys []store.Key) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.revokeLocked(keys)
}

// revokeLocked withdraws the link codes of some keys.
func (p *Players) revokeLocked(keys []store.Key) {
	maps.DeleteFunc(p.links, func(_ string, l link) bool { return slices.Contains(keys, l.owner.Key) })
}
