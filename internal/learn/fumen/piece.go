package fumen

import "github.com/sshtris/sshtris/game"

// kinds and turns are in the order of the format's numbers for them.
var (
	kinds = [...]game.Kind{game.Empty, game.I, game.L, game.O, game.Z, game.T, game.J, game.S, game.Garbage}
	turns = [...]game.Turn{game.Half, game.Clockwise, 0, game.Anticlockwise}
)

type point struct{ x, y int }

// anchors has the cell by which the format places each piece, within the piece's
// box and by its Turn.
var anchors = [...][4]point{
	game.I: {{1, 2}, {2, 2}, {1, 1}, {1, 2}},
	game.O: {{0, 1}, {0, 1}, {0, 1}, {0, 1}},
	game.T: {{1, 1}, {1, 1}, {1, 1}, {1, 1}},
	game.S: {{1, 2}, {2, 1}, {1, 1}, {1, 1}},
	game.Z: {{1, 2}, {1, 1}, {1, 1}, {0, 1}},
	game.J: {{1, 1}, {1, 1}, {1, 1}, {1, 1}},
	game.L: {{1, 1}, {1, 1}, {1, 1}, {1, 1}},
}

func anchored(kind game.Kind, turn game.Turn, at point) game.Block {
	anchor := anchors[kind][turn]
	return game.Block{Kind: kind, Turn: turn, X: at.x - anchor.x, Y: at.y - anchor.y}
}

func anchorOf(b game.Block) point {
	anchor := anchors[b.Kind][b.Turn]
	return point{b.X + anchor.x, b.Y + anchor.y}
}

// within reports whether every cell of a block is on a board of so many rows.
func within(b game.Block, rows int) bool {
	for x, y := range b.Cells() {
		if x < 0 || x >= game.Width || y < 0 || y >= rows {
			return false
		}
	}
	return true
}

// asModern returns the Modern piece that has the cells of a block, if there is
// one and it is on the board.
func asModern(b game.Block) (game.Block, bool) {
	kind := modern(b.Kind)
	if kind == game.Garbage || !within(b, Rows) {
		return game.Block{}, false
	}
	if kind == b.Kind {
		return b, true
	}
	want := cellsOf(b)
	for turn := range game.Turn(4) {
		like := game.Block{Kind: kind, Turn: turn}
		first := cellsOf(like)[0]
		if like.X, like.Y = want[0].x-first.x, want[0].y-first.y; cellsOf(like) == want {
			return like, true
		}
	}
	return game.Block{}, false
}

func cellsOf(b game.Block) (cells [4]point) {
	i := 0
	for x, y := range b.Cells() {
		cells[i], i = point{x, y}, i+1
	}
	return cells
}
