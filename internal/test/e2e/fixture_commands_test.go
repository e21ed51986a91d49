package e2e

import (
	"encoding/json"
	"strings"
	"testing/synctest"
	"time"

	"golang.org/x/crypto/ssh"

	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/test/sshtest"
)

// The JSON is a public interface, so the tests spell it out for themselves.
type (
	printedTotals struct {
		Mode   string `json:"mode"`
		Score  int    `json:"score"`
		Lines  int    `json:"lines"`
		Pieces int    `json:"pieces"`
		MS     int    `json:"ms"`
	}
	printedResult struct {
		printedTotals
		Ranked   bool      `json:"ranked"`
		Unranked string    `json:"unranked"`
		At       time.Time `json:"at"`
		Replay   string    `json:"replay"`
	}
	printedRow struct {
		printedResult
		Rank int    `json:"rank"`
		Name string `json:"name"`
	}
	printedReplay struct {
		printedTotals
		Board []string `json:"board"`
	}
	printedPlayer struct {
		Name      string                   `json:"name"`
		Guest     bool                     `json:"guest"`
		Keys      []string                 `json:"keys"`
		Games     int                      `json:"games"`
		Rating    float64                  `json:"rating"`
		Suspended []string                 `json:"suspended"`
		Best      map[string]printedResult `json:"best"`
		Recent    []printedResult          `json:"recent"`
	}
)

// runFrom runs a text command on a connection of its own. It returns once the
// server has seen that go, so its place is free for the next.
func (s *testServer) runFrom(addr string, key ssh.Signer, command string) (stdout, stderr string, status int) {
	s.t.Helper()
	s.settle()
	client := s.connectFrom(addr, key)
	defer synctest.Wait()
	defer client.Cut()
	return client.Run(command)
}

// run runs a text command that must succeed.
func (s *testServer) run(key ssh.Signer, command string) string {
	s.t.Helper()
	stdout, stderr, status := s.runFrom(usualAddress, key, command)
	if status != 0 {
		s.t.Fatalf("%s: status %d: %s", command, status, stderr)
	}
	return stdout
}

// refuse runs a text command that must fail, with a message that holds want.
func (s *testServer) refuse(key ssh.Signer, command, want string) {
	s.t.Helper()
	if stdout, stderr, status := s.runFrom(usualAddress, key, command); status <= 0 || stdout != "" || !strings.Contains(stderr, want) {
		s.t.Errorf("%s: status %d, stdout %q, stderr %q; want a failure that says %q", command, status, stdout, stderr, want)
	}
}

// admits reports whether a command from an address is run.
func (s *testServer) admits(addr string, key ssh.Signer) bool {
	s.t.Helper()
	_, _, status := s.runFrom(addr, key, "who")
	return status == 0
}

// prints checks that a text command's output holds every phrase.
func (s *testServer) prints(key ssh.Signer, command string, phrases ...string) {
	s.t.Helper()
	expect.Contains(s.t, s.run(key, command), phrases...)
}

func (s *testServer) asAdmin(command string, phrases ...string) {
	s.t.Helper()
	s.prints(s.adminKey, "admin "+command, phrases...)
}

// ask runs a command with --json.
func ask[T any](s *testServer, key ssh.Signer, command string) (answer T) {
	s.t.Helper()
	expect.NoError(s.t, json.Unmarshal([]byte(s.run(key, command+" --json")), &answer))
	return answer
}

func (s *testServer) recordsOf(key ssh.Signer) printedPlayer {
	s.t.Helper()
	return ask[printedPlayer](s, key, "me")
}

func (s *testServer) lastGame(key ssh.Signer) printedResult {
	s.t.Helper()
	recent := s.recordsOf(key).Recent
	if len(recent) == 0 {
		s.t.Fatal("the player has no games")
	}
	return recent[0]
}

// namesOn lists a leaderboard from the top.
func (s *testServer) namesOn(board string) (names []string) {
	s.t.Helper()
	for _, row := range ask[[]printedRow](s, nil, "scores "+board) {
		names = append(names, row.Name)
	}
	return names
}

// keyNamed returns the key of a new player with a name.
func (s *testServer) keyNamed(name string) ssh.Signer {
	s.t.Helper()
	key := sshtest.NewKey(s.t)
	s.run(key, "name "+name)
	return key
}

func (s *testServer) linkCode(key ssh.Signer) string {
	s.t.Helper()
	return ask[struct{ Code string }](s, key, "link").Code
}

// replayOf plays a result's recording, and checks that it gives that result.
func (s *testServer) replayOf(result printedResult) printedReplay {
	s.t.Helper()
	return s.replayAs(nil, result)
}

func (s *testServer) replayAs(key ssh.Signer, result printedResult) printedReplay {
	s.t.Helper()
	replay := ask[printedReplay](s, key, "replay "+result.Replay)
	if replay.printedTotals != result.printedTotals {
		s.t.Errorf("the replay gives %+v, but %+v is stored", replay.printedTotals, result.printedTotals)
	}
	return replay
}
