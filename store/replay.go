package store

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/sshtris/sshtris/game"
)

// ID names a stored game and its replay. One is never used twice.
type ID uint64

// String returns the ID in lower-case base 36. It is padded, so that an early
// one does not read as a word.
func (id ID) String() string { return fmt.Sprintf("%04s", strconv.FormatUint(uint64(id), 36)) }

// ParseID reads an ID in any letter case.
func ParseID(s string) (ID, error) {
	n, err := strconv.ParseUint(s, 36, 64)
	if err != nil || n == 0 {
		return 0, notFound("that is not the ID of a replay")
	}
	return ID(n), nil
}

// Replay is a stored game with its recordings.
type Replay struct {
	Game   Game
	Name   string
	Rounds []game.Recording // one for a solo game; none in an export, if they were deleted to make room

	// For a duel.
	Rival       string // as they are called now
	RivalRounds []game.Recording
	Won         bool

	// For a round in a room or a royale. Only ReplayFor gives these.
	Options map[string]int
	Team    int
	Others  []Well // the best placed first
}

// namelessRival stands for one who is not stored. No player can have this name.
const namelessRival = "(unknown)"

// Game is Replay for a caller that needs no recordings, and so also finds a game that has none.
func (s *Store) Game(id ID) (Replay, error) {
	return read(s, func(t *txn) (Replay, error) {
		r, e, err := t.game(id)
		if err != nil {
			return Replay{}, err
		}
		return t.replay(r, *e)
	})
}

// Replay returns a stored game, whoever may see it. To show one, use ReplayFor.
func (s *Store) Replay(id ID) (Replay, error) {
	replay, err := s.Game(id)
	if replay.Game.NoReplay {
		return Replay{}, ErrReplayDeleted
	}
	return replay, err
}

var errNoSuchGame = notFound("no stored game has that ID")

// ErrReplayDeleted is the ErrNotFound of a game whose result is still stored.
var ErrReplayDeleted = notFound("that game's result is kept, but its replay was deleted to make room in the server's storage")

// game returns a stored game and its player.
func (t *txn) game(id ID) (*record, *entry, error) {
	r, err := t.lookUp(gamesBucket, idKey(id))
	if err != nil {
		return nil, nil, err
	}
	if r == nil {
		return nil, nil, errNoSuchGame
	}
	e, err := t.entryOf(r, id)
	return r, e, err
}

// draftWithGame is game for a change to it, which can affect the leaderboards of any date.
func (t *txn) draftWithGame(id ID) (*draft, *entry, error) {
	r, _, err := t.game(id)
	if err != nil {
		return nil, nil, err
	}
	d, err := t.draftWithHistory(r)
	if err != nil {
		return nil, nil, err
	}
	return d, d.game(id), nil
}

func (t *txn) replay(r *record, e entry) (Replay, error) {
	recs, err := t.recordingsOf(e)
	if err != nil {
		return Replay{}, err
	}
	replay := Replay{Game: e.Game, Name: r.Name, Rounds: recs.Rounds, RivalRounds: recs.RivalRounds, Won: recs.Won}
	if recs.Rival == 0 && recs.Label == "" && len(recs.RivalRounds) == 0 {
		return replay, nil
	}
	replay.Rival = cmp.Or(recs.Label, namelessRival)
	rival, err := t.playerWithID(recs.Rival)
	if rival != nil {
		replay.Rival = rival.Name
	}
	return replay, err
}

func (t *txn) recordingsOf(e entry) (*recordings, error) {
	if e.deleted != nil {
		return e.deleted, nil
	}
	recs := new(recordings)
	return recs, t.need(replaysBucket, idKey(e.ID), recs)
}

// playerWithID returns the player who has or had an ID, or nil if they are gone.
func (t *txn) playerWithID(id uint64) (*record, error) {
	if merged, err := t.lookUp(aliasesBucket, idKey(id)); err != nil || merged != nil {
		return merged, err
	}
	r := new(record)
	if found, err := t.get(playersBucket, idKey(id), r); !found {
		return nil, err
	}
	return r, nil
}

func (t *txn) soloRecording(id ID) (game.Recording, error) {
	var recs recordings
	if err := t.need(replaysBucket, idKey(id), &recs); err != nil {
		return nil, err
	}
	if len(recs.Rounds) != 1 {
		return nil, fmt.Errorf("game %s has %d recordings", id, len(recs.Rounds))
	}
	return recs.Rounds[0], nil
}
