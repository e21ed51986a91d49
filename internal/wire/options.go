package wire

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sshtris/sshtris/game"
)

// RoomOptions has a row for each field of [Terms]. A row gives the option's flag,
// its JSON field, its validation and its line on the room's screen.
var RoomOptions = []RoomOption{
	wordOption("format", "Format", func(t *Terms) *Contest { return &t.Contest }, []word{
		Survival: {"survival", "Clear lines to send garbage. The last one standing wins."},
		Teams:    {"teams", "Red against blue. Garbage goes only to the other team."},
		Race:     {"race", "Sprint on the same pieces. The first to 40 lines wins."},
	}),
	wordOption("rules", "Rules", func(t *Terms) *game.Rules { return &t.Rules }, []word{
		game.Guideline: {"guideline", "The usual: quads, T-spins, combos and SRS kicks."},
		game.League:    {"league", "As in TETR.IO: spins of every piece, multiplied combos, Surge and SRS+."},
	}),
	{
		Name: "first-to", Label: "First to", Usage: "`N` wins take the series; 0 for no end",
		about: "How many rounds it takes to win the series.",
		most:  MaxFirstTo, zero: "no end",
		get: func(t *Terms) int { return t.FirstTo }, set: func(t *Terms, n int) { t.FirstTo = n },
	},
	{
		Name: "seats", Label: "Seats", Usage: fmt.Sprintf("seat `N` players, from %d to %d", MinSeats, MaxSeats),
		about: "How many can be in the room, bots and all.",
		least: MinSeats, most: MaxSeats,
		get: (*Terms).Capacity, set: func(t *Terms, n int) { t.Seats = n },
	},
	wordOption("listing", "Listing", func(t *Terms) *Listing { return &t.Listing }, []word{
		Private: {"private", "Only those who have the invitation get in."},
		Public:  {"public", "It is listed in the lobby, for anyone to join."},
	}),
}

// RoomOption is one thing that a room's host chooses. Its values are whole numbers
// in a range, which may stand for words.
type RoomOption struct {
	Name  string // of its flag
	Label string // on the screen
	Usage string // of its flag

	least, most int
	words       []word // one for each value, if the values are named
	zero        string // what the screen shows for 0, if not the number
	about       string
	get         func(*Terms) int
	set         func(*Terms, int)
}

type word struct{ name, about string }

func wordOption[T ~uint8](name, label string, field func(*Terms) *T, words []word) RoomOption {
	o := RoomOption{
		Name: name, Label: label, most: len(words) - 1, words: words,
		get: func(t *Terms) int { return int(*field(t)) }, set: func(t *Terms, n int) { *field(t) = T(n) },
	}
	names := o.Words()
	o.Usage = "`NAME` is " + strings.Join(names[:o.most], ", ") + " or " + names[o.most]
	return o
}

// FindRoomOption returns the option with a name, or nil.
func FindRoomOption(name string) *RoomOption {
	if i := slices.IndexFunc(RoomOptions, func(o RoomOption) bool { return o.Name == name }); i >= 0 {
		return &RoomOptions[i]
	}
	return nil
}

// Words returns the names of the option's values, or nil if they are numbers.
func (o *RoomOption) Words() (names []string) {
	for _, w := range o.words {
		names = append(names, w.name)
	}
	return names
}

// Takes describes the values that the option can have.
func (o *RoomOption) Takes() string {
	if o.words != nil {
		return strings.Join(o.Words(), ", ")
	}
	return fmt.Sprint(o.least, " to ", o.most)
}

// JSON returns the option's field and value.
func (o *RoomOption) JSON(t Terms) (field string, value any) {
	field, value = strings.ReplaceAll(o.Name, "-", "_"), o.get(&t)
	if o.words != nil {
		value = o.Text(t)
	}
	return field, value
}

// Text returns the option's value as the screen shows it.
func (o *RoomOption) Text(t Terms) string {
	switch n := o.get(&t); {
	case o.words != nil:
		return o.words[n].name
	case n == 0 && o.zero != "":
		return o.zero
	default:
		return strconv.Itoa(n)
	}
}

// About explains the option, or its present value.
func (o *RoomOption) About(t Terms) string {
	if o.words != nil {
		return o.words[o.get(&t)].about
	}
	return o.about
}

// Set gives the option a value as it was typed, and reports false if it has no such value.
func (o *RoomOption) Set(t *Terms, typed string) bool {
	typed = strings.ToLower(strings.TrimSpace(typed))
	n, err := strconv.Atoi(typed)
	if o.words != nil {
		n, err = slices.Index(o.Words(), typed), nil
	}
	if err != nil || !o.allows(n) {
		return false
	}
	o.set(t, n)
	return true
}

// Step moves the option to its next value, or its previous one. Words wrap around.
func (o *RoomOption) Step(t *Terms, back bool) {
	n := o.get(t) + 1
	if back {
		n -= 2
	}
	if o.words != nil {
		n = (n + len(o.words)) % len(o.words)
	}
	o.set(t, min(max(n, o.least), o.most))
}

func (o *RoomOption) allows(n int) bool { return n >= o.least && n <= o.most }

// Valid reports whether a room can have these terms.
func (t Terms) Valid() bool {
	return !slices.ContainsFunc(RoomOptions, func(o RoomOption) bool { return !o.allows(o.get(&t)) })
}
