package simulation

import (
	"context"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"slices"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/placar/placar/internal/app"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
)

// keyLife is for how long a call is repeated, well inside the time that its key is kept.
const keyLife = 12 * time.Hour

var errStorage = errors.New("the simulation failed this statement")

// A cluster is two servers on one database, whose storage can be made to fail.
type cluster struct {
	options db.Options
	servers [2]*Site
	gate    dbtest.Gate
	// statementsUntilFailure counts statements down, and fails the one that takes it to zero.
	statementsUntilFailure atomic.Int64
	// kills makes all the statements after a failed one fail too, so that nothing is cleared up.
	kills  bool
	killed atomic.Bool
	// lengths is how many statements each operation last took, so that any of them may fail.
	lengths map[string]int64
	calls   int
	repeats []repetition
}

// A repetition makes an earlier call again, and requires its first answer.
type repetition struct {
	at  time.Time
	run func()
}

func (w *world) startServers(location string, seed uint64) {
	clock := dbtest.NewClock()
	w.lengths = map[string]int64{}
	w.options = db.Options{Location: location, Roll: rand.New(rand.NewPCG(seed, 1)).Uint64, Before: func(statement string) error {
		// A database whose ROLLBACK fails has rolled back already, which this could not imitate.
		if statement != "ROLLBACK" && (w.killed.Load() || w.statementsUntilFailure.Add(-1) == 0) {
			w.killed.Store(w.kills)
			return errStorage
		}
		return w.gate.Before(statement)
	}}
	if seed%4 == 1 { // so that even these short histories are replayed, merged and halved in chunks
		w.options.ChunkRows, w.kills = 12, true
	}
	for i := range w.servers {
		w.servers[i] = OpenWith(w.t, w.options, clock)
	}
	w.Site = w.servers[0]
}

// switchServer now and then turns to the other server, whose caches know only what SQL tells them, or restarts this one.
func (w *world) switchServer() {
	i := slices.Index(w.servers[:], w.Site)
	switch {
	case w.oneIn(50):
		w.Site = w.servers[1-i]
	case w.oneIn(600):
		w.restart()
	}
}

func (w *world) restart() {
	i := slices.Index(w.servers[:], w.Site)
	Check(w.t, w.Close())
	w.Site = OpenWith(w.t, w.options, w.Clock)
	w.servers[i] = w.Site
	w.Connect(func(c *app.Connections) { c.Stripe = &w.stripe })
	w.counts["restarts"]++
}

// recoverFromFailure restarts the server if a task is left, which the start must finish. A job would
// do so two seconds later, but the clock stands still between operations.
func (w *world) recoverFromFailure() {
	killed := w.killed.Swap(false)
	if killed {
		w.counts["kills"]++
	}
	if killed && w.Count(`SELECT COUNT(*) FROM editions WHERE touched_at = $1`, w.Clock.Now()) > 0 {
		w.counts["kills between the chunks of a replay"]++
	}
	if w.Count(`SELECT COUNT(*) FROM tasks`) > 0 {
		w.counts["failures between the chunks of a task"]++
		w.restart()
	}
}

// attempt runs work, with one of its statements failing if it is to be faulty, and reports whether it failed by that.
func (w *world) attempt(faulty bool, work func() error) (broke bool, err error) {
	w.t.Helper()
	var lit int64
	if faulty {
		lit = 1 + w.Int64N(w.lengths[w.doing]+1)
	}
	w.statementsUntilFailure.Store(lit)
	err = work()
	left := w.statementsUntilFailure.Swap(0)
	if faulty && left <= 0 {
		w.recoverFromFailure()
	}
	if !faulty || left > 0 {
		longest := w.lengths[w.doing]
		if w.lengths[w.doing] = lit - left; w.kills { // or few kills would reach the chunks of an operation that is usually short
			w.lengths[w.doing] = max(lit-left, longest*9/10)
		}
		return false, err
	}
	w.counts["storage errors"]++
	if err != nil && !errors.Is(err, errStorage) {
		w.t.Fatalf("a storage error came back as: %v", err)
	}
	return err != nil, err // without an error, it struck after the commit
}

// refusals says, for each code with which a call could be refused, whether the model sees grounds.
type refusals map[string]bool

// call makes one call of the program as a client on a bad day would, and reports
// whether it took effect. Do must be able to run again much later.
func call[T any](w *world, foreseen refusals, do func(context.Context) (T, error)) (answer T, ok bool) {
	w.t.Helper()
	w.calls++
	ctx, faulty, keyed := w.ctx, w.oneIn(8) || w.kills && w.oneIn(4), w.oneIn(4)
	if keyed {
		ctx = db.Once(ctx, db.Request{Sender: "simulation", Key: strconv.Itoa(w.calls)})
	}
	broke, err := w.attempt(faulty, func() (err error) {
		answer, err = do(ctx)
		return err
	})
	if broke {
		if w.oneIn(2) {
			return answer, false // and the model requires that nothing is left of it
		}
		answer, err = do(ctx)
	}
	if foreseen[apperr.Code(err)] {
		w.counts["refusals: "+apperr.Code(err)]++
		return answer, false
	}
	Check(w.t, err)
	for code, grounds := range foreseen {
		if grounds {
			w.t.Fatalf("the model foresaw the refusal %s", code)
		}
	}
	if keyed {
		first, name := Must(json.Marshal(answer))(w.t), w.doing
		w.repeats = append(w.repeats, repetition{w.Clock.Now(), func() {
			again := Must(json.Marshal(Must(do(ctx))(w.t)))(w.t)
			agree(w, "the answer to a repeat of "+name, string(again), string(first))
		}})
	}
	return answer, true
}

// took is call for an answer that does not matter.
func took[T any](w *world, foreseen refusals, do func(context.Context) (T, error)) bool {
	w.t.Helper()
	_, ok := call(w, foreseen, do)
	return ok
}

// repeat is a client that never got an answer.
func (w *world) repeat() {
	w.repeats = slices.DeleteFunc(w.repeats, func(r repetition) bool { return w.Clock.Now().Sub(r.at) > keyLife })
	if len(w.repeats) > 0 {
		w.calls++
		pick(w, w.repeats).run()
	}
}

// runJobs runs those that are due. After a storage error it waits out any lease, and runs them again.
func (w *world) runJobs() {
	w.calls++
	due := func() error { return errors.Join(w.Jobs.RunDue(w.ctx), w.StripeJobs.RunDue(w.ctx)) }
	doing := w.doing
	w.doing = "jobs"
	broke, err := w.attempt(w.oneIn(4), due)
	if broke {
		w.Clock.Advance(2 * time.Minute)
		err = due()
	}
	Check(w.t, err)
	w.doing = doing
}

func (w *world) advanceClock() {
	if w.oneIn(40) {
		w.wait(time.Duration(w.IntN(15)) * day) // the servers were down
	} else {
		w.wait(time.Duration(1+w.IntN(12)) * time.Hour)
	}
}

// wait moves the clock on, and has the model do what the jobs should have.
func (w *world) wait(d time.Duration) {
	if g := w.selfApproving(); g != nil && w.Clock.Now().Add(d+time.Hour).After(w.seasonEnds) {
		// Jobs that are due together run in any order, and the halving would take this payout or not.
		d = min(d, g.reportedAt.Add(autoApproval).Sub(w.Clock.Now()))
	}
	w.Clock.Advance(d)
	w.runJobs()
	w.meetDeadlines()
	w.runShop()
	w.flee()
	w.watchTable()
}
