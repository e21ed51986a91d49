package players

import (
	"maps"
	"slices"

	"github.com/sshtris/sshtris/store"
)

// Rename changes the player's name.
func (l *Login) Rename(name string) *Write {
	if l.Guest() {
		return finished(RefusalError("a guest has no name to keep; connect with an SSH key"))
	}
	return l.write(func() error { return l.renaming(name, func() error { return l.players.store.Rename(l.account, name) }) })
}

// renaming logs a change of name, so that an operator can get from any name to a key.
func (l *Login) renaming(name string, rename func() error) error {
	err := rename()
	if old := l.Player().Name; err == nil && old != name {
		l.players.config.Log.Info("renamed", "name", name, "key", l.account.Key, "was", old)
	}
	return err
}

// SaveSettings stores changed settings. A guest's are not stored, which is no error.
func (l *Login) SaveSettings(changes map[string]string) *Write {
	if l.Guest() || len(changes) == 0 {
		return finished(nil)
	}
	changes = maps.Clone(changes)
	return l.write(func() error { return l.players.store.SetSettings(l.account, changes) })
}

// Forget deletes the player. The games that they have open, and the results that
// wait for a retry, are dropped too, since storing one would create the player again.
func (l *Login) Forget() *Write { return l.write(l.forget) }

func (l *Login) forget() error {
	p := l.players
	if err := p.store.Forget(l.account.Key); err != nil {
		return err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	l.voidGamesLocked()
	p.revokeLocked(l.Keys())
	for _, sibling := range l.siblingsLocked() { // A made-up name comes from the key, so it may not change.
		sibling.session.Tell("Your data has been deleted, and this key is now a new player.")
	}
	return nil
}

// voidGamesLocked keeps every game that the player has begun from being stored.
func (l *Login) voidGamesLocked() {
	for _, sibling := range l.siblingsLocked() {
		sibling.erasures++
	}
}

// Unlink removes a key from the player. It refuses a key with a pending result. A
// result goes to whoever has the key when it is stored, so unlinking could avoid a
// loss.
func (l *Login) Unlink(key store.Key) *Write {
	p := l.players
	return l.write(func() error {
		p.mu.Lock()
		inGame := slices.Contains(l.Keys(), key) && slices.ContainsFunc(p.logins[key], (*Login).inGameLocked)
		p.mu.Unlock()
		if inGame {
			return RefusalError("that key is in a game, or has one that is yet to be saved; finish it or leave it first")
		}
		if err := p.store.Unlink(l.account.Key, key); err != nil {
			return err
		}
		p.config.Log.Info("unlinked", "name", l.Player().Name, "key", key, "by", l.account.Key)
		p.mu.Lock()
		defer p.mu.Unlock()
		p.revokeLocked(l.Keys())
		return nil
	})
}
