package versus

import (
	"fmt"
	"slices"

	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/ui/internal/arena"
	"github.com/sshtris/sshtris/ui/internal/typeset"
)

// roundsTable has a row for each round of a duel, with both players' attack a minute and pieces a second.
func (v *roomView) roundsTable(width int) []string {
	t, room := v.app.Theme, &v.room
	if len(room.Rounds) == 0 || len(room.Others) == 0 {
		return nil
	}
	row, headings := " %-2s%-4s %5s %5s %4s %6s %4s", []any{"", "", "TIME", "APM", "P/S", "APM", "P/S"}
	title := "ROUNDS · you, then " + room.Others[0].Name
	if width >= roomyTable {
		row, headings = "  %-6s%-6s %6s %13s %9s %14s %9s", []any{"ROUND", "", "TIME", "ATTACK/MIN", "PIECES/S", "ATTACK/MIN", "PIECES/S"}
	}
	text := []string{t.Dim.Render(fmt.Sprintf(row, headings...))}
	for i, table := range room.Rounds {
		own := slices.IndexFunc(table, func(s wire.Standing) bool { return s.Seat == room.Own.Seat })
		if own < 0 || len(table) != wire.MinSeats {
			continue
		}
		ours, theirs := &table[own], &table[1-own]
		outcome, ink := "–", &t.Dim
		switch {
		case ours.Place == 1 && theirs.Place != 1:
			outcome, ink = "won", &t.Good
		case theirs.Place == 1 && ours.Place != 1:
			outcome, ink = "lost", &t.Text
		}
		attack := func(s *wire.Standing) string { return fmt.Sprintf("%.1f", 60*typeset.PerSecond(s.Attack, s.Time)) }
		pace := func(s *wire.Standing) string { return fmt.Sprintf("%.2f", paceOf(s)) }
		lasted := arena.Text{}.Clock(max(ours.Time, theirs.Time)).String()
		text = append(text, ink.Render(fmt.Sprintf(row, fmt.Sprint(i+1), outcome, lasted, attack(ours), pace(ours), attack(theirs), pace(theirs))))
	}
	return typeset.SplitLines(t.Box(title, width, len(text)+2, text...))
}
