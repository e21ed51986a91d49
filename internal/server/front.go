package server

import (
	"sync/atomic"

	"github.com/sshtris/sshtris/internal/door"
	"github.com/sshtris/sshtris/internal/door/ssh"
	"github.com/sshtris/sshtris/internal/door/web"
	"github.com/sshtris/sshtris/internal/panics"
)

// A front is the part that faces players: the door, and the screens behind it. A
// [Server] and an [Edge] each have one.
type front struct {
	config    Config
	door      *door.Door
	ssh       *ssh.Server
	web       *web.Server // nil unless the browser door is on
	connect   Connector
	stranger  func(door.Visitor) int // serves someone who is banned, or is not a member
	name      atomic.Pointer[string] // of the arcade
	metrics   *metrics
	panics    atomic.Int64
	ofMatches string // tells a player what the server's stop does to matches
}

func (s *front) open(config Config, handle func(door.Console) int, stranger func(door.Visitor) int) (err error) {
	config.Log = panics.Counting(config.Log, &s.panics)
	s.config, s.metrics, s.stranger = config, newMetrics(s), stranger
	s.name.Store(&config.ArcadeName)
	s.door, err = door.New(door.Config{
		MaxConnections: config.MaxPlayers, MaxPerAddress: config.MaxPerAddress,
		Log: config.Log, Refused: s.metrics.refused, Slowed: s.metrics.slowed,
	})
	if err != nil {
		return err
	}
	s.openWeb(handle)
	s.ssh, err = ssh.New(ssh.Config{
		Door: s.door, Host: config.Host, Version: "sshtris_" + config.Version, ProxyProtocol: config.ProxyProtocol,
		Log: config.Log, Handle: handle, HandleStranger: stranger, OpenToBanned: asksAboutOwnData,
	})
	return err
}

func (s *front) connectBy(direct Connector) {
	s.connect = direct
	if s.config.WrapLink != nil {
		s.connect = s.config.WrapLink(direct)
	}
}
