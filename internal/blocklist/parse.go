package blocklist

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sshtris/sshtris/internal/textfile"
)

// A Skipped is a line of a file that cannot be used.
type Skipped struct {
	Line   int // counted from 1
	Reason string
}

var (
	comment = regexp.MustCompile(`(^|\s)#.*`)
	// cell matches a line with one entry, as a spreadsheet or a list in code may hold it.
	cell = regexp.MustCompile(`^[\s,;]*["'“‘]?([^\t,;|]*?)["'”’]?[\s,;]*$`)
)

// Parse reads a file with one word or phrase on each line, in which # starts a
// comment. Published lists have lines that cannot be used, so those are skipped
// and returned. Only a file that is not text is an error.
func Parse(text string) (*List, []Skipped, error) {
	var words []string
	var skipped []Skipped
	for i, line := range textfile.Lines(text) {
		if strings.ContainsRune(line, 0) {
			return nil, nil, fmt.Errorf("line %d: this is not plain text; save the file as UTF-8", i+1)
		}
		if word, err := parseLine(line); err != nil {
			skipped = append(skipped, Skipped{i + 1, err.Error()})
		} else if word != "" {
			words = append(words, word)
		}
	}
	return New(words...), skipped, nil
}

func parseLine(line string) (string, error) {
	match := cell.FindStringSubmatch(comment.ReplaceAllString(line, ""))
	if match == nil {
		return "", errors.New("it has a comma or several columns; put one word or phrase on each line")
	}
	if !utf8.ValidString(match[1]) {
		return "", errors.New("it is not UTF-8; save the file as UTF-8")
	}
	switch letters := []rune(strings.Join(entryParts(match[1]), "")); {
	case len(letters) == 0:
		return "", nil
	case len(letters) == 1 && !unicode.Is(unicode.So, letters[0]): // An emoji is a word.
		return "", errors.New("it is one character, which would block too much")
	default:
		return match[1], nil
	}
}
