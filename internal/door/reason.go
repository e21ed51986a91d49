package door

// A Reason is why a client was refused something, or cut off.
type Reason uint8

// The reasons given to Config.Refused.
const (
	ServerFull      Reason = iota // MaxConnections was reached
	AddressFull                   // MaxPerAddress was reached
	TooFast                       // an address began too many handshakes
	Crowded                       // an unfinished handshake was closed to make room
	BadHandshake                  // junk, a failed handshake, or none in time
	BadProxyHeader                // something other than a PROXY header came first
	Banned                        // a ban covers the client
	TooManySessions               // on one connection
	BadCommand                    // unparsable or too long
	Unsupported                   // forwarding, an agent, X11 or a subsystem
	Flood                         // too many variables or refused channels
	Unused                        // a connection that ran nothing
	Idle                          // no key was pressed
	Stalled                       // the client stopped reading
	DeadPeer                      // keepalives went unanswered
	BadMessage                    // an invalid message on a link
	NotMember                     // the arcade is private
)

var reasonNames = [...]string{
	ServerFull:      "server_full",
	AddressFull:     "address_full",
	TooFast:         "too_fast",
	Crowded:         "crowded",
	BadHandshake:    "bad_handshake",
	BadProxyHeader:  "bad_proxy_header",
	Banned:          "banned",
	TooManySessions: "too_many_sessions",
	BadCommand:      "bad_command",
	Unsupported:     "unsupported",
	Flood:           "flood",
	Unused:          "unused",
	Idle:            "idle",
	Stalled:         "stalled",
	DeadPeer:        "dead_peer",
	BadMessage:      "bad_message",
	NotMember:       "not_member",
}

// Reasons lists every Reason.
var Reasons = func() []Reason {
	all := make([]Reason, len(reasonNames))
	for i := range all {
		all[i] = Reason(i)
	}
	return all
}()

// String returns a name fit for a metric's label.
func (r Reason) String() string { return reasonNames[r] }

// A sentence is an error written for a player to read.
type sentence string

func (s sentence) Error() string { return string(s) }

// The causes with which the door ends a session's context.
var (
	ErrStopping error = sentence("The server is stopping. Please come back in a moment.")
	ErrIdle     error = sentence("You were disconnected because no key was pressed for 15 minutes.")
	ErrGone     error = sentence("The session has closed.")
)

// A RefusalError is a Reason, and what the client is told about it.
type RefusalError struct {
	Reason  Reason
	Message string
}

func (r *RefusalError) Error() string { return r.Message }

var (
	errServerFull  = &RefusalError{ServerFull, "The server is full. Please try again in a few minutes."}
	errAddressFull = &RefusalError{AddressFull, "There are too many connections from your address. Close one and try again."}
)

// ErrTooFast refuses a handshake that would have to wait too long.
var ErrTooFast error = &RefusalError{TooFast, "Your address is connecting too often. Wait a few seconds and try again."}
