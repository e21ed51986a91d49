package wire

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/fxamacker/cbor/v2"
)

// A message is a CBOR map of numbered fields, under a tag that gives its type.
// The types of game and store within it go by their fields' names, which are
// frozen. A reader skips the fields that it does not know. No tag or number is
// ever used for a second meaning.
const (
	firstRequestTag = 53000
	firstEventTag   = 54000
)

// Each area has a range of tags, so that a new message can join its neighbours.
var requestTypes = map[uint64]Request{
	0: &Ask{}, 1: &Leave{}, 2: &ReadStatus{}, 3: &Rename{}, 4: &SaveSettings{}, 5: &Ping{},
	20: &StartGame{}, 21: &ResumeGame{}, 22: &RejoinGame{}, 23: &Played{}, 24: &CloseGame{}, 25: &DiscardGame{},
	40: &JoinQueue{}, 41: &LeaveQueue{}, 42: &ChallengeBot{}, 43: &JoinRoyale{}, 44: &OpenRoom{}, 45: &JoinRoom{},
	46: &ReturnToSeat{}, 47: &LeaveRoom{}, 48: &JoinLadder{}, 49: &ChallengeEntrant{},
	60: &ReadRoom{}, 61: &Ready{}, 62: &Say{}, 63: &CycleTargeting{},
	65: &ToggleReady{}, 66: &ToggleSittingOut{}, 67: &SwitchTeam{},
	80: &StartRound{}, 81: &AddBot{}, 82: &RemoveBot{},
	85: &StepOption{}, 86: &StepHandicap{}, 87: &Kick{}, 88: &HandOver{},
	160: &AwardMatch{}, 161: &ReplayMatch{}, 162: &CancelKnockout{}, 163: &WatchRoom{}, 164: &CreateRoom{}, 165: &NameRoom{},
	100: &ReadLobby{}, 101: &SetWatchable{}, 102: &Watch{}, 103: &Unwatch{}, 104: &ReadWatched{},
	120: &ReadBoard{}, 121: &ReadReplay{}, 122: &ReadProfile{}, 129: &ReadHistory{},
	140: &Follow{}, 141: &PostChat{}, 142: &MuteChat{}, 143: &MarkNewsRead{}, 144: &OpenRace{}, 145: &SendRace{}, 146: &ReadNextAbove{},
}

var eventTypes = map[uint64]Event{
	0: &Answer{}, 1: &Left{}, 2: &Status{}, 3: &Notice{}, 4: &Hello{}, 5: &Pong{}, 6: &Ended{},
	20: &Dealt{}, 21: &Displaces{}, 22: &Garbage{}, 23: &Receipt{},
	40: &Seated{},
	60: &Room{}, 61: &Kicked{},
	100: &Lobby{}, 101: &Viewers{}, 102: &Watched{},
	120: &Board{}, 121: &Replay{}, 122: &Profile{}, 129: &History{},
	140: &Activity{}, 141: &Chat{}, 142: &Challenges{}, 143: &NewsFeed{}, 144: &OpenedRace{},
}

var encoder, decoder = func() (cbor.EncMode, cbor.DecMode) {
	tags := cbor.NewTagSet()
	required := cbor.TagOptions{EncTag: cbor.EncTagRequired, DecTag: cbor.DecTagRequired}
	var err error
	for tag, request := range requestTypes {
		err = errors.Join(err, tags.Add(required, reflect.TypeOf(request), firstRequestTag+tag))
	}
	for tag, event := range eventTypes {
		err = errors.Join(err, tags.Add(required, reflect.TypeOf(event), firstEventTag+tag))
	}
	encoder, encoderErr := cbor.EncOptions{Time: cbor.TimeRFC3339Nano}.EncModeWithTags(tags)
	// What a player types need not be UTF-8, and it is the arcade that refuses it.
	decoder, decoderErr := cbor.DecOptions{UTF8: cbor.UTF8DecodeInvalid}.DecModeWithTags(tags)
	if err := errors.Join(err, encoderErr, decoderErr); err != nil {
		panic(err)
	}
	return encoder, decoder
}()

// EncodeRequest returns a request as bytes.
func EncodeRequest(request Request) ([]byte, error) { return encoder.Marshal(request) }

// EncodeEvent returns an event as bytes.
func EncodeEvent(event Event) ([]byte, error) { return encoder.Marshal(event) }

// DecodeRequest reads one request. The values of its fields are as they were
// sent, and the arcade checks them.
func DecodeRequest(data []byte) (Request, error) { return decode[Request](data) }

// DecodeEvent reads one event.
func DecodeEvent(data []byte) (Event, error) { return decode[Event](data) }

func decode[M comparable](data []byte) (M, error) {
	var message, none M
	if err := decoder.Unmarshal(data, &message); err != nil {
		return none, fmt.Errorf("a message cannot be read: %w", err)
	}
	if message == none {
		return none, errors.New("a message is empty")
	}
	return message, nil
}
