package cli

import (
	"fmt"

	"github.com/sshtris/sshtris/internal/blocklist"
	"github.com/sshtris/sshtris/internal/textfile"
)

// maxSkippedLogged is how many unusable lines of a file get a warning each.
const maxSkippedLogged = 10

// blockedNames is the content of a --blocked-names file.
type blockedNames struct {
	list    *blocklist.List
	skipped []blocklist.Skipped
}

func readBlockedNames(path string) (blockedNames, error) {
	text, err := textfile.Read(path)
	if err != nil {
		return blockedNames{}, fmt.Errorf("cannot read blocked names %s: %w", path, err)
	}
	list, skipped, err := blocklist.Parse(string(text))
	if err != nil {
		return blockedNames{}, fmt.Errorf("blocked names %s, %w", path, err)
	}
	return blockedNames{list, skipped}, nil
}

// block puts a list of blocked names in force.
func (o *options) block(blocked blockedNames) error {
	o.server.Store.SetBlockedWords(blocked.list)
	o.logList("blocked names", o.blockedNames, blocked.list.Len())
	for i, line := range blocked.skipped {
		if i == maxSkippedLogged {
			o.server.Log.Warn("skipped more lines of the blocked names", "file", o.blockedNames, "count", len(blocked.skipped)-i)
			break
		}
		o.server.Log.Warn("skipped a line of the blocked names", "file", o.blockedNames, "line", line.Line, "reason", line.Reason)
	}
	return nil
}
