package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"regexp"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/sshtris/sshtris/internal/server"
	"github.com/sshtris/sshtris/keys"
)

var regionName = regexp.MustCompile(`^([A-Za-z0-9][A-Za-z0-9._-]{0,23})?$`)

// homeOnly is the flags that mean nothing on an edge. As variables they are
// passed over, since one environment may serve a home and its edges.
var homeOnly = []string{"data", "max-bots", "max-data", "review-above", "admin-keys", "members", "make-public", "name", "blocked-names", "restore"}

// checkRegionFlags must follow readVariables, which leaves no flag marked as changed.
func (o *options) checkRegionFlags(flags *pflag.FlagSet) error {
	o.nats, o.server.Region = strings.TrimSpace(o.nats), strings.TrimSpace(cmp.Or(o.server.Region, os.Getenv("FLY_REGION")))
	switch {
	case !regionName.MatchString(o.server.Region):
		return fmt.Errorf("--region cannot be %q; give up to 24 letters, digits, dots, - and _, such as syd", o.server.Region)
	case !o.edge:
		return nil
	case o.nats == "":
		return errors.New("--edge needs --nats, the URL of the NATS server that the home uses")
	case o.hostKey == "":
		return errors.New("--edge needs --host-key, the file that the home's admin host-key writes")
	}
	for _, name := range homeOnly {
		if flags.Changed(name) {
			return fmt.Errorf("--%s is for the home; an edge has no files but its host key, and takes its rules from the home", name)
		}
	}
	return nil
}

func (o *options) serveEdge(ctx context.Context, out io.Writer, listener, monitored net.Listener) (err error) {
	config := &o.server
	if config.Host, err = keys.ReadHost(o.hostKey); err != nil {
		return err
	}
	machine, err := os.Hostname()
	if err != nil {
		return err
	}
	config.Name = machine + ":" + strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
	edge, err := server.NewEdge(ctx, *config)
	if err != nil {
		return err
	}
	return o.run(ctx, out, edge, listener, monitored)
}
