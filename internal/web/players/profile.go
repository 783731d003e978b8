package players

import (
	"slices"

	"github.com/a-h/templ"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/tournament"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/progression/profile"
	"github.com/placar/placar/internal/progression/xp"
	"github.com/placar/placar/internal/rules/propertycard"
	"github.com/placar/placar/internal/web/components/gameui"
	"github.com/placar/placar/internal/web/request"
)

const awardsPerPage = 10

type profileView struct {
	profile.Profile
	Memberships []membership
	Trophies    []tournament.Trophy
	Bews        templ.Component
	// Statement is for the player's own eyes.
	Statement pagination.Of[xp.Award]
	Page      pagination.Request
}

type membership struct {
	community.Access
	Positions []board.Career
}

func showProfile(v *request.Visit) (err error) {
	var view profileView
	if view.Profile, err = v.App.Profiles.Get(v.Context(), v.Actor, v.Request.PathValue("nickname")); err != nil {
		return err
	}
	if view.Memberships, err = membershipsOf(v, view.ID); err != nil {
		return err
	}
	if view.Trophies, err = v.App.Tournaments.Trophies(v.Context(), v.Actor, view.ID); err != nil {
		return err
	}
	if view.Bews, err = gameui.ProfileBews(v, view.Nickname); err != nil {
		return err
	}
	if view.ID == v.Actor.Player {
		if view.Page, err = v.Query().Page(awardsPerPage); err != nil {
			return err
		}
		if view.Statement, err = v.App.Progress.Statement(v.Context(), v.Actor, view.Page); err != nil {
			return err
		}
	}
	return v.Render(profilePage(view))
}

func membershipsOf(v *request.Visit, who id.Player) ([]membership, error) {
	communities, err := v.App.Communities.Of(v.Context(), v.Actor, who)
	memberships := make([]membership, len(communities))
	for i, c := range communities {
		memberships[i].Access = c
		if memberships[i].Positions, err = v.App.Boards.Positions(v.Context(), v.Actor, c.Slug, who); err != nil {
			break
		}
	}
	return memberships, err
}

// copies counts the player's cards of a deed, which repeat once the set is complete.
func (view profileView) copies(d propertycard.Card) (count int) {
	for _, card := range view.Cards {
		if card.Number == d.Number {
			count++
		}
	}
	return count
}

func (view profileView) collected() int {
	return len(slices.DeleteFunc(propertycard.All(), func(d propertycard.Card) bool { return view.copies(d) == 0 }))
}
