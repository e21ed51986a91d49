package wire

// These messages are between the two ends of a link that crosses a network. The
// arcade never sees them.

// Hello is the server's first event.
type Hello struct {
	isEvent
	// Session is a secret with which the client can replace this session after a drop.
	Session   string `cbor:"1,keyasint"`
	SSH       string `cbor:"2,keyasint"`            // the command that reaches the server
	ScreenSSH string `cbor:"3,keyasint"`            // the same, for a command that opens a screen
	Name      string `cbor:"9,keyasint,omitempty"`  // of the arcade
	WebURL    string `cbor:"10,keyasint,omitempty"` // of its browser door, if it has one
}

// Ping brings a [Pong] with the same number.
type Ping struct {
	isRequest
	Number uint64 `cbor:"1,keyasint"`
}

// Pong answers a [Ping]. With the number 0 it only shows that the server is there.
type Pong struct {
	isEvent
	Number uint64 `cbor:"1,keyasint"`
}

// Ended is the last event of a session that the server has ended. The client must not
// reconnect.
type Ended struct {
	isEvent
	Why    string  `cbor:"1,keyasint"`
	Status *Status `cbor:"2,keyasint"`
}

// Connection comes from a link itself, when it has lost the arcade or found it
// again. While it is down, every [Ask] is refused, and a solo game plays on.
// Once it is up, the arcade has forgotten the session's seat, its place in the
// queue, whom it watched and whether it may be watched.
type Connection struct {
	isEvent
	Up bool
	// Restarted means that the link knows the arcade to be a new one, so any match is void.
	Restarted bool
}
