package tournaments

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"strconv"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/fixture"
	"github.com/placar/placar/internal/competition/tournament"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/urls"
)

// A fixtureForm is a fixture, with what was typed about it.
type fixtureForm struct {
	request.Form
	Of      tournament.View
	Fixture tournament.Fixture
	// Game is the number of the one that is being corrected, or zero.
	Game int
}

func openFixture(v *request.Visit, right community.Right) (s fixtureForm, err error) {
	which, err := request.PathID[id.Fixture](v, "fixture")
	if err != nil {
		return s, err
	}
	if s.Of, err = open(v, right); err != nil {
		return s, err
	}
	s.Form = request.Form{Values: url.Values{}, Language: v.Language}
	s.Fixture, err = s.Of.Fixture(which)
	return s, err
}

func (s fixtureForm) path() string { return urls.Fixture(s.Of.Ref(), s.Fixture.ID) }

func (s fixtureForm) sides() []tournament.Entrant { return s.Of.Sides(s.Fixture) }

func showFixture(v *request.Visit) error {
	s, err := openFixture(v, community.See)
	if err != nil {
		return err
	}
	return s.render(v)
}

func (s fixtureForm) render(v *request.Visit) error {
	if zone := s.Of.Board.Access.Zone(); !s.Has("venue") {
		s.Set("venue", s.Fixture.Venue)
		s.Set("starts_at", localMinute(s.Fixture.StartsAt, zone))
		s.Set("deadline", localMinute(s.Fixture.Deadline, zone))
	}
	return v.RenderForm(s.Form, fixturePage(s))
}

func localMinute(at time.Time, zone *time.Location) string {
	if at.IsZero() {
		return ""
	}
	return at.In(zone).Format(request.LocalMinute)
}

// onFixture is the handler of a form about a fixture, whose work answers unless it is refused.
func onFixture(work func(*request.Visit, fixtureForm) error) request.Handler {
	return func(v *request.Visit) error {
		s, err := openFixture(v, community.Play)
		if err != nil {
			return err
		}
		return v.Submit(func(form request.Form) error {
			s.Form = form
			return work(v, s)
		}, func(form request.Form) error {
			s.Form = form
			return s.render(v)
		})
	}
}

func reportGame(v *request.Visit, s fixtureForm) error {
	report, err := s.report()
	if err != nil {
		return err
	}
	r, err := v.App.Tournaments.Report(v.Once(), v.Actor, s.Of.Ref(), s.Fixture.ID, report)
	if errors.Is(err, tournament.ErrLaterPlayed) && s.Of.MayOrganise() {
		return correct(v, s.Form, correctionQuestion(s.path()), func(ctx context.Context, later fixture.Later) error {
			report.Later = later
			_, err := v.App.Tournaments.Report(ctx, v.Actor, s.Of.Ref(), s.Fixture.ID, report)
			return err
		})
	}
	if err != nil {
		return err
	}
	return v.Done(urls.Tournament(s.Of.Ref()), i18n.M("web.report.done_"+string(r.Status)))
}

func schedule(v *request.Visit, s fixtureForm) error {
	zone := s.Of.Board.Access.Zone()
	startsAt, errStart := s.Moment("starts_at", zone)
	deadline, errDeadline := s.Moment("deadline", zone)
	if err := cmp.Or(errStart, errDeadline); err != nil {
		return err
	}
	to := fixture.Schedule{StartsAt: startsAt, Deadline: deadline, Venue: s.Get("venue")}
	if _, err := v.App.Tournaments.Schedule(v.Context(), v.Actor, s.Of.Ref(), s.Fixture.ID, to); err != nil {
		return err
	}
	return v.Done(s.path(), i18n.M("web.tournament.saved"))
}

func arrive(v *request.Visit, s fixtureForm) error {
	if _, err := v.App.Tournaments.Arrive(v.Context(), v.Actor, s.Of.Ref(), s.Fixture.ID); err != nil {
		return err
	}
	return v.Done(s.path(), i18n.M("tournament.arrived"))
}

func count(v *request.Visit, s fixtureForm) error {
	game, err := request.FormID[id.Result](s.Form, "result")
	if err != nil {
		return err
	}
	if _, err := v.App.Tournaments.Count(v.Context(), v.Actor, s.Of.Ref(), s.Fixture.ID, game); err != nil {
		return err
	}
	return v.Done(urls.Tournament(s.Of.Ref()), i18n.M("tournament.counted"))
}

func openGame(v *request.Visit) (s fixtureForm, err error) {
	if s, err = openFixture(v, community.Moderate); err != nil {
		return s, err
	}
	if s.Game, _ = strconv.Atoi(v.Request.PathValue("game")); s.Game < 1 || s.Game > len(s.Fixture.Games) {
		return s, apperr.NotFound("fixture_not_played")
	}
	return s, nil
}

func showGame(v *request.Visit) error {
	s, err := openGame(v)
	if err != nil {
		return err
	}
	game := s.Fixture.Games[s.Game-1]
	r, err := v.App.Results.Get(v.Context(), v.Actor, game.Result)
	if err != nil {
		return err
	}
	s.fill(game, r.Result)
	return v.Render(gamePage(s))
}

func changeGame(v *request.Visit) error {
	s, err := openGame(v)
	if err != nil {
		return err
	}
	return v.Submit(func(form request.Form) (err error) {
		s.Form = form
		report, change := tournament.Report{Game: s.Game, Seen: form.Terms()}, v.App.Tournaments.Undo
		if !form.Checked("undo") {
			if report, err = s.report(); err != nil {
				return err
			}
			change = v.App.Tournaments.Correct
		}
		return correct(v, form, correctionQuestion(s.path()), func(ctx context.Context, later fixture.Later) error {
			report.Later = later
			_, err := change(ctx, v.Actor, s.Of.Ref(), s.Fixture.ID, report)
			return err
		})
	}, func(form request.Form) error {
		s.Form = form
		return v.RenderForm(form, gamePage(s))
	})
}
