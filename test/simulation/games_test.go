package simulation

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/community/membership"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/identity/lifecycle"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/rules/standing"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
)

// games is a community with queues and tournaments. It has no model: any call may be refused, and what must always hold is checked.
type games struct {
	*world
	members, guestNames []string
	guestsMade, cups    int
	voice               voiceChannels
}

const lan = "lan"

func (g *games) deck() (deck []operation) {
	add := func(name string, weight int, run func()) {
		deck = append(deck, slices.Repeat([]operation{{name: name, run: func(*world) { run() }}}, weight)...)
	}
	add("queue", 14, g.joinQueue)
	add("leave", 1, g.leaveQueue)
	add("challenge", 1, g.challenge)
	add("next step", 30, g.takeNextStep)
	add("any button", 8, g.pressAnyButton)
	add("tournament", 2, g.startTournament)
	add("fixture", 16, g.reportFixture)
	add("correct", 4, g.correctFixture)
	add("withdraw", 1, g.withdraw)
	add("ban", 1, g.ban)
	add("merge", 1, g.mergeGuests)
	add("restart", 1, func() { g.calls++; g.restart() })
	add("wait", 6, func() {
		g.pass(pick(g.world, []time.Duration{time.Second, time.Second, time.Minute, time.Minute, 5 * time.Minute, 3 * time.Hour}))
	})
	return deck
}

func TestGames(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, kind dbtest.Kind) {
		counts := map[string]int{}
		for seed := *firstSeed; seed < *firstSeed+*seeds && !t.Failed(); seed++ {
			t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
				g := &games{world: &world{Rand: rand.New(rand.NewPCG(seed, 2)), t: t, ctx: t.Context(), counts: counts}}
				defer g.explain(seed)
				g.startServers(kind(t), seed)
				g.found()
				g.run()
			})
		}
		logCounts(t, counts)
	})
}

func (g *games) found() {
	g.Board(lan+"/pugs", standing.Elo, board.Settings{})
	g.Board(lan+"/cups", standing.Elo, board.Settings{})
	g.Launch(lan, nil)
	g.Tamper(`UPDATE communities SET discord_server = '100' WHERE slug = $1`, lan)
	for i := range 12 {
		g.members = append(g.members, fmt.Sprint("member", i))
		g.Member(lan, g.members[i], community.Ordinary)
	}
	g.guestNames = []string{g.newGuest(), g.newGuest(), g.newGuest()}
	g.voice = voiceChannels{g.world, map[string]string{}}
	g.makeQueues()
}

func (g *games) run() {
	for deck := g.deck(); len(g.done) < *operations; {
		o, calls := pick(g.world, deck), g.calls
		g.doing = o.name
		g.switchServer()
		if o.run(g.world); g.calls == calls {
			continue
		}
		g.done = append(g.done, o.name)
		if g.counts["operations"]++; len(g.done)%*every == 0 {
			g.check()
		}
	}
	g.doing = "waiting for every match to end"
	for range 40 {
		g.pass(day)
	}
	g.check()
	agree(g.world, "matches under way", len(g.underWay()), 0)
	agree(g.world, "voice channels", len(g.voice.ids), 0)
	for _, m := range g.allMatches() {
		g.counts["matches "+string(m.Status)]++
	}
}

func (g *games) check() {
	g.checkMatches()
	g.checkPrizes()
	if g.RequireSound(); g.t.Failed() {
		g.t.FailNow()
	}
}

// try makes a call that a storage error may strike.
func try[T any](g *games, do func(context.Context) (T, error)) (ok bool) {
	g.t.Helper()
	g.calls++
	g.Clock.Advance(time.Second)
	broke, err := g.attempt(g.oneIn(10), func() error { return Err(do(g.ctx)) })
	if code := apperr.Code(err); code != "" {
		g.counts["refusals: "+code]++
	} else if !broke {
		Check(g.t, err)
		g.counts["done: "+g.doing]++
	}
	return err == nil
}

func (g *games) pass(d time.Duration) {
	g.Clock.Advance(d)
	g.runJobs()
	if err := g.RoomJobs(g.voice).RunDue(g.ctx); !errors.Is(err, errLostAnswer) {
		Check(g.t, err)
	}
}

func (g *games) ban() {
	who := g.anyMember().Player
	options := membership.BanOptions{Until: g.Clock.Now().Add(10 * time.Minute), CancelResults: g.oneIn(3)}
	try(g, func(ctx context.Context) (membership.Ban, error) {
		return g.Memberships.Ban(ctx, g.Operator, lan, who, options)
	})
}

func (g *games) newGuest() string {
	g.guestsMade++
	return Must(g.Communities.Add(g.ctx, g.Operator, lan, community.Who{Name: fmt.Sprint("Guest ", g.guestsMade)}))(g.t).Name
}

func (g *games) mergeGuests() {
	i := g.IntN(len(g.guestNames))
	guest := Must(g.Communities.Member(g.ctx, g.Operator, lan, community.Who{Name: g.guestNames[i]}))(g.t)
	pair := lifecycle.Pair{Guest: guest.ID, Into: community.Who{Name: pick(g.world, g.members)}}
	try(g, func(ctx context.Context) ([]community.Member, error) {
		return g.Merges.Guests(ctx, g.Operator, lan, pair)
	})
	g.guestNames[i] = g.newGuest()
}
