package bot

import "github.com/sshtris/sshtris/game"

// maxBreadth is the most candidates that a beam can hold.
const maxBreadth = 6

// A candidate is the game as it would be after some more pieces.
type candidate struct {
	first       move
	board       board
	held        game.Kind
	chain       bool
	dealt       int // previews used up
	placedScore int // the score of the pieces placed
	score       int // placedScore, plus the score of the stack, the chain and the held piece
}

// A beam is the best candidates found so far, best first.
type beam struct {
	candidates     [maxBreadth]candidate
	count, breadth int
}

func (b *beam) offer(c *candidate) {
	if b.count == b.breadth && c.score <= b.candidates[b.count-1].score {
		return
	}
	// c replaces a candidate with the same stack and held piece, or else the worst one.
	i := 0
	for i < b.count && (b.candidates[i].board != c.board || b.candidates[i].held != c.held) {
		i++
	}
	switch {
	case i == b.breadth:
		i--
	case i == b.count:
		b.count++
	case b.candidates[i].score >= c.score:
		return
	}
	for ; i > 0 && b.candidates[i-1].score < c.score; i-- {
		b.candidates[i] = b.candidates[i-1]
	}
	b.candidates[i] = *c
}

// A beamSearch is the short beam search of levels 1 to 5.
type beamSearch struct {
	view     *game.Snapshot
	wellRows int
	waiting  int // rows of garbage
	rise     int // those of them that rise after a piece that clears nothing
	weights  *beamWeights
	best     beam
}

// beamMove is choose for a level that does not plan.
func beamMove(r *router, skill *skill, errorSeed uint64) move {
	view := r.view
	s := beamSearch{
		view: view, wellRows: view.Mode.Rows(), waiting: view.Waiting(), rise: min(view.Waiting(), view.MaxRise()),
		weights: weightsFor(r, skill), best: beam{breadth: skill.breadth},
	}
	now := candidate{board: r.board, held: view.Held, chain: view.Chain}
	try := func(m move) {
		now.first, now.placedScore = m, scoreError(m.target, errorSeed, skill.maxError)
		s.place(&now, m.target)
	}
	r.explore(waypoint{block: view.Block}, skill.tucks, try)
	if skill.holds {
		if now.held == game.Empty {
			now.dealt++
		}
		now.held = view.Block.Kind
		r.exploreHeld(skill.tucks, try)
	}
	for range skill.depth - 1 {
		previous := s.best
		s.best.count = 0
		for i := range previous.count {
			s.extend(&previous.candidates[i])
		}
	}
	return s.best.candidates[0].first
}

func weightsFor(r *router, skill *skill) *beamWeights {
	if r.view.Mode.Goal().Garbage > 0 || r.board.top()+r.view.Waiting() > skill.digAbove {
		return &digging
	}
	return &attacking
}

// extend tries the next piece, and the one that Hold would bring in, dropped
// from above in every way. It changes c, which cannot be used again.
func (s *beamSearch) extend(c *candidate) {
	next := s.view.Next[c.dealt]
	c.dealt++
	s.dropEverywhere(c, next)
	if c.held == game.Empty {
		c.held = s.view.Next[c.dealt]
		c.dealt++
	}
	if c.held != next {
		c.held, next = next, c.held
		s.dropEverywhere(c, next)
	}
}

func (s *beamSearch) dropEverywhere(c *candidate, kind game.Kind) {
	for _, shape := range shapes[kind] {
		for x := range game.Width - shape.width + 1 {
			s.place(c, c.board.drop(footprint{shape, x, game.Height}))
		}
	}
}

// place offers the beam the candidate in which one more piece has locked.
func (s *beamSearch) place(from *candidate, p footprint) {
	c := *from
	c.placedScore += s.weights.landing * p.y
	rise := s.rise
	if lines := c.board.lock(p); lines > 0 {
		c.placedScore += s.weights.clears[lines-1]
		c.chain, rise = lines == 4, 0
	} else if p.y >= s.wellRows {
		c.placedScore += topOutScore
	}
	if c.board.spawnHeight()+rise > s.wellRows {
		c.placedScore += topOutScore
	}
	c.score = c.placedScore + s.weights.score(&c.board, s.waiting)
	if c.chain {
		c.score += s.weights.chain
	}
	if c.held == game.I {
		c.score += s.weights.heldI
	}
	s.best.offer(&c)
}
