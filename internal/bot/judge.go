package bot

import (
	"math/bits"

	"github.com/sshtris/sshtris/game"
)

// Goal is what a planner plays for.
type Goal uint8

// The goals.
const (
	Attack Goal = iota // the most rows sent, by spins, quads and back-to-back
	Clear              // lines soon and a low, clean stack, with no spins
)

// GoalOf returns what suits a mode: Clear for a race, and otherwise Attack.
func GoalOf(mode game.Mode) Goal {
	if mode.Ranking() == game.ByTime {
		return Clear
	}
	return Attack
}

// Judge values placements by the search of levels 6 and 7. It sees only the
// Snapshot, makes no deliberate errors, and leaves gravity out. The same question
// always gets the same answer, and any goroutine may ask.
type Judge struct {
	Goal  Goal
	Level Level // MaxLevel for its long search; any other gives one a fifth as long
}

// minJudgeBreadth is more plans than level 6 keeps. Values are compared with each
// other, so they must depend less on luck than one choice of move may.
const minJudgeBreadth = 32

// Verdict is what a Judge makes of a placement.
type Verdict struct {
	Placement
	// Value is the score of the best line of play that begins with it. Only
	// differences within one position mean anything: see RowValue.
	Value int
	Lost  bool // every line that was tried tops out

	// Holes is the empty cells under a filled one, once this piece has locked.
	Holes int
	// SlotLines is how many lines a T could then clear by turning in under a roof, nub down.
	SlotLines int
}

// RowValue is the Value of one row of attack. A lasting hole costs about two such.
const RowValue = 200

// Best returns the best placement, or false if the game is over or Classic. It
// takes twice as long as Value.
func (j Judge) Best(view *game.Snapshot) (Verdict, bool) { return j.BestOf(view, Placements(view)) }

// BestOf is Best among some of the view's [Placements].
func (j Judge) BestOf(view *game.Snapshot, all []Placement) (Verdict, bool) {
	if len(all) == 0 {
		return Verdict{}, false
	}
	// It is valued again by itself, so that it gets as much search as any rival does.
	return j.Value(view, all[j.search(view, all...).first])
}

// Value judges one placement, whether or not there are Keys for it. It returns
// false if the block is not the piece that would be played, or does not rest
// where it is. The search is not exhaustive, so a Value can exceed that of Best.
func (j Judge) Value(view *game.Snapshot, p Placement) (Verdict, bool) {
	if !searchable(view) || !possible(view, p) {
		return Verdict{}, false
	}
	v, b := Verdict{Placement: p}, boardOf(&view.Field)
	b.lock(footprintOf(p.Block))
	var h heights
	h.measure(&b)
	for x, column := range b {
		v.Holes += h[x] - bits.OnesCount64(column)
	}
	if slot, ok := findSlot(&b, &h); ok {
		v.SlotLines = b.lock(slot)
	}
	v.Value = int(j.search(view, p).score)
	v.Lost = v.Value < topOutScore/2
	return v, true
}

// possible reports whether a placement is of the piece that would be played, rests
// where it is, and has a spin that such a piece can make.
func possible(view *game.Snapshot, p Placement) bool {
	kind := view.Block.Kind
	if p.Hold {
		kind = SwappedIn(view)
	}
	if !modern(p.Block) || p.Block.Kind != kind || p.Hold && !view.CanHold {
		return false
	}
	rests := view.Field.Fits(p.Block) && view.Field.Drop(p.Block) == p.Block
	return rests && (p.Spin < game.FullSpin || p.Spin == game.FullSpin && kind == game.T)
}

// search returns the best plan that begins with one of some placements.
func (j Judge) search(view *game.Snapshot, among ...Placement) plan {
	weights, breadth := &tuned, max(j.Level.skill().breadth, minJudgeBreadth)
	if j.Goal == Clear {
		weights = &clearing
	}
	r := newRouter(view, 0)
	p, now := newPlanner(view, weights, breadth, 0), startingPlan(&r)
	defer p.release()
	for _, first := range among {
		m := move{target: footprintOf(first.Block), spin: first.Spin}
		if first.Hold {
			m.route = m.then(game.Hold)
		}
		p.begin(&now, m)
	}
	for len(p.queue) > 0 {
		p.deepen()
	}
	return *p.shortlist.best()
}
