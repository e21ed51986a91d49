package arcade

import (
	"errors"
	"fmt"
	"strings"

	"github.com/sshtris/sshtris/game"
)

// Showing is what a watched player is doing.
type Showing uint8

// What a viewer can find.
const (
	ShowingNothing Showing = iota // they are between games
	ShowingSolo
	ShowingPaused // a solo game, whose well must be hidden
	ShowingRoom
	ShowingEnded // they have left, or turned watching off
)

// SetWatchable says whether others may watch the visitor.
func (v *Visitor) SetWatchable(watchable bool) {
	v.arcade.locked(func() {
		v.private = !watchable
		if v.seat != nil {
			v.seat.private = v.private
		}
	})
}

// Watch makes the visitor a viewer of the player with this name, from one game
// to the next, and returns the name as they spell it.
func (v *Visitor) Watch(name string) (string, error) {
	a := v.arcade
	a.mu.Lock()
	defer a.mu.Unlock()
	var found *Visitor
	for _, other := range a.visitors {
		if other != v && !other.gone && strings.EqualFold(other.Player().Name, name) && (found == nil || other.playing()) {
			found = other
		}
	}
	switch {
	case found == nil:
		return "", errors.New("nobody of that name is here; the lobby and the who command list who is")
	case found.private:
		return "", fmt.Errorf("%s has turned watching off", found.Player().Name)
	}
	v.unwatch()
	v.watching = found
	found.viewers.Add(1)
	return found.Player().Name, nil
}

func (v *Visitor) playing() bool { return v.seat != nil || v.solo() != nil }

// Unwatch stops watching.
func (v *Visitor) Unwatch() { v.arcade.locked(v.unwatch) }

func (v *Visitor) unwatch() {
	if v.watching != nil {
		v.watching.viewers.Add(-1)
		v.watching = nil
	}
}

// Peek fills in the watched player's solo game or their room, and says which.
// Viewers peek at their own pace, so that a crowd costs the player nothing.
func (v *Visitor) Peek(solo *game.Snapshot, room *Scene, others int) Showing {
	v.arcade.mu.Lock()
	defer v.arcade.mu.Unlock()
	switch watched := v.watching; {
	case watched == nil || watched.gone || watched.private:
		v.unwatch()
		return ShowingEnded
	case watched.seat != nil:
		watched.seat.look(room, others, true)
		return ShowingRoom
	case watched.solo() != nil:
		*solo = watched.solo().published().snapshot
		if watched.solo().paused.Load() {
			return ShowingPaused
		}
		return ShowingSolo
	default:
		return ShowingNothing
	}
}
