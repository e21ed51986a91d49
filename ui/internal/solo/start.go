package solo

import (
	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/ui/internal/shell"
)

// Start starts a game with the player's options, after a question if it would displace a suspended one.
func Start(a *shell.App, wanted catalog.Play) {
	a.ChangeSettings(wanted.Remember)
	mode := a.Settings.Variant(wanted.Mode)
	request := wire.StartGame{Mode: mode, Seed: wanted.Seed, Chosen: wanted.Chosen, Level: a.Settings.StartLevel(mode)}
	if wanted.Mode == game.Daily { // Any other game can wait paused.
		a.OnceVisible(func() { deal(a, request, new(solo)) })
	} else {
		deal(a, request, new(solo))
	}
}

// retry replaces the screen with a new game of the same kind. The new screen has
// what the old one hands on: its pace, its ghost and its layout.
func retry(a *shell.App, setup game.Setup, screen *solo) {
	screen.quiet = true
	a.Pop()
	deal(a, wire.StartGame{Mode: setup.Mode, Seed: setup.Seed, Chosen: setup.Chosen, Level: setup.Level, Displace: true}, screen)
}

// deal asks the arcade for a game, and opens it on a screen.
func deal(a *shell.App, request wire.StartGame, screen *solo) {
	a.Await(&request, func(result wire.Event) {
		switch result := result.(type) {
		case *wire.Dealt:
			screen.open(a, result)
		case *wire.Displaces:
			a.Push(&displace{a, request, result.Suspended, screen})
		}
	})
}

// Resume goes on with a suspended game.
func Resume(a *shell.App, request wire.ResumeGame) {
	shell.AwaitResult(a, &request, func(dealt *wire.Dealt) { new(solo).open(a, dealt) })
}
