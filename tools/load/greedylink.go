package main

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"strings"
	"time"

	"golang.org/x/crypto/ssh"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/internal/wire/remote"
)

// A link is what a modified sshtris connect has: a stream of requests and events.
type link struct {
	requests io.Writer
	events   *bufio.Reader
}

// inGames starts one Zen after another on a link, and gives each to play.
func inGames(play func(link, *wire.Dealt) error) func(*ssh.Client) error {
	return func(client *ssh.Client) error {
		session, err := client.NewSession()
		if err != nil {
			return err
		}
		in, inErr := session.StdinPipe()
		out, outErr := session.StdoutPipe()
		if err := errors.Join(inErr, outErr, session.Start(strings.Join(remote.Command(""), " "))); err != nil {
			return err
		}
		l := link{in, bufio.NewReader(out)}
		for _, err = l.events.ReadString('\n'); err == nil; { // The first line is a greeting.
			var dealt *wire.Dealt
			if dealt, err = l.startZen(); err == nil {
				err = errors.Join(play(l, dealt), l.send(&wire.DiscardGame{Game: dealt.Game}))
			}
		}
		return err
	}
}

func (l link) send(request wire.Request) error {
	message, err := wire.EncodeRequest(request)
	if err == nil {
		_, err = l.requests.Write(append(binary.BigEndian.AppendUint32(nil, uint32(len(message))), message...))
	}
	return err
}

func (l link) startZen() (*wire.Dealt, error) {
	err := l.send(&wire.Ask{Request: &wire.StartGame{Mode: game.Zen, Displace: true}})
	for length := uint32(0); err == nil && binary.Read(l.events, binary.BigEndian, &length) == nil; {
		message := make([]byte, length)
		_, _ = io.ReadFull(l.events, message) // What is cut short does not decode.
		var event wire.Event
		event, err = wire.DecodeEvent(message)
		if answer, ok := event.(*wire.Answer); ok {
			if dealt, ok := answer.Result.(*wire.Dealt); ok {
				return dealt, nil
			}
			break
		}
	}
	return nil, errors.New("no game was dealt")
}

func playNothing(link, *wire.Dealt) error { return nil }

// dropFast reports ten minutes of hard drops, as many as the server will follow.
func dropFast(l link, dealt *wire.Dealt) error {
	stage, err := dealt.Stage()
	for second := time.Duration(0); err == nil && second < 600; second++ {
		sent := stage.Bookmark()
		for range game.MaxInputsPerSecond {
			stage.Do(second*time.Second, game.HardDrop)
		}
		err = l.send(&wire.Played{Game: dealt.Game, Progress: stage.Bookmark().Since(sent)})
	}
	return err
}
