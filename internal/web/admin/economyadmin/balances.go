package economyadmin

import (
	"github.com/a-h/templ"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/economy/admin"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/components/economyui"
	"github.com/placar/placar/internal/web/request"
)

func balancePath(d economyui.View, player id.Player) string {
	return d.Path("/balances/" + adminui.Number(player))
}

func showBalances(v *request.Visit, d economyui.View) error {
	request, err := v.Query().Page(adminui.PerPage)
	if err != nil {
		return err
	}
	var holdings pagination.Of[admin.Holding]
	search := v.Query().Text("search")
	if search == "" {
		holdings, err = v.App.EconomyAdmin.Holdings(v.Context(), v.Actor, d.Slug, request)
	} else {
		holdings, err = searchBalances(d, v, community.MemberFilter{Search: search, Page: request})
	}
	if err != nil {
		return err
	}
	return v.Render(balancesPage(d, request, holdings, search != ""))
}

// searchBalances also finds members who hold nothing.
func searchBalances(d economyui.View, v *request.Visit, filter community.MemberFilter) (found pagination.Of[admin.Holding], err error) {
	members, err := v.App.Communities.Members(v.Context(), v.Actor, d.Slug, filter)
	for _, m := range members.Items {
		w, err := v.App.Economy.Wallet(v.Context(), v.Actor, d.Slug, community.Who{ID: m.ID})
		if err != nil {
			return found, err
		}
		found.Items = append(found.Items, admin.Holding{Player: m.Person, Balance: w.Balance})
	}
	found.More = members.More
	return found, err
}

func askToResetAll(v *request.Visit, d economyui.View) error {
	return v.Render(resetAllPage(d, request.Form{}))
}

func resetAll(v *request.Visit, d economyui.View) error {
	form, err := v.Form()
	if err != nil {
		return err
	}
	if err := v.App.EconomyAdmin.ResetAll(v.Once(), v.Actor, d.Slug, form.Get("reason")); err != nil {
		return v.Retry(form, err, func(form request.Form) templ.Component { return resetAllPage(d, form) })
	}
	return v.Done(d.Path("/balances"), i18n.M("web.economyadmin.reset_all_done"))
}
