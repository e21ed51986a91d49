package code

import (
	"errors"
	"maps"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/sshtris/sshtris/store"
)

// Wrong codes are limited for each key, so that one person cannot use up an
// office's allowance, and for each network, since keys cost nothing to make. A
// network gets 8,640 guesses a day, against the 33 million codes of a room.
const (
	keyBurst     = 8
	keyEvery     = 20 * time.Second
	networkBurst = 300
	networkEvery = 10 * time.Second

	maxGuessers = 10_000 // beyond this, newcomers share one allowance
)

var errGuessing = errors.New("too many wrong codes; wait a minute and try again")

// Guesses counts wrong codes. Its zero value is ready, and safe for concurrent use.
type Guesses struct {
	mu       sync.Mutex
	limiters map[store.Account]*rate.Limiter // by a key alone, or a network alone
}

// Allow returns an error if the account has been wrong too often to try again now.
func (g *Guesses) Allow(account store.Account) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, guesser := range g.guessersLocked(account) {
		if limiter := g.limiters[guesser]; limiter != nil && limiter.Tokens() < 1 {
			return errGuessing
		}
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
	maps.DeleteFunc(g.limiters, func(_ store.Account, l *rate.Limiter) bool { return l.Tokens() >= float64(l.Burst()) })
	for _, guesser := range g.guessersLocked(account) {
		if g.limiters[guesser] == nil {
			g.limiters[guesser] = newLimiter(guesser)
		}
		g.limiters[guesser].Allow()
	}
}

func newLimiter(guesser store.Account) *rate.Limiter {
	if guesser.Key != "" {
		return rate.NewLimiter(rate.Every(keyEvery), keyBurst)
	}
	return rate.NewLimiter(rate.Every(networkEvery), networkBurst)
}

// guessersLocked returns the allowances that an account draws on. Guests with no
// network share one.
func (g *Guesses) guessersLocked(account store.Account) (guessers []store.Account) {
	if account.Key != "" {
		guessers = append(guessers, store.Account{Key: account.Key})
	}
	if account.Network.IsValid() || account.Key == "" {
		guessers = append(guessers, store.Account{Network: account.Network})
	}
	for i, guesser := range guessers {
		if g.limiters[guesser] == nil && len(g.limiters) >= maxGuessers {
			guessers[i] = store.Account{}
		}
	}
	return guessers
}
