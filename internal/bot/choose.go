package bot

import (
	"math/bits"
	"math/rand/v2"

	"github.com/sshtris/sshtris/game"
)

const (
	maxBreadth = 6
	// fatal outweighs everything else that a future can score.
	fatal = -1 << 24
)

// Plan returns the presses that place the current piece, ending in HardDrop, or
// nil if the game is over or Classic. It chooses as a Bot does, but expects the
// presses to be made before the piece falls far. It makes the level's mistakes
// too, so MinLevel may top out short of a mode's goal.
func Plan(snapshot *game.Snapshot, level Level) []game.Action {
	if !playable(snapshot) {
		return nil
	}
	c := courseOf(snapshot, 0)
	m := choose(&c, level.skill(), uint64(snapshot.Pieces))
	return append(m.presses(), game.HardDrop)
}

func playable(view *game.Snapshot) bool {
	return view.End == game.Playing && view.Mode != game.Classic
}

// A future is the game as it would be after some more pieces.
type future struct {
	first  move
	board  board
	held   game.Kind
	chain  bool
	dealt  int // previews used up
	earned int // the score of the pieces placed
	score  int // earned, and the score of where they leave the game
}

// A beam is the best futures found so far, best first.
type beam struct {
	futures        [maxBreadth]future
	count, breadth int
}

func (b *beam) offer(f *future) {
	if b.count == b.breadth && f.score <= b.futures[b.count-1].score {
		return
	}
	// f displaces another way to the same stack, or else the worst future.
	i := 0
	for i < b.count && (b.futures[i].board != f.board || b.futures[i].held != f.held) {
		i++
	}
	switch {
	case i == b.breadth:
		i--
	case i == b.count:
		b.count++
	case b.futures[i].score >= f.score:
		return
	}
	for ; i > 0 && b.futures[i-1].score < f.score; i-- {
		b.futures[i] = b.futures[i-1]
	}
	b.futures[i] = *f
}

// A search looks for the best move with a beam search.
type search struct {
	view  *game.Snapshot
	style *style
	best  beam
}

// choose returns the best move for the current piece. A whim decides how each
// placement is misjudged, so choosing again with the same one changes no minds.
func choose(c *course, skill *skill, whim uint64) move {
	view := c.view
	s := search{view: view, style: styleFor(c, skill), best: beam{breadth: skill.breadth}}
	now := future{board: c.board, held: view.Held, chain: view.Chain}
	try := func(m move) {
		now.first, now.earned = m, misjudge(m.target, whim, skill.misjudgement)
		s.place(&now, m.target)
	}
	c.explore(stop{block: view.Block}, skill.tucks, try)
	if swapped, _, ok := c.press(view.Block, game.Hold); ok && skill.holds {
		if now.held == game.Empty {
			now.dealt++
		}
		now.held = view.Block.Kind
		c.explore(stop{route{}.then(game.Hold), swapped}, skill.tucks, try)
	}
	for range skill.depth - 1 {
		previous := s.best
		s.best.count = 0
		for i := range previous.count {
			s.extend(&previous.futures[i])
		}
	}
	return s.best.futures[0].first
}

func styleFor(c *course, skill *skill) *style {
	if c.view.Mode == game.Dig || c.board.top()+c.view.Waiting() > skill.nerve {
		return &digging
	}
	return &attacking
}

// misjudge returns an error from 0 to most, fixed by the placement and the whim.
func misjudge(p placement, whim uint64, most int) int {
	key := uint64(p.x*game.Height + p.y)
	for _, cells := range p.shape.columns {
		key = key<<4 | cells
	}
	return int(rand.NewPCG(whim, key).Uint64() % uint64(most+1))
}

// extend tries the next piece, and the one that Hold would bring in, dropped
// from above in every way. It spends f.
func (s *search) extend(f *future) {
	next := s.view.Next[f.dealt]
	f.dealt++
	s.dropEverywhere(f, next)
	if f.held == game.Empty {
		f.held = s.view.Next[f.dealt]
		f.dealt++
	}
	if f.held != next {
		f.held, next = next, f.held
		s.dropEverywhere(f, next)
	}
}

func (s *search) dropEverywhere(f *future, kind game.Kind) {
	for _, shape := range shapes[kind] {
		for x := range game.Width - shape.width + 1 {
			s.place(f, f.board.drop(placement{shape, x, game.Height}))
		}
	}
}

// place offers the beam the future in which one more piece has locked.
func (s *search) place(from *future, p placement) {
	f := *from
	waiting := s.view.Waiting()
	f.earned += s.style.landing * p.y
	rise := min(waiting, maxRise)
	if lines := f.board.lock(p); lines > 0 {
		f.earned += s.style.clears[lines-1]
		f.chain, rise = lines == 4, 0
	} else if p.y >= wellRows {
		f.earned += fatal
	}
	if blocksSpawn(&f.board, rise) {
		f.earned += fatal
	}
	f.score = f.earned + s.style.judge(&f.board, waiting)
	if f.chain {
		f.score += s.style.chain
	}
	if f.held == game.I {
		f.score += s.style.heldI
	}
	s.best.offer(&f)
}

// blocksSpawn reports whether the stack, raised by some rows, would reach the
// place where pieces enter.
func blocksSpawn(b *board, rise int) bool {
	return bits.Len64(b[3]|b[4]|b[5]|b[6])+rise > wellRows
}
