package players

import (
	"github.com/sshtris/sshtris/store"
)

// A Change is a write that another package makes in a player's queue.
type Change struct {
	Run func() error
	// Done, if set, is called after each attempt. By then the player has been reloaded, and
	// the next write has not started. Its error is in words for the player.
	Done func(err error, retrying bool)
	// Result, if set, marks the write as a game's result, and describes it for the log.
	// Such a write is retried while the disk fails, and logged if it is lost. Bytes is its
	// size.
	Result string
	Bytes  int
}

// Enqueue queues a change, however full the queue is. The caller must bound how
// many it makes, for example by calling [Login.Busy] before a game starts.
func (l *Login) Enqueue(change Change) *Write {
	w := &Write{run: change.Run, report: change.Done, unlimited: true, result: result{what: change.Result, bytes: change.Bytes}}
	l.players.enqueue(w, l)
	return w
}

// InTurn runs a read after the player's earlier writes and before their later ones.
func (l *Login) InTurn(read func() error) error {
	w := &Write{run: read, readOnly: true, unlimited: true}
	l.players.enqueue(w, l)
	return w.Wait()
}

// Busy returns an error if the player's queue is full.
func (l *Login) Busy() error {
	l.players.mu.Lock()
	defer l.players.mu.Unlock()
	if !l.players.hasRoomLocked(l.key) {
		return errBusy
	}
	return nil
}

// SaveGame adds a solo game to the player's records. It must be called from a [Change].
func (l *Login) SaveGame(solo store.Solo) (saved store.Saved, err error) {
	if l.Guest() {
		return l.remember(solo), nil
	}
	p := l.players
	err = p.Timed(func() error {
		saved, err = p.store.Save(l.account, solo)
		return err
	})
	if err == nil {
		l.logIfNoReplay(saved.Game)
	}
	return saved, err
}

func (l *Login) logIfNoReplay(saved store.Game) {
	if saved.NoReplay {
		l.players.config.Log.Warn("no room for a replay, so only the result is kept", "key", l.key, "game", saved.ID)
		l.session.Tell("Saved without its replay: the storage limit has been reached.")
	}
}
