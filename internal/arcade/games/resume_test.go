package games

import (
	"bytes"
	"context"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/arcade/follow"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/wire"
)

func TestAGameThatCannotBeSuspendedCanBeResumedAndIsRetried(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		ann := f.enter("ann")
		f.disk.set(func() error { return errFull })
		ann.play(3).Close()
		synctest.Wait()
		expect.Contains(t, ann.told, "not saved yet")
		ann.resumesAt(3)
		ann.leave()
		f.disk.set(nil)
		time.Sleep(time.Minute)
		expect.Equal(t, "suspended games", f.suspended("ann"), []int{3})
	})
}

func TestASecondKeyFindsTheGameThatTheFirstIsStillSuspending(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		desk, laptop := f.linked("desk", "laptop")
		laptop.leave()
		desk.play(3)
		release := f.disk.stall()
		desk.leave()
		go func() { laptop = f.enter("laptop") }()
		synctest.Wait()
		release()
		expect.Equal(t, "games to resume", len(laptop.Resumable()), 1)
		laptop.resumesAt(3)
	})
}

func TestAGuestResumesUntilTheyLeave(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		guest := f.enter("")
		guest.play(3).Close()
		synctest.Wait()
		_, _, err := f.enter("").resume()
		expect.Error(t, err, "no suspended marathon")
		guest.resumesAt(3)
	})
}

func TestResumingTakesAGameFromAnotherConnection(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		desk, laptop := f.linked("desk", "laptop")
		desk.play(3)
		laptop.resumesAt(3)
		expect.Equal(t, "why the first was ended", desk.ended, ErrTakenOver)
		laptop.Current().Discard()
		desk.leave()
		expect.Equal(t, "suspended games", len(f.stored("desk").Suspended), 0)
	})
}

func TestResumingTakesAGameWhoseSuspensionIsBehindIt(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		desk, laptop := f.linked("desk", "laptop")
		desk.play(3)
		release := f.disk.stall()
		desk.queueWrite()
		go laptop.resumesAt(3)
		synctest.Wait()
		desk.leave()
		release()
		synctest.Wait()
		laptop.Current().Discard()
		expect.Equal(t, "suspended games", len(f.stored("desk").Suspended), 0)
	})
}

func TestAFinishedGameCannotBeResumedWhileItsResultWaits(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		ann := f.enter("ann")
		ann.play(3).Close()
		synctest.Wait()
		solo, stage, err := ann.resume()
		expect.NoError(t, err)
		f.disk.set(func() error { return errFull })
		ann.drop(solo, stage, 50)
		_, _, err = ann.resume()
		expect.Error(t, err, "no suspended marathon")
		expect.Equal(t, "games to resume", len(ann.Resumable()), 0)
		f.disk.set(nil)
	})
}

func TestAResumedGameThatHasNotMovedIsNotWrittenAgain(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		ann := f.enter("ann")
		ann.play(3).Close()
		synctest.Wait()
		f.disk.set(func() error { t.Error("it was written again"); return nil })
		ann.resumesAt(3)
		ann.leave()
		f.enter("ann").resumesAt(3)
	})
}

// delayJobs makes a person wait a minute for a worker.
func (p *person) delayJobs() {
	free := time.Now().Add(time.Minute)
	p.Jobs = func(ctx context.Context) (func(), error) {
		select {
		case <-time.After(time.Until(free)):
			return func() {}, nil
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

func TestASlowResumeDelaysNoWrite(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		ann, began := f.enter("ann"), time.Now()
		ann.play(3).Close()
		synctest.Wait()
		ann.delayJobs()
		var resuming sync.WaitGroup
		resuming.Go(func() { ann.resumesAt(3) })
		synctest.Wait()
		expect.NoError(t, ann.queueWrite().Wait())
		expect.Equal(t, "the wait for a write", time.Since(began), 0)
		resuming.Wait()
		if waited := time.Since(began); waited < time.Minute {
			t.Errorf("she waited only %v", waited)
		}
	})
}

func TestAGameIsNotLostToAResumeThatIsGivenUp(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		desk, laptop := f.linked("desk", "laptop")
		desk.play(3)
		laptop.delayJobs()
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		expect.Error(t, laptop.Resume(ctx, game.Marathon, nil), "deadline")
		desk.leave()
		laptop.leave()
		f.enter("desk").resumesAt(3)
	})
}

func TestAGameThatMovesOnDuringAResumeIsResumedAsItThenStands(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		desk, laptop := f.linked("desk", "laptop")
		desk.play(3).Close()
		synctest.Wait()
		laptop.delayJobs()
		var resuming sync.WaitGroup
		resuming.Go(func() { laptop.resumesAt(5) })
		synctest.Wait()
		solo, stage, err := desk.resume()
		expect.NoError(t, err)
		desk.drop(solo, stage, 2)
		resuming.Wait()
	})
}

func TestARemoteSessionsResumedGameIsFollowedOnTheStageThatWasPlayedBack(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		ann := f.enter("ann")
		ann.play(3).Close()
		ann.Remote = true
		expect.NoError(t, ann.Resume(t.Context(), game.Marathon, func(dealt *wire.Dealt) {
			expect.Equal(t, "the Stage that was dealt", dealt.Played, nil)
		}))
		before, _ := ann.Current().Frame()
		own := follow.Rebuild(before.Bookmark)
		own.Do(own.Now(), game.HardDrop)
		expect.NoError(t, ann.Current().Report(&wire.Played{Progress: own.Bookmark().Since(before.Bookmark)}))
		after, _ := ann.Current().Frame()
		expect.Equal(t, "pieces", after.Result.Pieces, 4)
	})
}

func TestARejoinWithAMillionDropsAtOnceWaitsForAWorkerAndIsRefused(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		guest, began := f.enter(""), time.Now()
		g, stage := guest.start(game.Zen)
		guest.delayJobs()
		start := stage.Bookmark()
		stage.Do(0, game.HardDrop)
		padded := stage.Bookmark().Since(start)
		padded.Data = bytes.Repeat(padded.Data, 1_000_000)
		_, err := guest.Rejoin(t.Context(), wire.RejoinGame{Game: g.ID(), Mode: game.Zen, Progress: padded})
		expect.Error(t, err, "differs from what the server already has")
		expect.Equal(t, "the wait for a worker", time.Since(began), time.Minute)
		expect.NoError(t, guest.rejoin(g, stage))
	})
}
