package versus

import (
	"slices"
	"time"

	"github.com/sshtris/sshtris/internal/controls"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/ui/internal/lettering"
	"github.com/sshtris/sshtris/ui/internal/play"
	"github.com/sshtris/sshtris/ui/internal/review"
	"github.com/sshtris/sshtris/ui/internal/shell"
	"github.com/sshtris/sshtris/ui/internal/theme"
	"github.com/sshtris/sshtris/ui/internal/typeset"
)

const (
	// lastWellsFor is how long the wells of a duel or a royale stay up once it is over.
	lastWellsFor = 2500 * time.Millisecond
	// The results are at most this wide, which holds the longest name in large letters.
	resultsWidth = 140
	// A table gets its least rows before the podium has any, its usual rows before
	// the lettering has any, and the rest last.
	leastTableRows, usualTableRows, mostTableRows = 3, 10, wire.MaxKnockout
)

// results is the page that follows a round, a duel or a royale.
type results struct {
	*match
	due time.Time // when it comes up by itself, or zero
}

// scrollSteps has the rows by which each key scrolls a list that has no cursor.
var scrollSteps = map[string]int{"up": -1, "down": 1, "pgup": -10, "pgdown": 10}

// scroll acts on a key, and reports whether it was one that scrolls.
func (v *roomView) scroll(key string) bool {
	v.tableOffset += scrollSteps[key]
	return scrollSteps[key] != 0
}

// follow brings the page up, or has it wait, as the room enters a phase.
func (r *results) follow(phase wire.Phase) {
	r.due, r.tab, r.tableOffset, r.gallery.focus = time.Time{}, mainTab, 0, 0
	switch phase {
	case wire.Gathering:
		r.tab = resultsTab
	case wire.Over:
		r.due = time.Now().Add(lastWellsFor)
	}
}

func (r *results) update() {
	if !r.due.IsZero() && !time.Now().Before(r.due) {
		r.due, r.tab = time.Time{}, resultsTab
	}
	if !r.has(r.tab) {
		r.tab = mainTab
	}
}

func (r *results) press(key string, control controls.Control) {
	switch {
	case r.scroll(key):
	case r.room.Phase == wire.Gathering:
		r.pressOnTab(key, control)
	default:
		r.pressAfterGame(key, control)
	}
}

func (r *results) hints() string {
	if r.room.Format != wire.Custom {
		return r.afterGameHints()
	}
	start := "next round"
	if len(r.room.Podium) > 0 {
		start = "new series"
	}
	hints := []shell.Hint{r.startHint(start), warmUpHint}
	if r.canReview() {
		hints = append(hints, review.Hint)
	}
	if r.hasRoundReplay() {
		hints = append(hints, shell.Key("v", "replay"))
	}
	return r.app.Hints(append(hints, play.EmoteHint, r.tabHint())...)
}

func (r *results) view() shell.View { return r.resultsView(r.hints()) }

// resultsView shares its rows out: first to the verdict and the top of the table,
// then to the podium, and then to the lettering and the rest of the table.
func (v *roomView) resultsView(hints string) shell.View {
	a, said, players := v.app, v.verdict(), len(v.standings())
	width := min(a.Width, resultsWidth)
	tableWidth, _ := a.PageSize()
	var lines, steps []string
	for _, line := range said.lines {
		lines = append(lines, shell.FlowHints(width, line)...)
	}
	rows := min(players, leastTableRows)
	rounds := v.roundsTable(tableWidth)
	spare := a.FullHeight() - len(rounds) - len(lines) - tableFrame - rows
	take := func(wanted int) int {
		wanted = max(min(wanted, spare), 0)
		spare -= wanted
		return wanted
	}
	podiumRows := 0
	if len(said.steps) > 0 && spare >= leastPodium {
		podiumRows = take(leastPodium)
		if spare >= usualPodium-leastPodium+min(players, usualTableRows)-rows {
			podiumRows += take(usualPodium - leastPodium)
		}
	}
	rows += take(min(players, usualTableRows) - rows)
	var large []string
	if said.large != "" {
		if large = lettering.Words(a.Theme, said.large, said.colours, width-2, spare-1); len(large) > 0 {
			large = append(large, "")
		}
	}
	take(len(large))
	gap := make([]string, take(1))
	if podiumRows >= usualPodium && spare >= mostPodium-podiumRows {
		podiumRows += take(mostPodium - podiumRows)
	}
	rows += take(min(players, mostTableRows) - rows)
	if podiumRows > 0 {
		steps = podium(a.Theme, said.steps, width, podiumRows)
	}
	table := append(v.table(said.title, tableWidth, rows), rounds...)
	return a.FullPage(hints, width, slices.Concat(large, typeset.CentreAll(width, lines), gap, steps,
		typeset.Indent((width-theme.Width(table[0]))/2, table)))
}
