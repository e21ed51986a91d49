package command

import (
	"errors"
	"time"

	"github.com/sshtris/sshtris/internal/bot"
	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/keys"
	"github.com/sshtris/sshtris/store"
)

// socialJSON is the part of an export that concerns other players.
type socialJSON struct {
	News          []newsJSON         `json:"news"`
	HeadToHead    []tallyJSON        `json:"head_to_head"`
	Raced         []string           `json:"raced"`      // replay IDs
	OpenRaces     []string           `json:"open_races"` // replay IDs
	Muted         []string           `json:"muted"`
	SilencedUntil time.Time          `json:"muted_by_admin_until,omitzero"`
	BotsBeaten    []bot.Level        `json:"bots_beaten"`
	Member        bool               `json:"member,omitzero"`
	RoomsOwned    []string           `json:"rooms_owned"`
	RoomSeasons   []store.RoomRecord `json:"room_seasons"`
}

func (r *request) socialOf(p store.Player) (socialJSON, error) {
	key, now := p.Keys[0], time.Now()
	news, err := r.newsOf(key)
	if err != nil {
		return socialJSON{}, err
	}
	if r.KeptOut { // News would go on telling them of other players' games.
		news = []newsJSON{}
	}
	rivals, rivalsErr := r.store.Rivals(key, now)
	muted, mutedErr := r.store.Muted(key)
	rooms, roomsErr := r.store.Rooms(now)
	seasons, seasonsErr := r.store.RoomRecords(key)
	out := socialJSON{
		News: news, HeadToHead: []tallyJSON{}, Raced: namesOf(p.Raced, store.ID.String),
		OpenRaces: namesOf(p.Races, func(race store.OpenRace) string { return race.Ghost.String() }),
		Muted:     append([]string{}, muted...), SilencedUntil: p.SilencedUntil,
		BotsBeaten: catalog.ReadBotsBeaten(func(name string) string { return p.Settings[name] }),
		Member:     r.config.Members.Private() && r.config.Members.IsMember(keys.Fingerprint(key)),
		RoomsOwned: []string{}, RoomSeasons: seasons,
	}
	for _, rival := range rivals {
		out.HeadToHead = append(out.HeadToHead, tallyJSON{rival.Name, rival.Tally.Won, rival.Tally.Lost})
	}
	for _, room := range rooms {
		if room.Owns(&p) {
			out.RoomsOwned = append(out.RoomsOwned, room.Name)
		}
	}
	return out, r.players.Explain(errors.Join(rivalsErr, mutedErr, roomsErr, seasonsErr))
}
