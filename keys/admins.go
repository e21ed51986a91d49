package keys

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/crypto/ssh"

	"github.com/sshtris/sshtris/internal/textfile"
)

// Admins is the set of keys that may run admin commands.
// The zero value has nobody in it.
type Admins struct {
	grants []grant
}

// A grant is one line of the file.
type grant struct {
	key     Fingerprint
	expires time.Time // zero for never
}

func (g grant) valid() bool { return g.expires.IsZero() || time.Now().Before(g.expires) }

// Has reports whether key is an admin's now. It is never true for "".
func (a Admins) Has(key Fingerprint) bool {
	return slices.ContainsFunc(a.grants, func(g grant) bool { return g.key == key && g.valid() })
}

// Len returns how many keys are listed, counting any that have expired.
func (a Admins) Len() int { return len(a.grants) }

// Keys returns the keys that are admins' now.
func (a Admins) Keys() (keys []Fingerprint) {
	for _, g := range a.grants {
		if g.valid() {
			keys = append(keys, g.key)
		}
	}
	return keys
}

// Expiries returns the times, still to come, at which keys expire.
func (a Admins) Expiries() (times []time.Time) {
	for _, g := range a.grants {
		if !g.expires.IsZero() && g.valid() {
			times = append(times, g.expires)
		}
	}
	return times
}

// ReadAdmins reads a file in OpenSSH's authorized_keys format, of up to 1 MiB.
//
// Options that limit what a login may do, such as restrict, no-pty and
// command, are ignored. Of those that limit who may log in, expiry-time is
// honoured; from, cert-authority, principals and verify-required cannot be, so
// they are errors. A security key is never required to have been touched.
// An error names the line, and does not repeat it.
func ReadAdmins(path string) (Admins, error) { return readList("admin keys", path) }

// Members is the set of keys that a private arcade's file lists.
type Members = Admins

// ReadMembers reads a file as [ReadAdmins] does.
func ReadMembers(path string) (Members, error) { return readList("members", path) }

func readList(what, path string) (Admins, error) {
	text, err := textfile.Read(path)
	if err != nil {
		return Admins{}, fmt.Errorf("cannot read %s %s: %w", what, path, err)
	}
	admins, err := parseAdmins(string(text))
	if err != nil {
		return Admins{}, fmt.Errorf("%s %s, %w", what, path, err)
	}
	return admins, nil
}

func parseAdmins(text string) (Admins, error) {
	var admins Admins
	for i, line := range textfile.Lines(text) {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' {
			continue
		}
		g, err := parseGrant(line)
		if err != nil {
			return Admins{}, fmt.Errorf("line %d: %w", i+1, err)
		}
		admins.grants = append(admins.grants, g)
	}
	return admins, nil
}

// keyStart matches where a public key's type meets its data.
var keyStart = regexp.MustCompile(`(ssh|ecdsa)-\S+\s+AAAA`)

var errCertificate = errors.New("this is a certificate, whose limits would not be checked; list the plain public key")

func parseGrant(line string) (grant, error) {
	key, comment, options, _, err := ssh.ParseAuthorizedKey([]byte(line))
	if err != nil {
		return grant{}, notAKey(line)
	}
	if _, ok := key.(*ssh.Certificate); ok {
		return grant{}, errCertificate
	}
	if keyStart.MatchString(comment) {
		return grant{}, errors.New("two keys share this line; put each on its own")
	}
	g := grant{key: Identify(key)}
	for _, option := range options {
		if err := g.apply(option); err != nil {
			return grant{}, err
		}
	}
	return g, nil
}

func notAKey(line string) error {
	switch keyType := declaredType(line); {
	case strings.Contains(keyType, "-cert-"):
		return errCertificate
	case keyType != "" && !slices.Contains(keyTypes, keyType):
		return fmt.Errorf("this server does not support keys of type %s; list another, such as one from ssh-keygen -t ed25519", keyType)
	case strings.Contains(line, "PRIVATE KEY"), strings.HasPrefix(line, "PuTTY-User-Key-File"):
		return errors.New("this is a private key; remove it, and use the line in its .pub file")
	case strings.Contains(line, "BEGIN SSH2 PUBLIC KEY"):
		return errors.New("this key is in the SSH2 format that PuTTYgen saves; convert it with ssh-keygen -i -f FILE")
	case strings.ContainsRune(line, 0):
		return errors.New("this is not plain text; save the file as UTF-8")
	}
	return errors.New(`not a public key; give the whole of a .pub file on one line ("ssh-ed25519 AAAA..."), or start the line with #`)
}

// keyTypes are those that package ssh can read.
var keyTypes = []string{
	ssh.KeyAlgoED25519, ssh.KeyAlgoSKED25519, ssh.KeyAlgoRSA, "ssh-dss",
	ssh.KeyAlgoECDSA256, ssh.KeyAlgoECDSA384, ssh.KeyAlgoECDSA521, ssh.KeyAlgoSKECDSA256,
}

var typeAndData = regexp.MustCompile(`(?:^|\s)([\w@.-]{1,64})\s+(AAAA[\w+/]+)`)

// declaredType returns the type of the key on a line, known or not, or "". A key
// repeats its type at the start of its data, which tells it from a slip of the pen.
func declaredType(line string) string {
	match := typeAndData.FindStringSubmatch(line)
	if match == nil {
		return ""
	}
	data, _ := base64.RawStdEncoding.DecodeString(match[2]) // only its start matters
	if !bytes.HasPrefix(data, ssh.Marshal(struct{ Type string }{match[1]})) {
		return ""
	}
	return match[1]
}

// ignoredOptions concern shells and forwarding, which nobody gets here.
// Most also have a form that starts with "no-".
var ignoredOptions = []string{
	"agent-forwarding", "command", "environment", "permitlisten", "permitopen", "port-forwarding",
	"pty", "restrict", "touch-required", "tunnel", "user-rc", "x11-forwarding",
}

func (g *grant) apply(option string) error {
	name, value, _ := strings.Cut(option, "=")
	name = strings.ToLower(name)
	switch name {
	case "expiry-time":
		expires, err := parseExpiry(strings.Trim(value, `"`))
		if err != nil {
			return err
		}
		if g.expires.IsZero() || expires.Before(g.expires) {
			g.expires = expires
		}
	case "cert-authority", "principals":
		return fmt.Errorf("%s is not supported; list each person's own public key", name)
	case "from", "verify-required":
		return fmt.Errorf("the %s option cannot be enforced here; remove it to trust this key without it", name)
	default:
		if !slices.Contains(ignoredOptions, strings.TrimPrefix(name, "no-")) {
			return fmt.Errorf("unknown option %.24q before the key; correct or remove it", name)
		}
	}
	return nil
}

// parseExpiry reads a time as sshd does: local, unless it ends in Z.
func parseExpiry(value string) (time.Time, error) {
	zone := time.Local
	digits, utc := strings.CutSuffix(strings.ToUpper(value), "Z")
	if utc {
		zone = time.UTC
	}
	for _, layout := range []string{"20060102", "200601021504", "20060102150405"} {
		if t, err := time.ParseInLocation(layout, digits, zone); err == nil && !t.IsZero() {
			return t, nil
		}
	}
	return time.Time{}, errors.New("expiry-time is not a date; write YYYYMMDD or YYYYMMDDHHMM[SS], with Z after it for UTC")
}
