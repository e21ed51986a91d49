package e2e

import (
	"compress/gzip"
	"encoding/json"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/test/sshtest"
)

func TestANameLikeAFlagOrLikeTheStaffIsRefused(t *testing.T) {
	withServer(t, func(_ *testing.T, s *testServer) {
		ann := s.play(s.keyNamed("ann"), "")
		for name, why := range map[string]string{
			"-h": "cannot begin with -", "--json": "cannot begin with -",
			"Administrator": "would pass for", "moderator": "would pass for", "sshtris": "would pass for",
		} {
			s.refuse(ann.key, "name -- "+name, why)
			s.refuse(s.adminKey, "admin rename -- ann "+name, why)
			ann.pick("Change name")
			ann.press(name + enter)
			ann.reads(why)
			ann.hangUp()
			ann = s.play(ann.key, "")
			ann.sees("Hello, ann")
		}
	})
}

// startWithRefusedNames restarts on a database in which the release of store
// format 1 gave each of some names, all refused today, to its sshtest.KeyFrom.
func (s *testServer) startWithRefusedNames() (names []string) {
	t := s.t
	file, err := os.Open("testdata/refused-names.db.gz")
	expect.NoError(t, err)
	defer func() { expect.NoError(t, file.Close()) }()
	unzipped, err := gzip.NewReader(file)
	expect.NoError(t, err)
	database, err := io.ReadAll(unzipped)
	expect.NoError(t, err)
	s.stop()
	expect.NoError(t, os.WriteFile(s.database(), database, 0o600))
	s.start()
	return strings.Fields("-h --help --json -- --for --lock Administrator")
}

func TestAStoredNameThatLooksLikeAFlagIsMigrated(t *testing.T) {
	withOneServer(t, func(t *testing.T, s *testServer) {
		for _, was := range s.startWithRefusedNames() {
			key := sshtest.KeyFrom(t, was)
			var me struct{ Name string }
			expect.NoError(t, json.Unmarshal([]byte(s.run(key, "me --json")), &me))
			s.asAdmin("player --json "+me.Name, `{"name":"`+me.Name+`"`)
			s.asAdmin("ban "+me.Name+" a rude name --for 2d", "Banned "+me.Name+" until")
			s.refuse(key, "me", "UTC: a rude name")
		}
	})
}
