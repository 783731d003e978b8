// Package invites has both ends of an invite: the card with a player's link,
// and the page that the link opens.
package invites

import (
	"errors"

	"github.com/placar/placar/internal/community/membership"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/web/request"
)

const (
	inviterCookie = "inviter"
	askPath       = "/invite/ask"
	codePath      = "/invite/qr.svg"
)

// Routes lists the package's routes.
func Routes() []request.Route {
	return []request.Route{
		request.Get("/{nickname}", showInvite),
		request.Post(askPath, request.Private(askToJoin)),
		request.Get(codePath, request.Private(sendCode)),
	}
}

// ownLink is the viewer's invite link.
func ownLink(v *request.Visit) string { return v.Absolute("/" + v.Viewer.Nickname) }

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
	if err := remember(v, inviter); err != nil {
		return err
	}
	var closed membership.InviterCommunities
	if v.SignedIn() {
		if closed, err = v.App.Roster.InviterCommunities(v.Context(), v.Actor); err != nil {
			return err
		}
	}
	return v.Render(invitePage(inviter, public, closed))
}

func askToJoin(v *request.Visit) error {
	if err := v.App.Roster.AskInviterCommunities(v.Context(), v.Actor); err != nil {
		return err
	}
	return v.Done("/lobby", i18n.M("web.door.asked"))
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
	return remember(v, inviter)
}

func remember(v *request.Visit, inviter player.Player) error {
	if v.SignedIn() || Remembered(v) != "" {
		return nil
	}
	ticket, err := v.App.Invites.Ticket(v.Context(), inviter)
	if err == nil {
		v.SetCookie(inviterCookie, ticket, request.LongestCookie)
	}
	return err
}

// Remembered is the ticket of the first invite that the browser opened, if it opened any.
func Remembered(v *request.Visit) string { return v.Cookie(inviterCookie) }

// Forget is for when the invite has been used, so that it does not count for
// whoever uses the browser next.
func Forget(v *request.Visit) { v.ClearCookie(inviterCookie) }
