package wire

import (
	"cmp"
	"fmt"
	"slices"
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
		Knockout: {"knockout", "Matches of two in a bracket, seeded by rating. For 3 to 32."},
	}),
	rulesOption(),
	{
		Name: "first-to", Label: "First to", Usage: "`N` wins take the series; 0 for no end",
		about: "How many rounds it takes to win the series.",
		most:  MaxFirstTo, zero: "no end",
		get: func(t *Terms) int { return t.FirstTo }, set: func(t *Terms, n int) { t.FirstTo = n },
	},
	{
		Name: "lives", Label: "Lives", Usage: "`N` is 1, or 2 for a double-elimination knockout",
		about: "With 2, a player is out only when they have lost two matches.", summary: "%s lives",
		least: 1, most: 2, only: func(t Terms) bool { return t.Contest == Knockout },
		get: func(t *Terms) int { return map[bool]int{false: 1, true: 2}[t.SecondLife] }, set: func(t *Terms, n int) { t.SecondLife = n == 2 },
	},
	{
		Name: "level", Label: "Speed", Usage: fmt.Sprintf("start at the speed of level `N`, up to %d; 0 for the usual", game.MaxLevel),
		about: "The level at whose speed the pieces fall from the start.", summary: "level %s",
		most: game.MaxLevel, zero: "usual",
		get: func(t *Terms) int { return t.Level }, set: func(t *Terms, n int) { t.Level = n },
	},
	{
		Name: "garbage", Label: "Garbage", Usage: "multiply every attack by `X`, from 0.25 to 4",
		about: "Every attack is multiplied by this.", summary: "garbage %s",
		least: 25, most: 400, unit: &multiplier, only: sendsGarbage,
		get: func(t *Terms) int { return t.GarbagePercent(0) }, set: func(t *Terms, n int) { t.Garbage = n },
	},
	{
		Name: "grow-after", Label: "Grows at", Usage: "garbage grows after `TIME` of a round, such as 90s or 2m",
		about: "From then on garbage grows, so that rounds end: double after 30 s, triple after 60.", summary: "grows at %s",
		most: 600, zero: "never", unit: &seconds, only: sendsGarbage,
		get: func(t *Terms) int { return t.GrowAfter }, set: func(t *Terms, n int) { t.GrowAfter = n },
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

func sendsGarbage(t Terms) bool { return t.Mode() == game.Duel }

// nesRules is the value of the rules option that stands for [Terms.NES]. Rooms store it.
const nesRules = 2

func rulesOption() RoomOption {
	o := wordOption("rules", "Rules", func(t *Terms) *game.Rules { return &t.Rules }, []word{
		game.Guideline: {"guideline", "The usual: quads, T-spins, combos and SRS kicks."},
		game.League:    {"league", "As in TETR.IO: spins of every piece, multiplied combos, Surge and SRS+."},
		nesRules:       {"nes", "NES Tetris, reimplemented: one preview, and no hold or hard drop."},
	})
	o.get = func(t *Terms) int {
		if t.NES {
			return nesRules
		}
		return int(t.Rules)
	}
	o.set = func(t *Terms, n int) {
		if t.Rules, t.NES = game.Rules(n), n == nesRules; t.NES {
			t.Rules = game.Guideline
		}
	}
	return o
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
	unit        *unit  // nil for a plain number
	about       string
	summary     string           // a format for its Text in [Terms.Summary], if it belongs there
	only        func(Terms) bool // the terms under which it matters; nil for all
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
	return o.numbers().text(o.least) + " to " + o.numbers().text(o.most)
}

// JSON returns the option's field and value.
func (o *RoomOption) JSON(t Terms) (field string, value any) {
	field, value = strings.ReplaceAll(o.Name, "-", "_"), float64(o.get(&t))/o.numbers().perWhole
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
		return o.numbers().text(n)
	}
}

// About explains the option, or its present value.
func (o *RoomOption) About(t Terms) string {
	switch {
	case o.Name == "format" && t.Conflict() != nil:
		return "This cannot start: " + t.Conflict().Error() + "."
	case o.Name == "format" && t.NES && t.Contest == Survival:
		return "A score match: the same pieces and no garbage. The highest score wins."
	case o.words != nil:
		return o.words[o.get(&t)].about
	default:
		return o.about
	}
}

// Set gives the option a value as it was typed, and reports false if it has no such value.
func (o *RoomOption) Set(t *Terms, typed string) bool {
	typed = strings.ToLower(strings.TrimSpace(typed))
	n, ok := o.numbers().read(typed)
	switch {
	case o.words != nil:
		n, ok = slices.Index(o.Words(), typed), true
	case o.zero != "" && slices.Contains([]string{o.zero, "off", "none"}, typed):
		n, ok = 0, true
	}
	if !ok || !o.allows(n) {
		return false
	}
	o.set(t, n)
	return true
}

// Step moves the option to its next value, or its previous one. Words wrap around.
func (o *RoomOption) Step(t *Terms, back bool) {
	step := o.numbers().step
	n := (o.get(t)/step + 1) * step
	if back {
		n = (o.get(t)+step-1)/step*step - step
	}
	if o.words != nil {
		n = (n + len(o.words)) % len(o.words)
	}
	o.set(t, min(max(n, o.least), o.most))
}

// Matters reports whether the option makes any difference, given the others.
func (o *RoomOption) Matters(t Terms) bool { return o.only == nil || o.only(t) }

func (o *RoomOption) numbers() *unit { return cmp.Or(o.unit, &plainNumber) }

func (o *RoomOption) allows(n int) bool { return n >= o.least && n <= o.most }

// Valid reports whether a room can have these terms.
func (t Terms) Valid() bool {
	return t.Rules.Valid() && !slices.ContainsFunc(RoomOptions, func(o RoomOption) bool { return !o.allows(o.get(&t)) })
}

// Options returns the terms as they are stored, by the names of the options.
func (t Terms) Options() map[string]int {
	options := map[string]int{}
	for _, o := range RoomOptions {
		options[o.Name] = o.get(&t)
	}
	return options
}

// TermsOf reads what [Terms.Options] returned. An option that it lacks has its usual value.
func TermsOf(options map[string]int) Terms {
	t := UsualTerms()
	for _, o := range RoomOptions {
		if n, ok := options[o.Name]; ok && o.allows(n) {
			o.set(&t, n)
		}
	}
	return t
}

// Summary puts the terms in a line: the format, the rules, and whatever else is not as usual.
func (t Terms) Summary() string {
	parts := []string{t.Contest.String(), FindRoomOption("rules").Text(t)}
	if t.NES && t.Contest == Survival {
		parts[0] = "score match"
	}
	if t.FirstTo > 0 {
		parts = append(parts, fmt.Sprint("first to ", t.FirstTo))
	}
	for _, o := range RoomOptions {
		if o.summary != "" && o.Matters(t) && o.get(&t) != o.get(&Terms{}) {
			parts = append(parts, fmt.Sprintf(o.summary, o.Text(t)))
		}
	}
	return strings.Join(parts, " · ")
}
