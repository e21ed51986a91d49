package e2e

import (
	"bytes"
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/test/sshtest"
)

type printedExport struct {
	printedPlayer
	Settings map[string]string `json:"settings"`
	Replays  []struct {
		printedResult
		Recordings [][]byte `json:"recordings"`
	} `json:"replays"`
	SuspendedGames []struct {
		printedTotals
		Recording []byte `json:"recording"`
	} `json:"suspended_games"`
}

// storingNothing checks that the database's file is the same after do as before.
func (s *testServer) storingNothing(do func()) {
	s.t.Helper()
	read := func() []byte {
		file, err := os.ReadFile(s.database())
		expect.NoError(s.t, err)
		return file
	}
	before := read()
	if do(); !bytes.Equal(read(), before) {
		s.t.Error("something was stored")
	}
}

func TestMerelyConnectingStoresNothing(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		key := sshtest.NewKey(t)
		s.storingNothing(func() {
			for _, command := range []string{"me", "scores classic", "settings", "export", "link", "who", "help"} {
				s.run(key, command)
			}
			p := s.play(key, "")
			for _, label := range []string{"Sprint", "Daily", "Leaderboards", "Your records", "Settings", "Help"} {
				p.pick(label)
				p.letPass(3 * time.Second)
				p.press("q")
			}
			p.hangUp()
		})
		me := s.recordsOf(key)
		if me.Guest || me.Name == "player" || me.Rating != 1500 || !slices.Equal(me.Keys, []string{fingerprintOf(key)}) {
			t.Errorf("a new player is %+v", me)
		}
	})
}

func TestAGuestPlaysAndIsToldHowToKeepScores(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		s.storingNothing(func() {
			p := s.play(nil, "")
			p.sees("guest", "ssh-keygen")
			p.pick("Classic")
			p.press(" q")
			p.sees("Resume")
			p.press(enter)
			p.lose()
			p.sees("GAME OVER", "Not saved", "ssh-keygen")
			p.press("q")
			p.pick("Your records")
			p.sees("Classic", "1 game")
			p.hangUp()
			p.sees("ssh-keygen")
		})
		if me := s.recordsOf(nil); !me.Guest || me.Games != 0 || len(me.Keys) != 0 {
			t.Errorf("a guest is %+v", me)
		}
		for _, command := range []string{"name ada", "link", "link ABCDE-FGHJK", "unlink x", "export", "forget --yes", "settings ghost off"} {
			s.refuse(nil, command, "ssh-keygen")
		}
	})
}

func TestRenamingByCommand(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		ada, other := sshtest.NewKey(t), sshtest.NewKey(t)
		s.loseGame(ada, "classic")
		p := s.play(ada, "")
		s.prints(ada, "name Ada_1-x", "Ada_1-x")
		p.sees("Ada_1-x")
		if names := s.namesOn("classic"); !slices.Equal(names, []string{"Ada_1-x"}) {
			t.Errorf("the board lists %v", names)
		}
		for name, why := range map[string]string{
			"ADA_1-X": "taken", "a": "2 to 16", strings.Repeat("a", 17): "2 to 16", "zoë": "ASCII", "'a b'": "letters", "admin": "admin",
		} {
			s.refuse(other, "name "+name, why)
		}
		s.run(ada, "name ADA_1-X")
		s.run(ada, "name "+strings.Repeat("a", 16))
		s.run(other, "name ada_1-x")
	})
}

func TestRenamingOnScreen(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		s.run(sshtest.NewKey(t), "name ada")
		p := s.play(sshtest.NewKey(t), "")
		p.pick("Change name")
		p.press("ADA" + enter)
		p.sees("taken")
		p.press("\x7f\x7f\x7fJaq_h" + enter) // elsewhere j, q and h are commands
		p.sees("You are now Jaq_h", "Leaderboards")

		p.pick("Change name")
		p.press("other\x1b")
		p.letPass(time.Second)
		p.sees("Leaderboards")
		if name := s.recordsOf(p.key).Name; name != "Jaq_h" {
			t.Errorf("the name is %q", name)
		}
	})
}

func TestANameCanBePasted(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		p := s.play(sshtest.NewKey(t), "")
		p.pick("Change name")
		p.press(pasted("grace"))
		p.press(enter)
		p.sees("You are now grace")
	})
}

func TestLinkingKeepsTheBetterRecords(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		desk, laptop := sshtest.NewKey(t), sshtest.NewKey(t)
		s.run(desk, "name ada")
		s.run(desk, "settings das 100")
		playWell := func(key ssh.Signer, mode string) printedResult {
			p := s.play(key, "play "+mode)
			p.place(30)
			p.topOut()
			return s.lastGame(key)
		}
		earlierDaily := s.loseGame(laptop, "daily")
		playWell(desk, "daily")
		s.loseGame(desk, "marathon")
		betterMarathon := playWell(laptop, "marathon")

		s.prints(desk, "link", "ssh tetris.example.com link ")
		s.prints(laptop, "link "+strings.ToLower(s.linkCode(desk))+" --yes", "ada")
		s.restart()
		for _, key := range []ssh.Signer{desk, laptop} {
			me := s.recordsOf(key)
			if me.Name != "ada" || len(me.Keys) != 2 || me.Games != 4 || me.Best["marathon"] != betterMarathon || me.Best["daily"] != earlierDaily {
				t.Errorf("the linked player is %+v", me)
			}
			s.prints(key, "settings das", "100")
		}
		if names := s.namesOn("marathon"); !slices.Equal(names, []string{"ada"}) {
			t.Errorf("the board lists %v", names)
		}
	})
}

func TestALinkCodeIsShortLivedAndWorksOnce(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		owner, second, third := sshtest.NewKey(t), sshtest.NewKey(t), sshtest.NewKey(t)
		replaced, code := s.linkCode(owner), s.linkCode(owner)
		s.refuse(second, "link "+replaced, "wrong, used or expired")
		s.refuse(owner, "link "+code, "came from this key")
		time.Sleep(9 * time.Minute)
		s.run(second, "link "+code)
		s.refuse(third, "link "+code, "wrong, used or expired")

		code = s.linkCode(owner)
		time.Sleep(10*time.Minute + time.Second)
		s.refuse(third, "link "+code, "wrong, used or expired")
		if keys := s.recordsOf(owner).Keys; len(keys) != 2 {
			t.Errorf("the player's keys are %v", keys)
		}
	})
}

func TestWrongLinkCodesAreLimitedForAnAddress(t *testing.T) {
	withOneServer(t, func(t *testing.T, s *testServer) {
		code, key := s.linkCode(sshtest.NewKey(t)), sshtest.NewKey(t)
		const burst = 300
		for wrong, refused := 0, false; !refused; { // Keys cost nothing, so the guesser keeps making new ones.
			guesser := s.connect(sshtest.NewKey(t))
			for range 8 {
				_, stderr, _ := guesser.Run("link AAAAA-AAAAA")
				if refused = strings.Contains(stderr, "too many"); refused && wrong < burst || wrong > burst+10 {
					t.Fatalf("guess %d was told %q", wrong, stderr)
				}
				wrong++
			}
			guesser.Cut()
		}
		s.refuse(key, "link "+code, "too many")
		if _, stderr, _ := s.connectFrom("192.0.2.2", key).Run("link AAAAA-AAAAA"); !strings.Contains(stderr, "wrong, used or expired") {
			t.Errorf("another address is told %q", stderr)
		}
		time.Sleep(time.Minute)
		s.run(key, "link "+code)
	}, limitingAddresses)
}

func TestUnlinkNeverRemovesTheLastKey(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		kept, lost := sshtest.NewKey(t), sshtest.NewKey(t)
		unlink := func(key ssh.Signer) string { return "unlink " + fingerprintOf(key) }
		s.run(lost, "name ada")
		s.loseGame(lost, "classic")
		s.refuse(kept, unlink(lost), "not one of your keys")
		s.run(kept, "link "+s.linkCode(lost))

		code, open := s.linkCode(lost), s.play(lost, "")
		s.run(kept, unlink(lost))
		open.seesNo("ada")
		s.refuse(sshtest.NewKey(t), "link "+code, "wrong, used or expired")
		s.refuse(kept, unlink(kept), "last key")
		if me := s.recordsOf(kept); me.Name != "ada" || me.Games != 1 || len(me.Keys) != 1 {
			t.Errorf("the key that stayed is %+v", me)
		}
		if me := s.recordsOf(lost); me.Name == "ada" || me.Games != 0 {
			t.Errorf("the unlinked key is %+v", me)
		}
	})
}

func TestExportGivesEverythingAndForgetDeletesIt(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		key := sshtest.NewKey(t)
		s.run(key, "name ada")
		s.run(key, "settings theme light")
		result := s.loseGame(key, "classic")
		p := s.play(key, "play zen")
		p.press("  ")
		p.hangUp()

		var all printedExport
		expect.NoError(t, json.Unmarshal([]byte(s.run(key, "export")), &all))
		if all.Name != "ada" || all.Best["classic"] != result || all.Settings["theme"] != "light" || len(all.Replays) != 1 || len(all.SuspendedGames) != 1 {
			t.Fatalf("the export is %+v", all)
		}
		for pieces, recording := range map[int]game.Recording{result.Pieces: all.Replays[0].Recordings[0], 2: all.SuspendedGames[0].Recording} {
			stage, err := recording.Play()
			expect.NoError(t, err)
			if got := stage.Result().Pieces; got != pieces {
				t.Errorf("an exported recording places %d pieces, want %d", got, pieces)
			}
		}

		s.storingNothing(func() { s.refuse(key, "forget", "forget --yes") })
		s.prints(key, "forget --yes", "deleted")
		s.restart()
		all = ask[printedExport](s, key, "export")
		if all.Name == "ada" || all.Games+len(all.Best)+len(all.Replays)+len(all.Suspended) != 0 || all.Settings["theme"] != "auto" {
			t.Errorf("after forget the export is %+v", all)
		}
		if names := s.namesOn("classic"); len(names) != 0 {
			t.Errorf("the board still lists %v", names)
		}
		s.refuse(nil, "replay "+result.Replay+" --json", "no replay")
		s.run(sshtest.NewKey(t), "name ada")
	})
}

func TestForgettingIsNotUndoneByAnOpenGame(t *testing.T) {
	for name, end := range map[string]func(*player){"suspended": (*player).hangUp, "finished": (*player).lose} {
		t.Run(name, func(t *testing.T) {
			withServer(t, func(t *testing.T, s *testServer) {
				p := s.play(s.keyNamed("ann"), "play marathon")
				p.place(2)
				s.run(p.key, "forget --yes")
				end(p)
				s.restart()
				stats := ask[struct {
					Players int `json:"stored_players"`
				}](s, s.adminKey, "admin stats")
				expect.Equal(t, "stored players", stats.Players, 0)
			})
		})
	}
}

func TestForgettingSaysWhatIsKeptAndReachesEveryOpenMenu(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		ann, laptop := s.keyNamed("ann"), sshtest.NewKey(t)
		s.run(laptop, "link "+s.linkCode(ann))
		s.loseGame(ann, "daily")
		menu := s.play(ann, "")
		menu.sees("Hello, ann")
		s.prints(laptop, "forget --yes", "except a note that today's Daily try is spent")
		menu.WaitFor("Your data has been deleted")
		menu.sees("Play your first game")
		menu.seesNo("Hello, ann")
	})
}
