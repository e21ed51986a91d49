package command

import "github.com/spf13/cobra"

// The annotations of a command.
const (
	// screenAnnotation marks a command that help lists among the screens.
	screenAnnotation = "screen"
	// modesAnnotation lists the modes that a command takes, for its help and errors.
	modesAnnotation = "modes"
	// textAnnotation is how many arguments come before free text. See takesText.
	textAnnotation = "text"
)

// annotate marks a command with an annotation that needs no value.
func annotate(cmd *cobra.Command, annotation string) *cobra.Command {
	if cmd.Annotations == nil {
		cmd.Annotations = map[string]string{}
	}
	cmd.Annotations[annotation] = ""
	return cmd
}
