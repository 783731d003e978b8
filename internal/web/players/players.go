// Package players shows progress across the whole site: profiles, collections and the level ranking.
package players

import (
	"strconv"
	"strings"

	"github.com/placar/placar/internal/render/images"
	"github.com/placar/placar/internal/rules/propertycard"
	"github.com/placar/placar/internal/web/components/gameui"
	"github.com/placar/placar/internal/web/request"
)

const rankedPerPage = 50

// Routes lists the package's routes.
func Routes() []request.Route {
	return []request.Route{
		request.Get("/u/{nickname}", showProfile),
		request.Get("/u/{nickname}/card.png", sendProfileCard(images.New())),
		request.Get("/ranks", showRanking),
		request.Get("/ranks/richest", showRichest),
		request.Get("/ranks/arena", showArena),
		request.File("/cards/{card}", sendCard),
	}
}

func showRanking(v *request.Visit) error {
	request, err := v.Query().Page(rankedPerPage)
	if err != nil {
		return err
	}
	ranking, err := v.App.Progress.Ranking(v.Context(), request)
	if err != nil {
		return err
	}
	on, err := gameui.On(v)
	if err != nil {
		return err
	}
	return v.Render(rankingPage(request, ranking, on))
}

func sendCard(v *request.Visit) error {
	number, err := strconv.Atoi(strings.TrimSuffix(v.Request.PathValue("card"), ".svg"))
	card, found := propertycard.ByNumber(number)
	if err != nil || !found {
		return request.ErrNoPage
	}
	v.Writer.Header().Set("Cache-Control", "public, max-age=86400")
	v.Writer.Header().Set("Vary", "Accept-Language, Cookie")
	return v.Send("image/svg+xml", images.PropertyCard(card, v.Language))
}
