package store

import (
	"regexp"
	"strings"
	"time"

	"github.com/sshtris/sshtris/game"
)

// botPrefix begins the name of every bot, and of no person in any release. So a
// bot is marked wherever a name is shown.
const botPrefix = "bot-"

// ladder is the one leaderboard that has bots, and it has nobody else. Its start
// of 1 only sets it apart from the people's, whose start is 0.
var ladder = board{AllTime, 1, game.Duel}

var errPersonsKey = refuse("this key is a person's, and their records must not mix with a bot's")

// EnrolBot makes a key's player a bot, unless it is one. It refuses a
// player who has anything stored but a name. Any other is called after the
// suggestion, as nearly as the rules for names allow.
func (s *Store) EnrolBot(a Account, suggestion string) error {
	return s.updateWithRoom(0, func(t *txn) error {
		d, err := t.draft(a.Key)
		switch {
		case err != nil || d.Bot:
			return err
		case !d.player().MayBeBot():
			return errPersonsKey
		case len(d.stored) > 0:
			suggestion = d.Name
		}
		d.Bot = true
		if err := t.nameBot(d, suggestion); err != nil {
			return err
		}
		return t.storeWithinLimits(a.Network, d, othersShare)
	})
}

// ReleaseBot makes a bot's key a person's again. The bot's games and rating are
// deleted. The name loses its prefix if that leaves one that the player may have,
// and is otherwise replaced by a generated one.
func (s *Store) ReleaseBot(key Key) error {
	return s.update(func(t *txn) error {
		d, err := t.draftLoading(key, always)
		if err != nil {
			return err
		}
		if !d.Bot {
			return refuse("this key is not a bot's")
		}
		d.purge(t.ledger.LastGame)
		d.Bot = false
		if t.rename(d, strings.TrimPrefix(d.Name, botPrefix)) != nil {
			if d.Name, err = t.freeName(key); err != nil {
				return err
			}
		}
		return t.store(d)
	})
}

// MayBeBot reports whether the player is a bot, or would lose nothing by becoming one.
func (p Player) MayBeBot() bool {
	return p.Bot || p.Games == 0 && len(p.Suspended) == 0 && len(p.Settings) == 0 && len(p.Keys) == 1 && p.DailyTried.IsZero() && !p.NameLocked
}

var notInName = regexp.MustCompile(`[^A-Za-z0-9_]+`)

func (t *txn) nameBot(d *draft, suggestion string) error {
	name := withBotPrefix(strings.Trim(notInName.ReplaceAllString(suggestion, "-"), "-"))
	if t.rename(d, strings.TrimRight(name[:min(len(name), maxName)], "-")) == nil {
		return nil
	}
	for attempt := range nameAttempts {
		if _, animal, _ := strings.Cut(friendlyName(d.Keys[0], attempt), "-"); t.rename(d, animal) == nil {
			return nil
		}
	}
	return overQuota("the server has run out of names for new bots")
}

func withBotPrefix(name string) string {
	if strings.HasPrefix(strings.ToLower(name), botPrefix) {
		name = name[len(botPrefix):]
	}
	return botPrefix + name
}

// ownBotName matches what follows the prefix in the names of the server's own bots.
var ownBotName = regexp.MustCompile(`(?i)^(l|level)?[\d_-]*(l\d+)?$`)

// checkBotName is checkName for a name that has botPrefix.
func checkBotName(name string) error {
	rest := name[len(botPrefix):]
	switch {
	case len(rest) < minName || !validName.MatchString(name):
		return refuse("a bot's name is %s and then %d to %d ASCII letters, digits, - or _", botPrefix, minName, maxName-len(botPrefix))
	case ownBotName.MatchString(rest):
		return refuse("that name would pass for one of the server's own bots")
	default:
		return checkName(rest)
	}
}

// Ladder is Board for the bots' ratings.
func (s *Store) Ladder(now time.Time, limit int, viewer Key) (Board, error) {
	return s.top(ladder, now, limit, viewer)
}
