// Package inviteui has a player's invite link, and the cookie that remembers whose link a browser opened.
package inviteui

import (
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/web/request"
)

const inviterCookie = "inviter"

// The addresses of the request to join a community, and of the QR code of an invite.
const (
	AskPath  = "/invite/ask"
	CodePath = "/invite/qr.svg"
)

// OwnLink is the viewer's invite link.
func OwnLink(v *request.Visit) string { return v.Absolute("/" + v.Viewer.Nickname) }

// Remember keeps an invite for a visitor who has none yet and is not signed in.
func Remember(v *request.Visit, inviter player.Player) error {
	if v.SignedIn() || Remembered(v) != "" {
		return nil
	}
	ticket, err := v.App.Invites.Ticket(v.Context(), inviter)
	if err != nil {
		return err
	}
	v.SetCookie(inviterCookie, ticket, request.LongestCookie)
	return nil
}

// Remembered is the ticket of the first invite that the browser opened, if it opened any.
func Remembered(v *request.Visit) string { return v.Cookie(inviterCookie) }

// Forget is for when the invite has been used, so that it does not count for
// whoever uses the browser next.
func Forget(v *request.Visit) { v.ClearCookie(inviterCookie) }
