package e2e

import (
	"bytes"
	"os"
	"strings"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/test/sshtest"
	"github.com/sshtris/sshtris/keys"
	"github.com/sshtris/sshtris/store"
)

// storeGames gives a player a short game of a mode at each of some times, without playing it.
func (s *testServer) storeGames(key ssh.Signer, mode game.Mode, times ...time.Time) {
	s.t.Helper()
	stage := game.New(game.Setup{Mode: mode, Seed: 1})
	stage.Do(time.Second, game.HardDrop)
	stage.Do(2*time.Second, game.Stop)
	for _, at := range times {
		_, err := s.config.Store.Save(accountOf(key), store.Solo{Result: stage.Result(), Recording: stage.Recording(), At: at})
		expect.NoError(s.t, err)
	}
}

func TestTheWholeHistoryAndPastBoardsCanBeSeen(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		ann, now := s.keyNamed("ann"), time.Now().UTC()
		s.prints(ann, "history", "No games")
		for daysAgo := 130; daysAgo > 1; daysAgo-- {
			s.storeGames(ann, game.Marathon, now.AddDate(0, 0, -daysAgo))
		}
		s.storeGames(ann, game.Ultra, now)
		history := ask[[]printedResult](s, ann, "history")
		expect.Equal(t, "games in the history", len(history), 130)
		expect.Equal(t, "recent games", s.recordsOf(ann).Recent, history[:20])
		expect.Equal(t, "two of one mode", ask[[]printedResult](s, ann, "history marathon --limit 2"), history[1:3])
		expect.Equal(t, "games exported", len(ask[struct{ Replays []printedResult }](s, ann, "export").Replays), 130)
		s.prints(ann, "history", history[49].Replay, "the last 50")
		s.refuse(ann, "history --limit 0", "at least 1")
		oldest := history[129]
		s.replayOf(oldest)

		for _, board := range []string{"--date " + oldest.At.Format(time.DateOnly), "--week --date " + oldest.At.Format("2006/1/2")} {
			expect.Equal(t, board, ask[[]printedRow](s, nil, "scores marathon "+board), []printedRow{{oldest, 1, "ann"}})
		}
		expect.Equal(t, "rows yesterday", len(s.namesOn("marathon --date "+now.AddDate(0, 0, -1).Format(time.DateOnly))), 0)
		s.refuse(nil, "scores marathon --date 03/04/1999", "the year, the month and the day")
		s.refuse(nil, "scores marathon --date 2999-01-01", "has not begun")
		s.refuse(nil, "scores duel --date 1999-01-01", "no period")

		p := s.play(ann, "")
		p.pick("Your records")
		p.press(right)
		for range 14 {
			p.press("\x1b[6~") // Page Down
			p.letPass(time.Second)
		}
		p.sees("130 of 130", "replay "+oldest.Replay)

		p = s.play(ann, "")
		p.pick("Leaderboards")
		p.press("\t\t[")
		p.sees(now.AddDate(0, 0, -1).Format("2 Jan"), "Nobody played")
		p.press("[")
		p.sees("1 player", "ann")
	})
}

func TestALinkAsksBeforeItSharesRecords(t *testing.T) {
	withOneServer(t, func(t *testing.T, s *testServer) {
		ann, other := s.keyNamed("ann"), s.keyNamed("mallory")
		s.run(ann, "settings das 100")
		s.loseGame(ann, "marathon")
		code := s.linkCode(other)
		for _, says := range []string{"with mallory (0 games)", "would be called ann", fingerprintOf(other), "link " + code + " --yes"} {
			s.refuse(ann, "link "+code, says)
		}
		expect.Equal(t, "keys before it is confirmed", len(s.recordsOf(ann).Keys), 1)
		s.prints(ann, "link "+code+" --yes", "plays as ann")
		s.prints(other, "settings das", "100")
		s.run(ann, "unlink "+fingerprintOf(other))
		expect.Contains(t, s.logs.String(), "msg=linked name=ann key="+fingerprintOf(ann)+" to=mallory", "msg=unlinked name=ann key="+fingerprintOf(other))
	})
}

func TestAnAdminListsExportsRecoversAndErasesAPlayer(t *testing.T) {
	withOneServer(t, func(t *testing.T, s *testServer) {
		lost, fresh, used := s.keyNamed("Rumpelstiltskin"), sshtest.NewKey(t), sshtest.NewKey(t)
		s.loseGame(lost, "marathon")
		s.refuse(lost, "admin players", fingerprintOf(lost))
		s.refuse(nil, "admin players", "without a key")
		listed := ask[[]printedPlayer](s, s.adminKey, "admin players")
		expect.Equal(t, "listed", listed, []printedPlayer{{Name: "Rumpelstiltskin", Keys: []string{fingerprintOf(lost)}, Games: 1}})
		expect.Equal(t, "the export", s.run(s.adminKey, "admin export rumpelstiltskin"), s.run(lost, "export"))

		s.refuse(s.adminKey, "admin add-key Rumpelstiltskin "+fingerprintOf(fresh)[:30], "not a key's fingerprint")
		s.asAdmin("add-key Rumpelstiltskin "+fingerprintOf(fresh), "plays as Rumpelstiltskin")
		s.loseGame(used, "marathon")
		s.refuse(s.adminKey, "admin add-key Rumpelstiltskin "+fingerprintOf(used), "--yes")
		s.asAdmin("add-key Rumpelstiltskin "+fingerprintOf(used)+" --yes", "plays as Rumpelstiltskin")
		expect.Equal(t, "games of the new key", s.recordsOf(fresh).Games, 2)

		s.asAdmin("erase Rumpelstiltskin")
		s.asAdmin("players --json", "[]")
		hasTrace := func(file []byte) bool {
			return bytes.Contains(file, []byte("Rumpelstiltskin")) || bytes.Contains(file, []byte(fingerprintOf(lost)))
		}
		expect.Equal(t, "a trace in a backup", hasTrace([]byte(s.run(s.adminKey, "admin backup"))), false)
		time.Sleep(13 * time.Hour)
		file, err := os.ReadFile(s.database())
		expect.NoError(t, err)
		expect.Equal(t, "a trace in the file", hasTrace(file), false)
	})
}

func TestABannedPlayerCanOnlyExportAndForget(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		ann := s.keyNamed("ann")
		s.storeGames(ann, game.Marathon, time.Now())
		before := s.run(ann, "export")
		s.asAdmin("ban ann rude")
		time.Sleep(time.Second) // for an edge to hear
		for _, line := range []string{"me", "name bob", "link", "join CODE", "help export", "admin export ann", "say export"} {
			s.refuse(ann, line, "You are banned from this server: rude")
		}
		expect.Equal(t, "the export", s.run(ann, "EXPORT --json"), before)
		s.refuse(ann, "forget", "forget --yes")
		s.prints(ann, "forget --yes", "has been deleted, except the ban")
		s.asAdmin("players --json", "[]")
		for _, line := range []string{"me", "export"} {
			s.refuse(ann, line, "You are banned")
		}
	})
}

func TestAFormerMemberCanExportAndForget(t *testing.T) {
	withPrivateArcade(t, func(_ *testing.T, s *testServer) {
		ann := s.newMember("ann")
		s.storeGames(s.newMember("bob"), game.Daily, time.Now().Add(-oneDay))
		s.prints(ann, "export", `"member":true`, "bob")
		s.asAdmin("remove-member ann")
		time.Sleep(time.Second) // for an edge to hear
		s.prints(ann, "export", `"name":"ann"`, `"news":[]`)
		s.prints(ann, "forget --yes", "has been deleted.")
		s.refuse(ann, "export", notAMember)
	})
}

func TestAnExportHasRacesMutesAndRooms(t *testing.T) {
	withOneServer(t, func(t *testing.T, s *testServer) {
		ann, bob, db := s.keyNamed("ann"), s.keyNamed("bob"), s.config.Store
		s.storeGames(bob, game.Marathon, time.Now())
		ghost := s.lastGame(bob).Replay
		s.run(bob, "race "+ghost+" --send ann")
		id, err := store.ParseID(ghost)
		expect.NoError(t, err)
		race, err := db.Race(id, store.Viewer{}, time.Now())
		expect.NoError(t, err)
		attempt := store.Solo{Result: race.Ghost.Game.Result, Recording: race.Ghost.Rounds[0], At: time.Now()}
		attempt.Result.Reason, attempt.Result.Score = game.ChosenSeed, 1000
		expect.NoError(t, db.OpenRace(accountOf(ann), race.Ghost))
		_, err = db.Save(accountOf(ann), attempt)
		expect.NoError(t, err)
		expect.NoError(t, db.CreateRoom(accountOf(ann), "K7M2P", "friday", nil, time.Now()))
		score := store.Score{SeasonRow: store.SeasonRow{Member: store.Member{Key: accountOf(ann).Key}, Points: 3, Wins: 1, Rounds: 2}}
		expect.NoError(t, db.SaveRoom(store.RoomUpdate{Code: "K7M2P", Serial: 1, At: time.Now(), Scores: []store.Score{score}}))
		s.prints(ann, "export", `"kind":"race"`, `"head_to_head":[{"name":"bob","won":1,"lost":0}]`, `"raced":["`+ghost+`"]`, `"open_races":["`+ghost+`"]`,
			`"rooms_owned":["friday"]`, `"room_seasons":[{"room":"friday","season":1,"points":3,"wins":1,"rounds":2}]`)
		expect.NoError(t, db.Mute(accountOf(ann), "bob", true))
		s.prints(ann, "export", `"muted":["bob"]`)

		s.run(ann, "forget --yes")
		s.prints(bob, "export", `"news":[]`, `"head_to_head":[]`)
	})
}

func TestWithSpectatorsOffOthersSeeOnlyTheRows(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		ann, bob := s.keyNamed("ann"), s.keyNamed("bob")
		s.run(ann, "settings spectators off")
		s.storeGames(ann, game.Marathon, time.Now(), time.Now())
		hidden, row := s.recordsOf(ann).Recent[0], s.recordsOf(ann).Best["marathon"]
		s.replayOf(row)
		for _, command := range []string{"replay " + hidden.Replay + " --json", "replay " + hidden.Replay + " --cast", "review " + hidden.Replay + " --json"} {
			s.refuse(bob, command, "no replay has that ID")
			s.run(ann, command)
			s.run(s.adminKey, command)
		}
		profile := ask[printedPlayer](s, bob, "profile ann")
		expect.Equal(t, "her games, recent games and best", []any{profile.Games, len(profile.Recent), profile.Best["marathon"]}, []any{0, 0, row})
		s.prints(bob, "profile ann", "spectators off")

		s.play(ann, "play sprint").place(1)
		expect.Equal(t, "who", strings.Fields(s.run(bob, "who")), []string{"ann", "here"})
		s.asAdmin("who", "sprint")
	})
}

func TestTodaysDailyReplayOpensAfterYourOwnTry(t *testing.T) {
	withOneServer(t, func(t *testing.T, s *testServer) {
		ann, bob := s.keyNamed("ann"), s.keyNamed("bob")
		replay := "replay " + s.loseGame(ann, "daily").Replay + " --json"
		s.refuse(nil, replay, "your own try")
		s.refuse(bob, replay, "your own try")
		s.loseGame(bob, "daily")
		s.run(bob, replay)
		s.run(bob, "forget --yes")
		expect.Equal(t, "a try after forget", s.loseGame(bob, "daily").Unranked, game.NotFirstTry.String())
	})
}

func TestGamesAreHeldOnlyWhereThereIsAnAdmin(t *testing.T) {
	withOneServer(t, func(t *testing.T, s *testServer) {
		s.play(s.keyNamed("ann"), "play marathon").playFast()
		s.play(s.adminKey, "").sees("1 game to review")
		s.play(s.keyNamed("bob"), "").seesNo("to review")
		expect.Equal(t, "rows with an admin", len(s.namesOn("marathon")), 0)

		s.SetAdmins(keys.Admins{})
		expect.Equal(t, "rows once there is none", s.namesOn("marathon"), []string{"ann"})
		s.play(s.keyNamed("cat"), "play marathon").playFast()
		expect.Equal(t, "rows after another fast game", len(s.namesOn("marathon")), 2)
	}, reviewingAll)
}

func TestAKeyThatBecameABotsIsFreed(t *testing.T) {
	withOneServer(t, func(t *testing.T, s *testServer) {
		ann := s.keyNamed("ann")
		s.refuse(ann, "unbot", "already a person's")
		expect.NoError(t, s.config.Store.EnrolBot(accountOf(ann), "deep"))
		s.prints(ann, "unbot", "plays as ann")
		expect.Equal(t, "ranked as a person", s.loseGame(ann, "marathon").Ranked, true)
	})
}
