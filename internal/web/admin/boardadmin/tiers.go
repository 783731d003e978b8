package boardadmin

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/rules/standing"
	"github.com/placar/placar/internal/web/request"
)

// tierField names a field of a tier as board.Settings does in its refusals.
func tierField(row int, part string) string { return fmt.Sprintf("settings.tiers[%d]%s", row, part) }

func tierParts() []string { return []string{".label", ".value", ".position", ".discord_role"} }

func tierCount(form request.Form) (count int) {
	for count < board.MaxTiers && form.Has(tierField(count, ".label")) {
		count++
	}
	return count
}

func removeTier(form request.Form, row int) {
	last := tierCount(form) - 1
	for _, part := range tierParts() {
		for i := row; i < last; i++ {
			form.Set(tierField(i, part), form.Get(tierField(i+1, part)))
		}
		form.Del(tierField(last, part))
	}
}

// arrangeTiers adds or removes a row, if that is why the form was sent.
func arrangeTiers(form request.Form) bool {
	count := tierCount(form)
	if row, err := strconv.Atoi(form.Get("remove_tier")); err == nil && row >= 0 && row < count {
		removeTier(form, row)
	}
	if form.Has("add_tier") {
		form.Set(tierField(count, ".label"), "")
	}
	return form.Has("add_tier") || form.Has("remove_tier")
}

func dropBlankTiers(form request.Form) {
	for row := tierCount(form) - 1; row >= 0; row-- {
		if !slices.ContainsFunc(tierParts(), func(part string) bool { return form.Text(tierField(row, part)) != "" }) {
			removeTier(form, row)
		}
	}
}

func (w writer) tiers(t standing.Type, tiers []board.Tier) {
	value := w.optional
	if t.Timed() {
		value = w.seconds
	}
	for row, tier := range tiers {
		w.Set(tierField(row, ".label"), tier.Label)
		value(tierField(row, ".value"), tier.Value)
		w.whole(tierField(row, ".position"), tier.Position)
		w.Set(tierField(row, ".discord_role"), tier.DiscordRole)
	}
}

func (r *reader) tiers(t standing.Type) (tiers []board.Tier) {
	value := r.optional
	if t.Timed() {
		value = r.seconds
	}
	for row := range tierCount(r.Form) {
		tiers = append(tiers, board.Tier{
			Label: r.Text(tierField(row, ".label")), Value: value(tierField(row, ".value")),
			Position: r.whole(tierField(row, ".position"), math.MaxInt32), DiscordRole: r.Text(tierField(row, ".discord_role")),
		})
	}
	return tiers
}
