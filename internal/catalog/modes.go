package catalog

import (
	"slices"

	"github.com/sshtris/sshtris/game"
)

// MenuModes lists the solo modes that have a line on the menu, in order.
func MenuModes() []game.Mode {
	return []game.Mode{game.Marathon, game.Sprint, game.Ultra, game.Dig, game.Daily, game.Zen, game.NES, game.Classic}
}

// SoloModes lists every mode that one plays alone.
func SoloModes() []game.Mode { return append(MenuModes(), game.Sprint20, game.Sprint100) }

// RankedModes lists the modes that have a leaderboard.
func RankedModes() []game.Mode {
	return slices.DeleteFunc(append(SoloModes(), game.Duel), func(m game.Mode) bool { return m.Ranking() == game.NotRanked })
}

var goals = map[game.Mode]string{
	game.Marathon:  "Clear 150 lines as the speed rises, for the highest score.",
	game.Sprint:    "Clear 40 lines as fast as you can.",
	game.Ultra:     "Score all you can in two minutes.",
	game.Dig:       "Dig through 18 rows of garbage as fast as you can.",
	game.Daily:     "Two minutes, the same pieces for everyone today. One try.",
	game.Zen:       "No goal and no losing, with undo, at your own speed.",
	game.Classic:   "Eight shapes, a short well, one speed, and no hold or preview.",
	game.NES:       "The rules of NES Tetris, reimplemented. One preview, no hold.",
	game.Sprint20:  "Clear 20 lines as fast as you can.",
	game.Sprint100: "Clear 100 lines as fast as you can.",
	game.Duel:      "Send garbage until your opponent tops out. First to two rounds.",
}

// Goal says in a sentence what a mode asks of the player.
func Goal(mode game.Mode) string { return goals[mode] }
