package shop

import (
	"maps"
	"slices"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/rules/cosmetic"
)

// A Kind is what a product is.
type Kind string

// The kinds.
const (
	Color Kind = "color"
	Emoji Kind = "emoji"
	// Role is given through Discord, by the job in role.go.
	Role Kind = "role"
)

// kindRules says what a kind of product holds, and how it is worn. What a kind needs
// from Discord is not here: see discord_checks.go and role.go.
type kindRules struct {
	// check gives a product's value as it is stored, or refuses it.
	check func(value string) (string, error)
	// wear changes how its owner is shown. It is nil for a kind that is not worn.
	wear func(look *cosmetic.Look, value string)
}

// kinds declares every kind. The site's forms and the bot's commands follow it.
// CONTRIBUTING.md lists what else a new kind needs.
var kinds = map[Kind]kindRules{
	Color: {
		check: cosmetic.Color,
		wear:  func(look *cosmetic.Look, value string) { look.Color = cosmetic.Readable(value) },
	},
	Emoji: {
		check: cosmetic.Emoji,
		wear:  func(look *cosmetic.Look, value string) { look.Emoji = value },
	},
	Role: {check: checkRoleID},
}

func checkRoleID(value string) (string, error) {
	if !text.IsDiscordID(value) {
		return value, apperr.Invalid("discord_id_invalid")
	}
	return value, nil
}

// Kinds lists the kinds.
func Kinds() []Kind { return slices.Sorted(maps.Keys(kinds)) }

// Name words the kind.
func (k Kind) Name() i18n.Message { return i18n.M("product.kind." + string(k)) }

// Wearable reports whether an item of the kind is put on and taken off. A member wears one of each kind at most.
func (k Kind) Wearable() bool { return kinds[k].wear != nil }

// On is a look with the product put on, for a preview too.
func (p Product) On(look cosmetic.Look) cosmetic.Look {
	if p.Kind.Wearable() {
		kinds[p.Kind].wear(&look, p.Value)
	}
	return look
}
