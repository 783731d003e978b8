package memberadmin

import (
	"context"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/lifecycle"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/components/memberui"
	"github.com/placar/placar/internal/web/components/previewui"
	"github.com/placar/placar/internal/web/components/ui"
	"github.com/placar/placar/internal/web/request"
)

const intoPrefix = "into."

// intoField names the field that says who a guest is.
func intoField(guest id.Player) string { return intoPrefix + adminui.Number(guest) }

type guestList struct {
	pagination.Request
	pagination.Of[lifecycle.Suggestion]
	Claims []lifecycle.Claim
	// Candidates are offered as one types.
	Candidates []community.Member
}

func showGuests(v *request.Visit, a community.Access) error {
	return renderGuests(v, a, adminui.Filled(url.Values{}))
}

func renderGuests(v *request.Visit, a community.Access, form request.Form) error {
	request, err := v.Query().Page(adminui.PerPage)
	if err != nil {
		return err
	}
	guests, err := v.App.Merges.Suggest(v.Context(), v.Actor, a.Slug, v.Query().Text("search"), request)
	if err != nil {
		return err
	}
	claims, err := v.App.Merges.Claims(v.Context(), v.Actor, a.Slug)
	if err != nil {
		return err
	}
	players, err := memberui.Suggest(v, a.Slug, "")
	if err != nil {
		return err
	}
	if form.Refusal == nil {
		for _, suggestion := range guests.Items {
			form.Set(intoField(suggestion.Guest.ID), suggestion.Member.Nickname)
		}
	}
	return v.RenderForm(form, guestsPage(a, form, guestList{request, guests, claims, players}))
}

// A match is a guest, and who they are said to be.
type match struct{ Guest, Into community.Person }

func (m match) sentence() i18n.Message {
	sentence := i18n.M("web.memberadmin.becomes").With("Nickname", m.Into.Nickname)
	if m.Into.Nickname == "" {
		sentence = i18n.M("web.memberadmin.becomes_guest")
	}
	return named(sentence, m.Into).With("Guest", ui.Isolate(m.Guest.Name))
}

// mergeGuests shows the matches of a form, and merges them when it comes back confirmed.
func mergeGuests(v *request.Visit, a community.Access) error {
	var matches []match
	return v.Submit(func(form request.Form) (err error) {
		if matches, err = readMatches(v, a, form); err != nil {
			return err
		}

		pairs := make([]lifecycle.Pair, len(matches))
		for i, m := range matches {
			pairs[i] = lifecycle.Pair{Guest: m.Guest.ID, Into: community.Who{ID: m.Into.ID}}
		}
		merge := func(ctx context.Context) error {
			_, err := v.App.Merges.Guests(ctx, v.Actor, a.Slug, pairs...)
			return err
		}
		if !form.Checked("confirmed") {
			moves, err := previewui.Of(v, merge)
			if err != nil {
				return err
			}
			return v.Render(mergePage(a, form, matches, moves))
		}
		if err := merge(v.Once()); err != nil {
			return err
		}
		return v.Done(adminui.BackToList(v, adminui.Path(a, "/guests")), i18n.M("web.memberadmin.merged").Count(len(matches)))
	}, func(form request.Form) error {
		for i, m := range matches {
			form.Move(fmt.Sprintf("merges[%d]", i), intoField(m.Guest.ID))
		}
		return renderGuests(v, a, form)
	})
}

func readMatches(v *request.Visit, a community.Access, form request.Form) (matches []match, err error) {
	for _, field := range slices.Sorted(maps.Keys(form.Values)) {
		number, found := strings.CutPrefix(field, intoPrefix)
		who, err := strconv.ParseInt(number, 10, 64)
		if !found || err != nil || form.Text(field) == "" {
			continue
		}
		if len(matches) == lifecycle.MaxPairs {
			return nil, request.ErrUnreadable
		}
		guest, err := v.App.Communities.Member(v.Context(), v.Actor, a.Slug, community.Who{ID: id.Player(who)})
		if err != nil {
			return nil, err
		}
		into, err := adminui.FindMember(v, a, form, field)
		if err != nil {
			return nil, err
		}
		guest.ID = id.Player(who) // not the survivor's, so that one merged in the meantime is refused
		matches = append(matches, match{guest.Person, into.Person})
	}
	if len(matches) == 0 {
		return nil, apperr.Invalid("nothing_to_merge")
	}
	return matches, nil
}
