package review

import (
	"slices"

	"github.com/sshtris/sshtris/game"
)

// maxPictureRows is the most rows of the field that a picture shows.
const maxPictureRows = 22

// A rowSet is the rows of a field that a picture shows. Each run of rows that is
// left out between them takes one row of the picture, which says so.
type rowSet [game.Height]bool

func (r *rowSet) addBlock(b game.Block) {
	for _, y := range b.Cells() {
		r[y] = true
	}
}

func (r *rowSet) bounds() (lowest, highest int) {
	lowest = slices.Index(r[:], true)
	for highest = len(r) - 1; !r[highest]; {
		highest--
	}
	return lowest, highest
}

// height returns the rows of the picture.
func (r *rowSet) height() (n int) {
	lowest, highest := r.bounds()
	for y := lowest; y <= highest; y++ {
		if r[y] || r[y-1] {
			n++
		}
	}
	return n
}

// fit grows a set that is not empty until it fills a picture of some height: first
// over its gaps, then down to the floor, and then upwards. If it is too large
// already, it loses its highest rows.
func (r *rowSet) fit(height int) {
	height = min(max(height, 1), maxPictureRows)
	for r.height() > height {
		_, highest := r.bounds()
		r[highest] = false
	}
	try := func(y int) {
		if !r[y] {
			r[y] = true
			r[y] = r.height() <= height
		}
	}
	lowest, highest := r.bounds()
	// The rows just under a piece show what it rests on, so those come first.
	for before := (rowSet{}); before != *r; {
		before = *r
		for y := highest - 1; y >= max(lowest-1, 0); y-- {
			if before[y+1] {
				try(y)
			}
		}
	}
	for y := lowest - 1; y >= 0 && r[y+1]; y-- {
		try(y)
	}
	for y := highest + 1; y < len(r) && r[y-1]; y++ {
		try(y)
	}
}
