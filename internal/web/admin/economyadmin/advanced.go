package economyadmin

import (
	"cmp"
	"net/url"
	"slices"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/economy/admin"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/components/economyui"
	"github.com/placar/placar/internal/web/components/ui"
	"github.com/placar/placar/internal/web/request"
)

// An editor is the Advanced page.
type editor struct {
	economyui.View
	Form request.Form
	// Boards can be excluded, and Members are.
	Boards, Members []ui.Choice
	// Forecasts is set once a forecast is asked for.
	Forecasts *forecastPair
}

func showAdvanced(v *request.Visit, d economyui.View) error {
	return editor{View: d, Form: adminui.WithDigest(writeSettings(d.Economy.Settings, v.Language))}.render(v)
}

// submitAdvanced saves the form, or forecasts by it.
func submitAdvanced(v *request.Visit, d economyui.View) error {
	return v.Submit(func(form request.Form) error {
		e := editor{View: d, Form: form}
		wanted, err := e.read(v)
		if err != nil {
			return err
		}
		if form.Has("forecast") {
			if e.Forecasts, err = compareForecasts(v, d, wanted); err != nil {
				return err
			}
			return e.render(v)
		}
		if err := e.save(v, wanted); err != nil {
			return err
		}
		return v.Done(d.Path("/advanced"), i18n.M("web.admin.saved"))
	}, func(form request.Form) error {
		return editor{View: d, Form: form}.render(v)
	})
}

// read first moves a newly named member to the list of those excluded.
func (e editor) read(v *request.Visit) (currency.Settings, error) {
	if e.Form.Text("exclude") != "" {
		m, err := adminui.FindMember(v, e.Access, e.Form, "exclude")
		if err != nil {
			return currency.Settings{}, err
		}
		if written := adminui.Number(m.ID); !slices.Contains(e.Form.Values["excluded_members"], written) {
			e.Form.Add("excluded_members", written)
		}
		e.Form.Del("exclude")
	}
	return readSettings(e.Form)
}

func (e editor) save(v *request.Visit, wanted currency.Settings) error {
	write := func(s currency.Settings) url.Values { return writeSettings(s, v.Language) }
	unchanged := adminui.Unchanged(e.Form, write, wanted)
	return configure(e.View, v, admin.Change{Settings: func(s *currency.Settings) error {
		if err := unchanged(*s); err != nil || write(*s).Encode() == write(wanted).Encode() {
			return err
		}
		*s = wanted
		return nil
	}})
}

func (e editor) render(v *request.Visit) error {
	boards, err := v.App.Boards.List(v.Context(), v.Actor, e.Slug)
	if err != nil {
		return err
	}
	for _, b := range boards {
		if b.From == nil { // or else it pays nothing anyway
			e.Boards = append(e.Boards, ui.Choice{Value: adminui.Number(b.ID), Label: ui.Isolate(b.Name)})
		}
	}
	if e.Members, err = e.excluded(v); err != nil {
		return err
	}
	return v.RenderForm(e.Form, advancedPage(e))
}

// excluded names the members whom the settings or the form exclude.
func (e editor) excluded(v *request.Visit) (choices []ui.Choice, err error) {
	ticked := readIDs[id.Player](&economyui.Reader{Form: e.Form}, "excluded_members")
	all := slices.Concat(e.Economy.ExcludedMembers, ticked[:min(len(ticked), currency.MaxExclusions)])
	slices.Sort(all)
	for _, player := range slices.Compact(all) {
		m, err := v.App.Communities.Member(v.Context(), v.Actor, e.Slug, community.Who{ID: player})
		if _, refused := apperr.From(err); err != nil && !refused {
			return nil, err
		}
		choices = append(choices,
			ui.Choice{Value: adminui.Number(player), Label: ui.Isolate(cmp.Or(m.Name, "#"+adminui.Number(player)))})
	}
	return choices, nil
}
