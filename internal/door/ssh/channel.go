package ssh

import (
	"slices"
	"strings"

	charmssh "charm.land/ssh"
	gossh "golang.org/x/crypto/ssh"

	"github.com/sshtris/sshtris/internal/door"
	"github.com/sshtris/sshtris/keys"
)

// withChannels serves sessions, and refuses every kind of forwarding.
func withChannels(server *charmssh.Server) error {
	server.ChannelHandlers = map[string]charmssh.ChannelHandler{
		"session": serveChannel,
		"default": func(_ *charmssh.Server, _ *gossh.ServerConn, offer gossh.NewChannel, ctx charmssh.Context) {
			connectionOf(ctx).reject(offer, gossh.Prohibited, errNoForwarding)
		},
	}
	refuse := func(ctx charmssh.Context, _ *charmssh.Server, _ *gossh.Request) (bool, []byte) {
		connectionOf(ctx).Count(door.Unsupported)
		return false, nil
	}
	server.RequestHandlers = map[string]charmssh.RequestHandler{
		"tcpip-forward":                   refuse,
		"streamlocal-forward@openssh.com": refuse,
	}
	return nil
}

func (c *connection) reject(offer gossh.NewChannel, code gossh.RejectionReason, r *door.RefusalError) {
	if c.Context().Err() != nil {
		return
	}
	// Each offer has a goroutine, and they pile up if the client does not read.
	if c.refusedChannels.Add(1) > maxRefusedChannels {
		c.Drop(door.Flood)
		return
	}
	c.Count(r.Reason)
	_ = offer.Reject(code, r.Message)
}

// serveChannel answers a session's requests until its channel closes. Wish is given
// only the request that starts the handler. It would mishandle the others: it keeps
// every variable, blocks on a resize that nobody reads, and cannot tell that a session
// has closed while its connection stays.
func serveChannel(server *charmssh.Server, conn *gossh.ServerConn, offer gossh.NewChannel, ctx charmssh.Context) {
	c := connectionOf(ctx)
	s := c.open(conn)
	if s == nil {
		c.reject(offer, gossh.ResourceShortage, errTooManySessions)
		return
	}
	defer c.remove(s)
	if c.Limiter().Wait(c.Context(), door.Sessions, 1) != nil {
		return
	}
	channel, requests, err := offer.Accept()
	if err != nil {
		return
	}
	s.channel, s.stdout.to, s.stderr.to = channel, channel, channel.Stderr()

	for request := range requests {
		if !s.start(request) {
			_ = request.Reply(s.grant(request), nil)
			continue
		}
		c.work.Add(1) // until the exit middleware ends
		charmssh.DefaultSessionHandler(server, conn, prepared{offer, channel, request}, sessionContext{ctx, s})
		c.ping()
	}
}

// start reports whether request is the one that starts the handler.
func (s *Session) start(request *gossh.Request) bool {
	var exec struct{ Command string }
	valid := request.Type == "shell" || request.Type == "exec" && gossh.Unmarshal(request.Payload, &exec) == nil
	if !valid || !s.unstarted.isSet() {
		return false
	}
	s.command = exec.Command
	s.NoteCommand(exec.Command)
	s.unstarted.clear()
	if s.hasTerminal {
		s.Active()
	}
	return true
}

// grant acts on any other request, and reports whether it was accepted.
func (s *Session) grant(request *gossh.Request) bool {
	switch request.Type {
	case "pty-req":
		return s.unstarted.isSet() && s.grantTerminal(request.Payload)
	case "env":
		return s.unstarted.isSet() && s.grantVariable(request.Payload)
	case "window-change":
		return s.hasTerminal && s.grantResize(request.Payload)
	case "subsystem", "x11-req", "auth-agent-req@openssh.com":
		s.conn.Count(door.Unsupported)
	}
	return false
}

func (s *Session) grantTerminal(payload []byte) bool {
	var pty struct {
		Term          string
		Width, Height uint32
		Rest          []byte `ssh:"rest"`
	}
	if s.hasTerminal || gossh.Unmarshal(payload, &pty) != nil {
		return false
	}
	s.hasTerminal, s.term = true, door.Printable(pty.Term)
	s.setSize(pty.Width, pty.Height)
	return true
}

// grantVariable also accepts the variables that it ignores, since some
// clients report a refusal as an error.
func (s *Session) grantVariable(payload []byte) bool {
	var v struct{ Name, Value string }
	if s.envRequests++; s.envRequests > maxEnvRequests || gossh.Unmarshal(payload, &v) != nil {
		return false
	}
	if v.Name == keys.ExpectedVariable {
		s.wrongKey = !slices.Contains(strings.Split(v.Value, ","), string(s.Key()))
	}
	if v.Name == "COLORTERM" || v.Name == "NO_COLOR" {
		s.env = slices.DeleteFunc(s.env, func(old string) bool { return strings.HasPrefix(old, v.Name) })
		s.env = append(s.env, v.Name+"="+door.Printable(v.Value))
	}
	return true
}

func (s *Session) grantResize(payload []byte) bool {
	var window struct {
		Width, Height uint32
		Rest          []byte `ssh:"rest"`
	}
	if gossh.Unmarshal(payload, &window) != nil {
		return false
	}
	if !s.conn.server.guard(func() { s.resize(window.Width, window.Height) }) {
		s.OnResize(nil)
		s.End(errFault)
	}
	return true
}

// prepared presents an accepted channel to Wish as a new one with one request.
type prepared struct {
	gossh.NewChannel
	channel gossh.Channel
	start   *gossh.Request
}

func (p prepared) Accept() (gossh.Channel, <-chan *gossh.Request, error) {
	requests := make(chan *gossh.Request, 1)
	requests <- p.start
	close(requests)
	return p.channel, requests, nil
}

// sessionContext carries a Session through Wish to the middleware.
type sessionContext struct {
	charmssh.Context
	session *Session
}

func sessionOf(s charmssh.Session) *Session { return s.Context().(sessionContext).session }
