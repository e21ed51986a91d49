// Package learn is the screens of the lessons, the drills and the player's own
// puzzles. They need nothing from the arcade but to keep the player's progress.
package learn
