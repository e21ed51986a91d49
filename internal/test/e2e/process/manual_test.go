//go:build unix

package process

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sshtris/sshtris/internal/test/expect"
)

// found returns the different texts that a pattern's group matches, sorted.
func found(text, pattern string) (all []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		all = append(all, match[1])
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// flagsIn leaves out the flags that nearly every command has.
func flagsIn(text string) []string {
	return slices.DeleteFunc(found(text, `(--[a-z][a-z-]*)`), func(flag string) bool {
		return flag == "--help" || flag == "--json" || flag == "--version"
	})
}

// firstCells returns the code that begins each row of the tables under a heading.
func firstCells(t *testing.T, page, heading string) []string {
	t.Helper()
	_, section, _ := strings.Cut(read(t, repository, page), "## "+heading)
	section, _, _ = strings.Cut(section, "\n## ")
	return found(section, "(?m)^\\| `([^`]+)` \\|")
}

func TestTheManualHasEachFlagWithItsDefault(t *testing.T) {
	t.Parallel()
	help := succeed(t, t.TempDir(), "--help")
	expect.Equal(t, "the server's flags", firstCells(t, "docs/operating.md", "Flags"), flagsIn(help))
	page := strings.ReplaceAll(read(t, repository, "docs/operating.md"), "`", "")
	defaults := regexp.MustCompile(`(--\S+) .*\(default "?([^"]+?)"?\)\n`).FindAllStringSubmatch(help, -1)
	if len(defaults) == 0 {
		t.Fatalf("the help gives no default:\n%s", help)
	}
	for _, flag := range defaults {
		expect.Contains(t, page, "| "+flag[1]+" | "+flag[2]+" |")
	}
	for command, page := range map[string]string{"play": "docs/connect.md", "connect": "docs/connect.md", "tbp": "docs/tbp.md"} {
		expect.Contains(t, read(t, repository, page), flagsIn(succeed(t, t.TempDir(), command, "--help"))...)
	}
}

func TestTheManualHasEachSSHCommandAndNoOtherFlag(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	key := newAdmin(t, dir)
	admin := serve(t, dir, "--admin-keys", "admins").connect(key)
	var allHelp strings.Builder
	for parent, rows := range map[string][]string{
		"help":       slices.Concat(firstCells(t, "docs/commands.md", "Screens"), firstCells(t, "docs/commands.md", "Text"), []string{"admin"}),
		"help admin": firstCells(t, "docs/admins.md", "Commands"),
	} {
		documented, listed := strings.Join(rows, "\n"), ""
		for _, command := range ask[[]struct{ Usage string }](t, admin, parent) {
			listed += command.Usage + "\n"
		}
		const firstWord = `(?m)^(\S+)`
		names := found(listed, firstWord)
		expect.Equal(t, "the commands of "+parent, found(documented, firstWord), names)
		for _, name := range slices.DeleteFunc(names, func(name string) bool { return name == "admin" }) {
			help := run(t, admin, parent+" "+name)
			allHelp.WriteString(help)
			usages := found(documented, `(?m)^(`+name+` .*)`)
			expect.Equal(t, "the flags of "+name, strings.Join(flagsIn(strings.Join(usages, " ")), " "), strings.Join(found(help, `(?m)^  (--\S+)`), " "))
		}
	}

	for _, command := range []string{"play", "connect", "tbp"} {
		allHelp.WriteString(succeed(t, dir, command, "--help"))
	}
	allHelp.WriteString(succeed(t, dir, "--help"))
	known := flagsIn(allHelp.String())
	pages, err := os.ReadDir(filepath.Join(repository, "docs"))
	expect.NoError(t, err)
	for _, page := range pages {
		if filepath.Ext(page.Name()) != ".md" {
			continue
		}
		// These begin the code that is about our own flags, and not those of fly or docker.
		ours := found(read(t, repository, "docs/"+page.Name()), "(?m)(?:^|`)((?:--|sshtris |go run \\. |ssh |admin )[^`&\n]*)")
		for _, flag := range flagsIn(strings.Join(ours, " ")) {
			if !slices.Contains(known, flag) {
				t.Errorf("%s has %s, which no command takes", page.Name(), flag)
			}
		}
	}
}

func TestTheManualHasEachMetric(t *testing.T) {
	t.Parallel()
	a := &arcade{t: t, dir: t.TempDir(), nats: &process{address: "127.0.0.1:-1"}}
	a.startNATS()
	home := serve(t, a.dir, "--nats", a.url(), "--metrics-listen", "127.0.0.1:0")
	home.logged("serving edges")
	edge := serve(t, a.dir, a.edgeWords("--metrics-listen", "127.0.0.1:0")...)
	home.eventually("the edge's series", func() bool { return strings.Contains(home.get("/metrics"), "sshtris_edge_connections") })
	expect.Equal(t, "the metrics",
		found(read(t, repository, "docs/operating.md"), "`(sshtris_\\w+)"),
		found(home.get("/metrics")+edge.get("/metrics"), `# TYPE (sshtris_\w+)`))
}
