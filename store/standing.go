package store

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
	"time"

	"github.com/sshtris/sshtris/game"
)

// A day is a UTC date, counted from 1 January of the year 1, which was a Monday.
type day uint32

func dayOf(t time.Time) day { return day((t.Unix() - time.Time{}.Unix()) / (24 * 60 * 60)) }

func (d day) monday() day { return d - d%7 }

func (d day) key() []byte { return binary.BigEndian.AppendUint32(nil, uint32(d)) }

// A board names one leaderboard.
type board struct {
	period Period
	start  day
	mode   game.Mode
}

const boardKeySize = 6

func boardOf(mode game.Mode, period Period, d day) board {
	switch {
	case period == AllTime, mode == game.Duel:
		return board{AllTime, 0, mode}
	case period == ThisWeek:
		return board{ThisWeek, d.monday(), mode}
	default:
		return board{Today, d, mode}
	}
}

func allTime(mode game.Mode) board { return boardOf(mode, AllTime, 0) }

func (b board) key() []byte {
	return append(binary.BigEndian.AppendUint32([]byte{byte(b.period)}, uint32(b.start)), byte(b.mode))
}

// oldestCurrent returns the start of the oldest board that is current on the
// day of a pruning. Yesterday's and last week's are, since a game can begin
// before midnight.
func oldestCurrent(period Period, pruned day) day {
	switch period {
	case Today:
		return max(pruned, 1) - 1
	case ThisWeek:
		return max(pruned.monday(), 7) - 7
	default:
		return 0
	}
}

// standings returns the game that stands for the player on each board that the record covers.
func (r *record) standings() map[board]Game { return r.standingsSince(r.Pruned) }

func (r *record) standingsSince(pruned day) map[board]Game {
	standings := map[board]Game{}
	for _, e := range r.Games {
		if !e.Ranked() || r.Bot && e.Mode != game.Duel {
			continue
		}
		for period := range Today + 1 {
			b := r.boardOf(e.Game, period)
			current, taken := standings[b]
			if b.start >= oldestCurrent(b.period, pruned) && (!taken || supersedes(e.Game, current)) {
				standings[b] = e.Game
			}
		}
	}
	return standings
}

// boardOf returns the board of a period on which a game of the player's would stand.
func (r *record) boardOf(g Game, period Period) board {
	if r.Bot {
		return ladder
	}
	return boardOf(g.Mode, period, dayOf(g.At))
}

// covers reports whether the record has every game that stands on the boards of a date.
func (r *record) covers(at time.Time) bool { return dayOf(at) >= oldestCurrent(Today, r.Pruned) }

func gamesOn(standings map[board]Game) map[ID]bool {
	games := map[ID]bool{}
	for _, g := range standings {
		games[g.ID] = true
	}
	return games
}

// supersedes reports whether g takes the place of another game by its player:
// by being the later duel, or else the better run, or the earlier of equals.
func supersedes(g, other Game) bool {
	if g.Mode != game.Duel && (g.Beats(other.Result) || other.Beats(g.Result)) {
		return g.Beats(other.Result)
	}
	order := bytes.Compare(timeKey(g.At, g.ID), timeKey(other.At, other.ID))
	if g.Mode == game.Duel {
		return order > 0
	}
	return order < 0
}

// rowKey sorts a board from its best row, and equals from the earliest.
func (r *record) rowKey(b board, g Game) []byte {
	var merit uint64
	switch b.mode.Ranking() {
	case game.ByTime:
		merit = uint64(g.Time)
	case game.ByRating:
		merit = ^sortable(r.Rating.Value)
	default:
		merit = ^uint64(g.Score)
	}
	return slices.Concat(b.key(), idKey(merit), timeKey(g.At, g.ID))
}

// sortable maps floats to integers in the same order.
func sortable(f float64) uint64 {
	if math.Signbit(f) {
		return ^math.Float64bits(f)
	}
	return math.Float64bits(f) | 1<<63
}

// trailingID returns the game that a key ends with.
func trailingID(key []byte) ID { return ID(binary.BigEndian.Uint64(key[len(key)-8:])) }
