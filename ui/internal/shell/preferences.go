package shell

import (
	"maps"

	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/internal/controls"
	"github.com/sshtris/sshtris/internal/wire"
)

// preferences is the player's settings and progress, as this session has them.
type preferences struct {
	Settings catalog.Settings
	// EditingSettings holds back any change that another session has stored.
	EditingSettings bool

	client   *client
	loaded   *wire.Status      // the last whose settings were read
	unstored map[string]string // changes that the last Status does not have
	private  bool              // the arcade has been told that nobody may watch
}

// reloadSettings reads the settings of a new Status, and reports whether they differ.
func (p *preferences) reloadSettings() (changed bool) {
	status := p.client.Status
	if status == p.loaded || p.EditingSettings {
		return false
	}
	if changed = p.loaded == nil || !maps.Equal(status.Player.Settings, p.loaded.Player.Settings); changed {
		settings := map[string]string{}
		maps.Copy(settings, status.Player.Settings)
		maps.Copy(settings, p.unstored)
		p.Settings = catalog.LoadSettings(settings)
	}
	p.followProgress()
	p.loaded = status
	return changed
}

// sendWatchable tells the arcade of a change to who may watch.
func (p *preferences) sendWatchable() {
	if p.Settings.Watchable == p.private {
		p.private = !p.Settings.Watchable
		p.client.Send(&wire.SetWatchable{Watchable: p.Settings.Watchable})
	}
}

// Bound returns the hint that the player's keys for some controls do something.
func (p *preferences) Bound(does string, to ...controls.Control) Hint {
	return Key(p.Settings.Bindings.Hint(to...), does)
}

// Progress returns what is kept of the player's learning under a name, or "".
func (p *preferences) Progress(name string) string {
	if value, changed := p.unstored[name]; changed {
		return value
	}
	return p.client.Player().Settings[name]
}

// NoteProgress keeps a value among the player's settings. It counts at once, and a
// guest has it until they leave.
func (p *preferences) NoteProgress(name, value string) {
	if p.Progress(name) != value {
		p.store(map[string]string{name: value})
	}
}

// ChangeProgress is NoteProgress for several values at once. An empty one deletes.
func (p *preferences) ChangeProgress(changes map[string]string) {
	if len(changes) > 0 {
		p.store(changes)
	}
}

// ChangeSettings makes a change that counts at once, and stores it. The change
// must not be one that needs ApplySettings.
func (p *preferences) ChangeSettings(change func(*catalog.Settings)) {
	before := p.Settings
	change(&p.Settings)
	if changes := p.Settings.Changes(&before); len(changes) > 0 {
		p.store(changes)
	}
}

func (p *preferences) store(changes map[string]string) {
	if p.unstored == nil {
		p.unstored = map[string]string{}
	}
	maps.Copy(p.unstored, changes)
	p.client.Send(&wire.SaveSettings{Changes: changes})
}

// followProgress lets go of what has been stored, so that another session's
// change to it, or a forget, shows in this one.
func (p *preferences) followProgress() {
	maps.DeleteFunc(p.unstored, func(name, value string) bool { return p.client.Player().Settings[name] == value })
}
