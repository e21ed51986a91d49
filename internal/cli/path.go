package cli

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"
	"unicode"

	"github.com/spf13/pflag"

	"github.com/sshtris/sshtris/internal/client"
)

// A pathValue is a flag that names a file or a directory.
type pathValue string

// pathVar defines a flag whose value goes through cleanPath.
func pathVar(flags *pflag.FlagSet, path *string, name, value, usage string) {
	*path = value
	flags.Var((*pathValue)(path), name, usage)
}

func (p *pathValue) Set(typed string) error {
	path, err := cleanPath(typed)
	*p = pathValue(path)
	return err
}

func (p *pathValue) String() string { return string(*p) }

// Type is "string" so that the help shows the default as it does for other text.
func (*pathValue) Type() string { return "string" }

// pathFaults are what a shell would have dealt with, and an env file or a unit file
// does not. Taking one literally would start an empty arcade in a directory of that name.
var pathFaults = []struct {
	pattern *regexp.Regexp
	cause   string
}{
	{regexp.MustCompile(`[\p{Cc}\p{Cf}]`), "it contains a control character or an invisible one"},
	{regexp.MustCompile(`\s#`), "it has a comment after it; put that on a line of its own"},
	{regexp.MustCompile("^['‘’`]|['‘’`]$|[\"“”]"), "it has a stray quotation mark"},
	{regexp.MustCompile(`(^|[/\\])(\$[({A-Za-z_]|%\w+%)|\$\{`), "it has a variable that was not expanded; write the path in full"},
	{regexp.MustCompile(`^~`), "only ~/ is expanded; write the path in full"},
	{regexp.MustCompile(`^(--|=)`), "it looks like part of a flag, and not a path"},
}

// cleanPath returns the path that was meant by a flag, a variable or an argument,
// or an error that names what is wrong with it.
func cleanPath(typed string) (string, error) {
	path, err := client.ExpandHome(unquote(typed))
	if err != nil {
		return "", err
	}
	for _, fault := range pathFaults {
		if fault.pattern.MatchString(path) {
			return "", errors.New(fault.cause)
		}
	}
	// Earlier releases took the text literally, so an arcade may live there.
	if _, err := os.Stat(typed); err == nil && path != typed && !sameFile(typed, path) {
		return "", fmt.Errorf("that would mean %s, but something is named exactly %q; move that to %[1]s, or delete it", path, typed)
	}
	return path, nil
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// unquote removes the spaces, line ends and pair of quotation marks that Docker's
// --env-file, and files saved on Windows, leave around a value.
func unquote(value string) string {
	trim := func(text string) string {
		return strings.TrimFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) })
	}
	value = trim(value)
	for _, quote := range []string{`"`, `'`} {
		if len(value) >= 2 && strings.HasPrefix(value, quote) && strings.HasSuffix(value, quote) {
			if inside := value[1 : len(value)-1]; !strings.Contains(inside, quote) {
				return trim(inside)
			}
		}
	}
	return value
}

// pathArgument is cleanPath for an argument, whose error must quote it.
func pathArgument(typed string) (string, error) {
	path, err := cleanPath(typed)
	if err != nil {
		return "", fmt.Errorf("the path cannot be %q: %w", typed, err)
	}
	return path, nil
}
