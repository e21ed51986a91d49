package region

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/sshtris/sshtris/internal/wire"
)

// A homeHeartbeat says that the home is there.
type homeHeartbeat struct {
	Home     string      `cbor:"1,keyasint"`
	Revision uint64      `cbor:"2,keyasint"` // of its registration
	Lobby    *wire.Lobby `cbor:"3,keyasint"`
}

// EdgeState is an edge's heartbeat.
type EdgeState struct {
	Process     string  `cbor:"1,keyasint"`
	Name        string  `cbor:"2,keyasint"` // of its machine and port
	Region      string  `cbor:"3,keyasint"`
	Release     Release `cbor:"4,keyasint"`
	Connections int     `cbor:"5,keyasint"`
	Waiting     int     `cbor:"6,keyasint"` // games that NATS has yet to take
	Stopped     bool    `cbor:"7,keyasint"`
}

func (h *Home) heartbeat(beat homeHeartbeat) {
	beat.Home = h.process
	_ = h.config.Conn.Publish(homeHeartbeats, encode(beat)) // Edges notice a missing heartbeat.
}

type heardEdge struct {
	EdgeState
	at time.Time
}

func (h *Home) hearEdge(message *nats.Msg) {
	edge, err := decode[EdgeState](message.Data)
	if err != nil {
		return
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	h.forgetEdgesLocked()
	_, known := h.edges[edge.Process]
	log := h.config.Log.With("region", edge.Region, "name", edge.Name, "version", edge.Release.Version)
	switch refused := mismatch(edge.Release, h.config.Release); {
	case refused != nil:
		if h.refusedEdge != edge.Process {
			log.Warn("an edge is refused", "err", refused)
		}
		h.refusedEdge = edge.Process
	case edge.Stopped:
		delete(h.edges, edge.Process)
		log.Info("an edge has stopped")
	case known || len(h.edges) < maxEdges:
		h.edges[edge.Process] = heardEdge{edge, time.Now()}
		if !known {
			log.Info("an edge has joined")
			signal(h.heartbeatNow)
		}
	}
}

func (h *Home) forgetEdgesLocked() {
	maps.DeleteFunc(h.edges, func(_ string, edge heardEdge) bool { return time.Since(edge.at) > edgeTimeout })
}

// Edges returns the edges that are there, by region and name.
func (h *Home) Edges() (edges []EdgeState) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.forgetEdgesLocked()
	heard := slices.SortedFunc(maps.Values(h.edges), func(a, b heardEdge) int {
		return cmp.Or(cmp.Compare(a.Region, b.Region), cmp.Compare(a.Name, b.Name), b.at.Compare(a.at))
	})
	for _, edge := range heard {
		edges = append(edges, edge.EdgeState)
	}
	// One that was killed is still remembered for a moment after it has started again.
	return slices.CompactFunc(edges, func(a, b EdgeState) bool { return a.Region == b.Region && a.Name == b.Name })
}

func (e *Edge) heartbeat(stopped bool) {
	c := &e.config
	state := EdgeState{
		Process: e.process, Name: c.Name, Region: c.Region, Release: c.Release,
		Connections: c.Connections(), Waiting: e.Waiting(), Stopped: stopped,
	}
	_ = c.Conn.Publish(edgeHeartbeats, encode(state)) // The home notices a missing heartbeat.
}

// hearHeartbeat follows the home's registration, and opens a tunnel to it if there is none.
// It returns only permanent errors.
func (e *Edge) hearHeartbeat(ctx context.Context, beat homeHeartbeat) error {
	if beat.Home != e.latestRegistration().Home || beat.Revision != e.revision {
		if err := e.readRegistration(ctx); isRefusal(err) {
			return err
		}
	}
	if beat.Home != e.latestRegistration().Home {
		return nil
	}
	e.mu.Lock()
	home := e.home
	e.lobby = beat.Lobby
	e.mu.Unlock()
	if home != nil && home.process != beat.Home {
		e.loseHome(home)
		home = nil
	}
	if home == nil {
		if err := e.dialHome(ctx, beat.Home); e.dialFailure.changed(err) && err != nil {
			e.config.Log.Warn("cannot open a tunnel to the home, and will keep trying", "err", err)
		}
	}
	return nil
}
