package players

import (
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/job"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
)

// Session is the screen that a Login reports to. Its methods are called from any
// goroutine, and must neither block nor call back into this package.
type Session interface {
	// Changed says that the player's records or resumable games may have changed.
	Changed()
	Receipt(*wire.Receipt)
	Tell(text string)
	// End disconnects it, because another connection has taken its game.
	End(cause error)
}

// noScreen is the Session of a command.
type noScreen struct{}

func (noScreen) Changed()              {}
func (noScreen) Receipt(*wire.Receipt) {}
func (noScreen) Tell(string)           {}
func (noScreen) End(error)             {}

// Login is one session or command acting as a player. It is safe for concurrent use.
type Login struct {
	players *Players
	account store.Account
	line    store.Key // the account's key or, for a guest, a name for their own line
	jobs    job.Pool
	session Session
	bot     bool // it is an outside bot's session
	atEdge  bool // see AtEdge

	player  atomic.Pointer[store.Player]
	solo    atomic.Pointer[Solo] // the one that is being played
	unsaved atomic.Bool

	dailyReturned atomic.Bool

	// These are guarded by Players.mu.
	solos  []*Solo // each from its start until its last write has finished
	stakes int     // its duels and rounds, each for as long
	// kept has the suspended games that last only as long as the login: a guest's,
	// and any that the disk refused.
	kept     map[game.Mode]store.Solo
	erasures int // how often the player has been forgotten or purged, which voids the games begun before
	closed   bool
	drained  bool // it is closed, and all that it asked for has had a try
}

// Login begins acting as the player who has the account's key, or as a new guest
// if it has none. It waits for the player's earlier writes and reads the disk,
// and it stores nothing. Its games are played back in jobs. A command has no session.
// The caller must Close it.
func (p *Players) Login(account store.Account, jobs job.Pool, session Session) (*Login, error) {
	if session == nil {
		session = noScreen{}
	}
	return p.login(&Login{account: account, jobs: jobs, session: session})
}

func (p *Players) login(l *Login) (*Login, error) {
	l.players, l.line = p, l.account.Key
	p.mu.Lock()
	if l.Guest() {
		defer p.mu.Unlock()
		p.guests++
		name := fmt.Sprint("guest-", p.guests)
		l.line = store.Key(name)
		l.player.Store(&store.Player{Name: name, Rating: store.FirstRating()})
		p.logins[l.line] = []*Login{l}
		return l, nil
	}
	w := &Write{readOnly: true, unlimited: true, run: l.firstRead}
	p.enqueueLocked(w, l)
	p.mu.Unlock()
	if err := w.Wait(); err != nil {
		return nil, err
	}
	return l, nil
}

func (l *Login) firstRead() error {
	p := l.players
	player, err := p.store.Player(l.account.Key)
	if err != nil {
		return err
	}
	l.player.Store(&player)
	p.mu.Lock()
	defer p.mu.Unlock()
	p.logins[l.line] = append(p.logins[l.line], l)
	return nil
}

// reread gives the logins of some keys their players as they now are. It runs
// within a write's turn, so an older read can never replace a newer.
func (p *Players) reread(keys []store.Key) error {
	var player *store.Player
	for _, key := range keys {
		p.mu.Lock()
		logins := slices.Clone(p.logins[key])
		p.mu.Unlock()
		if len(logins) == 0 || logins[0].Guest() {
			continue
		}
		if player == nil || !slices.Contains(player.Keys, key) {
			read, err := p.store.Player(key)
			if err != nil {
				return err
			}
			player = &read
		}
		for _, l := range logins {
			l.player.Store(player)
			l.session.Changed()
		}
	}
	return nil
}

// Close suspends any open game. The Write finishes once all that the login has
// asked for has had a try.
func (l *Login) Close() *Write { return l.close((*Solo).closeLocked) }

func (l *Login) close(giveUpLocked func(*Solo)) *Write {
	p := l.players
	p.mu.Lock()
	defer p.mu.Unlock()
	l.closed = true
	if s := l.solo.Load(); s != nil {
		giveUpLocked(s)
	}
	last := &Write{readOnly: true, unlimited: true, run: func() error {
		p.mu.Lock()
		defer p.mu.Unlock()
		l.kept, l.drained = nil, true
		l.releaseLocked()
		return nil
	}}
	p.enqueueLocked(last, l)
	return last
}

// releaseLocked erasures a closed login once it has no game left to write.
func (l *Login) releaseLocked() {
	if p := l.players; l.drained && !l.inGameLocked() {
		p.logins[l.line] = without(p.logins[l.line], l)
		if len(p.logins[l.line]) == 0 {
			delete(p.logins, l.line)
		}
	}
}

func (l *Login) inGameLocked() bool { return len(l.solos) > 0 || l.stakes > 0 }

// Guest reports whether the login came with no key, so that nothing is stored.
func (l *Login) Guest() bool { return l.account.Key == "" }

// Player returns the player's records. They are shared, and replaced whole when
// they change. A guest's last as long as the login.
func (l *Login) Player() *store.Player { return l.player.Load() }

// Unsaved reports whether the last game that the login closed is not on the disk.
func (l *Login) Unsaved() bool { return l.unsaved.Load() }

// keys returns the lines that a write for this login must join.
func (l *Login) keys() []store.Key {
	if player := l.Player(); player != nil && !l.Guest() {
		return player.Keys
	}
	return []store.Key{l.line}
}

// siblingsLocked returns every login of the same player, this one among them.
func (l *Login) siblingsLocked() (logins []*Login) {
	for _, key := range l.keys() {
		logins = append(logins, l.players.logins[key]...)
	}
	return logins
}

// write puts a change to the login's player in line.
func (l *Login) write(run func() error) *Write {
	w := &Write{run: run}
	l.players.enqueue(w, l)
	return w
}
