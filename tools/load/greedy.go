package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"golang.org/x/crypto/ssh"
)

// greedySource is the address of every greedy client, and of no player.
const greedySource = "127.0.0.2"

// A greedyClient asks for as much of one thing as it can get.
type greedyClient struct {
	name        string
	connections int
	config      ssh.Config
	key         ssh.Signer // nil for a new one on each connection
	// use works one connection. When it returns, another is made.
	use func(*ssh.Client) error
}

func greedyClients(s stock) []greedyClient {
	const fastKeys = time.Second / 850
	const full = 100 // connections, as many as one address may have
	down := onScreen("", 80, 24, press(fastKeys, "\x1b[B"))
	slowExchange := ssh.Config{KeyExchanges: []string{ssh.KeyExchangeDH14SHA256}}
	reexchange := slowExchange
	reexchange.RekeyThreshold = 256
	return []greedyClient{
		{name: "nobody"},
		{name: "↓ on the menu", connections: 1, use: down},
		{name: "↓ on 20 menus", connections: 20, use: down},
		{name: "↓ on 100 menus", connections: full, use: onScreen("", 80, 24, press(time.Second/100, "\x1b[B"))},
		{name: "keys in bulk", connections: 1, use: onScreen("play zen", 80, 24, press(time.Second/10, strings.Repeat("r ", 2048)))},
		{name: "keys in bulk, 20 times", connections: 20, use: onScreen("play zen", 80, 24, press(time.Second/2, strings.Repeat("r ", 2048)))},
		{name: "r in 20 Zens", connections: 20, use: onScreen("play zen", 400, 120, press(time.Second/100, "r"))},
		{name: "20 resizing", connections: 20, use: onScreen("play zen", 400, 120, resize)},
		{name: "commands", connections: 1, use: again("scores marathon")},
		{name: "20 running commands", connections: 20, use: again("help")},
		{name: "20 reviews", connections: 20, use: again(fmt.Sprint("review ", s.ultra, " --json"))},
		{name: "100 bot duels", connections: full, use: onScreen("bot 5", 80, 24, press(time.Second, "\r"))},
		{name: "r in Zen", connections: 1, use: onScreen("play zen", 400, 120, press(fastKeys, "r"))},
		{name: "hints", connections: 1, use: onScreen("practice", 80, 24, press(fastKeys, "h"))},
		{name: "20 asking for hints", connections: 20, use: onScreen("practice", 80, 24, press(time.Second/100, "h"))},
		{name: "resizes", connections: 1, use: onScreen("play zen", 400, 120, resize)},
		{name: "replay --cast", connections: 1, use: once(fmt.Sprint("replay ", s.ultra, " --cast"))},
		{name: "resume", connections: 1, key: s.owner, use: onScreen("resume", 80, 24, leaveAtOnce)},
		{name: "20 seeking", connections: 20, use: onScreen(fmt.Sprint("replay ", s.long), 80, 24, press(time.Second, "9", "0"))},
		{name: "20 unread exports", connections: 20, key: s.owner, use: unread("export")},
		{name: "a link's drops", connections: 1, use: inGames(dropFast)},
		{name: "20 links' drops", connections: 20, use: inGames(dropFast)},
		{name: "20 links' new games", connections: 20, use: inGames(playNothing)},
		{name: "five royales", connections: 5, use: onScreen("royale", 80, 24, press(time.Second, "\r"))},
		{name: "handshakes", connections: 20, config: slowExchange, use: func(*ssh.Client) error { return nil }},
		{name: "key exchanges", connections: 1, config: reexchange, use: pester(256, 0)},
		// Packets cost most when they come one by one.
		{name: "pings", connections: 1, use: pester(0, 2*time.Millisecond)},
		{name: "pings on 100 connections", connections: full, use: pester(0, 15*time.Millisecond)},
	}
}

// run keeps the client's connections busy until ctx ends. A refusal only makes it try again.
func (g greedyClient) run(ctx context.Context, addr string) {
	var busy sync.WaitGroup
	for i := range g.connections {
		busy.Go(func() {
			time.Sleep(time.Duration(i) * time.Second / time.Duration(max(g.connections, 20))) // so that royales are not shared
			for ctx.Err() == nil {
				g.visit(ctx, addr)
			}
		})
	}
	busy.Wait()
}

func (g greedyClient) visit(ctx context.Context, addr string) {
	key := g.key
	if key == nil {
		key = newKey()
	}
	client, err := logIn(greedySource, addr, "greedy", key, g.config)
	if err != nil {
		return
	}
	hangUp := func() { _ = client.Close() }
	defer hangUp()
	defer context.AfterFunc(ctx, hangUp)()
	_ = g.use(client)
}

// A screen is a session with a terminal, whose output is read and thrown away.
type screen struct {
	*ssh.Session
	keyboard io.Writer
}

func onScreen(command string, width, height int, act func(screen) error) func(*ssh.Client) error {
	return func(client *ssh.Client) error {
		session, err := client.NewSession()
		if err != nil {
			return err
		}
		keyboard, inErr := session.StdinPipe()
		output, outErr := session.StdoutPipe()
		if err := errors.Join(inErr, outErr, session.RequestPty(term, height, width, nil), session.Start(command)); err != nil {
			return err
		}
		if _, err := output.Read(make([]byte, 1)); err != nil {
			return err
		}
		go func() { _, _ = io.Copy(io.Discard, output) }()
		return act(screen{session, keyboard})
	}
}

// press types keys one at a time, over and over.
func press(every time.Duration, keys ...string) func(screen) error {
	return func(s screen) (err error) {
		beat := time.NewTicker(every)
		defer beat.Stop()
		for i := 0; err == nil; i++ {
			_, err = io.WriteString(s.keyboard, keys[i%len(keys)])
			<-beat.C
		}
		return err
	}
}

func resize(s screen) (err error) {
	for i := 0; err == nil; i++ {
		err = s.WindowChange(120-i%2, 400-i%7)
		time.Sleep(time.Millisecond)
	}
	return err
}

// leaveAtOnce presses Ctrl+C, and gives the answer that the server waits for before it hangs up.
func leaveAtOnce(s screen) error {
	if _, err := io.WriteString(s.keyboard, "\x03"); err != nil {
		return err
	}
	time.Sleep(10 * time.Millisecond)
	_, err := io.WriteString(s.keyboard, "\x1b[?62c")
	return errors.Join(err, s.Wait())
}

func once(command string) func(*ssh.Client) error {
	return func(client *ssh.Client) error {
		session, err := client.NewSession()
		if err != nil {
			return err
		}
		return session.Run(command)
	}
}

// again runs a command over and over on one connection.
func again(command string) func(*ssh.Client) error {
	return func(client *ssh.Client) (err error) {
		for err == nil {
			err = once(command)(client)
		}
		return err
	}
}

func unread(command string) func(*ssh.Client) error {
	return func(client *ssh.Client) error {
		session, err := client.NewSession()
		if err != nil {
			return err
		}
		_, err = session.StdoutPipe()
		return errors.Join(err, session.Run(command))
	}
}

// pester sends requests of a size, with a rest after each answer.
func pester(size int, rest time.Duration) func(*ssh.Client) error {
	return func(client *ssh.Client) error {
		return onScreen("", 80, 24, func(screen) (err error) { // With no session, the connection would time out.
			for ; err == nil; time.Sleep(rest) {
				_, _, err = client.SendRequest("nonsense", true, make([]byte, size))
			}
			return err
		})(client)
	}
}
