package catalog

import (
	"cmp"
	"fmt"
	"time"

	"github.com/sshtris/sshtris/store"
)

const oneDay = 24 * time.Hour

// today returns the start of the UTC day, which is when the Daily changes.
func today() time.Time { return time.Now().UTC().Truncate(oneDay) }

// UntilNextDaily returns how long today's Daily has left.
func UntilNextDaily() time.Duration { return time.Until(today().Add(oneDay)) }

// TriedToday reports whether the player has had their try at today's Daily.
func TriedToday(p *store.Player) bool { return p.DailyTried.Equal(today()) }

// Streak returns the days in a row on which the player has taken their Daily try.
// It stands until a whole day has passed without one.
func Streak(p *store.Player) int {
	if p.DailyTried.Before(today().Add(-oneDay)) {
		return 0
	}
	return p.Streak
}

// StreakWords writes a streak, as in "5-day streak".
func StreakWords(days int) string { return fmt.Sprintf("%d-day streak", days) }

// ShareLine returns a line to paste to friends about one of a player's Dailies.
// Apart from the arcade's name it is plain ASCII, so that it survives any terminal
// and any chat.
func (v Venue) ShareLine(p *store.Player, daily store.Game) string {
	day := daily.At.UTC().Truncate(oneDay)
	line := fmt.Sprintf("%s Daily %s: %d", cmp.Or(v.Name, "sshtris"), day.Format(time.DateOnly), daily.Score)
	if medal := MedalFor(daily.Result); medal != NoMedal {
		line += " (" + medal.String() + ")"
	}
	if p.Streak > 1 && p.DailyTried.Equal(day) {
		line += ", " + StreakWords(p.Streak)
	}
	if v.SSH != "" {
		line += ". " + v.SSH + v.OrLink("/play/daily")
	}
	return line
}

// IsToday reports whether a time is in the UTC day of today's Daily.
func IsToday(t time.Time) bool { return !t.Before(today()) }
