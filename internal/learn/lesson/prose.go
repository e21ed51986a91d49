package lesson

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/sshtris/sshtris/game"
)

// Prose is text in which a move in braces, such as {hold}, stands for the player's key.
type Prose string

var moves = map[string]game.Action{
	"{left}": game.Left, "{right}": game.Right, "{wall-left}": game.WallLeft, "{wall-right}": game.WallRight,
	"{down}": game.SoftDrop, "{floor}": game.Floor, "{drop}": game.HardDrop, "{hold}": game.Hold,
	"{clockwise}": game.TurnClockwise, "{anticlockwise}": game.TurnAnticlockwise, "{half-turn}": game.TurnHalf,
}

var inBraces = regexp.MustCompile(`\{[^{}]*\}`)

// With returns the text with a key for each move.
func (p Prose) With(key func(game.Action) string) string {
	return inBraces.ReplaceAllStringFunc(string(p), func(name string) string { return key(moves[name]) })
}

func (p Prose) validate() error {
	for _, name := range inBraces.FindAllString(string(p), -1) {
		if _, known := moves[name]; !known {
			return fmt.Errorf("%s is not a move", name)
		}
	}
	if strings.ContainsAny(inBraces.ReplaceAllString(string(p), ""), "{}") {
		return fmt.Errorf("a brace has no partner in %q", p)
	}
	return nil
}
