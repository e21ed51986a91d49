package main

import (
	"crypto/ed25519"
	"encoding/json"
	"errors"
	"net"
	"os"
	"os/exec"

	"golang.org/x/crypto/ssh"
)

const term = "xterm-256color"

func newKey() ssh.Signer {
	_, private, _ := ed25519.GenerateKey(nil) // neither can fail for Ed25519
	signer, _ := ssh.NewSignerFromKey(private)
	return signer
}

// anySource is where clients come from when the server does not tell addresses apart.
const anySource = "127.0.0.1"

// logIn connects from one of the loopback addresses.
func logIn(source, addr, user string, key ssh.Signer, config ssh.Config) (*ssh.Client, error) {
	socket, err := (&net.Dialer{LocalAddr: &net.TCPAddr{IP: net.ParseIP(source)}}).Dial("tcp", addr)
	if err != nil {
		return nil, err
	}
	conn, channels, requests, err := ssh.NewClientConn(socket, addr, &ssh.ClientConfig{
		Config: config, User: user, Auth: []ssh.AuthMethod{ssh.PublicKeys(key)},
		HostKeyCallback: ssh.InsecureIgnoreHostKey(), // the server is our own child
	})
	if err != nil {
		return nil, err
	}
	return ssh.NewClient(conn, channels, requests), nil
}

func connect(source, addr, user string, key ssh.Signer) (*ssh.Client, *ssh.Session, error) {
	client, err := logIn(source, addr, user, key, ssh.Config{})
	if err != nil {
		return nil, nil, err
	}
	session, err := client.NewSession()
	return client, session, err
}

// dial joins players who each have a new key, and run a command or a shell.
func dial(command string) func(addr string) (*player, error) {
	return func(addr string) (*player, error) { return open(anySource, addr, "player", newKey(), command) }
}

func (b *bench) dialPeer(addr string) (*player, error) {
	return open(anySource, addr, b.peerUser, peerKey, "")
}

// A size is that of a window.
type size struct{ width, height int }

var usualSize, largestSize = size{80, 24}, size{400, 120}

func open(source, addr, user string, key ssh.Signer, command string) (*player, error) {
	return usualSize.open(source, addr, user, key, command)
}

func (s size) open(source, addr, user string, key ssh.Signer, command string) (*player, error) {
	client, session, err := connect(source, addr, user, key)
	if err != nil {
		return nil, err
	}
	keyboard, inErr := session.StdinPipe()
	screen, outErr := session.StdoutPipe()
	if err = errors.Join(inErr, outErr, session.RequestPty(term, s.height, s.width, nil)); err != nil {
		return nil, err
	}
	p := &player{keyboard: keyboard, leave: func() { _ = client.Close() }}
	go p.listen(screen)
	if command == "" {
		return p, session.Shell()
	}
	return p, session.Start(command)
}

// watch joins a viewer of whoever is playing.
func (s size) watch(addr string) (*player, error) {
	client, session, err := connect(anySource, addr, "viewer", newKey())
	if err != nil {
		return nil, err
	}
	defer func() { _ = client.Close() }()
	var people []struct{ Name, Doing string }
	if list, err := session.Output("who --json"); err != nil || json.Unmarshal(list, &people) != nil || len(people) == 0 {
		return nil, errors.New("nobody to watch")
	}
	return s.open(anySource, addr, "viewer", newKey(), "watch "+people[0].Name)
}

// spawnSSH joins guests through a real OpenSSH client.
func (b *bench) spawnSSH(obscureTiming string) func(addr string) (*player, error) {
	return func(addr string) (*player, error) {
		host, port, _ := net.SplitHostPort(addr)
		client := exec.Command(b.ssh, "-F", os.DevNull, "-tt", "-p", port, "-o", "ObscureKeystrokeTiming="+obscureTiming,
			"-o", "PubkeyAuthentication=no", "-o", "StrictHostKeyChecking=no", "-o", "UserKnownHostsFile="+os.DevNull, host, "play", "marathon")
		client.Env = []string{"TERM=" + term}
		keyboard, inErr := client.StdinPipe()
		screen, outErr := client.StdoutPipe()
		if err := errors.Join(inErr, outErr, client.Start()); err != nil {
			return nil, err
		}
		p := &player{keyboard: keyboard, leave: (&process{cmd: client}).stop}
		go p.listen(screen)
		return p, nil
	}
}
