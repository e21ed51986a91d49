package command

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sshtris/sshtris/keys"
	"github.com/sshtris/sshtris/store"
)

const adminName = "admin"

func newAdmin() *cobra.Command {
	return &cobra.Command{Use: adminName, Short: "run the server, for its admins"}
}

func adminCommands(r *request) []*cobra.Command {
	return []*cobra.Command{
		newStats(r), newAdminWho(r), newKick(r), newBan(r), newUnban(r), newBans(r), newAdminMute(r), newAdminUnmute(r),
		newPlayers(r), newAdminPlayer(r), newAdminExport(r), newAddKey(r), newErase(r), newRename(r), newResetRating(r), newPurge(r),
		newHeld(r), newApprove(r), newRemoveScore(r),
		newInvite(r), newUninvite(r), newRemoveMember(r), newAdminRooms(r),
		newSay(r), newMOTD(r), newDrain(r), newCompact(r), newBackup(r), newHostKey(r),
	}
}

// isAdmin reports whether a command is admin, or one below it.
func isAdmin(cmd *cobra.Command) bool {
	return cmd.HasParent() && (cmd.Name() == adminName || isAdmin(cmd.Parent()))
}

// runAsAdmin is the one way to every admin command.
func (r *request) runAsAdmin(t *tree, words []string) error {
	log := r.config.Log.With("key", r.Account.Key, "address", r.Addr)
	if !r.config.Admins.Has(keys.Fingerprint(r.Account.Key)) {
		log.Warn("admin command refused")
		return notAdmin(r.Account.Key)
	}
	args := words[1:]
	if len(args) > 0 && strings.EqualFold(args[0], "help") {
		cmd, _ := t.find(append([]string{adminName}, args[1:]...)) // For a wrong name, it lists them all.
		return r.describe(t, cmd)
	}
	if len(args) == 0 {
		return t.execute(words)
	}
	log = log.With("command", strings.Join(args, " "))
	err := t.execute(words)
	if err != nil {
		log = log.With("err", err)
	}
	log.Info("admin")
	return err
}

// notAdmin names the key, since a client that has several may not have offered the one that was meant.
func notAdmin(key store.Key) error {
	const only = "only this server's admins can do that, and "
	if key == "" {
		return errors.New(only + "you connected without a key")
	}
	return fmt.Errorf(only+"the key that you connected with is not in its --admin-keys file.\n"+
		"The server saw %s\nTo use another, give ssh: -i KEY -o IdentitiesOnly=yes -o IdentityAgent=none", key)
}

func (r *request) viewer() store.Viewer {
	return store.Viewer{Key: r.Account.Key, Admin: r.config.Admins.Has(keys.Fingerprint(r.Account.Key))}
}
