package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sshtris/sshtris/internal/client"
)

// passedToSSH are the flags of OpenSSH that people give most, which go to it unchanged.
var passedToSSH = []struct{ letter, name, usage string }{
	{"i", "identity", "log in with the key in `file`, and no other"},
	{"l", "login", "ssh's login `name`"},
	{"o", "ssh-option", "an `option` for ssh, such as ProxyJump=gateway"},
	{"F", "ssh-config", "ssh's configuration `file`"},
	{"J", "jump", "a jump `host`"},
}

// An sshFlag adds itself to a server's options each time that it is given.
type sshFlag struct {
	letter string
	server *client.Server
}

func (f sshFlag) Set(value string) (err error) {
	if f.letter == "i" || f.letter == "F" {
		value, err = cleanPath(value)
	}
	f.server.Options = append(f.server.Options, "-"+f.letter, value)
	return err
}

func (sshFlag) String() string { return "" }

func (sshFlag) Type() string { return "string" }

// addSSHFlags adds the flags that say how to reach a server.
func addSSHFlags(cmd *cobra.Command, server *client.Server) {
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVarP(&server.Port, "port", "p", "", "the server's `port`")
	for _, f := range passedToSSH {
		flags.VarP(sshFlag{f.letter, server}, f.name, f.letter, f.usage)
	}
	flags.BoolP("tty", "t", false, "ignored, so that an ssh line can be pasted")
	flags.StringVar(&server.SSH, "ssh", client.DefaultSSH, "the ssh `command` to run, with any of its other options")
	cmd.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		if _, unknown := errors.AsType[*pflag.NotExistError](err); unknown {
			return fmt.Errorf(`%w; ssh's other options go in --ssh, such as --ssh "ssh -4"; see %s --help`, err, cmd.CommandPath())
		}
		return fmt.Errorf("%w; see --ssh and the other flags in %s --help", err, cmd.CommandPath())
	})
}
