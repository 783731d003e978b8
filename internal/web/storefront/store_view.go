package storefront

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/economy/shop"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/money"
	"github.com/placar/placar/internal/web/components/ui"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/urls"
)

// A storeView is a shop as the visitor sees it.
type storeView struct {
	shop.Storefront
	// position is the visitor's best on the community's boards, or 0 if they are on none.
	position int
}

func readStoreView(v *request.Visit) (storeView, error) {
	w, err := v.App.Shop.Storefront(v.Context(), v.Actor, v.Community())
	if err != nil || w.Wallet == nil {
		return storeView{Storefront: w}, err
	}
	careers, err := v.App.Boards.Positions(v.Context(), v.Actor, w.Access.Slug, w.Wallet.Player.ID)
	best := 0
	for _, career := range careers {
		if position := career.Standings[0].Position; position > 0 && (best == 0 || position < best) {
			best = position
		}
	}
	return storeView{w, best}, err
}

func (w storeView) titled(ctx context.Context, title i18n.Message) ui.Page {
	return ui.Page{Title: ui.Say(ctx, title) + " · " + w.Access.Name}
}

func (w storeView) path() string { return urls.Shop(w.Access.Slug) }

func (w storeView) pathOf(kind string, number int64) string {
	return w.path() + "/" + kind + "/" + strconv.FormatInt(number, 10)
}

// isOpen reports whether the visitor can spend.
func (w storeView) isOpen() bool { return w.Wallet != nil && w.Economy.Enabled }

// customer is the visitor as the boards show them, or would.
func (w storeView) customer(ctx context.Context) community.Person {
	if w.Wallet != nil {
		return w.Wallet.Player
	}
	return community.Person{Name: cmp.Or(request.From(ctx).Viewer.Nickname, ui.Say(ctx, i18n.M("web.shop.your_name")))}
}

func (w storeView) wearing(ctx context.Context, p shop.Product) community.Person {
	person := w.customer(ctx)
	person.Look = p.ApplyTo(person.Look)
	return person
}

func (w storeView) shownProduct(product id.Product) (shop.ShownProduct, bool) {
	if i := slices.IndexFunc(w.Products, func(shown shop.ShownProduct) bool { return shown.ID == product }); i >= 0 {
		return w.Products[i], true
	}
	return shop.ShownProduct{}, false
}

func (w storeView) owned() []shop.Item {
	return slices.DeleteFunc(slices.Clone(w.Items), func(i shop.Item) bool { return i.Status != shop.Owned })
}

func (w storeView) owns(product id.Product) bool {
	return slices.ContainsFunc(w.Items, func(i shop.Item) bool { return i.Status == shop.Owned && i.Product.ID == product })
}

func (w storeView) leads(a shop.Auction) bool {
	return w.Wallet != nil && a.Leader.ID == w.Wallet.Player.ID
}

// obstacle is why the visitor cannot buy a product, if there is a reason to give.
func (w storeView) obstacle(shown shop.ShownProduct) (i18n.Message, bool) {
	if shown.Obstacle != nil {
		return shown.Obstacle.Message, true
	}
	return w.shortfall(shown.Price)
}

func (w storeView) shortfall(price money.Amount) (i18n.Message, bool) {
	if w.Wallet == nil || w.Wallet.Balance >= price {
		return i18n.Message{}, false
	}
	return i18n.M("web.shop.short").Int("Amount", int(price-w.Wallet.Balance)), true
}

func (w storeView) prestigeObstacle() (i18n.Message, bool) {
	if slices.ContainsFunc(w.Auctions, w.leads) {
		return i18n.M("error.prestige_while_leading"), true
	}
	return w.shortfall(w.Economy.PrestigeMinimum)
}

// prestiged is the visitor at their next level.
func (w storeView) prestiged(ctx context.Context) community.Person {
	person := w.customer(ctx)
	person.Prestige++
	return person
}

// sum formats an amount with the currency's name.
func (w storeView) sum(amount money.Amount) i18n.Message {
	return i18n.M("web.shop.sum").Int("Amount", int(amount)).With("Currency", ui.Isolate(w.Economy.Currency))
}

// plain writes an amount for a form's field.
func plain(amount money.Amount) string { return strconv.FormatInt(int64(amount), 10) }

// amountOf reads an amount that a form must have.
func amountOf(form request.Form, name string) (money.Amount, error) {
	number, err := form.Int(name, 0, 1, int(money.Max))
	return money.Amount(number), cmp.Or(err, money.Amount(number).Check(name))
}
