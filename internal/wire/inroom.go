package wire

import "github.com/sshtris/sshtris/internal/bot"

// ReadRoom brings a fresh [Room]. That and later ones show at most so many others.
type ReadRoom struct {
	isRequest
	Others int `cbor:"1,keyasint"`
	// IfChanged lets the arcade send nothing while the other wells look as they did.
	IfChanged bool `cbor:"2,keyasint,omitempty"`
}

// RoomRequest is a request that the sender's room decides.
type RoomRequest interface {
	Request
	roomRequest()
}

type isRoomRequest struct{ isRequest }

func (*isRoomRequest) roomRequest() {}

// The requests of anyone in a room.
type (
	// Ready asks for a rematch, or for a royale to start early. That happens once
	// every person there has asked.
	Ready struct{ isRoomRequest }

	// Say shows an emote to the room.
	Say struct {
		isRoomRequest
		Emote Emote `cbor:"1,keyasint"`
	}

	// CycleTargeting moves on to the next way of choosing a target.
	CycleTargeting struct{ isRoomRequest }
)

// The requests of anyone in a room that has a host. Each takes effect from the next round.
type (
	// ToggleReady marks the player as ready, or no longer. A round starts once
	// everyone who is to play is ready.
	ToggleReady struct{ isRoomRequest }

	// ToggleSittingOut keeps the player out of rounds, or lets them in again.
	ToggleSittingOut struct{ isRoomRequest }

	// SwitchTeam moves a seat to the other team. Only the host may move someone else.
	SwitchTeam struct {
		isRoomRequest
		Seat SeatID `cbor:"1,keyasint"`
	}
)

// The requests of a room's host.
type (
	// StartRound begins a round. During one that has only bots left in it, or a
	// race that has been won, it ends that instead.
	StartRound struct{ isRoomRequest }

	// AddBot seats a bot, and adds a seat for it if need be.
	AddBot struct {
		isRoomRequest
		Level bot.Level `cbor:"1,keyasint"`
		Pace  bot.Pace  `cbor:"2,keyasint,omitempty"`
	}

	// RemoveBot sends the newest bot out.
	RemoveBot struct{ isRoomRequest }

	// StepOption moves one of the [RoomOptions] on to its next value, or back.
	StepOption struct {
		isRoomRequest
		Name string `cbor:"1,keyasint"`
		Back bool   `cbor:"2,keyasint"`
	}

	// StepHandicap makes a seat's handicap a step heavier, or lighter.
	StepHandicap struct {
		isRoomRequest
		Seat SeatID `cbor:"1,keyasint"`
		Back bool   `cbor:"2,keyasint"`
	}

	// Kick sends a bot out, or a person for as long as the room lives.
	Kick struct {
		isRoomRequest
		Seat SeatID `cbor:"1,keyasint"`
	}

	// HandOver makes another person the room's owner. Only its owner may ask.
	HandOver struct {
		isRoomRequest
		Seat SeatID `cbor:"1,keyasint"`
	}
)

// Kicked says that the room's host has taken the session's seat away.
type Kicked struct{ isEvent }
