package door

import (
	"context"
	"net/netip"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/sshtris/sshtris/internal/sleep"
)

// A Resource is something that a client may use only at a limited rate.
type Resource uint8

// The resources. A transport reports each as it is used, with [Limiter.Wait].
const (
	Handshakes Resource = iota // new connections, and repeated key exchanges
	Sessions                   // commands and screens that are started
	Packets                    // reads from the socket
	BytesIn
	BytesOut
	Keys     // presses, releases and other input that a screen has handled
	Requests // on a link from sshtris connect
	jobTime  // microseconds for which a worker of the pool was held

	resources
)

// A limit is a token bucket's rate per second, and its size.
type limit struct{ rate, burst int }

// limits has the rates of each resource. A connection waits when it is over its
// own limit. It also waits when its address is over the address's limit, unless
// it keeps within an equal share of that, so that a greedy client does not slow
// down ordinary players at the same address.
//
// They are tuned with the greedy scenario of tools/load, so that a connection can
// take about a tenth of a core, and an address less than a third.
var limits = [resources]struct{ connection, address limit }{
	Handshakes: {limit{3, 20}, limit{8, 64}},
	Sessions:   {limit{20, 100}, limit{50, 200}},
	Packets:    {limit{200, 1000}, limit{2600, 2000}},
	BytesIn:    {limit{128 << 10, 1 << 20}, limit{256 << 10, 1 << 20}},
	BytesOut:   {limit{2 << 20, 8 << 20}, limit{6 << 20, 16 << 20}},
	Keys:       {limit{120, 800}, limit{1100, 1500}},
	Requests:   {limit{200, 1000}, limit{1300, 2000}},
	jobTime:    {limit{40_000, 200_000}, limit{60_000, 200_000}},
}

const (
	// minWait keeps a client that is over a limit from being woken for every token.
	minWait = 20 * time.Millisecond
	// maxHandshakeWait is the longest that a handshake may queue behind others from its
	// address.
	maxHandshakeWait = 3 * time.Second
)

// A Scope says whose limit made a client wait.
type Scope string

// The scopes, as a metric's labels.
const (
	OfConnection Scope = "connection"
	OfAddress    Scope = "address"
)

// buckets has a token bucket for each resource.
type buckets [resources]*rate.Limiter

func (l limit) bucket() *rate.Limiter { return rate.NewLimiter(rate.Limit(l.rate), l.burst) }

// take takes n tokens, and returns how long the caller must wait for them.
func take(bucket *rate.Limiter, now time.Time, n int) (wait time.Duration) {
	for ; n > 0; n -= bucket.Burst() {
		wait = bucket.ReserveN(now, min(n, bucket.Burst())).DelayFrom(now)
	}
	return wait
}

// A Limiter holds one connection to its limits. It is safe for concurrent use.
type Limiter struct {
	rates     *rates
	own       buckets
	fair      buckets // the address's limits, divided equally among its connections
	address   atomic.Pointer[address]
	unlimited atomic.Bool
	nextJob   atomic.Int64 // when it may have a worker again, in Unix nanoseconds
}

// newLimiter returns a Limiter that shares no address yet.
func (r *rates) newLimiter() *Limiter {
	l := &Limiter{rates: r}
	l.address.Store(unshared())
	for resource, of := range limits {
		l.own[resource], l.fair[resource] = of.connection.bucket(), of.address.bucket()
	}
	return l
}

// share makes the connection count against the limits of an address, until unshare.
// Its share starts with only the burst that the address has left, so that
// reconnecting gains nothing.
func (l *Limiter) share(addr netip.Addr) {
	a, now := l.rates.join(addr), time.Now()
	for resource, shared := range a.buckets {
		if shared != nil {
			take(l.fair[resource], now, shared.Burst()-max(int(shared.TokensAt(now)), 0))
		}
	}
	l.address.Store(a)
}

func (l *Limiter) unshare() {
	if a := l.address.Load(); a.network.IsValid() && l.address.CompareAndSwap(a, unshared()) {
		a.connections.Add(-1)
	}
}

// lift removes the connection's limits.
func (l *Limiter) lift() { l.unlimited.Store(true) }

// Wait counts n uses of a resource, and returns once the connection is within its
// limits again, or with the cause of ctx if that ends first.
func (l *Limiter) Wait(ctx context.Context, resource Resource, n int) error {
	if wait := l.use(resource, n); wait > 0 {
		return sleep.For(ctx, wait)
	}
	return nil
}

// handshake is Wait for a connection's first handshake. It returns ErrTooFast if
// too many from the same address are waiting already.
func (l *Limiter) handshake(ctx context.Context) error {
	if shared := l.address.Load().buckets[Handshakes]; shared != nil && -shared.Tokens() > float64(shared.Limit())*maxHandshakeWait.Seconds() {
		return ErrTooFast
	}
	return l.Wait(ctx, Handshakes, 1)
}

// use counts n uses of a resource, and returns how long the connection must wait.
func (l *Limiter) use(resource Resource, n int) time.Duration {
	if l.unlimited.Load() {
		return 0
	}
	now := time.Now()
	scope, wait := OfConnection, take(l.own[resource], now, n)
	if a := l.address.Load(); a.network.IsValid() {
		forAddress := take(a.buckets[resource], now, n)
		if resource != Handshakes { // Handshakes have no fair share, since reconnecting would renew it.
			forAddress = min(forAddress, take(l.fair[resource], now, n*int(a.connections.Load())))
		}
		if forAddress > wait {
			scope, wait = OfAddress, forAddress
		}
	}
	if wait == 0 {
		return 0
	}
	wait = max(wait, minWait)
	if l.rates.slowed != nil {
		l.rates.slowed(scope, wait)
	}
	return wait
}
