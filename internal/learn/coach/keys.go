package coach

import (
	"slices"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/bot"
)

// press returns where a key takes a piece, which is nowhere if it is refused.
func press(view *game.Snapshot, b game.Block, key game.Action) game.Block {
	switch key {
	case game.TurnClockwise:
		b, _ = view.Turn(b, game.Clockwise)
	case game.TurnAnticlockwise:
		b, _ = view.Turn(b, game.Anticlockwise)
	case game.TurnHalf:
		b, _ = view.Turn(b, game.Half)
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

// FewestKeys returns the fewest presses that bring a Modern piece over a place,
// as finesse counts them: above an empty well, and without the drop. With held
// keys a wall is reached by PressLeft or PressRight, and otherwise by its own key.
func FewestKeys(rules game.Rules, to game.Block, halfTurns, heldKeys bool) []game.Action {
	keys := []game.Action{game.Left, game.Right, game.WallLeft, game.WallRight, game.TurnClockwise, game.TurnAnticlockwise}
	if heldKeys {
		keys[2], keys[3] = game.PressLeft, game.PressRight
	}
	if halfTurns {
		keys = append(keys, game.TurnHalf)
	}
	type route struct {
		block game.Block
		keys  []game.Action
	}
	empty, start := &game.Snapshot{Mode: game.Zen, Rules: rules}, game.Spawn(to.Kind)
	goal := bot.Placement{Block: empty.Field.Drop(to)}
	routes, seen := []route{{start, []game.Action{}}}, map[game.Block]bool{start: true}
	for ; len(routes) > 0; routes = routes[1:] {
		from := routes[0]
		if goal.SameCells(bot.Placement{Block: empty.Field.Drop(from.block)}) {
			return from.keys
		}
		for _, key := range keys {
			b := press(empty, from.block, key)
			if b.Y = start.Y; !seen[b] {
				seen[b], routes = true, append(routes, route{b, append(slices.Clip(from.keys), key)})
			}
		}
	}
	return nil
}

// landings returns where a piece comes to rest if it is steered by single steps
// and turns. A heavy one falls to the stack after each.
func landings(view *game.Snapshot, start game.Block, heavy bool) (all []game.Block) {
	var blocks []game.Block
	seen := map[game.Block]bool{}
	visit := func(b game.Block) {
		if heavy {
			b = view.Field.Drop(b)
		}
		if !seen[b] {
			seen[b], blocks = true, append(blocks, b)
		}
	}
	for visit(start); len(blocks) > 0; blocks = blocks[1:] {
		if rest := view.Field.Drop(blocks[0]); !slices.Contains(all, rest) {
			all = append(all, rest)
		}
		for _, key := range [...]game.Action{game.Left, game.Right, game.TurnClockwise, game.TurnAnticlockwise} {
			if view.Mode.Allows(key) {
				visit(press(view, blocks[0], key))
			}
		}
	}
	return all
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
	return action <= game.PressDown || action == game.ChargeLeft || action == game.ChargeRight
}
