package store

import (
	"cmp"
	"net/netip"
	"slices"

	"github.com/sshtris/sshtris/game"
)

// maxRoundBytes bounds the recordings of bots and guests that one round holds.
const maxRoundBytes = 1 << 20

// Round says which round of a room or a royale a game was part of.
type Round struct {
	Serial  uint64         // the same for everyone who played in it
	Options map[string]int // of its room
	Team    int            // of the player who saves it
	// Keyless has the wells of its bots and guests so far, who have no games of their own.
	Keyless []KeylessWell
}

// KeylessWell is a bot's or a guest's part in a Round.
type KeylessWell struct {
	Well
	Seat    int
	Network netip.Prefix // of a guest. A bot's well is charged to the player who saves it.
}

// Well is someone else's part in a round.
type Well struct {
	Name      string         `cbor:"1,keyasint,omitempty"`
	Place     int            `cbor:"2,keyasint,omitempty"` // as in Placing
	Team      int            `cbor:"3,keyasint,omitempty"`
	Recording game.Recording `cbor:"4,keyasint,omitempty"`
}

// A storedRound joins the games of one round, so that each recording is stored once.
// A player's stays with their own game, and goes when that does. The round is
// deleted with the last of those.
type storedRound struct {
	Options map[string]int `cbor:"1,keyasint,omitempty"`
	Teams   map[ID]int     `cbor:"2,keyasint"`           // of every game that has its replay
	Keyless map[int]Well   `cbor:"3,keyasint,omitempty"` // by seat
}

var (
	rounds     = newTable[storedRound]("rounds") // by Serial
	roundGames = newTable[uint64]("round games") // game ID → Serial
)

// joinRound adds a game that has just been stored to its round. A well that a limit
// leaves no room for stays as it was.
func (t *txn) joinRound(network netip.Prefix, id ID, round *Round) error {
	stored, err := rounds.get(t, idKey(round.Serial))
	if err != nil {
		return err
	}
	stored = cmp.Or(stored, &storedRound{Options: round.Options, Teams: map[ID]int{}})
	if stored.Keyless == nil {
		stored.Keyless = map[int]Well{}
	}
	stored.Teams[id] = round.Team
	size := 0
	for _, well := range stored.Keyless {
		size += len(well.Recording)
	}
	for _, well := range round.Keyless {
		growth := len(well.Recording) - len(stored.Keyless[well.Seat].Recording)
		if growth >= 0 && size+growth <= maxRoundBytes && len(well.Name) <= maxLabel && checkRecording(well.Recording) == nil &&
			t.reserve(cmp.Or(well.Network, network), usage{bytes: growth}, resultsShare) == nil {
			stored.Keyless[well.Seat] = well.Well
			size, t.added = size+growth, t.added+growth
		}
	}
	rounds.put(t, idKey(round.Serial), *stored)
	roundGames.put(t, idKey(id), round.Serial)
	return nil
}

// roundOf returns a game's round and its key, or nil if it has none.
func (t *txn) roundOf(id ID) (*storedRound, []byte, error) {
	serial, err := roundGames.get(t, idKey(id))
	if serial == nil {
		return nil, nil, err
	}
	round, err := rounds.get(t, idKey(*serial))
	return round, idKey(*serial), err
}

// leaveRound follows the deletion of a game's replay.
func (t *txn) leaveRound(id ID) error {
	round, key, err := t.roundOf(id)
	if round == nil {
		return err
	}
	roundGames.delete(t, idKey(id))
	if delete(round.Teams, id); len(round.Teams) == 0 {
		rounds.delete(t, key)
	} else {
		rounds.put(t, key, *round)
	}
	return nil
}

// addRound gives a replay the rest of its round, if it has one. It is never larger
// than a duel's: past that, the wells of those who placed last are left out.
func (t *txn) addRound(replay *Replay, hidesName func(*record) bool) error {
	round, _, err := t.roundOf(replay.Game.ID)
	if round == nil {
		return err
	}
	var wells []Well
	for _, well := range round.Keyless {
		wells = append(wells, well)
	}
	for id, team := range round.Teams {
		if id == replay.Game.ID {
			continue
		}
		r, e, err := t.game(id)
		if err != nil {
			return err
		}
		well := Well{Name: r.Name, Place: e.Placing.Place, Team: team}
		if hidesName(r) {
			well.Name = privateRival
		}
		if well.Recording, err = t.soloRecording(id); err != nil {
			return err
		}
		wells = append(wells, well)
	}
	slices.SortFunc(wells, func(a, b Well) int { return cmp.Or(a.Place-b.Place, cmp.Compare(a.Name, b.Name)) })
	replay.Options, replay.Team = round.Options, round.Teams[replay.Game.ID]
	size := len(replay.Rounds[0])
	for _, well := range wells {
		if size += len(well.Recording); size <= maxDuelBytes {
			replay.Others = append(replay.Others, well)
		}
	}
	return nil
}
