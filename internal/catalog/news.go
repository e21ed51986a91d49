package catalog

import (
	"fmt"

	"github.com/dustin/go-humanize"

	"github.com/sshtris/sshtris/store"
)

// NewsWords returns a news item as a short headline and its details, which may be empty.
func NewsWords(n store.News) (headline, details string) {
	mode, figure := n.Game.Mode.Title(), Figure(n.Game.Result)
	switch {
	case n.Kind == store.Beaten && n.Versus != nil:
		return n.Name + " beat your " + mode, figure + " to your " + Figure(*n.Versus)
	case n.Kind == store.RaceSent && n.Owner != "":
		return n.Name + " sent you a race", fmt.Sprintf("%s's %s, %s", n.Owner, mode, figure)
	case n.Kind == store.RaceSent:
		return n.Name + " sent you a race", mode + ", " + figure
	case n.Kind == store.RaceResult && n.Versus != nil && n.Owner != "":
		return fmt.Sprintf("%s raced %s's %s", n.Name, n.Owner, mode), RaceOutcome(n.Game.Result, *n.Versus)
	case n.Kind == store.RaceResult && n.Versus != nil:
		details = RaceOutcome(n.Game.Result, *n.Versus)
		if tally := TallyWords(n.Tally, n.Name); tally != "" {
			details += "; " + tally
		}
		return n.Name + " raced your " + mode, details
	case n.Kind == store.DailyResult:
		return dailyWords(n)
	default:
		return "News from " + n.Name, ""
	}
}

func dailyWords(n store.News) (headline, details string) {
	day, figure := "yesterday's Daily", Figure(n.Game.Result)
	if n.At.Before(today()) {
		day = n.At.UTC().Add(-oneDay).Weekday().String() + "'s Daily"
	}
	switch n.Place {
	case 0:
		return n.Name + " won " + day, figure
	case 1:
		return "You won " + day, fmt.Sprintf("%s, 1st of %d", figure, n.Of)
	default:
		return n.Name + " won " + day, fmt.Sprintf("%s; you were %s of %d", figure, humanize.Ordinal(n.Place), n.Of)
	}
}

// NewsText returns a news item as one line.
func NewsText(n store.News) string {
	headline, details := NewsWords(n)
	if details == "" {
		return headline
	}
	return headline + ": " + details
}
