package store

import (
	"bytes"
	"slices"
	"time"

	"github.com/sshtris/sshtris/game"
)

// NewsKind says what a news item is about.
type NewsKind string

// The kinds. The file and the news command both use these words.
const (
	Beaten      NewsKind = "beaten"      // someone has passed the reader on an all-time leaderboard
	RaceSent    NewsKind = "race"        // someone has sent the reader a race
	RaceResult  NewsKind = "race-result" // someone has raced a game that the reader played or sent
	DailyResult NewsKind = "daily"       // a day's Daily is over
)

const (
	newsLifetime = 30 * 24 * time.Hour
	// maxPassed is how many of the players whom a game passes are told: the nearest.
	maxPassed = 20
	// maxAlike is how many items of a kind one player can cause, or for Beaten, one mode.
	maxAlike = 3
)

// maxOfKind keeps one kind from crowding out the others.
var maxOfKind = map[NewsKind]int{Beaten: 5, RaceSent: 8, RaceResult: 5}

// News is one thing that has happened to a player.
type News struct {
	Kind   NewsKind
	At     time.Time
	Unread bool
	Name   string // who beat them, sent the race, raced, or won the Daily
	// Game is the game to race next: the one that beat theirs, was sent, was played
	// in the race, or won. Its ID is 0 if it is private.
	Game Game
	// Versus is what Game is compared with, if anything: their best, their Daily, or the ghost.
	Versus *game.Result
	// Owner is whose game the ghost of a race is, if that is a third player.
	Owner     string
	Tally     Tally // theirs with Name, for a race
	Place, Of int   // in the Daily; Place is 0 if they did not play it
}

// A newsItem is stored news. What it says is looked up when it is read.
type newsItem struct {
	Kind   NewsKind  `cbor:"1,keyasint"`
	At     time.Time `cbor:"2,keyasint"`
	From   uint64    `cbor:"3,keyasint"`
	Mode   game.Mode `cbor:"4,keyasint,omitempty"` // of Beaten
	Ghost  ID        `cbor:"5,keyasint,omitempty"`
	Answer ID        `cbor:"6,keyasint,omitempty"` // the game that raced the ghost
}

// addNews adds an item as unread, even if its game reached the store late.
func (s *social) addNews(item newsItem) {
	item.At = later(item.At, s.NewsRead.Add(time.Millisecond))
	s.insertNews(item)
}

// insertNews puts an item first, in place of any that says the same, and drops the
// oldest of those that are over a limit.
func (s *social) insertNews(item newsItem) {
	ofKind, alike := 1, 1
	s.News = slices.DeleteFunc(s.News, func(old newsItem) bool {
		if old.Kind != item.Kind {
			return false
		}
		if old.From == item.From && old.Mode == item.Mode && old.Ghost == item.Ghost {
			return true
		}
		if old.Mode == item.Mode && (item.Kind == Beaten || old.From == item.From) {
			if alike++; alike > maxAlike {
				return true
			}
		}
		ofKind++
		return ofKind > maxOfKind[item.Kind]
	})
	s.News = slices.Insert(s.News, 0, item)
}

// tellPassed leaves news for those whom a player's new personal best has passed.
// The Daily has news of its own, once its day is over.
func (t *txn) tellPassed(r *record, best Game, previous *Game) error {
	if r.hidden() || r.Bot || best.Mode == game.Daily {
		return nil
	}
	b := allTime(best.Mode)
	var passed []uint64
	for key := range t.scan(rowsBucket, b.key(), r.rowKey(b, best)) {
		if len(passed) == maxPassed || previous != nil && bytes.Compare(key, r.rowKey(b, *previous)) >= 0 {
			break
		}
		var owner number
		if err := t.need(rowsBucket, key, &owner); err != nil {
			return err
		}
		if uint64(owner) != r.ID {
			passed = append(passed, uint64(owner))
		}
	}
	for _, id := range passed {
		item := newsItem{Kind: Beaten, At: best.At, From: r.ID, Mode: best.Mode}
		if err := t.changeSocial(id, func(other *record) { other.Social.addNews(item) }); err != nil {
			return err
		}
	}
	return nil
}

// News returns the news of the player who has a key, newest first. A guest has only the Daily's.
func (s *Store) News(key Key, now time.Time) ([]News, error) {
	return read(s, func(t *txn) ([]News, error) {
		r, err := t.lookUp(keysBucket, []byte(key))
		if err != nil {
			return nil, err
		}
		if r == nil {
			r = new(record)
		}
		all, err := t.dailyNews(r, now)
		if err != nil {
			return nil, err
		}
		for _, item := range r.Social.News {
			news, err := t.readNews(r, item, now)
			if err != nil && !IsRefusal(err) { // A refusal means that its game is deleted.
				return nil, err
			}
			if news != nil && err == nil {
				all = append(all, *news)
			}
		}
		for i, news := range all {
			all[i].Unread = news.At.After(r.Social.NewsRead) && !slices.Contains(r.Social.Raced, news.Game.ID)
		}
		slices.SortStableFunc(all, func(a, b News) int { return b.At.Compare(a.At) })
		return all, nil
	})
}

// readNews returns nil for an item that is no longer true, or no longer to be shown.
func (t *txn) readNews(reader *record, item newsItem, now time.Time) (*News, error) {
	from, err := t.visiblePlayer(item.From, now)
	if from == nil || from.ID == reader.ID || now.Sub(item.At) > newsLifetime {
		return nil, err
	}
	news := &News{Kind: item.Kind, At: item.At, Name: from.Name}
	if item.Kind == Beaten {
		theirs, own := from.best(item.Mode), reader.best(item.Mode)
		if theirs == nil || own == nil || !theirs.Beats(own.Result) {
			return nil, nil
		}
		news.Game, news.Versus = *theirs, &own.Result
		return news, nil
	}
	owner, ghost, err := t.game(item.Ghost)
	if err != nil || now.Before(owner.HiddenUntil) || item.Kind == RaceSent && reader.mutes(from) {
		return nil, err
	}
	news.Game, news.Tally = ghost.Game, reader.tallyWith(from)
	if owner.ID != from.ID && owner.ID != reader.ID {
		news.Owner = owner.Name
	}
	if item.Kind == RaceResult {
		_, answer, err := t.game(item.Answer)
		if err != nil {
			return nil, err
		}
		news.Game, news.Versus = answer.Game, &ghost.Result
		if from.private() {
			news.Game.ID = 0
		}
	}
	return news, nil
}

// dailyNews returns the result of yesterday's Daily and, if the reader has been
// away since an earlier one that they played, of that too.
func (t *txn) dailyNews(reader *record, now time.Time) (all []News, err error) {
	const oneDay = 24 * time.Hour
	today := now.UTC().Truncate(oneDay)
	dates := []time.Time{today.Add(-oneDay)}
	if i := slices.IndexFunc(reader.Tries, func(t try) bool { return t.Began.Before(today) }); i >= 0 {
		if last := reader.Tries[i].Began.UTC().Truncate(oneDay); last.Before(dates[0]) && today.Sub(last) <= 7*oneDay {
			dates = append(dates, last)
		}
	}
	var viewer Key
	if len(reader.Keys) > 0 {
		viewer = reader.Keys[0]
	}
	for _, date := range dates {
		board, err := t.top(boardOf(game.Daily, Today, dayOf(date)), now, 1, viewer)
		if err != nil {
			return nil, err
		}
		if len(board.Rows) == 0 {
			continue
		}
		news := News{Kind: DailyResult, At: date.Add(oneDay), Name: board.Rows[0].Name, Game: board.Rows[0].Game, Of: board.Total}
		if own := board.Own; own != nil {
			news.Place, news.Versus = own.Rank, &own.Game.Result
		}
		all = append(all, news)
	}
	return all, nil
}

// MarkNewsRead marks a player's news as read, up to a time. It stores no new player.
func (s *Store) MarkNewsRead(key Key, through time.Time) error {
	return s.update(func(t *txn) error {
		r, err := t.lookUp(keysBucket, []byte(key))
		if r != nil && err == nil && through.After(r.Social.NewsRead) {
			r.Social.NewsRead = through.UTC()
			t.put(playersBucket, idKey(r.ID), r)
		}
		return err
	})
}
