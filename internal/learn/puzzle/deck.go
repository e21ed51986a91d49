package puzzle

import (
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/bot"
	"github.com/sshtris/sshtris/internal/bot/stack"
	"github.com/sshtris/sshtris/internal/learn/coach"
)

const (
	// MaxPuzzles is how many a player keeps.
	MaxPuzzles = 12
	// fromOneGame is how many a review adds.
	fromOneGame = 3
	// repeatAfter is the delay before a missed puzzle is repeated, once it has been solved.
	// It is meant to bring the puzzle back on the next day's visit.
	repeatAfter = 16 * time.Hour
)

// A Deck is the puzzles in a player's progress, each in a setting of its own.
// Its methods return the settings that they change, with "" for one to delete.
type Deck [MaxPuzzles]*Puzzle // nil in an unused slot

func setting(slot int) string { return fmt.Sprint("progress.puzzle.", slot) }

// Load reads a Deck from a player's settings. A value that cannot be read is an unused slot.
func Load(progress func(name string) string) (d Deck) {
	for slot := range d {
		d[slot] = decode(progress(setting(slot)))
	}
	return d
}

// Due returns the puzzles that can be played now, longest waiting first.
func (d *Deck) Due(now time.Time) (due []Puzzle) {
	for _, p := range d {
		if p != nil && !p.Due.After(now) {
			due = append(due, *p)
		}
	}
	slices.SortStableFunc(due, func(a, b Puzzle) int { return a.Due.Compare(b.Due) })
	return due
}

// Add makes puzzles of a review's first mistakes. In a full deck they replace the
// oldest, but never one that has been missed.
func (d *Deck) Add(mistakes []coach.Mistake, now time.Time) (changes map[string]string) {
	changes = map[string]string{}
	var added []int
	for i := 0; i < len(mistakes) && len(added) < fromOneGame; i++ {
		p, ok := FromMistake(&mistakes[i], now.Truncate(time.Second))
		if slot := d.freeSlot(added); ok && slot >= 0 && d.slotOf(&p) < 0 {
			d[slot], added, changes[setting(slot)] = &p, append(added, slot), encode(&p)
		}
	}
	return changes
}

func (d *Deck) slotOf(p *Puzzle) int {
	return slices.IndexFunc(d[:], func(other *Puzzle) bool { return other != nil && other.Start == p.Start })
}

// freeSlot returns an unused slot, or else the oldest that may be replaced, or -1.
func (d *Deck) freeSlot(keep []int) int {
	oldest := -1
	for slot, p := range d {
		switch {
		case p == nil:
			return slot
		case p.Missed || p.Repeat || slices.Contains(keep, slot):
		case oldest < 0 || p.Due.Before(d[oldest].Due):
			oldest = slot
		}
	}
	return oldest
}

// Answer records an attempt at a puzzle. A missed puzzle goes to the back of the queue.
// Once it has been solved it returns one more time, a day later.
func (d *Deck) Answer(tried *Puzzle, solved bool, now time.Time) (changes map[string]string) {
	slot := d.slotOf(tried)
	if slot < 0 { // Another session has solved it.
		return nil
	}
	p := *d[slot]
	switch now = now.Truncate(time.Second); {
	case !solved:
		p.Missed, p.Repeat, p.Due = true, false, now
	case p.Missed:
		p.Missed, p.Repeat, p.Due = false, true, now.Add(repeatAfter)
	default:
		d[slot] = nil
		return map[string]string{setting(slot): ""}
	}
	d[slot] = &p
	return map[string]string{setting(slot): encode(&p)}
}

// stored is a Puzzle as a setting holds it. The names are short because a setting's
// size is limited.
type stored struct {
	Mode   game.Mode  `json:"m"`
	Rules  game.Rules `json:"r,omitzero"`
	Rows   []uint16   `json:"b"` // from the floor up, with bit x for column x
	Queue  game.Queue `json:"q"`
	Held   game.Kind  `json:"h,omitzero"`
	Chain  uint8      `json:"b2b,omitzero"`
	Combo  uint8      `json:"c,omitzero"`
	Answer [5]int     `json:"a"` // kind, turn, x, y and spin
	Hold   bool       `json:"ah,omitzero"`
	Missed bool       `json:"x,omitzero"`
	Repeat bool       `json:"rep,omitzero"`
	Due    int64      `json:"due"`
}

func encode(p *Puzzle) string {
	rows, b := stack.Of(&p.Start.Board), p.Answer.Block
	text, _ := json.Marshal(stored{ // Numbers and strings always encode.
		Mode: p.Mode, Rules: p.Start.Rules, Rows: rows[:p.Start.Board.Top()], Queue: p.Start.Queue, Held: p.Start.Held,
		Chain: uint8(min(p.Start.Chain, 255)), Combo: uint8(min(p.Start.Combo, 255)),
		Answer: [...]int{int(b.Kind), int(b.Turn), b.X, b.Y, int(p.Answer.Spin)}, Hold: p.Answer.Hold,
		Missed: p.Missed, Repeat: p.Repeat, Due: p.Due.Unix(),
	})
	return string(text)
}

// decode returns nil unless text is a puzzle that can be played. A player's own client may store anything.
func decode(text string) *Puzzle {
	var s stored
	if json.Unmarshal([]byte(text), &s) != nil || len(s.Rows) > maxRows || s.Held > game.L || s.Queue == "" || !s.Mode.Has(game.Kicks) {
		return nil
	}
	var rows stack.Cells
	copy(rows[:], s.Rows)
	a := s.Answer
	p := &Puzzle{
		Mode:   s.Mode,
		Start:  game.Position{Rules: s.Rules, Board: rows.Field(), Queue: s.Queue, Closed: true, Held: s.Held, Chain: int(s.Chain), Combo: int(s.Combo)},
		Answer: bot.Placement{Block: game.Block{Kind: game.Kind(a[0]), Turn: game.Turn(a[1]), X: a[2], Y: a[3]}, Spin: game.Spin(a[4]), Hold: s.Hold},
		Missed: s.Missed, Repeat: s.Repeat, Due: time.Unix(s.Due, 0),
	}
	setup := game.Setup{Mode: game.Zen, Rules: s.Rules, Board: p.Start.Board, Queue: s.Queue}
	if setup.Validate() != nil || !slices.Contains(bot.Placements(p.view()), p.Answer) {
		return nil
	}
	return p
}
