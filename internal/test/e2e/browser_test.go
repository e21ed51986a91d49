package e2e

import (
	"image/png"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/sshtris/sshtris/internal/server"
	"github.com/sshtris/sshtris/internal/terminal"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/store"
)

// browserPlayer returns a browser that has its secret.
func (s *testServer) browserPlayer() *browser {
	b := s.browser()
	b.gets("/play", http.StatusOK)
	return b
}

func TestABrowsersGameIsAnOrdinaryPlayers(t *testing.T) {
	withBrowsers(t, func(t *testing.T, s *testServer) {
		b := s.browser()
		b.gets("/play/Marathon", http.StatusOK, `data-open="play marathon"`)
		p := b.open("play marathon")
		p.lose()
		name := find(t, p.text(), `Saved as (\S+)`)
		expect.Equal(t, "the board", s.namesOn("marathon"), []string{name})
		if !slices.Contains(p.sounds, "lock") {
			t.Errorf("the sounds were %q", p.sounds)
		}

		stranger, id := s.browser(), ask[[]printedRow](s, nil, "scores marathon")[0].Replay
		stranger.gets("/", http.StatusOK, "ssh tetris.example.com", `href="/player/`+name, `href="/replay/`+id)
		stranger.gets("/scores/marathon?period=week", http.StatusOK, name, `href="/race/`+id)
		stranger.gets("/player/"+strings.ToUpper(name), http.StatusOK, "<h1>"+name, "Best games")
		stranger.gets("/replay/"+id+").", http.StatusOK, `og:title" content="`+name+" · Marathon", `og:image" content="`+webURL+"/replay/"+id+`.png"`, "Race this")
		picture, err := png.Decode(strings.NewReader(stranger.gets("/replay/"+id+".png", http.StatusOK)))
		expect.NoError(t, err)
		expect.Equal(t, "the picture's width", picture.Bounds().Dx(), 1200)
		expect.Equal(t, "cookies from reading pages", len(stranger.Jar.Cookies(&url.URL{Scheme: "https", Host: webHost})), 0)
		stranger.open("replay "+id).sees("REPLAY", name)
	})
}

func TestABrowserGoesBackToItsGameAfterARestart(t *testing.T) {
	withBrowsers(t, func(t *testing.T, s *testServer) {
		b := s.browserPlayer()
		p := b.open("play marathon")
		p.press(" ", " ")
		s.restart()
		p.endedWith("The server is stopping", true)
		_, state, _ := p.seen()
		time.Sleep(5 * time.Second)
		p = b.open(state.Back)
		p.press(" ")
		if pieces := strings.Count(p.text(), "█"); !strings.Contains(p.text(), "MARATHON") || pieces < 3*8 {
			t.Errorf("the game did not come back:\n%s", p.text())
		}
		p.lose()
		expect.Equal(t, "games on the board", len(s.namesOn("marathon")), 1)
	})
}

func TestTapsChooseRowsTabsAndHints(t *testing.T) {
	withOneServer(t, func(t *testing.T, s *testServer) {
		p := s.browserPlayer().open("")
		p.tap("MORE")
		p.tap("Leaderboards")
		p.sees("LEADERBOARDS")
		p.tap("ltra")
		p.tap("week")
		s.loseGame(s.keyNamed("ann"), "ultra")
		p.tap("oday")
		p.sees("ann")
		p.tap("back")
		p.tap("SOLO")
		p.tap("Hello") // It is on no row of the list.
		p.sees("UP NEXT")
		p.tap("Dig")
		_, state, _ := p.seen()
		expect.Equal(t, "the state", []any{state.Playing, state.Back}, []any{true, "resume dig"})
	}, browserDoor)
}

func TestTheSecretIsIssuedOnlyWhereItIsSafe(t *testing.T) {
	withOneServer(t, func(t *testing.T, s *testServer) {
		for _, c := range []struct{ site, from, proto, want string }{
			{webURL, usualAddress, "", "__Host-sshtris=; Path=/; Max-Age=34560000; HttpOnly; Secure; SameSite=Lax"},
			{"http://localhost:8080", "127.0.0.1", "", "sshtris=; Path=/; Max-Age=34560000; HttpOnly; SameSite=Lax"},
			{"http://[::1]", "::1", "", "sshtris=; Path=/; Max-Age=34560000; HttpOnly; SameSite=Lax"},
			{"http://192.0.2.9", usualAddress, "", ""},
			{"http://localhost", usualAddress, "", ""},
			{"http://other.example.com", "127.0.0.1", "", ""},
			{"http://localhost", "127.0.0.1", "http", ""},
			{"http://" + webHost, "127.0.0.1", "http", ""},
		} {
			b := s.browser()
			if b.site, b.from = c.site, c.from; c.proto != "" {
				b.header.Set("X-Forwarded-Proto", c.proto)
			}
			response, err := b.Get(c.site + "/play")
			_, page := b.read(response, err)
			var got string
			for _, cookie := range response.Cookies() {
				cookie.Value = ""
				got = cookie.String()
			}
			expect.Equal(t, "the cookie at "+c.site+" from "+c.from, got, c.want)
			expect.Equal(t, "whether the page says why they are a guest", strings.Contains(page, "plain HTTP"), c.want == "")
			expect.Equal(t, "whether they are a guest", strings.Contains(b.open("").text(), "Hello, guest"), c.want == "")
		}
	}, browserDoor)
}

func TestABrowserLinksExportsAndForgets(t *testing.T) {
	withBrowsers(t, func(t *testing.T, s *testServer) {
		first, second, ann := s.browserPlayer(), s.browserPlayer(), s.keyNamed("ann")
		s.loseGame(ann, "marathon")

		// From a browser with records to an SSH key's code, which needs a yes.
		first.open("play ultra").lose()
		form := "code=" + url.QueryEscape(" "+strings.ToLower(s.linkCode(ann)))
		first.posts("/account/link", form, http.StatusUnprocessableEntity, "ann", "Yes, link them")
		expect.Equal(t, "keys before the yes", len(s.recordsOf(ann).Keys), 1)
		first.posts("/account/link", form+"&yes=yes", http.StatusOK, "now plays as ann")
		expect.Equal(t, "games", s.recordsOf(ann).Games, 2)
		first.posts("/account/link", "code=WRONGCODE", http.StatusUnprocessableEntity, `role="alert"`)

		// From an SSH key to a browser's code.
		bob := s.keyNamed("bob")
		second.open("play ultra").lose()
		s.run(bob, "link --yes "+find(t, second.posts("/account/offer", "", http.StatusOK), `link ([\w-]+)</code></p>\s*<p class="dim">Whoever`))
		expect.Equal(t, "bob's games", s.recordsOf(bob).Games, 1)
		second.posts("/account/unlink", "key="+url.QueryEscape(fingerprintOf(bob)), http.StatusOK, "no longer plays")

		first.gets("/account/export", http.StatusOK, `"ann"`, `"replays"`)
		first.posts("/account/forget", "", http.StatusUnprocessableEntity)
		expect.Equal(t, "before the yes", s.namesOn("marathon"), []string{"ann"})
		first.posts("/account/forget", "yes=yes", http.StatusOK, "has been deleted")
		expect.Equal(t, "after it", len(s.namesOn("marathon")), 0)
	})
}

func TestAnotherSiteCannotActForABrowser(t *testing.T) {
	withOneServer(t, func(t *testing.T, s *testServer) {
		b := s.browserPlayer()
		b.open("play marathon").lose()
		for _, command := range []string{"forget --yes", "link", "admin stats", "export", strings.Repeat("x", 300)} {
			b.open(command).endedWith("no such screen", false)
		}
		b.gets("/player/--help", http.StatusNotFound, "No such page")
		b.gets("/room/x%20--name%20y", http.StatusNotFound, "No such page")

		b.header.Set("Origin", "https://elsewhere.example.com")
		b.posts("/account/forget", "yes=yes", http.StatusForbidden, "another site")
		_, err := b.dial("", "")
		expect.Error(t, err, "403")
		expect.Equal(t, "games on the board", len(s.namesOn("marathon")), 1)
	}, browserDoor)
}

func TestBansCoverABrowser(t *testing.T) {
	withBrowsers(t, func(_ *testing.T, s *testServer) {
		b := s.browserPlayer()
		p, key := b.open(""), b.key()
		expect.NoError(s.t, s.config.Store.Rename(store.Account{Key: store.Key(key)}, "mallory"))
		s.asAdmin("ban " + key + " <b>rude</b>")
		p.endedWith("<b>rude</b>", false)
		b.gets("/", http.StatusForbidden, "&lt;b&gt;rude&lt;/b&gt;")
		b.open("").endedWith("banned", false)

		b.gets("/account", http.StatusForbidden, `href="/account/export"`, `action="/account/forget"`)
		b.posts("/account/offer", "", http.StatusForbidden)
		b.gets("/account/export", http.StatusOK, `"name":"mallory"`)
		b.posts("/account/forget", "yes=yes", http.StatusOK, "except the ban")
		b.gets("/account/export", http.StatusUnprocessableEntity, "banned")
	})
}

func TestTheAddressHeaderIsBelievedOnlyWhenItIsNamed(t *testing.T) {
	for header, want := range map[string]string{"": usualAddress, "X-Forwarded-For": "198.51.100.7"} {
		t.Run(header, func(t *testing.T) {
			withOneServer(t, func(_ *testing.T, s *testServer) {
				b := s.browserPlayer()
				b.header.Set("X-Forwarded-For", "203.0.113.1, 198.51.100.7")
				b.open("")
				s.asAdmin("who", want)
			}, browserDoor, func(c *server.Config) { c.Web.AddressHeader = header })
		})
	}
}

func TestABrowserIsHeldToTheDoorsLimits(t *testing.T) {
	withOneServer(t, func(t *testing.T, s *testServer) {
		b := s.browserPlayer()
		idle, junk := b.open(""), b.open("")
		b.open("").endedWith("too many connections", true)
		b.gets("/", http.StatusServiceUnavailable, "too many connections")

		expect.NoError(t, junk.ws.Write(t.Context(), websocket.MessageText, []byte("not JSON\n")))
		expect.Equal(t, "closed after junk", junk.isClosed(), true)
		long := b.open("")
		go func() {
			_ = long.ws.Write(t.Context(), websocket.MessageText, make([]byte, terminal.MaxBrowserInput+1))
		}()
		time.Sleep(time.Minute)
		expect.Equal(t, "closed after too long a message", long.isClosed(), true)

		_, err := b.dial("", "") // It never reads, and so answers no ping.
		expect.NoError(t, err)
		time.Sleep(20 * time.Second)
		b.gets("/", http.StatusOK)

		b.header.Set("X-Padding", strings.Repeat("x", 30_000))
		b.gets("/", http.StatusRequestHeaderFieldsTooLarge)
		time.Sleep(15 * time.Minute)
		idle.endedWith("no key was pressed", false)
	}, browserDoor, func(c *server.Config) { c.MaxPerAddress = 2 })
}

func TestAWrongURLGetsAClearPage(t *testing.T) {
	withOneServer(t, func(_ *testing.T, s *testServer) {
		for path, want := range map[string]string{
			"/nothing": "No such page", "/assets/none.js": "No such page", "/play/chess": "no mode", "/scores/zen": "no leaderboard",
			"/player/nobody": "Nobody called", "/replay/ZZZZ": "No replay", "/replay/ZZZZ.png": "No replay", "/room/ABCDE": "room",
		} {
			s.browser().gets(path, http.StatusNotFound, want, `href="/play"`)
		}
	}, browserDoor)
}

func TestTheFirstLoadIsSmall(t *testing.T) {
	withOneServer(t, func(t *testing.T, s *testServer) {
		b := s.browser()
		size := len(b.gets("/", http.StatusOK)) + len(b.gets("/play", http.StatusOK))
		assets, err := fs.ReadDir(os.DirFS("../../door/web"), "assets")
		expect.NoError(t, err)
		for _, asset := range assets {
			size += len(b.gets("/assets/"+asset.Name(), http.StatusOK))
		}
		if t.Log(size, "bytes"); size >= 100_000 {
			t.Errorf("the front page, the game and every asset come to %d bytes", size)
		}
	}, browserDoor)
}

func TestAPrivateArcadeClosesEveryPageUntilAnInvitationIsTaken(t *testing.T) {
	withBrowsers(t, func(t *testing.T, s *testServer) {
		ann, b := s.newMember("ann"), s.browser()
		s.loseGame(ann, "marathon")
		id := s.recordsOf(ann).Recent[0].Replay
		for _, path := range []string{
			"/", "/scores/marathon", "/player/ann", "/replay/" + id, "/replay/" + id + ".png", "/race/" + id, "/play", "/watch/ann",
			"/room/friday", "/room/friday.png", "/room/friday/standings", "/account", "/account/export", "/nothing", "/assets/nothing",
		} {
			if page := b.gets(path, http.StatusForbidden, "Acme Arcade", "This arcade is private"); strings.Contains(page, ">ann") {
				t.Errorf("%s names a member:\n%s", path, page)
			}
		}
		b.open("").endedWith("private", false)

		invitation := ask[struct{ Code, Link string }](s, s.adminKey, "admin invite")
		expect.Equal(t, "the link", invitation.Link, webURL+"/join/"+invitation.Code)
		// A chat program that fetches the link must not spend it.
		s.browser().gets("/join/"+invitation.Code, http.StatusOK, "You are invited")
		b.posts("/join", "code="+invitation.Code, http.StatusOK, "Play now")
		b.gets("/scores/marathon", http.StatusOK, ">ann")
		s.browser().posts("/join", "code="+invitation.Code, http.StatusForbidden, `role="alert"`)
	}, private)
}

func TestInvitationsGiveTheLinkBesideTheCommand(t *testing.T) {
	withBrowsers(t, func(t *testing.T, s *testServer) {
		ann := s.keyNamed("ann")
		s.loseGame(ann, "daily")
		s.prints(ann, "share", "\nssh tetris.example.com\n"+webURL+"/play/daily")
		s.loseGame(ann, "marathon")
		id := s.recordsOf(ann).Recent[0].Replay
		s.prints(ann, "race "+id+" --share", "\nssh -t tetris.example.com race "+id+"\n"+webURL+"/race/"+id)
		s.prints(ann, "room --name friday", " room friday\n", "\n  "+webURL+"/room/friday\n")
		s.play(ann, "room friday").sees(" room friday", "or "+webURL+"/room/friday")
		s.play(ann, "room friday --watch").reads("Join: " + webURL + "/room/friday")
		expect.Equal(t, "ann's places on the front page", strings.Count(s.browser().gets("/", http.StatusOK), `/watch/ann"`), 1)
	})
}

func TestAChallengeRingsInABrowser(t *testing.T) {
	withBrowsers(t, func(t *testing.T, s *testServer) {
		p := s.browserPlayer().open("")
		s.play(s.keyNamed("ann"), "challenge "+find(t, p.text(), `Hello, (\S+)`))
		time.Sleep(2 * time.Second)
		p.mu.Lock()
		defer p.mu.Unlock()
		expect.Contains(t, p.title, "ann")
		expect.Equal(t, "the sounds", p.sounds, []string{"bell"})
	})
}

func TestAPageIsToldWhichControlsAModeLacks(t *testing.T) {
	withBrowsers(t, func(t *testing.T, s *testServer) {
		for mode, lacks := range map[string]bool{"nes": true, "marathon": false} {
			page := s.browser().open("play " + mode)
			page.sees("SCORE")
			_, state, _ := page.seen()
			for _, control := range []string{"hold", "hard-drop"} {
				expect.Equal(t, mode+" lacks "+control, strings.Contains(state.Lacks, control), lacks)
			}
		}
	})
}
