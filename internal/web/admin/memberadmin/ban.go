package memberadmin

import (
	"context"
	"net/url"

	"github.com/placar/placar/internal/community/membership"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/components/previewui"
	"github.com/placar/placar/internal/web/request"
)

func (s subject) banQuestion(consequence i18n.Message) adminui.Question {
	return adminui.Question{
		Ask: named(i18n.M("web.memberadmin.ban_ask"), s.Person), Consequence: consequence,
		Yes: i18n.M("web.memberadmin.ban"), Back: s.path(""),
	}
}

func askToBan(v *request.Visit, s subject) error {
	form := adminui.Filled(url.Values{})
	if !s.BannedUntil.IsZero() {
		form.Set("until", s.BannedUntil.In(s.In.Zone()).Format(request.LocalMinute))
	}
	return v.Render(banPage(s, form))
}

func ban(v *request.Visit, s subject) error {
	return v.Submit(func(form request.Form) error {
		until, err := form.Moment("until", s.In.Zone())
		if err != nil {
			return err
		}
		options := membership.BanOptions{Until: until, CancelResults: form.Checked("cancel_results")}
		if options.CancelResults {
			q := s.banQuestion(i18n.M("web.memberadmin.cancel_results_hint"))
			answered, err := previewui.Interpose(v, form, q, func(ctx context.Context) error {
				_, err := v.App.Memberships.Ban(ctx, v.Actor, s.In.Slug, s.ID, options)
				return err
			})
			if answered || err != nil {
				return err
			}
		}
		ban, err := v.App.Memberships.Ban(v.Once(), v.Actor, s.In.Slug, s.ID, options)
		if ban.Cancelled > 0 {
			return s.conclude(v, i18n.M("web.memberadmin.banned_cancelled").Count(ban.Cancelled), err)
		}
		return s.conclude(v, i18n.M("web.memberadmin.banned"), err)
	}, func(form request.Form) error {
		return v.RenderForm(form, banPage(s, form))
	})
}

func unban(v *request.Visit, s subject) error {
	_, err := v.App.Memberships.Unban(v.Context(), v.Actor, s.In.Slug, s.ID)
	return s.conclude(v, i18n.M("web.memberadmin.unbanned"), err)
}
