package records

import (
	"slices"

	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
	"github.com/sshtris/sshtris/ui/internal/shell"
)

// readAhead is how near the cursor comes to the end of the list before the next page is read.
const readAhead = 20

// A history is the player's own games, which are read a page at a time.
type history struct {
	newest   store.Game   // when older was read. A new game would shift the pages.
	older    []store.Game // than their recent ones
	loading  bool
	complete bool
}

// games returns those that have been read, newest first.
func (h *history) games(player *store.Player) []store.Game {
	if len(player.Recent) == 0 || player.Recent[0].ID != h.newest.ID {
		return player.Recent
	}
	return slices.Concat(player.Recent, h.older)
}

// readNear reads the next page if a row is near the end of the list.
func (h *history) readNear(a *shell.App, row int) {
	player := a.Player()
	if h.loading || len(player.Recent) == 0 || a.Status.Guest() {
		return
	}
	if newest := player.Recent[0]; newest.ID != h.newest.ID {
		*h = history{newest: newest}
	}
	known := len(player.Recent) + len(h.older)
	if h.complete || known >= player.Games || row+readAhead < known {
		return
	}
	h.loading = true
	a.Ask(&wire.ReadHistory{Skip: known}, func(result wire.Event, refusal error) {
		h.loading = false
		if page, ok := result.(*wire.History); a.Try(refusal) && ok {
			h.older, h.complete = append(h.older, page.Games...), len(page.Games) == 0
		}
	})
}
