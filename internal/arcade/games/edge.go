package games

import (
	"context"
	"errors"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/arcade/follow"
	"github.com/sshtris/sshtris/internal/arcade/players"
	"github.com/sshtris/sshtris/internal/job"
	"github.com/sshtris/sshtris/internal/wire"
)

// An edge's games continue while the home is down, so the end of each one arrives as a
// [wire.Delivery], through a stream that survives a restart of either server. The link
// only lets the home follow the game, for viewers and for resuming. The home writes its
// own copy only if the game is still disconnected when its slot is needed or HeldFor
// has passed, which means that the edge has probably been killed.

// deliveryWait is how long a leaving session waits for its deliveries.
const deliveryWait = 3 * time.Second

// delivers reports whether the session's games end with a delivery. A guest has
// nothing to store.
func (s *Session) delivers() bool { return s.AtEdge && !s.Login.Guest() }

// awaitDeliveryLocked stops following a game that its edge has given up.
func (g *Game) awaitDeliveryLocked(next state) {
	g.awaited = make(chan struct{})
	if next == disconnected {
		g.disconnectLocked()
	} else {
		g.setStateLocked(next)
	}
}

// AwaitDeliveries is called after Leave. It waits a short while for the deliveries of the
// games that the session has given up, and marks it Unsaved if one does not come.
func (s *Session) AwaitDeliveries() {
	timeout, cancel := context.WithTimeout(context.Background(), deliveryWait)
	defer cancel()
	s.games.mu.Lock()
	defer s.games.mu.Unlock()
	for _, g := range s.games.ofPlayerLocked(s.Login) {
		if g.session != s || g.awaited == nil {
			continue
		}
		s.games.mu.Unlock()
		select {
		case <-g.awaited:
		case <-timeout.Done():
			s.unsaved.Store(true)
		}
		s.games.mu.Lock()
		if g.state == finished { // It was kept only so that its receipt could find this session.
			g.removeLocked()
		}
	}
}

func (s *Session) playBack(ctx context.Context, recording game.Recording) (stage *game.Stage, err error) {
	err = s.Jobs.Run(ctx, func(j *job.Job) error {
		stage, err = recording.PlayInSteps(j.Pause)
		return err
	})
	return stage, err
}

// fromEdge returns the game that an edge has reported, which may be new to the home.
func (s *Session) fromEdge(id wire.GameID, stage *game.Stage, report *wire.EdgeReport, k known) *Game {
	g := s.newGame(uint64(id), stage)
	g.follower, g.resumed, g.began = follow.From(stage), true, report.Began
	if k.recording != nil {
		g.clock = k.clock // It remembers a fault from before the game came to the edge.
	}
	// Around midnight, the edge's clock and the one that dealt a Daily may disagree on the
	// date.
	for _, off := range []time.Duration{time.Minute, -time.Minute, 0} {
		if setup, began := stage.Setup(), report.Began.Add(off); setup.Mode == game.Daily && !setup.Chosen && s.games.config.Store.DailySeed(began) == setup.Seed {
			g.began, g.hasTry = began, !s.Login.Guest()
		}
	}
	return g
}

// checkReportLocked refuses an edge's recording unless it continues the home's copy.
func checkReportLocked(k known, recording game.Recording) error {
	switch {
	case k.game != nil && !k.game.stake.Counts():
		return errErased
	case k.recording != nil && !recording.Continues(k.recording):
		return errDiverged
	default:
		return nil
	}
}

// rejoinFromEdge is Rejoin for an edge, which is trusted to have dealt the game itself.
func (s *Session) rejoinFromEdge(ctx context.Context, request wire.RejoinGame) (receipt *wire.Receipt, err error) {
	stage, err := s.playBack(ctx, request.Report.Recording)
	if err != nil {
		return nil, err
	}
	err = s.lookUp(request.Mode, uint64(request.Game), func(k known) error {
		if k.saved != nil {
			receipt = &wire.Receipt{Game: request.Game, Outcome: wire.Saved, Saved: *k.saved}
			return nil
		}
		if err := checkReportLocked(k, request.Report.Recording); err != nil {
			return err
		}
		g := s.fromEdge(request.Game, stage, request.Report, k)
		if !stage.Over() || !s.delivers() || !worthKeeping(&g.frame) {
			g.continueLocked(k.game)
			return nil
		}
		if k.game != nil {
			k.game.removeLocked()
		}
		g.addLocked() // It only needs its receipt, so it takes no slot.
		g.awaitDeliveryLocked(finished)
		return nil
	})
	return receipt, err
}

// Temporary reports whether an error of [Games.Deliver] is temporary, so that the
// delivery should be tried again.
func Temporary(err error) bool { return errors.Is(err, players.ErrDisk) }

// noScreen is the Screen of a delivery whose session has gone.
type noScreen struct{}

func (noScreen) Receipt(*wire.Receipt) {}
func (noScreen) Tell(string)           {}
func (noScreen) End(error)             {}

// Deliver saves, suspends or discards a game that has ended on an edge, and returns
// once that is on the disk. A delivery may come twice, or after the game has been
// resumed, and it then changes nothing.
func (gs *Games) Deliver(ctx context.Context, d wire.Delivery) error {
	login, err := gs.config.Players.Login(d.Account, nil)
	if err != nil {
		return err
	}
	defer login.Close()
	s := gs.Join(Peer{Login: login, Screen: noScreen{}, AtEdge: true})
	stage := game.New(game.Setup{})
	if d.Outcome == wire.GameClosed {
		if stage, err = s.playBack(ctx, d.Report.Recording); err != nil {
			return err
		}
	}
	var write *players.Write
	err = s.lookUp(d.Mode, uint64(d.Game), func(k known) (err error) {
		write, err = s.deliverLocked(&d, stage, k)
		return err
	})
	if write == nil {
		return err
	}
	return write.Wait()
}

func (s *Session) deliverLocked(d *wire.Delivery, stage *game.Stage, k known) (*players.Write, error) {
	var err error
	if d.Report.Recording != nil { // Release 133caef sent a discard without one.
		err = checkReportLocked(k, d.Report.Recording)
	}
	switch {
	case errors.Is(err, errDiverged) && k.recording.Continues(d.Report.Recording), k.saved != nil && k.game == nil:
		return nil, nil
	case errors.Is(err, errDiverged):
		return nil, err
	}
	if k.game != nil {
		s = k.game.session // It is waiting for the receipt.
	}
	g := s.fromEdge(d.Game, stage, &d.Report, k)
	g.mode, g.delivery, g.lostSlot = d.Mode, d, d.Report.Began
	g.addLocked()
	if earlier := k.game; earlier != nil {
		// The earlier stake knows whether the player has been erased since the game began.
		g.stake, earlier.stake = earlier.stake, g.stake
		g.lostSlot = earlier.lostSlot
		earlier.removeLocked()
	}
	if d.Outcome == wire.GameDiscarded {
		return g.discardLocked(), nil
	}
	return g.closeLocked(), nil
}
