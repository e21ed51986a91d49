package web

import (
	"context"
	"io"
	"time"

	"github.com/coder/websocket"

	"github.com/sshtris/sshtris/internal/door"
	"github.com/sshtris/sshtris/internal/terminal"
)

// reconnectTimeout is how long a session waits for its browser to reconnect. Together
// with the heartbeat, it gives a browser about as long as a silent SSH client gets.
const reconnectTimeout = 30 * time.Second

// Frames implements door.Browser.
func (b *browserSession) Frames() io.ReadWriter { return stream{b} }

// A stream joins a session's successive WebSockets into one io.ReadWriter, and applies
// the door's rate limits. Each Write sends one message. If a Read or a Write blocks on
// a dead connection, the heartbeat closes the socket.
type stream struct{ *browserSession }

func (s stream) Read(buffer []byte) (int, error) {
	for s.unread.Len() == 0 {
		if err := s.fill(); err != nil {
			s.End(door.ErrGone)
			return 0, err
		}
	}
	return s.unread.Read(buffer)
}

// fill buffers the browser's next message or, if the browser is offline, waits for it
// to reconnect. An error ends the session.
func (s stream) fill() error {
	if s.reading == nil {
		return s.awaitReconnect()
	}
	if err := s.readMessage(); err != nil {
		return s.goOffline(err)
	}
	s.Active()
	if err := s.Limiter().Wait(s.Context(), door.Packets, 1); err != nil {
		return err
	}
	return s.Limiter().Wait(s.Context(), door.BytesIn, s.unread.Len())
}

func (s stream) readMessage() error {
	_, message, err := s.reading.Reader(context.Background())
	if err == nil {
		_, err = s.unread.ReadFrom(message)
	}
	return err
}

// goOffline handles a failed read. It discards any partial message, and tells the
// screens that the connection is lost. If the browser cannot reconnect, it returns readErr.
func (s stream) goOffline(readErr error) error {
	// A browser sends StatusGoingAway when its tab is closed or navigates away.
	if s.id.tab == "" || websocket.CloseStatus(readErr) == websocket.StatusGoingAway {
		return readErr
	}
	s.reading.hangUp()
	s.reading = nil
	s.unread.Reset()
	s.unread.WriteString(terminal.BrowserOffline)
	return nil
}

func (s stream) awaitReconnect() error {
	select {
	case <-s.reconnected:
		s.reading = s.socket.Load()
		s.resize(s.reading.width, s.reading.height) // A resize repaints the screen, even at the same size.
		return nil
	case <-s.Context().Done():
		return context.Cause(s.Context())
	case <-time.After(reconnectTimeout):
		return door.ErrGone
	}
}

// Write never fails. If the frame cannot be sent, Write discards it and closes the
// socket, so that Read notices the lost connection.
func (s stream) Write(frame []byte) (int, error) {
	_ = s.Limiter().Wait(s.Context(), door.BytesOut, len(frame)) // The last frame may follow the session's end.
	if socket := s.socket.Load(); socket.Write(context.Background(), websocket.MessageText, frame) != nil {
		socket.hangUp()
	}
	return len(frame), nil
}
