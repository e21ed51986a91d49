package store

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// validName is all that a stored name must match, since the other rules are
// newer than some names.
var validName = regexp.MustCompile(fmt.Sprintf(`^[A-Za-z0-9_-]{%d,%d}$`, minName, maxName))

// These would pass for the server or its staff. Short, common words count only
// where they stand out, which leaves bottle, badminton and glad-mink free.
var (
	reservedFirstWord = regexp.MustCompile(
		`(?i)^[_-]*(bot|guest|mod|mods|official|operator|owner|root|server|staff|support|system)([^a-z]|$)`)
	reservedWord = regexp.MustCompile(`(?i)(^|[^a-z])admins?([^a-z]|$)`)

	// It is matched against a name without separators, and with lookalikes as letters.
	reservedPart = regexp.MustCompile(`^admin|admins?$|administra|moderator|sshtris|sysadmin|sysop`)
	lookalikes   = strings.NewReplacer("-", "", "_", "", "0", "o", "1", "i", "l", "i", "3", "e", "4", "a", "5", "s", "7", "t")
)

// checkName returns a refusal if no player may take the name.
func checkName(name string) error {
	switch {
	case !validName.MatchString(name):
		return refuse("a name has %d to %d ASCII letters, digits, - or _", minName, maxName)
	case name[0] == '-':
		return refuse("a name cannot begin with -, which would make it a flag in a command")
	case reservedFirstWord.MatchString(name), reservedWord.MatchString(name),
		reservedPart.MatchString(lookalikes.Replace(strings.ToLower(name))),
		reservedPart.MatchString(lookalikes.Replace(strings.ToLower(strings.TrimRight(name, "0123456789_-")))):
		return refuse("that name would pass for a bot, a guest or an admin")
	}
	return nil
}

// nameAttempts is how many names are made up for a key before the server counts as out of them.
const nameAttempts = 1000

func (t *txn) freeName(key Key) (string, error) {
	for attempt := range nameAttempts {
		if name := friendlyName(key, attempt); !t.has(namesBucket, nameKey(name)) && !t.blocked.Blocks(name) && !t.retired(name) {
			return name, nil
		}
	}
	return "", overQuota("the server has run out of names for new players")
}

// friendlyName returns one of the names for a key. The first two are words
// alone, and later ones end in more and more digits.
func friendlyName(key Key, attempt int) string {
	const digits = "234579" // with no 0, 1, 6 or 8, the usual rude and hateful numbers cannot arise
	sum := sha256.Sum256(fmt.Appendf(nil, "%s %d", key, attempt))
	pick := func(i, n int) int { return int(binary.BigEndian.Uint16(sum[2*i:])) % n }
	name := []byte(adjectives[pick(0, len(adjectives))] + "-" + animals[pick(1, len(animals))])
	for i := range min(attempt/2, 3) {
		name = append(name, digits[pick(2+i, len(digits))])
	}
	return string(name)
}

// No word has more than six letters, which leaves room for three digits.
var (
	adjectives = strings.Fields(`
		able agile airy alert amber ample aqua arctic azure balmy bold bouncy brave breezy bright brisk
		calm candid cheery chirpy civic clear clever cobalt cool copper coral cosmic cosy crisp dapper daring
		deft eager early epic fabled fancy fleet fluffy fresh frosty gentle glad golden grand happy hardy
		hazel hearty honest humble indigo jade jaunty jazzy jolly jovial keen kind lilac lively lofty loyal
		lucky lunar mellow merry mighty minty misty modest neat neon nifty nimble noble peppy plucky polar
		polite proud quick quiet rapid ready regal rosy royal ruby rustic serene sharp shiny silver sleek
		smart snappy snowy snug solar sonic spry starry steady sunny swift teal tidy vivid witty zesty`)
	animals = strings.Fields(`
		alpaca auk avocet badger bee beetle bison bobcat condor corgi crab crane cub curlew deer dingo
		dove dragon duck eagle eel egret eider elk emu falcon fawn ferret finch fox gannet gecko
		gerbil goose gopher grebe grouse gull guppy hare hawk heron hornet husky ibex ibis iguana impala
		jaguar jay kite kitten koala koi lark lemur linnet lion llama lynx macaw magpie mantis marlin
		marmot marten merlin mink minnow moose moth mouse newt ocelot okapi orca oriole oryx osprey otter
		owl panda parrot perch pika plover pony possum puffin puma quail quokka rabbit raven robin salmon
		seal shrew squid stoat stork swan tapir tern tiger toucan turtle vole walrus wombat wren zebra`)
)

// HasMadeUpName reports whether the player's name is of the kind that a new key is given.
func (p Player) HasMadeUpName() bool {
	adjective, animal, _ := strings.Cut(strings.TrimRight(p.Name, "0123456789"), "-")
	return slices.Contains(adjectives, adjective) && slices.Contains(animals, animal)
}
