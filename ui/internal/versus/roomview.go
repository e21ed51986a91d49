package versus

import (
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/ui/internal/arena"
	"github.com/sshtris/sshtris/ui/internal/play"
	"github.com/sshtris/sshtris/ui/internal/shell"
)

// roomView shows a room's wells, to a player or to a viewer.
type roomView struct {
	app         *shell.App
	outsider    bool // the reader has no seat in the room
	room        wire.Room
	heardAt     time.Time // which the room's waits count from
	news        wire.News // the latest
	newsAt      time.Time
	hud         play.HUD
	rivalRates  []play.Rates
	keepsMinis  bool // as they were last painted
	gallery     gallery
	tableOffset int       // of the table that is shown
	outAt       time.Time // when the room's own seat was knocked out, or zero
	out         bool      // and that was some time ago, in a round that went on

	askedAt  time.Time // for a fresh room
	askedFor int       // how many others' wells
	activeAt time.Time // see keepAlive
}

// take replaces the room with a fresher one, and reports whether it has news.
func (v *roomView) take(room *wire.Room) (news bool) {
	v.room, v.heardAt = *room, time.Now()
	switch {
	case room.Own.Place == 0 || room.Phase == wire.Gathering:
		v.outAt, v.out = time.Time{}, false
	case v.outAt.IsZero():
		v.outAt = v.heardAt
	case room.Phase == wire.Playing && v.heardAt.Sub(v.outAt) >= ownWellFor:
		v.out = true
	}
	if n := len(room.News); n > 0 && room.News[n-1] != v.news {
		v.news, v.newsAt, news = room.News[n-1], v.heardAt, true
	}
	return news
}

// start returns when the round's clock reads zero.
func (v *roomView) start() time.Time { return v.heardAt.Add(v.room.StartsIn) }

// due reports whether to ask for a fresh room, because its time has come or the
// layout has room for another number of wells. It notes the asking.
func (v *roomView) due(at time.Time, wanted int) bool {
	now := time.Now()
	if wanted == v.askedFor && (at.IsZero() || now.Before(at)) {
		return false
	}
	v.askedAt, v.askedFor = now, wanted
	return true
}

// fitOthers fits the layout to the room, and returns how many others it can show.
func (v *roomView) fitOthers() int {
	s, rivals := &v.room, max(v.room.Players-1, 0)
	if v.hasTrack() { // The track takes one rival's place.
		rivals = 1
	}
	switch layout := v.hud.Fit(v.app, v.mode(), rivals); {
	case s.Phase == wire.Gathering && s.Format == wire.Custom:
		return wire.MaxSeats
	case s.Phase == wire.Gathering:
		return royaleRoster
	case v.spectating():
		return v.galleryOthers()
	default:
		return max(layout.Shown(), 1) // a rival who is not shown is still named
	}
}

func (v *roomView) mode() game.Mode { return v.room.Terms.Mode() }

// spectating reports whether a round or a stage is going on without the own seat.
func (v *roomView) spectating() bool {
	s := &v.room
	return s.Phase == wire.InBracket || s.Phase != wire.Gathering && s.Phase != wire.Closed && (!s.Own.Dealt || v.out)
}

// keepAlive stops the connection from timing out while there is something to watch.
func (v *roomView) keepAlive() {
	if time.Since(v.activeAt) < time.Minute {
		return
	}
	v.activeAt = time.Now()
	v.app.Send(&wire.ReadStatus{}) // A server whose screens run elsewhere counts this as activity.
	if active := v.app.Config.Active; active != nil {
		active()
	}
}

// invitation is the command and any link that join the room, after a lead. An arcade that has a name has it follow namedLead.
func (v *roomView) invitation(lead, namedLead string) string {
	if name := v.app.Config.Name; name != "" {
		lead = namedLead + name + ":"
	}
	config, strong := &v.app.Config, &v.app.Theme.Strong
	line := lead + shell.HintGap + strong.Render(config.ScreenSSH+" room "+v.room.Address())
	if config.WebURL != "" {
		line += shell.HintGap + "or " + strong.Render(config.WebURL+"/room/"+v.room.Address())
	}
	return line
}

var formatTitles = [...]string{wire.Duel: "DUEL", wire.BotDuel: "DUEL", wire.Custom: "ROOM", wire.Royale: "ROYALE", wire.Ladder: "LADDER"}

func (v *roomView) title(main *wire.Well) arena.Text {
	switch s := &v.room; {
	case main.Team != wire.NoTeam:
		return v.hud.Layout.Wording(arena.Say(teamTitles[main.Team]).Say(" TEAM"), arena.Say(teamTitles[main.Team]))
	case v.races():
		return arena.Say("RACE")
	case s.Terms.Contest == wire.Knockout:
		return arena.Say("KNOCKOUT")
	case v.scored():
		return v.hud.Layout.Wording(arena.Say("NES MATCH"), arena.Say("NES"))
	case s.Terms.Rules == game.League:
		return arena.Say("LEAGUE")
	default:
		return arena.Say(formatTitles[s.Format])
	}
}

// paintRoom draws the own seat's well among the others.
func (v *roomView) paintRoom(b arena.Brush) {
	s, layout := &v.room, v.hud.Layout
	main, rivals := &s.Own, s.Others
	layout.Paint(b, &main.Snapshot)
	layout.Title(b, v.title(main))
	own := !v.outsider
	var unseen *wire.Well // the only rival, if there is no room for their well
	if layout.Shown() == 0 && s.Players == wire.MinSeats && len(rivals) > 0 {
		unseen = &rivals[0]
	}
	switch {
	case own && unseen != nil:
		layout.Well.OwnName(b, arena.Say("vs ").Say(unseen.Name), &b.Theme.Strong)
	case own:
		layout.Well.OwnName(b, arena.Say(main.Name), &b.Theme.Gold)
	default:
		layout.Well.Name(b, arena.Say(main.Name), &b.Theme.Gold)
	}
	v.paintBanner(b, main, own)
	switch {
	case v.scored():
		v.paintScoreMatch(b, main)
	case v.races():
		v.paintRace(b, main)
	default:
		v.paintFigures(b, main, rivals, unseen)
		v.paintRivals(b, main, rivals)
	}
}
