package client

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/sshtris/sshtris/keys"
	"github.com/sshtris/sshtris/store"
)

// Backup copies a server's database and host key into dir, and reports that on out.
// A failure leaves every file that was in dir as it was.
func Backup(ctx context.Context, server Server, dir string, out io.Writer) error {
	ssh, err := newSSHCommand(server)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return fmt.Errorf("%w; name a directory for the backups", err)
	}
	ctx, end := untilSignal(ctx)
	defer end(nil)

	var hostKey bytes.Buffer
	now := time.Now()
	path, counts, err := store.SaveBackup(dir, now, func(database io.Writer) error {
		if err := ssh.download(ctx, &hostKey, "admin", "host-key"); err != nil {
			return err
		}
		return ssh.download(ctx, database, "admin", "backup")
	})
	if err != nil {
		return fmt.Errorf("no backup was made: %w", err)
	}
	if _, err := fmt.Fprintf(out, "Saved and checked %s: %s\n", path, counts); err != nil {
		return err
	}
	keyPath := filepath.Join(dir, "host_key")
	kept, err := keys.SaveHost(keyPath, hostKey.Bytes(), now)
	if err != nil {
		return fmt.Errorf("cannot save %s: %w", keyPath, err)
	}
	if kept != "" {
		warn("The server's host key is not the one that was saved before. That one is now " + kept)
	}
	_, err = fmt.Fprintln(out, "The host key is", keyPath)
	return err
}

// download runs a command on the server, and copies its output.
func (s *sshCommand) download(ctx context.Context, to io.Writer, words ...string) error {
	said := new(stderrLines)
	cmd := s.command(ctx, slices.Concat(linkOptions, sshOptions("ConnectTimeout=30")), words)
	cmd.Stdout, cmd.Stderr = to, said
	switch err := cmd.Run(); {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case err == nil || cmd.ProcessState == nil:
		return err
	default:
		return failure(cmd.ProcessState, said.kept())
	}
}
