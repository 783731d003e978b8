package memberui

import (
	"errors"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/web/request"
)

// MeantField follows the name of a field that names someone, and makes the name of
// the field that says whether they are a player or a guest.
const MeantField = "_meant"

const asPlayer, asGuest = "player", "guest"

var errNameIsPlayers = apperr.Conflict("name_is_a_players")

// Named reads a field in which a new name makes a guest. If the site has a player
// of that name, it asks first, and SameNameChoice shows the question.
func Named(v *request.Visit, a community.Access, form request.Form, field string) (community.Who, error) {
	who := community.Who{Name: form.Text(field)}
	if !a.May(community.Moderate) || form.Get(field+MeantField) == asGuest {
		return who, nil
	}
	if _, err := v.App.Communities.Member(v.Context(), v.Actor, a.Slug, who); !errors.Is(err, community.ErrNotAMember) {
		return who, apperr.At(field, err)
	}
	p, err := v.App.Players.Get(v.Context(), v.Actor, who.Name)
	switch {
	case errors.Is(err, player.ErrUnknown):
		return who, nil
	case err != nil:
		return who, err
	case form.Get(field+MeantField) == asPlayer:
		return community.Who{Nickname: p.Nickname}, nil
	default:
		return who, errNameIsPlayers.With("Name", p.Nickname).At(field)
	}
}

// asked reports whether Named has asked about a field, now or when the form was sent before.
func asked(form request.Form, field string) bool {
	return form.Get(field+MeantField) != "" ||
		form.Refusal != nil && form.Refusal.Is(errNameIsPlayers) && form.Refusal.Field == field
}

// suggested is how many names are offered at a time.
const suggested = 50

// Suggest finds the members whose names hold a text, for Suggestions.
func Suggest(v *request.Visit, slug, search string) ([]community.Member, error) {
	filter := community.MemberFilter{Search: search, Page: pagination.Request{Limit: suggested}}
	found, err := v.App.Communities.Members(v.Context(), v.Actor, slug, filter)
	return found.Items, err
}
