package adminui

import (
	"context"
	"slices"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/discord/guild"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/web/components/ui"
	"github.com/placar/placar/internal/web/request"
)

// Survey is a community's Discord server, for a form that offers its roles,
// channels or emojis. It is nil if there is none, or if Discord does not answer,
// and the form then takes ids.
func Survey(ctx context.Context, a community.Access) *guild.Survey {
	v := request.From(ctx)
	if a.DiscordServer == "" {
		return nil
	}
	in, err := v.App.Servers.Survey(v.Context(), v.Actor, a.Slug)
	if err != nil {
		return nil
	}
	return &in
}

// choice is greyed out, with the reason, if there is an obstacle.
func choice(ctx context.Context, value, label string, obstacle error) ui.Choice {
	c := ui.Choice{Value: value, Label: label}
	if refusal, ok := apperr.From(obstacle); ok {
		c.Disabled, c.Hint = true, ui.Say(ctx, refusal.Message)
	}
	return c
}

// Roles lists a server's roles, the highest first.
func Roles(in *guild.Survey) (choices []ui.Choice) {
	for _, r := range in.Roles {
		if r.ID != in.ID {
			choices = append(choices, ui.Choice{Value: r.ID, Label: r.Name})
		}
	}
	return choices
}

// OfferedRoles is Roles for the bot to give out.
func OfferedRoles(ctx context.Context, in *guild.Survey) []ui.Choice {
	choices := Roles(in)
	for i, c := range choices {
		choices[i] = choice(ctx, c.Value, c.Label, in.RequireListable(c.Value))
	}
	return choices
}

// Channels lists a server's channels, for the bot to post in.
func Channels(ctx context.Context, in *guild.Survey) (choices []ui.Choice) {
	for _, c := range in.Channels {
		choices = append(choices, choice(ctx, c.ID, "#"+c.Name, in.Postable(c.ID)))
	}
	return choices
}

// Optional makes choices fit a select: with one for none, each reason in its
// label, and the present value even if it is gone, so that saving loses nothing.
func Optional(ctx context.Context, present string, choices []ui.Choice) []ui.Choice {
	options := []ui.Choice{{Label: ui.Say(ctx, i18n.M("web.serveradmin.none"))}}
	for _, c := range choices {
		if c.Hint != "" {
			c.Label += " — " + c.Hint
		}
		options = append(options, c)
	}
	if !slices.ContainsFunc(options, func(c ui.Choice) bool { return c.Value == present }) {
		options = append(options, ui.Choice{Value: present, Label: ui.Say(ctx, i18n.M("web.serveradmin.gone"))})
	}
	return options
}
