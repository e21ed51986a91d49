package arcade

import (
	"cmp"
	"errors"
	"maps"
	"time"

	"github.com/sshtris/sshtris/internal/arcade/players"
	"github.com/sshtris/sshtris/internal/arcade/room"
	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
)

// The store holds a lasting room's name, owner, options, bans and seasons. It has a
// runningRoom only while it has people in it, as any other room does.

var (
	errNameTaken = errors.New("another room has that name; choose a different one")
	errNotOwner  = errors.New("only that room's owner or an admin can do that")
)

// refreshRoom tells a lasting room, if it is open, what the store now has of it.
func (a *Arcade) refreshRoom(roomCode string) {
	r := a.running(roomCode)
	if r == nil {
		return
	}
	if stored, err := a.config.Store.FindRoom(roomCode, time.Now()); err == nil || errors.Is(err, store.ErrNotFound) {
		r.notify(room.SetLasting{Room: stored})
	}
}

func (s *Session) createRoom(request wire.CreateRoom, reply reply) {
	request.Options = maps.Clone(request.Options)
	s.inBackground(reply, func() error {
		err := s.arcade.CreateRoom(s.login, s.peer.Account, request)
		if err == nil {
			reply.with(nil)
		}
		return err
	})
}

func (s *Session) nameRoom(name string, reply reply) {
	a, by, seat := s.arcade, s.peer.Account, s.seat.Load()
	s.inBackground(reply, func() (err error) {
		if seat == nil {
			return errors.New("you are not in a room")
		}
		var terms wire.Terms
		seat.room.locked(func() { terms, err = seat.room.rules.TermsToKeep(seat.id) })
		if err := cmp.Or(a.checkCanOwnRooms(by), err); err != nil {
			return err
		}
		if _, err := a.findRoom(by, name); !errors.Is(err, errNoRoom) {
			return cmp.Or(err, errNameTaken)
		}
		a.saveRooms() // The season begins with the next round.
		if err := a.storeRoom(s.login, by, seat.room.code, name, terms); err != nil {
			return err
		}
		s.updateSeat() // A player who was not stored until now has a new ID.
		a.refreshRoom(seat.room.code)
		reply.with(nil)
		return nil
	})
}

// storeRoom goes through the player's queue, so that their sessions learn their ID if it stores them.
func (a *Arcade) storeRoom(login *players.Login, by store.Account, roomCode, name string, terms wire.Terms) error {
	return login.Enqueue(players.Change{Run: func() error {
		return a.config.Store.CreateRoom(by, roomCode, name, terms.Options(), time.Now())
	}}).Wait()
}

func (a *Arcade) checkCanOwnRooms(by store.Account) error {
	switch {
	case !a.config.KeepRooms:
		return errors.New("a lasting room needs a server that others can reach")
	case by.Key == "":
		return errors.New("a lasting room needs an owner, and you are a guest; " + catalog.GetAKey)
	default:
		return nil
	}
}

// CreateRoom is [wire.CreateRoom]. It waits for the disk.
func (a *Arcade) CreateRoom(login *players.Login, by store.Account, request wire.CreateRoom) error {
	if err := a.checkCanOwnRooms(by); err != nil {
		return err
	}
	a.saveRooms() // An option that was changed on the screen comes first.
	found, err := a.findRoom(by, request.Name)
	switch {
	case errors.Is(err, errNoRoom):
		a.mu.Lock()
		roomCode := a.newRoomCodeLocked()
		a.mu.Unlock()
		return a.storeRoom(login, by, roomCode, request.Name, wire.TermsOf(request.Options))
	case err != nil:
		return err
	case found.lasting == nil || !found.lasting.Owns(login.Player()):
		return errNameTaken
	case len(request.Options) == 0:
		return nil
	}
	options := wire.TermsOf(found.lasting.Options).Options()
	maps.Copy(options, request.Options)
	terms := wire.TermsOf(options)
	err = a.config.Store.SetRoomOptions(found.code, terms.Options())
	if r := a.running(found.code); r != nil && err == nil {
		r.notify(room.Open{Terms: terms})
	}
	return a.config.Players.Explain(err)
}

// OwnedRoom is a lasting room that its owner or an admin may change. Its methods wait for the disk.
type OwnedRoom struct {
	store.Room
	arcade *Arcade
	by     store.Account
}

// OwnedRoom returns the lasting room that has a name or a code, unless the asker may not change it.
func (a *Arcade) OwnedRoom(by store.Account, admin bool, typed string) (*OwnedRoom, error) {
	a.saveRooms() // What has been played belongs to the season that it was played in.
	found, err := a.findRoom(by, typed)
	switch {
	case err != nil:
		return nil, err
	case found.lasting == nil:
		return nil, errors.New("that is only for a lasting room; make one with: room --name NAME")
	}
	if !admin {
		if player, err := a.config.Store.Player(by.Key); err != nil || !found.lasting.Owns(&player) {
			return nil, errNotOwner
		}
	}
	return &OwnedRoom{*found.lasting, a, by}, nil
}

// changed follows a change to the room's record, which may have failed.
func (r *OwnedRoom) changed(err error) error {
	r.arcade.refreshRoom(r.Code)
	return r.arcade.config.Players.Explain(err)
}

// Rename gives the room another name.
func (r *OwnedRoom) Rename(name string) error {
	switch other, err := r.arcade.findRoom(r.by, name); {
	case err == nil && other.code != r.Code:
		return errNameTaken
	case err != nil && !errors.Is(err, errNoRoom):
		return err
	}
	return r.changed(r.arcade.config.Store.RenameRoom(r.Code, name))
}

// Give makes the player with a name the room's owner.
func (r *OwnedRoom) Give(player string) error {
	return r.changed(r.arcade.config.Store.GiveRoom(r.Code, player))
}

// NewSeason puts the room's table away, and starts an empty one.
func (r *OwnedRoom) NewSeason() error {
	return r.changed(r.arcade.config.Store.NewSeason(r.Code, time.Now()))
}

// Unban lifts the ban on the named player. The owner's bans are stored, but a stand-in
// host's bans exist only in the running room, so it looks in both places.
func (r *OwnedRoom) Unban(player string) error {
	lifted, err := r.arcade.config.Store.UnbanFromRoom(r.Code, player)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return r.changed(err)
	}
	if open := r.arcade.running(r.Code); open != nil && open.step(room.Unbar{Key: lifted.Key, Name: player}) == nil {
		err = nil
	}
	return r.changed(err)
}

// Close deletes the room, and sends out anyone who is in it.
func (r *OwnedRoom) Close() error {
	err := r.arcade.config.Store.CloseRoom(r.Code)
	if open := r.arcade.running(r.Code); open != nil && err == nil {
		open.notify(room.Void{Why: "Room " + r.Name + " has been closed."})
	}
	return r.changed(err)
}

// ForgetSeats takes a player whose data has been deleted out of every room.
func (a *Arcade) ForgetSeats(keys []store.Key) {
	for _, seat := range a.seats.of(keys) {
		if r := seat.room; r.code != "" {
			r.notify(room.Forget{Seat: seat.id})
		}
	}
	a.saveRooms()
	for _, r := range a.openRooms() {
		a.refreshRoom(r.code)
	}
}
