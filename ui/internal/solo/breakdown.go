package solo

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/internal/learn/coach"
	"github.com/sshtris/sshtris/ui/internal/theme"
	"github.com/sshtris/sshtris/ui/internal/typeset"
)

// shortLabels stand in for labels that would leave their figure no room.
var shortLabels = map[string]string{
	"Finesse faults": "Faults", "Back-to-backs": "B2Bs", "Perfect clears": "Perfects", "Longest drought": "Drought", "Transition": "Trans.",
}

// A figure is one statistic of a game.
type figure struct{ label, value string }

// breakdown sets the game's figures out in two columns.
func (r *result) breakdown(width int) (lines []string) {
	s, n := &r.final, strconv.Itoa
	rows := [][2]figure{
		{{"Score", n(s.Score)}, {"Singles", n(s.Clears[1])}},
		{{"Time", catalog.Stopwatch(s.Time)}, {"Doubles", n(s.Clears[2])}},
		{{"Lines", n(s.Lines)}, {"Triples", n(s.Clears[3])}},
		{{"Pieces", n(s.Pieces)}, {"Quads", n(s.Clears[4])}},
		{{"Pieces/s", typeset.Pace(s.Pieces, s.Time)}, {"T-spins", n(s.Spins)}},
		{{"Finesse faults", n(s.Faults)}, {"Back-to-backs", n(s.BackToBacks)}},
		{{"Best combo", n(s.BestCombo)}, {"Perfect clears", n(s.Perfects)}},
	}
	if !s.Mode.Has(game.Combos) {
		rows = rows[:4]
	}
	if s.Mode.Has(game.TetrisStats) {
		transition := "–"
		if s.Tally.Transition > 0 {
			transition = n(s.Tally.Transition)
		}
		rows[3][1].label = "Tetrises"
		rows = append(rows,
			[2]figure{{"Levels", fmt.Sprint(r.outcome.StartLevel(), " to ", s.Level)}, {"Tetris rate", n(s.TetrisRate()) + "%"}},
			[2]figure{{"Transition", transition}, {"Longest drought", n(s.Tally.LongestDrought)}})
	}
	if r.sprint != nil { // A race has no use for a score.
		rows[0][0] = figure{"Keys/piece", r.sprint.keysPerPiece}
	}
	margin := min(max(width/2-21, 1), 3)
	room := width/2 - margin - max(margin/2, 1)
	cell := func(f figure) string {
		label := typeset.Fitting(room-1-len(f.value), f.label, cmp.Or(shortLabels[f.label], f.label))
		return strings.Repeat(" ", margin) + typeset.Spread(room, r.app.Theme.Dim.Render(label), f.value)
	}
	for _, row := range rows {
		lines = append(lines, cell(row[0])+cell(row[1]))
	}
	if r.sprint != nil {
		both, splits := margin+2*room, strings.Join(r.sprint.splits, "  ")
		label := typeset.Fitting(both-1-theme.Width(splits), fmt.Sprintf("Seconds per %d lines", r.sprint.lines), fmt.Sprintf("Per %d lines", r.sprint.lines), "Splits")
		lines = append(lines, strings.Repeat(" ", margin)+typeset.Spread(both, r.app.Theme.Dim.Render(label), splits))
	}
	return lines
}

// splitCount is how many parts a Sprint's time is split into.
const splitCount = 4

// sprintFigures are what a Sprint's result adds.
type sprintFigures struct {
	keysPerPiece string
	lines        int      // in each split
	splits       []string // the seconds that each took
}

// sprintFiguresOf plays a Sprint back in one step. It returns nil for any other
// game, and for one that is too long for that.
func sprintFiguresOf(final *game.Snapshot, recording game.Recording) *sprintFigures {
	if !catalog.IsSprint(final.Mode) || len(recording) > maxPaceRecording {
		return nil
	}
	// The session has just made this recording, so it plays.
	presses, _ := coach.Presses(recording)
	cleared, _ := recording.Splits()
	f := &sprintFigures{keysPerPiece: fmt.Sprintf("%.2f", float64(presses)/float64(max(final.Pieces, 1)))}
	var from time.Duration
	f.lines = final.Mode.Goal().Lines / splitCount
	for lines := f.lines; lines <= final.Mode.Goal().Lines; lines += f.lines {
		split := "–"
		if lines <= len(cleared) {
			split, from = fmt.Sprintf("%.1f", (cleared[lines-1]-from).Seconds()), cleared[lines-1]
		}
		f.splits = append(f.splits, split)
	}
	return f
}
