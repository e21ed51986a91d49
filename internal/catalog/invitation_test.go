package catalog

import (
	"regexp"
	"testing"

	"github.com/sshtris/sshtris/internal/test/expect"
)

var invitations = []string{
	"K7M2P", " k7m2p ", "K7M 2P", "k 7 m 2 p", "K7M-2P", "K7M–2P", "“K7M2P”", "Ｋ７Ｍ２Ｐ", "K7M\u00a02P\u200b", "room K7M2P", "Room code: K7M 2P",
	"ssh -t tetris.example.com room K7M2P",
	"$ ssh -t -p 23234 room.example.com room k7m 2p\n",
	"ssh -t room room K7M2P",
	"https://tetris.example.com/room/K7M2P", "Come: <https://room.example.com/room/k7m2p/standings?from=chat>.",
	"Invite a friend:  ssh -t localhost room K7M2P",
	"Zoë: my room is up! `ssh -t localhost room K7M2P`, see you in the room later",
}

func TestACodeIsFoundHoweverItComes(t *testing.T) {
	for _, typed := range invitations {
		if code, err := RoomCode(typed); code != "K7M2P" {
			t.Errorf("%q gave %q, %v", typed, code, err)
		}
	}
}

func TestANameIsFoundHoweverItComes(t *testing.T) {
	for typed, want := range map[string]string{
		"Friday night":                           "FRIDAYNIGHT",
		"ssh -t localhost room friday-night":     "FRIDAYNIGHT",
		"ssh -t localhost room fun --watch":      "FUN",
		"`ssh -t localhost room ops`, see you!":  "OPS",
		"https://example.com/room/friday_night.": "FRIDAYNIGHT",
	} {
		name, err := RoomCode(typed)
		expect.NoError(t, err)
		expect.Equal(t, typed, name, want)
	}
}

func TestWhatHoldsNoCodeIsRefusedWithTheReason(t *testing.T) {
	for typed, reason := range map[string]string{
		" - ":                   "no code",
		"ssh -t localhost room": "no code",
		"ssh -t localhost duel": "names no room",
		"Л7Ь2З":                 "'Л'",
	} {
		_, err := RoomCode(typed)
		if err == nil {
			t.Fatalf("%q was taken", typed)
		}
		expect.Contains(t, err.Error(), reason)
	}
}

func FuzzRoomCode(f *testing.F) {
	for _, typed := range invitations {
		f.Add(typed)
	}
	plain := regexp.MustCompile(`^[A-Z0-9]+$`)
	f.Fuzz(func(t *testing.T, typed string) {
		if code, err := RoomCode(typed); err == nil && !plain.MatchString(code) {
			t.Errorf("%q gave %q", typed, code)
		}
	})
}
