package tournament

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/fixture"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/rules/match"
)

// draft makes a report into a result whose sides are the fixture's, in order. Named is as for result.Result.AsGame.
func (t *loaded) draft(f *fixture.Fixture, r Report) (d result.Draft, named int, err error) {
	if err := t.name(); err != nil {
		return d, 0, err
	}
	sides := t.sidesOf(f.Sides)
	if r.WinningSide, err = r.winningSide(sides); err != nil {
		return d, 0, err
	}
	claims, named, err := r.claims(len(sides), t.Board.Board, t.Stages[f.Stage-1].Format.Knockout())
	if err != nil {
		return d, 0, err
	}
	d = result.Draft{
		PlayedAt: r.PlayedAt, Neutral: r.Neutral, Sets: r.Sets, ShootOut: r.ShootOut, Note: r.Note, Tags: r.Tags, Channel: r.Channel,
	}
	for side, e := range sides {
		lineup, err := t.lineup(e, append(r.Lineups, make([][]community.Who, len(sides))...)[side])
		if err != nil {
			return d, 0, apperr.At(fmt.Sprintf("lineups[%d]", side), err)
		}
		if claims[side].Team = e.Team; len(lineup) > 1 {
			claims[side].Team, d.Mode = cmp.Or(e.Team, strconv.Itoa(side+1)), result.Teams
		}
		for _, who := range lineup {
			d.Seats = append(d.Seats, result.DraftSeat{
				Who: who, Claim: claims[side], Eliminated: r.automatic && side+1 != r.WinningSide, Told: r.automatic,
			})
		}
	}
	return d, named, nil
}

// lineup gives who plays for an entrant. Only a referee can name someone who is not on its roster.
func (t *loaded) lineup(e Entrant, named []community.Who) (lineup []community.Who, err error) {
	a := t.Board.Access
	if len(named) == 0 {
		// A player who reports is taken to have played.
		players := playersOf(e)
		if i := slices.Index(players, a.Actor.Player); i > 0 && !a.May(community.ApproveAny) {
			players = slices.Insert(slices.Delete(players, i, i+1), 0, a.Actor.Player)
		}
		if t.InTeams() {
			players = players[:min(len(players), t.TeamSize)]
		}
		for _, p := range players {
			lineup = append(lineup, community.Who{ID: p})
		}
		return lineup, nil
	}
	if a.May(community.ApproveAny) {
		return named, nil
	}
	for _, who := range named {
		m, err := a.Find(t.tx, who)
		if err != nil {
			return nil, err
		}
		if !e.Has(m.ID) {
			return nil, apperr.Forbidden("not_on_roster").With("Name", m.Name).With("Team", e.Name())
		}
	}
	return named, nil
}

// winningSide finds the side that Winner names: by its own name, or else by that of one of its players.
func (r Report) winningSide(sides []Entrant) (int, error) {
	if r.Winner == "" {
		return r.WinningSide, apperr.CheckRange("winner", r.WinningSide, 0, len(sides))
	}
	key := text.Key(r.Winner)
	for _, fits := range []func(Entrant) bool{
		func(e Entrant) bool { return text.Key(e.Name()) == key },
		func(e Entrant) bool {
			return slices.ContainsFunc(e.Players, func(p community.Person) bool { return text.Key(p.Name) == key || text.Key(p.Nickname) == key })
		},
	} {
		if i := slices.IndexFunc(sides, fits); i >= 0 && slices.ContainsFunc(sides[i+1:], fits) {
			return 0, apperr.Invalid("name_ambiguous").With("Name", text.Quote(r.Winner)).At("winner")
		} else if i >= 0 {
			return i + 1, nil
		}
	}
	return 0, apperr.Invalid("winner_not_in_fixture").With("Name", text.Quote(r.Winner)).With("Sides", Versus(sides)).At("winner")
}

// claims says how each side ended.
func (r Report) claims(sides int, b board.Board, knockout bool) (claims []match.Claim, named int, err error) {
	for field, count := range map[string]int{
		"scores": len(r.Scores), "places": len(r.Places), "forfeited": len(r.Forfeited), "lineups": len(r.Lineups),
	} {
		if count != 0 && count != sides {
			return nil, 0, apperr.Invalid("one_for_each_side").With("Field", field).Int("Sides", sides).Int("Given", count).At(field)
		}
	}
	claims = make([]match.Claim, sides)
	for i := range r.Scores {
		claims[i].Score = &r.Scores[i]
	}
	for i, place := range r.Places {
		if claims[i].Place = place; place < 1 {
			return nil, 0, apperr.OutOfRange("places", 1, sides)
		}
	}
	for i, forfeited := range r.Forfeited {
		claims[i].Forfeited = forfeited
	}
	switch told := len(r.Scores)+len(r.Places) > 0; {
	case told && (r.WinningSide != 0 || r.Draw):
		named, err = r.agreeWith(claims, b, knockout)
		return claims, named, err
	case r.Draw || r.WinningSide != 0:
		for i := range claims {
			if claims[i].Place = 2; r.Draw || i+1 == r.WinningSide {
				claims[i].Place = 1
			}
		}
		return claims, r.WinningSide, nil
	case told || r.Sets != "" || slices.Contains(r.Forfeited, true):
		return claims, 0, nil
	default:
		return nil, 0, apperr.Invalid("outcome_missing").At("scores")
	}
}

// agreeWith refuses a winner or a draw that the scores or the places contradict. It gives a winner who is named for a draw.
func (r Report) agreeWith(claims []match.Claim, b board.Board, knockout bool) (named int, err error) {
	finishes, err := match.Rank(claims, b.LowestWins())
	if err != nil {
		return 0, err
	}
	level := match.Last(finishes) == 1
	goals, _ := match.ParseShootOut(r.ShootOut) // which the result refuses
	switch {
	case r.Draw && !level, r.WinningSide != 0 && finishes[r.WinningSide-1].Place != 1,
		r.WinningSide != 0 && goals != match.ShootOut{} && goals.Winner()+1 != r.WinningSide:
		return 0, apperr.Invalid("winner_contradicts_score").At("winner")
	case level && r.WinningSide != 0 && !knockout:
		return 0, apperr.Invalid("winner_of_a_draw").At("winner")
	default:
		return r.WinningSide, nil
	}
}

// atReport moves a refusal of a seat's score to the field that a report has for it.
func atReport(err error) error {
	if refusal, ok := apperr.From(err); ok && strings.HasSuffix(refusal.Field, ".score") {
		return refusal.At("scores")
	}
	return err
}
