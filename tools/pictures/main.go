// Command pictures makes the README's pictures. It plays real games through the
// real screens, feeds their output to a terminal emulator, and draws that.
//
//	go run ./tools/pictures docs
//
// Each run plays other games. To take only some pictures again, name their files
// after the directory.
package main

import (
	"context"
	"errors"
	"fmt"
	"image/color"
	"image/png"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/vt"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/arcade"
	"github.com/sshtris/sshtris/internal/arcade/code"
	"github.com/sshtris/sshtris/internal/arcade/players"
	"github.com/sshtris/sshtris/internal/bot"
	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/internal/session"
	"github.com/sshtris/sshtris/internal/terminal"
	"github.com/sshtris/sshtris/internal/test/linktest"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
	"github.com/sshtris/sshtris/ui"
)

const (
	pieceEvery = 450 * time.Millisecond
	patience   = 3 * time.Minute
)

var text, background = color.Gray{Y: 0xdd}, color.RGBA{R: 0x12, G: 0x14, B: 0x1c, A: 0xff}

// A shot is a picture to take, once the game looks as it should.
type shot struct {
	file          string
	width, height int
	screen        catalog.Screen
	typed         string // as soon as the screen opens
	projects      string // a room whose projector is pictured, in place of the player's screen
	// The picture is taken once the game is ready, or the screen shows the words.
	ready func(*game.Snapshot) bool
	words string
}

var shots = []shot{
	{file: "duel.png", width: 80, height: 24, screen: catalog.Bot{Level: 4}, ready: func(s *game.Snapshot) bool {
		return s.Last.Lines == 4 && s.Time-s.Last.At < time.Second && s.Field.Top() >= 6
	}},
	{file: "royale.png", width: 160, height: 40, screen: catalog.Royale{}, ready: func(s *game.Snapshot) bool {
		return s.Time > time.Minute && s.Field.Top() >= 6
	}},
	{
		file: "podium.png", width: 130, height: 38, screen: catalog.NewRoom{Terms: &wire.Terms{Contest: wire.Race, FirstTo: 1}},
		// These keys add two bots of level 2, three of level 3 and two of level 1, and start.
		typed: "kkkbblbbbhhbb\r", words: "wins the series",
	},
	{
		file: "projector.png", width: 200, height: 28, screen: knockout("friday"), projects: "friday",
		typed: "kkklbbblbbbb\r", ready: func(s *game.Snapshot) bool { return s.Time > 16*time.Second },
	},
	{
		file: "bracket.png", width: 120, height: 40, screen: knockout("club-night"), projects: "club-night",
		typed: "kkkbbbblbbbbhhbbbb\r", words: "STAGE 3 OF 4",
	},
}

// knockout opens a lasting room for a knockout whose matches are short.
func knockout(name string) catalog.Screen {
	return catalog.NewRoom{Name: name, Options: wire.Terms{Contest: wire.Knockout, FirstTo: 1, GrowAfter: 30}.Options()}
}

func main() {
	if len(os.Args) < 2 {
		fmt.Fprintln(os.Stderr, "usage: pictures DIRECTORY [FILE...]")
		os.Exit(2)
	}
	if err := run(os.Args[1], os.Args[2:]); err != nil {
		fmt.Fprintln(os.Stderr, "pictures:", err)
		os.Exit(1)
	}
}

// named returns the shots that have some files or, given none, all of them.
func named(files []string) (chosen []shot, err error) {
	if len(files) == 0 {
		return shots, nil
	}
	for _, file := range files {
		i := slices.IndexFunc(shots, func(s shot) bool { return s.file == file })
		if i < 0 {
			return nil, fmt.Errorf("no picture is called %q", file)
		}
		chosen = append(chosen, shots[i])
	}
	return chosen, nil
}

func run(out string, files []string) (err error) {
	chosen, err := named(files)
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "pictures")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	st, err := store.Open(filepath.Join(dir, "sshtris.db"))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, st.Close()) }()
	guesses := new(code.Guesses)
	writer := players.New(players.Config{Store: st, Log: slog.Default(), Guesses: guesses})
	defer func() { err = errors.Join(err, writer.Close()) }()
	a, err := arcade.New(arcade.Config{Store: st, Players: writer, Guesses: guesses, Log: slog.Default(), MaxBots: 5 * wire.MaxSeats, KeepRooms: true})
	if err != nil {
		return err
	}
	defer a.Close()
	for _, s := range chosen {
		if err := s.take(a, filepath.Join(out, s.file)); err != nil {
			return fmt.Errorf("%s: %w", s.file, err)
		}
	}
	return nil
}

// keyFor is the default keys, as a terminal sends them.
var keyFor = map[game.Action]string{
	game.Left: "\x1b[D", game.Right: "\x1b[C", game.SoftDrop: "\x1b[B", game.HardDrop: " ",
	game.WallLeft: ",", game.WallRight: ".", game.Floor: "/",
	game.TurnClockwise: "x", game.TurnAnticlockwise: "z", game.TurnHalf: "a", game.Hold: "c",
}

// A console is a session on an emulated terminal.
type console struct {
	screen   *vt.SafeEmulator
	keyboard *os.File
	tap      *linktest.Tap
	running  sync.WaitGroup
}

// open starts a session with a key, which runs until ctx ends, and then calls end.
func (s shot) open(ctx context.Context, end context.CancelCauseFunc, a *arcade.Arcade, key string, first catalog.Screen) (*console, error) {
	c := &console{screen: vt.NewSafeEmulator(s.width, s.height)}
	c.screen.SetBackgroundColor(background)
	// The emulator's own pipe holds nothing, so its second answer to one write would block that write.
	input, keyboard, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	go func() { _, _ = io.Copy(keyboard, c.screen) }() // It ends with the program.
	conn := struct {
		io.Reader
		io.Writer
	}{input, c.screen}
	screens := session.New(conn, terminal.Config{Width: s.width, Height: s.height})
	link, err := a.Connect(arcade.Peer{Account: store.Account{Key: store.Key(key)}, Wake: screens.Wake, End: func(error) {}})
	if err != nil {
		return nil, err
	}
	c.keyboard, c.tap = keyboard, linktest.NewTap(link)
	c.running.Go(func() {
		_, err := screens.Run(ctx, first, ui.Config{
			Link: c.tap, Profile: colorprofile.TrueColor, RoundTrip: func() time.Duration { return 0 },
			Venue: catalog.Venue{ScreenSSH: "ssh -t tetris.example.com"},
		})
		end(errors.Join(err, input.Close(), keyboard.Close()))
	})
	return c, nil
}

func (s shot) take(a *arcade.Arcade, path string) error {
	ctx, stop := context.WithTimeoutCause(context.Background(), patience, errors.New("the moment never came; run it again"))
	defer stop()
	ctx, end := context.WithCancelCause(ctx)
	player, err := s.open(ctx, end, a, s.file, s.screen)
	if err != nil {
		end(nil)
		return err
	}
	defer player.running.Wait()
	defer end(nil)
	time.Sleep(time.Second) // A lasting room is stored before it opens.
	pictured := player
	if s.projects != "" {
		if pictured, err = s.open(ctx, end, a, "", catalog.JoinRoom{Code: s.projects, Watch: true}); err != nil {
			return err
		}
		defer pictured.running.Wait()
		defer end(nil)
	}
	if _, err := io.WriteString(player.keyboard, s.typed); err != nil {
		return err
	}
	return s.play(ctx, player, pictured.screen, path)
}

// play plays the player's games until the moment comes, and then saves a screen.
func (s shot) play(ctx context.Context, player *console, screen *vt.SafeEmulator, path string) error {
	for ctx.Err() == nil {
		time.Sleep(pieceEvery)
		if s.words != "" && strings.Contains(screen.Render(), s.words) {
			return save(screen, path)
		}
		snapshot, playing := player.tap.Game()
		if !playing || snapshot.Time == 0 { // Its clock stands still through the countdown.
			continue
		}
		if s.ready != nil && s.ready(&snapshot) {
			return save(screen, path)
		}
		var keys strings.Builder
		for _, action := range bot.Plan(&snapshot, 4) {
			keys.WriteString(keyFor[action])
		}
		if _, err := io.WriteString(player.keyboard, keys.String()); err != nil {
			return err
		}
	}
	return context.Cause(ctx)
}

func save(screen grid, path string) error {
	picture, err := render(screen, text, background)
	if err != nil {
		return err
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	return errors.Join(png.Encode(file, picture), file.Close())
}
