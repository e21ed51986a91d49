package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"github.com/sshtris/sshtris/internal/door"
	"github.com/sshtris/sshtris/internal/server"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/test/sshtest"
	"github.com/sshtris/sshtris/internal/wire/remote"
	"github.com/sshtris/sshtris/keys"
)

const notAMember = "Acme Arcade is private"

func private(c *server.Config) {
	c.ArcadeName, c.Members, c.MaxPerAddress = "Acme Arcade", new(keys.Members), 3
}

// withPrivateArcade runs a test against a lone server, and then through an edge.
func withPrivateArcade(t *testing.T, test func(*testing.T, *testServer)) {
	t.Parallel()
	t.Run("alone", func(t *testing.T) { withOneServer(t, test, private) })
	t.Run("edge", func(t *testing.T) {
		withRegions(t, 0, func(t *testing.T, r *regions) { test(t, r.testServer) }, private)
	})
}

func (s *testServer) invitation(flags string) string {
	return ask[struct{ Code string }](s, s.adminKey, "admin invite "+flags).Code
}

func (s *testServer) newMember(name string) ssh.Signer {
	key := sshtest.NewKey(s.t)
	s.prints(key, "join "+s.invitation(""), "Welcome to Acme Arcade")
	s.run(key, "name "+name)
	return key
}

// list replaces the members' file, as SIGHUP does.
func (s *testServer) list(lines ...string) {
	path := filepath.Join(s.dir, "members")
	expect.NoError(s.t, os.WriteFile(path, []byte(strings.Join(lines, "")), 0o600))
	members, err := keys.ReadMembers(path)
	expect.NoError(s.t, err)
	expect.NoError(s.t, s.SetMembers(members))
	time.Sleep(time.Second) // for an edge to hear
}

func authorized(key ssh.Signer) string { return string(ssh.MarshalAuthorizedKey(key.PublicKey())) }

func TestAStrangerLearnsOnlyTheNameAndHowToJoin(t *testing.T) {
	withPrivateArcade(t, func(t *testing.T, s *testServer) {
		s.newMember("annabel")
		lines := []string{"", "link", "link --json", "help join", "admin invite", "nonsense", "'", "who join", "-- join x"}
		for _, command := range ask[[]struct{ Usage string }](s, s.adminKey, "help") {
			if name := strings.Fields(command.Usage)[0]; name != "join" && name != "link" {
				lines = append(lines, name, name+" annabel --json")
			}
		}
		for _, key := range []ssh.Signer{sshtest.NewKey(t), nil} {
			stranger := s.connect(key)
			_, want, _ := stranger.Run("who")
			expect.Contains(t, want, notAMember, "ssh tetris.example.com join CODE")
			for _, line := range lines {
				stdout, stderr, status := stranger.Run(line)
				expect.Equal(t, line, fmt.Sprint(stdout, stderr, status), fmt.Sprint(want, 1))
			}
			stranger.Open("").WaitFor(notAMember)
			stdout, stderr, _ := stranger.Run(strings.Join(remote.Command(""), " "))
			expect.Contains(t, stderr, notAMember, "join CODE")
			expect.Equal(t, "lines for sshtris connect", strings.Count(stdout+stderr, "\n"), 1)
		}
		s.refuse(nil, "join "+s.invitation(""), "without an SSH key")
	})
}

func TestAnInvitationHasSoManyUsesAndSoLongALife(t *testing.T) {
	withOneServer(t, func(t *testing.T, s *testServer) {
		ann, late := sshtest.NewKey(t), sshtest.NewKey(t)
		twice, brief := s.invitation("--uses 2"), s.invitation("--for 1h")
		s.refuse(ann, "join AAAA-AAAA-AAAA", "wrong, used up or expired")
		s.prints(ann, "join "+strings.ToLower(strings.ReplaceAll(twice, "-", " "))+".", "Welcome")
		s.prints(ann, "join "+twice, "member already")
		s.restart()
		s.run(ann, "who")
		s.prints(sshtest.NewKey(t), "join ssh tetris.example.com join "+twice, "Welcome")
		s.refuse(late, "join "+twice, "used up")
		time.Sleep(time.Hour)
		for range 8 {
			s.refuse(late, "join "+brief, "expired")
		}
		s.refuse(late, "join "+s.invitation(""), "too many wrong codes")
		s.refuse(ann, "admin invite", "admins")
		if strings.Contains(s.logs.String(), twice[:9]) {
			t.Error("a code is in the log")
		}
	}, private)
}

func TestAnAdminListsMembersAndCancelsInvitations(t *testing.T) {
	withOneServer(t, func(t *testing.T, s *testServer) {
		ann, leaked := s.newMember("ann"), s.invitation("--uses 5")
		s.newMember("bob")
		s.asAdmin("remove-member bob")
		type row struct {
			Name   string
			Member bool
		}
		expect.Equal(t, "the players", ask[[]row](s, s.adminKey, "admin players"), []row{{"ann", true}, {"bob", false}})
		s.asAdmin("uninvite", "Cancelled 1 invitation.")
		s.refuse(sshtest.NewKey(t), "join "+leaked, "wrong, used up or expired")
		s.run(ann, "who")
	}, private)
}

func TestMembershipFollowsLinksAndRemoval(t *testing.T) {
	withPrivateArcade(t, func(t *testing.T, s *testServer) {
		desk, laptop, code := sshtest.NewKey(t), sshtest.NewKey(t), s.invitation("--uses 5")
		s.run(desk, "join "+code)
		s.run(desk, "name ann")
		s.prints(laptop, "link "+ask[struct{ Code string }](s, desk, "link").Code, "ann")
		atDesk, onLaptop := s.open(desk, ""), s.open(laptop, "")
		atDesk.WaitFor("ann")
		onLaptop.WaitFor("ann")

		s.run(laptop, "unlink "+fingerprintOf(desk))
		atDesk.WaitFor("no longer a member")
		s.refuse(desk, "me", notAMember)
		s.prints(laptop, "me", "ann")

		s.asAdmin("remove-member ann", "no longer a member", "invitation")
		onLaptop.WaitFor("no longer a member")
		s.refuse(laptop, "me", notAMember)
		s.refuse(laptop, "join "+code, "used up")
		s.refuse(s.adminKey, "admin remove-member ann", "is not a member")
		s.prints(laptop, "join "+s.invitation(""), "ann")
		s.prints(laptop, "forget --yes", "deleted")
		time.Sleep(time.Second)
		s.refuse(laptop, "me", notAMember)
	})
}

func TestTheMembersFileIsReloaded(t *testing.T) {
	withPrivateArcade(t, func(t *testing.T, s *testServer) {
		ann, phone, temp := sshtest.NewKey(t), sshtest.NewKey(t), sshtest.NewKey(t)
		expiring := `expiry-time="` + time.Now().Add(time.Minute).UTC().Format("20060102150405") + `Z" ` + authorized(temp)
		s.list(authorized(ann), expiring)
		s.run(ann, "name ann")
		s.run(phone, "link "+ask[struct{ Code string }](s, ann, "link").Code)
		linked, visiting := s.open(phone, ""), s.open(temp, "")
		linked.WaitFor("ann")
		s.refuse(s.adminKey, "admin remove-member ann", "--members")

		s.list(expiring)
		linked.WaitFor("no longer a member")
		s.refuse(ann, "me", notAMember)
		s.run(temp, "me")
		visiting.WaitForWithin("no longer a member", 3*time.Minute)
	})
}

func TestMembersAreNotLimitedByAddress(t *testing.T) {
	withPrivateArcade(t, func(t *testing.T, s *testServer) {
		for i := range 5 { // Strangers take no places either.
			s.connect(nil)
			s.open(s.newMember(fmt.Sprint("p", i)), "").WaitFor("Hello")
		}
		ann, bob := s.play(s.newMember("ann"), "duel"), s.play(s.newMember("bob"), "duel")
		bob.awaitRound()
		bob.throwMatch()
		time.Sleep(time.Second)
		if rating := ask[struct{ Rating float64 }](s, ann.key, "me").Rating; rating <= 1500 {
			t.Errorf("the winner's rating is %v", rating)
		}
	})
}

func TestJoiningWithoutASession(t *testing.T) {
	withRegions(t, 50*time.Millisecond, func(t *testing.T, r *regions) {
		s := r.testServer
		for _, join := range []func(door.Client, string) error{
			func(c door.Client, code string) error { return s.Join(t.Context(), c, code) },
			func(c door.Client, code string) error { return r.edges[0].Join(t.Context(), c, code) },
		} {
			for _, code := range []string{s.invitation(""), ask[struct{ Code string }](s, s.adminKey, "link").Code} {
				key := sshtest.NewKey(t)
				client := door.Client{Key: keys.Identify(key.PublicKey()), NeverAdmin: true}
				expect.Error(t, join(client, "' ; admin invite"), "wrong")
				expect.NoError(t, join(client, code))
				time.Sleep(time.Second)
				s.run(key, "me")
			}
		}
	}, private)
}

func TestTheNameIsOnTheMenuAndInEveryInvitation(t *testing.T) {
	withPrivateArcade(t, func(_ *testing.T, s *testServer) {
		ann := s.newMember("ann")
		s.play(ann, "", smallest).sees("Acme Arcade", "Hello, ann")
		s.play(ann, "room", smallest).reads("Invite to Acme Arcade:")
		s.asAdmin("invite", "invited to Acme Arcade")
		daily := s.play(ann, "play daily")
		daily.lose()
		daily.WaitFor("Saved as ann")
		s.prints(ann, "share", "Acme Arcade Daily 2000-01-01")
	})
}

func TestAPublicArcadeHasNoMembers(t *testing.T) {
	withOneServer(t, func(t *testing.T, s *testServer) {
		s.refuse(s.adminKey, "admin invite", "open to everyone")
		s.refuse(sshtest.NewKey(t), "join ABCDE", "room CODE")
	})
}

func TestSixtyPeopleBehindOneAddress(t *testing.T) {
	withOneServer(t, func(t *testing.T, s *testServer) {
		_, join := s.hostRoom()
		var screens []*sshtest.Screen
		for i := range 59 {
			client := s.connect(sshtest.NewKey(t))
			for range 3 {
				client.Open("room 00000").WaitFor("no room has that code")
			}
			screen := client.Open([]string{"play marathon", "bot 3", "royale", "duel", join}[i%5])
			screens = append(screens, screen)
			time.Sleep(100 * time.Millisecond)
		}
		var playing sync.WaitGroup
		for _, screen := range screens {
			playing.Go(func() {
				for i := range 60 { // twelve a second
					screen.Type([]string{"\x1b[D", "\x1b[C", "\x1b[A"}[i%3])
					time.Sleep(time.Second / 12)
				}
			})
		}
		playing.Wait()
		expect.Equal(t, "players", s.metric("players"), 60)
		expect.Equal(t, "seconds of waiting", s.slowed("connection")+s.slowed("address"), 0)
	}, func(c *server.Config) { c.MaxPerAddress = server.DefaultMaxPerAddress })
}
