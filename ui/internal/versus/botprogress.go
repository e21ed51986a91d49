package versus

import (
	"fmt"

	"github.com/sshtris/sshtris/internal/bot"
	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/ui/internal/shell"
)

func botsBeaten(a *shell.App) catalog.BotsBeaten { return catalog.ReadBotsBeaten(a.Progress) }

// BotProgress returns a short and a long line on how far the player has got
// against the bots. Both are empty until they have beaten one.
func BotProgress(a *shell.App) (short, long string) {
	switch beaten := botsBeaten(a); {
	case len(beaten) == 0:
		return "", ""
	case beaten.Has(bot.MaxLevel):
		return "top beaten", "You have beaten the strongest."
	default:
		return fmt.Sprint("level ", beaten.Next()), fmt.Sprintf("Next: level %d, %s.", beaten.Next(), botStyles[beaten.Next()])
	}
}

// beatenLevel returns the level of the built-in bot that the player has just
// beaten in a duel, or 0. One that was slowed down does not count.
func (m *match) beatenLevel() bot.Level {
	room := &m.room
	if room.Format != wire.BotDuel || room.Phase != wire.Over || !room.Won || len(room.Others) == 0 {
		return 0
	}
	if rival := &room.Others[0]; rival.Level != 0 && rival.Pace.Or(rival.Level) >= rival.Level.Pace() {
		return rival.Level
	}
	return 0
}

func (m *match) noteBotProgress() {
	if level := m.beatenLevel(); level != 0 {
		m.app.NoteProgress(catalog.BotProgress(level), "beaten")
	}
}

// offersNextLevel reports whether the player has just beaten a bot that is not the strongest.
func (m *match) offersNextLevel() bool { return m.beatenLevel() != 0 && m.beatenLevel() < bot.MaxLevel }

func (m *match) playNextLevel() {
	next := catalog.Bot{Level: m.beatenLevel() + 1, Rules: m.room.Terms.Rules}
	m.leave()
	ChallengeBot(m.app, next)
}
