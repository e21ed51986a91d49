package catalog

import (
	"fmt"
	"slices"

	"github.com/sshtris/sshtris/internal/bot"
)

// BotProgress names the setting that is kept once a level has been beaten. Each
// level has its own, so that linking two players keeps the wins of both.
func BotProgress(level bot.Level) string { return fmt.Sprint("progress.bot.", int(level)) }

// BotsBeaten is the levels that a player has beaten in a duel, lowest first.
type BotsBeaten []bot.Level

// ReadBotsBeaten finds the beaten levels among a player's settings.
func ReadBotsBeaten(setting func(name string) string) BotsBeaten {
	beaten := BotsBeaten{}
	for level := bot.MinLevel; level <= bot.MaxLevel; level++ {
		if setting(BotProgress(level)) != "" {
			beaten = append(beaten, level)
		}
	}
	return beaten
}

// Has reports whether a level has been beaten.
func (b BotsBeaten) Has(level bot.Level) bool { return slices.Contains(b, level) }

// Next returns the level above the highest that has been beaten, or the top one.
func (b BotsBeaten) Next() bot.Level {
	if len(b) == 0 {
		return bot.MinLevel
	}
	return min(b[len(b)-1]+1, bot.MaxLevel)
}
