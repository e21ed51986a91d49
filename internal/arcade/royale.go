package arcade

import (
	"slices"
	"time"

	"github.com/sshtris/sshtris/internal/bot"
)

// gatherFor is how long a royale waits for people after the first.
const gatherFor = 10 * time.Second

// royaleMix is how many of each level are among 98 bots. Most are slow, which
// keeps them cheap and gives a beginner someone to outlast.
var royaleMix = [...]int{1: 35, 2: 30, 3: 20, 4: 10, 5: 3}

// JoinRoyale seats the visitor in the next royale.
func (v *Visitor) JoinRoyale() error {
	return v.sit(func(a *Arcade) error {
		i := slices.IndexFunc(a.rooms, func(r *room) bool { return r.format == Royale && r.phase == Gathering })
		if i < 0 {
			i = len(a.rooms)
			a.newRoom(Royale, MaxSeats).until = time.Now().Add(gatherFor)
		}
		r := a.rooms[i]
		if r.addPerson(v); len(r.seats) == r.capacity {
			r.startRoyale()
		}
		return nil
	})
}

func (r *room) startRoyale() {
	var levels []bot.Level
	for level, count := range royaleMix {
		levels = append(levels, slices.Repeat([]bot.Level{bot.Level(level)}, count)...)
	}
	for _, i := range r.random.Perm(len(levels)) {
		if len(r.seats) == r.capacity || !r.addBot(levels[i]) {
			break
		}
	}
	if len(r.seats) < MinSeats {
		r.until = time.Now().Add(gatherFor)
		r.announce("Every bot is busy, so this waits for another player")
		return
	}
	r.startRound()
}

// replayRoyale follows a draw: everyone who is still here plays again.
func (r *room) replayRoyale() {
	r.phase = Gathering
	r.startRoyale()
}
