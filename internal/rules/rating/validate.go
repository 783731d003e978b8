package rating

import (
	"cmp"
	"strconv"

	"github.com/placar/placar/internal/platform/apperr"
)

// The limits of ratings and settings.
const (
	MaxRating     = 1_000_000 // on either side of zero; ratings stop there
	MaxPoints     = 10_000    // of K, an advantage, a week's decay, a deviation, beta and OpenSkill's tau
	MinSetting    = 0.001     // of the settings that must be above zero
	MaxVolatility = 1
	MaxGlickoTau  = 5
	MaxDecayDays  = 36_500
)

// Validate refuses a number past its limit, and an option that the system lacks.
func (s Settings) Validate() error {
	if system := s.system(); system != Elo && system != Glicko2 && system != OpenSkill {
		return apperr.Invalid("rating_system_unknown").At("system")
	}
	return cmp.Or(s.validateOptions(), s.validateNumbers(), s.Decay.validate(), s.Pull.validate())
}

func (s Settings) validateOptions() error {
	system := s.system()
	for _, option := range []struct {
		field          string
		given, offered bool
	}{
		{"k", s.K != 0, system == Elo},
		{"advantage", s.Advantage != 0, system == Elo},
		{"margin", s.Margin, system == Elo},
		{"decay", s.Decay != nil, system == Elo},
		{"deviation", s.Deviation != 0, system != Elo},
		{"volatility", s.Volatility != 0, system == Glicko2},
		{"tau", s.Tau != nil, system != Elo},
		{"beta", s.Beta != 0, system == OpenSkill},
	} {
		if option.given && !option.offered {
			return apperr.Invalid("rating_option_unsupported").
				With("Option", option.field).With("System", string(system)).At(option.field)
		}
	}
	return nil
}

func (s Settings) validateNumbers() error {
	tau := within("tau", s.parameters().tau, 0, MaxPoints)
	if s.System == Glicko2 {
		tau = within("tau", s.parameters().tau, MinSetting, MaxGlickoTau)
	}
	return cmp.Or(
		within("start", valueOr(s.Start, 0), -MaxRating, MaxRating),
		within("k", cmp.Or(s.K, MinSetting), MinSetting, MaxPoints),
		within("advantage", s.Advantage, -MaxPoints, MaxPoints),
		within("deviation", cmp.Or(s.Deviation, MinSetting), MinSetting, MaxPoints),
		within("volatility", cmp.Or(s.Volatility, MinSetting), MinSetting, MaxVolatility),
		within("beta", cmp.Or(s.Beta, MinSetting), MinSetting, MaxPoints),
		tau,
	)
}

func (d *Decay) validate() error {
	if d == nil {
		return nil
	}
	return cmp.Or(
		within("decay.after_days", float64(d.AfterDays), 0, MaxDecayDays),
		within("decay.points_per_week", d.PointsPerWeek, MinSetting, MaxPoints),
		within("decay.floor", valueOr(d.Floor, 0), -MaxRating, MaxRating),
	)
}

func (p *Pull) validate() error {
	if p == nil {
		return nil
	}
	return cmp.Or(
		within("pull.share", p.Share, 0, 1),
		within("pull.mean", valueOr(p.Mean, 0), -MaxRating, MaxRating),
	)
}

// within refuses NaN too, for which no comparison holds.
func within(field string, value, least, most float64) error {
	if least <= value && value <= most {
		return nil
	}
	return apperr.Invalid("rating_option_out_of_range").With("Option", field).
		With("Least", strconv.FormatFloat(least, 'f', -1, 64)).
		With("Most", strconv.FormatFloat(most, 'f', -1, 64)).At(field)
}
