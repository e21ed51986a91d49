package store

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/sshtris/sshtris/game"
)

// A model is the store as plain maps, with no index: it sorts to answer.
type model struct {
	players    map[Key]*person
	recordings map[ID]game.Recording
	sides      map[ID]*duelSide
	bans       map[Key]time.Time // that are in force
	spentTries map[Key]time.Time // of forgotten keys
}

type person struct {
	name         string
	keys         []Key
	played       int
	rating       float64
	wins, losses int
	games        []Game // newest first
	suspended    map[game.Mode]Solo
	tries        map[time.Time]Solo // by day
	lastDuel     time.Time
	dailyDays    map[time.Time]bool // with a try, since the last purge
}

// A duelSide is what a duel did to one person.
type duelSide struct {
	id          ID
	at          time.Time
	person      *person
	rival       *duelSide
	won, counts bool
	points      float64   // 0 once a link has dropped the rating that they are in
	previous    time.Time // their last duel before it
	linked      bool      // a link has since moved or dropped their rating
}

func (m *model) banned(p *person) bool {
	return slices.ContainsFunc(p.keys, func(k Key) bool {
		_, found := m.bans[k]
		return found
	})
}

func (p *person) count(won bool, change int) {
	if won {
		p.wins += change
	} else {
		p.losses += change
	}
}

// annul unranks a duel, and reports whether it is still stored.
func (s *duelSide) annul() bool {
	i := slices.IndexFunc(s.person.games, func(g Game) bool { return g.ID == s.id })
	if i >= 0 && s.person.games[i].Ranked() {
		s.person.games[i].Reason = game.Annulled
	}
	return i >= 0
}

func (s *duelSide) takeBack() {
	p, stored := s.person, s.annul()
	if !s.counts || !stored && s.linked {
		return
	}
	s.counts = false
	p.count(s.won, -1)
	p.rating -= s.points
	if p.wins+p.losses == 0 {
		p.rating, p.lastDuel = 1500, time.Time{}
	} else if s.points != 0 && p.lastDuel.Equal(s.at) {
		p.lastDuel = s.previous
	}
}

func periodStart(period Period, t time.Time) time.Time {
	date := time.Date(t.Year(), t.Month(), t.Day(), 0, 0, 0, 0, time.UTC)
	switch period {
	case Today:
		return date
	case ThisWeek:
		return date.AddDate(0, 0, -(int(t.Weekday())+6)%7)
	default:
		return time.Time{}
	}
}

func earlier(a, b Game) int { return cmp.Or(a.At.Compare(b.At), cmp.Compare(a.ID, b.ID)) }

func ahead(a, b Game) int {
	if a.Mode == game.Sprint {
		return cmp.Or(cmp.Compare(a.Time, b.Time), earlier(a, b))
	}
	return cmp.Or(cmp.Compare(b.Score, a.Score), earlier(a, b))
}

func (m *model) people() []*person {
	var people []*person
	for _, key := range slices.Sorted(maps.Keys(m.players)) {
		if p := m.players[key]; p.keys[0] == key {
			people = append(people, p)
		}
	}
	return people
}

// standing returns the game that puts p on the board that covers the time at.
func (m *model) standing(p *person, mode game.Mode, period Period, at time.Time) (Game, bool) {
	if mode == game.Duel {
		period = AllTime
	}
	start := periodStart(period, at)
	games := slices.DeleteFunc(slices.Clone(p.games), func(g Game) bool {
		return g.Mode != mode || !g.Ranked() || !periodStart(period, g.At).Equal(start)
	})
	switch {
	case len(games) == 0:
		return Game{}, false
	case mode == game.Duel:
		return slices.MaxFunc(games, earlier), true
	default:
		return slices.MinFunc(games, ahead), true
	}
}

func (m *model) board(mode game.Mode, period Period, now time.Time, limit int, viewer Key) Board {
	var rows []Row
	for _, p := range m.people() {
		if g, found := m.standing(p, mode, period, now); found && !m.banned(p) {
			row := Row{Name: p.name, Game: g, Own: p == m.players[viewer]}
			if mode == game.Duel {
				row.Rating, row.Provisional = p.rating, true
			}
			rows = append(rows, row)
		}
	}
	slices.SortFunc(rows, func(a, b Row) int {
		if mode == game.Duel {
			return cmp.Or(cmp.Compare(b.Rating, a.Rating), earlier(a.Game, b.Game))
		}
		return ahead(a.Game, b.Game)
	})
	board := Board{Total: len(rows)}
	for i, row := range rows {
		row.Rank = i + 1
		if row.Own {
			board.Own = &row
		}
		if i < limit {
			board.Rows = append(board.Rows, row)
		}
	}
	return board
}

// sortOlder puts the games before the last 20 in the order of their IDs.
func (p *person) sortOlder() {
	slices.SortFunc(p.games[min(len(p.games), 20):], func(a, b Game) int { return cmp.Compare(b.ID, a.ID) })
}

func (p *person) add(g Game) {
	p.games = slices.Insert(p.games, 0, g)
	p.played++
}

// claim reports whether f holds its day's try.
func (p *person) claim(f Solo) bool {
	day := periodStart(Today, f.At)
	if _, taken := p.tries[day]; !taken {
		p.tries[day] = f
	}
	if p.tries[day].Serial == f.Serial {
		p.dailyDays[day] = true
	}
	return p.tries[day].Serial == f.Serial
}

func noteMonth(months map[MonthBest]Game, g Game) {
	month := MonthBest{Mode: g.Mode, Month: g.At.Year()*12 + int(g.At.Month()) - 1}
	if best, found := months[month]; g.Ranked() && g.Mode != game.Duel && (!found || g.Beats(best.Result)) {
		months[month] = g
	}
}

func (p *person) months() (bests []MonthBest) {
	months := map[MonthBest]Game{}
	for _, g := range p.games {
		noteMonth(months, g)
	}
	for best, g := range months {
		best.Score, best.Time = g.Score, g.Time
		bests = append(bests, best)
	}
	slices.SortFunc(bests, func(a, b MonthBest) int { return cmp.Or(cmp.Compare(a.Mode, b.Mode), cmp.Compare(a.Month, b.Month)) })
	return bests
}

// forgetOldTries leaves the last eight, and those whose games are stored and may count.
func (p *person) forgetOldTries() {
	days := slices.SortedFunc(maps.Keys(p.tries), time.Time.Compare)
	for _, day := range days[:max(len(days)-8, 0)] {
		if !slices.ContainsFunc(p.games, func(g Game) bool {
			return g.Mode == game.Daily && (g.Ranked() || g.Reason == game.HeldForReview) && g.At.Equal(p.tries[day].At)
		}) {
			delete(p.tries, day)
		}
	}
}

func (p *person) suspendedOldestFirst() []Solo {
	return slices.SortedFunc(maps.Values(p.suspended), func(a, b Solo) int { return a.At.Compare(b.At) })
}

func (m *model) player(p *person, id uint64) Player {
	player := Player{
		ID: id, Name: p.name, Keys: p.keys, Games: p.played, Wins: p.wins, Losses: p.losses, LastDuel: p.lastDuel,
		Rating:   Rating{p.rating, 350, 0.06},
		Settings: map[string]string{},
		Best:     map[game.Mode]Game{},
		Recent:   append([]Game(nil), p.games[:min(len(p.games), 20)]...),
	}
	for _, mode := range game.Modes() {
		if g, found := m.standing(p, mode, AllTime, noon); found && mode != game.Duel {
			player.Best[mode] = g
		}
	}
	for _, f := range slices.Backward(p.suspendedOldestFirst()) {
		player.Suspended = append(player.Suspended, Suspended{f.Serial, f.Result, f.At})
	}
	if len(p.tries) > 0 {
		player.DailyTried = slices.MaxFunc(slices.Collect(maps.Keys(p.tries)), time.Time.Compare)
	}
	for p.dailyDays[player.DailyTried.AddDate(0, 0, -player.Streak)] {
		player.Streak++
	}
	player.Months = p.months()
	return player
}
