package wire

import (
	"time"

	"github.com/sshtris/sshtris/store"
)

// Season is a lasting room's table. Many sessions share one, so it must not be changed.
type Season struct {
	Number int         `cbor:"1,keyasint"` // from 1, or 0 in a room that is not a lasting one
	Began  time.Time   `cbor:"2,keyasint,omitzero"`
	Table  []SeasonRow `cbor:"3,keyasint,omitempty"` // best first
}

// SeasonRow is what one player has scored in a [Season]: a point for everyone whom
// they placed above in a round, or in a knockout's final order.
type SeasonRow struct {
	Name   string `cbor:"1,keyasint" json:"name"`
	Points int    `cbor:"2,keyasint,omitempty" json:"points"`
	Wins   int    `cbor:"3,keyasint,omitempty" json:"wins"` // of rounds
	Rounds int    `cbor:"4,keyasint,omitempty" json:"rounds"`
}

// SeasonOf returns what anyone may know of a stored season.
func SeasonOf(stored store.Season) Season {
	season := Season{Number: stored.Number, Began: stored.Began}
	for _, row := range stored.Table {
		season.Table = append(season.Table, SeasonRow{row.Member.Name, row.Points, row.Wins, row.Rounds})
	}
	return season
}

// Series is the final order of a series or a knockout.
type Series struct {
	At     time.Time  `cbor:"1,keyasint"`
	Terms  Terms      `cbor:"2,keyasint"`
	Places []Standing `cbor:"3,keyasint"`
}

// SeriesOf returns what anyone may know of a stored series, or nil for nil.
func SeriesOf(stored *store.Series) *Series {
	if stored == nil {
		return nil
	}
	series := &Series{At: stored.At, Terms: TermsOf(stored.Options)}
	for _, place := range stored.Places {
		series.Places = append(series.Places, StandingOf(place))
	}
	return series
}

// StandingOf returns a stored place as a line of a table.
func StandingOf(p store.SeriesPlace) Standing {
	return Standing{
		Seat: SeatID(p.Seat), Name: p.Member.Name, Place: p.Place, Team: Team(p.Team), Wins: p.Wins, Time: p.Time,
		Attack: p.Attack, Pieces: p.Pieces, Lines: p.Lines, Knockouts: p.Knockouts, Score: p.Score, Tetrises: p.Tetrises,
	}
}
