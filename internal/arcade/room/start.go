package room

import (
	"fmt"
	"slices"

	"github.com/sshtris/sshtris/internal/bot"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
)

// start begins play with the seats that there are.
func (r *Room) start() {
	switch {
	case r.format.playsMatches():
		r.startMatch()
	case r.terms.Contest == wire.Knockout:
		r.startKnockout()
	default:
		r.startRound()
	}
}

// ready asks for a rematch, or for a room that is gathering to start early. That
// happens once every person there has asked.
func (r *Room) ready(s *seat) error {
	switch {
	case r.draining:
		return ErrDraining
	case r.format.hosted:
		return r.betweenRounds(func() { s.ready, s.sittingOut = true, false })
	case !s.ready:
		s.ready, r.changed = true, true
		r.startIfReady()
	}
	return nil
}

func (r *Room) startIfReady() {
	switch entrants := r.entrants(); {
	case slices.ContainsFunc(entrants, func(s *seat) bool { return !s.ready && !s.isBot() }):
	case r.phase == wire.Gathering && r.format.hosted:
		if !r.draining && r.checkEntrants() == nil && slices.ContainsFunc(entrants, func(s *seat) bool { return s.ready }) {
			r.start()
		}
	case r.phase == wire.Gathering && r.format.gathersFor > 0:
		r.askForBots()
	case r.phase == wire.Over && r.format.playsMatches() && len(r.seats) == r.capacity():
		r.startMatch()
	}
}

// askForBots ends the wait for people. The room gathers on until it is answered.
func (r *Room) askForBots() {
	r.enter(wire.Gathering, r.format.gathersFor)
	r.emit(WantsBots{Count: r.capacity() - len(r.seats)})
}

// fillLevels has a level for each of 98 bots. Most are slow, which keeps them
// cheap and gives a beginner someone to outlast.
var fillLevels = func() (levels []bot.Level) {
	for level, count := range [...]int{1: 35, 2: 30, 3: 20, 4: 10, 5: 3} {
		levels = append(levels, slices.Repeat([]bot.Level{bot.Level(level)}, count)...)
	}
	return levels
}()

// Fill answers [WantsBots] with as many as could be had, and starts the round if
// that makes two players.
type Fill struct{ Bots int }

func (in Fill) apply(r *Room) error {
	for _, i := range r.random.Perm(len(fillLevels))[:in.Bots] {
		r.add(&seat{Person: Person{Name: wire.BotPrefix + botNames[i]}, level: fillLevels[i]})
	}
	if len(r.seats) < wire.MinSeats {
		r.announce("Every bot is busy, so this waits for another player")
		r.closeIfDraining()
		return nil
	}
	r.start()
	return nil
}

// Opponent seats the bot that the next person to join will play.
type Opponent struct {
	Level bot.Level
	Pace  bot.Pace
	// Rating is what it counts as on the ladder, and zero anywhere else.
	Rating store.Rating
}

func (in Opponent) apply(r *Room) error { //nolint:unparam // The signature is Input's.
	s := botSeat(wire.BotPrefix, in.Level, in.Pace)
	s.Rating = in.Rating
	r.add(s)
	return nil
}

func (r *Room) addBot(level bot.Level, pace bot.Pace) {
	r.add(botSeat(fmt.Sprintf("%s%d ", wire.BotPrefix, r.NextSeat()), level, pace))
}

// botSeat names a bot by its level, and by its pace if that is not the level's own.
func botSeat(prefix string, level bot.Level, pace bot.Pace) *seat {
	name := fmt.Sprintf("%sL%d", prefix, level)
	if pace.Or(level) != level.Pace() {
		name += fmt.Sprintf(" %v/s", pace)
	}
	return &seat{Person: Person{Name: name}, level: level, pace: pace}
}
