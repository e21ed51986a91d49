package server

import (
	"testing"
	"time"

	"github.com/sshtris/sshtris/internal/test/expect"
)

func TestSlackFollowsTheSpreadWithoutFlickering(t *testing.T) {
	var slack time.Duration
	for _, step := range []struct {
		name         string
		spread, want time.Duration // in milliseconds
	}{
		{"a steady connection", 11, 0},
		{"an unsteady one", 28, 35},
		{"a little more", 32, 35},
		{"a little less", 24, 35},
		{"much more", 40, 50},
		{"the limit", 400, 60},
		{"just steady", 9, 10},
		{"clearly steady", 8, 0},
	} {
		slack = nextSlack(slack, step.spread*time.Millisecond, steadySpread)
		expect.Equal(t, step.name, slack, step.want*time.Millisecond)
	}
}
