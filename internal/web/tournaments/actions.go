package tournaments

import (
	"context"
	"net/http"
	"strconv"
	"strings"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/fixture"
	"github.com/placar/placar/internal/competition/tournament"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/components/previewui"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/urls"
)

// act is the handler of a button on the tournament's page. It goes back there, and says what was done or why not.
func act(work func(*request.Visit, request.Form) (done i18n.Message, err error)) request.Handler {
	return func(v *request.Visit) error {
		form, err := v.Form()
		if err != nil {
			return err
		}
		done, err := work(v, form)
		if refusal, ok := request.Refusal(err); ok && refusal.Kind == apperr.KindInvalid {
			return v.Done(urls.Tournament(refOf(v)), refusal.Message.Nest("Field", i18n.M("web.tournament.team")))
		}
		return adminui.Conclude(v, urls.Tournament(refOf(v)), done, err)
	}
}

func setStatus(v *request.Visit, form request.Form) (i18n.Message, error) {
	t, err := v.App.Tournaments.SetStatus(v.Context(), v.Actor, refOf(v), tournament.Status(form.Get("status")))
	return t.Status.News(), err
}

func cancel(v *request.Visit, _ request.Form) (i18n.Message, error) {
	_, err := v.App.Tournaments.SetStatus(v.Context(), v.Actor, refOf(v), tournament.Cancelled)
	return tournament.Cancelled.News(), err
}

func draw(v *request.Visit, _ request.Form) (i18n.Message, error) {
	_, err := v.App.Tournaments.Draw(v.Context(), v.Actor, refOf(v))
	return i18n.M("tournament.drawn"), err
}

func join(v *request.Visit, form request.Form) (i18n.Message, error) {
	t, err := v.App.Tournaments.SignUp(v.Context(), v.Actor, refOf(v), form.Get("team"))
	return t.Standing(v.Actor.Player), err
}

func checkIn(v *request.Visit, _ request.Form) (i18n.Message, error) {
	_, err := v.App.Tournaments.CheckIn(v.Context(), v.Actor, refOf(v))
	return i18n.M("tournament.checked_in"), err
}

func leave(v *request.Visit, _ request.Form) (i18n.Message, error) {
	_, err := v.App.Tournaments.Leave(v.Context(), v.Actor, refOf(v))
	return i18n.M("tournament.left"), err
}

func askToLeave(v *request.Visit) error {
	return ask(v, community.Play, adminui.Question{
		Ask: i18n.M("web.tournament.leave_ask"), Consequence: i18n.M("tournament.leave_hint"), Yes: i18n.M("tournament.leave"),
	})
}

func askToCancel(v *request.Visit) error {
	return ask(v, community.Moderate, adminui.Question{
		Ask: i18n.M("web.tournament.cancel_ask"), Consequence: i18n.M("tournament.cancel_hint"), Yes: i18n.M("web.tournament.cancel"),
	})
}

func ask(v *request.Visit, right community.Right, q adminui.Question) error {
	t, err := open(v, right)
	if err != nil {
		return err
	}
	q.Back = urls.Tournament(t.Ref())
	return v.Render(questionPage(t, q))
}

// correct does an operation that may change later fixtures. It first asks what becomes
// of those that have been played, and then shows what would move, if the form asks for that.
func correct(v *request.Visit, form request.Form, q adminui.Question, operation func(context.Context, fixture.Later) error) error {
	chosen := func(ctx context.Context) error { return operation(ctx, fixture.Later(form.Get("later"))) }
	answered, err := previewui.Interpose(v, form, q, chosen)
	if !answered && err == nil {
		err = chosen(v.Once())
	}
	if refusal, ok := apperr.From(err); ok && refusal.Is(tournament.ErrLaterPlayed) && !form.Checked("later") {
		return v.RenderStatus(http.StatusConflict, laterPage(form, refusal.Message, q.Back))
	}
	if answered || err != nil {
		return err
	}
	return v.Done(urls.Tournament(refOf(v)), i18n.M("tournament.corrected"))
}

func correctionQuestion(back string) adminui.Question {
	return adminui.Question{
		Ask: i18n.M("web.tournament.correct_ask"), Consequence: i18n.M("web.tournament.correct_hint"),
		Yes: i18n.M("web.admin.save"), Back: back,
	}
}

func ruleOnTie(v *request.Visit) error {
	form, err := v.Form()
	if err != nil {
		return err
	}
	var order []id.Entrant
	for field := range strings.FieldsSeq(form.Get("order")) {
		which, err := strconv.ParseInt(field, 10, 64)
		if err != nil {
			return request.ErrUnreadable
		}
		order = append(order, id.Entrant(which))
	}
	stage, _ := strconv.Atoi(form.Get("stage")) // which the operation checks
	back := urls.Tournament(refOf(v))
	err = correct(v, form, correctionQuestion(back), func(ctx context.Context, later fixture.Later) error {
		_, err := v.App.Tournaments.RuleOnTie(ctx, v.Actor, refOf(v), stage, order, later)
		return err
	})
	if err == nil {
		return nil
	}
	return adminui.Conclude(v, back, i18n.Message{}, err)
}
