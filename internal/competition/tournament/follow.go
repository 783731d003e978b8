package tournament

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/fixture"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/jobs"
	"github.com/placar/placar/internal/rules/bracket"
)

// Follow is the result.FixtureFollower: a tournament follows its results, by whichever way they are changed.
func Follow(tx *db.Tx, b *board.Locked, changed fixture.Fixture, later fixture.Later) error {
	t, err := load(tx, b.View, changed.Tournament)
	if err != nil {
		return err
	}
	return t.followGames(changed.ID, later)
}

// followGames is follow after a change to a fixture's games.
func (t *loaded) followGames(changed id.Fixture, later fixture.Later) error {
	f, err := t.fixture(changed)
	if err != nil {
		return err
	}
	undecided := func(g fixture.Game) bool { return g.Drawn() && g.Through == 0 }
	if t.Stages[f.Stage-1].Format.Knockout() && slices.ContainsFunc(f.Games, undecided) {
		return apperr.Invalid("fixture_needs_winner").At("winner")
	}
	if later != "" {
		if err := t.Board.Access.Require(community.Moderate); err != nil {
			return err
		}
	}
	if err := t.refreshPost(f); err != nil {
		return err
	}
	return t.follow(f.Slot, later)
}

// rules is the tournament as package bracket takes it.
func (t *loaded) rules() bracket.Tournament {
	r := bracket.Tournament{
		Stages: t.Stages, Entries: entriesOf(t.entrants), StageRecords: slices.Clone(t.StageRecords),
		Records: make(map[bracket.Slot]bracket.Record, len(t.fixtures)), Hold: t.Hold, LowestWins: t.Board.LowestWins(),
	}
	if t.Board.Type.Tabled() {
		r.ForfeitScore = t.Board.Settings.Forfeit()
	}
	for _, f := range t.fixtures {
		r.Records[f.Slot] = f.Record()
	}
	return r
}

func (t *loaded) followIfStarted() error {
	if !t.Started() {
		return nil
	}
	return t.follow(bracket.Slot{}, fixture.Keep)
}

// follow stores all that follows from a change at a slot, which is zero for a change to the entrants.
// Where that would change who played a later fixture, later decides.
func (t *loaded) follow(changed bracket.Slot, later fixture.Later) error {
	// An earlier ruling stands only while it is still needed.
	rules := t.rules()
	if changed.Stage != 0 {
		rules.Unkeep(changed)
	}
	state := rules.State()
	if len(rules.Outdated(state)) == 0 || later == fixture.Reopen {
		return t.update(rules, state)
	}
	rules = t.rules()
	if outdated := rules.Outdated(rules.State()); len(outdated) > 0 {
		if later != fixture.Keep && t.Status != Cancelled {
			return t.errLaterPlayed(state, outdated)
		}
		if err := t.log("tournament_kept"); err != nil {
			return err
		}
	}
	return t.update(rules, rules.Keep())
}

// ErrLaterPlayed refuses a correction until the organiser has chosen what becomes of the later fixtures, which it lists.
var ErrLaterPlayed = apperr.Conflict("later_fixtures_played")

// maxListed is how many fixtures a refusal names.
const maxListed = 12

func (t *loaded) errLaterPlayed(state bracket.State, outdated []bracket.Slot) error {
	if err := t.name(); err != nil {
		return err
	}
	list := i18n.M("tournament.list_end").Int("More", len(outdated)-maxListed)
	for i, slot := range slices.Backward(outdated[:min(len(outdated), maxListed)]) {
		f := t.fixtures[slices.IndexFunc(t.fixtures, func(f fixture.Fixture) bool { return f.Slot == slot })]
		one := i18n.M("tournament.listed_fixture").Nest("Round", state.Stages[slot.Stage-1].RoundName(slot)).
			With("Sides", Versus(t.sidesOf(f.Sides)))
		if i < len(outdated)-1 {
			one = i18n.M("tournament.list").Nest("First", one).Nest("Rest", list)
		}
		list = one
	}
	return ErrLaterPlayed.With("Name", t.Name).Nest("Fixtures", list).At("later")
}

// Versus names the sides of a fixture, as "Ana × Bia".
func Versus(sides []Entrant) string {
	names := make([]string, len(sides))
	for i, e := range sides {
		names[i] = e.Name()
	}
	return strings.Join(names, " × ")
}

// update draws what is due, and stores the fixtures, the status and the prizes of a state.
func (t *loaded) update(rules bracket.Tournament, state bracket.State) error {
	if rules.DiscardStaleRounds(state) {
		state = rules.State()
	}
	for t.drawsByItself(state) && drawsQuickly(state.Current()) {
		rules.Sync(state)
		rules.Add(rules.Draw(state.Current()))
		state = rules.State()
	}
	rules.Sync(state)
	t.StageRecords = rules.StageRecords
	if err := t.storeFixtures(state); err != nil {
		return err
	}
	if err := t.conclude(state); err != nil {
		return err
	}
	if t.drawsByItself(state) {
		t.tx.AfterCommit(func(ctx context.Context, d *db.DB) error { return drawApart(ctx, d, t.ID, false) })
	}
	if err := jobs.Queue(t.tx, Job, int64(t.ID), t.tx.Now()); err != nil {
		return err
	}
	return t.save()
}

// storeFixtures makes the stored fixtures those of a state.
func (t *loaded) storeFixtures(state bracket.State) error {
	stored := make(map[bracket.Slot]fixture.Fixture, len(t.fixtures))
	for _, f := range t.fixtures {
		stored[f.Slot] = f
	}
	var changed []*fixture.Fixture
	var replaced []fixture.Fixture
	due := state.Fixtures()
	t.fixtures = make([]fixture.Fixture, len(due))
	for i, now := range due {
		f, found := stored[now.Slot]
		delete(stored, now.Slot)
		sameSides := slices.Equal(f.Sides, now.Sides)
		switch {
		case !found:
			f = fixture.Fixture{Board: t.Board.ID, Tournament: t.ID, Slot: now.Slot}
			f.StartsAt, f.Deadline = t.Stages[now.Stage-1].Schedule(now.Round, t.Board.Access.Zone())
		case !sameSides:
			replaced, f.Plan = append(replaced, f), fixture.Plan{ID: f.ID, Schedule: f.Schedule}
		}
		if !sameSides || f.Status != now.Status || f.Winner != now.Winner || f.Kept != now.Kept {
			changed = append(changed, &t.fixtures[i])
		}
		f.Sides, f.Status, f.Winner, f.Kept = now.Sides, now.Status, now.Winner, now.Kept
		t.fixtures[i] = f
	}
	gone := slices.SortedFunc(maps.Values(stored), func(a, b fixture.Fixture) int { return cmp.Compare(a.ID, b.ID) })
	if err := t.release(replaced, fixture.DetachAll); err != nil {
		return err
	}
	if err := t.release(gone, fixture.Delete); err != nil {
		return err
	}
	for _, f := range changed {
		if err := t.refreshPost(f); err != nil {
			return err
		}
	}
	return fixture.Store(t.tx, changed...)
}

// release takes from fixtures the results of sides that they no longer have. Those stay on the board as friendly games.
func (t *loaded) release(fixtures []fixture.Fixture, detach func(*db.Tx, ...id.Fixture) error) error {
	var ids []id.Fixture
	var reopened []Entrant
	for _, f := range fixtures {
		if ids = append(ids, f.ID); len(f.Games) > 0 {
			reopened = append(reopened, t.sidesOf(f.Sides)...)
		}
		if err := t.removePost(f); err != nil {
			return err
		}
	}
	if err := detach(t.tx, ids...); err != nil || reopened == nil {
		return err
	}
	if err := t.tell(t.notice(notification.FixtureReopened), reopened...); err != nil {
		return err
	}
	return t.log("tournament_reopened")
}
