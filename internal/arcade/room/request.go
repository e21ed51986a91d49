package room

import (
	"errors"

	"github.com/sshtris/sshtris/internal/wire"
)

// Request is something that the person in a seat asks of the room. One from a seat
// that has gone is ignored. Adding a bot is [AddBot], since the caller supplies the bot.
type Request struct {
	From    wire.SeatID
	Request wire.RoomRequest
}

var errUnknown = errors.New("this server's rooms have no such request or option")

func (in Request) apply(r *Room) error {
	s := r.find(in.From)
	if s == nil {
		return nil
	}
	switch request := in.Request.(type) {
	case *wire.Say:
		r.say(s, request.Emote)
	case *wire.CycleTargeting:
		r.cycleTargeting(s)
	case *wire.Ready:
		return r.ready(s)
	case *wire.ToggleReady:
		return r.betweenRounds(func() { s.ready, s.sittingOut = !s.ready, false })
	case *wire.ToggleSittingOut:
		return r.toggleSittingOut(s)
	case *wire.SwitchTeam:
		return r.switchTeam(s, request.Seat)
	case *wire.StartRound:
		return r.startOrEndRound(s)
	case *wire.AwardMatch:
		return r.awardMatch(s, request)
	case *wire.ReplayMatch:
		return r.replayMatch(s, request.Match)
	case *wire.CancelKnockout:
		return r.cancelKnockout(s)
	default:
		return r.asHost(s, func() error { return r.hostRequest(s, request) })
	}
	return nil
}

// hostRequest carries out a request that only the host may make, and only between rounds.
func (r *Room) hostRequest(host *seat, request wire.RoomRequest) error {
	switch request := request.(type) {
	case *wire.RemoveBot:
		return r.removeBot()
	case *wire.StepOption:
		return r.stepOption(host, request)
	case *wire.StepHandicap:
		return r.withSeat(request.Seat, func(s *seat) error { return s.stepHandicap(request.Back) })
	case *wire.Kick:
		return r.withSeat(request.Seat, func(s *seat) error { return r.kick(host, s) })
	case *wire.HandOver:
		return r.withSeat(request.Seat, func(s *seat) error { return r.handOver(host, s) })
	default:
		return errUnknown
	}
}

// withSeat acts on the seat that a request names.
func (r *Room) withSeat(id wire.SeatID, change func(*seat) error) error {
	if s := r.find(id); s != nil {
		return change(s)
	}
	return errors.New("they have left the room")
}
