package players

import (
	"time"

	"github.com/sshtris/sshtris/store"
)

// SocialStore is the part of [store.Store] that holds news, races and mutes.
type SocialStore interface {
	OpenRace(store.Account, store.Replay) error
	SendRace(a store.Account, id store.ID, to string, now time.Time) error
	MarkNewsRead(key store.Key, through time.Time) error
	Mute(a store.Account, name string, muted bool) error
	Silence(key store.Key, until time.Time) error
}

// OpenRace makes the player's next game with a ghost's pieces the result of a race.
func (l *Login) OpenRace(ghost store.Replay) *Write {
	return l.write(func() error { return l.players.store.OpenRace(l.account, ghost) })
}

// SendRace leaves a race in the news of the player with a name.
func (l *Login) SendRace(id store.ID, to string) *Write {
	if l.Guest() {
		return finished(RefusalError("a guest cannot send a race; connect with an SSH key"))
	}
	return l.write(func() error { return l.players.store.SendRace(l.account, id, to, time.Now()) })
}

// MarkNewsRead marks the player's news as read, up to a time. A guest's is not stored.
func (l *Login) MarkNewsRead(through time.Time) *Write {
	if l.Guest() {
		return finished(nil)
	}
	return l.write(func() error { return l.players.store.MarkNewsRead(l.account.Key, through) })
}

// Mute hides a stored player's messages and races from this one, or shows them again.
func (l *Login) Mute(name string, muted bool) *Write {
	return l.write(func() error { return l.players.store.Mute(l.account, name, muted) })
}

// Silence stops a player from posting until a time, for an admin. It waits for the disk.
func (p *Players) Silence(key store.Key, until time.Time) error {
	return p.asAdmin(func(*Login) error { return p.store.Silence(key, until) }, key)
}
