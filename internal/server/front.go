package server

import (
	"sync/atomic"

	"github.com/sshtris/sshtris/internal/door"
	"github.com/sshtris/sshtris/internal/door/gate"
	"github.com/sshtris/sshtris/internal/panics"
)

// A front is the part that faces players: the gate, and the screens behind it. A
// [Server] and an [Edge] each have one.
type front struct {
	config    Config
	gate      *gate.Gate
	rates     *door.Rates
	connect   Connector
	metrics   *metrics
	panics    atomic.Int64
	admins    admins
	bans      bans
	ofMatches string // tells a player what the server's stop does to matches
}

func (s *front) open(config Config, handle func(*gate.Session) int) (err error) {
	config.Log = panics.Counting(config.Log, &s.panics)
	s.config, s.metrics = config, newMetrics(s)
	s.rates = door.NewRates(config.MaxPerAddress > 0, s.metrics.slowed)
	s.gate, err = gate.New(gate.Config{
		Host:           config.Host,
		Version:        "sshtris_" + config.Version,
		MaxConnections: config.MaxPlayers,
		MaxPerAddress:  config.MaxPerAddress,
		ProxyProtocol:  config.ProxyProtocol,
		Rates:          s.rates,
		Log:            config.Log,
		Admit:          s.bans.admit,
		Privileged:     s.admins.Has,
		Refused:        s.metrics.refused,
		Handle:         handle,
	})
	s.bans.admins, s.bans.gate = &s.admins, s.gate
	return err
}

func (s *front) connectBy(direct Connector) {
	s.connect = direct
	if s.config.WrapLink != nil {
		s.connect = s.config.WrapLink(direct)
	}
}
