// Command examplebot is a small, complete bot for the Tetris Bot Protocol. It drops each
// piece where it leaves the lowest, smoothest stack. It never holds, and does not
// look ahead.
package main

import (
	"encoding/json"
	"os"
	"slices"
)

// A Move is where a piece comes to rest.
type Move struct {
	Location struct {
		Type        string `json:"type"`
		Orientation string `json:"orientation"`
		X           int    `json:"x"`
		Y           int    `json:"y"`
	} `json:"location"`
	Spin string `json:"spin"`
}

// A Board has the floor as row 0, and "" in each empty cell.
type Board [40][10]string

var orientations = []string{"north", "east", "south", "west"}

// Each piece's cells when it faces north, as offsets from its x and y.
var shapes = map[string][4][2]int{
	"I": {{-1, 0}, {0, 0}, {1, 0}, {2, 0}}, "O": {{0, 0}, {1, 0}, {0, 1}, {1, 1}},
	"T": {{-1, 0}, {0, 0}, {1, 0}, {0, 1}}, "S": {{-1, 0}, {0, 0}, {0, 1}, {1, 1}},
	"Z": {{0, 0}, {1, 0}, {-1, 1}, {0, 1}}, "J": {{-1, 0}, {0, 0}, {1, 0}, {-1, 1}},
	"L": {{-1, 0}, {0, 0}, {1, 0}, {1, 1}},
}

// with returns the board after a move, and whether the piece fits there.
func (b Board) with(m Move) (after Board, fits bool) {
	for _, c := range shapes[m.Location.Type] {
		for range slices.Index(orientations, m.Location.Orientation) {
			c = [2]int{c[1], -c[0]}
		}
		x, y := m.Location.X+c[0], m.Location.Y+c[1]
		if x < 0 || x > 9 || y < 0 || b[y][x] != "" {
			return b, false
		}
		b[y][x] = m.Location.Type
	}
	copy(after[:], slices.DeleteFunc(b[:], func(row [10]string) bool { return !slices.Contains(row[:], "") }))
	return after, true
}

// cost counts height, holes, and steps between columns.
func (b Board) cost() (cost int) {
	previous := 0
	for x := range 10 {
		height := 0
		for y := 39; y >= 0; y-- {
			if b[y][x] != "" {
				height = max(height, y+1)
			} else if y < height {
				cost += 8
			}
		}
		if cost += 2 * height; x > 0 {
			cost += max(height-previous, previous-height)
		}
		previous = height
	}
	return cost
}

// drops lists every straight drop of a piece, best first.
func (b Board) drops(piece string) []Move {
	moves, costs := []Move{}, map[Move]int{}
	for _, orientation := range orientations {
		for x := range 10 {
			m, rest, cost := Move{Spin: "none"}, -1, 0
			m.Location.Type, m.Location.Orientation, m.Location.X = piece, orientation, x
			for m.Location.Y = 20; ; m.Location.Y-- {
				after, fits := b.with(m)
				if !fits {
					break
				}
				rest, cost = m.Location.Y, after.cost()+m.Location.Y
			}
			if m.Location.Y = rest; rest >= 0 {
				moves, costs[m] = append(moves, m), cost
			}
		}
	}
	slices.SortStableFunc(moves, func(m, n Move) int { return costs[m] - costs[n] })
	return moves
}

func main() {
	in, out := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	say := func(message map[string]any) {
		if out.Encode(message) != nil {
			os.Exit(1)
		}
	}
	say(map[string]any{"type": "info", "name": "example", "version": "1", "author": "you", "features": []string{}})
	var board Board
	var queue []string // queue[0] is the piece in play
	for {
		var m struct {
			Type, Piece string
			Board       Board
			Queue       []string
			Move        Move
		}
		if in.Decode(&m) != nil || m.Type == "quit" {
			return
		}
		switch m.Type {
		case "rules":
			say(map[string]any{"type": "ready"})
		case "start":
			board, queue = m.Board, m.Queue
		case "suggest":
			say(map[string]any{"type": "suggestion", "moves": board.drops(queue[0])})
		case "play":
			board, _ = board.with(m.Move)
			queue = queue[1:]
		case "new_piece":
			queue = append(queue, m.Piece)
		}
	}
}
