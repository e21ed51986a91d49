package store

import (
	"bytes"
	"strings"
)

var (
	errNameLocked  = refuse("an admin has locked your name")
	errNameBlocked = refuse("that name has a word that this server does not allow")
	errNameRetired = refuse("an admin has taken that name out of use")
	errNameTaken   = refuse("that name is taken")
)

// retiredNames has the salted hash of each name that an admin has taken away.
var retiredNames = newTable[struct{}]("retired names")

var separators = strings.NewReplacer("-", "", "_", "")

// bareName drops letter case, - and _, so that adding one does not bring a retired name back.
func bareName(name string) string { return strings.ToLower(separators.Replace(name)) }

func (t *txn) retiredKey(name string) []byte { return t.saltedHash("name", bareName(name)) }

func (t *txn) retired(name string) bool {
	return t.bucket(retiredNames.bucket) != nil && t.has(retiredNames.bucket, t.retiredKey(name))
}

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

// RenamePlayer is Rename for an admin, whom the blocked words do not bind. It lifts
// any lock. No player can take the old name again, unless an admin gives it to them.
func (s *Store) RenamePlayer(old, name string) error { return s.renamePlayer(old, name, false) }

// RenameAndLock is RenamePlayer, after which the player cannot change the name.
func (s *Store) RenameAndLock(old, name string) error { return s.renamePlayer(old, name, true) }

func (s *Store) renamePlayer(old, name string, lock bool) error {
	return s.updateNamed(old, func(t *txn, d *draft) error {
		taken := d.Name
		name, err := t.availableName(d.record, name)
		if err != nil {
			return err
		}
		d.Name, d.NameLocked = name, lock
		retiredNames.put(t, t.retiredKey(taken), struct{}{})
		retiredNames.delete(t, t.retiredKey(name))
		return nil
	})
}

// rename gives a player a name that they have chosen themselves.
func (t *txn) rename(d *draft, name string) error {
	name, err := t.availableName(d.record, name)
	switch {
	case err != nil || name == d.Name:
		return err
	case t.blocked.Blocks(name):
		return errNameBlocked
	case bareName(name) != bareName(d.Name) && t.retired(name):
		return errNameRetired
	}
	d.Name = name
	return nil
}

// availableName returns a name as the player would have it, if it is valid and nobody else's.
func (t *txn) availableName(r *record, name string) (string, error) {
	check := checkName
	if r.Bot {
		name, check = withBotPrefix(name), checkBotName
	}
	if name == r.Name { // it may be from before a rule that would refuse it
		return name, nil
	}
	if !bytes.Equal(nameKey(name), nameKey(r.Name)) && t.has(namesBucket, nameKey(name)) {
		return "", errNameTaken
	}
	return name, check(name)
}
