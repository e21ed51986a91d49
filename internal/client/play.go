package client

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/user"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/sshtris/sshtris/internal/arcade"
	"github.com/sshtris/sshtris/internal/arcade/code"
	"github.com/sshtris/sshtris/internal/arcade/players"
	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/internal/command"
	"github.com/sshtris/sshtris/internal/session"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
	"github.com/sshtris/sshtris/ui"
)

const (
	// ownKey stands for the one player of a directory. No SSH key is spelt like it.
	ownKey store.Key = "local"
	// maxBots leaves room for a new royale while the last one's bots are still leaving.
	maxBots = 4 * wire.MaxSeats
	maxLog  = 64 << 10
)

// Play shows the screens with no server, starting from the one that some words
// name. Its data is in dir or, if that is empty, under the user's own directory.
func Play(ctx context.Context, dir string, words []string) (err error) {
	screen, err := offlineScreen(words)
	if err != nil {
		return err
	}
	console, err := openConsole(os.Stdin, os.Stdout)
	if err != nil {
		return err
	}
	launch := "sshtris play"
	if dir == "" {
		if dir, err = ownDirectory(); err != nil {
			return err
		}
	} else {
		launch += " --data " + shellWords(dir)
	}
	db, err := store.Open(filepath.Join(dir, "sshtris.db"))
	if err != nil {
		return err
	}
	faults := &tail{limit: maxLog}
	defer func() { err = errors.Join(err, db.Close(), keepLog(faults.String(), filepath.Join(dir, "play.log"))) }()
	log := slog.New(slog.NewTextHandler(faults, &slog.HandlerOptions{Level: slog.LevelError}))
	if err := db.Prune(time.Now()); err != nil {
		log.Error("cannot prune the database", "err", err)
	}
	return playIn(ctx, db, log, console, screen, launch)
}

// playIn runs an arcade on db for as long as its one session lasts.
func playIn(ctx context.Context, db *store.Store, log *slog.Logger, console *console, screen catalog.Screen, launch string) (err error) {
	ctx, end := untilSignal(ctx)
	defer end(nil)
	guesses := new(code.Guesses)
	writer := players.New(players.Config{Store: db, Log: log, Guesses: guesses, NoServer: true})
	defer func() { err = errors.Join(err, writer.Close()) }()
	own, err := arcade.New(arcade.Config{Store: db, Players: writer, Guesses: guesses, Log: log, MaxBots: maxBots})
	if err != nil {
		return err
	}
	defer own.Close()
	account := store.Account{Key: ownKey}
	if err := nameAfterUser(writer, account); err != nil {
		return err
	}
	link, err := own.Connect(arcade.Peer{Account: account, Wake: console.Wake, End: end})
	if err != nil {
		return err
	}
	status, err := console.show(ctx, screen, ui.Config{Link: link, Launch: launch, NoServer: true, RoundTrip: func() time.Duration { return 0 }})
	if err != nil {
		return err
	}
	console.say(session.Goodbye(status, "", launch))
	return context.Cause(ctx)
}

// offlineScreen reads a solo mode, or any screen command that needs nobody else.
func offlineScreen(words []string) (catalog.Screen, error) {
	if len(words) > 0 && !command.IsScreen(words[0]) {
		words = slices.Concat([]string{"play"}, words)
	}
	screen, err := command.ParseScreen(words)
	switch screen.(type) {
	case catalog.Duel, catalog.Challenge, catalog.JoinRoom, catalog.Watch:
		return nil, fmt.Errorf("that needs other people; run sshtris connect HOST %s, or try sshtris play bot 2", shellWords(words...))
	default:
		return screen, err
	}
}

func ownDirectory() (string, error) {
	dir, err := os.UserConfigDir()
	if err != nil {
		return "", fmt.Errorf("%w; give --data a directory for your records", err)
	}
	return filepath.Join(dir, "sshtris"), nil
}

// nameAfterUser gives a new player the name of their account on this machine. If
// no player may have that name, they keep the one that the store made up.
func nameAfterUser(writer *players.Players, account store.Account) error {
	login, err := writer.Login(account, nil)
	if err != nil {
		return err
	}
	defer login.Close()
	if self, err := user.Current(); err == nil && login.Player().ID == 0 {
		// Windows puts DOMAIN\ before it, and many a name has a dot, which a player's cannot.
		_ = login.Rename(strings.ReplaceAll(filepath.Base(self.Username), ".", "-")).Wait()
	}
	return nil
}

// keepLog writes down the faults of a run, if it had any, once they can no
// longer spoil the screen.
func keepLog(faults, path string) error {
	if faults == "" {
		return nil
	}
	if os.WriteFile(path, []byte(faults), 0o600) != nil {
		return fmt.Errorf("something went wrong:\n%s", strings.TrimSpace(faults))
	}
	return fmt.Errorf("something went wrong, and %s says what", path)
}
