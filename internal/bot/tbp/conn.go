package tbp

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"strconv"
	"strings"
	"time"
)

const (
	maxLine = 64 << 10 // bytes; a suggestion of every move on an open board has 7 KB
	// maxStrays is how many lines that answer nothing may come between two answers.
	maxStrays = 200
	maxUnread = 64 // messages that wait for a bot to read them

	greetWithin = 10 * time.Second // for each of info and ready
	flushWithin = time.Second
)

// A conn is the conversation with one bot. Goroutines of its own do the reading
// and writing, so no method waits for longer than it is told to.
type conn struct {
	lines   chan []byte   // closed at the end of the bot's output
	readErr error         // once lines is closed
	unread  chan []byte   // lines that wait to be written to the bot
	flushed chan struct{} // closed once they all have been
	closed  chan struct{}

	strays    int // lines that answered nothing, since the last answer
	lastStray []byte
	deaf      bool // it has fallen maxUnread behind
}

// newConn begins a conversation, which the caller must close. A blocked Read or
// Write must return some time after that.
func newConn(from io.Reader, to io.Writer) *conn {
	c := &conn{
		lines: make(chan []byte), unread: make(chan []byte, maxUnread),
		flushed: make(chan struct{}), closed: make(chan struct{}),
	}
	go c.read(from)
	go c.write(to)
	return c
}

func (c *conn) read(from io.Reader) {
	defer close(c.lines)
	scanner := bufio.NewScanner(from)
	scanner.Buffer(nil, maxLine)
	for scanner.Scan() {
		select {
		case c.lines <- bytes.Clone(scanner.Bytes()):
		case <-c.closed:
			return
		}
	}
	c.readErr = scanner.Err()
}

func (c *conn) write(to io.Writer) {
	defer close(c.flushed)
	for line := range c.unread {
		_, _ = to.Write(line) // A bot that has gone shows as the end of its output.
	}
}

// close tells the bot to quit.
func (c *conn) close() {
	c.send(frontendMessage{Type: "quit"})
	close(c.unread)
	close(c.closed)
	select {
	case <-c.flushed:
	case <-time.After(flushWithin):
	}
}

func (c *conn) send(message frontendMessage) { c.enqueue(json.Marshal(message)) }

func (c *conn) sendStart(start startMessage) { c.enqueue(json.Marshal(start)) }

func (c *conn) enqueue(line []byte, err error) {
	if err != nil {
		panic(err) // Every value of ours can be encoded.
	}
	select {
	case c.unread <- append(line, '\n'):
	default:
		c.deaf = true
	}
}

// greet holds the opening exchange, and returns the name that the bot gives itself.
func (c *conn) greet(ctx context.Context) (name string, err error) {
	info, err := c.expect(ctx, infoType, greetWithin)
	if err != nil {
		return "", err
	}
	c.send(frontendMessage{Type: "rules", Randomizer: sevenBag})
	_, err = c.expect(ctx, readyType, greetWithin)
	return info.Name, err
}

// expect returns the bot's next message, which must be of one type.
func (c *conn) expect(ctx context.Context, wanted string, within time.Duration) (botMessage, error) {
	if c.deaf {
		return botMessage{}, mistakef("the bot does not read its input")
	}
	limit := time.NewTimer(within)
	defer limit.Stop()
	for {
		select {
		case line, open := <-c.lines:
			if message, err := c.hear(line, open, wanted); err != nil || message.Type != "" {
				return message, err
			}
		case <-limit.C:
			return botMessage{}, mistakef("the bot sent no %s within %s; it must end each message with a newline, and flush its output%s", wanted, within, c.strayNote())
		case <-ctx.Done():
			return botMessage{}, context.Cause(ctx)
		}
	}
}

// hear takes what came from c.lines. It returns a message of the type that is
// wanted, if any is, or one with no type for a line that can be passed over.
func (c *conn) hear(line []byte, open bool, wanted string) (message botMessage, err error) {
	switch {
	case !open && errors.Is(c.readErr, bufio.ErrTooLong):
		return message, mistakef("the bot sent a line of over %d KB", maxLine>>10)
	case !open:
		return message, errGone
	}
	message, err = parse(line)
	switch {
	case err != nil:
		return message, mistakef("the bot sent %s: %v", quote(line), err)
	case message.Type == "":
		if c.strays, c.lastStray = c.strays+1, line; c.strays > maxStrays {
			return message, mistakef("the bot sent over %d lines that answer nothing; logging belongs on standard error%s", maxStrays, c.strayNote())
		}
	case message.Type == wanted:
		c.strays, c.lastStray = 0, nil
	case message.Type == errorType:
		return message, mistakef("the bot gave up with the error %s", quote([]byte(message.Reason)))
	case wanted == "":
		return message, mistakef("the bot sent %s unasked; only rules and suggest get an answer, and only one", message.Type)
	default:
		return message, mistakef("the bot sent %s when %s was due", message.Type, wanted)
	}
	return message, err
}

var errGone = errors.New("the bot ended, or closed its output, before it was told to quit")

func (c *conn) strayNote() string {
	if len(c.lastStray) == 0 {
		return ""
	}
	return ". Its last line was " + quote(c.lastStray)
}

// quote makes the start of a bot's text safe to print.
func quote(text []byte) string {
	const most = 200
	if len(text) > most {
		return quote(text[:most]) + "..."
	}
	return "'" + strings.ReplaceAll(strings.TrimSuffix(strconv.QuoteToASCII(string(text))[1:], `"`), `\"`, `"`) + "'"
}
