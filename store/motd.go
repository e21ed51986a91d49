package store

// MOTD returns the message of the day, which may be empty.
func (s *Store) MOTD() (string, error) { return read(s, (*txn).motd) }

func (t *txn) motd() (string, error) {
	var message text
	_, err := t.get(metaBucket, motdKey, &message)
	return string(message), err
}

// SetMOTD replaces the message of the day.
func (s *Store) SetMOTD(message string) error {
	if len(message) > maxMOTD {
		return refuse("the message of the day has at most %d bytes", maxMOTD)
	}
	return s.update(func(t *txn) error {
		t.put(metaBucket, motdKey, new(text(message)))
		return nil
	})
}
