// Package ladder decides whom each outside bot plays next: a person who has
// challenged it, another outside bot, or one of the built-in levels. It has no
// lock or clock, and seats nobody itself.
package ladder

import (
	"cmp"
	"math"
	"net/netip"
	"slices"
	"strings"
	"time"

	"github.com/sshtris/sshtris/internal/bot"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
)

// aloneFor is how long a bot with nobody to meet waits before it plays a built-in one.
const aloneFor = 20 * time.Second

// LevelRating returns the fixed rating of a built-in level. These hold the
// ladder's scale in place as outside bots come and go.
func LevelRating(level bot.Level) store.Rating {
	return store.Rating{Value: 600 + 200*float64(level), Deviation: 60, Volatility: store.FirstRating().Volatility}
}

// A Session is a connected bot or person.
type Session interface {
	comparable
	Account() store.Account
	Player() *store.Player
}

// Seater starts the matches that a Ladder chooses.
type Seater[S Session] interface {
	// SeatBoth starts a match between two sessions.
	SeatBoth(format wire.Format, first, second S)
	// SeatAgainst starts a match with a built-in bot, or says why none can be had.
	SeatAgainst(s S, level bot.Level) error
	// Tell shows a notice in a session.
	Tell(s S, text string)
}

// A Ladder is the outside bots that are here, and the people who wait to play them.
type Ladder[S Session] struct {
	entrants   []*entrant[S]  // those that have waited longest first
	challenges []challenge[S] // oldest first
}

type entrant[S Session] struct {
	session S
	against bot.Level // 0 for anyone
	since   time.Time // zero unless it waits for a match
	told    bool      // why it waits
}

// A challenge names its bot, so that it outlasts the bot's restart.
type challenge[S Session] struct {
	session S
	name    string
}

func (e *entrant[S]) waiting() bool         { return !e.since.IsZero() }
func (e *entrant[S]) name() string          { return e.session.Player().Name }
func (e *entrant[S]) rating() float64       { return e.session.Player().Rating.Value }
func (e *entrant[S]) network() netip.Prefix { return e.session.Account().Network }

// Join queues a bot for a match against a built-in level, or against anyone if the
// level is 0. It returns the key's other sessions, which have lost their places.
func (l *Ladder[S]) Join(s S, against bot.Level, now time.Time) (replaced []S) {
	l.entrants = slices.DeleteFunc(l.entrants, func(e *entrant[S]) bool {
		sameKey := e.session.Account().Key == s.Account().Key
		if sameKey && e.session != s {
			replaced = append(replaced, e.session)
		}
		return sameKey
	})
	l.entrants = append(l.entrants, &entrant[S]{session: s, against: against, since: now})
	return replaced
}

// Find returns the name of a bot that is here, and whether it is in a match. The
// name is empty if there is none. What is typed may leave out the bots' prefix.
func (l *Ladder[S]) Find(typed string) (name string, busy bool) {
	for _, e := range l.entrants {
		if strings.EqualFold(e.name(), typed) || strings.EqualFold(e.name(), wire.BotPrefix+typed) {
			return e.name(), !e.waiting()
		}
	}
	return "", false
}

// Challenge queues a person for a match against the named bot.
func (l *Ladder[S]) Challenge(s S, name string) {
	l.challenges = append(l.challenges, challenge[S]{s, name})
}

// Challenging reports whether a person is waiting for a bot.
func (l *Ladder[S]) Challenging(s S) bool {
	return slices.ContainsFunc(l.challenges, func(c challenge[S]) bool { return c.session == s })
}

// Challengers returns the people who wait for the bot with a name, oldest first.
func (l *Ladder[S]) Challengers(name string) (people []S) {
	for _, c := range l.challenges {
		if strings.EqualFold(c.name, name) {
			people = append(people, c.session)
		}
	}
	return people
}

// Withdraw ends a session's wait for a match.
func (l *Ladder[S]) Withdraw(s S) {
	l.challenges = slices.DeleteFunc(l.challenges, func(c challenge[S]) bool { return c.session == s })
	for _, e := range l.entrants {
		if e.session == s {
			e.since = time.Time{}
		}
	}
}

// Remove takes a bot that is leaving off the ladder.
func (l *Ladder[S]) Remove(s S) {
	l.entrants = slices.DeleteFunc(l.entrants, func(e *entrant[S]) bool { return e.session == s })
}

// Waiting reports whether any bot waits for a match.
func (l *Ladder[S]) Waiting() bool { return slices.ContainsFunc(l.entrants, (*entrant[S]).waiting) }

// Pair starts every match that it can. Challenges from people are served before bots
// are paired with each other.
func (l *Ladder[S]) Pair(now time.Time, seater Seater[S]) {
	for _, e := range l.entrants {
		if people := l.Challengers(e.name()); e.waiting() && len(people) > 0 {
			l.seatBoth(seater, wire.BotDuel, people[0], e.session)
		}
	}
	for _, e := range l.entrants {
		if e.waiting() {
			l.findRival(e, now, seater)
		}
	}
}

func (l *Ladder[S]) seatBoth(seater Seater[S], format wire.Format, first, second S) {
	l.Withdraw(first)
	l.Withdraw(second)
	seater.SeatBoth(format, first, second)
}

func (l *Ladder[S]) findRival(e *entrant[S], now time.Time, seater Seater[S]) {
	if e.against != 0 {
		e.playLevel(e.against, seater)
		return
	}
	others := slices.DeleteFunc(slices.Clone(l.entrants), func(other *entrant[S]) bool { return other == e || other.against != 0 })
	alone := len(others) == 0
	switch rivals := slices.DeleteFunc(others, func(other *entrant[S]) bool { return !other.waiting() }); {
	case len(rivals) > 0:
		nearest := slices.MinFunc(rivals, func(x, y *entrant[S]) int { return cmp.Compare(e.distanceTo(x), e.distanceTo(y)) })
		l.seatBoth(seater, wire.Ladder, e.session, nearest.session)
	case alone && now.Sub(e.since) >= aloneFor:
		e.playLevel(nearestLevel(e.rating()), seater)
	}
}

func nearestLevel(rating float64) bot.Level {
	level := bot.MinLevel
	for level < bot.MaxLevel && LevelRating(level).Value+LevelRating(level+1).Value < 2*rating {
		level++
	}
	return level
}

// distanceTo is smallest for the best rival. One at the same address comes last, as
// that match is unrated.
func (e *entrant[S]) distanceTo(other *entrant[S]) float64 {
	if e.network().IsValid() && e.network() == other.network() {
		return math.Inf(1)
	}
	return math.Abs(e.rating() - other.rating())
}

// playLevel leaves the bot waiting if no built-in one is free, and tells it why once.
func (e *entrant[S]) playLevel(level bot.Level, seater Seater[S]) {
	switch err := seater.SeatAgainst(e.session, level); {
	case err == nil:
		e.since = time.Time{}
	case !e.told:
		seater.Tell(e.session, "Still waiting: "+err.Error()+".")
		e.told = true
	}
}
