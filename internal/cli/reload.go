package cli

import (
	"context"
	"errors"
	"os"

	"github.com/sshtris/sshtris/internal/server"
	"github.com/sshtris/sshtris/keys"
)

// reloadOn reads the operator's files again at each signal, until ctx ends.
func (o *options) reloadOn(ctx context.Context, signals <-chan os.Signal, srv *server.Server) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-signals:
		}
		if o.adminKeys == "" && o.members == "" && o.blockedNames == "" {
			o.server.Log.Info("nothing to reload, with none of --admin-keys, --members and --blocked-names")
		}
		o.reload("admin keys", o.adminKeys, func() error {
			admins, err := keys.ReadAdmins(o.adminKeys)
			if err == nil {
				srv.SetAdmins(admins)
				o.logList("admin keys", o.adminKeys, admins.Len())
			}
			return err
		})
		o.reloadMembers(srv)
		o.reload("blocked names", o.blockedNames, func() error {
			blocked, err := readBlockedNames(o.blockedNames)
			if err != nil {
				return err
			}
			return o.block(blocked)
		})
	}
}

// reload calls load if a file was named. If that fails, what was in force stays.
func (o *options) reload(what, path string, load func() error) {
	if path == "" {
		return
	}
	// A pipe, as from a shell's <(command), would now be empty or never end.
	err := errors.New("it is not a plain file, so it is read only at the start")
	if info, statErr := os.Stat(path); statErr != nil || info.Mode().IsRegular() {
		err = load()
	}
	if err != nil {
		o.server.Log.Error("cannot reload the "+what+", so the old ones stay", "file", path, "err", err)
		return
	}
	o.server.Log.Info("reloaded the "+what, "file", path)
}

// logList says how long a list is. An empty one is allowed, but is also what a
// failed download or a slip with > leaves.
func (o *options) logList(what, path string, count int) {
	if count == 0 {
		o.server.Log.Warn("the file of "+what+" lists none", "file", path)
	} else {
		o.server.Log.Info(what, "file", path, "count", count)
	}
}
