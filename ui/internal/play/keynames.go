package play

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/controls"
	"github.com/sshtris/sshtris/ui/internal/shell"
)

// KeyNames writes some presses as the keys that this player would use for them.
// A direction that is held down is in brackets.
func KeyNames(a *shell.App, keys []game.Action) string {
	names := make([]string, len(keys))
	for i, key := range keys {
		control, held := controls.Of(key)
		if names[i] = a.Theme.Spell(a.Settings.Bindings.Hint(control)); held {
			names[i] = "[" + names[i] + "]"
		}
	}
	return strings.Join(names, " ")
}

// KeyMeanings says in words what some presses do.
func KeyMeanings(keys []game.Action) string {
	meanings := make([]string, len(keys))
	for i, key := range keys {
		control, held := controls.Of(key)
		if meanings[i] = control.Does(); held {
			meanings[i] = "hold " + control.String() + " to the wall"
		}
	}
	return strings.Join(meanings, ", ")
}

// KeyRuns is KeyNames with a long run of one key written once, with its count.
func KeyRuns(a *shell.App, keys []game.Action) string {
	const longRun = 4
	var names []string
	for key, run := range controls.Runs(keys) {
		if name := KeyNames(a, []game.Action{key}); run >= longRun {
			names = append(names, fmt.Sprintf("%s×%d", name, run))
		} else {
			names = append(names, slices.Repeat([]string{name}, run)...)
		}
	}
	return strings.Join(names, " ")
}
