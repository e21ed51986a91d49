package players

import (
	"errors"

	"github.com/sshtris/sshtris/store"
)

// ErrDisk is shown to players in place of any failure of a server's store.
var ErrDisk = errors.New("the server's disk is full or failing")

var errOwnDisk = errors.New("the disk is full or failing")

// errDisk returns what a player is told of a fault of the store.
func (p *Players) errDisk() error {
	if p.config.NoServer {
		return errOwnDisk
	}
	return ErrDisk
}

// Explain turns an error from the store into one for a player. A fault of the
// disk is logged, since its text is not for them.
func (p *Players) Explain(err error) error {
	if !isFault(err) {
		return err
	}
	p.config.Log.Error("the store failed", "err", err)
	return p.errDisk()
}

// A RefusalError is a reason not to write, in words for the player. It is not retried.
type RefusalError string

func (r RefusalError) Error() string { return string(r) }

// isFault reports whether an error came from the disk, so that a retry may help.
func isFault(err error) bool {
	_, refused := errors.AsType[RefusalError](err)
	return err != nil && !refused && !store.IsRefusal(err)
}
