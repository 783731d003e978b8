package pets

import (
	"context"
	"net/url"
	"slices"

	"github.com/a-h/templ"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/pets/collection"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/web/components/gameui"
	"github.com/placar/placar/internal/web/urls"
)

func showBew(d petsView) (templ.Component, error) {
	which, err := gameui.PathBew(d.Visit)
	if err != nil {
		return nil, err
	}
	told, err := d.App.Stories.Get(d.Context(), which)
	if err != nil {
		return nil, err
	}
	b := told.Bew
	if b.Owner != d.own.Player {
		return nil, collection.ErrNotOwned.With("Name", b.Name).With("Owner", b.OwnerName)
	}
	closed, err := d.closed()
	d.form = d.prefilled(url.Values{
		"name": {b.Name}, "title": {string(told.Title())}, string(bew.Hat): {string(b.Outfit.Hat)}, string(bew.Frame): {string(b.Outfit.Frame)},
		string(bew.Background): {string(b.Outfit.Background)},
	})
	return bewPage(d, told, closed), err
}

// changeBew takes whichever of a bew's typed forms was sent.
func changeBew(d petsView) error {
	which, err := gameui.PathBew(d.Visit)
	if err != nil {
		return err
	}
	switch {
	case d.form.Has("name"):
		_, err = d.App.Collections.Rename(d.Context(), d.Actor, which, d.form.Get("name"))
	case d.form.Has("title"):
		_, err = d.App.Stories.WearTitle(d.Context(), d.Actor, which, bew.Title(d.form.Get("title")))
	case d.form.Has("price"):
		price, err := d.amount("price")
		if err != nil {
			return err
		}
		_, err = d.App.Market.List(d.Context(), d.Actor, which, price)
		return d.done(err, urls.OwnBew(which), i18n.M("web.game.bew.listed"))
	default:
		worn := func(slot bew.Slot) bew.Cosmetic { return bew.Cosmetic(d.form.Get(string(slot))) }
		outfit := bew.Outfit{Hat: worn(bew.Hat), Frame: worn(bew.Frame), Background: worn(bew.Background)}
		_, err = d.App.Collections.Dress(d.Context(), d.Actor, which, outfit)
	}
	return d.done(err, urls.OwnBew(which), i18n.M("web.game.bew.saved"))
}

// onBew runs an operation on the bew in the path.
func (d petsView) onBew(operation func(context.Context, actor.Actor, bew.ID) (collection.Bew, error)) (collection.Bew, error) {
	which, err := gameui.PathBew(d.Visit)
	if err != nil {
		return collection.Bew{}, err
	}
	return operation(d.Once(), d.Actor, which)
}

func feed(d petsView) error {
	b, err := d.onBew(func(ctx context.Context, by actor.Actor, which bew.ID) (collection.Bew, error) {
		return d.App.Collections.Feed(ctx, by, which, d.form.Get("food"))
	})
	return d.done(err, d.Here(), i18n.M("web.game.bew.fed").With("Name", b.Name).Int("Happiness", b.Happiness))
}

func release(d petsView) error {
	b, err := d.onBew(d.App.Collections.Release)
	return d.done(err, bewsPath, i18n.M("web.game.bew.released").With("Name", b.Name).Int("Pay", int(bew.ReleasePay)))
}

func unlist(d petsView) error {
	b, err := d.onBew(d.App.Market.Unlist)
	return d.done(err, urls.OwnBew(b.ID), i18n.M("web.game.bew.unlisted"))
}

func buy(d petsView) error {
	price, err := d.amount("price")
	if err != nil {
		return err
	}
	b, err := d.onBew(func(ctx context.Context, by actor.Actor, which bew.ID) (collection.Bew, error) {
		return d.App.Market.Buy(ctx, by, which, price)
	})
	return d.showNewBew(b, err)
}

// showNewBew shows off a bew that has just come, unless that failed.
func (d petsView) showNewBew(b collection.Bew, err error) error {
	if err != nil {
		return err
	}
	return d.Redirect(urls.OwnBew(b.ID) + "?new")
}

func (d petsView) parents() (first, second bew.ID, err error) {
	if first, err = bew.Parse(d.form.Get("first")); err != nil {
		return first, second, err
	}
	second, err = bew.Parse(d.form.Get("second"))
	return first, second, err
}

func showBreeding(d petsView) (templ.Component, error) {
	first, second, err := d.parents()
	if err != nil {
		return nil, err
	}
	match, err := d.App.Collections.Preview(d.Context(), d.Actor, first, second)
	return breedingPage(d, match), err
}

func breed(d petsView) error {
	first, second, err := d.parents()
	if err != nil {
		return err
	}
	return d.showNewBew(d.App.Collections.Breed(d.Once(), d.Actor, first, second))
}

func worn(owned []bew.Cosmetic, slot bew.Slot) []bew.Cosmetic {
	return slices.DeleteFunc(slices.Clone(owned), func(c bew.Cosmetic) bool { return c.Slot() != slot })
}
