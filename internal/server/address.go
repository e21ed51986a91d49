package server

import (
	"fmt"
	"net"
	"net/netip"
	"regexp"
	"strconv"
	"strings"
)

const sshPort = 22

// Address is where players reach the server.
type Address struct {
	host string
	port uint64
}

var hostName = regexp.MustCompile(`^[\pL\d][\pL\d._-]*$`)

// ParseAddress reads HOST[:PORT].
func ParseAddress(text string) (Address, error) {
	host, portText, err := net.SplitHostPort(text)
	if err != nil {
		host, portText = strings.Trim(text, "[]"), strconv.Itoa(sshPort)
	}
	port, err := strconv.ParseUint(portText, 10, 16)
	if _, notIP := netip.ParseAddr(host); err != nil || port == 0 || notIP != nil && !hostName.MatchString(host) {
		return Address{}, fmt.Errorf("%q is not HOST or HOST:PORT, such as tetris.example.com or 192.0.2.1:23234", text)
	}
	return Address{host, port}, nil
}

// ListeningAt returns the Address of a listener, as someone on its machine reaches it.
func ListeningAt(addr netip.AddrPort) Address {
	host := addr.Addr().Unmap().String()
	if addr.Addr().Unmap().IsUnspecified() || host == "127.0.0.1" {
		host = "localhost"
	}
	return Address{host, uint64(addr.Port())}
}

// SSH returns the command that connects to the address, with some options of ssh.
func (a Address) SSH(options ...string) string {
	return a.after(append([]string{"ssh"}, options...))
}

// Connect returns the command that plays at the address with sshtris connect.
func (a Address) Connect() string { return a.after([]string{"sshtris", "connect"}) }

// after ends a command with the address, as ssh takes it.
func (a Address) after(words []string) string {
	if a.port != sshPort {
		words = append(words, "-p", strconv.FormatUint(a.port, 10))
	}
	return strings.Join(append(words, a.host), " ")
}

// Host returns the address without its port.
func (a Address) Host() string { return a.host }
