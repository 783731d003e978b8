package economyadmin

import (
	"cmp"
	"net/url"
	"slices"

	"github.com/placar/placar/internal/door/web/admin"
	"github.com/placar/placar/internal/door/web/ui"
	"github.com/placar/placar/internal/door/web/visit"
	"github.com/placar/placar/internal/feature/community"
	"github.com/placar/placar/internal/feature/economy"
	"github.com/placar/placar/internal/feature/id"
	"github.com/placar/placar/internal/feature/treasury"
	"github.com/placar/placar/internal/platform/fault"
	"github.com/placar/placar/internal/platform/i18n"
)

// An editor is the Advanced page.
type editor struct {
	View
	Form visit.Form
	// Boards can be excluded, and Members are.
	Boards, Members []ui.Choice
	// Outlook is set once a forecast is asked for.
	Outlook *forecastPair
}

func showAdvanced(v *visit.Visit, d View) error {
	return editor{View: d, Form: admin.Stamped(writeSettings(d.Economy.Settings, v.Language))}.render(v)
}

// submitAdvanced saves the form, or forecasts by it.
func submitAdvanced(v *visit.Visit, d View) error {
	form, err := v.Form()
	if err != nil {
		return err
	}
	e := editor{View: d, Form: form}
	wanted, err := e.read(v)
	if err == nil && form.Has("forecast") {
		e.Outlook, err = compareForecasts(v, d, wanted)
	} else if err == nil {
		if err = e.save(v, wanted); err == nil {
			return v.Done(d.Path("/advanced"), i18n.M("web.admin.saved"))
		}
	}
	if err := e.Form.Refuse(err); err != nil {
		return err
	}
	return e.render(v)
}

// read first moves a newly named member to the list of those excluded.
func (e editor) read(v *visit.Visit) (economy.Settings, error) {
	if e.Form.Text("exclude") != "" {
		m, err := admin.FindMember(v, e.Access, e.Form, "exclude")
		if err != nil {
			return economy.Settings{}, err
		}
		if written := admin.Number(m.ID); !slices.Contains(e.Form.Values["excluded_members"], written) {
			e.Form.Add("excluded_members", written)
		}
		e.Form.Del("exclude")
	}
	return readSettings(e.Form)
}

func (e editor) save(v *visit.Visit, wanted economy.Settings) error {
	write := func(s economy.Settings) url.Values { return writeSettings(s, v.Language) }
	unchanged := admin.Unchanged(e.Form, write, wanted)
	return e.configure(v, treasury.Change{Settings: func(s *economy.Settings) error {
		if err := unchanged(*s); err != nil || write(*s).Encode() == write(wanted).Encode() {
			return err
		}
		*s = wanted
		return nil
	}})
}

func (e editor) render(v *visit.Visit) error {
	boards, err := v.App.Boards.List(v.Context(), v.Actor, e.Slug)
	if err != nil {
		return err
	}
	for _, b := range boards {
		e.Boards = append(e.Boards, ui.Choice{Value: admin.Number(b.ID), Label: ui.Isolate(b.Name)})
	}
	if e.Members, err = e.excluded(v); err != nil {
		return err
	}
	return v.RenderForm(e.Form, advancedPage(e))
}

// excluded names the members whom the settings or the form exclude.
func (e editor) excluded(v *visit.Visit) (choices []ui.Choice, err error) {
	ticked := readIDs[id.Player](&Reader{Form: e.Form}, "excluded_members")
	all := slices.Concat(e.Economy.ExcludedMembers, ticked[:min(len(ticked), economy.MaxExclusions)])
	slices.Sort(all)
	for _, player := range slices.Compact(all) {
		m, err := v.App.Communities.Member(v.Context(), v.Actor, e.Slug, community.Who{ID: player})
		if _, refused := fault.From(err); err != nil && !refused {
			return nil, err
		}
		choices = append(choices, ui.Choice{Value: admin.Number(player), Label: ui.Isolate(cmp.Or(m.Name, "#"+admin.Number(player)))})
	}
	return choices, nil
}
