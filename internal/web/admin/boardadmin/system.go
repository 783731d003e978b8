package boardadmin

import (
	"context"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/rating"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/components/ui"
	"github.com/placar/placar/internal/web/request"
)

// Each rating system has fields of its own, such as "elo.k". Only the chosen
// system's are read, so what is left in the others does no harm.

func systems() []rating.System { return []rating.System{rating.Elo, rating.Glicko2, rating.OpenSkill} }

// numbersOf lists a system's numeric options, as rating.Settings names them.
func numbersOf(system rating.System) []string {
	var own []string
	switch system {
	case rating.Elo:
		own = []string{"k", "advantage", "decay.points_per_week", "decay.after_days", "decay.floor"}
	case rating.Glicko2:
		own = []string{"deviation", "volatility", "tau"}
	case rating.OpenSkill:
		own = []string{"deviation", "beta", "tau"}
	}
	return slices.Concat([]string{"start"}, own, []string{"pull.share", "pull.mean"})
}

func optionLabel(option string) i18n.Message { return i18n.M("web.boardadmin.option." + option) }

// optionField shows the system's default in the empty field and in the hint.
func optionField(ctx context.Context, system rating.System, option string) ui.Field {
	name := string(system) + "." + option
	field := ui.Field{Name: name, Label: optionLabel(option), Hint: i18n.M("web.boardadmin.hint." + option), Autocomplete: "off"}
	if option == "tau" {
		field.Hint = i18n.M("web.boardadmin.hint." + name)
	}
	defaults := writer{url.Values{}, i18n.English}
	defaults.rating(rating.Settings{System: system}.Explicit())
	if published, err := strconv.ParseFloat(defaults.Get(name), 64); err == nil {
		shown := ui.Decimal(ctx, published, 0, 4)
		field.Hint = i18n.M("web.boardadmin.default").Nest("Hint", field.Hint).With("Default", shown)
		field.Attributes = templ.Attributes{"placeholder": shown}
	}
	return field
}

func (w writer) rating(s rating.Settings) {
	in := string(s.System) + "."
	w.Set("system", string(s.System))
	w.optional(in+"start", s.Start)
	w.number(in+"k", s.K)
	w.number(in+"advantage", s.Advantage)
	w.Set(in+"margin", adminui.Tick(s.Margin))
	w.number(in+"deviation", s.Deviation)
	w.number(in+"volatility", s.Volatility)
	w.optional(in+"tau", s.Tau)
	w.number(in+"beta", s.Beta)
	if s.Decay != nil {
		w.whole(in+"decay.after_days", s.Decay.AfterDays)
		w.number(in+"decay.points_per_week", s.Decay.PointsPerWeek)
		w.optional(in+"decay.floor", s.Decay.Floor)
	}
	if s.Pull != nil {
		w.optional(in+"pull.share", &s.Pull.Share)
		w.optional(in+"pull.mean", s.Pull.Mean)
	}
}

func (r *reader) rating() rating.Settings {
	in := r.Get("system") + "."
	s := rating.Settings{
		System: rating.System(r.Get("system")), Start: r.optional(in + "start"),
		K: r.positive(in + "k"), Advantage: r.number(in + "advantage"), Margin: r.Checked(in + "margin"),
		Deviation: r.positive(in + "deviation"), Volatility: r.positive(in + "volatility"),
		Tau: r.optional(in + "tau"), Beta: r.positive(in + "beta"),
	}
	decay := rating.Decay{
		AfterDays:     r.whole(in+"decay.after_days", rating.MaxDecayDays),
		PointsPerWeek: r.number(in + "decay.points_per_week"),
		Floor:         r.optional(in + "decay.floor"),
	}
	if decay != (rating.Decay{}) {
		s.Decay = &decay
	}
	if r.Text(in+"pull.share")+r.Text(in+"pull.mean") != "" {
		s.Pull = &rating.Pull{Share: r.required(in + "pull.share"), Mean: r.optional(in + "pull.mean")}
	}
	return s
}

// placeRatingRefusal moves a refusal of an option to its field, and describes it with that field's label.
func placeRatingRefusal(form *request.Form) {
	form.Move("settings.rating.system", "system")
	if option, found := strings.CutPrefix(form.Refusal.Field, "settings.rating."); found {
		form.Refusal = form.Refusal.Nest("Option", optionLabel(option)).At(form.Get("system") + "." + option)
	}
}
