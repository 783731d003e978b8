package admin_test

import (
	"fmt"
	"net/http"
	"sync/atomic"
	"testing"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/economy/shop"
	"github.com/placar/placar/internal/pets/billing"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/standing"
	"github.com/placar/placar/internal/site/settings"
	"github.com/placar/placar/internal/web/webtest"
	. "github.com/placar/placar/test/apptest"
)

// Another server saves a change after a form has been read, just as its write is about to begin.
func TestAFormOfSettingsIsCheckedInsideItsWrite(t *testing.T) {
	Each(t, func(t *testing.T, other *Site) {
		beginWrite := "BEGIN IMMEDIATE"
		if db.IsPostgres(other.Location) {
			beginWrite = "BEGIN"
		}
		var meanwhile atomic.Pointer[func() error]
		s := OpenWith(t, db.Options{Location: other.Location, Before: func(statement string) error {
			if statement != beginWrite {
				return nil
			}
			if change := meanwhile.Swap(nil); change != nil {
				return (*change)()
			}
			return nil
		}}, other.Clock)
		ctx, by := t.Context(), other.Operator
		ladder := other.Board("club/ladder", standing.Elo, board.Settings{})
		other.Launch("club", nil)
		fox := other.Product("club", shop.Emoji, "🦊", shop.Offer{Price: 30})
		_, token := other.SignUp("Olga", "")
		Check(t, other.Accounts.Appoint(ctx, by, "Olga"))
		olga := webtest.NewClient(t, webtest.Serve(t, s)).SignIn(token)

		for _, form := range []struct {
			path, field, value string
			change             func() error
		}{
			{home + "/settings", "name", "Mine", func() error {
				return Err(other.Communities.Update(ctx, by, "club", func(c *community.Settings) { c.MembersOnly = true }))
			}},
			{pageOf(ladder, "settings"), "name", "Mine", func() error {
				return Err(other.Boards.Update(ctx, by, ladder, func(d *board.Details) { d.Description = "Theirs" }))
			}},
			{home + "/economy/advanced", "base", "7", func() error {
				other.Launch("club", func(e *currency.Settings) { e.Currency = "Theirs" })
				return nil
			}},
			{fmt.Sprint(home, "/economy/products/", fox.ID), "name", "Mine", func() error {
				return Err(other.Shop.UpdateProduct(ctx, by, "club", fox.ID, func(o *shop.Offer) { o.Price++ }))
			}},
			{"/operator", "about", "Mine", func() error {
				return Err(other.Site.Update(ctx, by, func(s *settings.Settings) { s.Contact = "Theirs" }))
			}},
			{"/operator/billing", "currency", "eur", func() error {
				return Err(other.Billing.Configure(ctx, by, false, func(s *billing.Settings) { s.MonthlyLimit = 900 }))
			}},
		} {
			typed := asShown(olga.Get(form.path).Is(http.StatusOK), form.field, form.value)
			meanwhile.Store(&form.change)
			refused := olga.Post(form.path, typed).Is(http.StatusConflict)
			typed.Set("stamp", refused.Hidden("stamp"))
			olga.Post(form.path, typed).Is(http.StatusOK)
		}
	})
}
