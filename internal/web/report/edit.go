package report

import (
	"context"
	"math"
	"net/url"
	"slices"
	"strconv"

	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/match"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/components/previewui"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/urls"
)

func openResult(v *request.Visit) (reportForm, error) {
	number, err := request.PathID[id.Result](v, "result")
	if err != nil {
		return reportForm{}, err
	}
	r, err := v.App.Results.Get(v.Context(), v.Actor, number)
	if err != nil {
		return reportForm{}, err
	}
	return reportForm{Board: r.Board, Editing: &r}, r.Allow(result.Edit)
}

func showEdit(v *request.Visit) error {
	s, err := openResult(v)
	if err != nil {
		return err
	}
	s.Language = v.Language
	s.fill(*s.Editing)
	return s.render(v)
}

func sendEdit(v *request.Visit) error {
	s, err := openResult(v)
	if err != nil {
		return err
	}
	return s.receive(v, func(ctx context.Context, form request.Form, draft result.Draft) error {
		revision, err := form.Int("revision", 0, 0, math.MaxInt32)
		if err != nil {
			return request.ErrUnreadable
		}
		edit := func(ctx context.Context, draft result.Draft) error {
			_, err := v.App.Results.Edit(ctx, v.Actor, result.Decision{Result: s.Editing.ID, Revision: revision}, draft)
			return err
		}
		q := adminui.Question{
			Ask: i18n.M("preview.ask.edit"), Consequence: i18n.M("web.report.resettles"),
			Yes: i18n.M("web.admin.save"), Back: urls.Result(s.Editing.ID),
		}
		if draft.Picture != nil {
			q.File = pictureField(i18n.M("web.report.picture_again"), true)
		}
		withoutPicture := draft // which moves nothing, and is slow to read
		withoutPicture.Picture = nil
		answered, err := previewui.Interpose(v, form, q, func(ctx context.Context) error { return edit(ctx, withoutPicture) })
		if answered || err != nil {
			return err
		}
		if err := edit(ctx, draft); err != nil {
			return err
		}
		return v.Done(urls.Result(s.Editing.ID), i18n.M("web.report.edited"))
	})
}

// fill writes a result into the form, so that sending it untouched changes nothing.
func (s *reportForm) fill(r result.Receipt) {
	s.Values = url.Values{
		"revision": {strconv.Itoa(r.Revision)}, "played_at": {s.localTime(r.At)}, "mode": {string(r.Mode)}, s.noteField(): {r.Note},
	}
	s.tick("neutral", r.Neutral)
	s.fillTags("", r.Tags)
	s.Set("sets", r.Sets)
	s.Set("shootout", r.ShootOut)
	if r.Board.Type.Together() {
		s.Set("outcome", string(r.Outcome(r.Seats[0])))
	}
	placed := needsPlaces(r)
	for i, seat := range r.Seats {
		s.seatPlayer(i, seat.Player)
		s.fillTags(seatField(i, ""), seat.Tags)
		s.Set(seatField(i, "team"), seat.Team)
		s.tick(seatField(i, "eliminated"), seat.Eliminated)
		if placed && seat.Place > 0 {
			s.Set(seatField(i, "place"), strconv.Itoa(seat.Place))
		}
		if seat.Monopolies > 0 {
			s.Set(seatField(i, "monopolies"), strconv.Itoa(seat.Monopolies))
		}
		s.tick(seatField(i, "forfeited"), seat.Forfeited)
		if seat.Score != nil && r.Sets == "" {
			s.Set(seatField(i, "score"), s.Board.TypeScore(s.Language, *seat.Score))
		}
	}
}

func (s reportForm) tick(name string, ticked bool) {
	if ticked {
		s.Set(name, "on")
	}
}

// needsPlaces reports whether nothing else in the form says how a result ended.
func needsPlaces(r result.Receipt) bool {
	if sets, _ := match.ParseSets(r.Sets); r.Sets != "" {
		return sets.Retired
	}
	return !r.Board.Type.Together() && !match.IsForfeit(r.Seats) && !placesFollowScores(r.Seats, r.Board.LowestWins())
}

// placesFollowScores tells when the form goes without places, which would
// otherwise overrule a corrected score.
func placesFollowScores(seats []result.Seat, lowestWins bool) bool {
	claims := make([]match.Claim, len(seats))
	for i, seat := range seats {
		claims[i] = match.Claim{Team: strconv.Itoa(seat.Side), Score: seat.Score}
	}
	finishes, err := match.Rank(claims, lowestWins)
	return err == nil && slices.EqualFunc(finishes, seats, func(f match.Finish, seat result.Seat) bool {
		return f.Place == seat.Place
	})
}
