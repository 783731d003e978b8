package boardadmin

import (
	"net/url"
	"slices"
	"strings"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/tag"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/standing"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/urls"
)

// sourcesOf lists the boards from which another can be derived.
func sourcesOf(all []board.View) []board.View {
	return slices.DeleteFunc(slices.Clone(all), func(b board.View) bool { return b.From != nil || b.Type.Gallery() })
}

func showDerivation(v *request.Visit, a community.Access) error {
	return renderDerivation(v, a, request.Form{})
}

func renderDerivation(v *request.Visit, a community.Access, form request.Form) error {
	all, err := v.App.Boards.List(v.Context(), v.Actor, a.Slug)
	if err != nil {
		return err
	}
	sources := sourcesOf(all)
	if form.Values == nil && len(sources) > 0 {
		form.Values = url.Values{"type": {string(sources[0].Type)}}
	}
	return v.RenderForm(form, derivationPage(a, sources, form))
}

func derive(v *request.Visit, a community.Access) error {
	return v.Submit(func(form request.Form) error {
		slug, err := adminui.Slug(form)
		if err != nil {
			return err
		}
		from := board.Derivation{Boards: form.Values["from.boards"]}
		if from.SideSize, err = form.Int("from.side_size", 0, 1, board.MaxSideSize); err != nil {
			return err
		}
		if from.Tags, _, err = (tag.Fields{}).ParseLine(form.Get("from.tags"), 0); err != nil {
			return apperr.At("from.tags", err)
		}
		ref := board.Ref{Community: a.Slug, Board: slug}
		details := board.Details{Name: form.Get("name"), Description: form.Get("description")}
		t := standing.Type(form.Get("type"))
		all, err := v.App.Boards.List(v.Context(), v.Actor, a.Slug)
		if err != nil {
			return err
		}
		if first := slices.IndexFunc(all, func(b board.View) bool { return b.Slug == form.Get("from.boards") }); first >= 0 {
			details.Settings = all[first].SettingsForDerived(t)
		}
		if _, err := v.App.Boards.Derive(v.Once(), v.Actor, ref, t, details, from); err != nil {
			return err
		}
		return v.Done(urls.Board(ref), i18n.M("web.derive.created"))
	}, func(form request.Form) error {
		for _, field := range []string{"from.boards", "from.tags"} {
			if form.Refusal != nil && strings.HasPrefix(form.Refusal.Field, field) {
				form.Refusal = form.Refusal.At(field)
			}
		}
		return renderDerivation(v, a, form)
	})
}
