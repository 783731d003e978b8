package economyadmin

import (
	"github.com/a-h/templ"

	"github.com/placar/placar/internal/door/web/admin"
	"github.com/placar/placar/internal/door/web/visit"
	"github.com/placar/placar/internal/feature/community"
	"github.com/placar/placar/internal/feature/id"
	"github.com/placar/placar/internal/feature/treasury"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/page"
)

func (d View) balancePath(player id.Player) string {
	return d.Path("/balances/" + admin.Number(player))
}

func showBalances(v *visit.Visit, d View) error {
	request, err := v.Query().Page(admin.PerPage)
	if err != nil {
		return err
	}
	var holdings page.Of[treasury.Holding]
	search := v.Query().Text("search")
	if search == "" {
		holdings, err = v.App.Treasury.Holdings(v.Context(), v.Actor, d.Slug, request)
	} else {
		holdings, err = d.search(v, community.MemberFilter{Search: search, Page: request})
	}
	if err != nil {
		return err
	}
	return v.Render(balancesPage(d, request, holdings, search != ""))
}

// search also finds members who hold nothing.
func (d View) search(v *visit.Visit, filter community.MemberFilter) (found page.Of[treasury.Holding], err error) {
	members, err := v.App.Communities.Members(v.Context(), v.Actor, d.Slug, filter)
	for _, m := range members.Items {
		w, err := v.App.Economy.Wallet(v.Context(), v.Actor, d.Slug, community.Who{ID: m.ID})
		if err != nil {
			return found, err
		}
		found.Items = append(found.Items, treasury.Holding{Player: m.Person, Balance: w.Balance})
	}
	found.More = members.More
	return found, err
}

func askToResetAll(v *visit.Visit, d View) error { return v.Render(resetAllPage(d, visit.Form{})) }

func resetAll(v *visit.Visit, d View) error {
	form, err := v.Form()
	if err != nil {
		return err
	}
	if err := v.App.Treasury.ResetAll(v.Once(form), v.Actor, d.Slug, form.Get("reason")); err != nil {
		return v.Retry(form, err, func(form visit.Form) templ.Component { return resetAllPage(d, form) })
	}
	return v.Done(d.Path("/balances"), i18n.M("web.economyadmin.reset_all_done"))
}
