package bot

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/placar/placar/internal/bot/client"
	"github.com/placar/placar/internal/bot/command"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
)

// A Finding is one line of a check of the set-up.
type Finding struct {
	Severity Severity
	Message  i18n.Message
}

// A Severity is how a finding should be taken.
type Severity int

// The verdicts.
const (
	Fine Severity = iota
	Note
	Wrong
)

// Check tells an operator what is wrong with the set-up. It changes nothing.
func (b *Bot) Check(ctx context.Context) ([]Finding, error) {
	c := b.env.Client
	application, err := c.Application(ctx)
	if refusal, ok := apperr.From(err); ok {
		return []Finding{{Wrong, refusal.Message}}, nil
	} else if err != nil {
		return nil, err
	}
	findings := []Finding{{Fine, i18n.M("check.token").With("Name", application.Name)}}
	if application.ID != c.AppID {
		return append(findings, Finding{Wrong, i18n.M("check.app_id").With("ID", application.ID)}), nil
	}
	findings = append(findings, b.checkTransport(application), b.checkAddress(), b.checkSignIn(ctx, application))
	if same, err := c.Registered(ctx, command.Registration(b.declared)); err != nil {
		return findings, err
	} else if !same {
		findings = append(findings, Finding{Note, i18n.M("check.commands")})
	}
	if !application.Public {
		findings = append(findings, Finding{Note, i18n.M("check.private")})
	}
	servers, err := b.checkServers(ctx)
	return slices.Concat(findings, servers, []Finding{{Note, i18n.M("check.invite").With("URL", c.InviteURL(""))}}), err
}

func (b *Bot) checkTransport(a client.Application) Finding {
	switch key, endpoint := b.env.Client.PublicKey, b.env.SiteURL+client.EndpointPath; {
	case key == "" && a.Endpoint == "":
		return Finding{Fine, i18n.M("check.gateway")}
	case key == "":
		return Finding{Wrong, i18n.M("check.key_missing").With("URL", a.Endpoint)}
	case !strings.EqualFold(key, a.PublicKey):
		return Finding{Wrong, i18n.M("check.key_wrong")}
	case a.Endpoint != endpoint:
		return Finding{Wrong, i18n.M("check.endpoint_wrong").With("URL", endpoint)}
	default:
		return Finding{Fine, i18n.M("check.endpoint").With("URL", endpoint)}
	}
}

func (b *Bot) checkAddress() Finding {
	if b.env.PublicURL == "" {
		return Finding{Note, i18n.M("check.address_local").With("URL", b.env.SiteURL)}
	}
	return Finding{Fine, i18n.M("check.address").With("URL", b.env.PublicURL)}
}

func (b *Bot) checkSignIn(ctx context.Context, a client.Application) Finding {
	if !b.env.Client.SignsIn() {
		return Finding{Note, i18n.M("check.sign_in_off")}
	}
	if redirect := b.env.SiteURL + client.CallbackPath; !slices.Contains(a.Redirects, redirect) {
		return Finding{Wrong, i18n.M("check.redirect").With("URL", redirect)}
	}
	// Discord looks at the secret before the code, so a made-up code tests it.
	_, err := b.env.Client.Identify(ctx, b.env.SiteURL, "check")
	if refusal, ok := apperr.From(err); ok && !errors.Is(err, client.ErrBadCode) {
		return Finding{Wrong, refusal.Message}
	}
	return Finding{Fine, i18n.M("check.sign_in")}
}

func (b *Bot) checkServers(ctx context.Context) (findings []Finding, err error) {
	slugs, err := b.env.App.GuildSync.Communities(ctx, actor.CommandLine())
	for _, slug := range slugs {
		d, err := b.env.App.GuildSync.Diagnose(ctx, actor.CommandLine(), slug)
		if err != nil {
			return findings, err
		}
		line := i18n.M("check.server").With("Name", d.Community.Name)
		for _, obstacle := range d.Obstacles {
			findings = append(findings, Finding{Wrong, line.Nest("Finding", obstacle)})
		}
		if len(d.Obstacles) == 0 {
			findings = append(findings, Finding{Fine, line.Nest("Finding", i18n.M("check.server_fine"))})
		}
	}
	return findings, err
}
