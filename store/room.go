package store

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
)

// The limits on lasting rooms.
const (
	MaxRoomsOwned = 3
	// RoomLife is how long a lasting room is kept after anyone was last in it.
	RoomLife = 180 * 24 * time.Hour

	maxRooms    = 2000
	maxRoomBans = 200
	maxRoomName = 20
)

// Room is a lasting room: one that has a name, and stays while nobody is in it.
type Room struct {
	Code    string         `cbor:"1,keyasint"`
	Name    string         `cbor:"2,keyasint"`
	Owner   Member         `cbor:"3,keyasint,omitzero"`  // zero once their data has been deleted
	Options map[string]int `cbor:"4,keyasint,omitempty"` // by the names of their flags
	Bans    []Member       `cbor:"5,keyasint,omitempty"`
	Used    time.Time      `cbor:"6,keyasint"`
	Season  Season         `cbor:"7,keyasint"`
	Series  *Series        `cbor:"8,keyasint,omitempty"` // the last to be finished
	// Serial is that of the last RoomUpdate, so that a retry does not score twice.
	Serial uint64 `cbor:"9,keyasint,omitempty"`
}

// rooms is keyed by code, a slash and folded name, so that finding either decodes only one value.
var rooms = newTable[Room]("rooms")

func (r *Room) key() []byte { return []byte(r.Code + "/" + foldRoomName(r.Name)) }

// forget keeps a room whose owner is deleted only if others have played in it.
func (r *Room) forget(p *record) bool {
	r.Bans = slices.DeleteFunc(r.Bans, p.isMember)
	r.Season.forget(p)
	r.Series.forget(p)
	if !p.isMember(r.Owner) {
		return true
	}
	r.Owner = Member{}
	return len(r.Season.Table) > 0 || r.Season.Number > 1
}

// Owns reports whether the room is a player's.
func (r *Room) Owns(p *Player) bool { return p.ID != 0 && p.ID == r.Owner.Player }

// Bars reports whether the room's owner has removed a player from it.
func (r *Room) Bars(p *Player) bool {
	return !r.Owns(p) && slices.ContainsFunc(r.Bans, func(m Member) bool { return m.Is(p) })
}

var (
	validRoomName      = regexp.MustCompile(fmt.Sprintf(`^[A-Za-z0-9][A-Za-z0-9_-]{0,%d}[A-Za-z0-9]$`, maxRoomName-2))
	roomNameSeparators = strings.NewReplacer("-", "", "_", "", " ", "")
	errNoSuchRoom      = notFound("no room has that name or code")
)

// foldRoomName spells a name as a code is spelled, so that either is found however it is typed.
func foldRoomName(name string) string { return strings.ToUpper(roomNameSeparators.Replace(name)) }

// FindRoom returns the lasting room with a name or a code.
func (s *Store) FindRoom(nameOrCode string, now time.Time) (Room, error) {
	return read(s, func(t *txn) (Room, error) {
		r, err := t.room(nameOrCode)
		if err != nil {
			return Room{}, err
		}
		return *r, t.resolveRoom(r, now)
	})
}

// Rooms returns every lasting room, in order of name.
func (s *Store) Rooms(now time.Time) ([]Room, error) {
	return read(s, func(t *txn) (all []Room, _ error) {
		items, err := rooms.list(t, nil)
		for i := 0; err == nil && i < len(items); i++ {
			err = t.resolveRoom(&items[i].value, now)
			all = append(all, items[i].value)
		}
		slices.SortFunc(all, func(a, b Room) int { return strings.Compare(foldRoomName(a.Name), foldRoomName(b.Name)) })
		return all, err
	})
}

func (t *txn) room(nameOrCode string) (*Room, error) {
	if t.bucket(rooms.bucket) == nil {
		return nil, errNoSuchRoom
	}
	wanted := []byte(foldRoomName(nameOrCode))
	for key := range t.all(rooms.bucket) {
		if code, name, _ := bytes.Cut(key, []byte("/")); bytes.Equal(code, wanted) || bytes.Equal(name, wanted) {
			return rooms.get(t, key)
		}
	}
	return nil, errNoSuchRoom
}

// resolveRoom gives a stored room's people their present names and IDs.
func (t *txn) resolveRoom(r *Room, now time.Time) error {
	members := []*Member{&r.Owner}
	for i := range r.Bans {
		members = append(members, &r.Bans[i])
	}
	if err := t.resolve(append(members, r.Series.members()...)...); err != nil {
		return err
	}
	return t.resolveSeason(&r.Season, now)
}

// CreateRoom stores a new lasting room, and its owner if they are new.
func (s *Store) CreateRoom(owner Account, code, name string, options map[string]int, now time.Time) error {
	return s.updateWithRoom(0, func(t *txn) error {
		if err := t.checkRoomName(name, code); err != nil {
			return err
		}
		if existing, _ := t.room(code); existing != nil {
			return refuse("that room has a name already")
		}
		d, err := t.draft(owner.Key)
		if err != nil {
			return err
		}
		if err := t.checkRoomsOwned(d.record, 1); err != nil {
			return err
		}
		if err := t.storeWithinLimits(owner.Network, d, othersShare); err != nil {
			return err
		}
		r := Room{Code: code, Name: name, Owner: Member{Player: d.ID}, Options: options, Used: now.UTC(), Season: Season{Number: 1, Began: now.UTC()}}
		rooms.put(t, r.key(), r)
		return nil
	})
}

// checkRoomName refuses a name that the room with a code cannot take.
func (t *txn) checkRoomName(name, code string) error {
	other, _ := t.room(name)
	switch {
	case !validRoomName.MatchString(name):
		return refuse("a room's name has 2 to %d ASCII letters and digits, with - or _ between words, as in friday-night", maxRoomName)
	case t.blocked.Blocks(name), slices.Contains([]string{"ROOM", "CODE", "SSH"}, foldRoomName(name)):
		return refuse("a room cannot have that name here")
	case other != nil && other.Code != code:
		return refuse("another room has that name")
	default:
		return nil
	}
}

// checkRoomsOwned refuses to give a player another room, if they or the server have too many.
func (t *txn) checkRoomsOwned(p *record, created int) error {
	items, err := rooms.list(t, nil)
	if len(items)+created > maxRooms {
		return overQuota("this server has as many lasting rooms as it can keep; ask an admin to close some")
	}
	if owned := slices.DeleteFunc(items, func(it item[Room]) bool { return !p.isMember(it.value.Owner) }); len(owned) >= MaxRoomsOwned {
		return refuse("a player can own %d lasting rooms; the rooms command lists yours, and room NAME --close frees one", MaxRoomsOwned)
	}
	return err
}

// changeRoom changes the lasting room that has a code.
func (s *Store) changeRoom(code string, change func(*txn, *Room) error) error {
	return s.update(func(t *txn) error {
		r, err := t.room(code)
		if err != nil {
			return err
		}
		key := r.key()
		if err := change(t, r); err != nil {
			return err
		}
		rooms.delete(t, key)
		rooms.put(t, r.key(), *r)
		return nil
	})
}

// RenameRoom gives a lasting room another name. Its code stays.
func (s *Store) RenameRoom(code, name string) error {
	return s.changeRoom(code, func(t *txn, r *Room) error {
		r.Name = name
		return t.checkRoomName(name, code)
	})
}

// SetRoomOptions replaces a lasting room's options.
func (s *Store) SetRoomOptions(code string, options map[string]int) error {
	return s.changeRoom(code, func(_ *txn, r *Room) error {
		r.Options = options
		return nil
	})
}

// GiveRoom makes the player with a name the owner of a lasting room.
func (s *Store) GiveRoom(code, player string) error {
	return s.changeRoom(code, func(t *txn, r *Room) error {
		p, err := t.named(player)
		switch {
		case err != nil || p.isMember(r.Owner):
			return err
		case p.Bot:
			return refuse("a bot cannot own a room")
		}
		r.Owner, r.Bans = Member{Player: p.ID}, slices.DeleteFunc(r.Bans, p.isMember)
		return t.checkRoomsOwned(p, 0)
	})
}

// UnbanFromRoom lets the player with a name into a lasting room again, and returns them.
func (s *Store) UnbanFromRoom(code, player string) (lifted Member, err error) {
	err = s.changeRoom(code, func(t *txn, r *Room) error {
		for i, ban := range r.Bans {
			if err := t.resolve(&ban); err != nil {
				return err
			}
			if strings.EqualFold(ban.Name, player) {
				lifted, r.Bans = ban, slices.Delete(r.Bans, i, i+1)
				return nil
			}
		}
		return notFound("nobody of that name is banned from that room")
	})
	return lifted, err
}

// CloseRoom deletes a lasting room, with its seasons.
func (s *Store) CloseRoom(code string) error {
	return s.update(func(t *txn) error {
		r, err := t.room(code)
		if err != nil {
			return err
		}
		return t.deleteRoom(r)
	})
}

func (t *txn) deleteRoom(r *Room) error {
	past, err := seasons.list(t, []byte(r.Code))
	for _, it := range past {
		seasons.delete(t, it.key)
	}
	rooms.delete(t, r.key())
	return err
}

// expireRooms deletes the lasting rooms that have not been used for RoomLife.
func (t *txn) expireRooms(now time.Time) error {
	items, err := rooms.list(t, nil)
	for i := 0; err == nil && i < len(items); i++ {
		if r := &items[i].value; now.Sub(r.Used) > RoomLife {
			err = t.deleteRoom(r)
		}
	}
	return err
}
