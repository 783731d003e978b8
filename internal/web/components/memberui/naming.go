package memberui

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/web/components/ui"
	"github.com/placar/placar/internal/web/request"
)

// MeantField follows the name of a field that names someone, and makes the name of the field that says who
// is meant where no member has that name: a member with a like one, the site's player, or a new guest.
const MeantField = "_meant"

// offeredField is as MeantField, for the answers that Named offers.
const offeredField = "_offered"

// The answers. asMember is followed by a name.
const asPlayer, asGuest, asMember = "player", "guest", "member:"

// NameField is a field that searches all the members, on a page that has Suggestions.
func NameField(name string, label i18n.Message) ui.Field {
	return ui.Field{
		Name: name, Label: label, MaxLength: community.MaxMemberName, Autocomplete: "off",
		Attributes: templ.Attributes{"list": NamesList, "spellcheck": "false"},
	}
}

// Find finds the member whom a field names. If there is none, its refusal says who may have been meant.
func Find(v *request.Visit, a community.Access, form request.Form, field string) (community.Member, error) {
	name, err := text.Line(field, form.Get(field), community.MaxMemberName)
	if err != nil {
		return community.Member{}, err
	}
	m, err := v.App.Communities.Member(v.Context(), v.Actor, a.Slug, community.Who{Name: name})
	if !errors.Is(err, community.ErrNotAMember) {
		return m, apperr.At(field, err)
	}
	similar, failure := v.App.Memberships.Similar(v.Context(), v.Actor, a.Slug, name)
	if len(similar) == 0 {
		return m, cmp.Or(failure, apperr.At(field, err))
	}
	return m, errMistyped.With("Name", name).With("Similar", similar[0].Name).At(field)
}

var errMistyped = apperr.Invalid("name_mistyped")

// Named reads a field in which a moderator can name a new guest. It makes one only when told to: for a name that no
// member has, it asks who is meant, and SameNameChoice shows the question.
func Named(v *request.Visit, a community.Access, form request.Form, field string) (community.Who, error) {
	who, meant := community.Who{Name: form.Text(field)}, form.Get(field+MeantField)
	form.Del(field + offeredField)
	_, err := Find(v, a, form, field)
	if unknown := errors.Is(err, community.ErrNotAMember) || errors.Is(err, errMistyped); !unknown || !a.May(community.Moderate) {
		return who, err
	}
	offered, err := offer(v, a, who.Name)
	switch form.Values[field+offeredField] = offered; {
	case err != nil:
		return who, err
	case !slices.Contains(offered, meant) && slices.Contains(offered, asPlayer):
		return who, apperr.Conflict("name_is_a_players").With("Name", who.Name).At(field)
	case !slices.Contains(offered, meant) && len(offered) > 1:
		return who, errMistyped.With("Name", who.Name).With("Similar", strings.TrimPrefix(offered[0], asMember)).At(field)
	case !slices.Contains(offered, meant):
		return who, ErrNewName.With("Name", who.Name).At(field)
	case meant == asPlayer:
		return community.Who{Nickname: who.Name}, nil
	case meant == asGuest:
		return who, nil
	default:
		return community.Who{Name: strings.TrimPrefix(meant, asMember)}, nil
	}
}

// ErrNewName is Named's question about a name that is like nobody's.
var ErrNewName = apperr.Conflict("name_is_new")

func offer(v *request.Visit, a community.Access, name string) (offered []string, err error) {
	similar, err := v.App.Memberships.Similar(v.Context(), v.Actor, a.Slug, name)
	if err != nil {
		return nil, err
	}
	for _, p := range similar {
		offered = append(offered, asMember+p.Name)
	}
	if _, err = v.App.Players.Get(v.Context(), v.Actor, name); err == nil {
		offered = append(offered, asPlayer)
	} else if !errors.Is(err, player.ErrUnknown) {
		return nil, err
	}
	return append(offered, asGuest), nil
}

func meanings(ctx context.Context, form request.Form, field string) (choices []ui.Choice) {
	for _, answer := range form.Values[field+offeredField] {
		label := strings.TrimPrefix(answer, asMember)
		switch answer {
		case asPlayer:
			label = ui.Say(ctx, i18n.M("web.members.meant_player"))
		case asGuest:
			label = ui.Say(ctx, i18n.M("web.members.meant_guest"))
		}
		choices = append(choices, ui.Choice{Value: answer, Label: label})
	}
	return choices
}

// suggested is how many names are offered at a time.
const suggested = 50

// Suggest finds the members whose names hold a text, or else are like it, for Suggestions.
func Suggest(v *request.Visit, slug, search string) ([]community.Member, error) {
	filter := community.MemberFilter{Search: search, Page: pagination.Request{Limit: suggested}}
	found, err := v.App.Communities.Members(v.Context(), v.Actor, slug, filter)
	if len(found.Items) > 0 || err != nil {
		return found.Items, err
	}
	similar, err := v.App.Memberships.Similar(v.Context(), v.Actor, slug, search)
	for _, p := range similar {
		found.Items = append(found.Items, community.Member{Person: p})
	}
	return found.Items, err
}
