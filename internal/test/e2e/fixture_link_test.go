package e2e

import (
	"slices"
	"sync/atomic"

	"golang.org/x/crypto/ssh"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/arcade"
	"github.com/sshtris/sshtris/internal/server"
	"github.com/sshtris/sshtris/internal/test/linktest"
	"github.com/sshtris/sshtris/internal/wire"
)

// wrapLink taps each session's link, and makes it slow if the network is.
func (s *testServer) wrapLink(direct server.Connector) server.Connector {
	return func(peer arcade.Peer) (wire.Link, error) {
		link, err := s.overNetwork(direct, peer)
		if err != nil {
			return nil, err
		}
		tap := linktest.NewTap(link)
		s.mu.Lock()
		defer s.mu.Unlock()
		s.taps[peer.Account.Key] = append(s.taps[peer.Account.Key], tap)
		return tap, nil
	}
}

func (s *testServer) overNetwork(direct server.Connector, peer arcade.Peer) (wire.Link, error) {
	if s.network.Delay == 0 {
		return direct(peer)
	}
	return s.network.Link(peer.Wake, func(wake func()) (wire.Link, error) {
		peer.Wake = wake
		return direct(peer)
	})
}

// settle lets the server act on all that it has been sent. In process that takes no time.
func (s *testServer) settle() { s.network.Settle() }

// gameOf returns the game that the newest of a key's playing sessions has, or
// false if none is playing.
func (s *testServer) gameOf(key ssh.Signer) (snapshot game.Snapshot, playing bool) {
	s.settle()
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, tap := range slices.Backward(s.taps[accountOf(key).Key]) {
		if snapshot, playing = tap.Game(); playing {
			break
		}
	}
	return snapshot, playing
}

// A panickingLink panics at the next key in a game, once it is armed.
type panickingLink struct {
	wire.Link
	armed *atomic.Bool
}

func (l panickingLink) Send(request wire.Request) {
	if _, ok := request.(*wire.Played); ok && l.armed.Swap(false) {
		panic("tripped")
	}
	l.Link.Send(request)
}
