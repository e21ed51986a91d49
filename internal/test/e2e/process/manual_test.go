//go:build unix

package process

import (
	"flag"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sshtris/sshtris/internal/test/expect"
)

var update = flag.Bool("update", false, "rewrite the generated parts of the manual")

// generated matches a marker that names a source, and the code block that holds its output.
var generated = regexp.MustCompile("(?s)<!-- generated: (.+?) -->\n```\n.*?```")

// found returns the different texts that a pattern's group matches, sorted.
func found(text, pattern string) (all []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		all = append(all, match[1])
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// manualPages returns each page's text, by its path.
func manualPages(t *testing.T) map[string]string {
	paths, err := filepath.Glob(filepath.Join(repository, "docs", "*.md"))
	expect.NoError(t, err)
	pages := map[string]string{}
	for _, path := range append(paths, filepath.Join(repository, "README.md"), filepath.Join(repository, "CHANGELOG.md")) {
		pages[path] = strings.ReplaceAll(read(t, path, ""), "\r\n", "\n")
	}
	return pages
}

// metricList describes every metric that a home or an edge has.
func metricList(t *testing.T) string {
	a := &arcade{t: t, dir: t.TempDir(), nats: &process{address: "127.0.0.1:-1"}}
	a.startNATS()
	home := serve(t, a.dir, "--nats", a.url(), "--metrics-listen", "127.0.0.1:0")
	home.logged("serving edges")
	edge := serve(t, a.dir, a.edgeWords("--metrics-listen", "127.0.0.1:0")...)
	home.eventually("the edge's series", func() bool { return strings.Contains(home.get("/metrics"), "sshtris_edge_connections") })
	var list strings.Builder
	for _, line := range found(home.get("/metrics")+edge.get("/metrics"), `# HELP (sshtris_.+)`) {
		name, help, _ := strings.Cut(line, " ")
		list.WriteString(name + strings.Repeat(" ", 32-len(name)) + help + "\n")
	}
	return list.String()
}

func TestTheManualsGeneratedPartsAreCurrent(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	key := newAdmin(t, dir)
	admin := serve(t, dir, "--admin-keys", "admins", "--public-address", "HOST").connect(key)
	outputs := map[string]string{"sshtris --help": succeed(t, dir, "--help"), "metrics": metricList(t)}
	for _, command := range []string{"help", "help room", "help admin", "settings"} {
		outputs[command] = run(t, admin, command)
	}
	var sources []string
	for path, page := range manualPages(t) {
		current := generated.ReplaceAllStringFunc(page, func(block string) string {
			source := generated.FindStringSubmatch(block)[1]
			sources = append(sources, source)
			return "<!-- generated: " + source + " -->\n```\n" + outputs[source] + "```"
		})
		if *update {
			expect.NoError(t, os.WriteFile(path, []byte(current), 0o600))
		} else if current != page {
			t.Errorf("%s is out of date; run: go test ./internal/test/e2e/process -run Manual -update", path)
		}
	}
	expect.Equal(t, "the generated parts", slices.Sorted(slices.Values(sources)), slices.Sorted(maps.Keys(outputs)))
}

func TestTheManualNamesOnlyFlagsThatExist(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	key := newAdmin(t, dir)
	admin := serve(t, dir, "--admin-keys", "admins").connect(key)
	help := succeed(t, dir, "--help")
	for _, command := range []string{"play", "connect", "tbp"} {
		help += succeed(t, dir, command, "--help")
	}
	for _, parent := range []string{"help", "help admin"} {
		for _, command := range ask[[]struct{ Usage string }](t, admin, parent) {
			help += run(t, admin, parent+" "+strings.Fields(command.Usage)[0])
		}
	}
	const flagName = `(--[a-z][a-z-]*)`
	known := found(help, flagName)
	for path, page := range manualPages(t) {
		// These begin the code that is about our own flags, and not those of fly or docker.
		ours := found(page, "(?m)(?:^|`)((?:--|sshtris |go run \\. |ssh |admin )[^`&\n]*)")
		for _, name := range found(strings.Join(ours, " "), flagName) {
			if !slices.Contains(known, name) {
				t.Errorf("%s has %s, which no command takes", path, name)
			}
		}
	}
}
