package client

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"unicode"

	"golang.org/x/crypto/ssh"

	"github.com/sshtris/sshtris/internal/textfile"
	"github.com/sshtris/sshtris/keys"
)

// An identity makes ssh log in with the keys that its command line names. Left to
// itself, ssh prefers an agent's keys and an open shared connection, and a server
// takes the first key that it is offered. The zero identity leaves the choice to ssh.
type identity struct {
	options []string // for ssh
	env     []string
}

func newIdentity(command []string) (identity, error) {
	files := identityFiles(command)
	if len(files) == 0 {
		return identity{}, nil
	}
	id := identity{options: sshOptions("IdentitiesOnly=yes", "ControlPath=none", "PubkeyAuthentication=yes",
		"PreferredAuthentications=publickey", "SendEnv="+keys.ExpectedVariable)}
	var fingerprints []string
	needsAgent := false
	for _, file := range files {
		key, standsAlone, err := readIdentity(file)
		if err != nil {
			return identity{}, fmt.Errorf("cannot log in with the key %s: %w", file, err)
		}
		fingerprints, needsAgent = append(fingerprints, string(keys.Identify(key))), needsAgent || !standsAlone
	}
	if !needsAgent {
		id.options = append(id.options, sshOptions("IdentityAgent=none")...)
	}
	id.env = []string{keys.ExpectedVariable + "=" + strings.Join(fingerprints, ",")}
	return id, nil
}

// readIdentity returns the public key of a file that was given to ssh -i, and
// whether ssh can sign with it unaided by an agent or a passphrase.
func readIdentity(file string) (key ssh.PublicKey, standsAlone bool, err error) {
	if file, err = ExpandHome(file); err != nil {
		return nil, false, err
	}
	text, err := textfile.Read(file)
	if err != nil {
		return nil, false, err
	}
	if key, _, _, _, err := ssh.ParseAuthorizedKey(text); err == nil { // It picks one of an agent's keys.
		return key, false, nil
	}
	if info, err := os.Stat(file); err == nil && tooOpenForSSH(info) {
		return nil, false, fmt.Errorf("ssh ignores a private key that other users can read; run: chmod 600 %s", shellWords(file))
	}
	signer, err := ssh.ParsePrivateKey(text)
	if err == nil {
		return signer.PublicKey(), true, nil
	}
	if locked, ok := errors.AsType[*ssh.PassphraseMissingError](err); ok && locked.PublicKey != nil {
		return locked.PublicKey, false, nil
	}
	text, _ = textfile.Read(file + ".pub") // A hardware key can be known only from this.
	if key, _, _, _, err = ssh.ParseAuthorizedKey(text); err != nil {
		return nil, false, errors.New("it is not an OpenSSH key, or its .pub file is missing")
	}
	return key, false, nil
}

// identityFiles returns the files that an ssh command names with -i or -o IdentityFile.
func identityFiles(command []string) (files []string) {
	const takeValues = "BbcDEeFIiJLlmOoPpQRSWw"
	for i := 1; i < len(command); i++ {
		word := command[i]
		if programName(word) == "ssh" { // The options so far were a wrapper's, as in sudo -i ssh.
			files = nil
		}
		at := strings.IndexAny(word, takeValues)
		if !strings.HasPrefix(word, "-") || strings.HasPrefix(word, "--") || at < 0 {
			continue
		}
		value := word[at+1:]
		if value == "" && i+1 < len(command) && programName(command[i+1]) != "ssh" {
			i++
			value = command[i]
		}
		switch file, ok := cutIdentityOption(value); {
		case word[at] == 'i' && value != "":
			files = append(files, value)
		case word[at] == 'o' && ok && file != "none":
			files = append(files, file)
		}
	}
	return files
}

// cutIdentityOption reads "IdentityFile=FILE" or "IdentityFile FILE", in any case.
func cutIdentityOption(option string) (file string, ok bool) {
	isSeparator := func(r rune) bool { return r == '=' || unicode.IsSpace(r) }
	option = strings.TrimSpace(option)
	end := strings.IndexFunc(option, isSeparator)
	if end < 0 || !strings.EqualFold(option[:end], "IdentityFile") {
		return "", false
	}
	return strings.Trim(strings.TrimLeftFunc(option[end:], isSeparator), `"'`), true
}
