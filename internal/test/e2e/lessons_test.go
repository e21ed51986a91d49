package e2e

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/learn/lesson"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/test/sshtest"
)

type printedLesson struct {
	Name, Title string
	Done        bool
}

func namesDone(lessons []printedLesson) (names []string) {
	for _, l := range lessons {
		if l.Done {
			names = append(names, l.Name)
		}
	}
	return names
}

func (s *testServer) lessonsDone(key ssh.Signer) []string {
	return namesDone(ask[[]printedLesson](s, key, "lessons"))
}

// solve types a lesson's solution.
func (p *player) solve(l *lesson.Lesson) {
	p.t.Helper()
	solution, err := l.Solution()
	expect.NoError(p.t, err)
	for _, keys := range solution {
		var typed strings.Builder
		for _, key := range keys {
			typed.WriteString(keyFor[key])
		}
		p.letPass(250 * time.Millisecond)
		p.press(typed.String())
	}
}

// lastWord is the last of a text that is not a key.
func lastWord(text lesson.Prose) string {
	words := strings.FieldsFunc(text.With(func(game.Action) string { return " " }), func(r rune) bool { return strings.ContainsRune(" .,-", r) })
	return words[len(words)-1]
}

func TestEveryLessonCanBeReadAndPassedInTheTightestWindows(t *testing.T) {
	expect.Slow(t)
	for _, width := range []int{40, 64} {
		t.Run(fmt.Sprint(width), func(t *testing.T) {
			withServer(t, func(t *testing.T, s *testServer) {
				if s.network.Delay > 0 {
					t.Skip("a lesson is played in the session, and other tests take progress over a link")
				}
				key := sshtest.NewKey(t)
				p := s.play(key, "lesson 1", sshtest.Size(width, 20))
				for _, l := range lesson.All() {
					read := func(phrases ...string) {
						t.Helper()
						p.sees(phrases...)
						p.seesNo("…")
						if width == 40 {
							p.press(enter)
						}
					}
					read(lastWord(l.Text))
					p.press("h")
					read("Hint:", lastWord(l.Hint))
					p.solve(l)
					p.sees("PASSED", "Well done.")
					p.press(enter)
				}
				p.sees(fmt.Sprintf("%d of %[1]d done", len(lesson.All())))
				expect.Equal(t, "lessons done", len(s.lessonsDone(key)), len(lesson.All()))
			})
		})
	}
}

func TestGoldenLessons(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		p := s.play(fixedKey(t), "")
		p.sees("Play your first game", "Press → for a lesson")
		p.press(right + enter)
		p.sees("MOVE AND DROP", "with ← and →")
		p.press(" ")
		p.sees("NOT YET")
		p.press("s")
		p.letPass(5 * time.Second)
		p.sees("SOLUTION", "move left ×2", "Now you try.")
		p.press(enter)
		expect.Equal(t, "lessons done by watching", len(s.lessonsDone(p.key)), 0)
		p.press(left + left + " ")
		p.sees("PASSED", "1 of")
		p.press("q")
		p.looksLike("lessons")
		p.press("q")
		p.press(right)
		p.sees("Take the next lesson")
		p.hangUp()

		p = s.play(p.key, "lesson TKI")
		p.press(" ")
		p.letPass(time.Second)
		p.press(" ")
		p.sees("Off the marks.")
		p.press(ctrlZ)
		p.seesNo("Off the marks.")
		p.press(ctrlY)
		p.sees("Off the marks.")
		p.press("uh")
		p.letPass(time.Second)
		p.looksLike("lesson")
	})
}

func TestALessonNamesThePlayersOwnKeys(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		key := sshtest.NewKey(t)
		s.run(key, "settings preset vim")
		p := s.play(key, "lesson walls", sshtest.Size(120, 24), sshtest.Kitty())
		p.sees(`"h" or hold "l"`, "i hint")
		p.hangUp()
		p = s.play(sshtest.NewKey(t), "lesson move", sshtest.Size(40, 20), sshtest.WideGlyphs())
		p.sees("left", "right", "space")
		p.press(enter)
		p.looksLike("lesson-40x20-ascii")
	})
}

func TestALessonOffersNoKeyThatThePlayerHasBound(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		key := sshtest.NewKey(t)
		s.run(key, "settings key.hold h i f1")
		p := s.play(key, "lesson walls", sshtest.Size(120, 24))
		p.sees("s solution", "h hold")
		p.seesNo("f1 hint")
	})
}

func TestProgressFollowsTheKey(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		laptop, desktop := sshtest.NewKey(t), sshtest.NewKey(t)
		for name, key := range map[string]ssh.Signer{"quad": laptop, "hold": desktop} {
			p := s.play(key, "lesson "+name)
			p.solve(lesson.Find(name))
			p.hangUp()
		}
		s.run(desktop, "link "+s.linkCode(laptop))
		s.restart()
		expect.Equal(t, "lessons done", s.lessonsDone(desktop), []string{"hold", "quad"})
		var exported struct{ Lessons []printedLesson }
		expect.NoError(t, json.Unmarshal([]byte(s.run(laptop, "export")), &exported))
		expect.Equal(t, "lessons exported", namesDone(exported.Lessons), []string{"hold", "quad"})
		expect.Contains(t, s.run(laptop, "lessons"), "2 of ", "ssh -t tetris.example.com lesson NAME")
		s.run(laptop, "forget --yes")
		expect.Equal(t, "lessons done after forget", len(s.lessonsDone(laptop)), 0)
		s.refuse(laptop, "lesson dt-canon", "did you mean dt-cannon?")

		guest := s.play(nil, "lesson quad")
		guest.solve(lesson.Find("quad"))
		guest.press("q")
		guest.sees("1 of ", "●")
		expect.Equal(t, "lessons kept for a guest", len(s.lessonsDone(nil)), 0)
	})
}

// drillKeys reads the keys that the drill shows, and returns what a terminal sends for them.
func (p *player) drillKeys() string {
	p.t.Helper()
	sends := map[string]string{"←": left, "→": right, "↑": up, "space": " ", "z": "z", ",": ",", ".": "."}
	rows := strings.Split(p.Text(), "\n")
	row := slices.IndexFunc(rows, func(row string) bool { return strings.HasSuffix(strings.TrimSpace(row), " space") })
	if row < 0 {
		p.t.Fatalf("the screen shows no keys:\n%s", p.Text())
	}
	var typed strings.Builder
	for word := range strings.FieldsSeq(rows[row]) {
		typed.WriteString(sends[word])
	}
	return typed.String()
}

func TestTheDrillTakesAFaultBackAndRemembersIt(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		key := sshtest.NewKey(t)
		p := s.play(key, "drill", sshtest.Size(40, 20))
		p.sees("With tap keys")
		p.press(enter + "h")
		p.press(p.drillKeys())
		p.sees("Clean. Next:", "1 / 1")
		keys := p.drillKeys()
		p.press("h" + left + right + down + keys) // A soft drop excuses nothing.
		p.sees("Fault:", "1 / 2")
		expect.Equal(t, "the keys after a fault", p.drillKeys(), keys)
		p.letPass(time.Second)
		p.press(keys)
		p.sees("Clean:", "1 / 2")
		p.hangUp()

		var exported struct {
			WeakSpots []struct{ Owed int } `json:"weak_spots"`
		}
		expect.NoError(t, json.Unmarshal([]byte(s.run(key, "export")), &exported))
		expect.Equal(t, "weak spots", exported.WeakSpots, []struct{ Owed int }{{3}})
		p = s.play(key, "", sshtest.Kitty())
		p.pointAt("Finesse drill")
		p.sees("return to 1 place")
		p.press(enter)
		p.sees("FINESSE DRILL", "hold ←")
	})
}

func TestFaultsShowLiveIfAskedFor(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		key := sshtest.NewKey(t)
		p := s.play(key, "play sprint")
		p.press(left + right + " ")
		p.seesNo("FAULT", "faults")
		p.hangUp()
		s.run(key, "settings faults on")
		for _, command := range []string{"play zen", "bot 1"} {
			p = s.play(key, command)
			p.letPass(4 * time.Second)
			p.sees("faults 0")
			p.press(left + right + " ")
			p.sees("FAULT 1")
			p.letPass(time.Second)
			p.press(" ")
			p.sees("faults 1")
			p.hangUp()
		}
	})
}

func TestLearningFitsEveryWindow(t *testing.T) {
	inEveryLook(t, func(s *testServer, sizes [][2]int, look ...sshtest.Option) {
		p := s.play(sshtest.NewKey(s.t), "lesson dt-cannon", look...)
		p.fitsEveryWindow(sizes, "q back", "Make a T-spin double")
		p.press("s")
		p.fitsEveryWindow(sizes, "r again", "your turn")
		p.press("qq")
		p.fitsEveryWindow(sizes, "q back", "LESSONS barrel")
		p.press("q")
		p.pick("Finesse drill")
		p.fitsEveryWindow(sizes, "q back", "DRILL fewest")
	})
}
