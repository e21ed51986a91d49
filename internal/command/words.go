package command

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/anmitsu/go-shlex"
	"github.com/spf13/cobra"
)

// ErrOpenQuote is a line that cannot be split into words.
var ErrOpenQuote = errors.New("that command has an unclosed quote or ends in a backslash; leave it out, since no name or code can have one")

const endOfFlags = "--"

// takesText declares that a command's last argument is free text, which follows
// so many ordinary arguments.
func takesText(after int) map[string]string {
	return map[string]string{textAnnotation: strconv.Itoa(after)}
}

// split splits a line as a shell would, but leaves out empty words. If the
// command takes free text, that is the rest of the line, and is one word.
func (t *tree) split(line string) ([]string, error) {
	line = strings.ToValidUTF8(line, string(unicode.ReplacementChar))
	cmd, _, _ := t.root.Find(unquoteEach(line)) // A wrong command is reported when it is run.
	if after, err := strconv.Atoi(cmd.Annotations[textAnnotation]); err == nil {
		return splitBeforeText(cmd, line, len(strings.Fields(cmd.CommandPath()))+after)
	}
	words, err := shlex.Split(line, true)
	if err != nil {
		return nil, ErrOpenQuote
	}
	return words, nil
}

// splitBeforeText returns so many words with the flags among them, any of the
// command's flags that end the line, and then the text that lies between.
func splitBeforeText(cmd *cobra.Command, line string, leading int) ([]string, error) {
	var words []string
	flagsEnded, wantsValue := false, false
	for line = strings.TrimSpace(line); line != ""; {
		word, rest, closed := cutWord(line)
		switch {
		case wantsValue:
			wantsValue = false
		case !flagsEnded && word == endOfFlags:
			flagsEnded = true
		case !flagsEnded && flagShape.MatchString(word):
			wantsValue = takesValue(cmd, word)
		case leading > 0:
			leading--
		case flagsEnded:
			return appendText(words, unquote(line)), nil
		default:
			text, flags := cutFinalFlags(cmd, line)
			return appendText(slices.Concat(words, flags, []string{endOfFlags}), unquote(text)), checkForLostFlag(cmd, text)
		}
		if !closed {
			return nil, ErrOpenQuote
		}
		words, line = append(words, word), rest
	}
	return words, nil
}

func appendText(words []string, text string) []string {
	if text == "" {
		return words
	}
	return append(words, text)
}

var (
	flagShape = regexp.MustCompile(`^(?:-h$|--[a-z])`)
	// quoting tells a shell's quoting from an apostrophe, as in "won't", and from a
	// backslash that escapes nothing, as in "\o/".
	quoting   = regexp.MustCompile(`^(?:--[a-z-]+=)?['"]|^[^'"\\\s]*\\[^\pL\pN_]`)
	shellWord = regexp.MustCompile(`(?s)^(?:[^'"\\\s]|\\.|'[^']*'|"(?:[^"\\]|\\.)*")+(?:\s|$)`)
)

// cutWord takes the first word off a line, and unquotes it. If that word opens a
// quote that is never closed, it is returned as it was typed.
func cutWord(line string) (word, rest string, closed bool) {
	quoted := quoting.MatchString(line)
	if quoted {
		typed := shellWord.FindString(line)
		if values, err := shlex.Split(typed, true); typed != "" && err == nil {
			return strings.Join(values, " "), strings.TrimSpace(line[len(typed):]), true
		}
	}
	if end := strings.IndexFunc(line, unicode.IsSpace); end >= 0 {
		line, rest = line[:end], strings.TrimSpace(line[end:])
	}
	return line, rest, !quoted
}

// unquote returns text as it was typed, unless it is one quoted shell word.
func unquote(text string) string {
	if word, rest, _ := cutWord(text); rest == "" {
		return word
	}
	return text
}

// unquoteEach splits text at every space, and unquotes each part.
func unquoteEach(text string) []string { return namesOf(strings.Fields(text), unquote) }

func takesValue(cmd *cobra.Command, word string) bool {
	name, isLong := strings.CutPrefix(word, "--")
	flag := cmd.Flag(name)
	return isLong && flag != nil && flag.NoOptDefVal == ""
}

// cutFinalFlags takes the command's own flags off the end of some text, as in "spam --for 2d".
func cutFinalFlags(cmd *cobra.Command, text string) (rest string, flags []string) {
	const most = 8 // words, which bounds the work
	for unquote(text) == text && len(flags) < most {
		before, last := cutLastField(text)
		earlier, previous := cutLastField(before)
		name, _, _ := strings.Cut(strings.TrimPrefix(last, "--"), "=")
		switch {
		case takesValue(cmd, previous):
			text, flags = earlier, slices.Insert(flags, 0, previous, unquote(last))
		case last == "-h" || flagShape.MatchString(last) && cmd.Flag(name) != nil && !takesValue(cmd, last):
			text, flags = before, slices.Insert(flags, 0, unquote(last))
		default:
			return text, flags
		}
	}
	return text, flags
}

func cutLastField(text string) (before, last string) {
	before = strings.TrimRightFunc(text, func(r rune) bool { return !unicode.IsSpace(r) })
	return strings.TrimSpace(before), text[len(before):]
}

// flagInText matches a flag, or a word and a number after any dash that an editor may have left.
var flagInText = regexp.MustCompile(`(?:^|\s)(?:(--[a-z]+)|[-–—]-?([a-z]+)[\s=]+\d)`)

// checkForLostFlag refuses text that holds what was probably meant as one of its
// command's flags, since a ban that has lost its --for never ends. Quoting the
// whole text shows that it is meant.
func checkForLostFlag(cmd *cobra.Command, text string) error {
	if !cmd.HasAvailableLocalFlags() || unquote(text) != text {
		return nil
	}
	for _, match := range flagInText.FindAllStringSubmatch(text, -1) {
		if flag := match[1]; flag != "" || cmd.Flag(match[2]) != nil {
			if flag == "" {
				flag = "--" + match[2]
			}
			return withUsage(cmd, "the text holds what looks like "+flag+suggestFlag(cmd, flag)+
				"; give each flag with its value before or after the text, or put quotes around the whole text")
		}
	}
	return nil
}
