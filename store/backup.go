package store

import "io"

// Backup writes a consistent copy of the database, without any deleted data. It
// goes by way of a temporary file, so that a slow w holds no transaction open. To bound the disk
// that those files take, two backups run at once, and any others wait.
func (s *Store) Backup(w io.Writer) error {
	s.backups <- struct{}{}
	defer func() { <-s.backups }()
	return withTemporary(s.path, func(temporary string) error {
		if err := s.backUpInto(temporary); err != nil {
			return err
		}
		return copyTo(w, temporary)
	})
}

func (s *Store) backUpInto(path string) error {
	s.copying.Lock()
	defer s.copying.Unlock()
	return s.copyInto(path)
}
