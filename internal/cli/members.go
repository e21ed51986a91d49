package cli

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"github.com/sshtris/sshtris/internal/server"
	"github.com/sshtris/sshtris/keys"
)

// maxNameWidth lets the arcade's name fit the menu of the smallest window.
const maxNameWidth = 32

// arcadeName returns the value of --name as one clean line.
func arcadeName(typed string) (string, error) {
	name := strings.Join(strings.Fields(unquote(typed)), " ")
	hidden := func(r rune) bool { return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) }
	switch width := ansi.StringWidth(name); {
	case !utf8.ValidString(name):
		return "", fmt.Errorf("--name cannot be %q: it is not UTF-8", typed)
	case strings.ContainsFunc(name, hidden):
		return "", fmt.Errorf("--name cannot be %q: it contains a control character", typed)
	case width > maxNameWidth:
		return "", fmt.Errorf("--name is %d columns long; shorten it to %d", width, maxNameWidth)
	}
	return name, nil
}

// readMembers reads the --members file, if there is one.
func (o *options) readMembers() error {
	if o.members == "" {
		return nil
	}
	if o.makePublic {
		return errors.New("--members makes the arcade private, so it cannot go with --make-public")
	}
	members, err := keys.ReadMembers(o.members)
	if err != nil {
		return err
	}
	if members.Len() == 0 && o.server.Admins.Len() == 0 {
		o.server.Log.Warn("nobody can invite new members, since --admin-keys lists no admin")
	}
	o.server.Log.Info("the arcade is private", "file", o.members, "count", members.Len())
	o.server.Members = &members
	return nil
}

// recordPrivacy stores whether the arcade is private. It refuses to open a private
// one only because --members was left out.
func (o *options) recordPrivacy() error {
	private := o.members != ""
	switch was, err := o.server.Store.Private(); {
	case err != nil || was == private:
		return err
	case was && !o.makePublic:
		return errors.New("this arcade is private; start it with --members FILE, which may be empty, or open it to everyone with --make-public")
	}
	return o.server.Store.SetPrivate(private)
}

func (o *options) reloadMembers(srv *server.Server) {
	o.reload("members", o.members, func() error {
		members, err := keys.ReadMembers(o.members)
		if err != nil {
			return err
		}
		o.server.Log.Info("members", "file", o.members, "count", members.Len())
		return srv.SetMembers(members)
	})
}
