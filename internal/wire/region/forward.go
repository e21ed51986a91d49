package region

import (
	"context"
	"errors"
	"io"
	"sync"
	"time"

	"golang.org/x/crypto/ssh"

	"github.com/sshtris/sshtris/internal/door"
)

// endAnswerWithin is how long the home has to answer a session's end. It is less
// than the door allows, so that the answer can still reach the client.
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
	v, err := e.open(client.Context(), o)
	if err != nil {
		return 0, errNotRun
	}
	defer func() { _ = v.Close() }()
	defer context.AfterFunc(client.Context(), func() {
		time.AfterFunc(endAnswerWithin, func() { _ = v.Close() })
		_, _ = v.SendRequest(endRequest, false, []byte(context.Cause(client.Context()).Error())) // A failure ends the visit.
	})()
	go func() { // It ends when the client's channel closes.
		if _, err := io.Copy(v, client); err == nil {
			_ = v.CloseWrite()
		}
	}()
	var outputs sync.WaitGroup
	var outErr error
	outputs.Go(func() { _, _ = io.Copy(client.Stderr(), v.Stderr()) })
	outputs.Go(func() {
		if _, outErr = io.Copy(client, v); outErr != nil {
			_ = v.Close()
		}
	})
	var exit *exitStatus
	for request := range v.requests {
		if heard := new(exitStatus); request.Type == activeRequest {
			client.Active()
		} else if ssh.Unmarshal(request.Payload, heard) == nil {
			exit = heard
		}
	}
	outputs.Wait()
	if exit != nil && outErr == nil {
		return int(exit.Status), nil
	}
	if cause := context.Cause(client.Context()); cause != nil {
		return 0, cause
	}
	return 0, errInDoubt
}
