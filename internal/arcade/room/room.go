// Package room owns the rules of a match: who sits in a room, its phases and
// rounds, who attacks whom, and who wins.
//
// A [Room] is a state machine. It has no lock, no clock and no goroutine, and it
// plays no game itself. [Room.Step] is told the time and one [Input], and returns
// the [Effect]s that its caller must carry out. Every other method only reads.
// A room's whole course follows from its seed and its timed inputs.
package room

import (
	"math/rand/v2"
	"slices"
	"time"

	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
)

const maxNews = 4 // lines

// Room is people and bots who play rounds together.
type Room struct {
	formatID wire.Format
	format   *format
	code     string
	terms    wire.Terms
	random   *rand.Rand

	seats      []*seat // in order of arrival
	absent     []*seat // kept for people who have gone, the latest last
	owner      *seat   // the host, whenever they are connected
	lastSeat   wire.SeatID
	news       []wire.News
	lastNews   int
	phase      wire.Phase
	until      time.Time // when the phase moves on by itself; zero if it does not
	calledOff  bool
	draining   bool
	round      round
	match      match
	series     series
	knockout   *knockout     // the series, if it is one
	lastSeries *store.Series // to be finished

	// These are of a lasting room.
	name    string
	ownerID uint64
	season  wire.Season

	*step
}

// A step is what lasts for one Step. A room shares it with the rooms of its knockout's matches.
type step struct {
	now     time.Time
	effects []Effect
	changed bool
}

// Input is something that happens to a room.
type Input interface {
	apply(*Room) error
}

// New returns an empty room. Only a format with a host has a code.
func New(id wire.Format, code string, seed uint64) *Room {
	f := &formats[id]
	return &Room{
		step: new(step), formatID: id, format: f, code: code,
		terms: wire.Terms{FirstTo: f.firstTo}, random: rand.New(rand.NewPCG(seed, 0)),
	}
}

// Step applies an input. An error is a refusal, in words for the player whose
// input it was, and the room is then unchanged.
func (r *Room) Step(now time.Time, input Input) ([]Effect, error) {
	r.now, r.effects, r.changed = now, nil, false
	err := input.apply(r)
	if r.inKnockout() {
		r.advanceKnockout()
	}
	if r.changed {
		r.emit(Changed{})
	}
	return r.effects, err
}

func (r *Room) emit(effect Effect) { r.effects = append(r.effects, effect) }

// enter begins a phase, which lasts for a time or, given 0, until something ends it.
func (r *Room) enter(phase wire.Phase, lasts time.Duration) {
	r.phase, r.until, r.changed = phase, time.Time{}, true
	if lasts > 0 {
		r.until = r.now.Add(lasts)
	}
}

func (r *Room) announce(text string) {
	if r.phase == wire.Closed { // The reason for closing stays the last word.
		return
	}
	if len(r.news) == maxNews {
		r.news = slices.Delete(r.news, 0, 1)
	}
	r.lastNews++
	r.news = append(r.news, wire.News{Number: r.lastNews, Text: text})
	// During a round everyone reads the room several times a second anyway.
	r.changed = r.changed || r.phase != wire.Playing
}

// Void closes the room with nothing recorded. People stay in their seats to read why.
type Void struct{ Why string }

func (in Void) apply(r *Room) error {
	r.close(in.Why)
	return nil
}

func (r *Room) close(why string) {
	if r.phase == wire.Closed {
		return
	}
	r.announce(why)
	r.enter(wire.Closed, 0)
	r.forgetAbsent(0)
	for _, s := range r.seats {
		s.matchRoom = nil
	}
	for _, s := range slices.Clone(r.seats) {
		if !s.connected() {
			r.remove(s)
		}
	}
}
