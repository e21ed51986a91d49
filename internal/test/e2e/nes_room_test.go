package e2e

import (
	"testing"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/test/expect"
)

func TestAScoreMatchIsChasedDown(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		players, join := s.gather("--rules NES --first-to 1", "ann", "bob")
		ann, bob := players[0], players[1]
		bob.sees("A score match")
		bob.seesNo("Garbage")
		bob.press("w")
		bob.sees("WARM-UP", "DROUGHT")
		ann.press(enter)
		ann.awaitRound()
		expect.Equal(t, "the mode", bob.current().Mode, game.NES)
		expect.Equal(t, "the preview", bob.current().Next, ann.current().Next)

		ann.placeNES(6)
		ann.letPass(time.Second)
		ann.seesLine(`\+[1-9]\d*`)
		ann.sees("LEAD", "TETRISES", "push down")
		bob.sees("BEHIND")
		ann.loseNES()
		ann.letPass(3 * time.Second)
		ann.sees("TOPPED OUT", "ann is #1", "BEHIND")
		bob.placeNES(30)
		ann.WaitFor("bob wins the series")
		ann.sees("SCORE", "TETRIS RATE")
		expect.Contains(t, s.run(nil, join+" --results"), "score match, nes")
		expect.Equal(t, "those on the leaderboard", len(s.namesOn("nes")), 0)
		ann.letPass(time.Second)
		ann.press("v")
		ann.sees("REPLAY", "NES", "SCORE", "bob")
	})
}

func TestWhatNESRulesCannotDoIsExplained(t *testing.T) {
	withOneServer(t, func(_ *testing.T, s *testServer) {
		for command, want := range map[string]string{
			"room --rules nes --format teams": "survival or knockout", "room --rules nes --level 20": "from 0 to 19",
			"bot 3 --rules nes": "room --rules nes",
		} {
			s.refuse(nil, command, want)
		}
	})
}
