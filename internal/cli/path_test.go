package cli

import (
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sshtris/sshtris/internal/test/expect"
)

func TestAPathMeansTheCleanPath(t *testing.T) {
	home, err := os.UserHomeDir()
	expect.NoError(t, err)
	for typed, want := range map[string]string{
		`"/abs/d"`: "/abs/d", `'/abs/d'`: "/abs/d", "/abs/d\r": "/abs/d", " \"/abs/d\" \r\n": "/abs/d", "\ufeff/abs/d\u00a0": "/abs/d",
		`"/my arcade"`: "/my arcade", "/o'brien/c#/a$b/100%": "/o'brien/c#/a$b/100%", `"~/d"`: filepath.Join(home, "d"), "~": home,
	} {
		got, err := cleanPath(typed)
		expect.NoError(t, err)
		expect.Equal(t, typed, got, want)
	}
}

func TestADoubtfulPathIsRefusedWithItsCause(t *testing.T) {
	for typed, want := range map[string]string{
		`"/abs/d`: "quotation mark", `/abs/d'`: "quotation mark", "“/abs/d”": "quotation mark", `"/abs"/d`: "quotation mark",
		"/abs/d # the data": "comment", "/abs\r/d": "control character", "/abs/\u200bd": "invisible",
		"$HOME/d": "variable", "/srv/app-${NAME}": "variable", `%APPDATA%\d`: "variable", "$(pwd)/d": "variable",
		"~ann/d": "only ~/", "--edge": "part of a flag", "=/abs/d": "part of a flag",
	} {
		_, err := cleanPath(typed)
		expect.Error(t, err, want)
	}
}

func TestAnArcadeUnderTheLiteralNameIsNotLeftBehind(t *testing.T) {
	t.Chdir(t.TempDir())
	expect.NoError(t, os.Mkdir("'d'", 0o700))
	_, err := cleanPath("'d'")
	expect.Error(t, err, `something is named exactly "'d'"; move that to d`)
}

func TestEveryFlagThatNamesAPathCleansIt(t *testing.T) {
	root, found := newRoot(""), 0
	for _, cmd := range append([]*cobra.Command{root}, root.Commands()...) {
		cmd.Flags().VisitAll(func(f *pflag.Flag) {
			if kind, _ := pflag.UnquoteUsage(f); kind == "file" || kind == "directory" {
				found++
				if f.Value.Set(`"/abs/d`) == nil {
					t.Errorf("--%s of %s takes a stray quotation mark; define it with pathVar", f.Name, cmd.Name())
				}
			}
		})
	}
	expect.Equal(t, "some were found", found > 5, true)
}

func TestVariablesAreReadAsAnEnvFileLeavesThem(t *testing.T) {
	t.Setenv("SSHTRIS_DATA", "\"/abs/d\"\r")
	t.Setenv("SSHTRIS_MAX_PLAYERS", "'7'\r")
	t.Setenv("SSHTRIS_LISTEN", `""`)
	flags := newRoot("").Flags()
	expect.NoError(t, readVariables(flags))
	for name, want := range map[string]string{"data": "/abs/d", "max-players": "7", "listen": "127.0.0.1:23234"} {
		expect.Equal(t, name, flags.Lookup(name).Value.String(), want)
	}
	t.Setenv("SSHTRIS_HOST_KEY", "$HOME/key")
	expect.Error(t, readVariables(flags), `SSHTRIS_HOST_KEY cannot be "$HOME/key": it has a variable`)
}

func TestAMisspeltVariableIsReported(t *testing.T) {
	for _, name := range []string{"SSHTRIS_MEMBER", "\ufeffSSHTRIS_DATA", "SSHTRIS_NATS ", "SSHTRIS_MEMBERS"} {
		t.Setenv(name, "secret")
	}
	var logged strings.Builder
	warnOfUnknownVariables(slog.New(slog.NewTextHandler(&logged, nil)), newRoot("").Flags())
	expect.Contains(t, logged.String(), "name=SSHTRIS_MEMBER\n", `"\ufeffSSHTRIS_DATA"`, `"SSHTRIS_NATS "`)
	if text := logged.String(); strings.Contains(text, "MEMBERS") || strings.Contains(text, "secret") {
		t.Errorf("a real setting or a value was logged:\n%s", text)
	}
}
