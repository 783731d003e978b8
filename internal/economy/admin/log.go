package admin

import (
	"fmt"
	"slices"
	"strings"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/economy/shop"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/rules/payout"
)

const settingsChanged community.Action = "economy_changed"

// logSettings records what an action has done to the economy's settings, if it has done anything.
func logSettings(co *shop.Checkout, action community.Action, old currency.Settings) error {
	var events []community.Event
	if changes := changesOf(old, co.Economy.Settings); len(changes) > 0 || action != settingsChanged {
		events = append(events, community.Event{Action: action, Changes: changes})
	}
	exclusions, err := exclusionEvents(co, old, co.Economy.Settings)
	if err != nil {
		return err
	}
	for _, e := range append(events, exclusions...) {
		if err := co.Access.Log(co.Tx, e); err != nil {
			return err
		}
	}
	return nil
}

func changesOf(old, now currency.Settings) (c community.Changes) {
	for _, setting := range []struct {
		name  string
		value func(currency.Settings) i18n.Message
	}{
		{"currency", func(s currency.Settings) i18n.Message { return community.TextValue(s.Currency) }},
		{"base", func(s currency.Settings) i18n.Message { return community.NumberValue(s.Rates.Base) }},
		{"pool", func(s currency.Settings) i18n.Message { return community.NumberValue(s.Rates.Pool) }},
		{"daily_cap", func(s currency.Settings) i18n.Message { return community.NumberValue(s.Rates.DailyCap) }},
		{"streak_cap", func(s currency.Settings) i18n.Message { return percentValue(s.Rates.StreakCap) }},
		{"required_roles", func(s currency.Settings) i18n.Message { return rolesValue(s.RequiredRoles) }},
		{"excluded_roles", func(s currency.Settings) i18n.Message { return rolesValue(s.ExcludedRoles) }},
		{"shop_button", func(s currency.Settings) i18n.Message { return community.SwitchValue(s.ShopButton) }},
		{"log_channel", func(s currency.Settings) i18n.Message { return community.TextValue(s.LogChannel) }},
		{"season_days", func(s currency.Settings) i18n.Message { return community.OptionalValue(s.SeasonDays) }},
		{"halving", func(s currency.Settings) i18n.Message { return community.SwitchValue(s.Halving) }},
		{"prestige_minimum", func(s currency.Settings) i18n.Message { return community.OptionalValue(s.PrestigeMinimum) }},
		{"rotating", func(s currency.Settings) i18n.Message { return community.NumberValue(s.Rotating) }},
		{"rotation", func(s currency.Settings) i18n.Message { return i18n.M("log.value.each_" + string(s.Rotation)) }},
		{"extend_minutes", func(s currency.Settings) i18n.Message { return community.NumberValue(s.ExtendMinutes) }},
	} {
		c.Add(setting.name, setting.value(old), setting.value(now))
	}
	return c
}

func percentValue(basisPoints int) i18n.Message {
	const percent = payout.HundredPercent / 100
	if basisPoints%percent == 0 {
		return i18n.M("log.value.percent").Int("Whole", basisPoints/percent)
	}
	return i18n.M("log.value.percent_with_decimals").Int("Whole", basisPoints/percent).
		With("Decimals", fmt.Sprintf("%02d", basisPoints%percent))
}

// rolesValue names the community's roles, and gives the ids of Discord's.
func rolesValue(roles []string) i18n.Message {
	var named []i18n.Message
	for _, role := range community.Roles() {
		if slices.Contains(roles, string(role)) {
			named = append(named, role.Name())
		}
	}
	ids := slices.Sorted(slices.Values(roles))
	ids = slices.DeleteFunc(ids, func(role string) bool { return !text.IsDiscordID(role) })
	if len(ids) > 0 || len(named) == 0 {
		named = append(named, community.TextValue(strings.Join(slices.Compact(ids), ", ")))
	}
	list := named[0]
	for _, next := range named[1:] {
		list = i18n.M("log.value.list").Nest("First", list).Nest("Next", next)
	}
	return list
}

// exclusionEvents have a line for each member and board, which the log names by id. The settings may
// hold ids of none of this community's, which get no line.
func exclusionEvents(co *shop.Checkout, old, now currency.Settings) (events []community.Event, err error) {
	members, err := db.Column[id.Player](co.Tx,
		`SELECT player_id FROM members WHERE community_id = $1 AND player_id = ANY($2)`,
		co.Access.ID, db.List(slices.Concat(old.ExcludedMembers, now.ExcludedMembers)))
	if err != nil {
		return nil, err
	}
	boards, err := db.Column[id.Board](co.Tx, `SELECT id FROM boards WHERE community_id = $1`, co.Access.ID)
	for _, member := range added(members, old.ExcludedMembers, now.ExcludedMembers) {
		events = append(events, community.Event{Action: "earner_excluded", Player: member})
	}
	for _, member := range added(members, now.ExcludedMembers, old.ExcludedMembers) {
		events = append(events, community.Event{Action: "earner_included", Player: member})
	}
	for _, board := range added(boards, old.ExcludedBoards, now.ExcludedBoards) {
		events = append(events, community.Event{Action: "payouts_stopped", Board: board})
	}
	for _, board := range added(boards, now.ExcludedBoards, old.ExcludedBoards) {
		events = append(events, community.Event{Action: "payouts_resumed", Board: board})
	}
	return events, err
}

// added gives those of some ids that are in one list and were not in another.
func added[ID ~int64](ids, before, after []ID) []ID {
	return slices.DeleteFunc(slices.Sorted(slices.Values(ids)), func(one ID) bool {
		return slices.Contains(before, one) || !slices.Contains(after, one)
	})
}
