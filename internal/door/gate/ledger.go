package gate

import (
	"maps"
	"net/netip"
	"slices"
	"sync"

	"github.com/sshtris/sshtris/internal/door"
)

// The ledger decides who fits. A connection waits from when it is accepted
// until it gets a place, which it asks for on logging in. That place covers one
// running session, and each further one needs a place of its own.
type ledger struct {
	maxPlaces, maxPerAddress int

	mu       sync.Mutex
	accounts map[*connection]*account
	total    tally
	networks map[netip.Prefix]*network
}

// A tally is what the whole server, or one network, has in use.
type tally struct {
	places  int
	waiting []*connection // oldest first
}

type network struct {
	tally
	connections int
}

// An account is what one connection has in use.
type account struct {
	network         *network // nil if per-address limits are off, or the address is not yet known
	places, running int
}

func newLedger(maxPlaces, maxPerAddress int) *ledger {
	return &ledger{
		maxPlaces:     maxPlaces,
		maxPerAddress: maxPerAddress,
		accounts:      map[*connection]*account{},
		networks:      map[netip.Prefix]*network{},
	}
}

// arrive opens c's account. It returns the connection that must make way, if any.
func (l *ledger) arrive(c *connection) (oldest *connection) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.accounts[c] = &account{}
	return l.wait(&l.total, c, max(minWaiting, l.maxPlaces))
}

// locate counts c against its address. It returns the connection that must
// make way, if any.
func (l *ledger) locate(c *connection) (oldest *connection) {
	if l.maxPerAddress == 0 {
		return nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	n := l.networkOf(c.addr)
	n.connections++
	l.accounts[c].network = n
	return l.wait(&n.tally, c, max(minWaitingPerAddress, waitingPerPlace*l.maxPerAddress))
}

// logIn gives c a place if there is one. If not, c goes on waiting, so that it
// can open a session and be told why.
func (l *ledger) logIn(c *connection) {
	l.mu.Lock()
	defer l.mu.Unlock()
	_ = l.takePlace(c)
}

// startSession makes room for one more running session, or says why not.
func (l *ledger) startSession(c *connection) *refusal {
	l.mu.Lock()
	defer l.mu.Unlock()
	a := l.accounts[c]
	if a.running == a.places {
		if r := l.takePlace(c); r != nil {
			return r
		}
	}
	a.running++
	return nil
}

func (l *ledger) endSession(c *connection) {
	l.mu.Lock()
	defer l.mu.Unlock()
	a := l.accounts[c]
	a.running--
	if a.places > 1 {
		l.addPlaces(a, -1)
	}
}

// leave closes c's account.
func (l *ledger) leave(c *connection) {
	l.mu.Lock()
	defer l.mu.Unlock()
	a := l.accounts[c]
	l.stopWaiting(c)
	l.addPlaces(a, -a.places)
	delete(l.accounts, c)
	if n := a.network; n != nil {
		if n.connections--; n.connections == 0 {
			delete(l.networks, door.Network(c.addr))
		}
	}
}

func (l *ledger) everyone() []*connection {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Collect(maps.Keys(l.accounts))
}

// placed returns the number of connections that have a place.
func (l *ledger) placed() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	n := 0
	for _, a := range l.accounts {
		n += min(a.places, 1)
	}
	return n
}

// The methods below need l.mu.

func (l *ledger) networkOf(addr netip.Addr) *network {
	prefix := door.Network(addr)
	n := l.networks[prefix]
	if n == nil {
		n = new(network)
		l.networks[prefix] = n
	}
	return n
}

func (l *ledger) takePlace(c *connection) *refusal {
	headroom := 0
	if c.privileged {
		headroom = adminHeadroom
	}
	a := l.accounts[c]
	if a.network != nil && a.network.places-headroom >= l.maxPerAddress {
		return addressFull
	}
	if l.total.places-headroom >= l.maxPlaces {
		return serverFull
	}
	l.stopWaiting(c)
	l.addPlaces(a, 1)
	return nil
}

func (l *ledger) addPlaces(a *account, n int) {
	a.places += n
	l.total.places += n
	if a.network != nil {
		a.network.places += n
	}
}

func (l *ledger) wait(t *tally, c *connection, limit int) (oldest *connection) {
	if len(t.waiting) >= limit {
		oldest = t.waiting[0]
		l.stopWaiting(oldest)
	}
	t.waiting = append(t.waiting, c)
	return oldest
}

func (l *ledger) stopWaiting(c *connection) {
	isC := func(other *connection) bool { return other == c }
	l.total.waiting = slices.DeleteFunc(l.total.waiting, isC)
	if n := l.accounts[c].network; n != nil {
		n.waiting = slices.DeleteFunc(n.waiting, isC)
	}
}
