package keys

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxFileSize holds over a thousand of the longest common keys.
const maxFileSize = 1 << 20

// readText returns a file as UTF-8. A byte-order mark picks the encoding,
// since Windows PowerShell's ">" writes UTF-16.
func readText(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, withoutPath(err)
	}
	defer func() { _ = f.Close() }()
	data, err := io.ReadAll(io.LimitReader(f, maxFileSize+1))
	if err != nil {
		return nil, withoutPath(err)
	}
	if len(data) > maxFileSize {
		return nil, fmt.Errorf("larger than %d MiB; check that this is the right file", maxFileSize>>20)
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return text, err
}

// withoutPath drops the file name from err, for messages that give it already.
func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

// writeOnce makes a private file that is either whole or absent after a crash.
// If path exists it is left alone, and that is no error.
func writeOnce(path string, data []byte) error {
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	temp, err := os.CreateTemp(dir, "."+filepath.Base(path)+"-*")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(temp.Name()) }()
	_, err = temp.Write(data)
	if err := errors.Join(err, temp.Sync(), temp.Close()); err != nil {
		return err
	}
	// Unlike a rename, a link cannot replace a file. Not every volume has links.
	if os.Link(temp.Name(), path) != nil {
		switch _, err := os.Lstat(path); {
		case err == nil:
			return nil // another process got there first
		case !errors.Is(err, fs.ErrNotExist):
			return err
		}
		if err := os.Rename(temp.Name(), path); err != nil {
			return err
		}
	}
	// Best effort: some systems cannot sync a directory.
	if d, err := os.Open(dir); err == nil {
		_ = d.Sync()
		_ = d.Close()
	}
	return nil
}
