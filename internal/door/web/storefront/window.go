package storefront

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"github.com/placar/placar/internal/door/web/link"
	"github.com/placar/placar/internal/door/web/ui"
	"github.com/placar/placar/internal/door/web/visit"
	"github.com/placar/placar/internal/feature/community"
	"github.com/placar/placar/internal/feature/id"
	"github.com/placar/placar/internal/feature/shop"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/money"
)

// A window is a shop as the visitor sees it.
type window struct {
	shop.Window
	// position is the visitor's best on the community's boards, or 0 if they are on none.
	position int
}

func readWindow(v *visit.Visit) (window, error) {
	w, err := v.App.Shop.Window(v.Context(), v.Actor, v.Community())
	if err != nil || w.Wallet == nil {
		return window{Window: w}, err
	}
	careers, err := v.App.Boards.Positions(v.Context(), v.Actor, w.Access.Slug, w.Wallet.Player.ID)
	best := 0
	for _, career := range careers {
		if position := career.Standings[0].Position; position > 0 && (best == 0 || position < best) {
			best = position
		}
	}
	return window{w, best}, err
}

func (w window) titled(ctx context.Context, title i18n.Message) ui.Page {
	return ui.Page{Title: ui.Say(ctx, title) + " · " + w.Access.Name}
}

func (w window) path() string { return link.Shop(w.Access.Slug) }

func (w window) pathOf(kind string, number int64) string {
	return w.path() + "/" + kind + "/" + strconv.FormatInt(number, 10)
}

// isOpen reports whether the visitor can spend.
func (w window) isOpen() bool { return w.Wallet != nil && w.Economy.Enabled }

// customer is the visitor as the boards show them, or would.
func (w window) customer(ctx context.Context) community.Person {
	if w.Wallet != nil {
		return w.Wallet.Player
	}
	return community.Person{Name: cmp.Or(visit.From(ctx).Viewer.Nickname, ui.Say(ctx, i18n.M("web.shop.your_name")))}
}

func (w window) wearing(ctx context.Context, p shop.Product) community.Person {
	person := w.customer(ctx)
	person.Look = p.On(person.Look)
	return person
}

func (w window) ware(product id.Product) (shop.Ware, bool) {
	if i := slices.IndexFunc(w.Wares, func(ware shop.Ware) bool { return ware.ID == product }); i >= 0 {
		return w.Wares[i], true
	}
	return shop.Ware{}, false
}

func (w window) owned() []shop.Item {
	return slices.DeleteFunc(slices.Clone(w.Items), func(i shop.Item) bool { return i.Status != shop.Owned })
}

func (w window) owns(product id.Product) bool {
	return slices.ContainsFunc(w.Items, func(i shop.Item) bool { return i.Status == shop.Owned && i.Product.ID == product })
}

func (w window) leads(a shop.Auction) bool {
	return w.Wallet != nil && a.Leader.ID == w.Wallet.Player.ID
}

// obstacle is why the visitor cannot buy a ware, if there is a reason to give.
func (w window) obstacle(ware shop.Ware) (i18n.Message, bool) {
	if ware.Obstacle != nil {
		return ware.Obstacle.Message, true
	}
	return w.shortfall(ware.Price)
}

func (w window) shortfall(price money.Amount) (i18n.Message, bool) {
	if w.Wallet == nil || w.Wallet.Balance >= price {
		return i18n.Message{}, false
	}
	return i18n.M("web.shop.short").Int("Amount", int(price-w.Wallet.Balance)), true
}

func (w window) prestigeObstacle() (i18n.Message, bool) {
	if slices.ContainsFunc(w.Auctions, w.leads) {
		return i18n.M("error.prestige_while_leading"), true
	}
	return w.shortfall(w.Economy.PrestigeMinimum)
}

// prestiged is the visitor at their next level.
func (w window) prestiged(ctx context.Context) community.Person {
	person := w.customer(ctx)
	person.Prestige++
	return person
}

// sum words an amount with the currency's name.
func (w window) sum(amount money.Amount) i18n.Message {
	return i18n.M("web.shop.sum").Int("Amount", int(amount)).With("Currency", ui.Isolate(w.Economy.Currency))
}

// plain writes an amount for a form's field.
func plain(amount money.Amount) string { return strconv.FormatInt(int64(amount), 10) }

// amountOf reads an amount that a form must have.
func amountOf(form visit.Form, name string) (money.Amount, error) {
	number, err := form.Int(name, 0, 1, int(money.Max))
	return money.Amount(number), cmp.Or(err, money.Amount(number).Check(name))
}

// figure writes a balance, with a true minus sign for a debt.
func figure(ctx context.Context, amount money.Amount) string {
	if amount < 0 {
		return ui.Signed(ctx, float64(amount), 0)
	}
	return ui.Count(ctx, int(amount))
}
