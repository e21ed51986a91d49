package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"github.com/sshtris/sshtris/internal/arcade/room"
	"github.com/sshtris/sshtris/internal/blocklist"
	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/internal/server"
	"github.com/sshtris/sshtris/internal/test/expect"
)

// say types a message into chat.
func (p *player) say(text string) { p.press("c" + text + enter) }

func (s *testServer) inLobby(key ssh.Signer) *player {
	s.t.Helper()
	p := s.play(key, "")
	p.pick("Lobby")
	return p
}

// chatOf writes the lobby's chat, as a player sees it, on one line.
func (s *testServer) chatOf(key ssh.Signer) string {
	s.t.Helper()
	var lines []string
	for _, line := range ask[[]struct{ Name, Text string }](s, key, "chat") {
		lines = append(lines, line.Name+": "+line.Text)
	}
	return strings.Join(lines, " | ")
}

func TestLobbyChatReachesScreensCommandsAndNewcomers(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		ann, bob := s.inLobby(s.keyNamed("ann")), s.inLobby(s.keyNamed("bob"))
		ann.press("cq? no, play on")
		ann.sees("WHO IS HERE", "› q? no, play on")
		ann.press(enter)
		bob.WaitFor("ann: q? no, play on")
		s.run(s.keyNamed("cat"), `say it's "on"`)
		bob.WaitFor(`cat: it's "on"`)
		expect.Equal(t, "the chat command", s.chatOf(nil), `ann: q? no, play on | cat: it's "on"`)

		dan := s.play(s.keyNamed("dan"), "", smallest)
		dan.WaitFor(`cat: it's "on"`)
		dan.press("chello" + enter)
		dan.WaitFor("dan: hello")
		dan.sees("ann: q? no")
		ann.fitsEveryWindow(windows, "q back", "c chat")

		s.restart()
		expect.Equal(t, "chat after a restart", s.chatOf(nil), "")
	})
}

func TestChatWorksOverConnect(t *testing.T) {
	withLinks(t, func(_ *testing.T, s *testServer) {
		ann := s.onLaptop(s.keyNamed("ann"), 20*time.Millisecond, catalog.Menu{})
		ann.press("cこんにちは" + enter)
		ann.WaitFor("ann: こんにちは")
		ann.cut()
		s.run(nil, "say while you were cut off")
		ann.restore()
		ann.WaitFor("while you were cut off")
	})
}

func TestChatStaysText(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		reader := s.inLobby(s.keyNamed("ann"))
		for typed, want := range map[string]string{
			"\x1b[2J\x1b]0;title\x07red\x1b[31m\x08!": "red!",
			"abc\u202edef\u2066 \u200fghi":            "abcdef ghi",
			"two\r\nlines\u2028more\u009b":            "two lines more",
			"cafe\u0301 Привет مرحبا":                 "café Привет مرحبا",
			"👍🏽 🇯🇵 ❤\ufe0f":                           "👍 JP ❤",
			"x" + strings.Repeat("\u0332", 50):        "x\u0332\u0332\u0332\u0332",
		} {
			time.Sleep(2 * time.Second)
			s.run(nil, "say "+typed)
			if chat := s.chatOf(nil); !strings.HasSuffix(chat, ": "+want) {
				t.Errorf("after %q the chat is %q", typed, chat)
			}
		}
		time.Sleep(time.Minute)
		s.run(nil, "say "+strings.Repeat("漢字🎉", 60))
		reader.WaitFor("漢字🎉")
		for y, row := range strings.Split(reader.Text(), "\n") {
			if strings.Contains(row, "漢") && reader.Cell(78, y).Content != "│" {
				t.Errorf("wide characters have moved the border:\n%s", reader.Text())
			}
		}
		if raw := reader.Raw(); strings.ContainsAny(raw, "\u202e\u2066\u200f\u009b\a") || strings.Contains(raw, "title") {
			t.Errorf("a control reached the terminal: %q", raw)
		}
		s.run(nil, "say नमस्ते दुनिया สวัสดีน้ำ")
		reader.letPass(time.Second)
		expect.Contains(t, reader.Raw(), "स्", "ते", "दु", "ि", "วั", "น้", "ำ")
		s.refuse(nil, "say \u200b\u202e", "empty")
		s.refuse(nil, "say "+strings.Repeat("é", 201), "shorten it to 200")
	})
}

func TestChatIsLimitedAndFiltered(t *testing.T) {
	withOneServer(t, func(_ *testing.T, s *testServer) {
		ann := s.inLobby(s.keyNamed("ann"))
		for i := range 6 {
			ann.say(fmt.Sprint("number ", i))
		}
		ann.sees("too fast", "ann: number 4")
		s.refuse(ann.key, "say by command", "too fast")
		s.run(s.keyNamed("bob"), "say what a sublime LIME")
		ann.letPass(3 * time.Second)
		ann.press("c" + enter)
		ann.sees("bob: what a sublime ****", "ann: number 5")
	}, func(c *server.Config) { c.Store.SetBlockedWords(blocklist.New("lime")) })
}

func TestAPlayerMutesAnotherOrHidesChat(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		ann, bob := s.inLobby(s.keyNamed("ann")), s.keyNamed("bob")
		s.run(bob, "say first")
		s.run(nil, "say second")
		ann.WaitFor("bob: first")
		ann.say("/mute Bob")
		ann.WaitFor("You have muted Bob")
		ann.seesNo("first")
		s.run(bob, "name robert")
		s.run(bob, "say third")
		expect.Equal(t, "her chat", s.chatOf(ann.key), "guest-1: second")
		s.prints(ann.key, "export", `"muted":["robert"]`)
		ann.say("/mute guest-1")
		ann.WaitFor("Nobody has said anything")

		ann.say("/unmute robert")
		ann.WaitFor("robert: third")
		ann.say("/hide")
		ann.WaitFor("Chat is hidden")
		ann.seesNo("third")
		s.prints(ann.key, "settings chat", "off")
	})
}

func TestMutesBansAndForgetRemoveMessages(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		reader := s.inLobby(s.keyNamed("ann"))
		bob, cat, dan := s.keyNamed("bob"), s.keyNamed("cat"), s.keyNamed("dan")
		for _, key := range []ssh.Signer{bob, cat, dan, nil} {
			s.run(key, "say hello")
		}
		reader.WaitFor("guest-1: hello")
		s.asAdmin("mute bob --for 1h", "Muted bob until")
		s.asAdmin("mute guest-1")
		s.asAdmin("ban cat")
		s.run(dan, "forget --yes")
		reader.WaitFor("Nobody has said anything")
		s.refuse(nil, "say again", "an admin has muted you")
		s.refuse(bob, "admin unmute bob", "admins")

		s.restart()
		s.refuse(bob, "say again", "an admin has muted you until")
		s.asAdmin("unmute bob")
		s.run(bob, "say again")
		expect.Equal(t, "the chat", s.chatOf(nil), "bob: again")
	})
}

func TestRoomChatTakesEveryLetterAndWaitsForTheRound(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		ann, join := s.hostRoom()
		ann.say("early")
		bob := s.play(s.keyNamed("bob"), join)
		bob.WaitFor("ann: early")
		bob.say("hi all")
		ann.WaitFor("bob: hi all")
		bob.seesNo("sitting out", "WARM-UP")
		expect.Equal(t, "the lobby's chat", s.chatOf(nil), "")
		bob.fitsEveryWindow([][2]int{{40, 20}, {160, 45}, {80, 24}}, "leave", "ann: early", "bob: hi all")

		viewer := s.play(s.keyNamed("cat"), "watch ann")
		ann.WaitFor("cat is watching")
		viewer.seesNo("early", "hi all")
		bob.press("cunfinish")
		ann.press(enter)
		bob.awaitRound()
		bob.isAnswered()
		viewer.letPass(time.Second)
		viewer.say("go ann")
		viewer.WaitFor("cat: go ann")
		ann.letPass(time.Second)
		ann.seesNo("go ann")

		bob.lose()
		bob.letPass(room.Countdown + time.Second)
		ann.WaitFor("cat: go ann")
		bob.say("ed")
		ann.WaitFor("bob: unfinished")
	})
}

func TestARoundDoesNotTurnTheRestOfAMessageIntoCommands(t *testing.T) {
	withServer(t, func(_ *testing.T, s *testServer) {
		ann, join := s.hostRoom()
		bob := s.play(s.keyNamed("bob"), join)
		bob.press("cwait, one")
		ann.press(enter)
		bob.WaitFor("get ready")
		bob.press(" quick")
		bob.press(" thing" + enter)
		bob.letPass(room.Countdown)
		bob.isAnswered()
		bob.lose()
		ann.WaitFor("bob: wait, one quick thing")
	})
}

func TestViewersSeeNothingThatAPrivatePlayerSays(t *testing.T) {
	withServer(t, func(_ *testing.T, s *testServer) {
		ann, join := s.hostRoom()
		key := s.keyNamed("bob")
		s.run(key, "settings spectators off")
		bob, viewer := s.play(key, join), s.play(nil, "watch ann")
		ann.WaitFor("is watching")
		bob.say("secret")
		ann.WaitFor("bob: secret")
		ann.say("public")
		viewer.WaitFor("ann: public")
		viewer.seesNo("secret")
	})
}

func TestMembersAtOneAddressDoNotShareAChatLimit(t *testing.T) {
	withOneServer(t, func(_ *testing.T, s *testServer) {
		for i := range 16 {
			key := s.newMember(fmt.Sprint("member", i))
			for range 5 {
				s.run(key, "say good morning")
			}
		}
	}, private)
}

func TestABrowserIsToldThatChatIsTyping(t *testing.T) {
	withBrowsers(t, func(t *testing.T, s *testServer) {
		p := s.browserPlayer().open("room")
		typing := func() bool {
			_, state, _ := p.seen()
			return state.Typing
		}
		p.sees("c chat")
		expect.Equal(t, "typing before the line opens", typing(), false)
		p.tap("chat")
		expect.Equal(t, "typing while it is open", typing(), true)
		p.send(map[string]any{"type": "text", "text": "hi all, привет"})
		p.press("Enter")
		p.sees(": hi all, привет")
		expect.Equal(t, "typing once it is sent", typing(), false)
	})
}
