package catalog

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/sshtris/sshtris/internal/test/expect"
)

func TestSettingsAsPeopleTypeThem(t *testing.T) {
	for want, lines := range map[string][]string{
		"das 100": {
			"das 100ms", "das 100 ms", "DAS 100MS", "das 6f", "das 6 F", "das 6 frames", "das 0.1s", "das 0,1 s", "das .1 seconds", "das +100",
			"das 0100", "das 100.0", "das 99.5", "das １００", "das 100\u00a0ms", "das=100", "das = 100", "das: 100", "das 0.100s",
		},
		"das 117":             {"das 116.7", "das 116,7", "das 116.667 ms", "das 7f"},
		"das 333":             {"das 20f"},
		"das-cut 17":          {"das cut 1f", "das_cut 17 ms", "dcd 16.7"},
		"das-cut 0":           {"das-cut off"},
		"arr 0":               {"arr 0f", "arr instant", "arr 0.0"},
		"arr 8":               {"arr 0.5f", "arr 0,5 frames"},
		"arr 83":              {"arr 5f"},
		"sdf instant":         {"sdf inf", "sdf Infinity", "sdf infinite", "sdf ∞", "soft drop factor INSTANT"},
		"sdf 30":              {"sdf 30x", "sdf 30 ×", "sdf x30", "sdf 30 times", "sdf 30.0"},
		"ghost off":           {"ghost false", "ghost No", "ghost 0", "ghost disabled", "ghost_piece n"},
		"ghost on":            {"ghost true", "ghost YES", "ghost 1"},
		"held-keys off":       {"held_keys no", "heldKeys off", "held keys off"},
		"zen-level 5":         {"zen_level 5", "zen level 05", "zen.level 5", "ZenLevel 5"},
		"colours 256":         {"colors 256", "color 256color", "colour 256-colours", "colours xterm-256color", "colours 8 bit"},
		"colours true":        {"colors truecolor", "colours true colour", "colours 24-bit"},
		"colours 16":          {"colours 16 colors", "colours ansi"},
		"colours none":        {"colours off", "colours false", "colours mono"},
		"theme colour-blind":  {"theme colorblind", "theme color-blind", "theme Colour Blind", "theme colour_blind"},
		"preset vim":          {"preset vi", "key preset VIM"},
		"key.anticlockwise v": {"key.counterclockwise v", "key.counter-clockwise v", "counterclockwise v", "key.ccw v", "key anti clockwise v"},
		"key.hard-drop v":     {"key.hard_drop v", "key.harddrop v", "keys.hard-drop v", "hard drop v"},
		"key.soft-drop v":     {"key soft drop v"},
		"key.half-turn v":     {"key.180 v"},
		"key.hold -":          {"key.hold -", "key hold -"},
		"key.hold = v":        {"key.hold = v"},
	} {
		wantName, wantValue, _ := strings.Cut(want, " ")
		for _, line := range lines {
			name, value := SplitSetting(strings.Split(line, " "))
			stored := map[string]string{"ghost": map[bool]string{true: "off", false: "on"}[wantValue == "on"]}
			changes, err := ChangeSetting(stored, name, value)
			maps.Copy(stored, changes)
			got := ListSettings(stored)
			if err != nil || !slices.ContainsFunc(got, func(s Setting) bool { return s.Name == wantName && s.Value == wantValue }) {
				t.Errorf("%s changes %v (%v), want %s", line, changes, err, want)
			}
		}
	}
}

func TestWhatIsListedCanBeTypedBack(t *testing.T) {
	for _, s := range ListSettings(nil) {
		name, err := SettingName(s.Name)
		expect.NoError(t, err)
		expect.Equal(t, "the name", name, s.Name)
		if changes, err := ChangeSetting(nil, s.Name, s.Value+" "+s.Unit); err != nil || len(changes) > 0 {
			t.Errorf("%+v changes %v: %v", s, changes, err)
		}
	}
}

func FuzzSplitSetting(f *testing.F) {
	f.Add("zen level 5")
	f.Add("key.hold=- .")
	f.Fuzz(func(t *testing.T, line string) {
		name, value := SplitSetting(strings.Split(line, " "))
		if !strings.HasPrefix(line, name) || !strings.HasSuffix(line, value) || strings.Trim(line[len(name):len(line)-len(value)], " :=") != "" {
			t.Errorf("%q lost something in becoming %q and %q", line, name, value)
		}
	})
}
