package model

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/placar/placar/internal/feature/actor"
	"github.com/placar/placar/internal/feature/board"
	"github.com/placar/placar/internal/feature/community"
	"github.com/placar/placar/internal/feature/id"
	"github.com/placar/placar/internal/feature/merge"
	"github.com/placar/placar/internal/feature/result"
	"github.com/placar/placar/internal/platform/fault"
	"github.com/placar/placar/internal/platform/page"
	"github.com/placar/placar/internal/rules/rating"
	"github.com/placar/placar/internal/rules/score"
	"github.com/placar/placar/internal/rules/standing"
	. "github.com/placar/placar/test/apptest"
)

var seeds = flag.Int("seeds", 4, "how many seeded runs to make on each database")

const steps = 200

func TestStandingsEqualTheModelsAfterAnyMixOfOperations(t *testing.T) {
	for seed := range uint64(*seeds) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			Each(t, func(t *testing.T, s *Site) {
				w := newWorld(t, s, seed)
				operations := []func(*ladder){
					w.record, w.record, w.record, w.record, w.record, w.record, w.report, w.report, w.approve, w.approve,
					w.edit, w.edit, w.cancel, w.cancel, w.setRating, w.configure, w.moveSeason, w.merge,
				}
				for range steps {
					s.Clock.Advance(time.Duration(w.IntN(3)) * time.Hour)
					operations[w.IntN(len(operations))](pick(w, w.ladders))
					w.compare()
				}
				s.RequireSound()
				w.cancelEverything()
			})
		})
	}
}

type world struct {
	*Site
	*rand.Rand
	t *testing.T
	// other is a second server, whose indexes learn of each write only through SQL.
	other   *Site
	ladders []*ladder
	ids     map[*game]id.Result
	members map[string]actor.Actor
	names   []string
	// arrivals also numbers new guests.
	arrivals int
}

func newWorld(t *testing.T, s *Site, seed uint64) *world {
	t.Helper()
	w := &world{
		Site: s, Rand: rand.New(rand.NewPCG(seed, 0)), t: t, other: Open(t, s.Location, s.Clock),
		ids: map[*game]id.Result{}, members: map[string]actor.Actor{},
		names: []string{"Ana", "Bia", "Caio", "guest a", "guest b", "guest c", "guest d"},
	}
	for _, kind := range []string{"elo", "league", "classic", "highscore"} {
		s.Board("club/"+kind, standing.Type(kind), board.Settings{})
		w.ladders = append(w.ladders, &ladder{kind: kind, settings: settings{k: 32, pull: 1, win: 3}})
	}
	w.ladders = append(w.ladders, w.ladders[0]) // ratings have the most to go wrong
	inviter := ""
	for _, name := range w.names[:3] {
		s.SignUp(name, inviter)
		w.members[name], inviter = s.Member("club", name, community.Ordinary), name
	}
	return w
}

func pick[T any](w *world, from []T) T { return from[w.IntN(len(from))] }

func (l *ladder) ref() board.Ref { return board.Ref{Community: "club", Board: l.kind} }

// date is most often now, and otherwise one of few enough times that they collide.
func (w *world) date() time.Time {
	return w.Clock.Now().Add(-time.Duration(w.IntN(2)*w.IntN(12)) * 6 * time.Hour)
}

func (w *world) invent(l *ladder) (g game, draft result.Draft) {
	g = game{at: w.date(), neutral: w.IntN(3) == 0}
	sides, size := 1+w.IntN(2), 1
	switch l.kind {
	case "elo":
		sides, size = 2+w.IntN(2), 2
	case "league":
		sides, size = 2, 2
	}
	draft = result.Draft{PlayedAt: g.at, Neutral: g.neutral, Mode: pick(w, result.Modes())}
	order := w.Perm(len(w.names))
	for n := range sides {
		s := side{score: w.IntN(4) - 1}
		for range 1 + w.IntN(size) {
			seat := result.DraftSeat{Who: community.Who{Name: w.names[order[len(draft.Seats)]]}, Monopolies: w.IntN(2)}
			seat.Team, seat.Score = strconv.Itoa(n), new(score.Score(s.score)*score.One)
			s.players, draft.Seats = append(s.players, seat.Name), append(draft.Seats, seat)
		}
		g.sides = append(g.sides, s)
	}
	return g, draft
}

func (w *world) add(l *ladder, g game, status string) *game {
	w.arrivals++
	g.arrival, g.status = w.arrivals, status
	l.games = append(l.games, &g)
	return &g
}

func (w *world) record(l *ladder) {
	g, draft := w.invent(l)
	w.ids[w.add(l, g, "approved")] = Must(w.Results.Report(w.t.Context(), w.Operator, l.ref(), draft))(w.t).ID
}

func (w *world) report(l *ladder) {
	g, draft := w.invent(l)
	reporter, isMember := w.members[draft.Seats[0].Name]
	if !isMember {
		return
	}
	for _, seat := range draft.Seats {
		Must(w.Communities.Add(w.t.Context(), w.Operator, "club", seat.Who))(w.t)
	}
	w.ids[w.add(l, g, "pending")] = Must(w.Results.Report(w.t.Context(), reporter, l.ref(), draft))(w.t).ID
}

// some picks a result with one of the statuses, if there is one.
func (w *world) some(l *ladder, statuses ...string) (*game, result.Decision) {
	games := slices.DeleteFunc(slices.Clone(l.games), func(g *game) bool { return g.set != nil || !slices.Contains(statuses, g.status) })
	if len(games) == 0 {
		return nil, result.Decision{}
	}
	g := pick(w, games)
	return g, result.Decision{Result: w.ids[g]}
}

func (w *world) approve(l *ladder) {
	if g, d := w.some(l, "pending"); g != nil {
		Must(w.Results.Approve(w.t.Context(), w.Operator, d))(w.t)
		g.status = "approved"
	}
}

func (w *world) edit(l *ladder) {
	if g, d := w.some(l, "pending", "approved"); g != nil {
		edited, draft := w.invent(l)
		Must(w.Results.Edit(w.t.Context(), w.Operator, d, draft))(w.t)
		g.at, g.neutral, g.sides = edited.at, edited.neutral, edited.sides
	}
}

func (w *world) cancel(l *ladder) {
	if g, d := w.some(l, "approved"); g != nil {
		if w.IntN(2) == 0 {
			Must(w.Results.Cancel(w.t.Context(), w.Operator, d))(w.t)
		} else {
			Must(w.Results.Delete(w.t.Context(), w.Operator, d))(w.t)
		}
		g.status = "gone"
	}
}

func (w *world) setRating(*ladder) {
	l, name := w.ladders[0], pick(w, w.names)
	g := w.add(l, game{at: w.date(), sides: []side{{players: []string{name}}}, set: new(float64(1400 + 100*w.IntN(3)))}, "approved")
	c := Must(w.Boards.SetRating(w.t.Context(), w.Operator, l.ref(), community.Who{Name: name}, *g.set, g.at))(w.t)
	if w.IntN(4) == 0 {
		Check(w.t, w.Boards.UnsetRating(w.t.Context(), w.Operator, l.ref(), c.Arrival))
		g.status = "gone"
	}
}

func (w *world) configure(l *ladder) {
	l.minResults = w.IntN(2) * w.IntN(4)
	s := board.Settings{MinResults: l.minResults}
	switch l.kind {
	case "elo":
		l.k, l.advantage, l.pull = pick(w, []float64{16, 32}), pick(w, []float64{0, 50}), pick(w, []float64{0, 0.25, 1})
		if s.Rating = (rating.Settings{K: l.k, Advantage: l.advantage}); l.pull < 1 {
			s.Rating.Pull = &rating.Pull{Share: l.pull}
		}
	case "league":
		l.win = 2 + w.IntN(2)
		s.Table = &standing.Table{Win: score.Score(l.win) * score.One, Draw: score.One}
	case "highscore":
		s.Best = pick(w, []board.Best{board.Highest, board.Lowest})
		l.lowest = s.Best == board.Lowest
	}
	Must(w.Boards.Update(w.t.Context(), w.Operator, l.ref(), func(d *board.Details) { d.Settings = s }))(w.t)
}

func (w *world) moveSeason(l *ladder) {
	if len(l.ends) > 0 && w.IntN(2) == 0 {
		n := w.IntN(len(l.ends))
		Must(w.Boards.ReopenSeason(w.t.Context(), w.Operator, l.ref(), n+1))(w.t)
		l.ends = slices.Delete(l.ends, n, n+1)
	} else if end := w.date(); !slices.Contains(l.ends, end) {
		Must(w.Boards.EndSeason(w.t.Context(), w.Operator, l.ref(), end))(w.t)
		l.ends = slices.SortedFunc(slices.Values(append(l.ends, end)), time.Time.Compare)
	}
}

// merge first cancels what the two shared, once the merge has been refused for it.
func (w *world) merge(*ladder) {
	from, into := 3+w.IntN(4), pick(w, w.names)
	guest := w.names[from]
	if guest == into {
		return
	}
	pair := merge.Pair{
		Guest: Must(w.Communities.Add(w.t.Context(), w.Operator, "club", community.Who{Name: guest}))(w.t).ID,
		Into:  community.Who{ID: Must(w.Communities.Add(w.t.Context(), w.Operator, "club", community.Who{Name: into}))(w.t).ID},
	}
	for _, l := range w.ladders {
		for _, g := range l.games {
			if g.status != "gone" && g.seats(guest) && g.seats(into) {
				if _, err := w.Merges.Guests(w.t.Context(), w.Operator, "club", pair); fault.Code(err) != "merge_shared_result" {
					w.t.Fatalf("merging two who met: %v", err)
				}
				Must(w.Results.Delete(w.t.Context(), w.Operator, result.Decision{Result: w.ids[g]}))(w.t)
				g.status = "gone"
			}
			for _, s := range g.sides {
				if i := slices.Index(s.players, guest); i >= 0 {
					s.players[i] = into
				}
			}
		}
	}
	Must(w.Merges.Guests(w.t.Context(), w.Operator, "club", pair))(w.t)
	w.arrivals++
	w.names[from] = fmt.Sprint("guest ", w.arrivals)
}

func (w *world) compare() {
	server := pick(w, []*Site{w.Site, w.other})
	for _, l := range w.ladders[:4] {
		season := 1 + w.IntN(len(l.ends)+1)
		want, reached := l.standings(season)
		var got []row
		for i, s := range Must(server.Boards.Whole(w.t.Context(), w.Operator, l.ref(), season))(w.t).Rows {
			got = append(got, row{s.Player.Name, s.Position, s.Value, s.Played, s.Won, s.Drawn, s.Lost, s.Streak})
			if above := got[max(0, i-1)]; above.Position > s.Position || above.Position == s.Position && reached[above.Name] > reached[s.Player.Name] {
				w.t.Fatalf("%s lists %s above %s", l.kind, above.Name, s.Player.Name)
			}
		}
		byName := cmpopts.SortSlices(func(a, b row) bool { return a.Name < b.Name })
		if diff := cmp.Diff(want, got, byName, cmpopts.EquateApprox(0, 1e-7)); diff != "" {
			w.t.Fatalf("%s, season %d (-model +program):\n%s", l.kind, season, diff)
		}
	}
}

// cancelEverything requires that nothing is left of XP, missions and invites.
func (w *world) cancelEverything() {
	if ranking := Must(w.Progress.Ranking(w.t.Context(), page.Request{}))(w.t); len(ranking.Items) != len(w.members) {
		w.t.Fatalf("the run paid only %v", ranking.Items)
	}
	for _, l := range w.ladders {
		for g, d := w.some(l, "approved"); g != nil; g, d = w.some(l, "approved") {
			Must(w.Results.Cancel(w.t.Context(), w.Operator, d))(w.t)
			g.status = "gone"
		}
	}
	w.compare()
	for name := range w.members {
		if total := Must(w.Progress.Profile(w.t.Context(), w.Operator, name))(w.t).XP; total != 0 {
			w.t.Errorf("%s is left with %d XP", name, total)
		}
	}
}
