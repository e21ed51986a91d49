// Package solo is the screens of a one-player game, from its start to its result.
package solo

import (
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/internal/controls"
	"github.com/sshtris/sshtris/internal/terminal"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/ui/internal/arena"
	"github.com/sshtris/sshtris/ui/internal/play"
	"github.com/sshtris/sshtris/ui/internal/race"
	"github.com/sshtris/sshtris/ui/internal/shell"
)

const (
	// soloBeat is one count of the three before a solo game. Any move cuts them short.
	soloBeat = 600 * time.Millisecond
	// longestTap parts a move in a countdown from a direction that is being charged.
	longestTap = 250 * time.Millisecond

	// A game that has got as far as either of these is not wiped by one key.
	longGamePieces = 10
	longGameTime   = 30 * time.Second
)

type soloState uint8

const (
	counting soloState = iota
	running
	paused
)

// solo plays a one-player game.
type solo struct {
	play.LiveGame
	pace     *pace       // nil but in a Sprint
	ghost    *race.Ghost // nil if there is none
	hud      play.HUD
	hintLine play.HintLine
	state    soloState
	shownAt  time.Time
	goAt     time.Time // the end of the countdown
	quiet    bool      // a retry: the countdown shows no numbers
	oneTry   bool      // the first move spends the day's try
	quit     bool      // the player has left it for the menu
	best     arena.Text
}

// open shows a game that has been dealt, with its countdown.
func (s *solo) open(a *shell.App, dealt *wire.Dealt) {
	if !a.Try(s.AttachDealt(a, dealt, time.Time{})) {
		return
	}
	s.hud.Own = true
	s.shownAt, s.goAt, s.best = time.Now(), time.Now().Add(3*soloBeat), arena.Say("–")
	if !s.Stage.Played() {
		s.Stage.SetLevel(0, a.Settings.ZenLevel)
		s.TakeSnapshot()
	}
	best, hasBest := a.Player().Best[s.Snapshot.Mode]
	if hasBest {
		s.best = arena.Say(catalog.Figure(best.Result))
	}
	if catalog.IsSprint(s.Snapshot.Mode) && (s.pace == nil || s.pace.of != best.ID) {
		s.pace = loadPace(a, best.ID)
	}
	s.findGhost()
	s.oneTry = s.committed() && !s.Stage.Setup().Chosen && !a.Status.Guest() && !catalog.TriedToday(a.Player())
	if s.oneTry {
		a.Say("You have one try at today's Daily.")
	}
	a.Push(s)
}

// committed reports whether this is a Daily whose clock cannot be stopped.
func (s *solo) committed() bool { return s.Snapshot.Mode == game.Daily }

func (s *solo) Update(msg tea.Msg) {
	control := s.App.Control(msg, s.Snapshot.Mode)
	if s.state == counting && (s.committed() || !s.App.Cramped()) {
		s.count(msg, control)
	}
	if s.state == running {
		s.Advance(msg)
	}
	if s.ghost != nil {
		s.ghost.Follow(s.Snapshot.Time)
	}
	switch {
	case s.Stage.Over():
		s.showResult()
		return
	case s.hintLine.Update(msg, control):
		s.leave(s.hintLine.About)
		return
	case s.App.Cramped() && !s.committed(), msg == terminal.OfflineMsg{} && !s.Snapshot.Mode.Unbroken():
		s.pause()
	}
	if key, ok := msg.(tea.KeyPressMsg); ok {
		s.command(key, control)
	}
	s.Report(s.state == paused)
}

// count ends the countdown when it is up, or when the player moves. A direction
// that is held waits instead, and charges; after a retry, only until it has.
func (s *solo) count(msg tea.Msg, control controls.Control) {
	a, now := s.App, time.Now()
	key, _ := msg.(tea.KeyPressMsg)
	release, released := msg.(tea.KeyReleaseMsg)
	switch {
	case !now.Before(s.goAt):
		s.run(s.goAt)
	case a.Keyboard.Charges(key, control):
		a.Keyboard.Press(key, control, now)
		if s.quiet && !key.IsRepeat {
			handling := a.Handling()
			s.goAt = shell.Earliest(s.goAt, now.Add(handling.DAS+handling.TapSlack))
		}
	case control.IsMove():
		s.run(now)
	case released:
		if held, since := a.Keyboard.Release(release); now.Sub(since) <= longestTap && !since.Before(s.shownAt) {
			s.run(now)
			s.Stage.Do(s.Stage.Now(), held.Tapped())
		}
	}
}

func (s *solo) run(from time.Time) {
	s.state, s.Start = running, from.Add(-s.Stage.Now())
}

func (s *solo) pause() {
	if s.state == running {
		s.Stage.Do(s.Stage.Now(), game.Pause)
		s.App.Keyboard.LetGo()
	}
	s.state = paused
}

// command handles the keys that are not moves.
func (s *solo) command(key tea.KeyPressMsg, control controls.Control) {
	a, leaving := s.App, control == controls.Back || control == controls.Retry
	switch {
	case leaving && s.costly(control):
		s.hintLine.Ask(control)
	case leaving:
		s.leave(control)
	case s.committed():
		if control == controls.Pause {
			a.Say("The Daily cannot be paused.")
		}
	case s.state == paused && (control == controls.Pause || key.Code == tea.KeyEnter) && !a.Cramped():
		s.run(time.Now())
	case control == controls.Pause:
		s.pause()
	case key.Code == '?':
		s.pause()
		a.ShowHelp()
	case control == controls.None && (key.Code == '+' || key.Code == '='):
		s.stepLevel(1)
	case control == controls.None && key.Code == '-':
		s.stepLevel(-1)
	}
}

// costly reports whether leaving by a control would lose something worth a
// question. A Sprint is retried too often for one.
func (s *solo) costly(how controls.Control) bool {
	long := s.Snapshot.Pieces >= longGamePieces || s.Snapshot.Time >= longGameTime
	return s.Stage.Played() && (s.committed() || how == controls.Retry && long && !catalog.IsSprint(s.Snapshot.Mode))
}

func (s *solo) stepLevel(by int) {
	s.Stage.SetLevel(s.Stage.Now(), s.Snapshot.Level+by)
	s.TakeSnapshot()
}

// leave goes back to the menu, or starts again.
func (s *solo) leave(how controls.Control) {
	a := s.App
	s.Report(s.state == paused)
	switch {
	case how == controls.Retry:
		a.Send(&wire.DiscardGame{Game: s.ID()})
		retry(a, s.Stage.Setup(), &solo{pace: s.pace, ghost: s.ghost, hud: s.hud})
	case s.committed() && s.Stage.Played():
		s.Stage.Do(s.Stage.Now(), game.Stop)
		s.showResult()
	default:
		s.quit = true
		a.Pop()
	}
}

func (s *solo) showResult() {
	s.Report(false)
	s.App.Replace(newResult(s))
}

// suspends reports whether the game is worth keeping for a player who quits it.
// One that a pause would cost its rank is not.
func (s *solo) suspends() bool { return !s.Snapshot.Mode.Unbroken() }

// Close gives the game up. A session that ends against the player's will suspends any game.
func (s *solo) Close() {
	if (s.quit || s.App.Quitting()) && !s.suspends() && !s.committed() && !s.Stage.Over() {
		s.App.Send(&wire.DiscardGame{Game: s.ID()})
	} else {
		s.App.Send(&wire.CloseGame{Game: s.ID()})
	}
}

func (s *solo) NextTick() time.Time {
	switch s.state {
	case counting:
		_, next := play.Countdown(s.goAt, soloBeat)
		return next
	case running:
		next := shell.Earliest(s.LiveGame.NextTick(), s.hintLine.Until)
		if s.ghost != nil {
			next = shell.Earliest(next, s.ghost.NextTick(s.Start))
		}
		return next
	default:
		return s.hintLine.Until
	}
}

func (s *solo) View() shell.View {
	rivals := 0
	if s.ghost != nil {
		rivals = 1
	}
	s.hud.Fit(s.App, s.Snapshot.Mode, rivals)
	return s.hud.View(s.App, play.HintState{HintLine: s.hintLine, Playing: s.state != paused, Paused: s.state == paused}, s.hints)
}

func (s *solo) hints() string {
	a, mode := s.App, s.Snapshot.Mode
	menu := a.Bound("menu", controls.Back)
	switch {
	case s.hintLine.Asking && s.committed():
		return play.Question(a, "End this Daily with the score so far?")
	case s.hintLine.Asking:
		return play.Question(a, "Give up this game and start again?")
	case s.state == paused:
		leave := "give up"
		if s.suspends() {
			leave = "suspend and leave"
		}
		return a.Hints(a.Bound("resume", controls.Pause), a.Bound("start again", controls.Retry), a.Bound(leave, controls.Back), shell.HelpHint)
	case mode == game.Daily:
		return play.Hints(a, mode, s.hintLine.Page, play.MoreHint, menu)
	case mode == game.Zen:
		return play.Hints(a, mode, play.MainKeys, shell.HelpHint, a.Bound("undo", controls.Undo), shell.Key("- +", "speed"), menu)
	default:
		return play.Hints(a, mode, play.MainKeys, shell.HelpHint, a.Bound("pause", controls.Pause), menu)
	}
}

func (s *solo) Paint(b arena.Brush) {
	well := s.hud.Layout.Well
	if s.state == running && (s.ghost == nil || !s.ghost.Changed()) && well.PaintMove(b, &s.Painted, &s.Snapshot) {
		return
	}
	s.Painted = s.Snapshot
	if s.state != running {
		s.Painted = game.Snapshot{}
	}
	figures := s.hud.PaintSolo(b, &s.Snapshot)
	if s.Snapshot.Mode != game.Zen && !racing(s.ghost) {
		figures.Add("BEST", s.best)
	}
	if s.pace != nil && len(s.pace.splits) > 0 && !racing(s.ghost) {
		s.pace.paint(b, &figures, &s.Snapshot)
	}
	if s.ghost != nil {
		s.ghost.AddLead(b, &figures, &s.Snapshot)
		s.ghost.Paint(b, s.hud.Layout, s.state == paused)
	}
	s.hud.PaintLink(s.App, b)

	switch {
	case s.state == paused && s.Stage.Result().Reason == game.Interrupted:
		well.Hide(b)
		well.Banner(b, &b.Theme.Gold, arena.Say("PAUSED"), arena.Say("and so not ranked"))
	case s.state == paused:
		well.Hide(b)
		well.Banner(b, &b.Theme.Gold, arena.Say("PAUSED"))
	case s.state == counting && s.oneTry:
		count, _ := play.Countdown(s.goAt, soloBeat)
		well.Countdown(b, count, arena.Say("ONE TRY A DAY"), arena.Say("a move spends it"))
	case s.state == counting && !s.quiet && s.Snapshot.Mode.Has(game.FixedHandling) && !s.App.Keyboard.Releases:
		count, _ := play.Countdown(s.goAt, soloBeat)
		keys := &s.App.Settings.Bindings
		well.Countdown(b, count, arena.Say("TAP KEYS"), arena.Say("For DAS, press ").Say(keys.Hint(controls.WallLeft)).Say(" or ").Say(keys.Hint(controls.WallRight)))
	case s.state == counting && !s.quiet && racing(s.ghost):
		count, _ := play.Countdown(s.goAt, soloBeat)
		well.Countdown(b, count, arena.Say("RACE TO BEAT"), arena.Say(catalog.Figure(s.ghost.Ghost.Game.Result)))
	case s.state == counting && !s.quiet:
		count, _ := play.Countdown(s.goAt, soloBeat)
		well.Countdown(b, count, arena.Say("or move to start"))
	case s.state == counting:
		well.Banner(b, &b.Theme.Gold, arena.Say("READY"))
	}
}
