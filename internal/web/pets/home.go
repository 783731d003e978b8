package pets

import (
	"errors"
	"slices"

	"github.com/a-h/templ"

	"github.com/placar/placar/internal/pets/casual"
	"github.com/placar/placar/internal/pets/collection"
	"github.com/placar/placar/internal/pets/duel"
	"github.com/placar/placar/internal/pets/journey"
	"github.com/placar/placar/internal/pets/wallet"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/web/components/gameui"
	"github.com/placar/placar/internal/web/components/ui"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/urls"
)

// Home gives the game's parts of the home page.
func Home(v *request.Visit) (home gameui.Home, err error) {
	d := petsView{Visit: v}
	if d.own, err = v.App.Collections.Own(v.Context(), v.Actor); errors.Is(err, wallet.ErrOff) {
		return gameui.Home{Frame: homeWithoutGame(), Start: templ.NopComponent, Play: templ.NopComponent, Gift: templ.NopComponent}, nil
	} else if err != nil {
		return home, err
	}
	if home.Start, err = gameui.NextStep(v); err != nil {
		return home, err
	}
	ways, err := readWaysToPlay(d)
	if err != nil {
		return home, err
	}
	home.Frame, home.Play, home.Gift = frame(d, urls.Dashboard, v.Say(i18n.M("web.nav.home"))), play(d.own, ways), daily(d.own.Summary)
	home.Todos, err = todos(d, ways.pending)
	return home, err
}

// waysToPlay is where a player stands in each.
type waysToPlay struct {
	tables  []casual.Summary
	today   casual.Today
	pending duel.Pending
	journey journey.Progress
}

func readWaysToPlay(d petsView) (ways waysToPlay, err error) {
	if ways.tables, err = d.App.Tables.Unfinished(d.Context(), d.Actor); err != nil {
		return ways, err
	}
	if ways.today, err = d.App.Tables.Today(d.Context(), d.Actor); err != nil {
		return ways, err
	}
	if ways.pending, err = d.App.Duels.Pending(d.Context(), d.Actor); err != nil {
		return ways, err
	}
	ways.journey, err = d.App.Journeys.Progress(d.Context(), d.Actor)
	return ways, err
}

func todos(d petsView, pending duel.Pending) (all []gameui.Todo, err error) {
	add := func(what i18n.Message, path string) { all = append(all, gameui.Todo{What: what, Path: path}) }
	if len(d.own.Bews) > 0 {
		if b := slices.MinFunc(d.own.Bews, func(a, b collection.Bew) int { return a.Happiness - b.Happiness }); b.Happiness <= bew.FirstWarningAt {
			add(i18n.M("notice.bew_sad").With("Detail", ui.Isolate(b.Name)), urls.OwnBew(b.ID))
		}
	}
	for _, c := range pending.Challenges {
		if c.To == d.own.Player {
			add(i18n.M("notice.duel_challenged").With("Other", c.FromName), battlesPath)
		}
	}
	if len(pending.Attacks) > 0 {
		add(i18n.M("web.arena.attacked").With("Name", pending.Attacks[0].Sides[0].Nickname), battlesPath+"#attacks")
	}
	trades, err := d.App.Market.Trades(d.Context(), d.Actor)
	if err != nil {
		return nil, err
	}
	for _, t := range trades {
		if mine, other := t.SeenBy(d.own.Player); !mine.Confirmed {
			add(i18n.M("notice.trade_offered").With("Other", other.Nickname), tradesPath)
		}
	}
	album, err := d.App.Collections.Album(d.Context(), d.Actor)
	if slices.ContainsFunc(album.Pages, collection.AlbumPage.PrizeWaits) {
		add(i18n.M("web.album.waits"), urls.Album)
	}
	return all, err
}

func takeDaily(d petsView) error {
	gift, err := d.App.Wallets.Daily(d.Once(), d.Actor)
	return d.done(err, urls.Dashboard, i18n.M("web.game.daily.taken").Int("Amount", int(gift.Daily)))
}

func skipStart(d petsView) error {
	_, err := d.App.Collections.ChangePreferences(d.Context(), d.Actor, func(p *collection.Preferences) { p.SkipsStart = true })
	return d.done(err, urls.Dashboard, i18n.M("web.start.skipped"))
}
