package command

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sshtris/sshtris/internal/test/expect"
)

// reading is what a command would be run with.
type reading struct {
	Args  []string
	Flags map[string]string
}

// read takes a line as far as a command's RunE, and runs nothing.
func read(line string) (got reading, err error) {
	t := (&request{}).commands("help")
	t.help = func(*tree, *cobra.Command) error {
		got.Flags = map[string]string{"help": "true"}
		return nil
	}
	for _, cmd := range t.all {
		cmd.PreRunE = nil
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			got.Args = append(got.Args, args...)
			cmd.Flags().Visit(func(f *pflag.Flag) {
				if got.Flags == nil {
					got.Flags = map[string]string{}
				}
				got.Flags[f.Name] = f.Value.String()
			})
			return nil
		}
	}
	words, err := t.split(line)
	if err == nil {
		err = t.execute(words)
	}
	return got, err
}

func reads(t *testing.T, line string, flags map[string]string, args ...string) {
	t.Helper()
	got, err := read(line)
	if err != nil {
		t.Errorf("%s: %v", line, err)
	}
	expect.Equal(t, line, got, reading{args, flags})
}

func TestFreeTextIsKeptAsTyped(t *testing.T) {
	for _, text := range []string{
		`Don't go, it's Friday`, `It's Friday`, `'Tis the players' night`, `rock 'n' roll`, `the players' night`, `'`, `6" nails`,
		`Say "good game" to Bob`, `"Blitz" starts at 8`, `"Ready" or "not"`, `"Ready", or "not"`, `She said "don't" twice`,
		`“Ready” or “not”`, `Don’t go`, `¯\_(ツ)_/¯`, `\o/ yay`, `C:\games\`, `$5 prize; #1 wins & more`,
		`Back soon -- promise`, `-1 for lag`, `Try play sprint --seed 7`, `Use --json or -h for more`, `Zoë wins 🎉`,
		`"gg" -- it\'s on`, `it's Bob's`, `“Don’t go”`, `"Don't" "go"`, `'Don't go'`, `--- wow`,
	} {
		reads(t, "admin motd "+text, nil, text)
		reads(t, "ADMIN Say --json "+text, map[string]string{"json": "true"}, text)
		reads(t, "admin say "+text+" --json", map[string]string{"json": "true"}, text)
	}
}

// These are the ways in which shells and their libraries quote an argument.
func TestTextThatIsOneShellWordIsUnquoted(t *testing.T) {
	for _, typed := range []string{`"Don't go now"`, `'Don'\''t go now'`, `'Don'"'"'t go now'`, `Don\'t\ go\ now`, `-- "Don't go now"`} {
		reads(t, "admin say "+typed, nil, "Don't go now")
	}
	reads(t, `admin say "a \"b\" \\ c"`, nil, `a "b" \ c`)
	reads(t, `admin say '"Quoted"'`, nil, `"Quoted"`)
	reads(t, `admin say "see --json"`, nil, `see --json`)
	reads(t, `'admin' 'say' 'hi there' --json`, map[string]string{"json": "true"}, "hi there")
	reads(t, `admin say -- --json is new, try --json`, nil, "--json is new, try --json")
	reads(t, `admin motd ""`, nil)
}

func TestABansFlagsComeBeforeOrAfterItsReason(t *testing.T) {
	for line, reason := range map[string]string{
		`ann won't stop, can't talk --for 2d`: `won't stop, can't talk`,
		`ann won't stop --for=2d`:             `won't stop`,
		`--for '2d' "ann" won't stop`:         `won't stop`,
		`ann --for 2d 'cause of spam`:         `'cause of spam`,
		`ann "won't stop" --for "2d"`:         `won't stop`,
		`ann "typed --for 9d" --for 2d`:       `typed --for 9d`,
		`ann spam -- again --for 2d`:          `spam -- again`,
	} {
		reads(t, "admin ban "+line, map[string]string{"for": "2d"}, "ann", reason)
	}
	for _, line := range []string{`ann --reason "rude name" --for 2d`, `--reason='rude name' --for="2d" ann`, `ann --for 2d --reason rude\ name`} {
		reads(t, "admin ban "+line, map[string]string{"for": "2d", "reason": "rude name"}, "ann")
	}
	reads(t, `admin ban ann --reason won't stop, can't --for 2d`, map[string]string{"for": "2d", "reason": "won't"}, "ann", "stop, can't")
}

func TestABanIsNeverMadeEndlessByASlip(t *testing.T) {
	for line, want := range map[string]string{
		`ann spam --fro 2d`: "did you mean --for?",
		`ann spam --for`:    "looks like --for",
		`ann spam -for 2d`:  "looks like --for",
		`ann —for 2d`:       "looks like --for",
		`ann —for=2d`:       "looks like --for",
		`ann 'tis spam --for 2d by the players' vote`: "looks like --for",
		`ann 'tis spam --for 2d" he said`:             "looks like --for",
	} {
		got, err := read("admin ban " + line)
		if err == nil {
			_, err = parseLength(got.Flags["for"])
		}
		expect.Error(t, err, want)
		expect.Equal(t, "the status of "+line, Status(err), 2)
	}
}

func TestOtherCommandsAreSplitAsByAShell(t *testing.T) {
	reads(t, `--json WHO`, map[string]string{"json": "true"})
	reads(t, `name 'a b'`, nil, "a b")
	reads(t, `name an"n"`, nil, "ann")
	reads(t, `name -- --json`, nil, "--json")
	reads(t, `scores --limit 3 sprint --json`, map[string]string{"limit": "3", "json": "true"}, "sprint")
	reads(t, `settings key.hold ' \ "`, nil, "key.hold", `' \ "`)
	for _, line := range []string{`name "ann`, `name O'Brien`, `watch o'brien`, `admin kick ann\`} {
		_, err := read(line)
		expect.Error(t, err, "unclosed quote")
		expect.Error(t, err, "leave it out")
		expect.Equal(t, "the status of "+line, Status(err), 1)
	}
}

func FuzzLine(f *testing.F) {
	for _, line := range []string{
		"play sprint --seed 7", "scores duel --limit=x", "who -- --json", "who --help", "settings left ' b", "__complete who",
		"admin ban ann won't --for 7d --reason \x1b[2J", "admin say", "admin rename a b c", "\xff\x1b[2J", "help admin ban",
	} {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		_, err := read(line)
		if err != nil && strings.ContainsFunc(err.Error(), func(r rune) bool { return r != '\n' && !unicode.IsPrint(r) }) {
			t.Errorf("the error is not plain text: %q", err)
		}
	})
}

// FuzzText checks that any text which a script quotes comes back whole, and that
// text of several words is kept as it was typed.
func FuzzText(f *testing.F) {
	for _, text := range []string{`Don't "go"`, `'a' b\ c\`, "“a” \n ‘b’", `'a'\''b' ""`} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if strings.TrimSpace(text) == "" || !utf8.ValidString(text) {
			return
		}
		for _, quoted := range []string{
			"'" + strings.ReplaceAll(text, "'", `'\''`) + "'",
			"'" + strings.ReplaceAll(text, "'", `'"'"'`) + "'",
			`"` + strings.NewReplacer(`"`, `\"`, `\`, `\\`).Replace(text) + `"`,
		} {
			reads(t, "admin say "+quoted, nil, text)
		}
		reads(t, "admin say so "+text+" there", nil, "so "+text+" there")
	})
}
