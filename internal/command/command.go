// Package command owns what can be typed after "ssh HOST". A text command
// prints its answer. A screen command yields a [catalog.Screen], which the caller opens.
//
// Each line gets a cobra tree of its own, because a tree holds the values of its
// flags.
package command

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/netip"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/sshtris/sshtris/internal/arcade"
	"github.com/sshtris/sshtris/internal/arcade/code"
	"github.com/sshtris/sshtris/internal/arcade/players"
	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/internal/job"
	"github.com/sshtris/sshtris/keys"
	"github.com/sshtris/sshtris/store"
)

// Config is the server, as the commands need it.
type Config struct {
	Store   *store.Store
	Players *players.Players
	Arcade  *arcade.Arcade
	Bans    Bans
	Host    keys.Host
	Admins  interface{ Has(keys.Fingerprint) bool } // which may change while the server runs
	Log     *slog.Logger
	Members Members
	Guesses *code.Guesses
	Venue   catalog.Venue
	// SSH returns the command that reaches the server, with some options of ssh.
	SSH func(options ...string) string
	// Network returns the range that the server counts an address as.
	Network func(netip.Addr) netip.Prefix
	// Cast writes a game as an asciicast.
	Cast func(w io.Writer, game store.Replay, pause func() error) error

	// For admin stats.
	Version             string
	MaxPlayers, MaxBots int
	Connections         func() int
	Edges               func() []Edge
}

// A Runner runs the commands of many sessions at once.
type Runner struct {
	config  Config
	started time.Time
}

// NewRunner returns a Runner for a server that starts now.
func NewRunner(config Config) *Runner {
	return &Runner{config: config, started: time.Now()}
}

// A Caller is the session that sent a command.
type Caller struct {
	Account  store.Account
	Addr     netip.Addr
	Terminal bool // the client asked for one
	KeptOut  bool // they are banned, or are not a member of a private arcade
	Out      io.Writer
	// Context ends when the session does.
	Context context.Context
	// Jobs runs the commands that take long.
	Jobs job.Pool
	// Interrupted returns a context that ends when the caller stops waiting. It takes
	// over their input, so it is only for a command that reads none and opens no screen.
	Interrupted func() context.Context
	// EnterBot asks for the session to be served as an outside bot's, once Run has returned.
	EnterBot func(BotEntry)
}

// A request is one caller's command.
type request struct {
	*Runner
	Caller
	store   *store.Store
	players *players.Players
	arcade  *arcade.Arcade
	login   *players.Login // once the command has logged in; a guest has none
	json    bool
	screen  catalog.Screen // the one to open, if any
}

// Run runs a line as the client sent it. It returns the screen to open, or nil
// if the command has printed its whole answer. An error is for the caller to
// read, and [Status] gives its exit status.
func (r *Runner) Run(caller Caller, line string) (catalog.Screen, error) {
	req := &request{Runner: r, Caller: caller, store: r.config.Store, players: r.config.Players, arcade: r.config.Arcade}
	defer req.logOut()
	if err := req.run(line); err != nil {
		return nil, err
	}
	if req.screen != nil && !caller.Terminal {
		return nil, misused("this needs a terminal; run: %s", plainText(r.config.SSH("-t"), line))
	}
	return req.screen, nil
}

func (r *request) open(screen catalog.Screen) { r.screen = screen }

func (r *request) run(line string) error {
	t := r.commands(line)
	words, err := t.split(line)
	switch {
	case err != nil:
		return err
	case len(words) == 0:
		r.open(catalog.Menu{})
		return nil
	}
	if cmd, _ := t.find(words); isAdmin(cmd) {
		return r.runAsAdmin(t, words)
	}
	return t.execute(words)
}

// commands returns every command that a line could need. Most lines only open a
// screen, and the whole tree would be a third of all that such a session allocates.
func (r *request) commands(line string) *tree {
	t := newTree()
	t.root.PersistentFlags().BoolVar(&r.json, "json", false, "print JSON")
	t.help = r.describe
	t.add(t.root, r.withRoomText(screenCommands(r.open))...)
	first, _, _ := strings.Cut(line, " ")
	if cmd, _ := t.find([]string{first}); line == "" || cmd != t.root {
		return t
	}
	admin := newAdmin()
	t.add(t.root,
		newPractice(r), newReplay(r), newReview(r), newRace(r), newMe(r), newHistory(r), newProfile(r), newShare(r), newScores(r), newWho(r), newRooms(r), newTBP(r), newUnbot(r), newName(r), newSettings(r),
		newNews(r), newChat(r), newChatSay(r), newMute(r), newUnmute(r),
		newLessons(r), newJoin(r), newLink(r), newUnlink(r), newExport(r), newForget(r), newHelp(r, t), admin)
	t.add(admin, adminCommands(r)...)
	return t
}

var errGuest = errors.New("you are a guest, so nothing is kept for you; " + catalog.GetAKey)

// logIn is the PreRunE of a command about the caller's own data. It waits for
// their earlier writes, so that the command sees what those did.
func (r *request) logIn(*cobra.Command, []string) (err error) {
	if r.Account.Key != "" {
		r.login, err = r.players.Login(r.Account, nil)
	}
	return err
}

// needsKey is logIn for a command that is not for guests.
func (r *request) needsKey(cmd *cobra.Command, args []string) error {
	if r.Account.Key == "" {
		return errGuest
	}
	return r.logIn(cmd, args)
}

// player returns the caller's records.
func (r *request) player() store.Player {
	if r.login == nil {
		return store.Player{Name: "guest", Rating: store.FirstRating()}
	}
	return *r.login.Player()
}

func (r *request) logOut() {
	if r.login != nil {
		r.login.Close()
	}
}

// A usageError is a command that was not written as it should be.
type usageError struct{ error }

// Misused gives an error the exit status of a command that was written wrongly.
func Misused(err error) error { return usageError{err} }

func misused(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// Status returns the exit status for an error: 0 for none, 2 for a command that
// was written wrongly, and 1 for anything else.
func Status(err error) int {
	switch {
	case err == nil:
		return 0
	case errors.As(err, &usageError{}):
		return 2
	default:
		return 1
	}
}

// longJob runs work in the worker pool. Meanwhile each write to r.Out pauses it.
func (r *request) longJob(work func(pause func() error) error) error {
	return r.Jobs.Run(r.Context, func(j *job.Job) error {
		direct := r.Out
		defer func() { r.Out = direct }()
		r.Out = j.Writer(direct)
		return work(j.Pause)
	})
}
