package store

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"
	"time"
)

// Ban keeps some keys or a range of addresses out.
type Ban struct {
	Target string // what the admin typed, which names the ban in any letter case
	Keys   []Key
	Range  netip.Prefix
	Reason string
	Until  time.Time // zero is for ever
}

// Expired reports whether the ban has run out.
func (b Ban) Expired(now time.Time) bool { return !b.Until.IsZero() && !now.Before(b.Until) }

// Covers reports whether the ban keeps out an address or a key.
func (b Ban) Covers(addr netip.Addr, key Key, now time.Time) bool {
	return !b.Expired(now) && (b.Range.Contains(addr.Unmap()) || slices.Contains(b.Keys, key))
}

// Ban stores a ban, in place of any with the same target. While it lasts, a
// player who has any of its keys is left off the leaderboards and Latest.
func (s *Store) Ban(b Ban) error {
	switch {
	case b.Target == "" || len(b.Target) > maxBanTarget:
		return refuse("a ban's target has 1 to %d bytes", maxBanTarget)
	case len(b.Reason) > maxBanReason:
		return refuse("a ban's reason has at most %d bytes", maxBanReason)
	case len(b.Keys) > maxBanKeys || slices.ContainsFunc(b.Keys, func(k Key) bool { return len(k) > maxKeyLength }):
		return refuse("a ban holds at most %d keys, of %d bytes each", maxBanKeys, maxKeyLength)
	case !b.Range.IsValid() && b.Range != netip.Prefix{}:
		return refuse("that is not a range of addresses")
	}
	return s.update(func(t *txn) error {
		var replaced Ban
		found, err := t.get(bansBucket, nameKey(b.Target), &replaced)
		if err != nil {
			return err
		}
		if !found && t.count(bansBucket) >= maxBans {
			return overQuota("the list of bans is full: lift one first")
		}
		t.put(bansBucket, nameKey(b.Target), &b)
		return t.applyBans(slices.Concat(replaced.Keys, b.Keys))
	})
}

// Unban lifts the ban with a target.
func (s *Store) Unban(target string) error {
	return s.update(func(t *txn) error {
		var b Ban
		if found, err := t.get(bansBucket, nameKey(target), &b); !found {
			return cmp.Or(err, notFound("there is no such ban"))
		}
		t.delete(bansBucket, nameKey(target))
		return t.applyBans(b.Keys)
	})
}

// pruneBans deletes the bans that have run out.
func (t *txn) pruneBans(now time.Time) error {
	bans, err := t.bans()
	if err != nil {
		return err
	}
	var keys []Key
	for _, b := range bans {
		if b.Expired(now) {
			t.delete(bansBucket, nameKey(b.Target))
			keys = append(keys, b.Keys...)
		}
	}
	return t.applyBans(keys)
}

// Bans returns the bans that are in force, in order of target.
func (s *Store) Bans(now time.Time) ([]Ban, error) {
	bans, err := read(s, (*txn).bans)
	return slices.DeleteFunc(bans, func(b Ban) bool { return b.Expired(now) }), err
}

func (t *txn) bans() ([]Ban, error) {
	var bans []Ban
	for key, sealed := range t.all(bansBucket) {
		var b Ban
		if err := decodeSealed(key, sealed, &b); err != nil {
			return nil, fmt.Errorf("%s %x: %w", bansBucket, key, err)
		}
		bans = append(bans, b)
	}
	return bans, nil
}
