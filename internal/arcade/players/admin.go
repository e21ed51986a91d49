package players

import (
	"errors"
	"fmt"

	"github.com/sshtris/sshtris/store"
)

// The methods here are an admin's. Each waits for its turn and for the disk. They
// name a player by a key, since a name may change hands while a write waits.

// RenamePlayer gives a player a name, and locks it or lifts any lock.
func (p *Players) RenamePlayer(key store.Key, name string, lock bool) error {
	rename := p.store.RenamePlayer
	if lock {
		rename = p.store.RenameAndLock
	}
	return p.asAdmin(func(l *Login) error {
		return l.renaming(name, func() error { return rename(l.Player().Name, name) })
	}, key)
}

// ResetRating gives a player the rating of someone who has never duelled.
func (p *Players) ResetRating(key store.Key) error {
	return p.asAdmin(func(l *Login) error {
		if err := p.store.ResetRating(l.Player().Name); err != nil {
			return err
		}
		l.tellSiblings("An admin has reset your rating.")
		return nil
	}, key)
}

// Purge deletes a player's games and resets their rating. The games that they
// have open, and the results that wait for a retry, will not be stored either.
func (p *Players) Purge(key store.Key) error {
	return p.asAdmin(func(l *Login) error {
		if err := p.store.Purge(l.Player().Name); err != nil {
			return err
		}
		l.tellSiblings("An admin has deleted your games. None that is open will count.")
		p.mu.Lock()
		defer p.mu.Unlock()
		l.voidGamesLocked()
		return nil
	}, key)
}

// Erase is [Login.Forget] for an admin.
func (p *Players) Erase(key store.Key) error {
	return p.asAdmin(func(l *Login) error {
		if err := l.forget(); err != nil {
			return err
		}
		l.tellSiblings("An admin has deleted all of your data.")
		return nil
	}, key)
}

// AddKey adds a key to an existing player. If the new key has records
// and confirmed is false, it returns an [*UnconfirmedLinkError].
func (p *Players) AddKey(player, key store.Key, confirmed bool) error {
	joining, err := p.Login(store.Account{Key: key}, nil)
	if err != nil {
		return err
	}
	defer joining.Close()
	return joining.linkTo(store.Account{Key: player}, confirmed, func() error { return nil })
}

// RemoveScore deletes a game. A duel is taken back from the rival too.
func (p *Players) RemoveScore(id store.ID) error {
	keys, err := p.playersOf(id)
	if err != nil {
		return p.Explain(err)
	}
	return p.asAdmin(func(*Login) error { return p.store.RemoveScore(id) }, keys...)
}

// Approve ranks a game that is held for review.
func (p *Players) Approve(id store.ID) (store.Saved, error) {
	return p.rankHeld(id, "An admin has approved your %s, replay %s.")
}

// Release is Approve for a server that has no admin.
func (p *Players) Release(id store.ID) (store.Saved, error) {
	return p.rankHeld(id, "Your %s, replay %s, is now ranked.")
}

func (p *Players) rankHeld(id store.ID, notice string) (saved store.Saved, err error) {
	keys, err := p.playersOf(id)
	if err != nil {
		return saved, p.Explain(err)
	}
	err = p.asAdmin(func(l *Login) (err error) {
		if saved, err = p.store.Approve(id); err == nil {
			l.tellSiblings(fmt.Sprintf(notice, saved.Game.Mode, id))
		}
		return err
	}, keys...)
	return saved, err
}

// playersOf returns a key of a game's player, and then one of any stored rival.
func (p *Players) playersOf(id store.ID) ([]store.Key, error) {
	stored, err := p.store.Game(id)
	if err != nil {
		return nil, err
	}
	player, err := p.store.Find(stored.Name)
	if err != nil {
		return nil, err
	}
	rival, err := p.store.Find(stored.Rival)
	switch {
	case stored.Rival == "" || errors.Is(err, store.ErrNotFound):
		return player.Keys[:1], nil
	case err != nil:
		return nil, err
	default:
		return []store.Key{player.Keys[0], rival.Keys[0]}, nil
	}
}

// asAdmin runs a change in the write queues of the players with the given keys. The
// change receives a login for the first key.
func (p *Players) asAdmin(change func(*Login) error, keys ...store.Key) error {
	logins := make([]*Login, len(keys))
	for i, key := range keys {
		l, err := p.Login(store.Account{Key: key}, nil)
		if err != nil {
			return err
		}
		defer l.Close()
		logins[i] = l
	}
	// A player cannot keep an admin out by filling their queue.
	w := &Write{unlimited: true, run: func() error { return change(logins[0]) }}
	p.enqueue(w, logins...)
	return w.Wait()
}

// tellSiblings shows a notice in each of the player's sessions.
func (l *Login) tellSiblings(text string) {
	l.players.mu.Lock()
	defer l.players.mu.Unlock()
	for _, sibling := range l.siblingsLocked() {
		sibling.session.Tell(text)
	}
}
