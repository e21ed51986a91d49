package lesson

import (
	"strings"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/bot/stack"
)

const (
	maxRows    = 16
	stackCells = "#IOTSZJL"
	pieceCells = 4
)

// readBoard reads the stack, and the solution that is drawn on it in digits. The
// drawing keeps the rows that the solution clears. It begins after the given line.
func (l *Lesson) readBoard(lines []string, after int) *lineError {
	if len(lines) > maxRows {
		return faultAt(after, "the board has %d rows, and the most is %d", len(lines), maxRows)
	}
	var pieces [9]stack.Cells
	var firstLines [len(pieces)]int
	var board strings.Builder
	count := 0
	for i, line := range lines {
		number, y, cells := after+i+1, len(lines)-1-i, []rune(strings.TrimSpace(line))
		if len(cells) != game.Width {
			return faultAt(number, "the row has %d cells, and needs %d", len(cells), game.Width)
		}
		for x, cell := range cells {
			switch piece := int(cell - '1'); {
			case piece >= 0 && piece < len(pieces):
				pieces[piece][y] |= 1 << x
				if firstLines[piece] == 0 {
					firstLines[piece] = number
				}
				cells[x], count = '.', max(count, piece+1)
			case cell != '.' && !strings.ContainsRune(stackCells, cell):
				return faultAt(number, "%q is not a cell: use a dot, a digit from 1, or one of %s", cell, stackCells)
			}
		}
		if !strings.Contains(string(cells), ".") {
			return faultAt(number, "the row is full before any piece is played")
		}
		board.WriteString(string(cells) + "\n")
	}
	if count == 0 {
		return faultAt(after, "the board has no solution: draw its first piece with the digit 1")
	}
	var err error
	if l.Start.Board, err = game.ParseField(board.String()); err != nil {
		return &lineError{after, err}
	}

	drawn := stack.Of(&l.Start.Board)
	for i, piece := range pieces[:count] {
		s := step{placed: i, line: max(firstLines[i], after), stack: drawn.Cleared(), cells: piece.AfterClearing(drawn)}
		drawn = drawn.Union(piece)
		if size := piece.Count(); size != pieceCells {
			return faultAt(s.line, "piece %d has %d cells, and needs %d", i+1, size, pieceCells)
		}
		l.steps = append(l.steps, s)
	}
	l.end, l.drawing = drawn.Cleared(), pieces[:count]
	return nil
}
