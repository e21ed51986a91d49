package tbp

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/sshtris/sshtris/game"
)

// A mistake is something that a bot got wrong, in words for its author.
type mistake struct {
	problem string // one line
	board   string // the position, if it was in a game
	// recoverable means that the bot is still in step, so that it loses only this game.
	recoverable bool
}

func (m *mistake) Error() string { return m.problem }

func mistakef(format string, args ...any) *mistake {
	return &mistake{problem: fmt.Sprintf(format, args...)}
}

// forfeit returns a mistake that costs only the game in which it was made.
func forfeit(view *game.Snapshot, problem string) *mistake {
	return &mistake{problem: problem, board: picture(view, game.Block{}), recoverable: true}
}

func illegalMove(view *game.Snapshot, moves []move, why error) *mistake {
	first := moves[0].Location
	problem := fmt.Sprintf("the bot's move (%s) is illegal: %v", first, why)
	if len(moves) > 1 {
		problem = fmt.Sprintf("none of the bot's %d moves is legal; for the first (%s), %v", len(moves), first, why)
	}
	block, _ := first.block() // One that cannot be read has no cells to show.
	return &mistake{problem: problem, board: picture(view, block), recoverable: true}
}

// explain shows the author a mistake. It returns nil if the bot can go on to its
// next game, and otherwise the error, whose own line is for the caller to print.
func explain(log io.Writer, err error) error {
	m, ok := errors.AsType[*mistake](err)
	if !ok {
		return err
	}
	// If the log has failed, there is nobody to tell.
	if !m.recoverable {
		_, _ = io.WriteString(log, m.board)
		return err
	}
	_, _ = fmt.Fprintf(log, "%sGame lost: %s.\n", m.board, m.problem)
	return nil
}

// picture draws a position with the protocol's coordinates, and a move on it.
func picture(view *game.Snapshot, move game.Block) string {
	const leastRows = 4
	rows, marked := max(view.Field.Top()+1, leastRows), map[[2]int]bool{}
	for x, y := range move.Cells() {
		rows, marked[[2]int{x, y}] = max(rows, y+1), true
	}
	var text strings.Builder
	fmt.Fprintf(&text, "Piece %d: queue %s", view.Pieces+1, cell(view.Block.Kind))
	for _, kind := range view.Next {
		text.WriteString(" " + cell(kind).String())
	}
	if view.Held != game.Empty {
		text.WriteString(", hold " + cell(view.Held).String())
	}
	if len(marked) > 0 {
		text.WriteString(". The move is *, or ! on a filled cell.")
	}
	for y := min(rows, game.Height) - 1; y >= 0; y-- {
		fmt.Fprintf(&text, "\n%4d |", y)
		for x := range game.Width {
			switch kind := view.Field.At(x, y); {
			case !marked[[2]int{x, y}]:
				text.WriteString(" " + cell(kind).String())
			case kind == game.Empty:
				text.WriteString(" *")
			default:
				text.WriteString(" !")
			}
		}
		text.WriteString(" |")
	}
	return text.String() + "\n       0 1 2 3 4 5 6 7 8 9\n"
}
