package accounts

import (
	"strings"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/web/request"
)

func showOpenLink(v *request.Visit) error { return v.Render(openLinkPage(request.Form{})) }

// openLink takes a secret.Link, from the page's script or pasted.
func openLink(v *request.Visit) error {
	form, err := v.Form()
	if err != nil {
		return err
	}
	for _, prefix := range []string{auth.SetupPath, auth.ResetPath, auth.ConfirmPath, community.JoinPath} {
		if _, rest, found := strings.Cut(form.Text("link"), prefix); found {
			// A chat app may have added punctuation.
			return v.OpenLink(prefix, strings.TrimRight(rest, "/.,;:!?)>"))
		}
	}
	return v.Retry(form, apperr.Invalid("link_unreadable").At("link"), openLinkPage)
}
