package store

import (
	"net/netip"
	"time"

	"github.com/sshtris/sshtris/game"
)

// Key is the fingerprint of an SSH key, "SHA256:...".
type Key string

// Account is who is writing.
type Account struct {
	Key Key
	// Network is the IPv4 address or IPv6 /64 that the storage quota counts by.
	// The zero Prefix has no quota.
	Network netip.Prefix
}

// Player is a copy of what is known about someone.
type Player struct {
	ID           uint64 // 0 if they are not stored
	Name         string
	Keys         []Key
	Games        int // ever played, stored or not
	Rating       Rating
	Wins, Losses int // of rated duels
	Settings     map[string]string
	Best         map[game.Mode]Game // of the ranked solo modes
	Recent       []Game             // the last 20, newest first
	Suspended    []Suspended        // newest first
	DailyTried   time.Time          // the start of the last UTC day whose try is spent
	LastDuel     time.Time          // when they last played a rated one, or zero
	NameLocked   bool
	Bot          bool // an outside program, whose rating is on the bots' ladder
	Private      bool // only in a Profile: all but their leaderboard rows is hidden

	Streak     int         // the days in a row with a Daily try, up to DailyTried
	Months     []MonthBest // of each mode's last 24 months with a ranked game; by mode, and oldest first
	ZenLines   int         // of their longest Zen game
	RoyaleWins int

	Races         []OpenRace // the last that they began in each mode
	Raced         []ID       // the games against which their result has counted, the latest first
	Muted         []uint64   // the IDs of those whom they have muted
	SilencedUntil time.Time  // when an admin's mute of them ends
	Tally         Tally      // only in a Profile: the viewer's with them
}

// Player returns the player who has the key, and stores nothing. An unknown key
// gives ID 0 and the name that it would get now.
func (s *Store) Player(key Key) (Player, error) {
	return read(s, func(t *txn) (Player, error) {
		r, err := t.recordOf(key)
		if err != nil {
			return Player{}, err
		}
		return r.player(), nil
	})
}

// Find returns the player with a name, in any letter case.
func (s *Store) Find(name string) (Player, error) {
	return read(s, func(t *txn) (Player, error) {
		r, err := t.named(name)
		if err != nil {
			return Player{}, err
		}
		return r.player(), nil
	})
}

// SetSettings merges changes into a player's settings. An empty value deletes.
func (s *Store) SetSettings(a Account, changes map[string]string) error {
	for name, setting := range changes {
		if name == "" || len(name) > maxSettingName || len(setting) > maxSettingText {
			return refuse("a setting has a name of 1 to %d bytes and a value of at most %d", maxSettingName, maxSettingText)
		}
	}
	return s.updateWithRoom(0, func(t *txn) error {
		d, err := t.draft(a.Key)
		if err != nil {
			return err
		}
		for name, setting := range changes {
			d.Settings[name] = setting
			if setting == "" {
				delete(d.Settings, name)
			}
		}
		if len(d.Settings) > maxSettings {
			return refuse("a player can have at most %d settings", maxSettings)
		}
		return t.storeWithinLimits(a.Network, d, othersShare)
	})
}

// recordOf returns the record for a key, or a fresh one with ID 0.
func (t *txn) recordOf(key Key) (*record, error) {
	if key == "" || len(key) > maxKeyLength {
		return nil, refuse("only a player with an SSH key has anything stored")
	}
	if r, err := t.lookUp(keysBucket, []byte(key)); err != nil || r != nil {
		return r, err
	}
	name, err := t.freeName(key)
	if err != nil {
		return nil, err
	}
	tries, err := t.spentTry(key)
	return &record{Name: name, Keys: []Key{key}, Tries: tries, Rating: FirstRating(), Settings: map[string]string{}}, err
}

var errNoSuchName = notFound("no player has that name")

func (t *txn) named(name string) (*record, error) {
	r, err := t.lookUp(namesBucket, nameKey(name))
	if err == nil && r == nil {
		return nil, errNoSuchName
	}
	return r, err
}

func (r *record) player() Player {
	p := Player{
		ID: r.ID, Name: r.Name, Keys: r.Keys, Games: r.Played, Settings: r.Settings,
		Rating: r.Rating, Wins: r.Wins, Losses: r.Losses, Best: map[game.Mode]Game{},
		LastDuel: r.LastDuel, NameLocked: r.NameLocked, Bot: r.Bot, RoyaleWins: r.RoyaleWins,
		Months: withGames(r.PastMonths, r.Games...), ZenLines: r.ZenLines,
		Races: r.Social.Racing, Raced: r.Social.Raced, Muted: r.Social.Muted, SilencedUntil: r.Social.SilencedUntil,
	}
	for b, g := range r.standings() {
		if b.period == AllTime && b.mode != game.Duel {
			p.Best[b.mode] = g
		}
	}
	for _, e := range r.Games[:min(len(r.Games), maxRecent)] {
		p.Recent = append(p.Recent, e.Game)
	}
	for _, e := range r.Suspended {
		p.Suspended = append(p.Suspended, e.suspended())
	}
	if len(r.Tries) > 0 {
		p.DailyTried = r.Tries[0].Began.Truncate(24 * time.Hour)
		p.Streak = r.Streaks.endingOn(dayOf(p.DailyTried))
	}
	return p
}

// HasRecords reports whether the player has a game, a chosen name or a linked key,
// any of which a link would share with another player.
func (p Player) HasRecords() bool { return p.hasGames() || !p.HasMadeUpName() || len(p.Keys) > 1 }

func (p Player) hasGames() bool { return p.Games > 0 || len(p.Suspended) > 0 }
