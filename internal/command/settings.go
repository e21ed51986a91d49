package command

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sshtris/sshtris/internal/catalog"
)

func newSettings(r *request) *cobra.Command {
	return &cobra.Command{
		Use: "settings [KEY] [VALUE...]", Short: "list or change your settings", SuggestFor: []string{"config", "options"},
		Long: "With no KEY, it lists every setting and the values that it takes. For example:\n" +
			"  settings das 100ms\n  settings das 6f\n  settings key.hold tab c",
		Annotations: takesText(1), // a key may be ' or \
		PreRunE:     r.logIn,
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return r.showSettings(func(string) bool { return true })
			}
			typed, value := catalog.SplitSetting(append(args[:1:1], unquoteEach(strings.Join(args[1:], " "))...))
			if value != "" {
				if err := r.changeSetting(typed, value); err != nil {
					return err
				}
			}
			name, err := catalog.SettingName(typed)
			if err != nil {
				return usageError{err}
			}
			return r.showSettings(func(other string) bool { return other == name })
		},
	}
}

func (r *request) showSettings(wanted func(name string) bool) error {
	values := map[string]string{}
	var text, notes strings.Builder
	for _, s := range catalog.ListSettings(r.player().Settings) {
		if wanted(s.Name) {
			values[s.Name] = s.Value
			fmt.Fprintf(&text, "%s\t%s\t(%s)\n", s.Name, strings.TrimSpace(s.Value+" "+s.Unit), s.Takes)
			if s.Note != "" {
				notes.WriteString("\n" + s.Note)
			}
		}
	}
	return reply(r, values, text.String()+notes.String())
}

func (r *request) changeSetting(name, value string) error {
	if r.Account.Key == "" {
		return errGuest
	}
	changes, err := catalog.ChangeSetting(r.player().Settings, name, value)
	if err != nil {
		return usageError{err}
	}
	return r.login.SaveSettings(changes).Wait()
}
