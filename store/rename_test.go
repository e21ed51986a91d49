package store

import (
	"strings"
	"testing"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/blocklist"
	"github.com/sshtris/sshtris/internal/test/expect"
)

func TestALockedNameStays(t *testing.T) {
	s := fresh(t)
	expect.NoError(t, s.Rename(ann, "rude"))
	refused(t, s.RenameAndLock("rude", "-h"), nil)
	expect.Equal(t, "locked by a refused rename", must(s.Find("rude")).NameLocked, false)
	expect.NoError(t, s.RenameAndLock("rude", "polite"))
	refused(t, s.Rename(ann, "rude"), errNameLocked)
	refused(t, s.Rename(ann, "POLITE"), errNameLocked)

	expect.NoError(t, s.Rename(bob, "ruder"))
	expect.NoError(t, s.Link(ann, bob))
	p := must(s.Player(bob.Key))
	expect.Equal(t, "after a link", []any{p.Name, p.NameLocked}, []any{"polite", true})

	expect.NoError(t, s.RenamePlayer("polite", "polite"))
	expect.NoError(t, s.Rename(ann, "nice"))
	expect.NoError(t, s.Rename(ann, "polite"))
	checked(t, s)
}

func TestBlockedWordsRefuseOnlyNewNames(t *testing.T) {
	s := fresh(t)
	expect.NoError(t, s.Rename(ann, "slime"))
	s.SetBlockedWords(blocklist.New("Slime", "bad egg", "14", "zoë", "ass"))
	for _, name := range []string{"SLIME2", "xslimex", "s-l_ime", "5l1m3", "s1ime", "Bad_Egg", "no14"} {
		refused(t, s.Rename(bob, name), errNameBlocked)
	}
	for _, name := range []string{"slim", "maria", "Cassandra", "zoe"} {
		expect.NoError(t, s.Rename(bob, name))
	}
	expect.NoError(t, s.RenamePlayer("zoe", "Bad_Egg")) // An admin is not bound by the list.
	expect.NoError(t, s.Rename(ann, "slime"))
	expect.Equal(t, "a stored name", must(s.Save(ann, played(game.Classic, 1, noon))).Name, "slime")
	expect.NoError(t, s.RenameAndLock("slime", "clean"))

	_, animal, _ := strings.Cut(must(s.Player(cat.Key)).Name, "-")
	s.SetBlockedWords(blocklist.New(animal))
	expect.Equal(t, "a given name has the word", strings.Contains(must(s.Player(cat.Key)).Name, animal), false)
	expect.NoError(t, s.Rename(bob, "slime2"))
	checked(t, s)
}
