package store

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"go/token"
	"io"
	"maps"
	"net/netip"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/test/expect"
)

var newFixture = flag.Bool("new-fixture", false, "write testdata for the current format, if it has none")

// populate stores one of everything.
func populate(t testing.TB, s *Store) {
	t.Helper()
	expect.NoError(t, s.Prune(noon))
	expect.NoError(t, s.Rename(ann, "Ann"))
	expect.NoError(t, s.SetSettings(ann, map[string]string{"das": "100", "theme": "light"}))
	for i, mode := range game.Modes() {
		must(s.Save(ann, played(mode, 4, noon.Add(time.Duration(i)*time.Millisecond))))
	}
	must(s.Save(bob, played(game.Classic, 5, noon.AddDate(0, 0, -1))))
	must(s.SaveDuel(duelOf(ann, cat, noon)))
	must(s.SaveDuel(duelOf(Account{}, bob, noon)))
	expect.NoError(t, s.Link(cat, bob))
	expect.NoError(t, s.Suspend(bob, played(game.Zen, 2, noon)))
	expect.NoError(t, s.Suspend(bob, played(game.Zen, 3, noon)))
	expect.NoError(t, s.Ban(Ban{Target: "mallory", Keys: []Key{account("mallory").Key}, Reason: "spam"}))
	expect.NoError(t, s.Ban(Ban{Target: "192.0.2.0/24", Range: netip.MustParsePrefix("192.0.2.0/24"), Until: noon.Add(time.Hour)}))
	expect.NoError(t, s.SetMOTD("Welcome"))
}

// dump returns all that can be read about some accounts, one thing a line.
// It lifts the bans.
func dump(s *Store, accounts ...Account) string {
	bans := must(s.Bans(noon))
	for _, b := range bans { // release 3f86798 showed the rows of banned players
		must(0, s.Unban(b.Target))
	}
	things := []any{s.DailySeed(noon), must(s.MOTD()), bans, must(s.Latest())}
	for _, a := range accounts {
		exported := exportOf(s, a.Key)
		things = append(things, exported.Player, exported.Suspended)
		for _, replay := range exported.Games {
			things = append(things, replay)
		}
	}
	for _, mode := range []game.Mode{game.Classic, game.Sprint, game.Duel} {
		for period := range Today + 1 {
			things = append(things, must(s.Board(mode, period, noon, 10, accounts[0].Key)))
		}
	}
	if rooms := must(s.Rooms(noon)); len(rooms) > 0 { // formats 1 and 2 have none of these
		things = append(things, rooms, must(s.RoomStates()), must(s.MemberKeys(nil)), must(s.Player(account("rude").Key)).DailyTried)
		for _, a := range accounts {
			things = append(things, must(s.News(a.Key, noon)), must(s.Rivals(a.Key, noon)), must(s.Muted(a.Key)), must(s.RoomRecords(a.Key)))
		}
	}
	var lines []byte
	for _, thing := range things {
		lines = fmt.Appendf(lines, "%s\n", must(json.Marshal(thing)))
	}
	return string(lines)
}

// A fixture is a committed database, with the dump that its own release gave.
type fixture struct {
	name           string
	players, games int
	accounts       []Account
}

var (
	// Release 3f86798 wrote busy over ten days: links, duels, bans, suspended
	// games, a forgotten player, and settings that are not UTF-8.
	busy = fixture{"format1-busy", 7, 128, []Account{
		numbered(0), numbered(1), numbered(2), numbered(3), numbered(4), numbered(5), numbered(9),
	}}
	fixtures = []fixture{
		{"format1", 2, 13, []Account{ann, cat}}, busy, {"format2", 3, 17, []Account{ann, cat}}, {"format3", 3, 47, []Account{ann, cat}},
	}
)

func (f fixture) file() []byte {
	packed := must(os.ReadFile("testdata/" + f.name + ".db.gz"))
	return must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(packed)))))
}

// unpack writes the database into a directory of its own, and returns its path.
func (f fixture) unpack(t testing.TB) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "sshtris.db")
	writeTo(t, path, f.file())
	return path
}

// compare wants s to hold all that the fixture's release read from it.
func (f fixture) compare(t *testing.T, s *Store) {
	t.Helper()
	got := strings.Split(dump(s, f.accounts...), "\n")
	released := string(must(os.ReadFile("testdata/" + f.name + ".jsonl")))
	want := strings.Split(strings.ReplaceAll(released, `"-h"`, `"_h"`), "\n") // the migration renames that player
	expect.Equal(t, "lines", len(got), len(want))
	for i := range min(len(got), len(want)) - 1 {
		if !includes(parseJSON(t, got[i]), parseJSON(t, want[i])) {
			t.Fatalf("line %d:\n got %s\nwant %s", i+1, got[i], want[i])
		}
	}
}

func parseJSON(t *testing.T, line string) (parsed any) {
	t.Helper()
	decoder := json.NewDecoder(strings.NewReader(line))
	decoder.UseNumber()
	expect.NoError(t, decoder.Decode(&parsed))
	return parsed
}

// includes reports whether two JSON values are equal, but for exported fields
// that only got has, which a later release has added.
func includes(got, want any) bool {
	switch want := want.(type) {
	case []any:
		got, isList := got.([]any)
		return isList && slices.EqualFunc(got, want, includes)
	case map[string]any:
		got, isMap := got.(map[string]any)
		maps.DeleteFunc(got, func(name string, _ any) bool {
			_, known := want[name]
			return !known && token.IsExported(name)
		})
		return isMap && maps.EqualFunc(got, want, includes)
	default:
		return got == want
	}
}

// moderate adds what an operator's limits and commands leave in a file.
func moderate(t *testing.T, s *Store) {
	t.Helper()
	s.SetMaxData(1)
	expect.NoError(t, s.Prune(noon))
	s.SetMaxData(0)
	must(s.Save(ann, held(game.Classic, 5, noon)))
	must(s.Save(account("mallory"), played(game.Classic, 5, noon)))
	expect.NoError(t, s.RenameAndLock("ann", "Anne"))
	expect.NoError(t, s.ResetRating("anne"))
	must(s.SaveDuel(duelOf(ann, bob, noon.Add(time.Minute))))
}

// socialise adds what format 3 brought: an archived history, races, mutes, rooms and members.
func socialise(t *testing.T, s *Store, a Account) {
	t.Helper()
	playOn(s, a)
	expect.NoError(t, s.Invite("CODE", 2, noon, noon.Add(time.Hour)))
	expect.NoError(t, s.Join(a, "CODE", noon))
	must(s.Save(a, daily(s, 3, 100*time.Millisecond)))
	own, theirs := must(s.Save(a, played(game.Marathon, 2, noon))), must(s.Save(bob, played(game.Marathon, 5, noon)))
	expect.NoError(t, s.SendRace(a, own.Game.ID, theirs.Name, noon))
	race(t, s, bob, own.Game.ID, 3)
	race(t, s, a, theirs.Game.ID, 3)
	expect.NoError(t, s.Mute(a, theirs.Name, true))
	expect.NoError(t, s.Silence(a.Key, noon.Add(time.Hour)))

	for place, player := range []Account{a, bob} {
		round := played(game.Duel, 2, noon)
		round.Round = &Round{Serial: 1, Keyless: []KeylessWell{{Well: Well{Name: "bot-3", Place: 3, Recording: round.Recording}, Seat: 3}}}
		expect.NoError(t, s.SaveRound(player, round, Placing{Place: place + 1, Of: 3}))
	}
	expect.NoError(t, s.CreateRoom(a, "K7M2P", "friday", map[string]int{"first-to": 2}, noon))
	expect.NoError(t, s.SaveRoom(endOfSeries(s, 1, a, bob)))
	expect.NoError(t, s.NewSeason("K7M2P", noon))
	expect.NoError(t, s.SaveRoom(endOfSeries(s, 2, a, bob)))

	rude := account("rude")
	expect.NoError(t, s.Rename(rude, "rude"))
	must(s.ClaimDaily(rude, 1, noon))
	expect.NoError(t, s.RenamePlayer("rude", "polite"))
	expect.NoError(t, s.Forget(rude.Key))
}

// endOfSeries returns what the room K7M2P saves when some players finish a series in that order.
func endOfSeries(s *Store, serial uint64, accounts ...Account) RoomUpdate {
	series := &Series{At: noon}
	u := RoomUpdate{Code: "K7M2P", Serial: serial, At: noon, Series: series, State: &RoomState{Code: "K7M2P", Rounds: 1, Won: true, Series: series}}
	for i, a := range accounts {
		p := must(s.Player(a.Key))
		m := Member{p.ID, a.Key, p.Name}
		series.Places = append(series.Places, SeriesPlace{Member: m, Seat: i + 1, Place: i + 1, Pieces: 30})
		u.State.Seats = append(u.State.Seats, RoomSeat{Number: i + 1, Member: m})
		u.Scores = append(u.Scores, Score{SeasonRow: SeasonRow{Member: m, Points: len(accounts) - i, Rounds: 1}})
	}
	return u
}

func writeFixture(t *testing.T, name string) {
	t.Helper()
	s := fresh(t)
	populate(t, s)
	moderate(t, s)
	socialise(t, s, ann)
	var file bytes.Buffer
	packed := gzip.NewWriter(&file)
	expect.NoError(t, errors.Join(s.Backup(packed), packed.Close()))
	writeTo(t, name+".db.gz", file.Bytes())
	writeTo(t, name+".jsonl", []byte(dump(s, ann, cat)))
}

func TestEveryFormatStillOpens(t *testing.T) {
	newest := fmt.Sprint("format", formatVersion)
	if *newFixture && !exists("testdata/"+newest+".db.gz") {
		writeFixture(t, "testdata/"+newest)
	}
	for _, f := range fixtures {
		t.Run(f.name, func(t *testing.T) {
			path := f.unpack(t)
			counts := must(Check(path))
			expect.Equal(t, "counts", counts, Counts{f.players, f.games, counts.Bytes})

			s := open(t, path)
			_, migrated := s.Migrated()
			expect.Equal(t, "migrated", migrated, f.name != newest)
			f.compare(t, s)
			must(s.Save(f.accounts[0], played(game.Classic, 5, noon.Add(time.Hour))))
			checked(t, s)
		})
	}
}

func TestAFieldFromALaterReleaseIsSkipped(t *testing.T) {
	var l ledger
	expect.NoError(t, l.decode(marshal(&map[int]any{2: 7, 99: []string{"new"}})))
	expect.Equal(t, "ledger", l, ledger{Games: 7})
}

var structuredBuckets = []bucket{metaBucket, playersBucket, replaysBucket, bansBucket}

// addSeeds seeds a fuzz test with the values of a database.
func addSeeds(f *testing.F, db *bolt.DB) {
	f.Helper()
	expect.NoError(f, db.View(func(tx *bolt.Tx) error {
		for _, b := range structuredBuckets {
			for key, sealed := range (&txn{tx: tx}).all(b) {
				f.Add(bytes.Clone(must(unseal(key, sealed))))
			}
		}
		return nil
	}))
}

// survivesEncoding wants a value that has been decoded to be usable and stable.
func survivesEncoding(t *testing.T, v value) {
	t.Helper()
	again := reflect.New(reflect.TypeOf(v).Elem()).Interface().(value)
	expect.NoError(t, again.decode(v.encode()))
	expect.Equal(t, "encoded again", again.encode(), v.encode())
	if r, isRecord := v.(*record); isRecord {
		r.player()
		r.footprint()
	}
}

func FuzzDecode(f *testing.F) {
	s := fresh(f)
	populate(f, s)
	addSeeds(f, s.db)
	f.Fuzz(func(t *testing.T, data []byte) {
		_, _ = decodeRow(data, 1)
		for _, v := range []value{&record{}, &recordings{}, &Ban{}, &ledger{}} {
			if v.decode(data) == nil {
				survivesEncoding(t, v)
			}
		}
	})
}

func FuzzFormat1(f *testing.F) {
	db := must(inspected(fixtures[0].unpack(f), replayBytesAtOpen))
	addSeeds(f, db)
	expect.NoError(f, db.Close())
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, b := range structuredBuckets {
			if v, err := fromFormat1(b, ledgerKey, data); err == nil {
				survivesEncoding(t, v)
			}
		}
	})
}
