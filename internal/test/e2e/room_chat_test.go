package e2e

import (
	"testing"
	"time"
)

func TestAPlayerWhomALastingRoomBarsCannotChatInItAsAViewer(t *testing.T) {
	withOneServer(t, func(_ *testing.T, s *testServer) {
		ann, bob := s.keyNamed("ann"), s.keyNamed("bob")
		s.run(ann, "room --name friday")
		host, pest := s.play(ann, "room friday"), s.play(bob, "room friday")
		host.press(up + "x" + enter)
		pest.sees("removed you")
		host.press("q")
		time.Sleep(time.Hour) // The empty room closes, and only the store has the ban.

		host = s.play(ann, "room friday")
		viewer := s.play(bob, "watch ann")
		viewer.say("let me in")
		host.say("secret")
		host.WaitFor("ann: secret")
		host.seesNo("let me in")
		viewer.seesNo("secret")
	})
}
