package catalog

import (
	"maps"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/controls"
)

func optionNamed(t *testing.T, name string) Option {
	t.Helper()
	for _, o := range Options {
		if o.Name == name {
			return o
		}
	}
	t.Fatalf("there is no option %q", name)
	return Option{}
}

func TestEveryValueSurvivesStorage(t *testing.T) {
	before := LoadSettings(nil)
	for _, o := range Options {
		for _, value := range o.values {
			s := before
			if err := s.Set(o.Name, value); err != nil {
				t.Fatal(err)
			}
			if loaded := LoadSettings(s.Changes(&before)); o.Get(&loaded) != value || !reflect.DeepEqual(loaded, s) {
				t.Errorf("%s %s comes back as %s", o.Name, value, o.Get(&loaded))
			}
		}
	}
}

func TestOnlyWhatChangedIsStored(t *testing.T) {
	before := LoadSettings(map[string]string{"theme": "light"})
	s := before
	for name, value := range map[string]string{"DAS": "100", "sdf": "Instant", "Key.Hold": "V v tab", "ghost": "on"} {
		if err := s.Set(name, value); err != nil {
			t.Fatal(err)
		}
	}
	if got, want := s.Changes(&before), map[string]string{"das": "100", "sdf": "instant", "key.hold": "v tab"}; !maps.Equal(got, want) {
		t.Errorf("the changes are %v, want %v", got, want)
	}
	if want := (game.Handling{DAS: 100 * time.Millisecond, ARR: 33 * time.Millisecond, SDF: game.InstantSDF}); s.Handling != want {
		t.Errorf("the handling is %+v, want %+v", s.Handling, want)
	}
}

func TestABadValueSaysWhatIsAllowed(t *testing.T) {
	for _, c := range [][3]string{
		{"das", "334", "0 to 333"},
		{"arr", "-1", "0 to 83"},
		{"sdf", "41", "5 to 40, or instant"},
		{"ghost", "", "on, off"},
		{"preset", "custom", "arrows, wasd, vim"},
		{"key.hold", "space", "hard drop"},
		{"key.jump", "j", "no setting"},
		{"das", "21f", "0 to 333 ms"},
		{"das", "1s", "0 to 333 ms"},
		{"das", "100 metres", "0 to 333 ms"},
		{"das", "1 00", "0 to 333 ms"},
		{"das", "-0.2", "0 to 333 ms"},
		{"das", "0.1", "seconds or frames"},
		{"arr", "0,5", "seconds or frames"},
		{"das", "1,000", "thousands"},
		{"das", "1.500 ms", "thousands"},
		{"sdf", "20.5", "5 to 40"},
		{"sdf", "20ms", "5 to 40"},
		{"zen-level", "2.5", "0 to 20"},
		{"ghost", "-1", "on, off"},
		{"colours", "1.6", "auto, true"},
		{"colours", "on", "auto, true"},
		{"soft_drop", "5", "sdf for its speed, or key.soft-drop"},
		{"colorblind", "on", "run settings theme colour-blind"},
		{"WASD", "", "run settings preset wasd"},
		{"off", "", "no setting"},
		{"ghots", "on", "did you mean ghost?"},
		{"spec", "on", "did you mean spectators?"},
		{"key.lfet", "a", "did you mean key.left?"},
		{"key.counterclokwise", "a", "did you mean key.anticlockwise?"},
		{"theme", "drak", "did you mean dark?"},
		{"theme", "darkmode", "did you mean dark?"},
		{"ghost", "of", "did you mean off?"},
		{"sdf", "instnat", "did you mean instant?"},
		{"theme", "purple", `"purple"; it takes`},
		{"volume", "3", `"volume"; run settings`},
	} {
		s := LoadSettings(nil)
		if err := s.Set(c[0], c[1]); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s %q gives %v, want an error that says %q", c[0], c[1], err, c[2])
		}
	}
}

func TestWhatCannotBeReadKeepsItsDefault(t *testing.T) {
	got := LoadSettings(map[string]string{"das": "soon", "key.hold": "no such key", "volume": "11", "arr": "0"})
	want := LoadSettings(nil)
	want.Handling.ARR = 0
	if !reflect.DeepEqual(got, want) {
		t.Errorf("loaded %+v, want %+v", got, want)
	}
}

func TestAStoredKeyIsNotTakenByADefault(t *testing.T) {
	s := LoadSettings(map[string]string{"key.hold": "y"})
	if hold, turn := s.Bindings.Names(controls.Hold), s.Bindings.Names(controls.Anticlockwise); hold != "y" || turn != "z" {
		t.Errorf("hold has %q and the anticlockwise turn has %q, want y and z", hold, turn)
	}
}

func TestSteppingWrapsAListAndStopsAtTheEndOfARange(t *testing.T) {
	for _, c := range []struct {
		name string
		by   int
		want string
	}{
		{"theme", -1, "ascii"}, {"ghost", 1, "off"}, {"das", 10, "177"}, {"das", 1000, "333"}, {"arr", -100, "0"}, {"sdf", 100, "instant"},
	} {
		s, o := LoadSettings(nil), optionNamed(t, c.name)
		if o.Step(&s, c.by); o.Get(&s) != c.want {
			t.Errorf("%s stepped by %d is %s, want %s", c.name, c.by, o.Get(&s), c.want)
		}
	}
}

// FuzzSet makes two changes. Each is either refused whole, or is stored exactly.
func FuzzSet(f *testing.F) {
	f.Add("preset", "vim", "key.hold", "h")
	f.Add("key.hold", "v", "preset", "wasd")
	f.Add("key.pause", "esc", "KEY.BACK", "p shift+tab")
	f.Add("das", "\x1b[2J", "", "")
	f.Add("DAS", "6,5 frames", "soft drop factor", "×２０")
	f.Fuzz(func(t *testing.T, name1, value1, name2, value2 string) {
		stored := map[string]string{}
		for _, change := range [][2]string{{name1, value1}, {name2, value2}} {
			before := LoadSettings(stored)
			s := before
			if err := s.Set(change[0], change[1]); err != nil && (!reflect.DeepEqual(s, before) || strings.ContainsAny(err.Error(), "\x1b\r\n")) {
				t.Fatalf("%q was refused with %q, leaving %+v", change, err, s)
			}
			maps.Copy(stored, s.Changes(&before))
			if loaded := LoadSettings(stored); !reflect.DeepEqual(loaded, s) {
				t.Fatalf("%+v was stored as %v, and loaded as %+v", s, stored, loaded)
			}
			for c := range controls.Count {
				if err := s.Bindings.Clash(c, s.Bindings[c]...); err != nil {
					t.Fatalf("after %q: %v", change, err)
				}
			}
		}
	})
}
