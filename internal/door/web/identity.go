package web

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"regexp"
	"strings"
	"time"

	"github.com/sshtris/sshtris/internal/door"
	"github.com/sshtris/sshtris/keys"
)

const (
	// With the __Host- prefix, a browser lets no other host and no plain HTTP page set the cookie.
	secureCookie   = "__Host-sshtris"
	loopbackCookie = "sshtris"
	// cookieLife is the longest that browsers allow. Each visit to play renews it.
	cookieLife = 400 * 24 * time.Hour

	whyGuest = "You are a guest, so nothing is kept for you: this page came over plain HTTP, where others could read the secret that identifies you. " +
		"Use an https:// address or ssh to keep your scores."
)

// validSecret matches what rand.Text returns.
var validSecret = regexp.MustCompile(`^[A-Z2-7]{26,64}$`)

// keyOf derives a browser's key from its secret. No SSH public key begins with the
// prefix, so no secret gives the fingerprint of one.
func keyOf(secret string) keys.Fingerprint {
	sum := sha256.Sum256([]byte("sshtris browser key\x00" + secret))
	return keys.Fingerprint("SHA256:" + base64.RawStdEncoding.EncodeToString(sum[:]))
}

// cookieName returns the name of the cookie that holds the secret, or "" if the
// request came over an insecure connection. A client that lies about
// HTTPS exposes only its own secret.
func (s *Server) cookieName(r *http.Request) string {
	proto, _, _ := strings.Cut(r.Header.Get("X-Forwarded-Proto"), ",")
	forwarded := proto != "" || r.Header.Get("X-Forwarded-For") != "" || r.Header.Get("Forwarded") != ""
	switch site := s.config.URL; {
	case strings.EqualFold(proto, "https"), proto == "" && site.Scheme == "https" && strings.EqualFold(r.Host, site.Host):
		return secureCookie
	case !forwarded && parseAddress(r.RemoteAddr).IsLoopback() && isLoopbackHost(r.Host):
		return loopbackCookie
	default:
		return ""
	}
}

func isLoopbackHost(hostPort string) bool {
	host := (&url.URL{Host: hostPort}).Hostname()
	return strings.EqualFold(host, "localhost") || parseAddress(host).IsLoopback()
}

// secretOf returns the request's secret, or "".
func (s *Server) secretOf(r *http.Request) string {
	cookie, err := r.Cookie(s.cookieName(r))
	if err != nil || !validSecret.MatchString(cookie.Value) {
		return ""
	}
	return cookie.Value
}

// clientOf returns who sent a request. With no secret it is a guest.
func (s *Server) clientOf(r *http.Request) door.Client {
	client := door.Client{Addr: parseAddress(r.RemoteAddr), NeverAdmin: true}
	if secret := s.secretOf(r); secret != "" {
		client.Key = keyOf(secret)
	}
	// A proxy appends the address that it saw. Anything before that came from the client,
	// and is not trusted.
	if values := r.Header.Values(s.config.AddressHeader); len(values) > 0 {
		last := values[len(values)-1]
		if addr := parseAddress(last[strings.LastIndexByte(last, ',')+1:]); addr.IsValid() {
			client.Addr = addr
		}
	}
	return client
}

// issueSecret gives the browser a secret, or renews the one that it has. It
// returns the key, or "" if the browser must stay a guest.
func (s *Server) issueSecret(w http.ResponseWriter, r *http.Request) keys.Fingerprint {
	name, secret := s.cookieName(r), s.secretOf(r)
	if name == "" {
		return ""
	}
	if secret == "" {
		secret = rand.Text()
	}
	http.SetCookie(w, &http.Cookie{
		Name: name, Value: secret, Path: "/", MaxAge: int(cookieLife.Seconds()),
		HttpOnly: true, Secure: name == secureCookie, SameSite: http.SameSiteLaxMode,
	})
	return keyOf(secret)
}

// parseAddress reads an IP address with or without a port. It returns the zero Addr for anything else.
func parseAddress(text string) netip.Addr {
	text = strings.TrimSpace(text)
	if host, _, err := net.SplitHostPort(text); err == nil {
		text = host
	}
	addr, _ := netip.ParseAddr(text)
	return addr.Unmap().WithZone("")
}

// ParseURL reads the address at which players reach the door. With no scheme it is HTTPS.
func ParseURL(text string) (*url.URL, error) {
	text = strings.TrimSpace(text)
	if !strings.Contains(text, "://") {
		text = "https://" + text
	}
	u, err := url.Parse(text)
	switch {
	case err != nil || u.Hostname() == "" || u.Scheme != "http" && u.Scheme != "https":
		return nil, fmt.Errorf("%q is not a web address such as https://tetris.example.com", text)
	case strings.Trim(u.Path, "/") != "" || u.RawQuery != "" || u.Fragment != "" || u.User != nil:
		return nil, fmt.Errorf("%q has more than a host; the arcade needs a host name of its own, such as https://tetris.example.com", text)
	}
	defaultPort := map[string]string{"http": ":80", "https": ":443"}[u.Scheme]
	return &url.URL{Scheme: u.Scheme, Host: strings.TrimSuffix(strings.ToLower(u.Host), defaultPort)}, nil
}
