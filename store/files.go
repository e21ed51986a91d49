package store

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
)

const temporaryMark = ".tmp-"

// withTemporary lends use a new file beside path, and then removes it.
func withTemporary(path string, use func(*os.File) error) error {
	f, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+temporaryMark+"*")
	if err != nil {
		return err
	}
	defer func() {
		_ = f.Close()
		_ = os.Remove(f.Name())
	}()
	return use(f)
}

// removeTemporaries clears what a crash left of withTemporary's files. Any that
// stay only waste space, until the next try.
func removeTemporaries(path string) {
	dir := filepath.Dir(path)
	files, _ := os.ReadDir(dir)
	for _, f := range files {
		if strings.HasPrefix(f.Name(), filepath.Base(path)+temporaryMark) {
			_ = os.Remove(filepath.Join(dir, f.Name()))
		}
	}
}

// writeFile gives path the whole of what write writes, durably, or leaves it
// alone. Its temporary file is named after owner, in the same directory.
func writeFile(path, owner string, write func(io.Writer) error) error {
	return withTemporary(owner, func(f *os.File) error {
		if err := write(f); err != nil {
			return err
		}
		if err := f.Sync(); err != nil {
			return err
		}
		return rename(f.Name(), path)
	})
}

func copyTo(w io.Writer, path string) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	_, err = io.Copy(w, f)
	return errors.Join(err, f.Close())
}

func rename(from, to string) error {
	if err := os.Rename(from, to); err != nil {
		return err
	}
	return syncDirectory(to)
}

// syncDirectory makes the name of the file at path durable.
func syncDirectory(path string) error {
	dir, err := os.Open(filepath.Dir(path))
	if err != nil {
		return err
	}
	return errors.Join(dir.Sync(), dir.Close())
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
