package door

import (
	"maps"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"
)

const (
	// networkBits is how much of an IPv6 address counts as one address.
	networkBits = 64
	// forgetInterval is how often idle addresses are removed from memory.
	forgetInterval = 10 * time.Second
)

// Network returns the prefix that shares per-address limits with addr. That is a single
// IPv4 address, or an IPv6 /64, since one household commonly has a whole /64.
func Network(addr netip.Addr) netip.Prefix {
	addr = addr.Unmap()
	prefix, _ := addr.Prefix(min(addr.BitLen(), networkBits)) // the length is always in range
	return prefix
}

// An address holds the limits that the connections from one network share.
type address struct {
	network     netip.Prefix
	buckets     buckets
	job         semaphore // held by its one running job
	connections atomic.Int32
}

// unshared returns the address of a connection that has no per-address limits.
func unshared() *address { return &address{job: make(semaphore, 1)} }

// idle reports whether the address is in the same state as a new one, and so can be
// forgotten.
func (a *address) idle(now time.Time) bool {
	for _, bucket := range a.buckets {
		if bucket.TokensAt(now) < float64(bucket.Burst()) {
			return false
		}
	}
	return a.connections.Load() == 0
}

// rates has a server's rate limits and its worker pool.
type rates struct {
	slowed  func(Scope, time.Duration)
	workers semaphore

	mu        sync.Mutex
	addresses map[netip.Prefix]*address // those here now, or a few seconds ago
	forget    rate.Sometimes
}

func newRates(slowed func(Scope, time.Duration)) *rates {
	return &rates{
		slowed: slowed, workers: make(semaphore, workers()),
		addresses: map[netip.Prefix]*address{}, forget: rate.Sometimes{Interval: forgetInterval},
	}
}

// join counts a new connection from addr.
func (r *rates) join(addr netip.Addr) *address {
	if !addr.IsValid() {
		return unshared()
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.forget.Do(func() {
		maps.DeleteFunc(r.addresses, func(_ netip.Prefix, a *address) bool { return a.idle(time.Now()) })
	})
	a := r.addresses[Network(addr)]
	if a == nil {
		a = &address{network: Network(addr), job: make(semaphore, 1)}
		for resource, of := range limits {
			a.buckets[resource] = of.address.bucket()
		}
		r.addresses[Network(addr)] = a
	}
	a.connections.Add(1)
	return a
}
