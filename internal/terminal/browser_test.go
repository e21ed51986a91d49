package terminal

import (
	"encoding/json"
	"fmt"
	"io"
	"reflect"
	"strings"
	"testing"
	"time"
	"unicode"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"github.com/sshtris/sshtris/internal/test/expect"
)

func translated(t *testing.T, message string, live bool) (all []tea.Msg) {
	t.Helper()
	var input browserInput
	expect.NoError(t, json.Unmarshal([]byte(message), &input))
	input.translate(live, func(msg tea.Msg) { all = append(all, msg) })
	return all
}

func TestABrowsersInput(t *testing.T) {
	for _, c := range []struct {
		name, message string
		live          bool
		want          []tea.Msg
	}{
		{"AZERTY in a game", `{"type":"down","code":"KeyZ","key":"w"}`, true, []tea.Msg{tea.KeyPressMsg{Code: 'z', BaseCode: 'z', Text: "w"}}},
		{"AZERTY on a page", `{"type":"down","code":"KeyA","key":"q"}`, false, []tea.Msg{tea.KeyPressMsg{Code: 'q', BaseCode: 'a', Text: "q"}}},
		{"an input method in a game", `{"type":"down","code":"KeyX","key":"Process"}`, true, []tea.Msg{tea.KeyPressMsg{Code: 'x', BaseCode: 'x'}}},
		{"a question mark on QWERTZ", `{"type":"down","code":"Minus","key":"?","shift":true}`, true, []tea.Msg{tea.KeyPressMsg{Code: '-', BaseCode: '-', ShiftedCode: '?', Text: "?"}}},
		{"a repeat in a game", `{"type":"repeat","code":"ArrowLeft","key":"ArrowLeft"}`, true, []tea.Msg{tea.KeyPressMsg{Code: tea.KeyLeft, IsRepeat: true}}},
		{"a repeat on a page", `{"type":"repeat","key":"ArrowLeft"}`, false, []tea.Msg{tea.KeyPressMsg{Code: tea.KeyLeft}}},
		{"a release in a game", `{"type":"up","key":"ArrowLeft"}`, true, []tea.Msg{tea.KeyReleaseMsg{Code: tea.KeyLeft}}},
		{"a release on a page", `{"type":"up","key":"ArrowLeft"}`, false, nil},
		{"Shift on a page", `{"type":"down","code":"ShiftLeft","key":"Shift","shift":true}`, false, nil},
		{"Ctrl with a letter", `{"type":"down","code":"KeyZ","key":"z","ctrl":true}`, false, []tea.Msg{tea.KeyPressMsg{Code: 'z', BaseCode: 'z', Mod: tea.ModCtrl}}},
		{"Ctrl+Z on QWERTZ in a game", `{"type":"down","code":"KeyY","key":"z","ctrl":true}`, true, []tea.Msg{tea.KeyPressMsg{Code: 'z', BaseCode: 'y', Mod: tea.ModCtrl}}},
		{"Ctrl+Z in Russian in a game", `{"type":"down","code":"KeyZ","key":"я","ctrl":true}`, true, []tea.Msg{tea.KeyPressMsg{Code: 'z', BaseCode: 'z', Mod: tea.ModCtrl}}},
		{"a dead key", `{"type":"down","code":"Equal","key":"Dead"}`, false, nil},
		{"composed text", `{"type":"text","text":"É日"}`, false, []tea.Msg{tea.KeyPressMsg{Code: 'é', Text: "É"}, tea.KeyPressMsg{Code: '日', Text: "日"}}},
		{"a paste", `{"type":"paste","text":"a\nb\u001b[2J"}`, false, []tea.Msg{tea.PasteMsg{Content: "a b[2J"}}},
		{"a button", `{"type":"press","key":"hold"}`, true, []tea.Msg{ButtonMsg{"hold", true}}},
		{"an unknown type", `{"type":"wheel"}`, true, nil},
	} {
		if got := translated(t, c.message, c.live); !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: got %#v, want %#v", c.name, got, c.want)
		}
	}
}

func TestAPageIsSentOnlyTheCellsThatChanged(t *testing.T) {
	c := NewCanvas(8, 2)
	fields := func() string { return string(c.appendCellFields(nil, colorprofile.TrueColor)) }
	plain := fmt.Sprintf("%d,%d,0", pageText, pageBackground)

	c.Frame("a\"\\\n日\x1b[1;7;38;2;0;0;255mb")
	expect.Equal(t, "at first", fields(), `,"size":[8,2],"runs":[[0,0,`+plain+`,"a\"\\"],[0,1,`+plain+`,"日\u0000"],`+fmt.Sprintf(`[2,1,%d,255,1,"b"]]`, pageBackground))
	expect.Equal(t, "with no change", fields(), "")
	c.Set(0, 0, 'x', Pen{})
	expect.Equal(t, "after one", fields(), `,"runs":[[0,0,`+plain+`,"x"]]`)

	const acute = "\u0301"
	c = NewCanvas(8, 1)
	c.Frame(`"` + acute + `\` + acute)
	expect.Equal(t, "a quote and a backslash with marks", fields(), `,"size":[8,1],"runs":[[0,0,`+plain+`,"\"`+acute+`\\`+acute+`"]]`)
}

// An echo shows the text that it is given, and fails a test if any has a control character.
type echo struct {
	t    *testing.T
	text string
}

func (e *echo) Init() tea.Cmd { return nil }

func (e *echo) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.KeyPressMsg:
		e.text = msg.Text
	case tea.PasteMsg:
		e.text = msg.Content
	}
	if strings.ContainsFunc(e.text, unicode.IsControl) {
		e.t.Errorf("the model was given %q", e.text)
	}
	return e, nil
}

func (e *echo) View() tea.View                { return tea.View{Content: e.text} }
func (e *echo) Paint(*Canvas)                 {}
func (e *echo) NextTick() time.Time           { return time.Time{} }
func (e *echo) Profile() colorprofile.Profile { return colorprofile.TrueColor }
func (e *echo) Close()                        {}

// The input can end before the program has started. That is rare, so the test tries many times.
func TestAPageThatClosesAtOnceEndsItsSession(t *testing.T) {
	for range 1000 {
		conn := struct {
			io.Reader
			io.Writer
		}{strings.NewReader(""), io.Discard}
		expect.NoError(t, New(conn, Config{Browser: true, Width: 1, Height: 1}).Run(t.Context(), &echo{t: t}))
	}
}

// Whatever a page sends, the session ends without a panic, and every frame is valid JSON.
func FuzzBrowserInput(f *testing.F) {
	f.Add(`{"type":"down","code":"KeyZ","key":"\""}` + "\n" + `{"type":"paste","text":"日本\\ \u202e\u0007"}` + "\n")
	f.Add(`{"type":"size","x":-1,"y":99999999999}` + "\n" + `{"type":"text","text":"\ud800"}` + "\n")
	f.Add("not JSON\n")
	f.Fuzz(func(t *testing.T, input string) {
		var output strings.Builder
		conn := struct {
			io.Reader
			io.Writer
		}{strings.NewReader(input), &output}
		expect.NoError(t, New(conn, Config{Browser: true}).Run(t.Context(), &echo{t: t}))
		if !strings.HasPrefix(output.String(), `{"size":[80,24]`) {
			t.Errorf("the first frame is missing from %q", output.String())
		}
		for frame := range strings.Lines(output.String()) {
			if !json.Valid([]byte(frame)) {
				t.Errorf("%q is not JSON", frame)
			}
		}
	})
}
