package game

import (
	"cmp"
	"errors"

	"github.com/placar/placar/internal/pets/collection"
	"github.com/placar/placar/internal/pets/market"
	"github.com/placar/placar/internal/pets/wallet"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/money"
	"github.com/placar/placar/internal/web/request"
)

const listingsPerPage = 24

func showMarket(v *request.Visit) error {
	form := v.Query()
	page, found, err := browse(v, form)
	if errors.Is(err, wallet.ErrOff) || errors.Is(err, wallet.ErrTradingOff) {
		return err
	}
	if err := form.Refuse(err); err != nil {
		return err
	}
	return v.RenderForm(form, marketPage(form, page, found))
}

func browse(v *request.Visit, form request.Form) (page pagination.Request, found pagination.Of[collection.Bew], err error) {
	filter, err := readFilter(form)
	if err != nil {
		return filter.Page, found, err
	}
	found, err = v.App.Market.Browse(v.Context(), filter)
	return filter.Page, found, err
}

func readFilter(form request.Form) (market.Filter, error) {
	request, errPage := form.Page(listingsPerPage)
	rank, errRank := form.Int("min_rank", 0, 0, bew.MaxRank)
	price, errPrice := form.Int("max_price", 0, 1, int(money.Max))
	return market.Filter{
		Race: form.Get("race"), Type: form.Get("type"), Skill: form.Get("skill"), MinRank: rank, MaxPrice: money.Amount(price),
		Order: market.Order(form.Get("order")), Page: request,
	}, cmp.Or(errPage, errRank, errPrice)
}
