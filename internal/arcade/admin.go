package arcade

import (
	"strings"

	"github.com/sshtris/sshtris/store"
)

// KeysOf returns the keys of the player with this name, who may be here and
// not yet stored. It reads the disk.
func (a *Arcade) KeysOf(name string) ([]store.Key, error) {
	player, err := a.store.Find(name)
	if err == nil {
		return player.Keys, nil
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, v := range a.visitors {
		if strings.EqualFold(v.Player().Name, name) && !v.Guest() {
			return v.Player().Keys, nil
		}
	}
	return nil, err
}

// Kick ends every session of the player or guest with this name, and counts them.
func (a *Arcade) Kick(name string, cause error) (kicked int) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, v := range a.visitors {
		if !v.gone && strings.EqualFold(v.Player().Name, name) {
			v.session.End(cause)
			kicked++
		}
	}
	return kicked
}

// Announce shows a line to everyone who is here, and counts them.
func (a *Arcade) Announce(text string) int {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, v := range a.visitors {
		v.tell(text)
	}
	return len(a.visitors)
}

// SetMOTD changes the message of the day. It waits for the disk.
func (a *Arcade) SetMOTD(text string) error {
	if err := a.store.SetMOTD(text); err != nil {
		return err
	}
	a.locked(func() { a.motd, a.lobby = text, nil })
	return nil
}
