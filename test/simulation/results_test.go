package simulation

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/identity/lifecycle"
	"github.com/placar/placar/internal/rules/rating"
	"github.com/placar/placar/internal/rules/score"
	"github.com/placar/placar/internal/rules/standing"
	"github.com/placar/placar/internal/site/settings"
	. "github.com/placar/placar/test/apptest"
)

const (
	slug = "club"
	// autoApproval is on the league alone.
	autoApproval, expiry = 3 * time.Hour, 7 * day
)

// A club is who plays now, and on what.
type club struct {
	boardModels     []*boardModel
	derived         []*derivedModel
	members, guests []*person
	// games holds the results of all boards and tables, the latest last.
	games    []*game
	arrivals int
}

func (l *boardModel) ref() board.Ref { return board.Ref{Community: slug, Board: l.kind} }

func (p *person) who() community.Who { return community.Who{Name: p.name} }

func (w *world) foundClub() {
	Must(w.Site.Site.Update(w.ctx, w.Operator, func(s *settings.Settings) { s.MatchesPerDay = matchesPerDay }))(w.t)
	for _, kind := range []string{"elo", "league", "classic", "highscore"} {
		l := &boardModel{kind: kind, modelSettings: modelSettings{k: 32, pull: 1, win: 3}}
		w.Board(slug+"/"+kind, standing.Type(kind), l.boardSettings())
		w.boardModels = append(w.boardModels, l)
	}
	for range 4 {
		w.members, w.guests = append(w.members, w.signUp()), append(w.guests, w.addGuest())
	}
}

// signUp goes by Discord, which costs no password hash.
func (w *world) signUp() *person {
	p, link := w.newcomer(fmt.Sprint("member", len(w.people))), ""
	if len(w.members) > 0 {
		p.inviter = pick(w, w.members)
		link = p.inviter.name
	}
	identity := auth.Identity{DiscordID: fmt.Sprint(80351110224678912 + len(w.people)), Username: p.name}
	Must(w.Accounts.SignInWithDiscord(w.ctx, identity, link, auth.Client{}))(w.t)
	w.actors[p] = w.Member(slug, p.name, community.Ordinary)
	return p
}

func (w *world) addGuest() *person {
	p := w.newcomer(fmt.Sprint("guest ", len(w.people)))
	w.actors[p] = actor.Actor{Player: Must(w.Communities.Add(w.ctx, w.Operator, slug, p.who()))(w.t).ID}
	return p
}

// join has an invited newcomer play in place of a member.
func (w *world) join() {
	w.calls++
	w.members[1+w.IntN(len(w.members)-1)] = w.signUp()
}

func (w *world) players() []*person { return slices.Concat(w.members, w.guests) }

// someBoard favours ratings, which have the most to go wrong.
func (w *world) someBoard() *boardModel {
	return w.boardModels[w.IntN(len(w.boardModels)+1)%len(w.boardModels)]
}

// date is most often now, and otherwise one of few enough times that they collide.
func (w *world) date() time.Time {
	if !w.oneIn(3) {
		return w.Clock.Now()
	}
	return w.Clock.Now().Add(-time.Duration(w.IntN(8)) * 6 * time.Hour).Truncate(6 * time.Hour)
}

func (w *world) randomGame(l *boardModel) game {
	g := game{boardModel: l, at: w.date(), neutral: w.oneIn(3), short: w.oneIn(3), tag: w.randomTag()}
	sides, size := 1+w.IntN(2), 1
	switch l.kind {
	case "elo":
		sides, size = pick(w, []int{2, 2, 2, 3, 4}), pick(w, []int{1, 2})
	case "league":
		sides, size = 2, pick(w, []int{1, 2})
	}
	free := w.players()
	w.Shuffle(len(free), func(i, j int) { free[i], free[j] = free[j], free[i] })
	for range sides {
		seats := 1 + w.IntN(size)
		g.sides, free = append(g.sides,
			side{players: free[:seats], score: w.IntN(4) - 1, monopolies: w.IntN(2) * w.IntN(5)}), free[seats:]
	}
	return g
}

func (g *game) draft() result.Draft {
	draft := result.Draft{PlayedAt: g.at, Neutral: g.neutral, Tags: tagsOf(g.tag)}
	if g.short {
		draft.Mode = result.Short
	}
	for n, s := range g.sides {
		for _, p := range s.players {
			seat := result.DraftSeat{Who: p.who(), Monopolies: s.monopolies}
			seat.Team, seat.Score = strconv.Itoa(n), new(score.Score(s.score)*score.One)
			draft.Seats = append(draft.Seats, seat)
		}
	}
	return draft
}

func (w *world) arrive(g *game) {
	w.arrivals++
	g.arrival, g.reportedAt = w.arrivals, w.Clock.Now()
	g.boardModel.games = append(g.boardModel.games, g)
}

func (w *world) submit(by actor.Actor, g *game) bool {
	draft := g.draft()
	receipt, ok := call(w, nil, func(ctx context.Context) (result.Receipt, error) {
		return w.Results.Report(ctx, by, g.boardModel.ref(), draft)
	})
	if ok {
		w.arrive(g)
		w.results[g], w.games = receipt.ID, append(w.games, g)
	}
	return ok
}

// recordTogether has several reports wait at once, so that one batch settles them.
func (w *world) recordTogether() {
	w.calls++
	games := make([]game, 2+w.IntN(5))
	for i := range games {
		games[i] = w.randomGame(w.someBoard())
		games[i].at = w.Clock.Now() // one that is back-dated would run alone, in no certain order
	}
	receipts, errs := make([]result.Receipt, len(games)), make([]error, len(games))
	w.gate.Together(w.DB, len(games), func(i int) {
		receipts[i], errs[i] = w.Results.Report(w.ctx, w.Operator, games[i].boardModel.ref(), games[i].draft())
	})
	Check(w.t, errors.Join(errs...))
	for i := range games {
		g := &games[i]
		w.arrive(g)
		w.results[g], w.games = receipts[i].ID, append(w.games, g)
		w.approve(g, w.Clock.Now())
	}
}

func (w *world) record() {
	if g := w.randomGame(w.someBoard()); w.submit(w.Operator, &g) {
		w.approve(&g, w.Clock.Now())
	}
}

// report keeps to one report at a time that will approve itself, and that clear of the season's end.
func (w *world) report() {
	g := w.randomGame(w.someBoard())
	reporter := g.sides[0].players[0]
	crowded := w.selfApproving() != nil || w.seasonEnds.Sub(w.Clock.Now()) < autoApproval+2*time.Hour
	if slices.Contains(w.members, reporter) && (g.boardModel.kind != "league" || !crowded) {
		w.submit(w.actors[reporter], &g)
	}
}

func (w *world) waiting() []*game {
	return where(w.games, func(g *game) bool { return g.status == pending })
}

func (w *world) selfApproving() *game {
	for _, g := range w.waiting() {
		if g.boardModel.kind == "league" {
			return g
		}
	}
	return nil
}

func (w *world) meetDeadlines() {
	for _, g := range w.waiting() {
		want, waited := result.Pending, w.Clock.Now().Sub(g.reportedAt)
		stored := Must(w.Results.Get(w.ctx, w.Operator, w.results[g]))(w.t)
		switch {
		case g.boardModel.kind == "league" && waited >= autoApproval:
			want = result.Approved
			w.approve(g, stored.ApprovedAt) // which is later if the job first failed
			w.counts["reports that approved themselves"]++
		case waited >= expiry:
			want, g.status = result.Rejected, gone
		}
		agree(w, fmt.Sprint("a report after ", waited), stored.Status, want)
	}
}

// someGame picks one of the latest, or now and then any. It is nil if that one is gone.
func (w *world) someGame() *game {
	games := w.games
	if !w.oneIn(8) {
		games = games[max(0, len(games)-20):]
	}
	if games = where(games, func(g *game) bool { return g.status != gone }); len(games) == 0 {
		return nil
	}
	return pick(w, games)
}

// approveReport now and then approves what is approved already, which must change nothing.
func (w *world) approveReport() {
	g := w.someGame()
	if waiting := w.waiting(); len(waiting) > 0 && w.oneIn(2) {
		g = pick(w, waiting)
	}
	if g != nil && g.boardModel != nil && took(w, nil, func(ctx context.Context) (result.Receipt, error) {
		return w.Results.Approve(ctx, w.Operator, result.Decision{Result: w.results[g]})
	}) && g.status == pending {
		w.approve(g, w.Clock.Now())
	}
}

func (w *world) editResult() {
	g := w.someGame()
	if g == nil || g.boardModel == nil || g == w.selfApproving() {
		return
	}
	edited := w.randomGame(g.boardModel)
	if w.oneIn(4) {
		edited.sides = g.sides
	}
	draft := edited.draft()
	if took(w, nil, func(ctx context.Context) (result.Receipt, error) {
		return w.Results.Edit(ctx, w.Operator, result.Decision{Result: w.results[g]}, draft)
	}) {
		w.edit(g, edited)
		g.reportedAt = w.Clock.Now()
	}
}

func (w *world) cancelResult() {
	g := w.someGame()
	if g == nil {
		return
	}
	end := (*result.Service).Cancel
	if g.boardModel != nil && (g.status == pending || w.oneIn(2)) {
		end = (*result.Service).Delete
	}
	if took(w, nil, func(ctx context.Context) (result.Receipt, error) {
		return end(w.Results, ctx, w.Operator, result.Decision{Result: w.results[g]})
	}) {
		w.cancel(g)
	}
}

func (w *world) setRating() {
	p := pick(w, w.players())
	g := &game{
		boardModel: w.boardModels[0], status: approved, at: w.date(),
		sides: []side{{players: []*person{p}}}, set: new(float64(1400 + 100*w.IntN(3))),
	}
	set, ok := call(w, nil, func(ctx context.Context) (board.Correction, error) {
		return w.Boards.SetRating(ctx, w.Operator, g.boardModel.ref(), p.who(), *g.set, g.at)
	})
	if ok && (!w.oneIn(4) || !took(w, nil, func(ctx context.Context) (bool, error) {
		return true, w.Boards.UnsetRating(ctx, w.Operator, g.boardModel.ref(), set.Arrival)
	})) {
		w.arrive(g)
	}
}

func (l *boardModel) boardSettings() board.Settings {
	s := board.Settings{MinResults: l.minResults}
	switch l.kind {
	case "elo":
		if s.Rating = (rating.Settings{K: l.k, Advantage: l.advantage}); l.pull < 1 {
			s.Rating.Pull = &rating.Pull{Share: l.pull}
		}
	case "league":
		s.Table, s.AutoApproveHours = &standing.Table{
			Win: score.Score(l.win) * score.One, Draw: score.One,
		}, int(autoApproval.Hours())
	case "highscore":
		if s.Best = board.Highest; l.lowest {
			s.Best = board.Lowest
		}
	}
	return s
}

func (w *world) configure() {
	l := w.someBoard()
	next := boardModel{kind: l.kind, modelSettings: modelSettings{
		k: pick(w, []float64{16, 32}), advantage: pick(w, []float64{0, 50}), pull: pick(w, []float64{0, 0.25, 1}),
		win: 2 + w.IntN(2), lowest: l.kind == "highscore" && w.oneIn(2), minResults: w.IntN(2) * w.IntN(4),
	}}
	if took(w, nil, func(ctx context.Context) (board.View, error) {
		return w.Boards.Update(ctx, w.Operator, l.ref(), func(d *board.Details) { d.Settings = next.boardSettings() })
	}) {
		l.modelSettings = next.modelSettings
	}
}

func (w *world) moveSeason() {
	l := w.someBoard()
	if len(l.ends) > 0 && w.oneIn(3) {
		n := max(0, len(l.ends)-1-w.IntN(3))
		if took(w, nil, func(ctx context.Context) (board.View, error) {
			return w.Boards.ReopenSeason(ctx, w.Operator, l.ref(), n+1)
		}) {
			l.ends = slices.Delete(l.ends, n, n+1)
		}
	} else if end := w.date(); !slices.ContainsFunc(l.ends, end.Equal) {
		if took(w, nil, func(ctx context.Context) (board.View, error) {
			return w.Boards.EndSeason(ctx, w.Operator, l.ref(), end)
		}) {
			l.ends = slices.SortedFunc(slices.Values(append(l.ends, end)), time.Time.Compare)
		}
	}
}

// mergeGuest deletes what the two shared, once the merge has been refused for it.
func (w *world) mergeGuest() {
	i := w.IntN(len(w.guests))
	guest, into := w.guests[i], pick(w, w.players())
	if guest == into {
		return
	}
	join := func(ctx context.Context) ([]community.Member, error) {
		return w.Merges.Guests(ctx, w.Operator, slug,
			lifecycle.Pair{Guest: w.actors[guest].Player, Into: community.Who{ID: w.actors[into].Player}})
	}
	shared := where(w.games, func(g *game) bool { return g.status != gone && g.sideOf(guest) >= 0 && g.sideOf(into) >= 0 })
	if len(shared) > 0 {
		call(w, refusals{"merge_shared_result": true}, join)
	}
	for _, g := range shared {
		Must(w.Results.Delete(w.ctx, w.Operator, result.Decision{Result: w.results[g]}))(w.t)
		w.cancel(g)
	}
	if took(w, nil, join) {
		w.merge(guest, into, w.boardModels)
		w.guests[i] = w.addGuest()
	}
}

func (w *world) compareBoards(server *Site, turn int) {
	for _, l := range w.boardModels {
		w.compareBoard(server, l.ref(), l, turn)
	}
	w.compareDerived(server, turn)
}

// compareBoard looks at the present season, and on some turns at an earlier one.
func (w *world) compareBoard(server *Site, ref board.Ref, l *boardModel, turn int) {
	season := max(1, len(l.ends)+1-max(0, turn%5-2))
	want, reached := l.standings(season)
	var got []row
	for i, s := range Must(server.Boards.AllStandings(w.ctx, w.Operator, ref, season))(w.t).Rows {
		got = append(got, row{s.Player.Name, s.Position, s.Value, s.Played, s.Won, s.Drawn, s.Lost, s.Streak})
		if above := got[max(0, i-1)]; above.Position > s.Position ||
			above.Position == s.Position && reached[above.Name] > reached[s.Player.Name] {
			w.t.Fatalf("%v lists %s above %s", ref, above.Name, s.Player.Name)
		}
	}
	byName := cmpopts.SortSlices(func(a, b row) bool { return a.Name < b.Name })
	if diff := cmp.Diff(want, got, byName, cmpopts.EquateApprox(0, 1e-7)); diff != "" {
		w.t.Fatalf("%v, season %d (-model +program):\n%s", ref, season, diff)
	}
}

// undo cancels all that the latest member played, which takes back their invite too.
func (w *world) undo() {
	latest := where(w.people, func(p *person) bool { return p.inviter != nil })
	p := latest[len(latest)-1]
	for _, g := range slices.Backward(w.games) {
		if g.status == approved && g.sideOf(p) >= 0 {
			Must(w.Results.Cancel(w.ctx, w.Operator, result.Decision{Result: w.results[g]}))(w.t)
			w.cancel(g)
		}
	}
	w.compare()
}
