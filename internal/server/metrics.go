package server

import (
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/sshtris/sshtris/internal/door"
)

type metrics struct {
	registry     *prometheus.Registry
	refusals     *prometheus.CounterVec
	waits        *prometheus.CounterVec
	answers      prometheus.Histogram
	saves        prometheus.Histogram
	saveFailures prometheus.Counter
}

// newMetrics returns the metrics that a home and an edge both have.
func newMetrics(s *front) *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(registry)
	m := &metrics{
		registry: registry,
		refusals: add.NewCounterVec(prometheus.CounterOpts{Name: "sshtris_refusals_total", Help: "Clients refused or cut off."}, []string{"reason"}),
		waits: add.NewCounterVec(prometheus.CounterOpts{
			Name: "sshtris_slowed_seconds_total", Help: "Waits imposed on clients that went over a rate limit.",
		}, []string{"budget"}),
		answers: add.NewHistogram(prometheus.HistogramOpts{
			Name: "sshtris_key_to_output_seconds", Help: "From reading a key to having written its output.",
			Buckets: prometheus.ExponentialBuckets(25e-6, 2, 14),
		}),
	}
	m.gauge("sshtris_connections", "Connections that are logged in.", func() int { return s.door.Connections() })
	for _, reason := range door.Reasons {
		m.refusals.WithLabelValues(reason.String()) // so that each series starts at zero
	}
	for _, scope := range []door.Scope{door.OfConnection, door.OfAddress} {
		m.slowed(scope, 0)
	}
	return m
}

// addMetrics adds those of the arcade and its disk.
func (s *Server) addMetrics() {
	m := s.metrics
	add, gauge := promauto.With(m.registry), m.gauge
	gauge("sshtris_players", "Sessions that show a screen.", func() int { return s.arcade.Lobby().Online })
	gauge("sshtris_games", "Players who are in a game or a room.", func() int { return s.arcade.Lobby().Playing })
	gauge("sshtris_rooms", "Duels, rooms and royales.", func() int { return s.arcade.Lobby().Matches })
	gauge("sshtris_bots", "Bots that have a seat.", func() int { return s.arcade.Lobby().Bots })
	gauge("sshtris_waiting_results", "Results that wait in memory for the disk to take them.", func() int { return s.players.Retrying() })
	m.flag("sshtris_draining", "1 while admin drain is in force, and otherwise 0.", func() bool { return s.arcade.Draining() })
	m.countPanics(func() int64 { return s.panics.Load() + s.store.Panics() })
	s.addStorageMetrics(add)
	m.saves = add.NewHistogram(prometheus.HistogramOpts{
		Name: "sshtris_save_seconds", Help: "Writing a finished or suspended game.",
		Buckets: prometheus.ExponentialBuckets(500e-6, 2, 14),
	})
	m.saveFailures = add.NewCounter(prometheus.CounterOpts{Name: "sshtris_save_failures_total", Help: "Writes of a game that failed."})
}

func (m *metrics) gauge(name, help string, value func() int) {
	m.registry.MustRegister(prometheus.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, func() float64 { return float64(value()) }))
}

// flag adds a gauge that is 1 while something holds, and otherwise 0.
func (m *metrics) flag(name, help string, holds func() bool) {
	m.gauge(name, help, func() int {
		if holds() {
			return 1
		}
		return 0
	})
}

func (m *metrics) countPanics(count func() int64) {
	m.registry.MustRegister(prometheus.NewCounterFunc(prometheus.CounterOpts{Name: "sshtris_panics_total", Help: "Panics that the server has survived."},
		func() float64 { return float64(count()) }))
}

func (m *metrics) refused(reason door.Reason)  { m.refusals.WithLabelValues(reason.String()).Inc() }
func (m *metrics) answered(took time.Duration) { m.answers.Observe(took.Seconds()) }

func (m *metrics) slowed(scope door.Scope, wait time.Duration) {
	m.waits.WithLabelValues(string(scope)).Add(wait.Seconds())
}

func (m *metrics) saved(took time.Duration, err error) {
	m.saves.Observe(took.Seconds())
	if err != nil {
		m.saveFailures.Inc()
	}
}
