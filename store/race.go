package store

import (
	"bytes"
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/sshtris/sshtris/game"
)

// maxRaced is how many ghosts a player is remembered to have raced.
const maxRaced = 200

// A Race is a stored game, the ghost, that a player plays against on the same pieces.
type Race struct {
	Ghost Replay
	Tally Tally // the racer's, with the ghost's player
	// Counts means that the next result joins the tally and is reported. Only the
	// first does, and none against one's own game.
	Counts bool
}

// An OpenRace makes the player's next game of a mode with a chosen seed the
// result of a race. It is stored, so the game may be suspended or played on an edge.
type OpenRace struct {
	Ghost ID        `cbor:"1,keyasint"`
	Mode  game.Mode `cbor:"2,keyasint"`
	Seed  uint64    `cbor:"3,keyasint"`
}

// Racing returns the ghost that the player last chose to race with a game's pieces, or 0.
func (p *Player) Racing(setup game.Setup) ID {
	for _, race := range p.Races {
		if race.Mode == setup.Mode && race.Seed == setup.Seed && setup.Chosen {
			return race.Ghost
		}
	}
	return 0
}

// Raceable reports whether a game is of a kind that can be raced.
func (g Game) Raceable() bool {
	ranking := g.Mode.Ranking()
	return (ranking == game.ByScore || ranking == game.ByTime) && g.Placing.Of == 0 && g.Reason != game.CustomSetup
}

// CompareRace returns 1 if the first result wins a race, -1 if the second does,
// and 0 for a draw. Against the clock, a finished game beats any other, and of two
// unfinished ones the one that got further wins.
func CompareRace(first, second game.Result) int {
	firstDone, secondDone := first.End == game.Finished, second.End == game.Finished
	switch {
	case first.Mode.Ranking() != game.ByTime:
		return cmp.Compare(first.Score, second.Score)
	case firstDone && secondDone:
		return cmp.Compare(second.Time.Milliseconds(), first.Time.Milliseconds())
	case firstDone:
		return 1
	case secondDone:
		return -1
	case first.GarbageLeft > 0 && second.GarbageLeft > 0:
		return cmp.Compare(second.GarbageLeft, first.GarbageLeft)
	default:
		return cmp.Compare(first.Lines, second.Lines)
	}
}

var errNotRaceable = refuse("only a solo game with a score or a time can be raced")

// Race returns a race as a viewer would play it, and stores nothing.
func (s *Store) Race(id ID, v Viewer, now time.Time) (Race, error) {
	return read(s, func(t *txn) (Race, error) {
		var racer *record
		if v.Key != "" {
			var err error
			if racer, err = t.recordOf(v.Key); err != nil {
				return Race{}, err
			}
		}
		race, _, err := t.race(id, racer, now)
		return race, err
	})
}

// race also returns the ghost's player. The racer is nil for a guest.
func (t *txn) race(id ID, racer *record, now time.Time) (Race, *record, error) {
	owner, e, err := t.game(id)
	if err != nil {
		return Race{}, nil, err
	}
	var v Viewer
	sent := false
	if racer != nil {
		v.Key, sent = racer.Keys[0], slices.ContainsFunc(racer.sendersOf(id), owner.hasID)
	}
	if sent { // A private player opens a game to whomever they send it.
		err = t.checkDailyOpen(*e, v, now)
	} else {
		err = t.mayWatch(owner, *e, v, now)
	}
	switch {
	case now.Before(owner.HiddenUntil):
		return Race{}, nil, errNoSuchGame
	case err != nil:
		return Race{}, nil, err
	case !e.Raceable():
		return Race{}, nil, errNotRaceable
	case e.deleted != nil:
		return Race{}, nil, ErrReplayDeleted
	}
	var race Race
	if racer != nil && racer.ID != owner.ID {
		// Nobody hears that a private player has played, unless they asked them to.
		reported := !racer.private() || len(racer.sendersOf(id)) > 0
		race.Tally, race.Counts = racer.tallyWith(owner), reported && !slices.Contains(racer.Social.Raced, id)
	}
	race.Ghost, err = t.replay(owner, *e)
	return race, owner, err
}

// sendersOf returns the players who have sent this one a race.
func (r *record) sendersOf(ghost ID) (ids []uint64) {
	for _, item := range r.Social.News {
		if item.Kind == RaceSent && item.Ghost == ghost {
			ids = append(ids, item.From)
		}
	}
	return ids
}

// OpenRace notes that the player's next game with a ghost's pieces is a race against it.
func (s *Store) OpenRace(a Account, ghost Replay) error {
	replay, err := game.NewReplay(ghost.Rounds[0])
	if err != nil {
		return err
	}
	race := OpenRace{ghost.Game.ID, ghost.Game.Mode, replay.Setup().Seed}
	return s.updateOwn(a, func(_ *txn, r *record) error {
		r.Social.Racing = append(slices.DeleteFunc(r.Social.Racing, func(o OpenRace) bool { return o.Mode == race.Mode }), race)
		return nil
	})
}

// finishRace marks and counts a game that is being saved as the result of the player's
// open race, if it is that. It returns the new tally, or nil if it counted nothing.
func (t *txn) finishRace(racer *record, g *Game, recording game.Recording) (*Tally, error) {
	i := slices.IndexFunc(racer.Social.Racing, func(o OpenRace) bool { return o.Mode == g.Mode })
	if i < 0 || g.Reason != game.ChosenSeed {
		return nil, nil
	}
	open := racer.Social.Racing[i]
	if replay, err := game.NewReplay(recording); err != nil || replay.Setup().Seed != open.Seed {
		return nil, nil //nolint:nilerr // The game is saved all the same.
	}
	g.Reason = game.InRace
	race, owner, err := t.race(open.Ghost, racer, g.At)
	if err != nil && !IsRefusal(err) {
		return nil, err
	}
	if !race.Counts || g.Level != race.Ghost.Game.Level {
		return nil, nil
	}
	racer.Social.Raced = firstN(slices.Insert(racer.Social.Raced, 0, open.Ghost), maxRaced)
	outcome := CompareRace(g.Result, race.Ghost.Game.Result)
	report := newsItem{Kind: RaceResult, At: g.At, From: racer.ID, Ghost: open.Ghost, Answer: g.ID}
	err = t.changeSocial(owner.ID, func(owner *record) {
		addToTallies(racer, owner, Tally{Won: max(outcome, 0), Lost: max(-outcome, 0)})
		owner.Social.addNews(report)
	})
	for _, sender := range racer.sendersOf(open.Ghost) {
		if !racer.hasID(sender) {
			err = errors.Join(err, t.changeSocial(sender, func(r *record) { r.Social.addNews(report) }))
		}
	}
	return new(racer.tallyWith(owner)), err
}

// SendRace leaves a game that the sender may race in the news of the player with a name.
func (s *Store) SendRace(a Account, id ID, to string, now time.Time) error {
	return s.updateOwn(a, func(t *txn, sender *record) error {
		_, owner, err := t.race(id, sender, now)
		if err != nil {
			return err
		}
		receiver, err := t.named(to)
		switch {
		case err != nil:
			return err
		case now.Before(receiver.HiddenUntil):
			return errNoSuchName
		case receiver.ID == sender.ID:
			return refuse("that is you; send it to another player")
		case receiver.Bot:
			return refuse("a bot cannot race")
		case receiver.ID == owner.ID:
			return refuse("that is their own game; send them one of yours")
		case receiver.mutes(sender): // The sender is not told, and takes no room in the news.
			return nil
		}
		if _, e, err := t.game(id); err != nil || owner.ID != sender.ID && owner.private() && !t.onBoard(owner, e.Game) {
			return cmp.Or(err, refuse("its player has turned spectators off, so only they can send that game"))
		}
		return t.changeSocial(receiver.ID, func(r *record) {
			r.Social.addNews(newsItem{Kind: RaceSent, At: now.UTC(), From: sender.ID, Ghost: id})
		})
	})
}

// NextAbove returns the game just above a viewer's on a mode's all-time
// leaderboard. That is their own if they lead it, and the last if they are not on it.
func (s *Store) NextAbove(mode game.Mode, v Viewer, now time.Time) (Replay, error) {
	if !mode.Valid() {
		return Replay{}, errNotRaceable
	}
	return read(s, func(t *txn) (Replay, error) {
		r, err := t.lookUp(keysBucket, []byte(v.Key))
		if err != nil {
			return Replay{}, err
		}
		b := allTime(mode)
		var id ID
		own := append(b.key(), bytes.Repeat([]byte{0xff}, 32)...) // after every row
		if r != nil && r.best(mode) != nil {
			id, own = r.best(mode).ID, r.rowKey(b, *r.best(mode))
		}
		if key := t.lastBefore(rowsBucket, own); bytes.HasPrefix(key, b.key()) {
			id = trailingID(key)
		}
		return t.replayFor(id, v, now)
	})
}

// lastBefore returns the greatest key of a bucket that is less than another, or nil.
func (t *txn) lastBefore(b bucket, limit []byte) []byte {
	c := t.bucket(b).Cursor()
	if key, _ := c.Seek(limit); key == nil {
		key, _ = c.Last()
		return key
	}
	key, _ := c.Prev()
	return key
}
