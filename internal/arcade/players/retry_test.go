package players

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
)

func TestAResultThatCannotBeSavedHoldsUpNobodyElse(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		ann, bob, cat := f.enter("ann"), f.enter("bob"), f.enter("cat")
		f.disk.fail("ann")
		f.disk.fail("bob")
		ann.finishGame()
		bob.finishGame()
		f.duel(cat, ann)

		f.disk.mend("bob")
		cat.finishGame()
		time.Sleep(retryEvery)
		expect.Equal(t, "bob's outcomes", bob.heard(), []wire.Outcome{wire.Retrying, wire.Saved})
		expect.Equal(t, "the outcome for ann's opponent", cat.heard(), []wire.Outcome{wire.Saved})
		expect.Equal(t, "results that wait", f.Retrying(), 2)

		f.disk.mend("ann")
		time.Sleep(retryEvery)
		expect.Equal(t, "ann's games", f.stored("ann").Games, 2)
		expect.Equal(t, "faults logged", strings.Count(f.logs.String(), "the store failed"), 3)
	})
}

func TestAFailingDiskIsTheServersOnlyIfThereIsOne(t *testing.T) {
	for noServer, want := range map[bool]string{false: "the server's disk is full or failing", true: "the disk is full or failing"} {
		simulate(t, func(t *testing.T, f *fixture) {
			f.config.NoServer = noServer
			ann := f.enter("ann")
			f.disk.fail("ann")
			expect.Equal(t, "why a write failed", ann.SaveSettings(das(1)).Wait().Error(), want)
			expect.Equal(t, "the reason that a read failed", f.Explain(io.ErrUnexpectedEOF).Error(), want)
			f.disk.mend("ann")
		})
	}
}

func TestARefusedResultGoesAheadOfLaterWrites(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		ann := f.enter("ann")
		f.disk.fail("ann")
		ann.finishGame()
		first := time.Now()
		time.Sleep(time.Second)
		f.disk.mend("ann")
		ann.finishGame()
		expect.Equal(t, "outcomes", ann.heard(), []wire.Outcome{wire.Retrying, wire.Saved, wire.Saved})
		expect.Equal(t, "the game that was saved first", f.stored("ann").Recent[1].At.Equal(first), true)
	})
}

func TestStoppingSavesWhatItCanAndNamesWhatItLoses(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		for _, id := range []string{"ann", "bob"} {
			f.disk.fail(id)
			f.enter(id).finishGame()
		}
		f.disk.mend("bob")
		expect.Error(t, f.stop(), "results lost because the disk is full or failing: 1")
		expect.Equal(t, "bob's games", f.stored("bob").Games, 1)
		expect.Contains(t, f.logs.String(), `msg="a result is lost" result="a marathon game of `, "SHA256:ann")
	})
}

func TestARetryThatIsFinallyRefusedSaysSo(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		ann := f.enter("ann")
		f.disk.fail("ann")
		write := ann.finishGame()
		f.disk.set("ann", func() error { return store.ErrQuota })
		time.Sleep(3 * retryEvery)
		expect.Equal(t, "outcomes", ann.heard(), []wire.Outcome{wire.Retrying, wire.NotSaved})
		expect.Error(t, write.Wait(), "storage limit")
		expect.Contains(t, f.logs.String(), "a result is refused")
	})
}

func TestOnlySoManyResultsWaitForTheDisk(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		var last *person
		for i := range maxRetried + 1 {
			f.disk.fail(fmt.Sprint(i))
			last = f.enter(fmt.Sprint(i))
			last.finishGame()
		}
		expect.Equal(t, "results that wait", f.Retrying(), maxRetried)
		expect.Equal(t, "the outcome of one more", last.heard(), []wire.Outcome{wire.NotSaved})
		expect.Equal(t, "losses logged", strings.Count(f.logs.String(), "a result is lost"), 1)
	})
}

func TestOnlySoManyBytesWaitForTheDisk(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		ann := f.enter("ann")
		f.disk.fail("ann")
		for range 3 {
			side := store.Side{Rounds: []game.Recording{make([]byte, maxRetriedBytes/4)}}
			f.BeginDuel([2]*Login{ann.Login}).Save(store.Duel{Sides: [2]store.Side{side, side}}, false, func([2]store.SavedDuel, error) {})
			synctest.Wait()
		}
		expect.Equal(t, "results that wait", f.Retrying(), 2)
	})
}

func TestALinkWaitsForAFailedSave(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		desk, laptop := f.enter("desk"), f.enter("laptop")
		offer, err := desk.OfferLink()
		expect.NoError(t, err)
		f.disk.fail("desk")
		desk.finishGame()
		expect.Error(t, laptop.Link(offer, true), "waiting for the server's disk")
		f.disk.mend("desk")
		expect.NoError(t, laptop.Link(offer, true))
		expect.Equal(t, "games", f.stored("laptop").Games, 1)
	})
}
