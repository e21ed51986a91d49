package catalog

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/sshtris/sshtris/internal/controls"
)

const bindingPrefix = "key."

// bindingName is the name of the setting that holds a control's keys.
func bindingName(c controls.Control) string { return bindingPrefix + c.String() }

// What other games, and our own screens, call the options and the controls.
var (
	optionSynonyms = map[string][]string{
		"colours":     {"colour", "colour depth"},
		"ghost":       {"ghost piece", "shadow"},
		"spectators":  {"spectator"},
		"das-cut":     {"dcd", "das cut delay"},
		"sdf":         {"soft drop factor", "soft drop speed"},
		"irs":         {"initial turn", "initial rotation"},
		"ihs":         {"initial hold"},
		"previews":    {"preview", "next pieces"},
		"steady-taps": {"steady", "tap slack", "jitter"},
		presetOption:  {"key preset"},
	}
	controlSynonyms = map[controls.Control][]string{
		controls.Clockwise:     {"cw", "rotate cw", "rotate clockwise", "rotate right", "turn right"},
		controls.Anticlockwise: {"counterclockwise", "ccw", "acw", "rotate ccw", "rotate counterclockwise", "rotate anticlockwise", "turn counterclockwise", "rotate left", "turn left"},
		controls.HalfTurn:      {"180", "rotate 180", "turn 180"},
		controls.Retry:         {"restart"},
		controls.Back:          {"quit", "leave"},
	}
)

// settingNames gives a setting's name for each folded spelling of it.
var settingNames = func() map[string]string {
	names := map[string]string{}
	for c := range controls.Count {
		for _, spelling := range append([]string{c.String(), c.Does()}, controlSynonyms[c]...) {
			for _, prefix := range []string{"", "key", "keys"} {
				names[prefix+fold(spelling)] = bindingName(c)
			}
		}
	}
	delete(names, softDrop)
	for _, o := range Options {
		for _, spelling := range append([]string{o.Name}, optionSynonyms[o.Name]...) {
			names[fold(spelling)] = o.Name
		}
	}
	return names
}()

// softDrop is a folded name that could mean either the speed or the key.
const softDrop = "softdrop"

var settingSpellings = slices.Sorted(maps.Keys(settingNames))

// SettingName returns the name of a setting, given any usual spelling of it.
func SettingName(typed string) (string, error) {
	folded := fold(typed)
	if name, ok := settingNames[folded]; ok {
		return name, nil
	}
	if folded == softDrop {
		return "", fmt.Errorf("%.40q could be two settings; use sdf for its speed, or %s for its keys", typed, bindingName(controls.SoftDrop))
	}
	if option, value, ok := onlyOptionTaking(typed); ok {
		return "", fmt.Errorf("%.40q is a value of %s; run settings %[2]s %s", typed, option, value)
	}
	var suggestion string
	if spelling, ok := nearest(typed, settingSpellings); ok {
		suggestion = didYouMean(settingNames[spelling])
	}
	return "", fmt.Errorf("no setting is called %.40q%s; run settings to list them", typed, suggestion)
}

// onlyOptionTaking finds the option that has a word, such as "colorblind", among
// its values, unless several have.
func onlyOptionTaking(word string) (option, value string, ok bool) {
	found := 0
	for _, o := range Options {
		if v, _ := o.read(word); slices.Contains(o.values, v) {
			option, value = o.Name, v
			found++
		}
	}
	return option, value, found == 1 && !isNumber(value)
}

// SplitSetting parts some words, of which there is at least one, into a
// setting's name as typed and its value, which is empty if there is none. The
// name may be several words, as in "zen level 5", or end at an equals sign.
func SplitSetting(words []string) (name, value string) {
	const longestName = 4 // words
	if name, value, ok := strings.Cut(words[0], "="); ok && value != "" {
		return name, strings.Join(append([]string{value}, words[1:]...), " ")
	}
	length := 1
	for n := 2; n <= min(longestName, len(words)); n++ {
		// Folding would swallow a key such as "-" or ".".
		if !strings.ContainsFunc(words[n-1], unicode.IsLetter) {
			break
		}
		if folded := fold(strings.Join(words[:n], " ")); settingNames[folded] != "" || folded == softDrop {
			length = n
		}
	}
	return strings.TrimRight(strings.Join(words[:length], " "), ":="), strings.Join(words[length:], " ")
}
