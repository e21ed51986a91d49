package room

import (
	"time"

	"github.com/sshtris/sshtris/internal/wire"
)

// A format is all that differs between kinds of room.
type format struct {
	seats int // 0 if its host chooses

	// hosted means that one person starts each round and chooses the terms and the
	// seats, and that a seat is kept for its person. Any other room starts once it is full.
	hosted  bool
	firstTo int // at first
	// gathersFor is how long it waits for people before bots take the empty seats.
	gathersFor time.Duration

	// roundsToWin, if not 0, makes it play matches between two sides. A match is
	// recorded, and whoever leaves during one loses it.
	roundsToWin int
	rated       bool
	// roundLimit, if not 0, is when a round goes to the lowest stack.
	roundLimit time.Duration
	// oneRound means that the room is over once a round has a winner, so a bot
	// that is knocked out is freed at once.
	oneRound bool

	// inBracket marks the room of a knockout's match, which plays a round only when told to.
	inBracket bool

	// Once only bots are left in a round, and no more than botsFinish of them, the
	// round gets a time limit.
	botsFinish int
}

const (
	royaleGathersFor = 10 * time.Second
	royaleBotsFinish = 4
)

var formats = [wire.Formats]format{
	wire.Duel:    {seats: 2, roundsToWin: 2, rated: true},
	wire.BotDuel: {seats: 2, roundsToWin: 2},
	wire.Ladder:  {seats: 2, roundsToWin: 2, rated: true, roundLimit: wire.LadderRound},
	wire.Custom:  {hosted: true, firstTo: wire.UsualFirstTo, botsFinish: wire.MaxSeats},
	wire.Royale:  {seats: wire.MaxSeats, gathersFor: royaleGathersFor, oneRound: true, botsFinish: royaleBotsFinish},
}

func (f *format) playsMatches() bool { return f.roundsToWin > 0 }

// A contest is all that differs between the ways in which a round is won. Only a
// room with a host plays any but the first.
type contest struct {
	teams bool // the seats play as two sides, and not each for itself
	races bool // nobody attacks, and the best result wins
	// scored makes the race one for points, which goes on until the games end.
	scored bool
}

func contestOf(terms wire.Terms) contest {
	if terms.NES {
		return contest{races: true, scored: true}
	}
	return contests[terms.Contest]
}

var contests = [wire.Contests]contest{
	wire.Survival: {},
	wire.Teams:    {teams: true},
	wire.Race:     {races: true},
	wire.Knockout: {},
}
