package cli

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sshtris/sshtris/internal/test/expect"
)

func TestBlockedNamesAsPeopleSaveThem(t *testing.T) {
	for name, text := range map[string]string{
		"plain":           "turnip\nred cabbage\n",
		"Windows":         "\ufeffturnip\r\nred cabbage",
		"old Mac":         "turnip\rred cabbage\r",
		"UTF-16":          "\xff\xfe" + strings.Join(strings.Split("turnip\r\nred cabbage", ""), "\x00") + "\x00",
		"comments":        "# roots, and leaves\n\n  turnip  # why, oh why\n\t#x\nred cabbage\n",
		"a spreadsheet":   "\"turnip\",,\n\"red cabbage\";\n,,\n",
		"a list in code":  "  'turnip',\n  “red cabbage”,\n",
		"from a web page": "tur\u200bnip\u00a0\nred\u00a0cabbage\n",
		"from grep":       "\x1b[01;31m\x1b[Ktur\x1b[m\x1b[Knip\nred cabbage\n",
	} {
		path := filepath.Join(t.TempDir(), "blocked")
		expect.NoError(t, os.WriteFile(path, []byte(text), 0o600))
		got, err := readBlockedNames(path)
		expect.NoError(t, err)
		got.lines = slices.DeleteFunc(got.lines, func(word string) bool { return word == "" })
		expect.Equal(t, name, got, blockedNames{lines: []string{"turnip", "red cabbage"}, words: 2})
	}
}

func TestALineThatBlocksNothingIsNeverPassedOverInSilence(t *testing.T) {
	got, err := parseBlockedNames("turnip\nrübe\nr\xfcbe\nb*et\nkale#leek\nturnip swede parsnip\n")
	expect.NoError(t, err)
	expect.Equal(t, "the useless lines", got.useless, []int{2, 3, 4, 5, 6})
	for text, want := range map[string]string{
		"kale\nturnip, swede": "line 2: this has several",
		"turnip\t3":           "line 1: this has several",
		"kale\n\n-x-\n":       `line 3: "-x-" is one character`,
		"k\x00a\x00":          "line 1: this is not plain text",
	} {
		_, err := parseBlockedNames(text)
		expect.Error(t, err, want)
	}
}

func FuzzBlockedNames(f *testing.F) {
	f.Add("# a note\r\n\"red cabbage\",\nrübe")
	f.Fuzz(func(t *testing.T, text string) {
		blocked, _ := parseBlockedNames(text) // A refused file has no lines.
		for _, word := range blocked.lines {
			if again, err := blockedWord(word); err != nil || again != word {
				t.Errorf("the word %q is read again as %q: %v", word, again, err)
			}
		}
	})
}
