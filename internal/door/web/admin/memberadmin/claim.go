package memberadmin

import (
	"cmp"
	"slices"

	"github.com/placar/placar/internal/door/web/admin"
	"github.com/placar/placar/internal/door/web/visit"
	"github.com/placar/placar/internal/feature/community"
	"github.com/placar/placar/internal/feature/id"
	"github.com/placar/placar/internal/feature/merge"
	"github.com/placar/placar/internal/platform/i18n"
)

func claimPath(a community.Access, claim merge.Claim) string {
	return admin.Path(a, "/guests/"+admin.Number(claim.Guest.ID)+"/claims/"+admin.Number(claim.Player.ID))
}

func claimed(v *visit.Visit) (guest, claimant id.Player, err error) {
	guest, errGuest := visit.PathID[id.Player](v, "guest")
	claimant, errClaimant := visit.PathID[id.Player](v, "player")
	return guest, claimant, cmp.Or(errGuest, errClaimant)
}

func askToGrantClaim(v *visit.Visit, a community.Access) error {
	guest, claimant, err := claimed(v)
	if err != nil {
		return err
	}
	claims, err := v.App.Merges.Claims(v.Context(), v.Actor, a.Slug)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(claims, func(c merge.Claim) bool { return c.Guest.ID == guest && c.Player.ID == claimant })
	if i < 0 {
		return v.Done(admin.Path(a, "/guests"), community.ErrAnswered.Message)
	}
	return v.Render(claimPage(a, claims[i]))
}

func answerClaim(v *visit.Visit, a community.Access) error {
	form, errForm := v.Form()
	guest, claimant, err := claimed(v)
	if err := cmp.Or(errForm, err); err != nil {
		return err
	}
	grant, done := form.Get("answer") == "yes", i18n.M("web.memberadmin.claim_declined")
	if grant {
		done = i18n.M("web.memberadmin.merged").Count(1)
	}
	err = v.App.Merges.Answer(v.Context(), v.Actor, a.Slug, guest, claimant, grant)
	return admin.Conclude(v, admin.Path(a, "/guests"), done, err)
}
