package store

import (
	"bytes"
	"fmt"
	"net/netip"
	"os"
	"strings"
	"testing"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/test/expect"
)

func TestCheckName(t *testing.T) {
	for _, name := range []string{
		"jo", "Brisk-Otter_22", "sixteen-letters1", "bottle", "guesthouse", "robot-1",
		"badminton", "_under", "model", "square-root", "modest-mouse", "dash-", "Vladimir", "1337",
	} {
		expect.NoError(t, checkName(name))
	}
	for _, name := range []string{
		"", "a", "seventeen-letters", "a b", "zoë", "ab\n", "\x1b[m", "Admin", "admin_1", "BOT-5", "bot7", "_guest-x",
		"-h", "--json", "--", "-ann", "Administrator", "moderator", "sshtris", "SSHtris_team", "ssh-tris", "TheAdmin", "AdminBob",
		"the-admin-2", "realadmin22", "4dm1n", "a_d_m_i_n", "m0derator", "mod_ann", "sysadmin", "Staff", "root", "SYSTEM",
	} {
		refused(t, checkName(name), nil)
	}
}

func TestFriendlyNamesAreValidAndStayShort(t *testing.T) {
	for i, adjective := range adjectives {
		for j, animal := range animals {
			name := adjective + "-" + animal + []string{"", "5", "73", "459"}[(i+j)%4]
			if err := checkName(name); err != nil {
				t.Errorf("%s: %v", name, err)
			}
		}
	}
	taken := map[string]bool{}
	for i := range 100_000 {
		attempt := 0
		for taken[friendlyName(numbered(i).Key, attempt)] {
			attempt++
		}
		taken[friendlyName(numbered(i).Key, attempt)] = true
		if attempt > 10 {
			t.Fatalf("player %d needed %d attempts", i, attempt)
		}
	}
}

func TestANameIsShownFirstAndReservedByAWrite(t *testing.T) {
	s := fresh(t)
	shown := must(s.Player(ann.Key))
	expect.Equal(t, "a stranger", shown, Player{
		Name: shown.Name, Keys: []Key{ann.Key}, Rating: Rating{1500, 350, 0.06},
		Settings: map[string]string{}, Best: map[game.Mode]Game{},
	})
	refused(t, errOf(s.Find(shown.Name)), ErrNotFound)

	expect.NoError(t, s.Rename(bob, strings.ToUpper(shown.Name)))
	next := must(s.Player(ann.Key)).Name
	expect.Equal(t, "a taken name is offered", strings.EqualFold(next, shown.Name), false)
	expect.Equal(t, "name", must(s.Save(ann, played(game.Classic, 1, noon))).Name, next)

	refused(t, s.RenamePlayer(next, shown.Name), errNameTaken)
	refused(t, s.RenamePlayer("nobody", "ann"), ErrNotFound)
	expect.NoError(t, s.RenamePlayer(next, "Ann"))
	expect.Equal(t, "latest", must(s.Latest())[0].Name, "Ann")
	refused(t, s.Rename(Account{}, "keyless"), nil)
}

func TestSettings(t *testing.T) {
	s := fresh(t)
	expect.NoError(t, s.SetSettings(ann, map[string]string{"das": "100", "theme": "\xff\x00"}))
	expect.NoError(t, s.SetSettings(ann, map[string]string{"das": "", "arr": "0"}))
	tooMany := map[string]string{}
	for i := range maxSettings {
		tooMany[fmt.Sprint(i)] = "x"
	}
	for _, changes := range []map[string]string{tooMany, {"": "x"}, {"arr": strings.Repeat("x", maxSettingText+1)}} {
		refused(t, s.SetSettings(ann, changes), nil)
	}
	expect.Equal(t, "settings", must(s.Player(ann.Key)).Settings, map[string]string{"theme": "\xff\x00", "arr": "0"})

	expect.NoError(t, s.SetSettings(bob, map[string]string{"ghost": "off"}))
	expect.NoError(t, s.Link(ann, bob))
	expect.Equal(t, "settings after a link", must(s.Player(ann.Key)).Settings, map[string]string{"ghost": "off"})
}

func TestKeysAreLimited(t *testing.T) {
	s := fresh(t)
	for i := range maxKeys - 1 {
		expect.NoError(t, s.Link(numbered(i), ann))
	}
	refused(t, s.Link(bob, ann), nil)
	refused(t, s.Unlink(ann.Key, bob.Key), ErrNotFound)
	expect.Equal(t, "keys", len(must(s.Player(ann.Key)).Keys), maxKeys)
}

func TestExport(t *testing.T) {
	s := fresh(t)
	done, older, newer := played(game.Classic, 3, noon), played(game.Zen, 1, noon), played(game.Marathon, 2, noon)
	saved := must(s.Save(ann, done))
	expect.NoError(t, s.Suspend(ann, older))
	expect.NoError(t, s.Suspend(ann, newer))
	expect.Equal(t, "export", exportOf(s, ann.Key), export{
		Player:    must(s.Player(ann.Key)),
		Games:     []Replay{{Game: saved.Game, Name: saved.Name, Rounds: []game.Recording{done.Recording}}},
		Suspended: []game.Recording{newer.Recording, older.Recording},
	})
}

func TestReplaysAreReadOneAtATime(t *testing.T) {
	s := fresh(t)
	must(s.SaveDuel(duelOf(ann, bob, noon)))
	for i := range 3 {
		must(s.Save(ann, played(game.Classic, 1+i, noon)))
	}
	var all []Replay
	for _, g := range must(s.History(ann.Key, HistoryQuery{Limit: 10})) {
		all = append(all, must(s.Game(g.ID)))
	}
	var got []Replay
	for replay, err := range s.Replays(ann.Key) {
		expect.NoError(t, err)
		if got = append(got, replay); len(got) == 1 {
			expect.NoError(t, s.RemoveScore(all[1].Game.ID))
			expect.NoError(t, s.Compact()) // which would wait for ever for an open transaction
		}
	}
	expect.Equal(t, "replays", got, []Replay{all[0], all[2], all[3]})

	var errs []error
	for _, err := range s.Replays(ann.Key) {
		errs = append(errs, err)
		_ = s.Close()
	}
	expect.Equal(t, "answers when the store closes after the first", len(errs), 2)
	expect.Error(t, errs[1], "not open")
}

func TestNetworkQuota(t *testing.T) {
	s := fresh(t)
	s.db.NoSync = true
	party := netip.MustParsePrefix("203.0.113.7/32")
	from := func(n int) Account { return Account{numbered(n).Key, party} }
	expect.NoError(t, s.Prune(noon))
	for i := range maxNetworkPlayers {
		expect.NoError(t, s.SetSettings(from(i), nil))
	}
	refused(t, s.Rename(from(-1), "late"), ErrQuota)
	expect.NoError(t, s.Rename(Account{ann.Key, netip.MustParsePrefix("2001:db8::/64")}, "elsewhere"))

	saved := must(s.SaveDuel(duelOf(from(-1), from(0), noon)))
	expect.Equal(t, "the side over its quota", saved[0], SavedDuel{})
	expect.Equal(t, "the other", saved[1].Game.Reason, game.Friendly)

	s.quota.add(map[netip.Prefix]usage{party: {bytes: maxNetworkBytes - s.quota.used[party].bytes - 15_000}})
	long := bulky(game.Zen, 10_000, noon)
	for range 3 {
		expect.NoError(t, s.Suspend(from(0), long)) // only growth counts
	}
	refused(t, s.Suspend(from(1), long), ErrQuota)

	expect.Equal(t, "a result past the quota", must(s.Save(from(1), long)).Game.NoReplay, true)
	s.quota.add(map[netip.Prefix]usage{party: {bareResults: maxNetworkBareResults}})
	refused(t, errOf(s.Save(from(2), long)), ErrQuota)

	expect.Equal(t, "the next day", must(s.Save(from(-1), bulky(game.Zen, 10_000, noon.AddDate(0, 0, 1)))).Game.NoReplay, false)
	file := must(os.ReadFile(s.path))
	expect.Equal(t, "the address is in the file", bytes.Contains(file, party.Addr().AsSlice()) || bytes.Contains(file, []byte("203.0.113")), false)
}

func TestTheQuotaCountsOnlySoManyNetworks(t *testing.T) {
	var q quota
	for i := range maxNetworks + 10 {
		q.add(map[netip.Prefix]usage{netip.PrefixFrom(netip.AddrFrom4([4]byte{10, byte(i >> 16), byte(i >> 8), byte(i)}), 32): {players: 1}})
	}
	expect.Equal(t, "networks", len(q.used), maxNetworks)
}
