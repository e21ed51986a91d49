package store

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/test/expect"
)

func TestStoreAgreesWithModel(t *testing.T) {
	expect.Slow(t)
	for seed := range uint64(3) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			r := &trial{
				t: t, s: fresh(t), rand: rand.New(rand.NewPCG(seed, 1)), now: noon, ids: map[uint64]ID{},
				model: model{
					players: map[Key]*person{}, recordings: map[ID]game.Recording{},
					sides: map[ID]*duelSide{}, bans: map[Key]time.Time{}, spentTries: map[Key]time.Time{},
				},
			}
			r.s.db.NoSync = true
			steps := slices.Concat(
				slices.Repeat([]func(){r.save}, 40), slices.Repeat([]func(){r.suspend, r.duel}, 6),
				slices.Repeat([]func(){r.claimDaily, r.rename, r.removeScore, r.removeDuel, r.unlink, r.wait, r.ban}, 2),
				[]func(){r.link, r.forget, r.discard, r.prune, r.approve, r.unban, r.reset},
			)
			for step := range 1200 {
				r.now = r.now.Add(time.Duration(1+r.rand.IntN(600)) * time.Second)
				r.expireBans()
				pick(r, steps...)()
				r.expireBans()
				for _, p := range r.people() {
					p.sortOlder()
				}
				r.compareOne(r.anyone().Key)
				if step%200 == 199 {
					r.compareAll()
				}
				if t.Failed() {
					t.Fatalf("the store and the model differ at step %d", step)
				}
			}
			checked(t, r.s)
		})
	}
}

// A trial makes the same random changes to a store and to a model.
type trial struct {
	model
	t      *testing.T
	s      *Store
	rand   *rand.Rand
	now    time.Time
	ids    map[uint64]ID // of suspended games, by serial
	lastID ID

	prunedDay time.Time
}

var trialModes = []game.Mode{game.Classic, game.Sprint, game.Ultra, game.Daily, game.Zen}

func pick[T any](r *trial, from ...T) T { return from[r.rand.IntN(len(from))] }

func (r *trial) anyone() Account { return numbered(r.rand.IntN(12)) }

func (r *trial) nextID(rec game.Recording) ID {
	r.lastID++
	r.recordings[r.lastID] = rec
	return r.lastID
}

// enrol returns the person for a key that is about to write.
func (r *trial) enrol(key Key) *person {
	if r.players[key] == nil {
		r.players[key] = &person{
			name: must(r.s.Player(key)).Name, keys: []Key{key}, rating: 1500,
			suspended: map[game.Mode]Solo{}, tries: map[time.Time]Solo{},
			dailyDays: map[time.Time]bool{},
		}
		if began, spent := r.spentTries[key]; spent {
			r.players[key].tries[periodStart(Today, began)] = Solo{At: began}
		}
	}
	return r.players[key]
}

// play returns a new game, or more of one that p has begun. Ties are common.
func (r *trial) play(p *person, mode game.Mode) Solo {
	f := played(mode, 1+r.rand.IntN(5), r.now)
	begun, found := p.suspended[mode]
	if mode == game.Daily {
		begun, found = p.tries[periodStart(Today, r.now)]
	}
	if found && begun.Recording != nil && r.rand.IntN(2) == 0 {
		f.Serial = begun.Serial
		if mode == game.Daily {
			f.At = begun.At
		}
	}
	return f
}

func (r *trial) save() {
	a, mode := r.anyone(), pick(r, trialModes...)
	p := r.enrol(a.Key)
	f := r.play(p, mode)
	if mode == game.Ultra && r.rand.IntN(4) == 0 { // it comes late from an edge
		f.At = f.At.AddDate(0, 0, -r.rand.IntN(40))
	}
	f.Result.Reason = pick(r, game.TooFast, game.HeldForReview, game.HeldForReview, 0, 0, 0, 0, 0)
	want := Saved{Game: Game{ID: r.nextID(f.Recording), Result: f.Result, At: f.At}, Name: p.name}
	switch {
	case mode == game.Daily && p.claim(f):
		p.tries[periodStart(Today, f.At)] = Solo{Serial: f.Serial, At: f.At} // it cannot be played on
	case mode == game.Daily:
		want.Game.Reason = game.NotFirstTry
	case mode == game.Zen && f.Result.Reason != game.TooFast:
		want.Game.Reason = game.UnrankedMode
	}
	if p.suspended[mode].Serial == f.Serial {
		delete(p.suspended, mode)
	}
	if previous, found := r.standing(p, mode, AllTime, r.now); found {
		want.Previous = &previous
	}
	p.add(want.Game)
	r.place(p, &want)
	expect.Equal(r.t, "saved", must(r.s.Save(a, f)), want)
	if r.rand.IntN(10) == 0 {
		expect.Equal(r.t, "saved again", must(r.s.Save(a, f)).Game, want.Game)
	}
}

// place fills in where a saved game has left its player.
func (r *trial) place(p *person, saved *Saved) {
	best, _ := r.standing(p, saved.Game.Mode, AllTime, r.now)
	saved.Best = best == saved.Game
	if board := r.board(saved.Game.Mode, AllTime, r.now, 0, p.keys[0]); board.Own != nil {
		saved.Rank, saved.Of = board.Own.Rank, board.Total
	}
}

func (r *trial) approve() {
	p := r.players[r.anyone().Key]
	if p == nil || len(p.games) == 0 {
		return
	}
	i := slices.IndexFunc(p.games, func(g Game) bool { return g.Reason == game.HeldForReview })
	if i < 0 {
		refused(r.t, errOf(r.s.Approve(p.games[0].ID)), nil)
		return
	}
	want := Saved{Name: p.name}
	if previous, found := r.standing(p, p.games[i].Mode, AllTime, r.now); found {
		want.Previous = &previous
	}
	p.games[i].Reason = game.NoReason
	want.Game = p.games[i]
	r.place(p, &want)
	expect.Equal(r.t, "approved", must(r.s.Approve(want.Game.ID)), want)
}

func (r *trial) ban() {
	key := r.anyone().Key
	r.bans[key] = pick(r, time.Time{}, r.now.Add(time.Hour), r.now.Add(5*time.Hour), r.now.AddDate(0, 0, 3))
	expect.NoError(r.t, r.s.Ban(Ban{Target: string(key), Keys: []Key{key}, Until: r.bans[key]}))
}

func (r *trial) unban() {
	if keys := slices.Sorted(maps.Keys(r.bans)); len(keys) > 0 {
		key := pick(r, keys...)
		expect.NoError(r.t, r.s.Unban(string(key)))
		delete(r.bans, key)
	}
}

// expireBans tells the store the time, by reading a board.
func (r *trial) expireBans() {
	must(r.s.Board(game.Classic, AllTime, r.now, 0, ""))
	maps.DeleteFunc(r.bans, func(_ Key, until time.Time) bool { return !until.IsZero() && !until.After(r.now) })
}

func (r *trial) reset() {
	p := r.players[r.anyone().Key]
	if p == nil {
		return
	}
	p.rating, p.wins, p.losses, p.lastDuel = 1500, 0, 0, time.Time{}
	for _, side := range r.sides {
		if side.person == p {
			side.counts = false
			side.annul()
		}
	}
	if r.rand.IntN(3) > 0 {
		expect.NoError(r.t, r.s.ResetRating(p.name))
		return
	}
	p.games, p.played = nil, 0
	clear(p.suspended)
	clear(p.dailyDays)
	expect.NoError(r.t, r.s.Purge(p.name))
}

func (r *trial) claimDaily() {
	a, f := r.anyone(), played(game.Daily, 1, r.now)
	want := r.enrol(a.Key).claim(f)
	expect.Equal(r.t, "first try", must(r.s.ClaimDaily(a, f.Serial, f.At)), want)
}

func (r *trial) retireSuspended(p *person, f Solo, reason game.Reason) {
	f.Result.Reason = reason
	p.add(Game{ID: r.ids[f.Serial], Result: f.Result, At: f.At})
	delete(p.suspended, f.Result.Mode)
}

func (r *trial) keepSuspended(p *person, f Solo) {
	if old, found := p.suspended[f.Result.Mode]; found && old.Serial != f.Serial {
		r.retireSuspended(p, old, game.Displaced)
	}
	p.suspended[f.Result.Mode] = f
}

func (r *trial) suspend() {
	a := r.anyone()
	p := r.enrol(a.Key)
	f := r.play(p, pick(r, game.Classic, game.Marathon, game.Zen))
	r.ids[f.Serial] = r.nextID(f.Recording)
	r.keepSuspended(p, f)
	expect.NoError(r.t, r.s.Suspend(a, f))
}

func (r *trial) discard() {
	if key := r.anyone().Key; r.players[key] != nil {
		expect.NoError(r.t, r.s.Discard(key, game.Classic, r.players[key].suspended[game.Classic].Serial))
		expect.NoError(r.t, r.s.Discard(key, game.Zen, 1<<60))
		delete(r.players[key].suspended, game.Classic)
	}
}

func (r *trial) duel() {
	d := duelOf(r.anyone(), r.anyone(), r.now)
	d.Reason = pick(r, game.SameAddress, game.Abandoned, 0, 0, 0)
	people := []*person{r.enrol(d.Sides[0].Account.Key), r.enrol(d.Sides[1].Account.Key)}
	reasons := []game.Reason{d.Reason, d.Reason}
	if people[0] == people[1] && d.Reason != game.SameAddress {
		reasons = []game.Reason{game.Friendly, game.Friendly}
	} else if d.Reason == game.Abandoned {
		reasons[1] = game.NoReason
	}
	saved := must(r.s.SaveDuel(d))
	sides := []*duelSide{{won: true, points: 10}, {points: -10}}
	for i, p := range people {
		g := Game{ID: r.nextID(d.Sides[i].Rounds[0]), Result: d.Sides[i].Result, At: r.now}
		g.Reason = reasons[i]
		p.add(g)
		side := sides[i]
		side.id, side.at, side.person, side.rival, side.counts, side.previous = g.ID, r.now, p, sides[1-i], g.Ranked(), p.lastDuel
		r.sides[g.ID] = side
		if side.counts {
			p.rating, p.lastDuel = p.rating+side.points, r.now
			p.count(side.won, +1)
		}
		expect.Equal(r.t, "duel", saved[i].Game, g)
		expect.Equal(r.t, "rating", saved[i].After.Value, p.rating)
	}
}

func (r *trial) rename() {
	a, name := r.anyone(), pick(r, "Ada", "ada", "Grace", "GRACE", "linus")
	if slices.ContainsFunc(r.people(), func(p *person) bool { return p != r.players[a.Key] && strings.EqualFold(p.name, name) }) {
		refused(r.t, r.s.Rename(a, name), errNameTaken)
		return
	}
	r.enrol(a.Key).name = name
	expect.NoError(r.t, r.s.Rename(a, name))
}

func (r *trial) removeScore() {
	if p := r.players[r.anyone().Key]; p != nil && len(p.games) > 0 {
		r.remove(p, r.rand.IntN(len(p.games)))
	}
}

// removeDuel removes someone's oldest duel, of which the other side is likeliest to have gone.
func (r *trial) removeDuel() {
	if p := r.players[r.anyone().Key]; p != nil {
		for i, g := range slices.Backward(p.games) {
			if g.Mode == game.Duel {
				r.remove(p, i)
				return
			}
		}
	}
}

func (r *trial) remove(p *person, i int) {
	expect.NoError(r.t, r.s.RemoveScore(p.games[i].ID))
	if side := r.sides[p.games[i].ID]; side != nil {
		side.takeBack()
		side.rival.takeBack()
	}
	p.games = slices.Delete(p.games, i, i+1)
	p.played--
}

func (r *trial) link() {
	joining, owner := r.anyone(), r.anyone()
	if joining == owner || r.players[owner.Key] != nil && r.players[owner.Key] == r.players[joining.Key] {
		refused(r.t, r.s.Link(joining, owner), nil)
		return
	}
	onlyJoiningIsStored := r.players[owner.Key] == nil && r.players[joining.Key] != nil
	p, other := r.enrol(owner.Key), r.enrol(joining.Key)
	if onlyJoiningIsStored || p.played+len(p.suspended) == 0 && other.played+len(other.suspended) > 0 {
		p.name = other.name
	}
	expect.NoError(r.t, r.s.Link(joining, owner))
	for _, key := range other.keys {
		r.players[key] = p
	}
	p.forgetOldTries()
	other.forgetOldTries()
	dropped := other
	if other.wins+other.losses > p.wins+p.losses {
		p.rating, p.lastDuel, dropped = other.rating, other.lastDuel, p
	}
	for _, side := range r.sides {
		if side.person == dropped {
			side.points, side.linked = 0, true
		}
		if side.person == other {
			side.person, side.linked = p, true
		}
	}
	p.keys, p.games = append(p.keys, other.keys...), append(p.games, other.games...)
	p.played, p.wins, p.losses = p.played+other.played, p.wins+other.wins, p.losses+other.losses
	slices.SortFunc(p.games, func(a, b Game) int { return earlier(b, a) })
	for day, f := range other.tries {
		if held, found := p.tries[day]; !found || f.At.Before(held.At) {
			p.tries[day] = f
		}
	}
	for i, g := range p.games {
		if g.Mode == game.Daily && (g.Ranked() || g.Reason == game.HeldForReview) && !p.tries[periodStart(Today, g.At)].At.Equal(g.At) {
			p.games[i].Reason = game.NotFirstTry
		}
	}
	maps.Copy(p.dailyDays, other.dailyDays)
	both := append(p.suspendedOldestFirst(), other.suspendedOldestFirst()...)
	slices.SortFunc(both, func(a, b Solo) int { return a.At.Compare(b.At) })
	clear(p.suspended)
	for _, f := range both {
		r.keepSuspended(p, f)
	}
}

func (r *trial) unlink() {
	key := r.anyone().Key
	p := r.players[key]
	if p == nil || len(p.keys) == 1 {
		refused(r.t, r.s.Unlink(key, key), nil)
		return
	}
	remove := pick(r, p.keys...)
	expect.NoError(r.t, r.s.Unlink(key, remove))
	p.keys = slices.DeleteFunc(p.keys, func(k Key) bool { return k == remove })
	delete(r.players, remove)
}

func (r *trial) forget() {
	key := r.anyone().Key
	expect.NoError(r.t, r.s.Forget(key))
	if p := r.players[key]; p != nil {
		for _, key := range p.keys {
			delete(r.players, key)
			if len(p.tries) == 0 {
				continue
			}
			if last := slices.MaxFunc(slices.Collect(maps.Keys(p.tries)), time.Time.Compare); !last.Before(r.prunedDay) {
				r.spentTries[key] = p.tries[last].At
			}
		}
	}
}

// wait passes days, and prunes as a running server would have.
func (r *trial) wait() {
	r.now = r.now.AddDate(0, 0, pick(r, 1, 1, 1, 2, 6, 25))
	r.prune()
}

func (r *trial) prune() {
	expect.NoError(r.t, r.s.Prune(r.now))
	r.prunedDay = periodStart(Today, r.now)
	maps.DeleteFunc(r.spentTries, func(_ Key, began time.Time) bool { return began.Before(r.prunedDay) })
}

func (r *trial) compareOne(key Key) {
	got := must(r.s.Player(key))
	expect.Equal(r.t, "stored", got.ID != 0, r.players[key] != nil)
	if p := r.players[key]; p != nil {
		expect.Equal(r.t, "player", got, r.player(p, got.ID))
		expect.Equal(r.t, "history", must(r.s.History(key, HistoryQuery{Limit: 10_000})), append([]Game(nil), p.games...))
		expect.Equal(r.t, "found", must(r.s.Find(strings.ToUpper(p.name))), got)
	}
	mode, period := pick(r, append(trialModes, game.Duel)...), pick(r, AllTime, ThisWeek, Today)
	when := r.now.AddDate(0, 0, pick(r, 0, 0, 0, -1, -2, -7, -14, -r.rand.IntN(200)))
	expect.Equal(r.t, "board", must(r.s.Board(mode, period, when, 3, key)), r.board(mode, period, when, 3, key))
}

func (r *trial) compareAll() {
	owners := map[ID]string{}
	var bests, held []Game
	for _, p := range r.people() {
		r.compareOne(p.keys[0])
		for _, g := range p.games {
			owners[g.ID] = p.name
			if g.Reason == game.HeldForReview {
				held = append(held, g)
			}
		}
		for _, g := range r.player(p, 0).Best {
			if !r.banned(p) {
				bests = append(bests, g)
			}
		}
		for mode, f := range p.suspended {
			_, rec, err := r.s.Resume(p.keys[0], mode)
			expect.NoError(r.t, err)
			expect.Equal(r.t, "suspended recording", rec, f.Recording)
		}
	}
	for id, rec := range r.recordings {
		if owners[id] == "" {
			refused(r.t, errOf(r.s.Replay(id)), ErrNotFound)
			continue
		}
		replay, err := r.s.Replay(id)
		if err != nil {
			r.t.Fatalf("game %d of %s: %v", id, owners[id], err)
		}
		expect.Equal(r.t, "replay", []any{replay.Name, replay.Rounds[0]}, []any{owners[id], rec})
	}
	slices.SortFunc(bests, func(a, b Game) int { return earlier(b, a) })
	latest := must(r.s.Latest())
	expect.Equal(r.t, "latest rows", len(latest), min(len(bests), 10))
	for i, row := range latest {
		expect.Equal(r.t, "latest", []any{row.Name, row.Game}, []any{owners[bests[i].ID], bests[i]})
	}
	var waiting []Row
	for _, g := range slices.SortedFunc(slices.Values(held), earlier) {
		waiting = append(waiting, Row{Name: owners[g.ID], Game: g})
	}
	expect.Equal(r.t, "held", must(r.s.Held()), waiting)
	counts := must(r.s.Counts())
	expect.Equal(r.t, "counts", counts, Counts{len(r.people()), len(owners), counts.Bytes})
}
