package lesson

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/bot/stack"
)

// An Opener is an opening that can be drilled on random bags. Its shape is the one that its lessons draw.
type Opener struct {
	Name, Title string
	About       string

	lessons []string // whose solutions, one after another, draw the shape
	goals   string
	pieces  int        // dealt from random bags
	then    game.Queue // follows them
	// improvised means that the shape is only the start, and the finish depends on the pieces.
	improvised bool
	hint       Prose
}

// Openers lists them, the easiest first.
var Openers = []*Opener{
	{
		Name: "tki", Title: "TKI", About: "A T-spin double from the first bag.",
		lessons: []string{"tki"}, goals: "t-spin double", pieces: 7,
		hint: "The I lies flat in the middle. Hold the T until its slot has a roof.",
	},
	{
		Name: "pc-opener", Title: "Perfect-clear opener", About: "A box, a slope, and a perfect clear.",
		lessons: []string{"pc-opener"}, goals: "perfect clear", pieces: 11, improvised: true,
		hint: "Save the I. Build the box and the slope, then fill the four rows.",
	},
	{
		Name: "dt-cannon", Title: "DT Cannon", About: "A T-spin double, and then a triple.",
		lessons: []string{"dt-base", "dt-cannon"}, goals: "t-spin double, t-spin triple", pieces: 14, then: "T",
		hint: "The first bag makes the base. In the second, the J and the L make the barrel.",
	},
}

// FindOpener returns the opener with a name or a title, or nil. Letter case, spaces
// and punctuation make no difference.
func FindOpener(typed string) *Opener {
	for _, o := range Openers {
		if bare(typed) == bare(o.Name) || bare(typed) == bare(o.Title) {
			return o
		}
	}
	return nil
}

// Setting is the name under which a player's settings keep their [Skill] at the opener.
func (o *Opener) Setting() string { return "progress.opener." + o.Name }

// Deal returns the opener as a lesson, on random bags from which it can be built.
// The lesson's solution has every order in which it can be.
func (o *Opener) Deal(random *rand.Rand) *Lesson {
	var shape []stack.Cells
	for _, name := range o.lessons {
		shape = append(shape, Find(name).drawing...)
	}
	l := &Lesson{Name: o.Name, Title: o.Title, Text: Prose(o.About), Hint: o.hint}
	l.Goals, _ = parseGoals(o.goals) // A test deals every opener.
	for len(l.steps) == 0 {
		l.Start = game.Position{Queue: bags(random, o.pieces) + o.then, Closed: true}
		start := l.startState()
		usual := planner{lesson: l, shape: shape, improvised: o.improvised, wins: map[stateKey]bool{}}
		mirror := planner{lesson: l, shape: mirrored(shape), improvised: o.improvised, mirrored: true, wins: map[stateKey]bool{}}
		works := usual.plan(&start, 0)
		if mirror.plan(&start, 0) && !works {
			l.Text += " This bag needs the mirror image."
		}
	}
	return l
}

// bags returns the first pieces of some shuffled bags.
func bags(random *rand.Rand, pieces int) game.Queue {
	var queue []byte
	for len(queue) < pieces {
		bag := []byte("IOTSZJL")
		random.Shuffle(len(bag), func(i, j int) { bag[i], bag[j] = bag[j], bag[i] })
		queue = append(queue, bag...)
	}
	return game.Queue(queue[:pieces])
}

func mirrored(shape []stack.Cells) []stack.Cells {
	flipped := slices.Clone(shape)
	for i := range flipped {
		for y, row := range flipped[i] {
			flipped[i][y] = bits.Reverse16(row) >> (16 - game.Width)
		}
	}
	return flipped
}

// A planner finds the orders in which a lesson's queue can build a shape.
type planner struct {
	lesson               *Lesson
	shape                []stack.Cells // each piece, in a drawing that keeps the rows that clear
	improvised, mirrored bool
	wins                 map[stateKey]bool
}

// plan reports whether the lesson can be passed from a state, and adds to its steps
// each placement that keeps it so. Bit i of built is set if piece i of the shape is in place.
func (p *planner) plan(s *state, built uint) bool {
	l := p.lesson
	if l.unmet(s) == nil {
		return true
	}
	if hopeless, _ := l.ruledOut(s); hopeless != nil {
		return false
	}
	wins, known := p.wins[s.key()]
	if known {
		return wins
	}
	places := p.places(built)
	for move := range s.placements() {
		cells := stack.OfBlock(move.Block)
		piece, inShape := places[cells]
		if !inShape && (len(places) > 0 || !p.improvised) {
			continue
		}
		if next, _ := l.after(s, move); p.plan(&next, built|piece) {
			wins = true
			l.steps = append(l.steps, step{placed: s.placed, stack: s.stack, cells: cells, choices: s.choices(), mirrored: p.mirrored})
		}
	}
	p.wins[s.key()] = wins
	return wins
}

// places returns where the pieces that are not yet built now belong, each with its bit.
func (p *planner) places(built uint) map[stack.Cells]uint {
	var drawn stack.Cells
	for i, piece := range p.shape {
		if built&(1<<i) != 0 {
			drawn = drawn.Union(piece)
		}
	}
	places := map[stack.Cells]uint{}
	for i, piece := range p.shape {
		if built&(1<<i) == 0 {
			places[piece.AfterClearing(drawn)] = 1 << i
		}
	}
	return places
}
