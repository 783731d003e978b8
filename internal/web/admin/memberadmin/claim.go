package memberadmin

import (
	"context"
	"slices"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/lifecycle"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/components/previewui"
	"github.com/placar/placar/internal/web/request"
)

func claimPath(a community.Access, claim lifecycle.Claim) string {
	return adminui.Path(a, "/guests/"+adminui.Number(claim.Guest.ID)+"/claims/"+adminui.Number(claim.Player.ID))
}

func claimed(v *request.Visit) (guest, claimant id.Player, err error) {
	if guest, err = request.PathID[id.Player](v, "guest"); err != nil {
		return 0, 0, err
	}
	claimant, err = request.PathID[id.Player](v, "player")
	return guest, claimant, err
}

func askToGrantClaim(v *request.Visit, a community.Access) error {
	guest, claimant, err := claimed(v)
	if err != nil {
		return err
	}
	claims, err := v.App.Merges.Claims(v.Context(), v.Actor, a.Slug)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(claims, func(c lifecycle.Claim) bool { return c.Guest.ID == guest && c.Player.ID == claimant })
	if i < 0 {
		return v.Done(adminui.Path(a, "/guests"), community.ErrAnswered.Message)
	}
	moves, err := previewui.Of(v, func(ctx context.Context) error {
		return v.App.Merges.Answer(ctx, v.Actor, a.Slug, guest, claimant, true)
	})
	if err != nil {
		return adminui.Conclude(v, adminui.Path(a, "/guests"), i18n.Message{}, err)
	}
	return v.Render(claimPage(a, claims[i], moves))
}

func answerClaim(v *request.Visit, a community.Access) error {
	form, err := v.Form()
	if err != nil {
		return err
	}
	guest, claimant, err := claimed(v)
	if err != nil {
		return err
	}
	grant, done := form.Get("answer") == "yes", i18n.M("web.memberadmin.claim_declined")
	if grant {
		done = i18n.M("web.memberadmin.merged").Count(1)
	}
	err = v.App.Merges.Answer(v.Context(), v.Actor, a.Slug, guest, claimant, grant)
	return adminui.Conclude(v, adminui.Path(a, "/guests"), done, err)
}
