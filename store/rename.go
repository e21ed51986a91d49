package store

import "bytes"

var (
	errNameLocked  = refuse("an admin has locked your name")
	errNameBlocked = refuse("that name has a word that this server does not allow")
	errNameTaken   = refuse("that name is taken")
)

// Rename gives a player a name that nobody else has in any letter case. A bot's
// is given "bot-" in front if it lacks that.
func (s *Store) Rename(a Account, name string) error {
	return s.updateWithRoom(0, func(t *txn) error {
		d, err := t.draft(a.Key)
		if err != nil {
			return err
		}
		if d.NameLocked && name != d.Name {
			return errNameLocked
		}
		if err := t.rename(d, name); err != nil {
			return err
		}
		return t.storeWithinLimits(a.Network, d, othersShare)
	})
}

// RenamePlayer is Rename for an admin, whom the blocked words do not bind. It lifts any lock.
func (s *Store) RenamePlayer(old, name string) error { return s.renamePlayer(old, name, false) }

// RenameAndLock is RenamePlayer, after which the player cannot change the name.
func (s *Store) RenameAndLock(old, name string) error { return s.renamePlayer(old, name, true) }

func (s *Store) renamePlayer(old, name string, lock bool) error {
	return s.updateNamed(old, func(t *txn, d *draft) error {
		d.NameLocked, t.blocked = lock, nil
		return t.rename(d, name)
	})
}

func (t *txn) rename(d *draft, name string) error {
	check := checkName
	if d.Bot {
		name, check = withBotPrefix(name), checkBotName
	}
	if name == d.Name { // it may be from before a rule that would refuse it
		return nil
	}
	if err := check(name); err != nil {
		return err
	}
	if t.blocked.Blocks(name) {
		return errNameBlocked
	}
	if !bytes.Equal(nameKey(name), nameKey(d.Name)) && t.has(namesBucket, nameKey(name)) {
		return errNameTaken
	}
	d.Name = name
	return nil
}
