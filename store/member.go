package store

import (
	"cmp"
	"crypto/sha256"
	"slices"
	"time"
)

const (
	maxInvitations = 1000 // that can still be used
	maxMembers     = 5000 // who joined by invitation
)

// An invitation is stored under the hash of its code, so a backup admits nobody.
type invitation struct {
	Uses  int       `cbor:"1,keyasint"` // that are left
	Until time.Time `cbor:"2,keyasint"`
}

// A member is a player who joined by invitation. It is stored under their ID.
type member struct {
	Player     uint64 `cbor:"1,keyasint"`
	Invitation []byte `cbor:"2,keyasint"`
}

func (m *member) forget(player *record) (keep bool) { return !player.hasID(m.Player) }

const membersBucket bucket = "members"

var (
	invitations = newTable[invitation]("invitations")
	members     = newTable[member](membersBucket)
)

func invitationKey(code string) []byte {
	hash := sha256.Sum256([]byte(code))
	return hash[:]
}

// Private reports what SetPrivate last stored.
func (s *Store) Private() (bool, error) {
	return read(s, func(t *txn) (bool, error) { return t.ledger.Private, nil })
}

// SetPrivate records whether the arcade is for members only, so that a later start,
// even from a backup, cannot open it by accident.
func (s *Store) SetPrivate(private bool) error {
	return s.update(func(t *txn) error {
		t.ledger.Private = private
		return nil
	})
}

// Invite stores a code with which so many players can join, until some time. It
// deletes the invitations that have expired.
func (s *Store) Invite(code string, uses int, now, until time.Time) error {
	if uses < 1 || uses > maxMembers {
		return refuse("an invitation has 1 to %d uses", maxMembers)
	}
	return s.update(func(t *txn) error {
		all, err := invitations.list(t, nil)
		if err != nil {
			return err
		}
		expired := slices.DeleteFunc(slices.Clone(all), func(it item[invitation]) bool { return now.Before(it.value.Until) })
		if len(all)-len(expired) >= maxInvitations {
			return overQuota("too many invitations are unused; give one of them out, or wait until some expire")
		}
		for _, it := range expired {
			invitations.delete(t, it.key)
		}
		invitations.put(t, invitationKey(code), invitation{uses, until.UTC()})
		return nil
	})
}

// CancelInvitations deletes every invitation, and returns how many could still be used.
func (s *Store) CancelInvitations(now time.Time) (int, error) {
	return write(s, func(t *txn) (usable int, err error) {
		all, err := invitations.list(t, nil)
		for _, it := range all {
			if invitations.delete(t, it.key); now.Before(it.value.Until) {
				usable++
			}
		}
		return usable, err
	})
}

// Join spends one use of an invitation to make a key's player a member. The error
// is ErrNotFound if the code is wrong, used up or expired.
func (s *Store) Join(a Account, code string, now time.Time) error {
	return s.updateWithRoom(0, func(t *txn) error {
		key := invitationKey(code)
		invited, err := invitations.get(t, key)
		if invited == nil || !now.Before(invited.Until) {
			return cmp.Or(err, notFound("there is no such invitation"))
		}
		d, err := t.draft(a.Key)
		if err != nil {
			return err
		}
		if t.bucket(membersBucket) != nil && t.count(membersBucket) >= maxMembers {
			return overQuota("this arcade has as many members as it can hold")
		}
		if err := t.storeWithinLimits(a.Network, d, othersShare); err != nil {
			return err
		}
		members.put(t, idKey(d.ID), member{d.ID, key})
		if invited.Uses--; invited.Uses > 0 {
			invitations.put(t, key, *invited)
		} else {
			invitations.delete(t, key)
		}
		return nil
	})
}

// RemoveMember undoes Join for the player who has a key, and keeps their records.
// It also deletes the invitation that they used, so that they cannot come straight
// back, and reports whether that could still be used. The error is ErrNotFound if
// they never joined.
func (s *Store) RemoveMember(key Key, now time.Time) (revoked bool, err error) {
	return write(s, func(t *txn) (revoked bool, err error) {
		player, err := t.recordOf(key)
		if err != nil {
			return false, err
		}
		all, err := members.list(t, nil)
		theirs := slices.DeleteFunc(all, func(it item[member]) bool { return !player.hasID(it.value.Player) })
		if len(theirs) == 0 {
			return false, cmp.Or(err, notFound("that player did not join by invitation"))
		}
		for _, it := range theirs {
			used, err := invitations.get(t, it.value.Invitation)
			if err != nil {
				return false, err
			}
			revoked = revoked || used != nil && now.Before(used.Until)
			invitations.delete(t, it.value.Invitation)
			members.delete(t, it.key)
		}
		return revoked, nil
	})
}

// MemberKeys returns, in order, some listed keys, those that are linked with them,
// and every key of the players who have joined.
func (s *Store) MemberKeys(listed []Key) ([]Key, error) {
	return read(s, func(t *txn) ([]Key, error) {
		keys := slices.Clone(listed)
		for _, key := range listed {
			player, err := t.lookUp(keysBucket, []byte(key))
			if err != nil {
				return nil, err
			} else if player != nil {
				keys = append(keys, player.Keys...)
			}
		}
		joined, err := members.list(t, nil)
		for _, it := range joined {
			player, err := t.playerWithID(it.value.Player)
			if err != nil {
				return nil, err
			} else if player != nil {
				keys = append(keys, player.Keys...)
			}
		}
		slices.Sort(keys)
		return slices.Compact(keys), err
	})
}

// WatchMembers has changed called after each write that may change what MemberKeys
// returns, before that write's method returns. It must not write to the store.
func (s *Store) WatchMembers(changed func()) { s.membersChanged.Store(&changed) }

// noteWrite counts a put or a delete.
func (t *txn) noteWrite(b bucket) {
	t.writes++
	if b == keysBucket || b == membersBucket {
		t.memberWrites++
	}
}
