package cli

import (
	"errors"
	"fmt"
	"net"
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"github.com/sshtris/sshtris/internal/door/web"
)

var headerName = regexp.MustCompile(`^[A-Za-z0-9-]*$`)

// listenToBrowsers acts on the --web flags. It needs the server's SSH address.
func (o *options) listenToBrowsers() (err error) {
	config := &o.server.Web
	if o.webURL != "" {
		if config.URL, err = web.ParseURL(o.webURL); err != nil {
			return fmt.Errorf("--web-url: %w", err)
		}
	}
	config.AddressHeader = strings.TrimSuffix(strings.TrimSpace(config.AddressHeader), ":")
	switch {
	case !headerName.MatchString(config.AddressHeader):
		return fmt.Errorf("--web-address-header cannot be %q; give only the header's name, such as X-Forwarded-For", config.AddressHeader)
	case o.web == "":
		return nil
	case strings.Contains(o.web, "://"):
		return errors.New("--web takes the HOST:PORT to listen on, such as 127.0.0.1:8080; give a URL to --web-url")
	}
	if config.Listener, err = listen("web", o.web); err != nil || config.URL != nil {
		return err
	}
	addr := config.Listener.Addr().(*net.TCPAddr)
	host := addr.IP.String()
	if addr.IP.IsUnspecified() {
		host = o.server.Address.Host()
	} else if host == "127.0.0.1" {
		host = "localhost"
	}
	config.URL, err = web.ParseURL((&url.URL{Scheme: "http", Host: net.JoinHostPort(host, strconv.Itoa(addr.Port))}).String())
	return err
}
