package code

import (
	"fmt"
	"net/netip"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/store"
)

var office = netip.MustParsePrefix("192.0.2.1/32")

// guess reports whether a wrong code was looked at.
func guess(g *Guesses, account store.Account) bool {
	if g.Allow(account) != nil {
		return false
	}
	g.Missed(account)
	return true
}

func TestOneKeyCannotUseUpAnOfficesAllowance(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var g Guesses
		for range 100_000 {
			guess(&g, store.Account{Key: "pest", Network: office})
			time.Sleep(time.Second)
		}
		for person := range 60 {
			for range 4 {
				expect.Equal(t, "a slip is answered", guess(&g, store.Account{Key: store.Key(fmt.Sprint(person)), Network: office}), true)
			}
		}
		expect.NoError(t, g.Allow(store.Account{Network: office}))
	})
}

func TestNewKeysGiveNoMoreGuesses(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var g Guesses
		guesses := 0
		for second := range 24 * 60 * 60 {
			if guess(&g, store.Account{Key: store.Key(fmt.Sprint(second)), Network: office}) {
				guesses++
			}
			time.Sleep(time.Second)
		}
		if guesses < 8640 || guesses > 9000 {
			t.Errorf("%d guesses in a day", guesses)
		}
		expect.NoError(t, g.Allow(store.Account{Network: netip.MustParsePrefix("192.0.2.2/32")}))
	})
}
