package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"net"
	"net/http"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/sshtris/sshtris/internal/server"
	"github.com/sshtris/sshtris/internal/wire/region"
)

// gcPercent is half of Go's default. Nearly all of a server's heap is its sessions,
// and play makes almost no garbage, so room for garbage would mostly stand empty.
const gcPercent = 50

func (o *options) serve(ctx context.Context, out io.Writer) (err error) {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}
	// SIGHUP never ends the process. One that comes during the start waits here until it serves.
	hangUps := make(chan os.Signal, 1)
	signal.Notify(hangUps, syscall.SIGHUP)
	config := &o.server
	if config.MaxPlayers < 1 || config.MaxPerAddress < 0 || config.MaxBots < 0 {
		return errors.New("--max-players must be at least 1, and --max-per-address and --max-bots at least 0")
	}
	if config.ReviewAbove < 0 || math.IsNaN(config.ReviewAbove) {
		return errors.New("--review-above must be a number of pieces a second, or 0 for never")
	}
	if config.ArcadeName, err = arcadeName(config.ArcadeName); err != nil {
		return err
	}
	listener, err := listen("listen", o.listen)
	if err != nil {
		return err
	}
	config.Address = server.ListeningAt(listener.Addr().(*net.TCPAddr).AddrPort())
	if o.publicAddress != "" {
		if config.Address, err = server.ParseAddress(o.publicAddress); err != nil {
			return fmt.Errorf("--public-address: %w", err)
		}
	}
	if err := o.listenToBrowsers(); err != nil {
		return err
	}
	var monitored net.Listener
	if o.metricsListen != "" {
		if monitored, err = listen("metrics-listen", o.metricsListen); err != nil {
			return err
		}
	}
	if o.nats != "" {
		if config.NATS, err = region.Connect(o.nats, strings.TrimSpace("sshtris "+config.Region), config.Log); err != nil {
			return fmt.Errorf("--nats: %w", err)
		}
		defer config.NATS.Close()
	}
	if o.edge {
		return o.serveEdge(ctx, out, listener, monitored)
	}
	if err := o.openFiles(); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, config.Store.Close()) }()

	srv, err := server.New(*config)
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	go o.reloadOn(ctx, hangUps, srv)
	return o.run(ctx, out, srv, listener, monitored)
}

// A service is a home, a lone server or an edge.
type service interface {
	Monitor() *http.Server
	Serve(context.Context, net.Listener) error
}

// run serves until a signal comes. monitored may be nil.
func (o *options) run(ctx context.Context, out io.Writer, srv service, listener, monitored net.Listener) (err error) {
	config := &o.server
	if monitored != nil {
		monitor := srv.Monitor()
		defer func() { err = errors.Join(err, monitor.Close()) }()
		config.Log.Info("metrics", "listen", monitored.Addr())
		go func() { _ = monitor.Serve(monitored) }() // it ends when it is closed
	}
	// Until now nobody was playing, and a signal could end a long check or restore at once.
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	signal.Ignore(syscall.SIGPIPE) // the log's reader going away must not end every game
	config.Log.Info("serving", "version", config.Version, "listen", listener.Addr(), "host_key", config.Host.Fingerprint())
	_, _ = fmt.Fprintln(out, "Play with:", config.Address.SSH())
	if config.Web.Listener != nil {
		_, _ = fmt.Fprintln(out, "Or in a browser:", config.Web.URL)
	}
	return srv.Serve(ctx, listener)
}

func listen(flag, address string) (net.Listener, error) {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("%w; give --%s a free HOST:PORT", err, flag)
	}
	return listener, nil
}
