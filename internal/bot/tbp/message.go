package tbp

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sshtris/sshtris/game"
)

// The types of message that a bot sends. It may send others, which mean nothing.
const (
	infoType       = "info"
	readyType      = "ready"
	errorType      = "error"
	suggestionType = "suggestion"
)

// A botMessage is the fields that matter of any message from a bot.
type botMessage struct {
	Type   string
	Name   string // of info
	Reason string // of error
	Moves  []move // of suggestion
}

// parse reads a line from a bot. One that means nothing to us, such as a bot's
// own logging or a newer kind of message, gives a message with no Type.
func parse(line []byte) (botMessage, error) {
	line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\uFEFF")))
	if !bytes.HasPrefix(line, []byte("{")) {
		return botMessage{}, nil
	}
	// The type comes first, since one that we do not know may use a field's name for something else.
	var typed struct{ Type string }
	if err := json.Unmarshal(line, &typed); err != nil {
		return botMessage{}, explainJSON(err)
	}
	if !slices.Contains([]string{infoType, readyType, errorType, suggestionType}, typed.Type) {
		return botMessage{}, nil
	}
	var message botMessage
	if err := json.Unmarshal(line, &message); err != nil {
		return botMessage{}, explainJSON(err)
	}
	if message.Type == suggestionType && message.Moves == nil {
		return botMessage{}, errors.New(`a suggestion needs a list of "moves"`)
	}
	return message, nil
}

func explainJSON(err error) error {
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s cannot be %+.30q", strings.ToLower(wrong.Field), wrong.Value)
	}
	return errors.New("a message must be one whole JSON object, on one line")
}

// A frontendMessage is any message to a bot.
type frontendMessage struct {
	Type       string `json:"type"`
	Randomizer string `json:"randomizer,omitempty"` // of rules
	Move       *move  `json:"move,omitempty"`       // of play
	Piece      cell   `json:"piece,omitempty"`      // of new_piece
}

// A startMessage is a whole position.
type startMessage struct {
	Type       string                        `json:"type"`
	Hold       cell                          `json:"hold"`
	Queue      []cell                        `json:"queue"`
	Combo      int                           `json:"combo"`
	BackToBack bool                          `json:"back_to_back"`
	Board      [game.Height][game.Width]cell `json:"board"`
	Randomizer bag                           `json:"randomizer"`
}

const sevenBag = "seven_bag"

type bag struct {
	Type string `json:"type"`
	Left []cell `json:"bag_state"`
}

// startOf describes a game whose piece is fresh.
func startOf(view *game.Snapshot) startMessage {
	start := startMessage{Type: "start", Hold: cell(view.Held), Queue: []cell{cell(view.Block.Kind)}, BackToBack: view.Chain}
	for _, kind := range view.Next {
		start.Queue = append(start.Queue, cell(kind))
	}
	if view.InCombo {
		start.Combo = view.Last.Combo + 1
	}
	for y := range view.Field.Top() {
		for x := range game.Width {
			start.Board[y][x] = cell(view.Field.At(x, y))
		}
	}
	// Fewer than seven have left the newest bag, so they are all still in the queue.
	drawn := view.Pieces + len(start.Queue)
	if view.Held != game.Empty {
		drawn++
	}
	fromNewest := start.Queue[len(start.Queue)-drawn%len(pieceLetters):]
	start.Randomizer.Type = sevenBag
	for kind := game.I; kind <= game.L; kind++ {
		if !slices.Contains(fromNewest, cell(kind)) {
			start.Randomizer.Left = append(start.Randomizer.Left, cell(kind))
		}
	}
	return start
}

const (
	pieceLetters = "IOTSZJL" // in the order of the kinds
	cellLetters  = "." + pieceLetters + "G"
)

// A cell is a piece, garbage or nothing.
type cell game.Kind

func (c cell) String() string { return cellLetters[c : c+1] }

func (c cell) MarshalJSON() ([]byte, error) {
	if game.Kind(c) == game.Empty {
		return []byte("null"), nil
	}
	return []byte{'"', cellLetters[c], '"'}, nil
}
