package store

import (
	"bytes"
	"maps"
	"slices"
	"strings"

	"github.com/sshtris/sshtris/game"
)

// LinkOutcome says what a link keeps of the two players.
type LinkOutcome struct {
	Name            string
	JoiningSettings bool // the joining player's settings stay, and not the owner's
}

// OutcomeOfLink returns what Link would keep. That is the owner's name and
// settings, unless only the joining player has games, or only they are stored.
// Between equals, a name that an admin has locked stays.
func OutcomeOfLink(joining, owner Player) LinkOutcome {
	switch {
	case joining.hasGames() && !owner.hasGames(), joining.ID != 0 && owner.ID == 0:
		return LinkOutcome{joining.Name, true}
	case joining.NameLocked && !owner.NameLocked && joining.hasGames() == owner.hasGames():
		return LinkOutcome{joining.Name, false}
	default:
		return LinkOutcome{owner.Name, false}
	}
}

// Link merges the player who has the joining key, with all their keys and
// games, into the owner. OutcomeOfLink says whose name and settings stay, but
// spectators stay off if either has them off, and a setting whose name begins
// "progress." is taken from either. The rating that rests on more duels stays,
// so a link cannot shed a poor one. Either player may be unstored.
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
		ownerBefore := d.player()
		if len(d.stored) == 0 {
			ownerBefore.ID = 0
		}
		outcome := OutcomeOfLink(other.player(), ownerBefore)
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
		d.mergeIdentity(other, outcome)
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
	r.mergeRating(other, lastGame)
	r.mergeSocial(other)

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

// mergeIdentity gives the record the name and the settings that a link keeps.
func (r *record) mergeIdentity(other *record, outcome LinkOutcome) {
	r.Name, r.NameLocked = outcome.Name, r.NameLocked || other.NameLocked
	private, dropped := r.private() || other.private(), other.Settings
	if outcome.JoiningSettings {
		r.Settings, dropped = other.Settings, r.Settings
	}
	if private {
		r.Settings[privacySetting] = "off"
	}
	for _, name := range slices.Sorted(maps.Keys(dropped)) {
		if strings.HasPrefix(name, progressPrefix) && r.Settings[name] == "" && len(r.Settings) < maxSettings {
			r.Settings[name] = dropped[name]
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
		d, err := t.draftLoading(player, always) // The bans on the other keys may hide or show any row.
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
