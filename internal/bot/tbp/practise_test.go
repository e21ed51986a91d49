package tbp

import (
	"io"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/sshtris/sshtris/internal/bot"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/test/tbptest"
)

// practise runs a program against a level, on a simulated clock.
func practise(t *testing.T, program func(io.Reader, io.Writer), against bot.Level, games int) (tally Tally, said string) {
	synctest.Test(t, func(t *testing.T) {
		botIn, to := io.Pipe()
		from, botOut := io.Pipe()
		go func() {
			program(botIn, botOut)
			_, _ = botIn.Close(), botOut.Close()
		}()
		var log strings.Builder
		var err error
		if tally, err = Practise(t.Context(), from, to, Series{Against: against, Games: games, Seed: 1, Log: &log}); err != nil {
			log.WriteString("error: " + err.Error())
		}
		said = log.String()
		_, _ = from.Close(), to.Close()
	})
	return tally, said
}

func TestABotStaysInStepThroughHoldsAndGarbage(t *testing.T) {
	b := &tbptest.Bot{Level: 5}
	tally, said := practise(t, b.Run, 2, 2)
	if tally.Wins != 2 || tally.Sent == 0 || tally.Opponent.Sent == 0 || max(tally.Pieces, tally.Opponent.Pieces) > 11*min(tally.Pieces, tally.Opponent.Pieces)/10 {
		t.Errorf("the tally is %+v; want two wins at one pace, with garbage both ways:\n%s", tally, said)
	}
	heard := strings.Join(b.Heard, " ")
	expect.Contains(t, heard, "rules start suggest play new_piece", "play new_piece new_piece suggest", "suggest stop start suggest", "stop quit")
	expect.Equal(t, "the holds from empty", strings.Count(heard, "new_piece new_piece"), 2)
}

func TestAWeakBotLoses(t *testing.T) {
	tally, _ := practise(t, (&tbptest.Bot{Level: 1}).Run, 5, 2)
	expect.Equal(t, "the losses", tally.Losses, 2)
}

// onThird answers one suggest in its own way.
func onThird(answer func(honest string) string) *tbptest.Bot {
	return &tbptest.Bot{Level: 5, Answer: func(n int, honest string) string {
		if n == 3 {
			return answer(honest)
		}
		return honest
	}}
}

const inTheAir = `{"location":{"type":"T","orientation":"north","x":4,"y":15},"spin":"none"}`

func TestTheHabitsOfRealBotsCostNothing(t *testing.T) {
	want, _ := practise(t, (&tbptest.Bot{Level: 5}).Run, 1, 1)
	for name, answer := range map[string]func(string) string{
		"asked too soon": func(string) string { return `{"type":"suggestion","moves":[]}` + "\n" },
		"logging":        func(s string) string { return "thinking...\n\n[1]\n" + s },
		"a new type":     func(s string) string { return `{"type":"depth","moves":7}` + "\n" + s },
		"new fields":     func(s string) string { return `{"run_id":1,"move_info":{"nodes":5},` + s[1:] },
		"Windows":        func(s string) string { return "\uFEFF" + strings.TrimSpace(s) + "\r\n" },
		"a second move":  func(s string) string { return strings.Replace(s, "[", "["+inTheAir+",", 1) },
	} {
		b := onThird(answer)
		got, said := practise(t, b.Run, 1, 1)
		expect.Equal(t, name+": "+said, got, want)
		_, afterThird, _ := strings.Cut(strings.Replace(strings.Join(b.Heard, " "), "suggest", "", 2), "suggest ")
		expect.Equal(t, name+": a restart", strings.HasPrefix(afterThird, "stop start"), name == "a second move")
	}
}

func TestAnIllegalMoveLosesOnlyItsGame(t *testing.T) {
	tally, said := practise(t, onThird(func(string) string { return `{"type":"suggestion","moves":[` + inTheAir + "]}\n" }).Run, 1, 2)
	expect.Equal(t, "wins, losses and forfeits", []int{tally.Wins, tally.Losses, tally.Forfeits}, []int{1, 1, 1})
	expect.Contains(t, said, "Piece 3: queue", "  15 | . . . * * * . . . . |", "(T north at x=4, y=15) is illegal", "Game 2: won")
}

func TestABotWithNoMoveResigns(t *testing.T) {
	b := &tbptest.Bot{Answer: func(int, string) string { return `{"type":"suggestion","moves":[]}` + "\n" }}
	tally, said := practise(t, b.Run, 1, 2)
	expect.Equal(t, "the losses", tally.Losses, 2)
	expect.Contains(t, said, "the bot has no move")
}

func TestABotWithNoMoveNearTheTopHasOnlyLost(t *testing.T) {
	gaveUp, high := 0, regexp.MustCompile(`"y":1[5-9]`)
	b := &tbptest.Bot{Level: 1, Answer: func(_ int, honest string) string {
		if !high.MatchString(honest) {
			return honest
		}
		gaveUp++
		return `{"type":"suggestion","moves":[]}` + "\n"
	}}
	tally, said := practise(t, b.Run, 5, 2)
	expect.Equal(t, "it gave up", gaveUp > 0, true)
	expect.Equal(t, "losses and forfeits: "+said, []int{tally.Losses, tally.Forfeits}, []int{2, 0})
}

func TestABotThatHangsOrFloodsLosesAndIsStopped(t *testing.T) {
	for answer, want := range map[string]string{
		"":                                     "no suggestion within 5s",
		"a \x1b[2J log\n":                      `Its last line was 'a \x1b[2J log'`,
		strings.Repeat("\n", maxStrays+1):      "over 200 lines that answer nothing",
		strings.Repeat("x", maxLine+1):         "a line of over 64 KB",
		"{\n":                                  "one whole JSON object, on one line",
		`{'type': 'suggestion'}` + "\n":        "one whole JSON object",
		`{"type":"suggestion"}` + "\n":         `needs a list of "moves"`,
		`{"type":"ready"}` + "\n":              "sent ready when suggestion was due",
		`{"type":"error","reason":"x"}` + "\n": "gave up with the error 'x'",
		`{"type":"suggestion","moves":[{"location":{"x":"4"}}]}` + "\n": `location.x cannot be "string"`,
	} {
		tally, said := practise(t, onThird(func(string) string { return answer }).Run, 1, 5)
		expect.Equal(t, want, []int{tally.Games, tally.Forfeits}, []int{1, 1})
		expect.Contains(t, said, "Piece 3: queue", "error: ", want)
	}
}

func TestABotThatNeverBeginsPlaysNothing(t *testing.T) {
	const info = `{"type":"info"}` + "\n"
	for output, want := range map[string]string{
		"":   "no info within 10s",
		info: "no ready within 10s",
		info + `{"type":"error","reason":"unsupported_rules"}` + "\n": "unsupported_rules",
	} {
		tally, said := practise(t, func(in io.Reader, out io.Writer) {
			_, _ = io.WriteString(out, output)
			_, _ = io.Copy(io.Discard, in)
		}, 1, 1)
		expect.Equal(t, "the games", tally.Games, 0)
		expect.Contains(t, said, want)
	}
}

func TestABotThatNeverReadsIsStopped(t *testing.T) {
	_, said := practise(t, func(_ io.Reader, out io.Writer) {
		_, err := io.WriteString(out, `{"type":"info"}`+"\n"+`{"type":"ready"}`+"\n")
		for err == nil {
			_, err = io.WriteString(out, `{"type":"suggestion","moves":[]}`+"\n")
		}
	}, 1, 9)
	expect.Contains(t, said, "does not read its input")
}
