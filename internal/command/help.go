package command

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sshtris/sshtris/internal/catalog"
)

type commandJSON struct {
	Usage string `json:"usage"`
	About string `json:"about"`
}

func commandsOf(commands ...*cobra.Command) (list []commandJSON) {
	for _, cmd := range commands {
		list = append(list, commandJSON{cmd.Use, cmd.Short})
	}
	return list
}

func newHelp(r *request, t *tree) *cobra.Command {
	return &cobra.Command{
		Use: "help", Short: "this list", SuggestFor: []string{"?", "commands", "ls", "man"},
		Long: "Name a command for more about it, as in help scores.",
		RunE: func(_ *cobra.Command, args []string) error {
			cmd, err := t.find(args)
			switch {
			case err != nil:
				return err
			case cmd == t.root:
				return reply(r, commandsOf(t.children(cmd)...), r.overview(t))
			case cmd.HasSubCommands():
				return reply(r, commandsOf(t.children(cmd)...), listing(t.children(cmd)...))
			default:
				return reply(r, commandsOf(cmd), manual(cmd))
			}
		},
	}
}

// describe answers --help.
func (r *request) describe(t *tree, cmd *cobra.Command) error {
	switch {
	case cmd == t.root:
		return r.done("%s", r.overview(t))
	case cmd.HasSubCommands():
		return r.done("%s", listing(t.children(cmd)...))
	default:
		return reply(r, messageJSON{cmd.Use + "\t" + cmd.Short}, manual(cmd))
	}
}

func (r *request) overview(t *tree) string {
	var screens, texts []*cobra.Command
	for _, cmd := range t.children(t.root) {
		if _, ok := cmd.Annotations[screenAnnotation]; ok {
			screens = append(screens, cmd)
		} else {
			texts = append(texts, cmd)
		}
	}
	ssh := r.config.SSH
	return fmt.Sprintf("Open the menu with: %s\n\nScreens: %s COMMAND\n%s\nText, or JSON with --json: %s COMMAND\n%s\nModes: %s\nFor more about a command: %s help COMMAND",
		ssh(), ssh("-t"), listing(screens...), ssh(), listing(texts...), listModes(catalog.SoloModes()), ssh())
}

// listing gives each command a line, with its flags after what it does.
func listing(commands ...*cobra.Command) string {
	var text strings.Builder
	for _, cmd := range commands {
		usage, _, _ := strings.Cut(cmd.Use, " [--")
		fmt.Fprintf(&text, "  %s\t%s%s\n", usage, cmd.Short, strings.TrimPrefix(cmd.Use, usage))
	}
	return text.String()
}

// manual is all that there is to say about one command.
func manual(cmd *cobra.Command) string {
	paragraphs := []string{cmd.Use + "  " + cmd.Short}
	if cmd.Long != "" {
		paragraphs = append(paragraphs, cmd.Long)
	}
	var flags []string
	cmd.LocalFlags().VisitAll(func(f *pflag.Flag) {
		if value, usage := pflag.UnquoteUsage(f); f.Name != "help" {
			flags = append(flags, fmt.Sprintf("  --%s %s\t%s", f.Name, value, usage))
		}
	})
	if len(flags) > 0 {
		paragraphs = append(paragraphs, strings.Join(flags, "\n"))
	}
	if modes := cmd.Annotations[modesAnnotation]; modes != "" {
		paragraphs = append(paragraphs, "Modes: "+modes)
	}
	return strings.Join(paragraphs, "\n\n")
}
