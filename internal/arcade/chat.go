package arcade

import (
	"errors"
	"net/netip"
	"slices"
	"strings"
	"time"

	"github.com/sshtris/sshtris/internal/arcade/chat"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
)

// maxMutedNames is how many unstored players or guests one session can mute.
const maxMutedNames = 100

// chatState is a session's part in chat. Only Send and Poll touch it.
type chatState struct {
	mutedNames    []string
	chatRoom      *runningRoom // whose chat was last sent
	watchingSince time.Time    // when it came to that room
}

// AuthorAt returns a player at an address as the author of messages.
func AuthorAt(player *store.Player, account store.Account, addr netip.Addr) chat.Author {
	const subscriberBits = 64 // of an IPv6 address
	addr = addr.Unmap()
	network, _ := addr.Prefix(min(addr.BitLen(), subscriberBits)) // The length is always in range.
	return chat.Author{Player: player, Network: network, Exempt: !account.Network.IsValid(), Private: player.HidesActivity()}
}

func (s *Session) author() chat.Author {
	author := AuthorAt(s.Player(), s.peer.Account, s.peer.Addr)
	author.Private = s.private.Load()
	return author
}

func (s *Session) chatReader() chat.Reader {
	return chat.Reader{Player: s.Player(), MutedNames: s.mutedNames}
}

// Say posts to the lobby's chat. An error is a refusal, in words for the author.
func (a *Arcade) Say(by chat.Author, typed string) error { return a.post(&a.lobbyChat, by, typed) }

// LobbyChat returns the lobby's recent messages as a player sees them, oldest first.
func (a *Arcade) LobbyChat(reader *store.Player) []wire.ChatLine {
	return a.lobbyChat.Read(chat.Reader{Player: reader})
}

func (a *Arcade) post(channel *chat.Channel, by chat.Author, typed string) error {
	text, err := a.moderator.Accept(by, typed, a.config.Store.BlockedWords(), time.Now())
	if err == nil {
		channel.Post(by, text, time.Now())
		a.chatChanged(channel)
	}
	return err
}

// chatChanged wakes the sessions that follow a channel.
func (a *Arcade) chatChanged(channel *chat.Channel) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, s := range a.sessions {
		r, _ := s.presentRoom()
		if s.follows(wire.LobbyChat) && channel == &a.lobbyChat || s.follows(wire.RoomChat) && r != nil && channel == &r.chat {
			s.outbox.mark(staleChat)
		}
	}
}

// presentRoom returns the room that the session has a seat in or is watching, or nil.
func (s *Session) presentRoom() (r *runningRoom, outsider bool) {
	if seat := s.seat.Load(); seat != nil {
		return seat.room, false
	}
	if p := s.projecting.Load(); p != nil {
		return p.room, true
	}
	if target := s.watching.Load(); target != nil && !target.private.Load() {
		if seat := target.seat.Load(); seat != nil {
			return seat.room, true
		}
	}
	return nil, false
}

// roomForChat is presentRoom, less any room whose host or owner has barred the player.
func (s *Session) roomForChat() (r *runningRoom, outsider bool) {
	if r, outsider = s.presentRoom(); !outsider || r == nil || r.code == "" {
		return r, outsider
	}
	found := foundRoom{code: r.code}
	if stored, err := s.arcade.config.Store.FindRoom(r.code, time.Now()); err == nil {
		found.lasting = &stored
	}
	if s.barredFrom(found) {
		return nil, false
	}
	return r, true
}

func (s *Session) postChat(request *wire.PostChat) error {
	if !request.InRoom {
		return s.arcade.Say(s.author(), request.Text)
	}
	r, _ := s.roomForChat()
	if r == nil {
		return errors.New("there is no room here to chat in")
	}
	return s.arcade.post(&r.chat, s.author(), request.Text)
}

// readChat returns the chat that the session follows.
func (s *Session) readChat() *wire.Chat {
	reader := s.chatReader()
	if !s.follows(wire.RoomChat) {
		return &wire.Chat{Lines: s.arcade.lobbyChat.Read(reader)}
	}
	r, outsider := s.roomForChat()
	if r == nil {
		return &wire.Chat{InRoom: true}
	}
	if r != s.chatRoom {
		s.chatRoom, s.watchingSince = r, time.Now()
		if outsider {
			s.announceViewer(r)
		}
	}
	reader.Outsider, reader.Since = outsider, s.watchingSince
	return &wire.Chat{Lines: r.chat.Read(reader), InRoom: true}
}

// announceViewer lets a room's people know who else can read what they say.
func (s *Session) announceViewer(r *runningRoom) {
	text := s.name() + " is watching"
	if s.projecting.Load() != nil { // Whoever runs it may be playing too.
		text = s.name() + " has opened the projector view"
	}
	r.chat.Announce(s.author(), text, time.Now())
	s.arcade.chatChanged(&r.chat)
}

// mute stores a mute of a stored player. Any other lasts for this session.
func (s *Session) mute(request *wire.MuteChat, reply reply) {
	a, name := s.arcade, strings.ToLower(request.Name)
	if strings.EqualFold(name, s.name()) {
		reply.refuse(errors.New("that is you"))
		return
	}
	_, postedAsGuest := a.lobbyChat.GuestNetwork(name)
	known := postedAsGuest || len(a.named(name)) > 0 || slices.Contains(s.mutedNames, name)
	if s.mutedNames = without(s.mutedNames, name); known && !request.Unmute {
		s.mutedNames = append(s.mutedNames[max(len(s.mutedNames)-maxMutedNames+1, 0):], name)
	}
	done := func(err error) {
		if known && errors.Is(err, store.ErrNotFound) {
			err = nil
		}
		reply.done(err)
		s.outbox.mark(staleChat | staleChallenges)
		s.refreshNews()
	}
	switch {
	case !s.login.Guest():
		s.await(s.login.Mute(name, !request.Unmute), done)
	case known:
		done(nil)
	default:
		reply.refuse(errors.New("nobody of that name is here"))
	}
}

// Withdraw removes what a player who is deleted or banned has left on other
// people's screens. A ban may give a range of addresses in place of keys.
func (a *Arcade) Withdraw(keys []store.Key, addresses netip.Prefix) {
	a.removeFromChats(func(c *chat.Channel) bool { return c.Remove(keys, addresses) })
	a.recordsChanged()
}

func (a *Arcade) channels() []*chat.Channel {
	a.mu.Lock()
	defer a.mu.Unlock()
	channels := []*chat.Channel{&a.lobbyChat}
	for _, r := range a.rooms {
		channels = append(channels, &r.chat)
	}
	return channels
}

func (a *Arcade) removeFromChats(remove func(*chat.Channel) bool) {
	for _, channel := range a.channels() {
		if remove(channel) {
			a.chatChanged(channel)
		}
	}
}

// Silence stops a player or a guest from posting until a time, for an admin, and
// removes their messages. The zero time lets them post again. It waits for the disk.
func (a *Arcade) Silence(name string, until time.Time) error {
	keys, err := a.KeysOf(name)
	if err == nil {
		if err = a.config.Players.Silence(keys[0], until); err == nil && !until.IsZero() {
			a.Withdraw(keys, netip.Prefix{})
		}
		return err
	}
	network, found := a.guestNetwork(name)
	if !found {
		return err
	}
	if a.moderator.MuteGuests(network, until); !until.IsZero() {
		a.removeFromChats(func(c *chat.Channel) bool { return c.RemoveGuests(network) })
	}
	return nil
}

// guestNetwork returns the address of a guest who is here, or whose message is.
func (a *Arcade) guestNetwork(name string) (netip.Prefix, bool) {
	if sessions := a.named(name); len(sessions) > 0 {
		return sessions[0].author().Network, true
	}
	for _, channel := range a.channels() {
		if network, found := channel.GuestNetwork(name); found {
			return network, true
		}
	}
	return netip.Prefix{}, false
}
