package game

import (
	"slices"
	"time"
)

// pressCount is what the player pressed to steer the falling piece.
type pressCount struct {
	count       int
	halfTurn    bool
	softDropped bool
}

// finesse has the shortest routes to each placement. The zero value finds no faults.
type finesse struct {
	plain, withHalfTurns routeTable
}

// A routeTable lists, for each placement above an empty well, every route with the fewest presses.
type routeTable map[footprint][][]Action

func newFinesse(kicks *kickSet) finesse {
	keys := []Action{Left, Right, WallLeft, WallRight, TurnClockwise, TurnAnticlockwise}
	return finesse{searchRoutes(kicks, keys), searchRoutes(kicks, append(keys, TurnHalf))}
}

func (t finesse) routes(to Block, halfTurns bool) [][]Action {
	if halfTurns {
		return t.withHalfTurns[footprintOf(to)]
	}
	return t.plain[footprintOf(to)]
}

// finesseFault reports whether fewer presses would have placed the piece that is
// about to lock. Half turns count only if the player made one, so that playing
// without them is no fault.
func (s *Stage) finesseFault() bool {
	routes := s.rules.finesse.routes(s.block, s.presses.halfTurn)
	switch {
	case len(routes) == 0 || s.presses.count <= len(routes[0]):
		return false
	case s.oldFinesse:
		return !s.presses.softDropped && !covered(&s.field, s.block)
	case s.spin() != NoSpin:
		return false
	}
	view := s.Snapshot()
	_, works := view.FewestKeys(s.block, s.presses.halfTurn)
	return works
}

// FewestKeys returns the fewest presses that steer a new piece to a place, without
// the drop. It returns false if no route that short is sure to work on this stack
// at this speed, as when the piece must slide under a roof. The keys must not be changed.
func (s *Snapshot) FewestKeys(to Block, halfTurns bool) ([]Action, bool) {
	for _, route := range s.rules().finesse.routes(to, halfTurns) {
		if s.Reaches(route, to) {
			return route, true
		}
	}
	return nil, false
}

// Reaches reports whether some presses steer a new piece to a place at this speed,
// whether the player is quick or unhurried. It ignores hold and hard drop.
func (s *Snapshot) Reaches(route []Action, to Block) bool {
	return !slices.ContainsFunc(paces[:], func(p pace) bool { return !sameCells(s.landing(to.Kind, route, p), to) })
}

// A pace is how long a player takes before each press, and for each column of a slide to the wall.
type pace struct{ press, column time.Duration }

// paces runs from instant to unhurried. A route is advised only if it works at all of them.
var paces = [...]pace{
	{0, 0},
	{50 * time.Millisecond, 0},
	{120 * time.Millisecond, 30 * time.Millisecond},
	{300 * time.Millisecond, 0},
	{300 * time.Millisecond, 60 * time.Millisecond},
}

// landing returns where a new piece comes to rest after some presses, while gravity acts on it.
func (s *Snapshot) landing(kind Kind, route []Action, p pace) Block {
	b, rowTime := s.Spawn(kind), s.RowTime()
	var sinceFall time.Duration
	wait := func(d time.Duration) {
		for sinceFall += d; rowTime > 0 && sinceFall >= rowTime; sinceFall -= rowTime {
			if !s.Field.Fits(b.moved(0, -1)) {
				sinceFall = 0
				return
			}
			b.Y--
		}
	}
	for _, key := range route {
		wait(p.press)
		for moved := true; moved; {
			from := b
			b = s.Field.step(s.rules().kicks, b, key)
			if moved = b != from && (key == WallLeft || key == WallRight); moved {
				wait(p.column)
			}
		}
	}
	return s.Field.Drop(b)
}

// step returns a block after a turn, a soft drop or one column of a move. If that does not fit, it stays.
func (f *Field) step(kicks *kickSet, b Block, key Action) Block {
	to := b
	switch key {
	case Left, WallLeft:
		to.X--
	case Right, WallRight:
		to.X++
	case SoftDrop:
		to.Y--
	case Floor:
		to = f.Drop(b)
	case TurnClockwise:
		to, _ = f.kick(kicks, b, Clockwise)
	case TurnAnticlockwise:
		to, _ = f.kick(kicks, b, Anticlockwise)
	case TurnHalf:
		to, _ = f.kick(kicks, b, Half)
	}
	if !f.Fits(to) {
		return b
	}
	return to
}

// covered reports whether the stack hangs over any cell of the block.
func covered(f *Field, b Block) bool {
	top := f.Top()
	for x, y := range b.Cells() {
		for ; y < top; y++ {
			if f.kinds[y][x] != Empty {
				return true
			}
		}
	}
	return false
}

// A footprint is the cells of a placement at any height, whatever state made them.
type footprint struct {
	kind Kind
	left int
	rows [4]uint16
}

func footprintOf(b Block) footprint {
	return footprint{b.Kind, b.X + b.shape().low.x, b.shape().rows}
}

func sameCells(a, b Block) bool { return footprintOf(a) == footprintOf(b) && a.bottom() == b.bottom() }

// searchRoutes finds the shortest routes of every tetromino, breadth first above an empty well.
func searchRoutes(kicks *kickSet, keys []Action) routeTable {
	type waypoint struct {
		block Block
		route []Action
	}
	var empty Field
	var queue []waypoint
	fewest := map[Block]int{}
	enqueue := func(b Block, route []Action, key ...Action) {
		b.Y = modernRows // Kicks change the height, which does not matter here.
		if presses, seen := fewest[b]; !seen || presses == len(route)+len(key) {
			fewest[b] = len(route) + len(key)
			queue = append(queue, waypoint{b, slices.Concat(route, key)})
		}
	}
	for kind := I; kind <= L; kind++ {
		enqueue(Spawn(kind), nil)
	}
	table := routeTable{}
	for ; len(queue) > 0; queue = queue[1:] {
		b, route := queue[0].block, queue[0].route
		if known := table[footprintOf(b)]; len(known) == 0 || len(known[0]) == len(route) {
			table[footprintOf(b)] = append(known, slices.Clip(route))
		}
		for _, key := range keys {
			to := empty.step(kicks, b, key)
			if key == WallLeft || key == WallRight {
				for range Width {
					to = empty.step(kicks, to, key)
				}
			}
			enqueue(to, route, key)
		}
	}
	return table
}
