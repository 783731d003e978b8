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
	"github.com/placar/placar/internal/rules/period"
	"github.com/placar/placar/internal/web/components/gameui"
	"github.com/placar/placar/internal/web/components/ui"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/urls"
)

// Home gives the game's parts of the home page.
func Home(v *request.Visit) (home gameui.Home, err error) {
	d := petsView{Visit: v}
	if d.own, err = v.App.Collections.Own(v.Context(), v.Actor); errors.Is(err, wallet.ErrOff) {
		return gameui.Home{Frame: homeWithoutGame(), Start: templ.NopComponent, Banner: bannerWithoutGame(v), Play: templ.NopComponent}, nil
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
	home.Frame, home.Play = frame(d, urls.Dashboard, v.Say(i18n.M("web.nav.home"))), play(d.own, ways)
	home.Banner = banner(d.own, ways.today.Day)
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
	if sad := hungry(d.own); len(sad) > 0 && sad[0].Happiness <= bew.FirstWarningAt {
		add(i18n.M("notice.bew_sad").With("Detail", ui.Isolate(sad[0].Name)), urls.OwnBew(sad[0].ID))
	}
	played, err := d.App.Cups.Recent(d.Context(), d.Actor)
	if err != nil {
		return nil, err
	}
	if played.Entered {
		add(i18n.M("web.cup.news").Nest("Cup", played.Title()).Nest("Outcome", played.Outcome(d.own.Player)), urls.Cup(played.ID))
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

// teamBews are the bews of the player's team, in its order.
func teamBews(own collection.Collection) (bews []collection.Bew) {
	for _, f := range own.Team.Bews {
		bews = append(bews, own.Bews[slices.IndexFunc(own.Bews, func(b collection.Bew) bool { return b.ID == f.ID })])
	}
	return bews
}

// greeting is that of one of a team's bews, which take turns by the day. On the last day of each of its weeks, the oldest speaks.
func greeting(team []collection.Bew, today period.UTCDay) i18n.Message {
	oldest := slices.MinFunc(team, func(a, b collection.Bew) int { return a.BornAt.Compare(b.BornAt) })
	if day := int(today-period.UTCDayOf(oldest.BornAt)) + 1; day%period.DaysPerWeek == 0 {
		return i18n.M("web.game.home.weeks").Count(day/period.DaysPerWeek).Int("Day", day).With("Name", ui.Isolate(oldest.Name))
	}
	b := team[int(today)%len(team)]
	return b.Bond().Greeting(ui.Isolate(b.Name))
}
