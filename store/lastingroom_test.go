package store

import (
	"testing"
	"time"

	"github.com/sshtris/sshtris/internal/test/expect"
)

func TestALastingRoomScoresAnUpdateOnceAndExpiresUnused(t *testing.T) {
	s, ann, made := fresh(t), account("ann"), time.Now()
	expect.NoError(t, s.CreateRoom(ann, "K7M2P", "friday-night", nil, made))
	used := made.Add(RoomLife / 2)
	update := RoomUpdate{Code: "K7M2P", Serial: 1, At: used, Scores: []Score{{SeasonRow: SeasonRow{Member: Member{Key: ann.Key}, Points: 3, Rounds: 1}}}}
	for range 2 {
		expect.NoError(t, s.SaveRoom(update))
	}
	expect.NoError(t, s.NewSeason("K7M2P", used))

	expect.NoError(t, s.Prune(used.Add(RoomLife-time.Hour)))
	expect.Equal(t, "the points", must(s.RoomSeason("Friday Night", 1, used)).Table[0].Points, 3)
	expect.NoError(t, s.Prune(used.Add(RoomLife+time.Hour)))
	_, err := s.FindRoom("friday-night", used)
	expect.Error(t, err, "no room")
	expect.Equal(t, "past seasons", must(read(s, func(t *txn) ([]item[Season], error) { return seasons.list(t, nil) })), nil)
}

func TestAKeyWithNoRecordsIsForgottenByRoomsToo(t *testing.T) {
	s := fresh(t)
	expect.NoError(t, s.CreateRoom(ann, "K7M2P", "friday", nil, noon))
	expect.NoError(t, s.SaveRoom(RoomUpdate{Code: "K7M2P", Serial: 1, At: noon, Bans: []Member{{Key: bob.Key}, {Key: cat.Key}}}))
	expect.NoError(t, s.Forget(bob.Key))
	bans := must(s.FindRoom("friday", noon)).Bans
	expect.Equal(t, "the keys that are left", convertAll(bans, func(m Member) Key { return m.Key }), []Key{cat.Key})
	expect.Equal(t, "the file is due to be compacted", must(s.HoldsErasedData()), true)
	checked(t, s)
}
