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
