package code

import (
	"errors"
	"maps"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/sshtris/sshtris/store"
)

// Wrong codes are limited for each network, since keys cost nothing to make.
const (
	guessBurst  = 8
	guessEvery  = 20 * time.Second
	maxGuessers = 10_000 // beyond this, newcomers share one allowance
)

var errGuessing = errors.New("too many wrong codes; wait a minute and try again")

// Guesses counts wrong codes. Its zero value is ready, and safe for concurrent use.
type Guesses struct {
	mu       sync.Mutex
	limiters map[store.Account]*rate.Limiter
}

// Allow returns an error if the account has been wrong too often to try again now.
func (g *Guesses) Allow(account store.Account) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	if limiter := g.limiters[g.guesserLocked(account)]; limiter != nil && limiter.Tokens() < 1 {
		return errGuessing
	}
	return nil
}

// Missed counts a wrong code.
func (g *Guesses) Missed(account store.Account) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.limiters == nil {
		g.limiters = map[store.Account]*rate.Limiter{}
	}
	maps.DeleteFunc(g.limiters, func(_ store.Account, l *rate.Limiter) bool { return l.Tokens() >= guessBurst })
	guesser := g.guesserLocked(account)
	if g.limiters[guesser] == nil {
		g.limiters[guesser] = rate.NewLimiter(rate.Every(guessEvery), guessBurst)
	}
	g.limiters[guesser].Allow()
}

// guesserLocked returns the account's network, or its key where networks are not limited.
func (g *Guesses) guesserLocked(account store.Account) store.Account {
	if account.Network.IsValid() {
		account.Key = ""
	}
	if g.limiters[account] == nil && len(g.limiters) >= maxGuessers {
		return store.Account{}
	}
	return account
}
