package players

import (
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/sshtris/sshtris/store"
)

// Session is the screen that a Login reports to. Its methods are called from any
// goroutine, and must neither block nor call back into this package.
type Session interface {
	// Changed says that the player's records or resumable games may have changed.
	Changed()
	Tell(text string)
}

// noScreen is the Session of a command.
type noScreen struct{}

func (noScreen) Changed()    {}
func (noScreen) Tell(string) {}

// Login is one session or command acting as a player. It is safe for concurrent use.
type Login struct {
	players *Players
	account store.Account
	key     store.Key // of its queue: the account's key or, for a guest, their name
	session Session
	bot     bool // it is an outside bot's session
	player  atomic.Pointer[store.Player]

	// These are guarded by Players.mu.
	stakes   int // that have yet to be released
	erasures int // how often the player has been forgotten or purged, which voids the games begun before
	closed   bool
	drained  bool // it is closed, and each of its writes has been attempted
}

// Login begins acting as the player who has the account's key, or as a new guest
// if it has none. It waits for the player's earlier writes and reads the disk,
// and it stores nothing. A command has no session.
// The caller must Close it.
func (p *Players) Login(account store.Account, session Session) (*Login, error) {
	if session == nil {
		session = noScreen{}
	}
	return p.login(&Login{account: account, session: session})
}

func (p *Players) login(l *Login) (*Login, error) {
	l.players, l.key = p, l.account.Key
	p.mu.Lock()
	if l.Guest() {
		defer p.mu.Unlock()
		p.guests++
		name := fmt.Sprint("guest-", p.guests)
		l.key = store.Key(name)
		l.player.Store(&store.Player{Name: name, Rating: store.FirstRating()})
		p.logins[l.key] = []*Login{l}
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
	p.logins[l.key] = append(p.logins[l.key], l)
	return nil
}

// reread reloads the player of each login with one of the keys. It runs in the write
// queue, so an older read can never replace a newer one.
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

// Close ends the login. The Write finishes once each of the login's writes has been
// attempted.
func (l *Login) Close() *Write {
	p := l.players
	p.mu.Lock()
	defer p.mu.Unlock()
	l.closed = true
	last := &Write{readOnly: true, unlimited: true, run: func() error {
		p.mu.Lock()
		defer p.mu.Unlock()
		l.drained = true
		l.releaseLocked()
		return nil
	}}
	p.enqueueLocked(last, l)
	return last
}

// releaseLocked removes a closed login once it has no game left to write.
func (l *Login) releaseLocked() {
	if p := l.players; l.drained && !l.inGameLocked() {
		p.logins[l.key] = without(p.logins[l.key], l)
		if len(p.logins[l.key]) == 0 {
			delete(p.logins, l.key)
		}
	}
}

func (l *Login) inGameLocked() bool { return l.stakes > 0 }

// Guest reports whether the login came with no key, so that nothing is stored.
func (l *Login) Guest() bool { return l.account.Key == "" }

// Player returns the player's records. They are shared, and replaced whole when
// they change. A guest's records are kept only until the login closes.
func (l *Login) Player() *store.Player { return l.player.Load() }

// Account returns the account that the login came with.
func (l *Login) Account() store.Account { return l.account }

// Key returns the account's key or, for a guest, a name that no other login has.
func (l *Login) Key() store.Key { return l.key }

// Announce tells each of the player's sessions that their status may have changed.
func (l *Login) Announce() {
	l.players.mu.Lock()
	defer l.players.mu.Unlock()
	for _, sibling := range l.siblingsLocked() {
		sibling.session.Changed()
	}
}

// Keys returns the Key of each login that the player can have.
func (l *Login) Keys() []store.Key {
	if player := l.Player(); player != nil && !l.Guest() {
		return player.Keys
	}
	return []store.Key{l.key}
}

// siblingsLocked returns every login of the same player, this one among them.
func (l *Login) siblingsLocked() (logins []*Login) {
	for _, key := range l.Keys() {
		logins = append(logins, l.players.logins[key]...)
	}
	return logins
}

// write queues a change to the login's player.
func (l *Login) write(run func() error) *Write {
	w := &Write{run: run}
	l.players.enqueue(w, l)
	return w
}
