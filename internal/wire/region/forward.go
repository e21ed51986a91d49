package region

import (
	"context"
	"errors"
	"io"
	"time"

	"github.com/sshtris/sshtris/internal/door"
)

// endAnswerWithin is how long the home has to answer a session's end. It is less
// than the gate allows, so that the answer can still reach the client.
const endAnswerWithin = 1500 * time.Millisecond

var (
	errNotRun  = errors.New("the main server is out of reach, so only solo games can be played; try again in a moment")
	errInDoubt = errors.New("the main server went out of reach, so the command may not have finished and its output is not whole")
)

// Forward runs a client's command at the home, whatever it is, with the client's
// input and output. It returns the exit status, or an error if there was none.
func (e *Edge) Forward(client door.Visitor) (status int, err error) {
	_, _, terminal := client.Terminal()
	o := opening{Key: client.Key(), Addr: client.Addr(), Command: client.Command(), Terminal: terminal}
	p, err := e.open(client.Context(), o, func(f *frame) {
		if f.Active {
			client.Active()
		}
	})
	if err != nil {
		return 0, errNotRun
	}
	defer func() { _ = p.Close() }()
	defer context.AfterFunc(client.Context(), func() {
		time.AfterFunc(endAnswerWithin, func() { _ = p.Close() })
		_ = p.send(frame{Ended: context.Cause(client.Context()).Error()}) // A failure ends the copy below.
	})()
	go func() { // It ends when the channel closes.
		if _, err := io.Copy(p, client); err == nil {
			_ = p.send(frame{EOF: true})
		}
	}()

	if exit, ok := errors.AsType[*exit](splitOutputs(p, client, client.Stderr())); ok {
		return exit.Status, nil
	}
	if cause := context.Cause(client.Context()); cause != nil {
		return 0, cause
	}
	return 0, errInDoubt
}
