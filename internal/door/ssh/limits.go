package ssh

import (
	"fmt"
	"time"

	"github.com/sshtris/sshtris/internal/door"
)

// Numbers of sessions.
const (
	// maxChannels is the number of sessions that one connection may have open.
	maxChannels = 10
	// maxRefusedChannels is how many refused channels close the connection.
	maxRefusedChannels = 64
)

// Sizes.
const (
	maxCommandLength = 4096 // bytes
	// maxPracticeLength is for the one command that carries a fumen.
	maxPracticeLength = 48 << 10
	maxEnvRequests    = 256 // for one session

	// readChunk is the most that is read from a socket at once.
	readChunk = 4 << 10
	// maxDiscarded is how much of a refused client's input is read, so that it receives the
	// reason.
	maxDiscarded = 16 << 10
	// writeChunk is the least output that counts as progress in a long write.
	writeChunk = 32 << 10
	// sweepAfter is how many bytes a connection may send before goroutines are started to
	// drain its sessions' unused input streams.
	sweepAfter = 256 << 10
)

// Timeouts. Each can run over by one watchInterval.
const (
	watchInterval = 2 * time.Second
	// serverPauseGap is the gap between two checks that means the server itself was paused.
	serverPauseGap = 2 * watchInterval

	// silenceTimeout is the wait for a client's first byte.
	silenceTimeout = 10 * time.Second
	// handshakeTimeout leaves time to confirm the host key and type a passphrase.
	handshakeTimeout = 60 * time.Second
	// unusedTimeout is for a connection with no session, or a session with no command.
	unusedTimeout = 30 * time.Second
	// stallTimeout is for a write that makes no progress.
	stallTimeout = 10 * time.Second
	// drainTimeout lets a slow client take the end of a finished command's output.
	drainTimeout = 5 * time.Minute

	keepaliveInterval = 15 * time.Second
	deadPeerTimeout   = 45 * time.Second

	// hangUpGrace lets a refused client read why.
	hangUpGrace = 250 * time.Millisecond

	// refusalDelay keeps a client that is refused for connecting too often from
	// coming straight back.
	refusalDelay = time.Second

	// maxAcceptDelay is the longest pause after a failed Accept.
	maxAcceptDelay = time.Second
)

var (
	errTooManyVars     = &door.RefusalError{Reason: door.Flood, Message: "Your client sent too many environment variables. Check its SendEnv setting."}
	errLongCommand     = &door.RefusalError{Reason: door.BadCommand, Message: fmt.Sprintf("That command is too long. The limit is %d bytes, or %d KiB for a fumen.", maxCommandLength, maxPracticeLength>>10)}
	errTooManySessions = &door.RefusalError{Reason: door.TooManySessions, Message: "This connection has too many sessions open. Close one and try again."}
	errNoForwarding    = &door.RefusalError{Reason: door.Unsupported, Message: "This server does not forward connections."}
)
