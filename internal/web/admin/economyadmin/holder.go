package economyadmin

import (
	"cmp"
	"net/url"

	"github.com/a-h/templ"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/components/economyui"
	"github.com/placar/placar/internal/web/components/ui"
	"github.com/placar/placar/internal/web/request"
)

// statementLines is the length of a page of a member's statement.
const statementLines = 10

// A holder is the member whom a page is about.
type holder struct {
	economyui.View
	Wallet currency.Wallet
}

func (h holder) who() community.Who { return community.Who{ID: h.Wallet.Player.ID} }

func (h holder) path(action string) string { return balancePath(h.View, h.Wallet.Player.ID) + action }

func (h holder) named(m i18n.Message) i18n.Message {
	return m.With("Name", ui.Isolate(h.Wallet.Player.Name))
}

func onHolder(handler func(*request.Visit, holder) error) economyui.Handler {
	return func(v *request.Visit, d economyui.View) error {
		player, err := request.PathID[id.Player](v, "player")
		if err != nil {
			return err
		}
		w, err := v.App.Economy.Wallet(v.Context(), v.Actor, d.Slug, community.Who{ID: player})
		if err != nil {
			return err
		}
		if w.Player.ID != player {
			// What was meant for a guest must not befall whom they have become.
			return apperr.Conflict("guest_merged").With("Name", w.Player.Name)
		}
		return handler(v, holder{d, w})
	}
}

func showHolder(v *request.Visit, h holder) error {
	return h.render(v, adminui.Filled(url.Values{"direction": {"give"}}))
}

func (h holder) render(v *request.Visit, form request.Form) error {
	request, err := v.Query().Page(statementLines)
	if err != nil {
		return err
	}
	lines, err := v.App.Economy.Statement(v.Context(), v.Actor, h.Slug, h.who(), request)
	if err != nil {
		return err
	}
	items, err := v.App.Shop.Items(v.Context(), v.Actor, h.Slug, h.who())
	if err != nil {
		return err
	}
	return v.RenderForm(form, holderPage(h, form, items, lines.Items, ui.Paging{Request: request, More: lines.More}))
}

func adjust(v *request.Visit, h holder) error {
	return v.Submit(func(form request.Form) error {
		r := economyui.Reader{Form: form}
		amount := r.Amount("amount")
		// The sign comes from the direction alone, so that a minus cannot turn it round.
		if err := cmp.Or(r.Err, amount.Check("amount")); err != nil {
			return err
		}
		change, done := amount, i18n.M("web.economyadmin.given")
		if form.Get("direction") == "take" {
			change, done = -amount, i18n.M("web.economyadmin.taken")
		}
		if _, err := v.App.EconomyAdmin.Adjust(v.Once(), v.Actor, h.Slug, h.who(), change, form.Get("reason")); err != nil {
			return err
		}
		return v.Done(h.path(""), h.named(done).Int("Amount", int(amount)).With("Currency", ui.Isolate(h.Economy.Currency)))
	}, func(form request.Form) error {
		return h.render(v, form)
	})
}

func (h holder) resetPage(form request.Form) templ.Component {
	return resetPage(h.View, form, adminui.Question{
		Ask: h.named(i18n.M("web.economyadmin.reset_ask")), Consequence: i18n.M("web.economyadmin.reset_consequence"),
		Yes: i18n.M("web.economyadmin.reset"), Back: h.path(""),
	})
}

func askToReset(v *request.Visit, h holder) error { return v.Render(h.resetPage(request.Form{})) }

func reset(v *request.Visit, h holder) error {
	form, err := v.Form()
	if err != nil {
		return err
	}
	if _, err := v.App.EconomyAdmin.Reset(v.Once(), v.Actor, h.Slug, h.who(), form.Get("reason")); err != nil {
		return v.Retry(form, err, h.resetPage)
	}
	return v.Done(h.path(""), h.named(i18n.M("web.economyadmin.reset_done")))
}
