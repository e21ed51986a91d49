package arcade

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/sshtris/sshtris/internal/arcade/room"
	"github.com/sshtris/sshtris/internal/bot"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
)

// aloneFor is how long an outside bot with nobody to meet waits before it plays one of ours.
const aloneFor = 20 * time.Second

// levelRating returns the rating of one of our levels, which never changes. These
// hold the ladder's scale in place as outside bots come and go.
func levelRating(level bot.Level) store.Rating {
	return store.Rating{Value: 600 + 200*float64(level), Deviation: 60, Volatility: store.FirstRating().Volatility}
}

// ladder is the outside bots that are here, and the people who wait to play them.
type ladder struct {
	entrants   []*entrant  // those that have waited longest first
	challenges []challenge // oldest first
	sweeping   bool
}

type entrant struct {
	session *Session
	against bot.Level // 0 for anyone
	since   time.Time // zero unless it waits for a match
	told    bool      // why it waits
}

// A challenge goes by name, so that it outlasts a bot's restart.
type challenge struct {
	session *Session
	name    string
}

func (e *entrant) waiting() bool   { return !e.since.IsZero() }
func (e *entrant) rating() float64 { return e.session.login.Player().Rating.Value }

// withdraw ends a session's wait for a match.
func (l *ladder) withdraw(s *Session) {
	l.challenges = slices.DeleteFunc(l.challenges, func(c challenge) bool { return c.session == s })
	for _, e := range l.entrants {
		if e.session == s {
			e.since = time.Time{}
		}
	}
}

// remove forgets a bot, until it next asks for a match.
func (l *ladder) remove(s *Session) {
	l.entrants = slices.DeleteFunc(l.entrants, func(e *entrant) bool { return e.session == s })
}

// depart is remove for a session that is leaving.
func (l *ladder) depart(s *Session) {
	l.remove(s)
	for _, c := range l.challenges {
		if s.peer.Bot && strings.EqualFold(c.name, s.name()) {
			c.session.outbox.Tell(c.name + " has left. Your challenge stands, in case it comes back.")
		}
	}
}

var errBotReplaced = errors.New("this bot has connected again, and a key plays one match at a time")

func (s *Session) joinLadderLocked(against bot.Level, reply reply) error {
	a := s.arcade
	switch {
	case !s.peer.Bot:
		return errors.New("the ladder is for bots; see help tbp")
	case against < 0 || against > bot.MaxLevel:
		return errLevel
	}
	s.leaveSeatLocked()
	for _, e := range slices.Clone(a.ladder.entrants) {
		if other := e.session; other.peer.Account.Key == s.peer.Account.Key {
			a.ladder.remove(other)
			if other != s {
				other.peer.End(errBotReplaced)
			}
		}
	}
	a.ladder.entrants = append(a.ladder.entrants, &entrant{session: s, against: against, since: time.Now()})
	a.startSweepsLocked("the ladder", &a.ladder.sweeping, a.sweepLadderLocked)
	reply.with(nil)
	return nil
}

func (s *Session) challengeEntrantLocked(name string, reply reply) error {
	a := s.arcade
	if s.takeBackLocked(ofFormat(wire.BotDuel), reply) {
		return nil
	}
	// Every bot's name begins alike, so that part may be left out.
	i := slices.IndexFunc(a.ladder.entrants, func(e *entrant) bool {
		return strings.EqualFold(e.session.name(), name) || strings.EqualFold(e.session.name(), wire.BotPrefix+name)
	})
	if i < 0 {
		return errors.New("no bot of that name is here; the lobby and the who command list those that are")
	}
	rival := a.ladder.entrants[i]
	s.leaveSeatLocked()
	a.ladder.challenges = append(a.ladder.challenges, challenge{s, rival.session.name()})
	if !rival.waiting() {
		s.outbox.Tell(rival.session.name() + " is in a match. Warm up until it is free.")
	}
	reply.with(nil)
	return nil
}

// sweepLadderLocked starts every match that it can, and reports whether a bot still waits.
func (a *Arcade) sweepLadderLocked() bool {
	l := &a.ladder
	if !a.stopped && !a.draining {
		// People come first, before any bot that they want is given to another.
		for _, start := range [...]func(*entrant){a.acceptChallengeLocked, a.findRivalLocked} {
			for _, e := range l.entrants {
				if e.waiting() {
					start(e)
				}
			}
		}
	}
	return !a.stopped && slices.ContainsFunc(l.entrants, (*entrant).waiting)
}

func (a *Arcade) acceptChallengeLocked(e *entrant) {
	name := e.session.name()
	if i := slices.IndexFunc(a.ladder.challenges, func(c challenge) bool { return strings.EqualFold(c.name, name) }); i >= 0 {
		a.seatBothLocked(wire.BotDuel, a.ladder.challenges[i].session, e.session)
	}
}

func (a *Arcade) findRivalLocked(e *entrant) {
	if e.against != 0 {
		a.playLevelLocked(e, e.against)
		return
	}
	var rivals []*entrant
	alone := true
	for _, other := range a.ladder.entrants {
		if other != e && other.against == 0 {
			alone = false
			if other.waiting() {
				rivals = append(rivals, other)
			}
		}
	}
	switch {
	case len(rivals) > 0:
		nearest := slices.MinFunc(rivals, func(x, y *entrant) int { return cmp.Compare(e.distanceTo(x), e.distanceTo(y)) })
		a.seatBothLocked(wire.Ladder, e.session, nearest.session)
	case alone && time.Since(e.since) >= aloneFor:
		level := bot.MinLevel
		for level < bot.MaxLevel && levelRating(level).Value+levelRating(level+1).Value < 2*e.rating() {
			level++
		}
		a.playLevelLocked(e, level)
	}
}

// distanceTo is least for the best rival. One at the same address comes last, as that match is unrated.
func (e *entrant) distanceTo(other *entrant) float64 {
	if network := e.session.peer.Account.Network; network.IsValid() && network == other.session.peer.Account.Network {
		return math.Inf(1)
	}
	return math.Abs(e.rating() - other.rating())
}

// playLevelLocked leaves the bot waiting if none of ours can be had.
func (a *Arcade) playLevelLocked(e *entrant, level bot.Level) {
	s := e.session
	opponent, err := s.takeBot(wire.BotDuel, level, wire.LadderPace, 0)
	if err != nil {
		if !e.told {
			s.outbox.Tell("Still waiting: " + err.Error() + ".")
		}
		e.told = true
		return
	}
	a.ladder.withdraw(s)
	r := a.openRoomLocked(wire.Ladder, "")
	r.locked(func() {
		r.sponsorLocked(opponent, 1)
		r.notifyLocked(room.Opponent{Level: level, Pace: wire.LadderPace, Rating: levelRating(level)})
	})
	_ = r.admit(arrival{session: s}) // It has a seat left.
}
