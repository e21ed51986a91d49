package versus

import (
	"fmt"

	"github.com/sshtris/sshtris/internal/controls"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/ui/internal/play"
	"github.com/sshtris/sshtris/ui/internal/review"
	"github.com/sshtris/sshtris/ui/internal/shell"
)

var (
	watchHint    = shell.Key("← →", "watch")
	warmUpHint   = shell.Key("w", "warm up")
	settingsHint = shell.Key("s", "settings")
	flipHint     = shell.Key("tab", "wells or table")
)

// afterGameHints is for a duel or a royale in which the player has nothing left at stake.
func (m *match) afterGameHints() string {
	a, room := m.app, &m.room
	retry, leave := a.Settings.Bindings.Hint(controls.Retry), a.Bound("leave", controls.Back)
	switch {
	case room.Format == wire.Royale && room.Phase != wire.Over:
		return a.Hints(watchHint, shell.Key(retry, "new royale"), review.Hint, warmUpHint, play.EmoteHint, leave)
	case room.Format == wire.Royale:
		return a.Hints(shell.Key(retry, "new royale"), review.Hint, shell.Key("v", "watch replay"), play.EmoteHint, flipHint, leave)
	}
	hints := []shell.Hint{shell.Key(retry, "new opponent")}
	if m.canRematch() {
		hints[0] = shell.Key(retry, "rematch")
		if room.Format == wire.Duel {
			hints = append(hints, shell.Key("n", "new opponent"))
		}
	}
	if m.offersNextLevel() {
		hints = append(hints, shell.Key("n", fmt.Sprint("level ", m.beatenLevel()+1)))
	}
	if m.canReview() {
		hints = append(hints, review.Hint)
	}
	if room.Saved != nil {
		hints = append(hints, shell.Key("v", "watch replay"))
	}
	return a.Hints(append(hints, play.EmoteHint, flipHint, leave)...)
}

// startHint says what startOrReady would do, given the word for a host.
func (m *match) startHint(start string) shell.Hint {
	switch own := &m.room.Own; {
	case own.Host:
		return shell.Key("enter", start)
	case own.Ready:
		return shell.Key("enter", "not ready")
	default:
		return shell.Key("enter", "ready")
	}
}
