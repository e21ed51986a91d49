package e2e

import (
	"compress/gzip"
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

func TestAStoredNameThatIsNowRefusedWorksWithEveryAdminCommand(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		for _, name := range s.startWithRefusedNames() {
			key := sshtest.KeyFrom(t, name)
			p := s.play(key, "play marathon")
			p.lose()
			p.sees("Saved as " + name)
			s.prints(nil, "scores marathon", " "+name+" ")
			s.asAdmin("player --json -- "+name, `{"name":"`+name+`"`)
			s.asAdmin("kick -- "+name, "ended: 1")
			s.asAdmin("ban --for 2d -- "+name+" a rude name", "Banned "+name+" until")
			s.refuse(key, "me", "UTC: a rude name")
			s.asAdmin("unban -- " + name)
			s.asAdmin("reset-rating -- "+name, name)
			s.asAdmin("purge -- "+name, name)
			expect.Equal(t, "rows", len(s.namesOn("marathon")), 0)
			s.asAdmin("rename --lock -- "+name+" "+name, "locked")
			s.asAdmin("rename -- " + name + " renamed")
			s.prints(key, "me", "renamed")
			s.run(key, "forget --yes")
		}
	})
}

func TestAStoredNameThatIsReadAsAFlagIsNeverIgnoredInSilence(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		s.startWithRefusedNames()
		for _, name := range []string{"-h", "--help", "--json", "--", "--for", "--lock"} {
			for _, command := range []string{"kick", "ban", "unban", "player", "rename", "reset-rating", "purge"} {
				s.refuse(s.adminKey, "admin "+command+" "+name, "admin "+command+" -- "+name)
			}
		}
		if _, stderr, _ := s.connect(s.adminKey).Run("admin ban -- nobody"); !strings.HasSuffix(stderr, "admin who shows\n") {
			t.Errorf("a -- that only ends the flags was taken for a name: %s", stderr)
		}
		s.asAdmin("bans", "Nobody")
		s.asAdmin("help ban", "ban TARGET")
		s.asAdmin("ban --json Administrator", `{"message":"Banned Administrator`)
	})
}
