package ui

import (
	"fmt"
	"maps"
	"slices"

	"github.com/sshtris/sshtris/store"
	"github.com/sshtris/sshtris/ui/internal/controls"
	"github.com/sshtris/sshtris/ui/internal/settings"
	"github.com/sshtris/sshtris/ui/internal/theme"
)

// Setting is one of a player's settings, as the settings command shows it.
type Setting struct {
	Name, Value string
	Takes       string // what values it can have
}

// Settings lists every setting, given those that are stored.
func Settings(stored map[string]string) (list []Setting) {
	s := settings.Load(stored)
	for _, o := range settings.Options {
		list = append(list, Setting{o.Name, o.Get(&s), o.Takes})
	}
	for c := range controls.Count {
		list = append(list, Setting{settings.BindingName(c), s.Bindings.Names(c), fmt.Sprintf("1 to %d keys", controls.MaxKeys)})
	}
	return list
}

// ChangeSetting returns what to store to give a setting a value.
func ChangeSetting(stored map[string]string, name, value string) (changes map[string]string, err error) {
	before := settings.Load(stored)
	after := before
	if err := after.Set(name, value); err != nil {
		return nil, err
	}
	return after.Changes(&before), nil
}

func (a *App) loadSettings(player *store.Player) {
	a.settings, a.settingsOf = settings.Load(player.Settings), player
	a.applySettings()
}

// followSettings takes up a change that another of the player's sessions has
// stored. It waits while this one is making its own.
func (a *App) followSettings() {
	player := a.visitor.Player()
	if player == a.settingsOf || slices.ContainsFunc(a.screens, isA[*options]) {
		return
	}
	if !maps.Equal(player.Settings, a.settingsOf.Settings) {
		a.loadSettings(player)
	}
	a.settingsOf = player
}

func isA[S screen](s screen) bool {
	_, is := s.(S)
	return is
}

func (a *App) applySettings() {
	a.visitor.SetWatchable(a.settings.Watchable)
	a.restyle()
}

func (a *App) restyle() {
	a.theme = theme.Get(a.settings.Theme, a.background, a.Profile())
	a.look++
}
