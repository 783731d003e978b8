package accounts

import (
	"strings"

	"github.com/placar/placar/internal/door/web/visit"
	"github.com/placar/placar/internal/feature/account"
	"github.com/placar/placar/internal/feature/community"
	"github.com/placar/placar/internal/platform/fault"
)

func showOpenLink(v *visit.Visit) error { return v.Render(openLinkPage(visit.Form{})) }

// openLink takes a secret.Link, from the page's script or pasted.
func openLink(v *visit.Visit) error {
	form, err := v.Form()
	if err != nil {
		return err
	}
	for _, prefix := range []string{account.SetupPath, account.ResetPath, account.ConfirmPath, community.JoinPath} {
		if _, rest, found := strings.Cut(form.Text("link"), prefix); found {
			// A chat app may have added punctuation.
			return v.OpenLink(prefix, strings.TrimRight(rest, "/.,;:!?)>"))
		}
	}
	return v.Retry(form, fault.Invalid("link_unreadable").At("link"), openLinkPage)
}
