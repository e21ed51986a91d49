package versus

import (
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/ui/internal/arena"
	"github.com/sshtris/sshtris/ui/internal/play"
)

const sameAddress = "unrated: you are both at one address"

// paintBanner says, across the large well, how the round or the match stands.
func (v *roomView) paintBanner(b arena.Brush, w *wire.Well, own bool) {
	s, t, well, say := &v.room, b.Theme, v.hud.Layout.Well, arena.Say
	place := say("place ").Number(w.Place).Say(" of ").Number(s.Players)
	switch {
	case s.Phase == wire.Playing && time.Now().Before(v.start()):
		count, _ := play.Countdown(v.start(), time.Second)
		switch {
		case s.SameAddress:
			well.Countdown(b, count, say("get ready"), arena.Text{}, say(sameAddress))
		case s.Format == wire.Custom && own && w.Handicap > 0:
			well.Countdown(b, count, say("get ready"), v.roundName(), v.handicapNote(w.Handicap))
		case s.Format == wire.Custom:
			well.Countdown(b, count, say("get ready"), v.roundName())
		default:
			well.Countdown(b, count, say("get ready"))
		}
	case v.scored() && s.Phase == wire.Playing && w.Place > 0, v.scored() && s.Phase != wire.Playing && s.Winner != "" && !v.playsPairs():
		v.paintScoreBanner(b, w, own)
	case v.races() && (w.Place > 0 || s.Phase != wire.Playing):
		v.paintRaceBanner(b, w, own)
	case s.Phase == wire.Playing && w.Place > 0 && w.Team != wire.NoTeam:
		well.Banner(b, &t.Bad, say("KNOCKED OUT"), arena.Number(s.TeamAlive[w.Team]).Say(" left in the ").Say(w.Team.String()).Say(" team"))
	case s.Phase == wire.Playing && w.Place > 0 && s.Players > wire.MinSeats:
		well.Banner(b, &t.Bad, say("KNOCKED OUT"), place)
	case s.Phase == wire.Playing:
		if w.Hidden {
			well.Banner(b, &t.Dim, say("PRIVATE"))
		}
	case s.Winner == "":
		well.Banner(b, &t.Gold, say("A DRAW"), say("once more"))
	case s.WinningTeam != wire.NoTeam:
		team := s.WinningTeam
		well.Banner(b, teamInk(t, team), say(teamTitles[team]).Say(" TEAM WINS"), arena.Number(s.TeamWins[team]).Say(" – ").Number(s.TeamWins[team.Other()]))
	case !own:
		well.Banner(b, &t.Gold, say("WINNER"), say(s.Winner))
	case v.playsPairs():
		v.paintDuelBanner(b)
	case s.Won:
		well.Banner(b, &t.Good, say("★ YOU WIN ★"), place)
	default:
		well.Banner(b, &t.Bad, say("KNOCKED OUT"), place, arena.Text{}, say("the winner is"), say(s.Winner))
	}
}

// playsPairs reports whether the round is one of a match between two.
func (v *roomView) playsPairs() bool {
	return v.room.PlaysMatches() || v.room.Terms.Contest == wire.Knockout && len(v.room.Others) > 0
}

func (v *roomView) roundName() arena.Text { return arena.Say("round ").Number(v.room.SeriesRounds + 1) }

func (v *roomView) handicapNote(h wire.Handicap) arena.Text {
	if v.races() {
		return arena.Say("+").Number(int(h.Penalty() / time.Second)).Say(" s")
	}
	if v.scored() {
		return arena.Number(h.Percent()).Say("% of your score counts")
	}
	return arena.Say("send ").Number(h.Percent()).Say("%")
}

func (v *roomView) paintRaceBanner(b arena.Brush, w *wire.Well, own bool) {
	s, t, well, say, lane := &v.room, b.Theme, v.hud.Layout.Well, arena.Say, v.laneOf(w.Seat)
	place := say("place ").Number(lane.Place).Say(" of ").Number(s.Players)
	figure := arena.Number(lane.Lines).Say(" lines")
	if lane.Finished {
		figure = withRaceTime(arena.Text{}, &lane)
	}
	switch {
	case own && s.Won:
		well.Banner(b, &t.Good, say("★ YOU WIN ★"), figure)
	case lane.Finished:
		well.Banner(b, &t.Good, say("FINISHED"), figure, place)
	case lane.Out:
		well.Banner(b, &t.Bad, say("TOPPED OUT"), figure)
	default:
		well.Banner(b, &t.Gold, say("RACE OVER"), figure, place)
	}
}

func (v *roomView) paintDuelBanner(b arena.Brush) {
	s, well, say := &v.room, v.hud.Layout.Well, arena.Say
	ink, round, verdict := &b.Theme.Bad, "ROUND LOST", "YOU LOSE"
	if s.Won {
		ink, round, verdict = &b.Theme.Good, "ROUND WON", "★ YOU WIN ★"
	}
	if s.Phase != wire.Over {
		if s.Terms.Contest == wire.Knockout && max(s.Own.Wins, s.Others[0].Wins) >= s.Terms.FirstTo {
			round = verdict
		}
		well.Banner(b, ink, say(round), v.duelScore())
		return
	}
	var rematch arena.Text
	if s.Own.Ready && !s.Others[0].Gone {
		rematch = say("rematch offered")
	}
	well.Banner(b, ink, say(verdict), v.duelScore(), v.duelRating(), rematch)
}

func (v *roomView) duelScore() arena.Text {
	s := &v.room
	if s.Phase == wire.Over && max(s.Own.Wins, s.Others[0].Wins) < s.RoundsToWin {
		return arena.Say("by forfeit")
	}
	return arena.Number(s.Own.Wins).Say(" – ").Number(s.Others[0].Wins)
}

// duelRating says what a duel that is over did to the player's rating.
func (v *roomView) duelRating() arena.Text {
	switch s, say := &v.room, arena.Say; {
	case s.NotSaved:
		return say("not saved")
	case s.Saved != nil && s.Saved.Game.Ranked() && s.Saved.Game.ID != 0:
		before, after := s.Saved.Before, s.Saved.After
		return withRating(say("rating ").Number(int(before.Value+0.5)).Say(" → "), int(after.Value+0.5), after.Provisional())
	case s.SameAddress:
		return say(sameAddress)
	case s.Saved != nil && s.Saved.Game.Reason == game.Abandoned:
		return say("unrated: they left before their first piece")
	case s.Saved == nil && s.Rated:
		return say("saving")
	default:
		return say("unrated")
	}
}
