package catalog

import (
	"strconv"
	"strings"

	"github.com/sshtris/sshtris/internal/bot"
)

// BotProgress is the name under which [BotsBeaten] is kept among a player's settings.
const BotProgress = "progress.bots"

// BotsBeaten is the levels that a player has beaten in a duel, as a digit for each.
type BotsBeaten string

func digit(level bot.Level) string { return strconv.Itoa(int(level)) }

// Has reports whether a level has been beaten.
func (b BotsBeaten) Has(level bot.Level) bool { return strings.Contains(string(b), digit(level)) }

// With adds a level.
func (b BotsBeaten) With(level bot.Level) BotsBeaten {
	if b.Has(level) {
		return b
	}
	return b + BotsBeaten(digit(level))
}

// Levels lists the beaten levels, lowest first.
func (b BotsBeaten) Levels() []bot.Level {
	levels := []bot.Level{}
	for level := bot.MinLevel; level <= bot.MaxLevel; level++ {
		if b.Has(level) {
			levels = append(levels, level)
		}
	}
	return levels
}

// Next returns the level above the highest that has been beaten, or the top one.
func (b BotsBeaten) Next() bot.Level {
	levels := b.Levels()
	if len(levels) == 0 {
		return bot.MinLevel
	}
	return min(levels[len(levels)-1]+1, bot.MaxLevel)
}
