package e2e

import (
	"testing"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/test/sshtest"
)

func TestABanHidesRowsWhileItLasts(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		ann, _ := s.annBeatsBob()
		s.loseGame(ann.key, "marathon")
		lobby := s.play(s.keyNamed("cat"), "", smallest)
		lobby.pick("Lobby")
		lobby.press(right + right)
		listed := func(want bool) {
			t.Helper()
			names, ratings := []string(nil), "[{bob 1337.69}]"
			if want {
				names, ratings = []string{"ann"}, annBeatBob
			}
			for _, board := range []string{"marathon", "marathon --week", "marathon --today"} {
				expect.Equal(t, board, s.namesOn(board), names)
			}
			s.hasRatings(ratings)
			if lobby.letPass(3 * time.Second); want {
				lobby.sees("ann")
			} else {
				lobby.sees("None yet")
			}
		}
		listed(true)
		s.asAdmin("ban ann")
		listed(false)
		s.asAdmin("unban ann")
		listed(true)
		s.asAdmin("ban --for 1m " + fingerprintOf(ann.key))
		listed(false)
		lobby.letPass(time.Minute)
		listed(true)
	})
}

func TestABanSaysHowLongItLasts(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		s.asAdmin("ban 203.0.113.7 spam --for 2d", "until 2000-01-03T00:00:0")
		s.asAdmin("ban 203.0.113.7 spam for 2d", "for ever", `"for 2d" was taken as part of the reason`, "--for")
		s.asAdmin("ban 203.0.113.7 7 days", "for ever", `"7 days" was taken`)
		expect.Equal(t, "the reply", s.run(s.adminKey, "admin ban 203.0.113.7 spam"), "Banned 203.0.113.7/32 for ever. Sessions ended: 0.\n")
	})
}

func TestALinkCodeFromBeforeABanIsVoid(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		ann, fresh := s.keyNamed("ann"), sshtest.NewKey(t)
		code := s.linkCode(ann)
		s.asAdmin("ban ann")
		s.refuse(fresh, "link "+code, "wrong, used or expired")
		s.asAdmin("unban ann")
		s.refuse(fresh, "link "+code, "wrong, used or expired")

		// A ban on one key leaves the player's other key free to make a code.
		second := sshtest.NewKey(t)
		s.run(second, "link "+s.linkCode(ann))
		code = s.linkCode(second)
		s.asAdmin("ban " + fingerprintOf(ann))
		s.refuse(fresh, "link "+code, "banned")
	})
}

func TestAnAdminLooksAPlayerUp(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		ann, second := s.keyNamed("ann"), sshtest.NewKey(t)
		s.run(second, "link "+s.linkCode(ann))
		played := s.loseGame(ann, "marathon")
		s.playFrom("198.51.100.7", second, "play zen")
		for _, who := range []string{"ANN", fingerprintOf(second)} {
			s.asAdmin("player "+who, "ann", fingerprintOf(ann), fingerprintOf(second), "zen, from 198.51.100.7", "replay "+played.Replay)
		}
		s.asAdmin("player ann --json", `"sessions":[{"name":"ann","doing":"zen","watchable":true,"address":"198.51.100.7"}],"bans":[],"held":[]`)
		s.asAdmin("ban ann scripts")
		s.asAdmin("player ann", "as ann for ever: scripts")
		s.asAdmin("player ann --json", `"sessions":[],"bans":[{"target":"ann","reason":"scripts"}]`)

		newcomer := s.play(sshtest.NewKey(t), "")
		s.asAdmin("player "+newcomer.name, fingerprintOf(newcomer.key))
		s.refuse(s.adminKey, "admin purge "+newcomer.name, "yet to save anything")
		for _, command := range []string{"player", "purge", "reset-rating"} {
			s.refuse(s.adminKey, "admin "+command+" nobody", "no player has that name")
			s.refuse(s.adminKey, "admin "+command+" SHA256:nobody", "no player has that key")
		}
	})
}

func TestTheLogLeadsFromANameToAnAddress(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		key := s.keyNamed("ann")
		s.playFrom("198.51.100.7", key, "").hangUp()
		s.run(key, "name annie")
		for _, line := range []string{
			"msg=arrived name=ann key=" + fingerprintOf(key) + " address=198.51.100.7",
			"msg=renamed name=annie key=" + fingerprintOf(key) + " was=ann",
		} {
			expect.Contains(t, s.logs.String(), line)
		}
	})
}

func TestAPurgeLeavesNoRowAndNoOpenGameBringsOneBack(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		ann, bob := s.annBeatsBob()
		s.loseGame(ann.key, "marathon")
		s.run(ann.key, "settings ghost off")
		second := sshtest.NewKey(t)
		s.run(second, "link "+s.linkCode(ann.key))
		suspended := s.play(ann.key, "play zen")
		suspended.press(" ")
		suspended.hangUp()
		records := s.play(ann.key, "")
		records.pick("Your records")
		records.press(right + down)
		records.sees("Marathon", "1662")
		board := s.play(ann.key, "")
		board.pick("Leaderboards")
		board.sees("1 player", " you")
		ending, left := s.play(second, "play marathon"), s.play(ann.key, "play classic")
		ending.place(2)
		left.press(" ")
		ann.press("r")
		bob.press("r")
		bob.awaitRound()

		s.asAdmin("purge ANN", "ann", "Games played: 2")
		records.sees("0 games", "An admin has deleted your games")
		records.press(enter + down + enter)
		records.seesNo("Marathon", "1662")
		board.sees("0 players")
		ending.lose()
		ending.sees("Not saved")
		left.hangUp()
		bob.throwMatch()
		if me := s.recordsOf(ann.key); me.Name != "ann" || len(me.Keys) != 2 || me.Games+len(me.Best)+len(me.Recent)+len(me.Suspended) > 0 {
			t.Errorf("after the purge: %+v", me)
		}
		s.hasRatings("[{bob 1337.69}]")
		s.hasSettings(ann.key, map[string]string{"ghost": "off"})
		expect.Equal(t, "rows", len(s.namesOn("marathon")), 0)

		s.loseGame(ann.key, "marathon")
		expect.Equal(t, "the board after a new game", s.namesOn("marathon"), []string{"ann"})
	})
}

func TestAnAdminResetsARating(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		ann, bob := s.annBeatsBob()
		menu := s.play(ann.key, "")
		menu.pointAt("Duel")
		menu.sees("1662")
		s.asAdmin("reset-rating ann", "was 1662 (won 1, lost 0)")
		menu.sees("An admin has reset your rating")
		menu.seesNo("1662")
		expect.Equal(t, "the rating", s.ratingOf(ann.key), newRating)
		s.hasRatings("[{bob 1337.69}]")

		ann.press("r")
		bob.press("r")
		bob.sees("get ready", "1500?", "1338?")
	})
}

func TestRemovingADuelTakesBackBothRatings(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		ann, bob := s.annBeatsBob()
		annsMenu, bobsMenu := s.play(ann.key, ""), s.play(bob.key, "")
		annsMenu.pointAt("Duel")
		bobsMenu.pointAt("Duel")
		bobsMenu.sees("1338")
		s.asAdmin("remove-score "+s.lastGame(ann.key).Replay, "of ann", "or for bob")
		annsMenu.seesNo("1662")
		bobsMenu.seesNo("1338")
		s.hasRatings("[]")
		expect.Equal(t, "the ratings", [2]printedRating{s.ratingOf(ann.key), s.ratingOf(bob.key)}, [2]printedRating{newRating, newRating})
		expect.Equal(t, "the rival's copy", s.lastGame(bob.key).Unranked, game.Annulled.String())
	})
}

func TestALockedNameStaysUntilAnAdminLiftsTheLock(t *testing.T) {
	withServer(t, func(_ *testing.T, s *testServer) {
		ann, bob := s.duellists()
		menu := s.play(ann.key, "")
		s.asAdmin("rename ann polite --lock", "ann is now polite", "locked")
		bob.letPass(time.Second)
		bob.sees("polite")
		bob.seesNo("ann")
		menu.pick("Change name")
		menu.sees("Hello, polite", "locked your name")

		s.restart()
		s.refuse(ann.key, "name ann", "locked")
		s.prints(ann.key, "me --json", `"name_locked":true`)
		s.asAdmin("player polite", "only an admin can change")
		s.asAdmin("rename polite polite", "no longer locked")
		s.run(ann.key, "name annie")
	})
}
