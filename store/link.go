package store

import (
	"bytes"
	"maps"
	"slices"
	"strings"

	"github.com/sshtris/sshtris/game"
)

// Link merges the player who has the joining key, with all their keys and
// games, into the owner. The owner's settings stay, and so does their name
// unless only the other's is locked. The rating that rests on more duels stays,
// so a link cannot shed a poor one. A setting whose name begins "progress." is
// taken from the other if the owner has none. Either player may be unstored.
func (s *Store) Link(joining, owner Account) error {
	return s.updateWithRoom(0, func(t *txn) error {
		d, err := t.draftLoading(owner.Key, always)
		if err != nil {
			return err
		}
		other, err := t.recordOf(joining.Key)
		switch {
		case err != nil:
			return err
		case d.Bot || other.Bot:
			return refuse("a bot's key cannot be linked with any other")
		case slices.Contains(d.Keys, joining.Key):
			return refuse("that key already belongs to this player")
		case len(d.Keys)+len(other.Keys) > maxKeys:
			return refuse("a player can have at most %d keys", maxKeys)
		}
		if other.ID != 0 {
			if err := t.loadHistory(other); err != nil {
				return err
			}
			stored := other.footprint()
			maps.Copy(stored, d.stored)
			d.stored = stored
			d.storedSize += other.size()
			d.Aliases = slices.Concat([]uint64{other.ID}, other.Aliases, d.Aliases)
			d.Aliases = d.Aliases[:min(len(d.Aliases), maxAliases)]
		}
		d.merge(other, t.ledger.LastGame)
		if d.HiddenUntil, err = t.bannedUntil(d.Keys); err != nil {
			return err
		}
		return t.storeWithinLimits(joining.Network, d, othersShare)
	})
}

func (r *record) merge(other *record, lastGame ID) {
	r.Keys = append(r.Keys, other.Keys...)
	r.Played += other.Played
	r.RoyaleWins += other.RoyaleWins
	if other.NameLocked && !r.NameLocked {
		r.Name, r.NameLocked = other.Name, true
	}
	r.mergeRating(other, lastGame)
	r.mergeProgress(other)

	r.Games = append(r.Games, other.Games...)
	slices.SortFunc(r.Games, newestFirst)
	r.PastMonths = mergeMonths(r.PastMonths, other.PastMonths)
	r.keepFirstTries(slices.Concat(r.Tries, other.Tries))
	r.Streaks, r.ZenLines = r.Streaks.with(other.Streaks...), max(r.ZenLines, other.ZenLines)
	r.dropMonthsAboveBest()

	suspended := slices.SortedFunc(slices.Values(slices.Concat(r.Suspended, other.Suspended)), newestFirst)
	r.Suspended = nil
	for _, e := range slices.Backward(suspended) {
		r.suspend(e)
	}
}

// progressPrefix begins the settings that hold what a player has done, and not what they prefer.
const progressPrefix = "progress."

func (r *record) mergeProgress(other *record) {
	for _, name := range slices.Sorted(maps.Keys(other.Settings)) {
		if strings.HasPrefix(name, progressPrefix) && r.Settings[name] == "" && len(r.Settings) < maxSettings {
			r.Settings[name] = other.Settings[name]
		}
	}
}

func newestFirst(a, b entry) int { return bytes.Compare(timeKey(b.At, b.ID), timeKey(a.At, a.ID)) }

// keepFirstTries leaves each day with the earliest of its tries, and takes the
// rank from any other Daily. A ranked or held Daily is a try even after the
// list has forgotten its day.
func (r *record) keepFirstTries(tries []try) {
	for _, e := range r.Games {
		if e.countsAsDaily() {
			tries = append(tries, try{Serial: e.serial, Began: e.At, Saved: true})
		}
	}
	slices.SortStableFunc(tries, func(a, b try) int { return a.Began.Compare(b.Began) })
	first := map[day]try{}
	r.Tries = nil
	for _, t := range tries {
		if _, taken := first[dayOf(t.Began)]; !taken {
			first[dayOf(t.Began)] = t
			r.addTry(t)
		}
	}
	for i, e := range slices.Backward(r.Games) {
		if !e.countsAsDaily() {
			continue
		}
		if t, free := first[dayOf(e.At)]; free && t.Serial == e.serial {
			delete(first, dayOf(e.At))
		} else {
			r.dropMonthOf(e.Game)
			r.Games[i].Reason = game.NotFirstTry
		}
	}
}

// Unlink takes a key from the player who has the key player. The two may be the
// same, but it is never their last.
func (s *Store) Unlink(player, remove Key) error {
	return s.update(func(t *txn) error {
		d, err := t.draftLoading(player, (*record).hidden)
		if err != nil {
			return err
		}
		i := slices.Index(d.Keys, remove)
		if i < 0 {
			return notFound("that is not one of your keys; the me command lists their fingerprints")
		}
		if len(d.Keys) == 1 {
			return refuse("that is your last key; link another first, or run forget --yes")
		}
		d.Keys = slices.Delete(d.Keys, i, i+1)
		if d.HiddenUntil, err = t.bannedUntil(d.Keys); err != nil {
			return err
		}
		return t.store(d)
	})
}
