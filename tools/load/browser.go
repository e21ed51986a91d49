package main

import (
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"time"

	"github.com/coder/websocket"
)

// tapLength is how long a key is down, which is less than any delay before it repeats.
const tapLength = 40 * time.Millisecond

// browserTrial has players who send what the browser door's page does.
func (b *bench) browserTrial() trial {
	var web string
	return trial{
		name: "browser", players: b.players,
		server: func() (*process, error) {
			data, err := os.MkdirTemp(b.dir, "data")
			if err != nil {
				return nil, err
			}
			free, err := net.Listen("tcp", "127.0.0.1:0")
			if err != nil {
				return nil, err
			}
			if web, err = free.Addr().String(), free.Close(); err != nil {
				return nil, err
			}
			return start(func(addr string) *exec.Cmd {
				return exec.Command(b.binary, "--listen", addr, "--web", web, "--data", data, "--max-per-address", "0", "--max-players", "100000")
			})
		},
		join: func(string) (*player, error) { return openBrowser(web) },
	}
}

func openBrowser(addr string) (*player, error) {
	ctx := context.Background()
	options := &websocket.DialOptions{HTTPHeader: http.Header{"Cookie": {"sshtris=" + rand.Text()}}}
	ws, _, err := websocket.Dial(ctx, "ws://"+addr+"/socket?open=play+marathon", options) //nolint:bodyclose // The library does.
	if err != nil {
		return nil, err
	}
	conn := websocket.NetConn(ctx, ws, websocket.MessageText)
	p := &player{keyboard: browserKeys{conn}, leave: func() { _ = ws.CloseNow() }}
	go p.listen(conn)
	return p, nil
}

// browserKeys turns a terminal's keys into a page's presses and releases.
type browserKeys struct{ conn net.Conn }

var browserKeyNames = map[string][2]string{"\x1b[D": {"ArrowLeft", "ArrowLeft"}, "\x1b[C": {"ArrowRight", "ArrowRight"}, " ": {"Space", " "}}

func (k browserKeys) Write(key []byte) (int, error) {
	names, known := browserKeyNames[string(key)]
	if !known {
		return len(key), nil
	}
	send := func(kind string) error {
		_, err := fmt.Fprintf(k.conn, `{"type":%q,"code":%q,"key":%q,"ctrl":false,"shift":false}`+"\n", kind, names[0], names[1])
		return err
	}
	time.AfterFunc(tapLength, func() { _ = send("up") }) // listen notices if they have gone
	return len(key), send("down")
}
