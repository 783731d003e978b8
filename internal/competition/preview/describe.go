package preview

import (
	"cmp"

	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/platform/i18n"
)

// DescribeMove writes what changes of a standing, such as "1 → 3", "1516 → 1500" and "Gold → –".
func DescribeMove(l i18n.Language, all board.Moves, m board.Move) (position, value, tier string) {
	const none = "–"
	show := func(b board.Board, p board.Placing) (position, value string) {
		if p.Position == 0 {
			return none, none
		}
		return l.Number(float64(p.Position), 0), b.Show(l, p.Value)
	}
	positionBefore, valueBefore := show(all.Before, m.Before)
	positionAfter, valueAfter := show(all.After, m.After)
	if m.ChangesTier() {
		tier = cmp.Or(m.Before.Tier.Label, none) + " → " + cmp.Or(m.After.Tier.Label, none)
	}
	return arrow(positionBefore, positionAfter), arrow(valueBefore, valueAfter), tier
}

func arrow(before, after string) string {
	if before == after {
		return after
	}
	return before + " → " + after
}

// Title names the board, and its season if that is over.
func Title(l i18n.Language, all board.Moves) string {
	if all.Season.End.IsZero() {
		return all.Before.Name
	}
	return all.Before.Name + " · " + l.Say(i18n.M("web.season.number").Int("Number", all.Season.Number))
}

// Describe lists what changes for the player, given a way to name a Discord role.
func (c PlayerChange) Describe(l i18n.Language, roleName func(id string) string) (parts []i18n.Message) {
	signed := func(change int64) string {
		if change < 0 {
			return "−" + l.Number(float64(-change), 0)
		}
		return "+" + l.Number(float64(change), 0)
	}
	if c.XP() != 0 {
		parts = append(parts, i18n.M("preview.xp").With("Change", signed(int64(c.XP()))))
	}
	if before, after := c.Levels(); before != after {
		parts = append(parts, i18n.M("preview.level").Int("Before", before).Int("After", after))
	}
	if c.Balance != 0 {
		parts = append(parts, i18n.M("preview.balance").With("Change", signed(int64(c.Balance))))
	}
	for _, role := range c.RolesGained {
		parts = append(parts, i18n.M("preview.role_gained").With("Role", roleName(role)))
	}
	for _, role := range c.RolesLost {
		parts = append(parts, i18n.M("preview.role_lost").With("Role", roleName(role)))
	}
	return parts
}
