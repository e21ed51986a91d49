package shell

import "github.com/sshtris/sshtris/ui/internal/theme"

// followSettings applies the stored settings, if they have changed.
func (a *App) followSettings() {
	if a.reloadSettings() {
		a.ApplySettings()
	}
}

// ApplySettings passes a change of settings on to the arcade, the keyboard and the theme.
func (a *App) ApplySettings() {
	a.sendWatchable()
	a.Keyboard.Releases = a.ReportsReleases && a.Settings.HeldKeys
	a.restyle()
}

func (a *App) restyle() {
	a.Theme = theme.Get(a.Settings.Theme, theme.Terminal{Background: a.background, Profile: a.Profile(), Letters: a.Settings.Letters, ASCII: a.asciiOnly})
	a.StyleVersion++
}
