package store

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"
)

// SaveBackup adds a dated file to dir, with the database that download writes, and
// returns its path. The file gets that name only once it is complete, on the disk
// and has passed [Check]. No other file is changed.
func SaveBackup(dir string, now time.Time, download func(io.Writer) error) (path string, counts Counts, err error) {
	err = withTemporary(filepath.Join(dir, ".download"), func(temporary string) error {
		if err := writeInto(temporary, func(f *os.File) error { return errors.Join(download(f), f.Sync()) }); err != nil {
			return err
		}
		if counts, err = checkFile(temporary, dir); err != nil {
			return fmt.Errorf("the download failed its check: %w", err)
		}
		name := filepath.Join(dir, now.UTC().Format("sshtris-2006-01-02T150405Z"))
		path = name + ".db"
		for n := 2; exists(path); n++ {
			path = fmt.Sprintf("%s_%d.db", name, n) // This sorts after the first.
		}
		return rename(temporary, path)
	})
	return path, counts, err
}
