// Package tournaments has the pages on which tournaments are made, followed, played and corrected.
package tournaments

import (
	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/tournament"
	"github.com/placar/placar/internal/render/images"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/urls"
)

// Routes lists the package's routes.
func Routes() []request.Route {
	const all, one = "/c/{community}/tournaments", "/c/{community}/t/{tournament}"
	const entrant, fixture = one + "/entrants/{entrant}", one + "/f/{fixture}"
	return []request.Route{
		request.Get(all, showList),
		request.Get(all+"/new", showNew),
		request.Post(all+"/new", create),
		request.Get(one, showBracket),
		request.Get(one+"/embed", showEmbed),
		request.Get(one+"/print", showSheet),
		request.Get(one+"/image.png", sendPicture(images.New())),
		request.Get(one+"/export", sendExport),
		request.Get(one+"/settings", showSettings),
		request.Post(one+"/settings", saveSettings),
		request.Get(one+"/cancel", askToCancel),
		request.Post(one+"/cancel", act(cancel)),
		request.Post(one+"/status", act(setStatus)),
		request.Post(one+"/draw", act(draw)),
		request.Post(one+"/ties", ruleOnTie),
		request.Post(one+"/join", act(join)),
		request.Post(one+"/check-in", act(checkIn)),
		request.Get(one+"/leave", request.Private(askToLeave)),
		request.Post(one+"/leave", act(leave)),
		request.Get(one+"/entrants", showEntrants),
		request.Post(one+"/entrants", addEntrants),
		request.Get(entrant, showEntrant),
		request.Post(entrant, changeEntrant),
		request.Get(fixture, showFixture),
		request.Post(fixture, onFixture(reportGame)),
		request.Get(fixture+"/games/{game}", showGame),
		request.Post(fixture+"/games/{game}", changeGame),
		request.Post(fixture+"/schedule", onFixture(schedule)),
		request.Post(fixture+"/arrive", onFixture(arrive)),
		request.Post(fixture+"/count", onFixture(count)),
		request.Get(urls.Calendar, request.Private(showCalendarLink)),
		request.Post(urls.Calendar, request.Private(newCalendarLink)),
		request.File(urls.Calendar+"/{secret}", sendCalendar),
	}
}

func refOf(v *request.Visit) tournament.Ref {
	return tournament.Ref{Community: v.Community(), Tournament: v.Request.PathValue("tournament")}
}

// open reads the tournament that the address names, for a visitor who has a right.
func open(v *request.Visit, right community.Right) (tournament.View, error) {
	if _, err := v.App.Communities.Get(v.Context(), v.Actor, v.Community(), right); err != nil {
		return tournament.View{}, err
	}
	return v.App.Tournaments.Get(v.Context(), v.Actor, refOf(v))
}
