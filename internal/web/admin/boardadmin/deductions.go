package boardadmin

import (
	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/request"
)

func showDeductions(v *request.Visit, b board.View) error {
	return renderDeductions(v, b, request.Form{})
}

func renderDeductions(v *request.Visit, b board.View, form request.Form) error {
	if !b.Type.AwardsPoints() {
		return request.ErrNoPage
	}
	all, err := v.App.Boards.Deductions(v.Context(), v.Actor, b.Ref())
	if err != nil {
		return err
	}
	return v.RenderForm(form, deductionsPage(b, form, all))
}

func deduct(v *request.Visit, b board.View) error {
	return v.Submit(func(form request.Form) error {
		m, err := adminui.FindMember(v, b.Access, form, "player")
		if err != nil {
			return err
		}
		r := &reader{Form: form}
		points, at := r.points("points"), r.at(b.Access.Zone())
		if r.err != nil {
			return r.err
		}
		if _, err := v.App.Boards.Deduct(v.Once(), v.Actor, b.Ref(), community.Who{ID: m.ID}, points, form.Get("reason"), at); err != nil {
			return err
		}
		return v.Done(adminui.BoardPath(b, "/deductions"), i18n.M("web.admin.saved"))
	}, func(form request.Form) error {
		return renderDeductions(v, b, form)
	})
}

func removeDeduction(v *request.Visit, b board.View) error {
	arrival, err := request.PathID[int64](v, "arrival")
	if err != nil {
		return err
	}
	err = v.App.Boards.RemoveDeduction(v.Context(), v.Actor, b.Ref(), arrival)
	return adminui.Conclude(v, adminui.BoardPath(b, "/deductions"), i18n.M("web.deduction.removed"), err)
}
