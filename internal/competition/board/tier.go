package board

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/discord/guild"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/rules/score"
)

// A Tier labels the standings from a value or a position up.
type Tier struct {
	Label       string   `json:"label" doc:"The tier's name."`
	Value       *float64 `json:"value,omitempty" doc:"The worst rating, score or time in the tier."`
	Position    int      `json:"position,omitempty" doc:"The lowest position in the tier."`
	DiscordRole string   `json:"discord_role,omitempty" doc:"The id of the Discord role that goes with the tier."`
}

func checkTiers(tiers []Tier) (checked []Tier, err error) {
	if len(tiers) > MaxTiers {
		return nil, apperr.Invalid("too_many_tiers").Int("Limit", MaxTiers).At("settings.tiers")
	}
	for i, tier := range tiers {
		field := fmt.Sprintf("settings.tiers[%d]", i)
		if tier.Label, err = text.Line(field+".label", tier.Label, MaxTierLabel); err != nil {
			return nil, err
		}
		if (tier.Value == nil) == (tier.Position == 0) || tier.Position < 0 ||
			tier.Value != nil && !(math.Abs(*tier.Value) <= score.Max.Float()) {
			return nil, apperr.Invalid("tier_invalid").With("Label", tier.Label).At(field)
		}
		if tier.DiscordRole != "" && !text.IsDiscordID(tier.DiscordRole) {
			return nil, apperr.Invalid("discord_id_invalid").At(field + ".discord_role")
		}
		checked = append(checked, tier)
	}
	return checked, nil
}

// TierOf is the first tier that a listed standing reaches. A rating counts as it is shown.
func (b Board) TierOf(s Standing) Tier {
	value := s.Value
	if b.Type.Rated() {
		scale := math.Pow10(b.Settings.Rating.Decimals())
		value = math.Round(value*scale) / scale
	}
	for _, tier := range b.Settings.Tiers {
		if tier.Value == nil && s.Position <= tier.Position ||
			tier.Value != nil && (value == *tier.Value || (value < *tier.Value) == b.Settings.lowestValueLeads()) {
			return tier
		}
	}
	return Tier{}
}

// SetTier puts a tier in place of the one with its label, ahead of the first that
// is easier to reach. One that has nothing but a label is only removed.
func (s *Settings) SetTier(tier Tier) {
	s.Tiers = slices.DeleteFunc(slices.Clone(s.Tiers), func(t Tier) bool { return text.Key(t.Label) == text.Key(tier.Label) })
	if tier == (Tier{Label: tier.Label}) {
		return
	}
	at := slices.IndexFunc(s.Tiers, func(t Tier) bool {
		if tier.Value == nil || t.Value == nil {
			return tier.Value == nil && (t.Value != nil || t.Position > tier.Position)
		}
		return (*t.Value > *tier.Value) == s.lowestValueLeads()
	})
	if at < 0 {
		at = len(s.Tiers)
	}
	s.Tiers = slices.Insert(s.Tiers, at, tier)
}

// TierRoles lists the Discord roles of the tiers.
func (s Settings) TierRoles() (roles []string) {
	for _, tier := range s.Tiers {
		if tier.DiscordRole != "" {
			roles = append(roles, tier.DiscordRole)
		}
	}
	return roles
}

func (v View) queueTiers(tx *db.Tx) error {
	if v.Access.DiscordServer == "" || len(v.Settings.TierRoles()) == 0 {
		return nil
	}
	return guild.QueueEarnedRoles(tx, v.Community)
}

// validateTiers asks Discord whether the actor may offer the roles that settings are
// about to gain. The check that it gives is for inside the write.
func (s *Service) validateTiers(ctx context.Context, by actor.Actor, ref Ref, had []string, wanted Settings) func(Settings) error {
	gained := slices.DeleteFunc(wanted.TierRoles(), func(role string) bool { return slices.Contains(had, role) })
	refusal := s.servers.ValidateRoles(ctx, by, ref.Community, gained...)
	return func(stored Settings) error {
		if !slices.Equal(stored.TierRoles(), wanted.TierRoles()) {
			return apperr.Conflict("settings_changed")
		}
		return apperr.At("settings.tiers", refusal)
	}
}
