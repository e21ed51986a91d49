package keys

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"
)

// SaveHost checks a copy of a server's host key, and writes it to path. A different
// key that is there already may be the only copy of the one that players trust, so
// it is renamed, and its new path is returned.
func SaveHost(path string, pem []byte, now time.Time) (kept string, err error) {
	host, err := parseHost(pem)
	if err != nil {
		return "", errors.New("what the server sent is not a host key")
	}
	switch old, err := ReadHost(path); {
	case errors.Is(err, fs.ErrNotExist):
	case err == nil && old.fingerprint == host.fingerprint:
		return "", nil
	default:
		name := path + ".replaced-" + now.UTC().Format("20060102T150405Z")
		kept = name
		for n := 2; exists(kept); n++ {
			kept = fmt.Sprintf("%s-%d", name, n)
		}
		if err := os.Rename(path, kept); err != nil {
			return "", err
		}
	}
	return kept, writeOnce(path, pem)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
