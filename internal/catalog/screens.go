package catalog

import (
	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/bot"
	"github.com/sshtris/sshtris/internal/learn/fumen"
	"github.com/sshtris/sshtris/internal/learn/lesson"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
)

// A Screen says which screen a command opens. It is one of the types below.
type Screen interface{ isScreen() }

type (
	// Menu is where a session with no command starts.
	Menu struct{}
	// Play starts a solo game.
	Play struct {
		Mode   game.Mode
		Seed   uint64
		Chosen bool // the player gave the seed

		Level, Lines, Previews Flag
	}
	// Resume goes on with the suspended game of a mode.
	Resume struct{ Mode game.Mode }
	// ResumeNewest goes on with the game that was suspended last.
	ResumeNewest struct{}
	// ResumeMatch takes back the player's seat in a match that has no code.
	ResumeMatch struct{}
	// Duel joins the queue for a duel.
	Duel struct{}
	// Royale joins the next royale.
	Royale struct{}
	// Bot starts a duel against a bot.
	Bot struct {
		Level bot.Level
		Pace  bot.Pace
		Rules game.Rules
	}
	// Challenge waits for a duel with someone's bot.
	Challenge struct{ Name string }
	// NewRoom opens a room.
	NewRoom struct {
		Terms *wire.Terms // nil for the usual ones
		// Name makes it a lasting room, which takes Options in place of Terms.
		Name    string
		Options map[string]int // those that were given
	}
	// JoinRoom joins a room by its code or name, as typed.
	JoinRoom struct {
		Code  string
		Watch bool // as a projector, with no seat
	}
	// Watch follows a player's games.
	Watch struct{ Name string }
	// Practice opens the practice well, or a fumen if it has pages.
	Practice struct{ Pages []fumen.Page }
	// Review shows what the coach makes of a stored game.
	Review struct{ ID store.ID }
	// Lesson opens a lesson or, with none, the list of them.
	Lesson struct{ Lesson *lesson.Lesson }
	// Drill opens the drill of an opener or, with none, the finesse drill.
	Drill struct{ Opener *lesson.Opener }
	// Replay shows a stored game.
	Replay struct{ ID store.ID }
)

func (Menu) isScreen()         {}
func (Play) isScreen()         {}
func (Resume) isScreen()       {}
func (ResumeNewest) isScreen() {}
func (ResumeMatch) isScreen()  {}
func (Duel) isScreen()         {}
func (Royale) isScreen()       {}
func (Bot) isScreen()          {}
func (Challenge) isScreen()    {}
func (NewRoom) isScreen()      {}
func (JoinRoom) isScreen()     {}
func (Watch) isScreen()        {}
func (Lesson) isScreen()       {}
func (Drill) isScreen()        {}
func (Practice) isScreen()     {}
func (Review) isScreen()       {}
func (Replay) isScreen()       {}
