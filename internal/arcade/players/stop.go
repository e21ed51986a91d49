package players

import (
	"time"

	"github.com/sshtris/sshtris/game"
)

// Stop says that the server is stopping. A Daily cannot be suspended, and its
// player is not to blame, so each that is open ends here and gives its try back.
// One at an edge plays on. Call it before the sessions are ended.
func (p *Players) Stop() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.stopping = true
	for _, logins := range p.logins {
		for _, l := range logins {
			if s := l.solo.Load(); s != nil && s.mode == game.Daily && !l.atEdge {
				s.closeLocked()
			}
		}
	}
}

// DailyReturned reports whether the server's stop gave back the try that the login was playing.
func (l *Login) DailyReturned() bool { return l.dailyReturned.Load() }

// returningTry changes the write that saves a Daily. If the game holds the day's
// try, it gives that back and stores nothing. Practice is saved as usual. So is a
// try whose day has ended: it could not be taken again, and a streak would break.
func (s *Solo) returningTry(w *Write) *Write {
	l, p := s.login, s.login.players
	save, reportSave := w.run, w.report
	w.run = s.unlessErased(func() error {
		switch holdsTry, err := p.store.ClaimDaily(l.account, s.serial, s.began); {
		case err != nil:
			return err
		case !holdsTry, time.Now().UTC().YearDay() != s.began.UTC().YearDay():
			return save()
		}
		err := p.store.ReturnDaily(l.account.Key, s.serial)
		l.dailyReturned.Store(err == nil)
		return err
	})
	w.report = func(err error, retrying bool) {
		if l.DailyReturned() {
			s.release()
		} else {
			reportSave(err, retrying)
		}
	}
	return w
}
