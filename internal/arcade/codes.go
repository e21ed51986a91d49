package arcade

import (
	"crypto/rand"
	"errors"
	"maps"
	"strings"
	"time"

	"golang.org/x/time/rate"

	"github.com/sshtris/sshtris/store"
)

// codeLetters has 32 letters, without those that are mistaken for each other.
const codeLetters = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789"

func newCode(length int) string {
	code := make([]byte, length)
	_, _ = rand.Read(code) // it cannot fail
	for i, b := range code {
		code[i] = codeLetters[int(b)%len(codeLetters)]
	}
	return string(code)
}

func normalCode(typed string) string {
	return strings.ToUpper(strings.NewReplacer("-", "", " ", "").Replace(typed))
}

// Wrong codes are limited for each network, since keys cost nothing to make.
const (
	guessBurst  = 8
	guessEvery  = 20 * time.Second
	maxGuessers = 10_000 // beyond this, newcomers share one allowance
)

var errGuessing = errors.New("too many wrong codes; wait a minute and try again")

type guesses map[store.Account]*rate.Limiter

// guesser is the network, or the key where networks are not limited.
func (g guesses) guesser(account store.Account) store.Account {
	if account.Network.IsValid() {
		account.Key = ""
	}
	if g[account] == nil && len(g) >= maxGuessers {
		return store.Account{}
	}
	return account
}

func (g guesses) allow(account store.Account) bool {
	limiter := g[g.guesser(account)]
	return limiter == nil || limiter.Tokens() >= 1
}

func (g guesses) missed(account store.Account) {
	maps.DeleteFunc(g, func(_ store.Account, l *rate.Limiter) bool { return l.Tokens() >= guessBurst })
	who := g.guesser(account)
	if g[who] == nil {
		g[who] = rate.NewLimiter(rate.Every(guessEvery), guessBurst)
	}
	g[who].Allow()
}
