package door

import (
	"maps"
	"net/netip"
	"slices"
	"sync"
)

const (
	// adminHeadroom is how many connections admins may have beyond either cap.
	adminHeadroom = 8

	// Waiting connections are capped at MaxConnections in all, and at waitingPerPlace times
	// MaxPerAddress for one address. These are the minimums of those two caps. At a cap the
	// oldest is closed, so holding sockets open locks nobody out.
	minWaiting           = 256
	minWaitingPerAddress = 64
	waitingPerPlace      = 2
)

// The ledger enforces the caps on connections. A place is one unit of those caps. A new
// connection counts as waiting until it has logged in and been given a place. That
// place covers one running session, and each further session needs its own.
type ledger struct {
	maxPlaces, maxPerAddress int

	open sync.WaitGroup // counts the accounts that were opened before stop

	mu       sync.Mutex
	stopped  bool
	accounts map[*Conn]*account
	total    tally
	networks map[netip.Prefix]*network
}

// A tally is what the whole server, or one network, has in use.
type tally struct {
	places  int
	waiting []*Conn // oldest first
}

type network struct {
	tally
	connections int
}

// An account is what one connection has in use.
type account struct {
	network         *network // nil if no per-address limit applies, or the address is not yet known
	places, running int
	late            bool // it was opened after stop
}

func newLedger(maxPlaces, maxPerAddress int) *ledger {
	return &ledger{
		maxPlaces:     maxPlaces,
		maxPerAddress: maxPerAddress,
		accounts:      map[*Conn]*account{},
		networks:      map[netip.Prefix]*network{},
	}
}

// arrive opens c's account. It returns the connection to close to make room, if any.
func (l *ledger) arrive(c *Conn) (oldest *Conn) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.accounts[c] = &account{late: l.stopped}
	if !l.stopped {
		l.open.Add(1)
	}
	if c.forwarded {
		return nil
	}
	return l.wait(&l.total, c, max(minWaiting, l.maxPlaces))
}

// locate counts c against its address. It returns the connection to close to make room,
// if any.
func (l *ledger) locate(c *Conn) (oldest *Conn) {
	if c.forwarded {
		return nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	n := l.networkOf(c.client.Addr)
	n.connections++
	l.accounts[c].network = n
	return l.wait(&n.tally, c, max(minWaitingPerAddress, waitingPerPlace*l.maxPerAddress))
}

// logIn gives c a place if there is one. If not, c goes on waiting, so that it
// can open a session and be told why.
func (l *ledger) logIn(c *Conn) {
	l.mu.Lock()
	defer l.mu.Unlock()
	_ = l.takePlace(c)
}

// startSession makes room for one more running session, or says why not.
func (l *ledger) startSession(c *Conn) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.stopped {
		return ErrStopping
	}
	a := l.accounts[c]
	if a.running == a.places {
		if err := l.takePlace(c); err != nil {
			return err
		}
	}
	a.running++
	return nil
}

func (l *ledger) endSession(c *Conn) {
	l.mu.Lock()
	defer l.mu.Unlock()
	a := l.accounts[c]
	a.running--
	if a.places > 1 {
		l.addPlaces(a, -1)
	}
}

// exempt stops counting c against its address.
func (l *ledger) exempt(c *Conn) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.leaveNetwork(c)
}

// stop lets no more sessions start.
func (l *ledger) stop() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.stopped = true
}

// leave closes c's account.
func (l *ledger) leave(c *Conn) {
	l.mu.Lock()
	defer l.mu.Unlock()
	a := l.accounts[c]
	l.stopWaiting(c)
	l.leaveNetwork(c)
	l.addPlaces(a, -a.places)
	delete(l.accounts, c)
	if !a.late {
		l.open.Done()
	}
}

func (l *ledger) everyone() []*Conn {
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
	prefix := Network(addr)
	n := l.networks[prefix]
	if n == nil {
		n = new(network)
		l.networks[prefix] = n
	}
	return n
}

func (l *ledger) leaveNetwork(c *Conn) {
	a := l.accounts[c]
	n := a.network
	if n == nil {
		return
	}
	a.network = nil
	n.places -= a.places
	n.waiting = slices.DeleteFunc(n.waiting, func(other *Conn) bool { return other == c })
	if n.connections--; n.connections == 0 {
		delete(l.networks, Network(c.client.Addr))
	}
}

func (l *ledger) takePlace(c *Conn) error {
	if c.forwarded {
		return nil
	}
	headroom := 0
	if c.admin {
		headroom = adminHeadroom
	}
	a := l.accounts[c]
	if a.network != nil && a.network.places-headroom >= l.maxPerAddress {
		return errAddressFull
	}
	if l.total.places-headroom >= l.maxPlaces {
		return errServerFull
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

func (l *ledger) wait(t *tally, c *Conn, limit int) (oldest *Conn) {
	if len(t.waiting) >= limit {
		oldest = t.waiting[0]
		l.stopWaiting(oldest)
	}
	t.waiting = append(t.waiting, c)
	return oldest
}

func (l *ledger) stopWaiting(c *Conn) {
	isC := func(other *Conn) bool { return other == c }
	l.total.waiting = slices.DeleteFunc(l.total.waiting, isC)
	if n := l.accounts[c].network; n != nil {
		n.waiting = slices.DeleteFunc(n.waiting, isC)
	}
}
