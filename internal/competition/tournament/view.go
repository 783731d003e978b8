package tournament

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/fixture"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/terms"
	"github.com/placar/placar/internal/rules/bracket"
	"github.com/placar/placar/internal/rules/money"
)

// A View is a tournament as it stands, for one reader.
type View struct {
	Tournament
	// Entrants are in order of seed. Before the start they are those who would play, and Others are absent or waiting.
	Entrants, Others []Entrant
	// State and Fixtures are, before the start, those of the draw as it would be. If there can be none, Obstacle says why.
	State    bracket.State
	Fixtures []Fixture
	Obstacle *apperr.Error
	Awards   []Award
}

// A Fixture is one of a view's.
type Fixture struct {
	bracket.Fixture
	fixture.Plan
}

// Terms digests who plays, for a form that reports the fixture.
func (f Fixture) Terms() terms.Digest { return terms.Of(f.Sides) }

// TakesGame reports whether a game of it can be reported.
func (f Fixture) TakesGame() bool { return f.Status == bracket.Ready || f.Kept && len(f.Games) == 0 }

// NextGame is the number of the game that would be reported now.
func (f Fixture) NextGame() int {
	if _, waits := f.Pending(); waits {
		return len(f.Games)
	}
	return len(f.Games) + 1
}

func (s *Service) view(t *loaded) (v View, err error) {
	if err := t.name(); err != nil {
		return v, err
	}
	v = View{Tournament: t.Tournament, Entrants: t.entrants}
	rules := t.rules()
	if !t.Started() {
		if v.Entrants, err = s.seeded(t); err != nil {
			return v, err
		}
		rules.Entries, rules.StageRecords = entriesOf(v.Entrants), make([]bracket.StageRecord, len(t.Stages))
		v.Others = t.leftOut(v.Entrants)
		if v.Obstacle, err = apperr.Split(bracket.Check(t.Stages, rules.Entries)); v.Obstacle != nil || err != nil {
			return v, err
		}
		if first := rules.State().Current(); first.NextRound != 0 {
			rules.Add(rules.Draw(first))
		}
	}
	plans := make(map[bracket.Slot]fixture.Plan, len(t.fixtures))
	for _, f := range t.fixtures {
		plans[f.Slot] = f.Plan
	}
	v.State = rules.State()
	for _, f := range v.State.Fixtures() {
		v.Fixtures = append(v.Fixtures, Fixture{f, plans[f.Slot]})
	}
	v.Awards, err = t.awardsDue(v.State.Placings)
	return v, err
}

// Get reads a tournament.
func (s *Service) Get(ctx context.Context, by actor.Actor, ref Ref) (View, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (View, error) {
		which, _, err := locate(tx, by, ref, community.See)
		if err != nil {
			return View{}, err
		}
		return s.viewByID(tx, by, which)
	})
}

// GetByID is Get for a tournament that a row names.
func (s *Service) GetByID(ctx context.Context, by actor.Actor, which id.Tournament) (View, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (View, error) { return s.viewByID(tx, by, which) })
}

// GetByFixture is Get for the tournament of a fixture.
func (s *Service) GetByFixture(ctx context.Context, by actor.Actor, which id.Fixture) (View, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (View, error) {
		f, _, err := fixture.ByID(tx, which)
		if err != nil || f.Tournament == 0 {
			return View{}, cmp.Or(err, error(ErrNoFixture))
		}
		return s.viewByID(tx, by, f.Tournament)
	})
}

func (s *Service) viewByID(tx *db.Tx, by actor.Actor, which id.Tournament) (View, error) {
	t, err := openByID(tx, by, which)
	if err != nil {
		return View{}, db.Missing(err, ErrUnknown.With("Slug", strconv.FormatInt(int64(which), 10)))
	}
	return s.view(t)
}

// Entrant gives the entrant of a seed, or the zero one while that is unknown.
func (v View) Entrant(seed bracket.Entrant) Entrant {
	if !seed.Known() {
		return Entrant{}
	}
	return v.Entrants[seed-1]
}

// Sides gives a fixture's entrants, with the zero one for any that is unknown.
func (v View) Sides(f Fixture) []Entrant {
	sides := make([]Entrant, len(f.Sides))
	for i, seed := range f.Sides {
		sides[i] = v.Entrant(seed)
	}
	return sides
}

// Fixture finds one of its fixtures.
func (v View) Fixture(which id.Fixture) (Fixture, error) {
	if i := slices.IndexFunc(v.Fixtures, func(f Fixture) bool { return f.ID == which }); i >= 0 && which != 0 {
		return v.Fixtures[i], nil
	}
	return Fixture{}, ErrNoFixture
}

// RoundName names a fixture's round.
func (v View) RoundName(f Fixture) i18n.Message { return v.State.Stages[f.Stage-1].RoundName(f.Slot) }

// Own gives the entrant for whom a player is listed, and its seed, which is zero for one who is absent or waiting.
func (v View) Own(player id.Player) (e Entrant, seed bracket.Entrant) {
	for i, other := range slices.Concat(v.Entrants, v.Others) {
		if other.Has(player) && (e.ID == 0 || e.Withdrawn()) {
			if e, seed = other, bracket.Entrant(i+1); i >= len(v.Entrants) {
				seed = 0
			}
		}
	}
	return e, seed
}

// Upcoming gives the fixtures that a player has yet to play, the next first.
func (v View) Upcoming(player id.Player) []Fixture {
	_, seed := v.Own(player)
	if seed == 0 || v.Status != Running {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(v.Fixtures), func(f Fixture) bool { return !f.Open() || !f.Has(seed) })
}

// MayReport reports whether the reader could report a fixture's next game.
func (v View) MayReport(f Fixture) bool {
	a := v.Board.Access
	plays := !v.Automatic && slices.ContainsFunc(v.Sides(f), func(e Entrant) bool { return e.Has(a.Actor.Player) })
	return v.Started() && v.Status != Cancelled && f.TakesGame() && (a.May(community.ApproveAny) || plays && a.May(community.Play))
}

// TakesSignUps reports whether a member could sign up now.
func (v View) TakesSignUps() bool {
	return v.Status == Open || v.Status == CheckIn || v.Status == Running && len(v.Entrants) < v.Places() && v.State.Stages[0].TakesLateEntry()
}

// AwaitsDraw reports whether the next round or stage waits for the organiser.
func (v View) AwaitsDraw() bool {
	return v.Status == Running && v.Hold && (v.State.Current().Held || v.State.Current().NextRound != 0)
}

// Score writes a fixture's scores, or those of a series, as "2–1". It is empty where it has none.
func (v View) Score(l i18n.Language, f Fixture) string {
	var scores []string
	for _, finish := range f.Outcome.Finishes {
		if finish.Score != nil {
			scores = append(scores, v.Board.ShowScore(l, *finish.Score))
		}
	}
	return strings.Join(scores, "–")
}

// Mark is what stands beside a side's name: its score, or else its place in a heat, or a sign of a forfeit or a draw.
func (v View) Mark(l i18n.Language, f Fixture, side int) string {
	if len(f.Outcome.Finishes) == 0 {
		return ""
	}
	switch finish := f.Outcome.Finishes[side]; {
	case finish.Forfeited:
		return l.Say(i18n.M("tournament.mark.forfeit"))
	case len(f.Sides) > 2:
		return l.Say(i18n.M("tournament.mark.place").Int("Place", finish.Place))
	case finish.Score != nil:
		return v.Board.ShowScore(l, *finish.Score)
	case f.Outcome.Drawn():
		return "½"
	default:
		return ""
	}
}

// PaidTo is what an entrant's players have been paid together.
func (v View) PaidTo(e Entrant) (paid money.Amount) {
	for _, a := range v.Awards {
		if a.Entrant == e.ID {
			paid += a.Amount
		}
	}
	return paid
}

// Standing tells a player where their entry stands.
func (v View) Standing(player id.Player) i18n.Message {
	switch own, seed := v.Own(player); {
	case v.Status == CheckIn && !own.CheckedIn:
		return i18n.M("tournament.own.absent")
	case seed == 0:
		return i18n.M("tournament.own.waiting")
	default:
		return i18n.M("tournament.own.entered")
	}
}
