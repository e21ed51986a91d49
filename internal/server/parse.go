package server

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/pflag"
)

// flags is every flag of every command.
type flags struct {
	json, cast, today, week, yes bool
	seed                         uint64
	seeded                       bool
	limit                        int
	lasting, reason              string
}

// parse reads the words that follow the command's name.
func (c command) parse(words []string) (args []string, f flags, err error) {
	set := c.flagSet(&f)
	// No flag is short, so a word such as -1 is an argument. A space hides it from pflag.
	words = slices.Clone(words)
	for i, word := range words {
		if len(word) > 1 && word[0] == '-' && word[1] != '-' && word != "-h" {
			words[i] = " " + word
		}
	}
	if err := set.Parse(words); err != nil {
		if bad, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
			err = fmt.Errorf("--%s cannot be %q", bad.GetFlag().Name, strings.TrimSpace(bad.GetValue()))
		}
		return nil, f, err
	}
	f.seeded = set.Changed("seed")
	for _, arg := range set.Args() {
		args = append(args, strings.TrimPrefix(arg, " "))
	}
	return args, f, c.checkCount(args)
}

// flagSet returns the flags that the command takes, bound to f.
func (c command) flagSet(f *flags) *pflag.FlagSet {
	all := pflag.NewFlagSet("", pflag.ContinueOnError)
	all.BoolVar(&f.cast, "cast", false, "")
	all.BoolVar(&f.today, "today", false, "")
	all.BoolVar(&f.week, "week", false, "")
	all.BoolVar(&f.yes, "yes", false, "")
	all.Uint64Var(&f.seed, "seed", 0, "")
	all.IntVar(&f.limit, "limit", defaultRows, "")
	all.StringVar(&f.lasting, "for", "", "")
	all.StringVar(&f.reason, "reason", "", "")

	own := pflag.NewFlagSet("", pflag.ContinueOnError)
	own.SetOutput(io.Discard)
	own.BoolVar(&f.json, "json", false, "")
	for word := range strings.FieldsSeq(c.usage) {
		if flag, ok := strings.CutPrefix(word, "[--"); ok {
			own.AddFlag(all.Lookup(flag[:strings.IndexAny(flag, "=]")]))
		}
	}
	return own
}

func (c command) checkCount(args []string) error {
	least, most := 0, 0
	for _, word := range strings.Fields(c.usage)[1:] {
		if strings.HasPrefix(word, "[--") {
			continue
		}
		most++
		if strings.Contains(word, "...") {
			most += len(args)
		}
		if word[0] != '[' {
			least++
		}
	}
	switch {
	case len(args) < least:
		return errors.New("an argument is missing")
	case len(args) > most:
		return fmt.Errorf("%q is one argument too many", args[most])
	default:
		return nil
	}
}
