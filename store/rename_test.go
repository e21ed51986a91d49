package store

import (
	"strings"
	"testing"

	"github.com/sshtris/sshtris/game"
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
	expect.NoError(t, s.SetBlockedWords([]string{" Slime\r", "", "bad egg", "14", "zoë"}))
	for _, name := range []string{"SLIME2", "xslimex", "s-l_ime", "5l1m3", "s1ime", "Bad_Egg", "no14"} {
		refused(t, s.Rename(bob, name), errNameBlocked)
		refused(t, s.RenamePlayer("slime", name), errNameBlocked)
	}
	for _, name := range []string{"slim", "maria", "zoe"} {
		expect.NoError(t, s.Rename(bob, name))
	}
	expect.NoError(t, s.Rename(ann, "slime"))
	expect.Equal(t, "a stored name", must(s.Save(ann, played(game.Classic, 1, noon))).Name, "slime")
	expect.NoError(t, s.RenameAndLock("slime", "clean"))

	_, animal, _ := strings.Cut(must(s.Player(cat.Key)).Name, "-")
	expect.NoError(t, s.SetBlockedWords([]string{animal}))
	expect.Equal(t, "a given name has the word", strings.Contains(must(s.Player(cat.Key)).Name, animal), false)
	expect.NoError(t, s.Rename(bob, "slime"))
	checked(t, s)
}

func TestABadListOfBlockedWordsLeavesTheOldOne(t *testing.T) {
	s := fresh(t)
	expect.NoError(t, s.SetBlockedWords([]string{"slime"}))
	for want, words := range map[string][]string{
		"word 2 is a single character": {"fine", "e "},
		"word 1 is not UTF-8":          {"s\x00l\x00"},
		"word 3 is not UTF-8":          {"fine", "", "zo\xeb"},
		"at most 100000 words":         make([]string, maxBlockedWords+1),
	} {
		expect.Error(t, s.SetBlockedWords(words), want)
		refused(t, s.Rename(ann, "slime"), errNameBlocked)
		expect.NoError(t, s.Rename(ann, "fine"))
	}
}
