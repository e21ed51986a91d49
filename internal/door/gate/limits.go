package gate

import "time"

// Numbers of connections and sessions. Config sets the two main caps.
const (
	// adminHeadroom is how far past either cap privileged keys may go.
	adminHeadroom = 8

	// Connections that have no place yet are capped at MaxConnections in all
	// and waitingPerPlace times MaxPerAddress for one address, but at no fewer than
	// these. The oldest makes way for a newcomer, so holding sockets open locks nobody out.
	minWaiting           = 256
	minWaitingPerAddress = 64
	waitingPerPlace      = 2

	// maxChannels is the number of sessions that one connection may have open.
	maxChannels = 10
	// maxRefusedChannels is how many refusals it takes to lose the connection.
	maxRefusedChannels = 64
)

// Sizes.
const (
	maxCommandLength = 4096 // bytes
	// maxPracticeLength is for the one command that carries a fumen.
	maxPracticeLength = 48 << 10
	maxEnvRequests    = 256 // for one session
	maxValueLength    = 64  // of a variable, the client's version or a logged command name

	// readChunk is the most that is read from a socket at once.
	readChunk = 4 << 10
	// maxTyped is the most input that a session is given at once.
	maxTyped = 4 << 10
	// maxDiscarded is how much of a refused client's input is read, to let it hear why.
	maxDiscarded = 16 << 10
	// writeChunk is the least output that counts as progress in a long write.
	writeChunk = 32 << 10
	// sweepAfter is how many bytes a connection may send before its sessions'
	// unused input streams are worth a goroutine to empty them.
	sweepAfter = 256 << 10
)

// Timeouts. All but the graces can run over by one watchInterval.
const (
	watchInterval = 2 * time.Second
	// stoodStillAfter is how long between two rounds shows that the server stood still.
	stoodStillAfter = 2 * watchInterval

	// silenceTimeout is the wait for a client's first byte.
	silenceTimeout = 10 * time.Second
	// handshakeTimeout leaves time to confirm the host key and type a passphrase.
	handshakeTimeout = 60 * time.Second
	// unusedTimeout is for a connection with no session, or a session with no command.
	unusedTimeout = 30 * time.Second
	// idleTimeout is for a session with a terminal and no input.
	idleTimeout = 15 * time.Minute
	// stallTimeout is for a write that makes no progress.
	stallTimeout = 10 * time.Second
	// drainTimeout lets a slow client take the end of a finished command's output.
	drainTimeout = 5 * time.Minute

	keepaliveInterval = 15 * time.Second
	deadPeerTimeout   = 45 * time.Second

	// How long a handler has to return once its session is ended, or the
	// server stops, before the connection is closed under it.
	endGrace  = 2 * time.Second
	stopGrace = 3 * time.Second
	// hangUpGrace lets a dismissed client hang up first, so that it does not
	// report a broken connection.
	hangUpGrace = 250 * time.Millisecond

	// refusalDelay keeps a client that is refused for connecting too often from
	// coming straight back.
	refusalDelay = time.Second

	// maxAcceptDelay is the longest pause after a failed Accept.
	maxAcceptDelay = time.Second
)
