// Package remote carries a [wire.Link] over a stream of bytes, such as the
// standard input and output of ssh. [Link] is the end on the player's machine,
// which outlives any one stream. [Server] is the end in the arcade's process.
//
// The server begins with a greeting line. After that each message is its length
// in four bytes, big-endian, and then its encoding.
package remote

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/sshtris/sshtris/game"
)

// Protocol numbers all that the two ends must agree on: the messages, and the
// rules of every game. Raise it whenever a server would send something that a
// client of the last number cannot take. A new field needs no new number.
const Protocol = 2

// commandName is the SSH command that serves a link.
const commandName = "wire"

var greeting = fmt.Sprintf("sshtris wire %d\n", Protocol)

// ErrNoProtocol means that the server cannot speak this release's protocol.
var ErrNoProtocol = errors.New("the server and this program are releases that have no protocol in common")

// Command returns the words that ask a server for a link. replaces is the secret
// of a session whose stream was lost, or empty.
func Command(replaces string) []string {
	words := []string{commandName, strconv.Itoa(Protocol)}
	if replaces != "" {
		words = append(words, replaces)
	}
	return words
}

// ParseCommand reads a line that [Command] made. It reports false for any other
// command, and returns an error for another protocol.
func ParseCommand(line string) (replaces string, is bool, err error) {
	words := strings.Fields(line)
	switch {
	case len(words) == 0 || words[0] != commandName:
		return "", false, nil
	case len(words) < 2 || len(words) > 3 || words[1] != strconv.Itoa(Protocol):
		return "", true, fmt.Errorf("%s is for sshtris connect, and this server speaks only its protocol %d", commandName, Protocol)
	case len(words) == 3:
		replaces = words[2]
	}
	return replaces, true, nil
}

// The most bytes in one message.
const (
	maxRequest = 16 << 10
	maxRejoin  = game.MaxRecording + maxRequest // the one request that holds a whole recording
	maxEvent   = 8 << 20                        // twice the longest replay
)

func appendFrame(frames, message []byte) []byte {
	return append(binary.BigEndian.AppendUint32(frames, uint32(len(message))), message...)
}

var errTooLong = errors.New("a message is too long")

// readFrame returns the next message. Its memory grows only as the bytes come.
func readFrame(r io.Reader, limit int) ([]byte, error) {
	var length uint32
	if err := binary.Read(r, binary.BigEndian, &length); err != nil {
		return nil, err
	}
	if int64(length) > int64(limit) {
		return nil, errTooLong
	}
	message, err := io.ReadAll(io.LimitReader(r, int64(length)))
	if err == nil && len(message) < int(length) {
		err = io.ErrUnexpectedEOF
	}
	return message, err
}

// signal wakes whoever waits on a channel with room for one, and never blocks.
func signal(woken chan<- struct{}) {
	select {
	case woken <- struct{}{}:
	default:
	}
}
