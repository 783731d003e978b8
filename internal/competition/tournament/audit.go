package tournament

import (
	"reflect"
	"slices"
	"strconv"

	"github.com/placar/placar/internal/competition/fixture"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/bracket"
	"github.com/placar/placar/internal/rules/match"
)

// Audit checks that each tournament's fixtures, status, trophies and prizes follow from its
// results, and that the prizes that stand are what the ledger has paid.
func Audit(tx *db.Tx, report func(i18n.Message)) error {
	all, err := db.Column[id.Tournament](tx, `
		SELECT t.id FROM tournaments t JOIN communities c ON c.id = t.community_id WHERE NOT c.hidden ORDER BY t.id`)
	if err != nil {
		return err
	}
	for _, which := range all {
		t, err := openByID(tx, actor.Timer(), which)
		if err != nil {
			return err
		}
		found := func(finding i18n.Message) {
			report(i18n.M("audit.in_tournament").With("Community", t.Board.Access.Slug).With("Slug", t.Slug).Nest("Finding", finding))
		}
		if err := t.audit(found); err != nil {
			return err
		}
	}
	unbalanced, err := db.Column[string](tx, `
		SELECT c.slug FROM communities c JOIN (
			SELECT t.community_id, p.amount FROM prizes p JOIN tournaments t ON t.id = p.tournament_id
			UNION ALL SELECT currency, -amount FROM transfers WHERE reason = 'prize' AND currency <> 0
			UNION ALL SELECT currency, amount FROM transfers WHERE reason = 'prize_returned' AND currency <> 0
		) lines ON lines.community_id = c.id WHERE NOT c.hidden GROUP BY c.slug HAVING SUM(amount) <> 0 ORDER BY c.slug`)
	for _, slug := range unbalanced {
		report(i18n.M("audit.prizes_paid").With("Community", slug))
	}
	return err
}

func (t *loaded) audit(found func(i18n.Message)) error {
	if !t.sound() {
		found(i18n.M("audit.tournament_damaged"))
		return nil
	}
	if !t.Started() {
		return nil
	}
	state := t.rules().State()
	due := map[bracket.Slot]bracket.Fixture{}
	for _, f := range state.Fixtures() {
		due[f.Slot] = f
	}
	for _, f := range t.fixtures {
		want := due[f.Slot]
		sound, err := t.gamesAreResults(f)
		if err != nil {
			return err
		}
		if !sound || !slices.Equal(f.Sides, want.Sides) || f.Status != want.Status || f.Winner != want.Winner {
			found(i18n.M("audit.fixture").With("Fixture", strconv.FormatInt(int64(f.ID), 10)))
		}
	}
	undue, unpaid, err := t.awardChanges(state.Placings)
	if len(due) != len(t.fixtures) || t.Status != Cancelled && state.Finished() != (t.Status == Finished) ||
		len(undue)+len(unpaid)+len(t.trophyChanges(state.Placings)) > 0 {
		found(i18n.M("audit.placings"))
	}
	return err
}

// sound reports whether the rules can take the tournament, which one from an archive might not.
func (t *loaded) sound() bool {
	if _, err := t.Plan().check(t.Board.Board); err != nil || !t.Started() {
		return err == nil && len(t.fixtures) == 0 && (t.Status.Upcoming() || t.Status == Cancelled)
	}
	outside := func(e bracket.Entrant) bool { return e < bracket.Nobody || int(e) > len(t.entrants) }
	for i, e := range t.entrants {
		if e.position != i+1 || e.Group < 0 {
			return false
		}
	}
	for _, f := range t.fixtures {
		if f.Stage < 1 || f.Stage > len(t.Stages) || len(f.Sides) < 2 || slices.ContainsFunc(f.Sides, outside) ||
			slices.ContainsFunc(f.Games, func(g fixture.Game) bool { return len(g.Finishes) != len(f.Sides) }) {
			return false
		}
	}
	starters := slices.DeleteFunc(entriesOf(t.entrants), func(e bracket.Entry) bool { return e.Late })
	return !t.Status.Upcoming() && len(t.StageRecords) == len(t.Stages) && bracket.Check(t.Stages, starters) == nil
}

func (t *loaded) gamesAreResults(f fixture.Fixture) (bool, error) {
	for _, g := range f.Games {
		r, err := result.LoadInTx(t.tx, t.Board.Board, g.Result)
		if refusal, err := apperr.Split(err); refusal != nil || err != nil {
			return false, err
		}
		if r.Status != result.Approved && r.Status != result.Pending || match.Sides(r.Seats) != len(g.Order) ||
			!reflect.DeepEqual(r.AsGame(g.Order, g.Through), g) {
			return false, nil
		}
	}
	return true, nil
}
