package cli

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

const healthTimeout = 4 * time.Second

// newHealthCommand takes all of the server's flags, so that its command line can be repeated.
func (o *options) newHealthCommand(serverFlags *pflag.FlagSet) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "health [SERVER FLAGS]",
		Short: "Exit with status 0 if the server on this machine is serving",
		Long: "Exit with status 0 if the server that the same flags or variables describe is\n" +
			"serving. It must answer at --listen and, if --metrics-listen is set, say there\n" +
			"that it can read its database.",
		Example:               "  sshtris health\n  sshtris health --listen :22 --metrics-listen :9091",
		DisableFlagsInUseLine: true,
		Args:                  noArguments,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := readVariables(cmd.Flags()); err != nil {
				return err
			}
			return o.checkHealth(cmd.Context(), cmd.OutOrStdout())
		},
	}
	serverFlags.VisitAll(func(f *pflag.Flag) {
		own := *f
		own.Hidden = f.Name != "listen" && f.Name != "metrics-listen" && f.Name != "proxy-protocol"
		cmd.Flags().AddFlag(&own)
	})
	return cmd
}

func (o *options) checkHealth(ctx context.Context, out io.Writer) error {
	ctx, cancel := context.WithTimeout(ctx, healthTimeout)
	defer cancel()
	if err := checkSSH(ctx, o.listen, o.server.ProxyProtocol); err != nil {
		return fmt.Errorf("not serving at %s: %w", o.listen, err)
	}
	if o.metricsListen != "" {
		if err := checkMonitor(ctx, o.metricsListen); err != nil {
			return fmt.Errorf("not healthy at %s: %w", o.metricsListen, err)
		}
	}
	_, err := fmt.Fprintln(out, "ok")
	return err
}

// checkSSH reads the server's greeting, which it sends only once it has started.
func checkSSH(ctx context.Context, address string, proxied bool) error {
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", address)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close() }()
	deadline, _ := ctx.Deadline()
	if err := conn.SetDeadline(deadline); err != nil {
		return err
	}
	if proxied {
		if _, err := io.WriteString(conn, "PROXY UNKNOWN\r\n"); err != nil {
			return err
		}
	}
	greeting, _, err := bufio.NewReader(conn).ReadLine()
	if err != nil {
		return fmt.Errorf("it sent no greeting (%w); it may be starting, or need --proxy-protocol", err)
	}
	if !strings.HasPrefix(string(greeting), "SSH-2.0-sshtris") {
		return fmt.Errorf("something else answers there, with %.60q", greeting)
	}
	return nil
}

func checkMonitor(ctx context.Context, address string) error {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+net.JoinHostPort(cmp.Or(host, "127.0.0.1"), port)+"/healthz", nil)
	if err != nil {
		return err
	}
	response, err := new(http.Transport).RoundTrip(request) // The default one would use HTTP_PROXY.
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("/healthz answers %s", response.Status)
	}
	return nil
}
