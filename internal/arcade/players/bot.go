package players

import (
	"slices"

	"github.com/sshtris/sshtris/store"
)

// LoginBot is Login for an outside bot. If its key's player is not yet a bot, it
// makes them one, with a name like the given one, or refuses.
func (p *Players) LoginBot(account store.Account, name string, session Session) (*Login, error) {
	l, err := p.login(&Login{account: account, session: session, bot: true})
	if err != nil || l.Player().Bot {
		return l, err
	}
	if err := l.write(func() error { return l.enrol(name) }).Wait(); err != nil {
		l.Close()
		return nil, err
	}
	return l, nil
}

func (l *Login) enrol(name string) error {
	p := l.players
	// A newcomer has nothing in the store until their first game ends.
	p.mu.Lock()
	inUse := slices.ContainsFunc(l.siblingsLocked(), func(other *Login) bool {
		return !other.bot && other.session != noScreen{} && (!other.closed || other.inGameLocked())
	})
	p.mu.Unlock()
	if inUse {
		return RefusalError("a person is playing with this key; give the bot a key of its own")
	}
	return p.store.EnrolBot(l.account, name)
}

// ReleaseBot makes a bot's key a person's again, and deletes the bot's games.
func (l *Login) ReleaseBot() *Write {
	p := l.players
	return l.write(func() error {
		p.mu.Lock()
		running := slices.ContainsFunc(l.siblingsLocked(), func(other *Login) bool { return other.bot && (!other.closed || other.inGameLocked()) })
		p.mu.Unlock()
		if running {
			return RefusalError("the bot is still connected; stop it first")
		}
		return p.store.ReleaseBot(l.account.Key)
	})
}
