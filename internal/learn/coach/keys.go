package coach

import (
	"slices"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/bot"
)

var turnOf = map[game.Action]game.Turn{game.TurnClockwise: game.Clockwise, game.TurnAnticlockwise: game.Anticlockwise, game.TurnHalf: game.Half}

// press returns where a key takes a piece, which is nowhere if it is refused.
func press(view *game.Snapshot, b game.Block, key game.Action) game.Block {
	switch key {
	case game.TurnClockwise, game.TurnAnticlockwise, game.TurnHalf:
		b, _ = view.Turn(b, turnOf[key])
	case game.Left:
		b = slide(&view.Field, b, -1, 1)
	case game.Right:
		b = slide(&view.Field, b, 1, 1)
	case game.WallLeft, game.PressLeft:
		b = slide(&view.Field, b, -1, game.Width)
	case game.WallRight, game.PressRight:
		b = slide(&view.Field, b, 1, game.Width)
	}
	return b
}

func slide(f *game.Field, b game.Block, dx, most int) game.Block {
	for range most {
		next := b
		if next.X += dx; !f.Fits(next) {
			break
		}
		b = next
	}
	return b
}

// FewestKeys is [game.Snapshot.FewestKeys] for a player's keyboard. With held keys
// a wall is reached by PressLeft or PressRight, and otherwise by its own key.
func FewestKeys(view *game.Snapshot, to game.Block, halfTurns, heldKeys bool) ([]game.Action, bool) {
	route, ok := view.FewestKeys(to, halfTurns)
	keys := slices.Clone(route)
	for i, key := range keys {
		switch {
		case heldKeys && key == game.WallLeft:
			keys[i] = game.PressLeft
		case heldKeys && key == game.WallRight:
			keys[i] = game.PressRight
		}
	}
	return keys, ok
}

// A landing is a placement, and the presses that steer a piece there.
type landing struct {
	bot.Placement
	keys []game.Action
}

// landings returns where a piece can come to rest if it is steered by single steps
// and turns, and falls some rows before each. The shortest routes come first.
func landings(view *game.Snapshot, start game.Block, fallRows int) (all []landing) {
	queue, seen := []landing{{Placement: bot.Placement{Block: start}}}, map[bot.Placement]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		from := queue[0]
		rest := from
		if rest.Block = view.Field.Drop(from.Block); !slices.ContainsFunc(all, func(l landing) bool { return l.Placement == rest.Placement }) {
			all = append(all, rest)
		}
		from.Block.Y = max(from.Block.Y-fallRows, rest.Block.Y)
		for _, key := range [...]game.Action{game.Left, game.Right, game.TurnClockwise, game.TurnAnticlockwise} {
			to := bot.Placement{Block: press(view, from.Block, key)}
			if turn, turns := turnOf[key]; turns && view.Mode.Has(game.Combos) {
				to.Spin = view.Spin(from.Block, turn)
			}
			if view.Mode.Allows(key) && to.Block != from.Block && !seen[to] {
				seen[to], queue = true, append(queue, landing{to, append(slices.Clip(from.keys), key)})
			}
		}
	}
	return all
}

const (
	// heavyRowTime is the gravity from which a piece lands before it can be steered far.
	heavyRowTime = 30 * time.Millisecond
	// betweenPresses is less than anyone takes. A fall that is over by then needs no soft drop.
	betweenPresses = 30 * time.Millisecond
)

func heavy(view *game.Snapshot) bool { return view.RowTime() > 0 && view.RowTime() <= heavyRowTime }

// reachable returns the placements to which gravity leaves a way.
func reachable(view *game.Snapshot) []bot.Placement {
	all := bot.Placements(view)
	if !heavy(view) {
		return all
	}
	var open [game.Kinds][]landing
	return slices.DeleteFunc(all, func(p bot.Placement) bool {
		kind := p.Block.Kind
		if open[kind] == nil {
			open[kind] = landings(view, view.Spawn(kind), game.Height)
		}
		return !slices.ContainsFunc(open[kind], func(l landing) bool { return l.Spin == p.Spin && l.SameCells(p) })
	})
}

// keysTo returns the presses that make a placement, with any hold and the drop, or
// nil if none are sure to at the game's speed. Where gravity spoils the shortest
// route, one that keeps the piece on the ground may still work.
func keysTo(view *game.Snapshot, p bot.Placement) []game.Action {
	if keys := bot.Keys(view, p); view.Reaches(keys, p.Block) {
		return keys
	}
	all := landings(view, view.Spawn(p.Block.Kind), game.Height)
	found := slices.IndexFunc(all, func(l landing) bool { return l.Spin == p.Spin && l.SameCells(p) })
	if found < 0 {
		return nil
	}
	var keys []game.Action
	if p.Hold {
		keys = append(keys, game.Hold)
	}
	b := view.Spawn(p.Block.Kind)
	for _, key := range all[found].keys {
		landed := view.Field.Drop(b)
		if time.Duration(b.Y-landed.Y)*view.RowTime() > betweenPresses {
			keys = append(keys, game.Floor)
		}
		keys, b = append(keys, key), press(view, landed, key)
	}
	return append(keys, game.HardDrop)
}

// underRoof reports whether a placement is a tuck or a spin.
func underRoof(view *game.Snapshot, p bot.Placement) bool {
	return p.Spin != game.NoSpin || !dropsStraight(&view.Field, p.Block)
}

// dropsStraight reports whether nothing is above a block.
func dropsStraight(f *game.Field, b game.Block) bool {
	for ; b.Y < f.Top() && b.Y < game.Height-4; b.Y++ {
		if !f.Fits(b) {
			return false
		}
	}
	return true
}

// Presses plays a recording in one step, and counts every key that acted in it.
func Presses(recording game.Recording) (n int, err error) {
	replay, err := game.NewReplay(recording)
	if err != nil {
		return 0, err
	}
	replay.OnAction(func(action game.Action) {
		if isPress(action) {
			n++
		}
	})
	replay.Seek(replay.Length())
	return n, nil
}

func isPress(action game.Action) bool {
	return action <= game.PressDown || action == game.ChargeLeft || action == game.ChargeRight || action == game.Redo
}
