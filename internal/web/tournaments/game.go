package tournaments

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/fixture"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/competition/tournament"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/score"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/components/ui"
)

// drawn is the choice of a winner for a draw. The others are sides, from one.
const drawn = "draw"

func sideField(name string, side int) string { return fmt.Sprintf("%s[%d]", name, side) }

func (s fixtureForm) isHeat() bool { return len(s.Fixture.Sides) > 2 }

func (s fixtureForm) isKnockout() bool { return s.Of.Stages[s.Fixture.Stage-1].Format.Knockout() }

// report reads the form of a game.
func (s fixtureForm) report() (r tournament.Report, err error) {
	r = tournament.Report{
		Draw: s.Get("winner") == drawn, Sets: s.Text("sets"), ShootOut: s.Text("shootout"), Seen: s.Terms(), Game: s.Game,
	}
	r.WinningSide, _ = strconv.Atoi(s.Get("winner"))
	if s.Game == 0 {
		r.Game, _ = strconv.Atoi(s.Get("game"))
	}
	for _, f := range s.Of.Board.AskedTags().OfResult() {
		if value := s.Text("tags." + f.Name); value != "" {
			if r.Tags == nil {
				r.Tags = map[string]string{}
			}
			r.Tags[f.Name] = value
		}
	}
	for side := range s.Fixture.Sides {
		var lineup []community.Who
		for name := range strings.SplitSeq(s.Get(sideField("lineups", side)), ",") {
			if name = strings.TrimSpace(name); name != "" {
				lineup = append(lineup, community.Who{Name: name})
			}
		}
		r.Lineups, r.Forfeited = append(r.Lineups, lineup), append(r.Forfeited, s.Checked(sideField("forfeited", side)))
	}
	r.Scores, err = ofEachSide(s, "scores", func(field string) (score.Score, error) {
		value, err := s.Of.Board.ParseScore(s.Language, s.Text(field))
		return value, apperr.At(field, err)
	})
	if err != nil {
		return r, err
	}
	r.Places, err = ofEachSide(s, "places", func(field string) (int, error) { return s.Int(field, 0, 1, len(s.Fixture.Sides)) })
	return r, err
}

// ofEachSide reads fields that are filled in for every side, or for none.
func ofEachSide[T any](s fixtureForm, name string, read func(field string) (T, error)) (values []T, err error) {
	var blank string
	for side := range s.Fixture.Sides {
		field := sideField(name, side)
		if s.Text(field) == "" {
			blank = field
			continue
		}
		value, err := read(field)
		if err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	if values != nil && blank != "" {
		return nil, apperr.Invalid("side_left_blank").At(blank)
	}
	return values, nil
}

// fill writes a game into the form. Where scores say who won, no winner is chosen, so that they can be corrected alone.
func (s fixtureForm) fill(g fixture.Game, r result.Result) {
	for _, t := range r.Tags {
		s.Set("tags."+t.Name, t.Value)
	}
	// Sets and a shoot-out are from the view of the result's first side, and the form's are from the fixture's.
	if g.Order[0] == 0 {
		s.Set("sets", r.Sets)
		s.Set("shootout", r.ShootOut)
	}
	for side, finish := range g.Finishes {
		switch {
		case g.Forfeit():
			s.Set(sideField("forfeited", side), adminui.Tick(finish.Forfeited))
		case s.Get("sets") != "":
		case finish.Score != nil:
			s.Set(sideField("scores", side), s.Of.Board.TypeScore(s.Language, *finish.Score))
		case s.isHeat():
			s.Set(sideField("places", side), strconv.Itoa(finish.Place))
		case g.Drawn():
			s.Set("winner", drawn)
		default:
			s.Set("winner", strconv.Itoa(g.Winner()))
		}
	}
	if g.Through != 0 && s.Get("shootout") == "" {
		s.Set("winner", strconv.Itoa(g.Through))
	}
}

// gameFields lists the fields that show a refusal themselves.
func (s fixtureForm) gameFields() []string {
	fields := []string{"winner", "sets", "shootout", "venue", "starts_at", "deadline"}
	for side := range s.Fixture.Sides {
		fields = append(fields, sideField("scores", side), sideField("places", side), sideField("lineups", side))
	}
	return fields
}

func (s fixtureForm) winners(ctx context.Context) (choices []ui.Choice) {
	for side, e := range s.sides() {
		choices = append(choices, ui.Choice{Value: strconv.Itoa(side + 1), Label: e.Name()})
	}
	if !s.isKnockout() {
		choices = append(choices, ui.Choice{Value: drawn, Label: ui.Say(ctx, i18n.M("tournament.drawn_game"))})
	}
	return choices
}

// needsMore reports whether a folded field is filled in.
func (s fixtureForm) needsMore() bool {
	for name := range s.Values {
		if s.Text(name) != "" && (name == "shootout" || strings.HasPrefix(name, "forfeited") || strings.HasPrefix(name, "lineups")) {
			return true
		}
	}
	return false
}
