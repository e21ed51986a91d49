package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/sshtris/sshtris/keys"
	"github.com/sshtris/sshtris/store"
)

// openFiles reads the operator's files and opens the store, after any restore.
// They are read first, so that a mistake in one changes nothing on the disk.
func (o *options) openFiles() (err error) {
	config := &o.server
	var maxData *int64 // nil for the default
	if o.maxData != "" {
		bytes, err := parseMaxData(o.maxData)
		if err != nil {
			return fmt.Errorf("--max-data: %w", err)
		}
		maxData = &bytes
	}
	if o.adminKeys != "" {
		if config.Admins, err = keys.ReadAdmins(o.adminKeys); err != nil {
			return err
		}
	}
	if err := o.readMembers(); err != nil {
		return err
	}
	var blocked blockedNames
	if o.blockedNames != "" {
		if blocked, err = readBlockedNames(o.blockedNames); err != nil {
			return err
		}
	}
	if err := os.MkdirAll(o.data, 0o700); err != nil {
		return fmt.Errorf("%w; give --data a directory that this user can write", err)
	}
	config.Host, err = keys.ReadHost(cmp.Or(o.hostKey, o.ownHostKey()))
	needsHostKey := o.hostKey == "" && errors.Is(err, fs.ErrNotExist)
	if err != nil && !needsHostKey {
		return err
	}

	existed, err := o.openStore()
	if err != nil {
		return err
	}
	err = o.recordPrivacy()
	if err == nil && needsHostKey { // Only now, so that a refused start cannot hide that the key was missing.
		err = o.makeHostKey(existed)
	}
	if err == nil && o.adminKeys != "" {
		o.logList("admin keys", o.adminKeys, config.Admins.Len())
	}
	if err == nil && o.blockedNames != "" {
		err = o.block(blocked)
	}
	if err == nil {
		err = o.limitData(maxData)
	}
	if err != nil {
		return errors.Join(err, config.Store.Close())
	}
	return nil
}

func (o *options) ownHostKey() string { return filepath.Join(o.data, "host_key") }

// openStore reports whether the database was there already, or has been restored.
func (o *options) openStore() (existed bool, err error) {
	config, database := &o.server, filepath.Join(o.data, "sshtris.db")
	if o.restore != "" {
		kept, restored, err := store.Restore(o.restore, database, time.Now())
		if err != nil {
			return false, err
		}
		if restored {
			config.Log.Info("restored", "backup", o.restore, "replaced", kept)
		} else {
			config.Log.Info("already restored", "backup", o.restore,
				"to_restore_it_again", "delete "+store.RestoreLog(database)+" and restart")
		}
	}
	_, statErr := os.Stat(database)
	config.Snapshots = filepath.Join(o.data, "snapshots")
	if config.Store, err = store.Open(database); err != nil {
		return false, err
	}
	if kept, migrated := config.Store.Migrated(); migrated {
		config.Log.Info("migrated the database", "old_file", kept)
	}
	return statErr == nil, nil
}

func (o *options) makeHostKey(besideDatabase bool) (err error) {
	if o.server.Host, err = keys.LoadHost(o.ownHostKey()); err == nil && besideDatabase {
		o.server.Log.Warn("made a new host key beside an existing database, so returning players' ssh will refuse to connect; "+
			"if you have the old key, put it in this one's place and restart", "file", o.ownHostKey())
	}
	return err
}

// limitData sets the most that the database may hold. With nil, that is sized to the disk.
func (o *options) limitData(bytes *int64) error {
	config := &o.server
	sizes, err := config.Store.Sizes()
	if err != nil {
		return err
	}
	if bytes == nil {
		bytes = new(sizes.DefaultMaxData())
	}
	config.Store.SetMaxData(*bytes)
	config.Log.Info("storage", "used_bytes", sizes.InUse, "max_data_bytes", *bytes, "disk_free_bytes", sizes.DiskFree)
	if *bytes > 0 && sizes.InUse > *bytes {
		config.Log.Warn("the database already holds more than --max-data, so the next saves will delete old replays and may be refused",
			"used", humanize.Bytes(uint64(sizes.InUse)), "max_data", humanize.Bytes(uint64(*bytes)))
	}
	return nil
}
