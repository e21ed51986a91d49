package command

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sshtris/sshtris/internal/catalog"
)

// Commands are typed in any letter case. Cobra has only this global switch for that.
func init() { cobra.EnableCaseInsensitive = true }

// A tree is a set of commands, for one use.
type tree struct {
	root *cobra.Command
	all  []*cobra.Command // in the order that help lists them, which cobra does not keep
	// help answers --help.
	help func(*tree, *cobra.Command) error
}

func newTree() *tree {
	root := &cobra.Command{SilenceErrors: true, SilenceUsage: true, CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true}}
	root.PersistentFlags().BoolP("help", "h", false, "describe the command")
	root.SetOut(io.Discard)
	root.SetErr(io.Discard)
	root.SetFlagErrorFunc(badFlag)
	// Cobra's help command can exit the process, so one with no name takes its place.
	root.SetHelpCommand(&cobra.Command{Hidden: true})
	return &tree{root: root}
}

func (t *tree) add(parent *cobra.Command, commands ...*cobra.Command) {
	parent.AddCommand(commands...)
	t.all = append(t.all, commands...)
}

func (t *tree) children(parent *cobra.Command) []*cobra.Command {
	return slices.DeleteFunc(slices.Clone(t.all), func(cmd *cobra.Command) bool { return cmd.Parent() != parent })
}

// find returns the command that some words name. It may be a group, such as the root.
func (t *tree) find(words []string) (*cobra.Command, error) {
	cmd, rest, _ := t.root.Find(words) // Its error is replaced by ours.
	named := slices.IndexFunc(rest, func(word string) bool { return !strings.HasPrefix(word, "-") })
	if cmd.HasSubCommands() && named >= 0 {
		return cmd, unknownCommand(cmd, t.children(cmd), rest[named])
	}
	return cmd, nil
}

func unknownCommand(parent *cobra.Command, children []*cobra.Command, typed string) error {
	names := namesOf(children, (*cobra.Command).Name)
	meant := typed
	for _, child := range children {
		if slices.Contains(child.SuggestFor, strings.ToLower(typed)) {
			meant = child.Name()
		}
	}
	return misused("there is no %s %.40q%s; choose from %s",
		strings.TrimSpace(parent.Name()+" command"), typed, catalog.Suggest(meant, names), strings.Join(names, ", "))
}

// execute runs the command that some words name. Cobra runs only those of ours, so
// a client cannot reach its own, such as __complete.
func (t *tree) execute(words []string) error {
	cmd, err := t.find(words)
	switch {
	case err != nil:
		return err
	case cmd.HasSubCommands():
		if err := cmd.ParseFlags(words); err != nil {
			return badFlag(cmd, err)
		}
		return t.help(t, cmd)
	}
	t.root.SetHelpFunc(func(cmd *cobra.Command, _ []string) { err = t.help(t, cmd) })
	t.root.SetArgs(words)
	if failed := t.root.Execute(); failed != nil {
		return failed
	}
	return err
}

// many is the most arguments of a command that has no limit.
const many = math.MaxInt

// between checks the number of a command's arguments.
func between(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < least:
			return withUsage(cmd, "an argument is missing")
		case len(args) > most:
			return withUsage(cmd, fmt.Sprintf("%.40q is one argument too many", args[most]))
		default:
			return nil
		}
	}
}

func badFlag(cmd *cobra.Command, err error) error {
	if bad, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		return withUsage(cmd, fmt.Sprintf("--%s cannot be %.40q", bad.GetFlag().Name, bad.GetValue()))
	}
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		typed := "--" + unknown.GetSpecifiedName()
		if letters := unknown.GetSpecifiedShortnames(); letters != "" {
			typed = "-" + letters
		}
		return withUsage(cmd, fmt.Sprintf("unknown flag: %.40s%s", typed, suggestFlag(cmd, typed)))
	}
	return withUsage(cmd, err.Error())
}

// suggestFlag names the flag that was probably meant, unless what was typed is one.
func suggestFlag(cmd *cobra.Command, typed string) string {
	var names []string
	cmd.Flags().VisitAll(func(f *pflag.Flag) { names = append(names, "--"+f.Name) })
	if slices.Contains(names, typed) {
		return ""
	}
	return catalog.Suggest(typed, names)
}

func withUsage(cmd *cobra.Command, problem string) error {
	text := plainText(problem) + "\nusage: " + cmp.Or(cmd.Use, "COMMAND; help lists them")
	if modes := cmd.Annotations[modesAnnotation]; modes != "" {
		text += "\nmodes: " + modes
	}
	return usageError{errors.New(text)}
}

func namesOf[T any](items []T, name func(T) string) []string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = name(item)
	}
	return names
}
