package bot

import "github.com/sshtris/sshtris/game"

const (
	// maxPresses keeps a route within the 15 moves that a grounded piece has.
	maxPresses = 12
	// maxStops bounds the search for routes. An open well has 68 stops.
	maxStops = 192
)

// A route is the presses that steer a piece, without its hard drop.
type route struct {
	keys   [maxPresses]game.Action
	length uint8
}

func (r *route) presses() []game.Action { return r.keys[:r.length] }

func (r route) then(key game.Action) route {
	r.keys[r.length] = key
	r.length++
	return r
}

func (r *route) pop() game.Action {
	key := r.keys[0]
	copy(r.keys[:], r.keys[1:])
	r.length--
	return key
}

// A move is a route and where the piece lands after it.
type move struct {
	route
	target placement
}

// steering is the presses that a search tries. Floor is last, as only a bot
// that tucks tries it.
var steering = [...]game.Action{
	game.TurnClockwise, game.TurnAnticlockwise, game.TurnHalf,
	game.Left, game.Right, game.WallLeft, game.WallRight, game.Floor,
}

// A course is the well as a piece meets it.
type course struct {
	view  *game.Snapshot
	board board
	sink  int // rows that gravity takes between two presses
}

func courseOf(view *game.Snapshot, sink int) course {
	return course{view, boardOf(&view.Field), sink}
}

// swapped returns the kind that Hold would bring in.
func (c *course) swapped() game.Kind {
	if c.view.Held != game.Empty {
		return c.view.Held
	}
	return c.view.Next[0]
}

// press returns where a key leaves a piece by the time of the next key, and how
// far it can still fall. It returns false if the key is refused.
func (c *course) press(b game.Block, key game.Action) (to game.Block, room int, ok bool) {
	field, sink := &c.view.Field, c.sink
	switch key {
	case game.TurnClockwise:
		to, ok = field.Turn(b, game.Clockwise)
	case game.TurnAnticlockwise:
		to, ok = field.Turn(b, game.Anticlockwise)
	case game.TurnHalf:
		to, ok = field.Turn(b, game.Half)
	case game.Left, game.WallLeft:
		to, ok = shift(field, b, -1, key == game.WallLeft)
	case game.Right, game.WallRight:
		to, ok = shift(field, b, 1, key == game.WallRight)
	case game.Floor:
		to, ok, sink = b, true, game.Height
	case game.Hold:
		to = game.Spawn(c.swapped())
		ok = c.view.CanHold && field.Fits(to)
	}
	if !ok {
		return b, 0, false
	}
	room = c.board.room(placementOf(to))
	sink = min(sink, room)
	to.Y -= sink
	return to, room - sink, true
}

func shift(field *game.Field, b game.Block, dx int, toWall bool) (to game.Block, moved bool) {
	for b.X += dx; field.Fits(b) && (toWall || !moved); b.X += dx {
		to, moved = b, true
	}
	return to, moved
}

// leadsTo reports whether a move still works from where the piece now is.
func (c *course) leadsTo(m *move) bool {
	b := c.view.Block
	for _, key := range m.presses() {
		var ok bool
		if b, _, ok = c.press(b, key); !ok {
			return false
		}
	}
	return c.board.drop(placementOf(b)) == m.target
}

// A stop is a place that a piece can be steered to.
type stop struct {
	route
	block game.Block
}

// explore calls found with the shortest move to each landing place that a
// piece can reach from a stop, searching breadth first.
func (c *course) explore(from stop, tucks bool, found func(move)) {
	keys := steering[:]
	if !tucks {
		keys = keys[:len(keys)-1]
	}
	// Stops in the air over the same landing place count as one. Both sets have
	// a bit for each landing row, by state and column.
	var inAir, onGround [4][game.Width]uint64
	var stops [maxStops]stop
	queued := 0
	visit := func(b game.Block, room int, way func() route) {
		target := placementOf(b)
		target.y -= room
		row, seen := uint64(1)<<target.y, &inAir[b.Turn][target.x]
		if room == 0 {
			seen = &onGround[b.Turn][target.x]
		}
		if *seen&row != 0 || queued == maxStops {
			return
		}
		known := false
		for turn, p := range &offsets[b.Kind] {
			known = known || p.shape == target.shape && (inAir[turn][target.x]|onGround[turn][target.x])&row != 0
		}
		*seen |= row
		stops[queued] = stop{way(), b}
		if !known {
			found(move{stops[queued].route, target})
		}
		queued++
	}
	visit(from.block, c.board.room(placementOf(from.block)), func() route { return from.route })
	for i := 0; i < queued && stops[i].length < maxPresses; i++ {
		for _, key := range keys {
			if b, room, ok := c.press(stops[i].block, key); ok {
				visit(b, room, func() route { return stops[i].then(key) })
			}
		}
	}
}
