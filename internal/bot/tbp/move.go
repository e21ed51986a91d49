package tbp

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/bot"
)

// A move is where a piece comes to rest, as the bot spelt it.
type move struct {
	Location location `json:"location"`
	Spin     string   `json:"spin"`
}

// In a location, x and y are one of the piece's own cells. They are nil if the bot left them out.
type location struct {
	Type        string `json:"type"`
	Orientation string `json:"orientation"`
	X           *int   `json:"x"`
	Y           *int   `json:"y"`
}

var (
	orientations = []string{"north", "east", "south", "west"} // by game.Turn
	spins        = [...]string{game.NoSpin: "none", game.MiniSpin: "mini", game.FullSpin: "full"}
)

// centre returns where a location's x and y are within a piece's box.
func centre(kind game.Kind, turn game.Turn) (x, y int) {
	offset := [2]int{1, 1}
	switch kind {
	case game.I:
		offset = [...][2]int{{1, 2}, {2, 2}, {2, 1}, {1, 1}}[turn]
	case game.O:
		offset = [...][2]int{{0, 0}, {0, 1}, {1, 1}, {1, 0}}[turn]
	}
	return offset[0], offset[1]
}

// block returns the piece that a location describes. Its other cells may be outside the field.
func (l location) block() (game.Block, error) {
	kind, turn := strings.Index(pieceLetters, l.Type), slices.Index(orientations, l.Orientation)
	switch {
	case l == location{}:
		return game.Block{}, errors.New(`a move needs a "location", with a type, an orientation, x and y`)
	case len(l.Type) != 1 || kind < 0:
		return game.Block{}, errors.New("its type must be I, O, T, S, Z, J or L")
	case turn < 0:
		return game.Block{}, errors.New("its orientation must be north, east, south or west")
	case l.X == nil || l.Y == nil:
		return game.Block{}, errors.New("its location needs both x and y")
	case *l.X < 0 || *l.X >= game.Width || *l.Y < 0 || *l.Y >= game.Height:
		return game.Block{}, errOutside
	}
	b := game.Block{Kind: game.I + game.Kind(kind), Turn: game.Turn(turn)}
	x, y := centre(b.Kind, b.Turn)
	b.X, b.Y = *l.X-x, *l.Y-y
	return b, nil
}

// String is safe to print, whatever the bot put in the location.
func (l location) String() string {
	word := func(text string) string { return strings.Trim(fmt.Sprintf("%+.12q", text), `"`) }
	text := word(l.Type) + " " + word(l.Orientation)
	if l.X != nil && l.Y != nil {
		text += fmt.Sprintf(" at x=%d, y=%d", *l.X, *l.Y)
	}
	return strings.TrimSpace(text)
}

var errOutside = errors.New("it is outside the board; x is from 0 to 9, and y is 0 at the floor")

// A choice is a move that can be played, and how.
type choice struct {
	move  move          // with the spin that it will really have
	first bool          // it was the bot's own favourite
	keys  []game.Action // up to its hard drop
}

// maxMoves is how many of a suggestion's moves are tried. An open board has under 70.
const maxMoves = 256

// choose returns the first of some moves that is legal. Failing that, it says
// what is wrong with the first.
func choose(view *game.Snapshot, moves []move) (choice, error) {
	reachable := bot.Placements(view)
	var fault error
	for i, m := range moves[:min(len(moves), maxMoves)] {
		placement, err := place(view, reachable, m.Location)
		if err == nil {
			keys := bot.Keys(view, placement)
			return choice{move{m.Location, spins[placement.Spin]}, i == 0, keys[:len(keys)-1]}, nil
		}
		fault = cmp.Or(fault, err)
	}
	return choice{}, illegalMove(view, moves, fault)
}

// place returns the placement that has a location's cells, or why there is none.
// Of several it takes the best spin, because bots misname theirs.
func place(view *game.Snapshot, reachable []bot.Placement, l location) (best bot.Placement, err error) {
	target, err := l.block()
	if err != nil {
		return best, err
	}
	field := &view.Field
	switch inPlay, swapped := view.Block.Kind, bot.SwappedIn(view); {
	case target.Kind != inPlay && target.Kind != swapped:
		return best, fmt.Errorf("the piece in play is %s, and holding it would bring %s", cell(inPlay), cell(swapped))
	case !new(game.Field).Fits(target):
		return best, errOutside
	case !field.Fits(target):
		return best, errors.New("it overlaps the stack")
	case field.Drop(target) != target:
		return best, fmt.Errorf("it is in the air, and would rest at y=%d", *l.Y-target.Y+field.Drop(target).Y)
	}
	wanted := bot.Placement{Block: target, Hold: target.Kind != view.Block.Kind}
	err = errors.New("no keys take the piece there")
	for _, p := range reachable {
		if p.Hold == wanted.Hold && p.SameCells(wanted) && (err != nil || p.Spin > best.Spin) {
			best, err = p, nil
		}
	}
	return best, err
}
