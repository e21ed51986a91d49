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
	// forgetInterval is how often addresses that have left are forgotten.
	forgetInterval = 10 * time.Second
)

// Network returns what per-address limits count addr as: an IPv4 address by
// itself, or an IPv6 /64, since one household commonly has a whole one.
func Network(addr netip.Addr) netip.Prefix {
	addr = addr.Unmap()
	prefix, _ := addr.Prefix(min(addr.BitLen(), networkBits)) // the length is always in range
	return prefix
}

// An address is what the connections from one network share.
type address struct {
	buckets     buckets   // all nil if per-address limits are off
	job         semaphore // held by its one running job
	connections atomic.Int32
}

// idle reports whether the address is no different from one never seen.
func (a *address) idle(now time.Time) bool {
	for _, bucket := range a.buckets {
		if bucket.TokensAt(now) < float64(bucket.Burst()) {
			return false
		}
	}
	return a.connections.Load() == 0
}

// Rates has a server's rate limits and its worker pool.
type Rates struct {
	byAddress bool
	slowed    func(Scope, time.Duration)
	workers   semaphore

	mu        sync.Mutex
	addresses map[netip.Prefix]*address // those here now, or a few seconds ago
	forget    rate.Sometimes
}

// NewRates returns limits for each connection and, if byAddress, for each address.
// It tells slowed, which must not block, of each wait as it begins.
func NewRates(byAddress bool, slowed func(Scope, time.Duration)) *Rates {
	return &Rates{
		byAddress: byAddress, slowed: slowed, workers: make(semaphore, workers()),
		addresses: map[netip.Prefix]*address{}, forget: rate.Sometimes{Interval: forgetInterval},
	}
}

// join counts a new connection from addr.
func (r *Rates) join(addr netip.Addr) *address {
	if !r.byAddress {
		return &address{job: make(semaphore, 1)}
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.forget.Do(func() {
		maps.DeleteFunc(r.addresses, func(_ netip.Prefix, a *address) bool { return a.idle(time.Now()) })
	})
	a := r.addresses[Network(addr)]
	if a == nil {
		a = &address{job: make(semaphore, 1)}
		for resource, of := range limits {
			a.buckets[resource] = of.address.bucket()
		}
		r.addresses[Network(addr)] = a
	}
	a.connections.Add(1)
	return a
}
