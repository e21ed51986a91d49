package manual

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sshtris/sshtris/internal/test/expect"
)

const root = "../../.."

var (
	repository = os.DirFS(root)

	codeBlock = regexp.MustCompile("(?s)```.*?```")
	codeSpan  = regexp.MustCompile("`[^`\n]*`")
	link      = regexp.MustCompile(`\]\(([^)]+)\)`)
	heading   = regexp.MustCompile(`(?m)^#+ (.+)$`)
	// GitHub leaves these characters of a heading out of its anchor.
	notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)
	// A path from the top of the repository, in a code span or a command.
	treePath = regexp.MustCompile("(?:[` ]|\\./)((?:deploy|docs|game|internal|keys|store|tools|ui)/[\\w./-]*\\w)")
)

func read(t *testing.T, name string) string {
	t.Helper()
	text, err := fs.ReadFile(repository, name)
	expect.NoError(t, err)
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

// pages returns the names of the pages under docs.
func pages(t *testing.T) []string {
	t.Helper()
	names, err := fs.Glob(repository, "docs/*.md")
	if len(names) == 0 {
		t.Fatalf("there are no pages (%v)", err)
	}
	return names
}

func anchors(t *testing.T, page string) (all []string) {
	t.Helper()
	for _, match := range heading.FindAllStringSubmatch(codeBlock.ReplaceAllString(read(t, page), ""), -1) {
		all = append(all, strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-"))
	}
	return all
}

func TestEveryLinkLeadsSomewhere(t *testing.T) {
	for _, page := range append(pages(t), "README.md", "CHANGELOG.md") {
		prose := codeSpan.ReplaceAllString(codeBlock.ReplaceAllString(read(t, page), ""), "")
		for _, match := range link.FindAllStringSubmatch(prose, -1) {
			if strings.Contains(match[1], "://") {
				continue
			}
			target := page
			file, anchor, _ := strings.Cut(match[1], "#")
			if file != "" {
				target = path.Join(path.Dir(page), file)
			}
			if _, err := fs.Stat(repository, target); err != nil {
				t.Errorf("%s links to %s, which is not there", page, target)
			} else if anchor != "" && !slices.Contains(anchors(t, target), anchor) {
				t.Errorf("%s links to #%s, which is no heading of %s", page, anchor, target)
			}
		}
	}
}

func TestEveryPathThatAPageNamesIsThere(t *testing.T) {
	for _, page := range append(pages(t), "README.md") {
		for _, match := range treePath.FindAllStringSubmatch(read(t, page), -1) {
			if _, err := fs.Stat(repository, match[1]); err != nil {
				t.Errorf("%s names %s, which is not there", page, match[1])
			}
		}
	}
}

func TestTheREADMEListsEveryPage(t *testing.T) {
	readme := read(t, "README.md")
	for _, page := range pages(t) {
		if !strings.Contains(readme, "]("+page+") |") {
			t.Errorf("the README's tables leave out %s", page)
		}
	}
}
