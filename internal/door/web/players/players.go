// Package players shows progress across the whole site: profiles, collections and the level ranking.
package players

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/placar/placar/internal/door/poster"
	"github.com/placar/placar/internal/door/web/game"
	"github.com/placar/placar/internal/door/web/visit"
	"github.com/placar/placar/internal/rules/deed"
)

const rankedPerPage = 50

// Routes lists the package's routes.
func Routes() []visit.Route {
	return []visit.Route{
		visit.Get("/u/{nickname}", showProfile),
		visit.Get("/u/{nickname}/card.png", sendProfileCard(poster.New())),
		visit.Get("/ranks", showRanking),
		visit.Get("/ranks/richest", showRichest),
		visit.Get("/ranks/arena", showArena),
		visit.File("/cards/{card}", sendCard),
	}
}

func showRanking(v *visit.Visit) error {
	request, err := v.Query().Page(rankedPerPage)
	if err != nil {
		return err
	}
	ranking, err := v.App.Progress.Ranking(v.Context(), request)
	on, unread := game.On(v)
	if err := cmp.Or(err, unread); err != nil {
		return err
	}
	return v.Render(rankingPage(request, ranking, on))
}

func sendCard(v *visit.Visit) error {
	number, err := strconv.Atoi(strings.TrimSuffix(v.Request.PathValue("card"), ".svg"))
	card, found := deed.ByNumber(number)
	if err != nil || !found {
		return visit.ErrNoPage
	}
	v.Writer.Header().Set("Cache-Control", "public, max-age=86400")
	v.Writer.Header().Set("Vary", "Accept-Language, Cookie")
	return v.Send("image/svg+xml", poster.PropertyCard(card, v.Language))
}
