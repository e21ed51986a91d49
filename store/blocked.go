package store

import "github.com/sshtris/sshtris/internal/blocklist"

// SetBlockedWords replaces the words that a player may not put in a new name,
// until the store is closed. Stored names stay.
func (s *Store) SetBlockedWords(words *blocklist.List) { s.blocked.Store(words) }

// BlockedWords returns the list in force. It is nil, which blocks nothing, if none was set.
func (s *Store) BlockedWords() *blocklist.List { return s.blocked.Load() }
