package economyadmin

import (
	"cmp"
	"math"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/number"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/rules/payout"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/components/economyui"
	"github.com/placar/placar/internal/web/request"
)

// percent is one of a hundred, in basis points.
const percent = payout.HundredPercent / 100

// writeSettings fills the Advanced form. Lists are sorted, so that equal settings are equal forms.
func writeSettings(s currency.Settings, l i18n.Language) url.Values {
	streakCap := strconv.FormatFloat(float64(s.Rates.StreakCap)/percent, 'f', -1, 64)
	values := url.Values{
		"currency": {s.Currency}, "base": {adminui.Number(s.Rates.Base)}, "pool": {adminui.Number(s.Rates.Pool)},
		"daily_cap":  {adminui.Number(s.Rates.DailyCap)},
		"streak_cap": {number.Write(l, streakCap)},

		"excluded_members": writeIDs(s.ExcludedMembers), "excluded_boards": writeIDs(s.ExcludedBoards),

		"seasons":     {adminui.Tick(s.SeasonDays > 0)},
		"season_days": {adminui.Number(cmp.Or(s.SeasonDays, currency.DefaultSeasonDays))},
		"halving":     {adminui.Tick(s.Halving)}, "prestige_minimum": {economyui.Optional(s.PrestigeMinimum)},

		"rotating": {adminui.Number(s.Rotating)}, "rotation": {string(s.Rotation)},
		"extend_minutes": {adminui.Number(s.ExtendMinutes)},
		"shop_button":    {adminui.Tick(s.ShopButton)}, "log_channel": {s.LogChannel},
	}
	writeRoles(values, "required_roles", s.RequiredRoles)
	writeRoles(values, "excluded_roles", s.ExcludedRoles)
	return values
}

func writeIDs[ID ~int64](ids []ID) (written []string) {
	for _, number := range slices.Sorted(slices.Values(ids)) {
		written = append(written, adminui.Number(number))
	}
	return slices.Compact(written)
}

// onDiscord ends the name of the field that holds a list's Discord roles.
const onDiscord = "_discord"

func writeRoles(values url.Values, name string, roles []string) {
	var discord []string
	for _, role := range slices.Compact(slices.Sorted(slices.Values(roles))) {
		if text.IsDiscordID(role) {
			discord = append(discord, role)
		} else {
			values.Add(name, role)
		}
	}
	values.Set(name+onDiscord, strings.Join(discord, " "))
}

// readSettings is the reverse of writeSettings.
func readSettings(form request.Form) (currency.Settings, error) {
	r := &economyui.Reader{Form: form}
	s := currency.Settings{
		Currency: r.Get("currency"),
		Rates: payout.Rates{
			Base: r.Amount("base"), Pool: r.Amount("pool"), DailyCap: r.Amount("daily_cap"), StreakCap: readPercentage(r, "streak_cap"),
		},
		RequiredRoles: readRoles(r, "required_roles"), ExcludedRoles: readRoles(r, "excluded_roles"),
		ExcludedMembers: readIDs[id.Player](r, "excluded_members"), ExcludedBoards: readIDs[id.Board](r, "excluded_boards"),
		Halving: r.Checked("halving"), PrestigeMinimum: r.Amount("prestige_minimum"),
		Rotating: r.Whole("rotating"), Rotation: currency.Period(r.Get("rotation")), ExtendMinutes: r.Whole("extend_minutes"),
		ShopButton: r.Checked("shop_button"), LogChannel: r.Text("log_channel"),
	}
	if r.Checked("seasons") {
		s.SeasonDays = r.Whole("season_days")
		r.Refuse("season_days", apperr.CheckRange("season_days", s.SeasonDays, 1, currency.MaxSeasonDays))
	}
	if r.Err != nil {
		return s, r.Err
	}
	return s.Check()
}

// readPercentage gives basis points.
func readPercentage(r *economyui.Reader, name string) int {
	share, err := number.Float(r.Language, cmp.Or(strings.TrimSuffix(r.Text(name), "%"), "0"))
	if err == nil && (share < 0 || share > 100) {
		err = apperr.OutOfRange(name, 0, 100)
	}
	r.Refuse(name, err)
	return int(math.Round(share * percent))
}

func readRoles(r *economyui.Reader, name string) []string {
	discord := strings.Fields(strings.ReplaceAll(strings.Join(r.Values[name+onDiscord], " "), ",", " "))
	for _, role := range discord {
		if !text.IsDiscordID(role) {
			r.Refuse(name+onDiscord, apperr.Invalid("discord_id_invalid"))
		}
	}
	return slices.Concat(r.Values[name], discord)
}

func readIDs[ID ~int64](r *economyui.Reader, name string) (ids []ID) {
	for _, written := range r.Values[name] {
		number, err := strconv.ParseInt(written, 10, 64)
		if err != nil {
			r.Refuse("", request.ErrUnreadable)
		}
		ids = append(ids, ID(number))
	}
	return ids
}
