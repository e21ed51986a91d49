package e2e

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"io"
	"maps"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/netip"
	"net/url"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/sshtris/sshtris/internal/server"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/test/sshtest"
)

const (
	webHost = "tetris.example.com"
	webURL  = "https://" + webHost
)

// browserDoor opens the browser door, behind a proxy that ends TLS.
func browserDoor(c *server.Config) {
	c.Web = server.Web{Listener: sshtest.NewListener(), URL: &url.URL{Scheme: "https", Host: webHost}}
}

// withBrowsers runs a test on a lone server, and on an edge.
func withBrowsers(t *testing.T, test func(*testing.T, *testServer), options ...option) {
	t.Parallel()
	options = append([]option{browserDoor}, options...)
	t.Run("alone", func(t *testing.T) { withOneServer(t, test, options...) })
	t.Run("on an edge", func(t *testing.T) {
		withRegions(t, 0, func(t *testing.T, r *regions) { test(t, r.testServer) }, options...)
	})
}

// A browser is an HTTP client with cookies, and the proxy in front of the door.
type browser struct {
	*http.Client
	s      *testServer
	site   string      // the scheme and host that it asks for
	from   string      // the address that the server sees
	header http.Header // added to each request
}

func (s *testServer) browser() *browser {
	b := &browser{s: s, site: webURL, from: usualAddress, header: http.Header{}}
	jar, err := cookiejar.New(nil)
	expect.NoError(s.t, err)
	b.Client = &http.Client{Jar: jar, Transport: b}
	return b
}

// RoundTrip does a proxy's job.
func (b *browser) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	if r.URL.Scheme == "https" {
		r.URL.Scheme = "http"
		r.Header.Set("X-Forwarded-Proto", "https")
	}
	maps.Copy(r.Header, b.header)
	listener := b.s.config.Web.Listener
	if regions := b.s.regions; regions != nil {
		listener = regions.edges[len(regions.edges)-1].web
	}
	return (&http.Transport{DisableKeepAlives: r.Header.Get("Upgrade") == "", DialContext: func(context.Context, string, string) (net.Conn, error) {
		return listener.(*sshtest.Listener).Dial(netip.MustParseAddr(b.from))
	}}).RoundTrip(r)
}

func (b *browser) read(response *http.Response, err error) (status int, body string) {
	b.s.t.Helper()
	expect.NoError(b.s.t, err)
	content, err := io.ReadAll(response.Body)
	expect.NoError(b.s.t, err)
	expect.NoError(b.s.t, response.Body.Close())
	return response.StatusCode, string(content)
}

// gets checks a page's status and some of its text, and returns it.
func (b *browser) gets(path string, status int, phrases ...string) string {
	b.s.t.Helper()
	got, body := b.read(b.Get(b.site + path))
	expect.Equal(b.s.t, "the status of "+path, got, status)
	expect.Contains(b.s.t, body, phrases...)
	return body
}

// posts is gets for a form.
func (b *browser) posts(path, form string, status int, phrases ...string) string {
	b.s.t.Helper()
	got, body := b.read(b.Post(b.site+path, "application/x-www-form-urlencoded", strings.NewReader(form)))
	expect.Equal(b.s.t, "the status of "+path, got, status)
	expect.Contains(b.s.t, body, phrases...)
	return body
}

// find returns the group of a pattern that must match.
func find(t *testing.T, text, pattern string) string {
	t.Helper()
	match := regexp.MustCompile(pattern).FindStringSubmatch(text)
	if match == nil {
		t.Fatalf("%s is not in:\n%s", pattern, text)
	}
	return match[1]
}

// key returns the browser's fingerprint, as its account page shows it.
func (b *browser) key() string {
	b.s.t.Helper()
	return strings.ReplaceAll(find(b.s.t, b.gets("/account", http.StatusOK), `<code>(SHA256:[^<]+)</code> <span class="dim">this browser`), "&#43;", "+")
}

// A tab does what the page's script does.
type tab struct {
	t  *testing.T
	ws *websocket.Conn
	id string

	mu     sync.Mutex
	rows   [][]rune
	state  tabState
	sounds []string
	title  string
	end    *tabEnd
	closed bool
}

type tabState struct {
	Playing, Typing   bool
	Keys, Back, Lacks string
}

type tabEnd struct {
	Text  string
	Retry bool
}

func (b *browser) dial(command, tab string) (*websocket.Conn, error) {
	ws, _, err := websocket.Dial(b.s.t.Context(), b.site+"/socket?"+url.Values{"open": {command}, "tab": {tab}}.Encode(), &websocket.DialOptions{HTTPClient: b.Client}) //nolint:bodyclose // The library does.
	if err == nil {
		ws.SetReadLimit(-1)
		b.s.t.Cleanup(func() { _ = ws.CloseNow() })
	}
	return ws, err
}

func (b *browser) open(command string) *tab {
	b.s.t.Helper()
	return b.openAs(rand.Text(), command)
}

// reconnect opens a new connection with a dropped tab's ID. The new tab starts with a blank screen.
func (b *browser) reconnect(dropped *tab) *tab {
	b.s.t.Helper()
	_, state, _ := dropped.seen()
	return b.openAs(dropped.id, state.Back)
}

func (b *browser) openAs(id, command string) *tab {
	b.s.t.Helper()
	ws, err := b.dial(command, id)
	expect.NoError(b.s.t, err)
	p := &tab{t: b.s.t, ws: ws, id: id}
	go func() {
		for p.receive(ws.Read(context.Background())) {
		}
	}()
	time.Sleep(time.Second)
	return p
}

func (p *tab) receive(_ websocket.MessageType, message []byte, err error) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed = err != nil; p.closed {
		return false
	}
	var frame struct {
		Size  []int
		Runs  [][6]any
		State *tabState
		Sound string
		Title *string
		End   *tabEnd
	}
	if err := json.Unmarshal(message, &frame); err != nil {
		p.t.Errorf("%q: %v", message, err)
	}
	if frame.Size != nil {
		p.rows = nil
		for range frame.Size[1] {
			p.rows = append(p.rows, []rune(strings.Repeat(" ", frame.Size[0])))
		}
	}
	for _, run := range frame.Runs {
		copy(p.rows[int(run[1].(float64))][int(run[0].(float64)):], []rune(run[5].(string)))
	}
	if frame.State != nil {
		p.state = *frame.State
	}
	if frame.Sound != "" {
		p.sounds = append(p.sounds, frame.Sound)
	}
	if frame.Title != nil {
		p.title = *frame.Title
	}
	if frame.End != nil {
		p.end = frame.End
	}
	return true
}

// send sends a message, and waits for its effect.
func (p *tab) send(message map[string]any) {
	p.t.Helper()
	encoded, err := json.Marshal(message)
	expect.NoError(p.t, err)
	expect.NoError(p.t, p.ws.Write(p.t.Context(), websocket.MessageText, append(encoded, '\n')))
	time.Sleep(400 * time.Millisecond)
}

func (p *tab) press(keys ...string) {
	p.t.Helper()
	for _, key := range keys {
		p.send(map[string]any{"type": "down", "key": key})
		p.send(map[string]any{"type": "up", "key": key})
	}
}

// seen returns what the page has been told so far.
func (p *tab) seen() (screen string, state tabState, end tabEnd) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, row := range p.rows {
		screen += string(row) + "\n"
	}
	if p.end != nil {
		end = *p.end
	}
	return screen, p.state, end
}

func (p *tab) text() string {
	screen, _, _ := p.seen()
	return screen
}

func (p *tab) sees(phrases ...string) {
	p.t.Helper()
	expect.Contains(p.t, p.text(), phrases...)
}

func (p *tab) endedWith(text string, retry bool) {
	p.t.Helper()
	time.Sleep(time.Second)
	_, _, end := p.seen()
	expect.Contains(p.t, end.Text, text)
	expect.Equal(p.t, "whether to reconnect", end.Retry, retry)
}

// dropFor cuts the connection, and lets some time pass.
func (p *tab) dropFor(d time.Duration) {
	p.t.Helper()
	expect.NoError(p.t, p.ws.CloseNow())
	time.Sleep(d)
}

func (p *tab) isClosed() bool {
	time.Sleep(time.Second)
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.closed
}

// tap taps the last place on the screen that has some text.
func (p *tab) tap(text string) {
	p.t.Helper()
	screen := p.text()
	i := strings.LastIndex(screen, text)
	if i < 0 {
		p.t.Fatalf("%q is not on the screen:\n%s", text, screen)
	}
	before := screen[:i]
	p.send(map[string]any{"type": "tap", "x": len([]rune(before[strings.LastIndex(before, "\n")+1:])), "y": strings.Count(before, "\n")})
}

// lose drops pieces until the game is over.
func (p *tab) lose() {
	p.t.Helper()
	for range 40 {
		if _, state, _ := p.seen(); !state.Playing {
			time.Sleep(2 * time.Second)
			return
		}
		p.press(" ")
	}
	p.t.Fatalf("the game did not end:\n%s", p.text())
}
