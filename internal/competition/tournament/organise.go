package tournament

import (
	"cmp"
	"context"
	"slices"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/fixture"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/rules/bracket"
)

// An EntrantChange is what an organiser does to one entrant. A nil field changes nothing.
type EntrantChange struct {
	// Position moves it in the list, from one. That, Group and CheckedIn are for before the start.
	Position  *int
	Group     *string
	CheckedIn *bool
	// Withdrawn takes it off the list, or after the start withdraws it or lets it back in.
	Withdrawn *bool
	// Without takes a player off a team's roster, which that team's first player may do too.
	Without id.Player
	Later   fixture.Later
}

// ChangeEntrant changes one entrant.
func (s *Service) ChangeEntrant(ctx context.Context, by actor.Actor, ref Ref, which id.Entrant, c EntrantChange) (View, error) {
	right := community.Moderate
	if c.Without != 0 && c == (EntrantChange{Without: c.Without}) {
		right = community.Play
	}
	return s.change(ctx, by, ref, right, func(t *loaded) error {
		e, err := t.entrant(which)
		if err := cmp.Or(err, c.Later.Check(), t.require(t.Status != Cancelled)); err != nil {
			return err
		}
		if e.Players[0].ID != by.Player {
			if err := t.Board.Access.Require(community.Moderate); err != nil {
				return err
			}
		}
		if err := t.log("tournament_entrants"); err != nil {
			return err
		}
		switch {
		case c.Withdrawn != nil && *c.Withdrawn == e.Withdrawn(), c.Without != 0 && !e.Has(c.Without):
			return nil
		case c.Withdrawn != nil && !*c.Withdrawn:
			return t.reinstate(e, c.Later)
		case t.Status == Finished:
			return t.require(false)
		case c.Withdrawn != nil:
			return t.remove(e)
		case c.Without != 0:
			return t.removePlayer(e, c.Without)
		default:
			return t.place(e, c)
		}
	})
}

func (t *loaded) reinstate(e *Entrant, later fixture.Later) error {
	for _, p := range e.Players {
		m, err := t.Board.Access.FindOrAdd(t.tx, community.Who{ID: p.ID})
		if err != nil {
			return err
		}
		if t.entrantOf(p.ID) != nil {
			return apperr.Conflict("entered_twice").With("Name", m.Name)
		}
	}
	e.WithdrewIn, e.Disqualified = 0, false
	if err := t.saveEntrants(*e); err != nil {
		return err
	}
	return t.follow(bracket.Slot{}, later)
}

// place changes where an entrant stands before the start.
func (t *loaded) place(e *Entrant, c EntrantChange) (err error) {
	if t.Started() {
		return apperr.Conflict("tournament_drawn")
	}
	if e.CheckedIn = *cmp.Or(c.CheckedIn, &e.CheckedIn); c.Group != nil {
		if e.Group, err = bracket.ParseGroup(*c.Group); err != nil {
			return err
		}
		if e.Group > max(t.Stages[0].Groups, 1) {
			return apperr.Invalid("group_unknown").With("Group", bracket.GroupName(e.Group)).At("group")
		}
	}
	if c.Position == nil {
		return t.saveEntrants(*e)
	}
	if err := apperr.CheckRange("seed", *c.Position, 1, len(t.entrants)); err != nil {
		return err
	}
	others := slices.DeleteFunc(slices.Clone(t.entrants), func(other Entrant) bool { return other.ID == e.ID })
	t.Seeding = AsListed
	return t.reorder(slices.Insert(others, *c.Position-1, *e))
}

// RuleOnTie orders entrants of a stage's table whom nothing else separates, the best first.
func (s *Service) RuleOnTie(ctx context.Context, by actor.Actor, ref Ref, stage int, order []id.Entrant, later fixture.Later,
) (View, error) {
	return s.change(ctx, by, ref, community.Moderate, func(t *loaded) error {
		if err := cmp.Or(t.require(t.Status == Running || t.Status == Finished), later.Check(),
			apperr.CheckRange("stage", stage, 1, len(t.Stages)), apperr.CheckRange("order", len(order), 2, len(t.entrants))); err != nil {
			return err
		}
		seeds := make([]bracket.Entrant, len(order))
		for i, which := range order {
			e, err := t.entrant(which)
			if err != nil {
				return apperr.At("order", err)
			}
			seeds[i] = bracket.Entrant(e.position)
		}
		if !t.rules().State().Stages[stage-1].Level(seeds) {
			return apperr.Conflict("not_level").At("order")
		}
		record := &t.StageRecords[stage-1]
		record.TieOrder = append(slices.DeleteFunc(record.TieOrder, func(e bracket.Entrant) bool { return slices.Contains(seeds, e) }), seeds...)
		ruled := community.Event{Action: "tournament_tie_ruled", Board: t.Board.ID, Player: t.entrants[seeds[0]-1].Players[0].ID, Detail: t.Name}
		if err := t.Board.Access.Log(t.tx, ruled); err != nil {
			return err
		}
		return t.follow(bracket.Slot{Stage: stage}, later)
	})
}
