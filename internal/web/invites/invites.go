// Package invites has both ends of an invite: the card with a player's link,
// and the page that the link opens.
package invites

import (
	"errors"

	"github.com/placar/placar/internal/community/membership"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/web/components/inviteui"
	"github.com/placar/placar/internal/web/request"
)

// Routes lists the package's routes.
func Routes() []request.Route {
	return []request.Route{
		request.Get("/{nickname}", showInvite),
		request.Post(inviteui.AskPath, request.Private(askToJoin)),
		request.Get(inviteui.CodePath, request.Private(sendCode)),
	}
}

func showInvite(v *request.Visit) error {
	inviter, err := v.App.Invites.Inviter(v.Context(), v.Request.PathValue("nickname"))
	if errors.Is(err, player.ErrUnknown) {
		return request.ErrNoPage
	}
	if err != nil {
		return err
	}
	public, err := v.App.Communities.Of(v.Context(), actor.Actor{}, inviter.ID)
	if err != nil {
		return err
	}
	if err := inviteui.Remember(v, inviter); err != nil {
		return err
	}
	var closed membership.InviterCommunities
	if v.SignedIn() {
		if closed, err = v.App.Memberships.InviterCommunities(v.Context(), v.Actor); err != nil {
			return err
		}
	}
	return v.Render(invitePage(inviter, public, closed))
}

func askToJoin(v *request.Visit) error {
	if err := v.App.Memberships.AskInviterCommunities(v.Context(), v.Actor); err != nil {
		return err
	}
	return v.Done("/lobby", i18n.M("web.join.asked"))
}

// NoteReferral makes any page with "?ref=" an invite. A name that is nobody's is passed over.
func NoteReferral(v *request.Visit) error {
	name := v.Query().Get("ref")
	if name == "" {
		return nil
	}
	inviter, err := v.App.Invites.Inviter(v.Context(), name)
	if errors.Is(err, player.ErrUnknown) {
		return nil
	}
	if err != nil {
		return err
	}
	return inviteui.Remember(v, inviter)
}
