package remote

import (
	"context"
	"errors"
	"time"

	"github.com/sshtris/sshtris/internal/wire"
)

// The wait between tries doubles, from the first to the longest.
const (
	firstWait   = 250 * time.Millisecond
	longestWait = 4 * time.Second
	dialWithin  = 15 * time.Second
)

var errOtherKey = errors.New("ssh logged in with another key; quit to type your passphrase")

// run is the link's goroutine. It hears one stream after another. first is nil
// if the link begins offline.
func (l *Link) run(ctx context.Context, first *conn) {
	defer close(l.stopped)
	defer l.recoverPanic()
	var err error
	if first != nil {
		err = l.listen(first)
	}
	for wait := firstWait; ctx.Err() == nil && !isFinal(err); wait = min(2*wait, longestWait) {
		select {
		case <-ctx.Done():
			continue
		case <-time.After(wait):
		}
		var next *conn
		if next, err = l.redial(ctx, false); err != nil {
			l.explain(err)
			continue
		}
		began := time.Now()
		err = l.listen(next)
		if time.Since(began) > longestWait {
			wait = firstWait / 2
		}
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if ctx.Err() != nil {
		l.finishLocked()
	} else {
		l.failLocked(err)
	}
}

// TryOnceMore dials again after Close has returned an error, to deliver what the
// server never got. The terminal is the shell's again by then, so Dial may prompt.
// It returns the player's status, or else what is still undelivered and why.
func (l *Link) TryOnceMore(ctx context.Context) (*wire.Status, error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	l.mu.Lock()
	l.state, l.leaving, l.stop = offline, true, stop
	l.mu.Unlock()
	last, err := l.redial(ctx, true)
	if err == nil {
		err = l.listen(last)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if undelivered := l.undeliveredLocked(); undelivered != nil {
		return nil, errors.Join(undelivered, err)
	}
	return l.status, nil
}

// isFinal reports whether another try would end in the same error.
func isFinal(err error) bool { return errors.Is(err, ErrNoProtocol) || errors.Is(err, errBadEvent) }

// listen hears a stream until it is lost.
func (l *Link) listen(stream *conn) error {
	err := stream.run(&l.roundTrip, func(event wire.Event) {
		l.mu.Lock()
		defer l.mu.Unlock()
		if l.state != ended {
			l.hearLocked(event)
		}
	})
	l.roundTrip.Store(0)
	l.mu.Lock()
	defer l.mu.Unlock()
	l.conn = nil
	switch {
	case l.leaving || l.state == ended:
		l.finishLocked()
	case l.state == online:
		l.postLocked(&wire.Connection{})
		fallthrough
	default:
		l.state = offline
	}
	for tag, then := range l.asked {
		if tag&ownTags == 0 {
			then(&wire.Answer{Tag: tag, Refusal: OfflineRefusal})
		}
	}
	clear(l.asked)
	l.detachGamesLocked()
	return err
}

func (l *Link) redial(ctx context.Context, atPrompt bool) (*conn, error) {
	next, err := dial(ctx, l.config, l.Hello().Session, atPrompt)
	if err != nil {
		return nil, err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	switch {
	case l.state == ended:
		err = context.Canceled
	case next.status.Key != l.status.Key:
		err = errOtherKey
	}
	if err != nil {
		next.close(err)
		next.silence.Stop()
		return nil, err
	}
	l.state, l.conn, l.hello, l.explained = catchingUp, next, next.hello, ""
	l.hearLocked(next.status)
	l.forgetDeliveredLocked()
	l.catchUpLocked()
	return next, nil
}

// explain shows why a try failed, unless the last failed alike.
func (l *Link) explain(err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if why := printable(err.Error()); why != l.explained && l.state == offline {
		l.explained = why
		l.postLocked(&wire.Notice{Text: "Still offline: " + why})
	}
}

// caughtUpLocked opens a new stream to the session.
func (l *Link) caughtUpLocked() {
	l.state = online
	l.saveSettingsLocked()
	if l.leaving {
		l.conn.send(&wire.Leave{})
	} else {
		l.postLocked(&wire.Connection{Up: true})
	}
	if l.warning != "" {
		l.postLocked(&wire.Notice{Text: l.warning})
		l.warning = ""
	}
}
