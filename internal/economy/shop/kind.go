package shop

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/discord/guild"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/rules/cosmetic"
	"github.com/placar/placar/internal/rules/discordserver"
)

// A Kind is what a product is.
type Kind string

// The kinds.
const (
	Color Kind = "color"
	Emoji Kind = "emoji"
	Role  Kind = "role"
)

// kinds declares every kind. A new one needs a constant, an entry here, and the messages that CONTRIBUTING.md lists.
// The site, the API and the bot then offer it, with a plain text input for its value and a gift box as its picture.
var kinds = map[Kind]kindRules{
	Color: {
		check: cosmetic.Color,
		wear:  func(look *cosmetic.Look, value string) { look.Color = cosmetic.Readable(value) },
	},
	Emoji: {
		check:          cosmetic.Emoji,
		prepareListing: storeServerEmoji,
		wear:           func(look *cosmetic.Look, value string) { look.Emoji = value },
	},
	Role: {
		check:          checkRoleID,
		prepareListing: checkRoleListing,
		discord: &discordDelivery{
			check: discordserver.Server.Assignable,
			has:   discordserver.Member.Has,
			set:   (*guild.Servers).SetRole,
		},
	},
}

// kindRules is how a kind of product is checked, worn and delivered. Only check is required.
type kindRules struct {
	// check gives a product's value as it is stored, or refuses it.
	check func(value string) (string, error)
	// prepareListing asks Discord, before the write, whether an admin may sell a value, and fetches what showing it takes.
	prepareListing func(ctx context.Context, servers *guild.Servers, by actor.Actor, slug, value string) error
	// wear changes how its owner is shown.
	wear func(look *cosmetic.Look, value string)
	// discord is for a kind that the bot gives to the buyer as a role, and takes back. The job in delivery.go calls it.
	discord *discordDelivery
}

type discordDelivery struct {
	// check refuses a value that the bot cannot give in a server.
	check func(in discordserver.Server, value string) error
	has   func(m discordserver.Member, value string) bool
	// set gives or takes it, and is safe to repeat.
	set func(servers *guild.Servers, ctx context.Context, server, user, value string, give bool) error
}

func storeServerEmoji(ctx context.Context, servers *guild.Servers, by actor.Actor, slug, value string) error {
	if emoji, ofServer := discordserver.ParseEmoji(strings.TrimSpace(value)); ofServer {
		return servers.StoreEmoji(ctx, by, slug, emoji)
	}
	return nil
}

func checkRoleID(value string) (string, error) {
	if !text.IsDiscordID(value) {
		return value, apperr.Invalid("discord_id_invalid")
	}
	return value, nil
}

func checkRoleListing(ctx context.Context, servers *guild.Servers, by actor.Actor, slug, value string) error {
	return servers.ValidateRoles(ctx, by, slug, value)
}

// Kinds lists the kinds.
func Kinds() []Kind { return slices.Sorted(maps.Keys(kinds)) }

// Name gives the name of the kind.
func (k Kind) Name() i18n.Message { return i18n.M("product.kind." + string(k)) }

// Wearable reports whether an item of the kind is put on and taken off. A member wears one of each kind at most.
func (k Kind) Wearable() bool { return kinds[k].wear != nil }

// DeliveredInDiscord reports whether the bot gives an item of the kind to the buyer, some time after the purchase.
func (k Kind) DeliveredInDiscord() bool { return kinds[k].discord != nil }

// ApplyTo gives a look as it is when the product is worn.
func (p Product) ApplyTo(look cosmetic.Look) cosmetic.Look {
	if p.Kind.Wearable() {
		kinds[p.Kind].wear(&look, p.Value)
	}
	return look
}
