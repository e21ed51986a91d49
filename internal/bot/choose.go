package bot

import (
	"math/rand/v2"

	"github.com/sshtris/sshtris/game"
)

// topOutScore outweighs everything else that a line of play can score.
const topOutScore = -1 << 24

// Plan returns the presses that place the current piece, ending in HardDrop, or
// nil if the game is over, or has no kicks or hold. It chooses as a Bot does, but expects the
// presses to be made before the piece falls far. It makes the level's mistakes
// too, so MinLevel may top out short of a mode's goal.
func Plan(snapshot *game.Snapshot, level Level) []game.Action {
	if !playable(snapshot) {
		return nil
	}
	r := newRouter(snapshot, 0)
	r.spins = level.skill().plans()
	m := choose(&r, level.skill(), uint64(snapshot.Pieces))
	return append(m.presses(), game.HardDrop)
}

func playable(view *game.Snapshot) bool {
	return view.End == game.Playing && view.Mode.Has(game.Kicks|game.HoldSlot)
}

// choose returns the best move for the current piece. The seed decides the
// error in each placement's score, so choosing again with it gives the same errors.
func choose(r *router, skill *skill, errorSeed uint64) move {
	if skill.plans() {
		return planMove(r, skill, errorSeed)
	}
	return beamMove(r, skill, errorSeed)
}

// scoreError returns an error from 0 to most, fixed by the placement and the seed.
func scoreError(p footprint, errorSeed uint64, most int) int {
	key := uint64(p.x*game.Height + p.y)
	for _, cells := range p.shape.columns {
		key = key<<4 | cells
	}
	return int(rand.NewPCG(errorSeed, key).Uint64() % uint64(most+1))
}
