// Package simulation runs the whole program through a seeded mix of its operations,
// with clock jumps, restarts, repeats and storage errors, beside a simple model.
//
//	go test ./test/simulation -run Simulation/sqlite -seeds 500 -operations 2000 -v
package simulation

import (
	"context"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
)

var (
	firstSeed  = flag.Uint64("seed", 0, "the first seed")
	seeds      = flag.Uint64("seeds", 2, "how many seeds to run on each database")
	operations = flag.Int("operations", 300, "how many operations to run for each seed")
	every      = flag.Int("every", 25, "after how many operations to compare everything with the model")
)

// An operation does one thing to both the program and the model, or nothing if it finds nothing to do it to.
type operation struct {
	name   string
	weight int
	run    func(*world)
}

var mix = []operation{
	{"record", 40, (*world).record},
	{"record together", 4, (*world).recordTogether},
	{"report", 10, (*world).report},
	{"approve", 8, (*world).approveReport},
	{"edit", 8, (*world).editResult},
	{"cancel", 12, (*world).cancelResult},
	{"set rating", 2, (*world).setRating},
	{"configure", 1, (*world).configure},
	{"move season", 3, (*world).moveSeason},
	{"merge", 1, (*world).mergeGuest},
	{"derive", 2, (*world).derive},
	{"split", 3, (*world).switchSplit},
	{"rename tag", 3, (*world).renameTag},
	{"join", 1, (*world).join},
	{"buy", 8, (*world).buy},
	{"bid", 12, (*world).bid},
	{"prestige", 2, (*world).prestige},
	{"reset", 1, (*world).resetBalance},
	{"summon", 8, (*world).summon},
	{"breed", 2, (*world).breed},
	{"release", 2, (*world).release},
	{"pack", 5, (*world).openPack},
	{"daily", 4, (*world).daily},
	{"send", 5, (*world).send},
	{"list", 4, (*world).list},
	{"buy bew", 4, (*world).buyBew},
	{"trade", 10, (*world).trade},
	{"table", 45, (*world).playTable},
	{"daily run", 2, (*world).playDailyRun},
	{"journey", 8, (*world).fightStage},
	{"album", 3, (*world).takeAlbumPrizes},
	{"pay", 2, (*world).payForRewbs},
	{"refund", 2, (*world).refund},
	{"wait", 8, (*world).advanceClock},
	{"repeat", 8, (*world).repeat},
}

// A world is the program and the model, side by side.
type world struct {
	*Site // the server that is answering
	*rand.Rand
	model
	t   *testing.T
	ctx context.Context

	cluster
	club
	shopModel
	pets
	tableModel
	stripe

	actors  map[*person]actor.Actor
	results map[*game]id.Result

	// doing is the operation under way, and done the names of all so far.
	doing string
	done  []string
	// counts says what happened how often, so that a run shows what it tried.
	counts map[string]int
}

func TestSimulation(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, kind dbtest.Kind) {
		counts := map[string]int{}
		for seed := *firstSeed; seed < *firstSeed+*seeds && !t.Failed(); seed++ {
			t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
				w := &world{
					Rand: rand.New(rand.NewPCG(seed, 0)), t: t, ctx: t.Context(), counts: counts,
					actors: map[*person]actor.Actor{}, results: map[*game]id.Result{},
				}
				defer w.explain(seed)
				w.startServers(kind(t), seed)
				w.foundClub()
				w.openShop()
				w.sellRewbs()
				w.run()
			})
		}
		logCounts(t, counts)
	})
}

func logCounts(t *testing.T, counts map[string]int) {
	t.Helper()
	for _, what := range slices.Sorted(maps.Keys(counts)) {
		t.Logf("%9d %s", counts[what], what)
	}
}

func (w *world) run() {
	var deck []operation
	for _, o := range mix {
		deck = append(deck, slices.Repeat([]operation{o}, o.weight)...)
	}
	for len(w.done) < *operations {
		o, calls := pick(w, deck), w.calls
		w.doing = o.name
		w.switchServer()
		if o.run(w); w.calls == calls {
			continue
		}
		w.done = append(w.done, o.name)
		w.counts["operations"]++
		w.counts["operations: "+o.name]++
		if len(w.done)%*every == 0 {
			w.compare()
		}
	}
	w.doing = "the audit"
	w.compare()
	w.RequireSound()
	w.doing = "undoing"
	w.undo()
}

func (w *world) compare() {
	// It draws no random number, so that comparing more often is the same run.
	turn := len(w.done) / *every
	server := w.servers[turn%len(w.servers)]
	w.compareBoards(server, turn)
	w.compareWallets(server)
	w.compareCollections(server)
	if w.t.Failed() {
		w.t.FailNow()
	}
}

func (w *world) explain(seed uint64) {
	if w.t.Failed() {
		w.t.Logf("seed %d, after %d operations, at %q on %s; the last were: %s", seed, len(w.done), w.doing,
			w.Clock.Now().Format(time.DateTime), strings.Join(w.done[max(0, len(w.done)-10):], ", "))
		w.t.Logf("to stop at the first difference: go test ./test/simulation -run %s -seed %d -seeds 1 -operations %d -every 1",
			w.t.Name()[:strings.LastIndex(w.t.Name(), "/")], seed, *operations)
	}
}

// agree fails the run unless the program's figure is the model's.
func agree[T comparable](w *world, what string, program, model T) {
	w.t.Helper()
	if program != model {
		w.t.Fatalf("%s: the program has %v, and the model %v", what, program, model)
	}
}

func pick[T any](w *world, from []T) T { return from[w.IntN(len(from))] }

// oneIn is true by that chance.
func (w *world) oneIn(n int) bool { return w.IntN(n) == 0 }

// where gives the elements that a test keeps.
func where[T any](all []T, keeps func(T) bool) (kept []T) {
	for _, element := range all {
		if keeps(element) {
			kept = append(kept, element)
		}
	}
	return kept
}
