// Package ui owns the screens, which speak to the arcade only through a link.
// They are under ui/internal, in a folder for each area, and package shell there
// is the Bubble Tea model that they run in.
//
// An [App] is built on internal packages, so only this module can open one.
package ui

import (
	"errors"
	"fmt"

	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/ui/internal/chat"
	"github.com/sshtris/sshtris/ui/internal/help"
	"github.com/sshtris/sshtris/ui/internal/learn"
	"github.com/sshtris/sshtris/ui/internal/menu"
	"github.com/sshtris/sshtris/ui/internal/practice"
	"github.com/sshtris/sshtris/ui/internal/replay"
	"github.com/sshtris/sshtris/ui/internal/review"
	"github.com/sshtris/sshtris/ui/internal/shell"
	"github.com/sshtris/sshtris/ui/internal/solo"
	"github.com/sshtris/sshtris/ui/internal/versus"
)

// App is one session's screens. It is a terminal.Model.
type App = shell.App

// Config is what a session's screens need.
type Config = shell.Config

// Open returns an App at a screen, above the menu. It waits for the arcade's
// answer, and returns a refusal in words for the player. The function sleep must
// return when the link wakes the session, or with an error when the session ends.
func Open(config Config, first catalog.Screen, sleep func() error) (*App, error) {
	a := shell.New(config, help.New)
	if err := a.Block(sleep); err != nil {
		return nil, err
	}
	a.Overlay, a.Route = chat.NewOverlay(a), func(screen catalog.Screen) { a.Try(open(a, screen)) }
	a.Push(menu.New(a))
	if first == (catalog.Menu{}) {
		// Someone who has just dropped out of a match goes back to it. If it has
		// ended meanwhile, the menu says so.
		if seat := a.Status.Seat; seat != nil && seat.Dropped {
			versus.ReturnToSeat(a)
		}
		return a, nil
	}
	if err := open(a, first); err != nil {
		return nil, err
	}
	return a, a.Block(sleep)
}

func open(a *App, screen catalog.Screen) error {
	switch screen := screen.(type) {
	case catalog.Play:
		solo.Start(a, screen)
	case catalog.Resume:
		solo.Resume(a, wire.ResumeGame{Mode: screen.Mode})
	case catalog.ResumeNewest:
		solo.Resume(a, wire.ResumeGame{Newest: true})
	case catalog.ResumeMatch:
		if seat := a.Status.Seat; seat == nil || seat.Code != "" {
			return errors.New("you have no match to go back to")
		}
		versus.ReturnToSeat(a)
	case catalog.Duel:
		versus.JoinQueue(a)
	case catalog.Royale:
		versus.JoinRoyale(a)
	case catalog.Bot:
		versus.ChallengeBot(a, screen)
	case catalog.NewRoom:
		versus.OpenRoomAs(a, screen)
	case catalog.JoinRoom:
		code, err := catalog.RoomCode(screen.Code)
		if err != nil {
			return err
		}
		if screen.Watch {
			versus.Project(a, code)
		} else {
			versus.JoinRoom(a, code)
		}
	case catalog.Challenge:
		versus.Challenge(a, screen.Name)
	case catalog.Watch:
		versus.Watch(a, screen.Name)
	case catalog.Lesson:
		learn.Open(a, screen.Lesson)
	case catalog.Drill:
		learn.OpenDrill(a, screen.Opener)
	case catalog.Practice:
		practice.Start(a, screen.Pages)
	case catalog.Review:
		review.Open(a, screen.ID)
	case catalog.Race:
		solo.Race(a, screen.ID)
	case catalog.Replay:
		replay.Open(a, screen.ID)
	default:
		return fmt.Errorf("there is no screen for %T", screen)
	}
	return nil
}
