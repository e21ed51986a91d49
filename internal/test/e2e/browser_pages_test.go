package e2e

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/test/expect"
)

// A page that reconnects to another edge gets a new session, and the old one may still be running.
func TestAPageGoesBackToAMatchThatItsOldConnectionStillHolds(t *testing.T) {
	withBrowsers(t, func(t *testing.T, s *testServer) {
		b := s.browserPlayer()
		old := b.open("duel")
		s.play(s.keyNamed("ann"), "duel").awaitRound()
		_, state, _ := old.seen()
		_, again, _ := b.open(state.Back).seen()
		expect.Equal(t, "whether the new connection is playing", again.Playing, true)
		s.browserPlayer().open(state.Back).endedWith("no match", false)
	})
}

func TestAPrivatePlayersPageSaysWhyItIsShort(t *testing.T) {
	withOneServer(t, func(_ *testing.T, s *testServer) {
		ann := s.keyNamed("ann")
		s.storeGames(ann, game.Marathon, time.Now())
		s.run(ann, "settings spectators off")
		s.browser().gets("/player/ann", http.StatusOK, "has spectators off", `href="/replay/`, `href="/race/`)
	}, browserDoor)
}

func TestNoPageLinksToAReplayThatIsNotStored(t *testing.T) {
	withOneServer(t, func(t *testing.T, s *testServer) {
		ann := s.keyNamed("ann")
		s.config.Store.SetMaxData(1)
		s.storeGames(ann, game.Marathon, time.Now())
		for _, path := range []string{"/", "/player/ann", "/scores/marathon"} {
			if page := s.browser().gets(path, http.StatusOK, ">ann"); strings.Contains(page, `"/replay/`) || strings.Contains(page, `"/race/`) {
				t.Errorf("%s links to the replay", path)
			}
		}
	}, browserDoor)
}

func TestAFormerMembersPageOffersTheirData(t *testing.T) {
	withOneServer(t, func(_ *testing.T, s *testServer) {
		b := s.browser()
		b.posts("/join", "code="+s.invitation(""), http.StatusOK)
		s.asAdmin("remove-member " + b.key())
		b.gets("/account", http.StatusForbidden, `href="/account/export"`, `action="/account/forget"`)
		b.posts("/account/forget", "yes=yes", http.StatusOK, "has been deleted")
	}, browserDoor, private)
}
