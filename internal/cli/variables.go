package cli

import (
	"fmt"
	"log/slog"
	"os"
	"slices"
	"strings"

	"github.com/spf13/pflag"
)

const variablePrefix = "SSHTRIS_"

func variableOf(f *pflag.Flag) string {
	return variablePrefix + strings.ToUpper(strings.ReplaceAll(f.Name, "-", "_"))
}

// readVariables fills in the flags that were not given from the environment.
func readVariables(flags *pflag.FlagSet) (err error) {
	flags.VisitAll(func(f *pflag.Flag) {
		name := variableOf(f)
		typed := os.Getenv(name)
		value := unquote(typed)
		if value == "" || f.Changed || f.Name == "version" {
			return
		}
		if path, ok := f.Value.(*pathValue); ok {
			if cause := path.Set(typed); cause != nil {
				err = fmt.Errorf("%s cannot be %q: %w", name, typed, cause)
			}
		} else if f.Value.Set(value) != nil {
			err = fmt.Errorf("%s cannot be %q; see --%s in sshtris --help", name, value, f.Name)
		}
	})
	return err
}

// warnOfUnknownVariables logs each variable that looks like a setting and is none, since
// a slip such as SSHTRIS_MEMBER would leave an arcade public. It is no error, because
// Kubernetes sets some, such as SSHTRIS_PORT. Values are not logged: one may be a password.
func warnOfUnknownVariables(log *slog.Logger, flags *pflag.FlagSet) {
	var known []string
	flags.VisitAll(func(f *pflag.Flag) { known = append(known, variableOf(f)) })
	for _, variable := range os.Environ() {
		name, _, _ := strings.Cut(variable, "=")
		if strings.HasPrefix(strings.ToUpper(unquote(name)), variablePrefix) && !slices.Contains(known, name) {
			log.Warn("ignored a variable that is not a setting; see sshtris --help", "name", name)
		}
	}
}
