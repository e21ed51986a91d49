package arcade

import (
	"cmp"
	"slices"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/bot"
	"github.com/sshtris/sshtris/store"
)

// Scene is a room as one person sees it. Look fills the same one again and
// again, which reuses its memory and keeps each opponent in their place.
type Scene struct {
	Format   Format
	Phase    Phase
	Code     string // empty for someone who only watches
	Public   bool
	Capacity int
	Seats    int
	Until    time.Time // when a gathering royale starts
	News     []News

	Round     int
	Start     time.Time
	Players   int
	Alive     int
	Winner    string // of the round or the match; empty for a draw
	Won       bool   // the winner is the Scene's own seat
	Rated     bool
	Saved     *store.SavedDuel // once a duel is on the disk
	SaveErr   error
	Targeting Targeting

	Own    Well
	Others []Well
}

// Well is one seat in a Scene.
type Well struct {
	Standing
	Snapshot game.Snapshot
}

// Standing is all of a Well but its game.
type Standing struct {
	id        int
	Name      string
	Level     bot.Level // 0 for a person
	Rating    int       // 0 for a guest or a bot
	Host      bool
	Ready     bool
	Gone      bool
	Hidden    bool      // from viewers, by its player's setting
	HeldUntil time.Time // set while its player is away
	Wins      int
	Dealt     bool // it is in the round
	Place     int  // 0 while it is alive
	Knockouts int
	Target    bool // of the Scene's own seat
	Attacker  bool // it targets the Scene's own seat
}

// Look fills a scene with the visitor's room and at most so many others. It
// reports false if they are in none.
func (v *Visitor) Look(scene *Scene, others int) (seated bool) {
	v.atSeat(func(s *seat) {
		s.look(scene, others, false)
		scene.Code, seated = s.room.code, true
	})
	return seated
}

func (s *seat) look(scene *Scene, others int, outsider bool) {
	r := s.room
	if r.phase == Playing && s.alive {
		s.aim()
	}
	*scene = Scene{
		Format: r.format, Phase: r.phase, Public: r.public, Capacity: r.capacity, Seats: len(r.seats), Until: r.until,
		Round: r.round.number, Start: r.round.start, Players: len(r.round.players), Alive: r.round.alive(),
		Rated: r.format == Duel && r.rated(), Targeting: s.targeting,
		News: append(scene.News[:0], r.news...), Others: scene.Others,
	}
	if r.round.winner != nil {
		scene.Winner, scene.Won = r.round.winner.name, r.round.winner == s
	}
	if v := r.verdict; v != nil && s.account.Key != "" {
		if scene.SaveErr = v.err; v.known {
			scene.Saved = &v.saved[slices.Index(r.round.players, s)]
		}
	}
	host := r.host()
	s.show(&scene.Own, s, host, outsider)

	var room [MaxSeats]*seat
	shown := s.relevant(room[:0], others)
	if r.phase == Playing {
		keepPlaces(shown, scene.Others)
	}
	scene.Others = slices.Grow(scene.Others[:0], len(shown))[:len(shown)]
	for i, other := range shown {
		other.show(&scene.Others[i], s, host, outsider)
	}
}

// relevant appends the others who matter most to the seat.
func (s *seat) relevant(others []*seat, limit int) []*seat {
	r := s.room
	if r.phase == Gathering {
		others = without(append(others, r.seats...), s)
		return others[:min(limit, len(others))]
	}
	others = without(append(others, r.round.players...), s)
	rank := func(other *seat) int {
		switch {
		case !other.alive:
			return 4 + other.place
		case s.alive && other == s.target:
			return 0
		case s.alive && other.target == s:
			return 1
		case !other.isBot():
			return 2
		default:
			return 3
		}
	}
	slices.SortStableFunc(others, func(a, b *seat) int { return cmp.Compare(rank(a), rank(b)) })
	return others[:min(limit, len(others))]
}

// keepPlaces moves each seat that was already on show back to where it was.
func keepPlaces(shown []*seat, before []Well) {
	for place := range min(len(shown), len(before)) {
		if i := slices.IndexFunc(shown, func(s *seat) bool { return s.id == before[place].id }); i >= 0 {
			shown[i], shown[place] = shown[place], shown[i]
		}
	}
}

func (s *seat) show(well *Well, to, host *seat, outsider bool) {
	contest := s.room.phase == Playing && s.alive && to.alive
	well.Standing = Standing{
		id: s.id, Name: s.name, Level: s.level, Host: s == host, Ready: s.ready, Gone: s.gone,
		Hidden: outsider && s.private, HeldUntil: s.heldUntil, Wins: s.wins, Dealt: s.dealt, Place: s.place,
		Knockouts: s.knockouts, Target: contest && to.target == s, Attacker: contest && s.target == to,
	}
	if s.account.Key != "" {
		well.Rating = int(s.rating.Value + 0.5)
	}
	if well.Snapshot = s.frame.snapshot; well.Hidden || !s.dealt {
		well.Snapshot = game.Snapshot{Mode: game.Duel}
	}
}
