//go:build unix

package process

import (
	"fmt"
	"testing"

	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/test/sshtest"
)

func TestARoomSurvivesAKill(t *testing.T) {
	t.Parallel()
	dir, annsKey, bobsKey := t.TempDir(), sshtest.NewKey(t), sshtest.NewKey(t)
	p := serve(t, dir)
	ann, bob := p.connect(annsKey), p.connect(bobsKey)
	run(t, ann, "name ann")
	run(t, bob, "name bob")
	host := ann.Open("room --name friday")
	host.WaitFor("1 OF 16 SEATS")
	loser := bob.Open("room friday")
	host.WaitFor("bob joined")
	host.Type("\r")
	loser.WaitFor("get ready")
	shown(loser, ` 0:(0[1-9]|[1-5]\d) `) // The clock runs, so keys count.
	loser.Type(topOut)
	host.WaitFor("YOU WIN")
	expect.Equal(t, "rows in the table", len(ask[printedRoom](t, bob, "room friday").Standings), 2)
	p.kill()

	p = serve(t, dir)
	p.connect(annsKey).Open("").WaitFor("ann is back")
	expect.Equal(t, "the room", fmt.Sprint(ask[printedRoom](t, p.connect(bobsKey), "room friday")), "{[{ann 1 false} {bob 0 true}] [{ann 1} {bob 0}]}")
	p.stop()
}

type printedRoom struct {
	Players []struct {
		Name string
		Wins int
		Away bool
	}
	Standings []struct {
		Name   string
		Points int
	}
}
