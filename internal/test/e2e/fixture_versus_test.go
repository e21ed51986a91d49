package e2e

import (
	"fmt"
	"regexp"
	"time"

	"github.com/sshtris/sshtris/internal/arcade/room"
)

// duellists returns ann and bob as their first round begins.
func (s *testServer) duellists() (ann, bob *player) {
	s.t.Helper()
	ann, bob = s.play(s.keyNamed("ann"), "duel"), s.play(s.keyNamed("bob"), "duel")
	ann.awaitRound()
	return ann, bob
}

func (p *player) awaitRound() {
	p.t.Helper()
	p.WaitFor("get ready")
	p.letPass(room.Countdown)
}

// throwMatch loses two rounds, and waits until the result takes keys.
func (p *player) throwMatch() {
	p.t.Helper()
	p.lose()
	p.awaitRound()
	p.lose()
	p.letPass(time.Second)
	p.sees("YOU LOSE")
}

// ratings writes the duel leaderboard on one line.
func (s *testServer) ratings() string {
	s.t.Helper()
	s.settle()
	return fmt.Sprint(ask[[]struct {
		Name   string
		Rating float64
	}](s, nil, "scores duel"))
}

func (s *testServer) hasRatings(want string) {
	s.t.Helper()
	if got := s.ratings(); got != want {
		s.t.Errorf("the ratings are %s, want %s", got, want)
	}
}

const annBeatBob = "[{ann 1662.31} {bob 1337.69}]"

// annBeatsBob returns the two at the end of a rated duel.
func (s *testServer) annBeatsBob() (ann, bob *player) {
	s.t.Helper()
	ann, bob = s.duellists()
	bob.throwMatch()
	s.hasRatings(annBeatBob)
	return ann, bob
}

var invitation = regexp.MustCompile(`ssh -t tetris\.example\.com (room [A-Z2-9]+)`)

// hostRoom opens a room for ann, and returns the command in its invitation.
func (s *testServer) hostRoom() (ann *player, join string) {
	s.t.Helper()
	ann = s.play(s.keyNamed("ann"), "room")
	match := invitation.FindStringSubmatch(ann.Text())
	if match == nil {
		s.t.Fatalf("there is no invitation:\n%s", ann.Text())
	}
	return ann, match[1]
}
