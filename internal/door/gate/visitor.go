package gate

import (
	"net/netip"
	"time"

	"github.com/sshtris/sshtris/internal/budget"
	"github.com/sshtris/sshtris/keys"
)

// BudgetFor returns a budget for a client whose connection ends at another server.
// It draws on the same address as any connection here. The caller must Close it.
func (g *Gate) BudgetFor(addr netip.Addr, key keys.Fingerprint) *budget.Budget {
	b, l := budget.New(g.config.Budget), g.ledger
	if privileged := g.config.Privileged; privileged != nil && key != "" && privileged(key) {
		b.Lift()
	}
	if l.maxPerAddress > 0 {
		l.mu.Lock()
		defer l.mu.Unlock()
		b.Join(&l.networkOf(addr, time.Now()).budget)
	}
	b.Charge(sessionCost)
	return b
}
