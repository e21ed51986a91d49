package theme

import (
	"github.com/sshtris/sshtris/game"
)

// pieceLetters names each piece by its shape. C is Classic's corner of three cells.
var pieceLetters = map[game.Kind]rune{
	game.I: 'I', game.O: 'O', game.T: 'T', game.S: 'S', game.Z: 'Z', game.J: 'J', game.L: 'L',

	game.ClassicSquare: 'O', game.ClassicCorner: 'C', game.ClassicZ: 'Z', game.ClassicS: 'S',
	game.ClassicBar: 'I', game.ClassicT: 'T', game.ClassicL: 'L', game.ClassicJ: 'J',
}

// letterBlocks writes each piece's letter on its blocks, so that no colour need be seen.
func (c choice) letterBlocks(t *Theme) {
	for kind, letter := range pieceLetters {
		piece := t.Pieces[kind]
		t.Blocks[kind] = c.filled(tile(string(letter)+" ", ink(piece.Reverse(true))), piece)
		t.Blocks[kind].Lettered = true
	}
}
