package store

import (
	"strings"
	"testing"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/blocklist"
	"github.com/sshtris/sshtris/internal/test/expect"
)

func TestABotIsNamedAsNearlyAsItAsks(t *testing.T) {
	s := fresh(t)
	s.SetBlockedWords(blocklist.New("slime"))
	for i, c := range []struct{ asked, want string }{
		{"Cold Clear 2", "bot-Cold-Clear-2"},
		{"Dellacherie (sample)", "bot-Dellacherie"},
		{"BOT-zed", "bot-zed"},
		{"\x1b[2Jé!", "bot-2J"},
		// These get an animal's name.
		{"cold clear 2", ""}, {"", ""}, {"L5", ""}, {"admin", ""}, {"5lime", ""},
	} {
		expect.NoError(t, s.EnrolBot(numbered(i), c.asked))
		p := must(s.Player(numbered(i).Key))
		if c.want == "" {
			_, animal, _ := strings.Cut(friendlyName(p.Keys[0], 0), "-")
			c.want = botPrefix + animal
		}
		expect.Equal(t, "the name for "+c.asked, p.Name, c.want)
	}
	checked(t, s)
}

func TestBotsAndPeopleShareNoBoardAndNoRating(t *testing.T) {
	s, now := fresh(t), time.Now()
	ann, bot := account("ann"), account("bot")
	must(s.Save(ann, played(game.Classic, 5, now)))
	expect.Error(t, s.EnrolBot(ann, "mine"), "a person's")
	expect.NoError(t, s.EnrolBot(bot, "mine"))

	must(s.Save(bot, played(game.Classic, 9, now)))
	expect.Equal(t, "the rows of Classic", must(s.Board(game.Classic, AllTime, now, 10, "")).Total, 1)
	expect.Equal(t, "the latest records", len(must(s.Latest())), 1)
	expect.Equal(t, "a duel between them", must(s.SaveDuel(duelOf(bot, ann, now)))[0].Game.Reason, game.Friendly)

	againstLevel := func(winner Account) SavedDuel {
		duel := duelOf(winner, Account{}, now)
		duel.Serial, duel.Sides[1].Fixed = 0, FirstRating()
		return must(s.SaveDuel(duel))[0]
	}
	expect.Equal(t, "a person's duel with a level", againstLevel(ann).Game.Reason, game.Friendly)
	saved := againstLevel(bot)
	expect.Equal(t, "the bot's rank", must(s.Ladder(now, 10, bot.Key)).Own.Rank, 1)
	expect.Equal(t, "the people's ratings", must(s.Board(game.Duel, AllTime, now, 10, bot.Key)), Board{})

	expect.NoError(t, s.RemoveScore(saved.Game.ID))
	expect.Equal(t, "the rating once that is taken back", must(s.Player(bot.Key)).Rating, FirstRating())
	expect.Equal(t, "the ladder", must(s.Ladder(now, 10, "")).Total, 0)
	checked(t, s)
}
