package cli

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/placar/placar/internal/app"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/platform/i18n"
)

type keyCommands struct {
	Create  keyCreateCommand  `cmd:"" help:"Print a new key. It is never shown again."`
	List    keyListCommand    `cmd:"" help:"List the keys of a community, or those to the whole site."`
	Revoke  keyRevokeCommand  `cmd:"" help:"Revoke a key at once, and suspend the keys and webhooks that it made."`
	Adopt   keyAdoptCommand   `cmd:"" help:"Take over a key that is suspended, or has no known maker."`
	Origins keyOriginsCommand `cmd:"" help:"Replace the websites that may use a public key."`
}

// KeyOwner is the flags that say whose keys a command is about.
type KeyOwner struct {
	Database
	Community string `placeholder:"SLUG" help:"The one community that the key is for; by default the whole site."`
}

type keyCreateCommand struct {
	KeyOwner
	Name   string        `required:"" help:"The app's name, as the log will show it."`
	Scope  []actor.Scope `help:"What the key may do; by default everything. Any of: ${scopes}."`
	Rate   *int          `placeholder:"600" help:"Requests a minute; 0 is unlimited."`
	Public bool          `help:"Make a key that can ship inside a game. It only signs devices in, and reads what a visitor can."`
	Origin []string      `placeholder:"URL" help:"A website that may call the API with the public key."`
}

func (k *keyCreateCommand) Run(ctx context.Context, c *console) error {
	issued, err := creating(ctx, k.options(c), true, func(a *app.App) (auth.IssuedKey, error) {
		return a.Keys.Create(ctx, actor.CommandLine(), auth.KeyDraft{
			Name: k.Name, Community: k.Community, Scopes: k.Scope, Rate: k.Rate, Public: k.Public, Origins: k.Origin,
		})
	})
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(c.out, issued.Secret)
	return err
}

type keyListCommand struct {
	KeyOwner
}

func (k *keyListCommand) Run(ctx context.Context, c *console) error {
	keys, err := using(ctx, k.options(c), func(a *app.App) ([]auth.Key, error) {
		return a.Keys.List(ctx, actor.CommandLine(), k.Community)
	})
	if err != nil {
		return err
	}
	scopes := func(key auth.Key) string {
		if key.Public {
			return strings.Join(append([]string{c.line(i18n.M("web.keys.public"))}, key.Origins...), " ")
		}
		names := make([]string, len(key.Scopes))
		for i, scope := range key.Scopes {
			names[i] = string(scope)
		}
		return cmp.Or(strings.Join(names, ","), c.line(i18n.M("cli.key.every_scope")))
	}
	return printTable(c, []column[auth.Key]{
		{i18n.M("cli.column.id"), true, func(key auth.Key) string { return fmt.Sprint(key.ID) }},
		{i18n.M("cli.column.name"), false, func(key auth.Key) string { return key.Name }},
		{i18n.M("cli.column.key"), false, func(key auth.Key) string { return "…" + key.Hint }},
		{i18n.M("cli.column.rate"), true, func(key auth.Key) string { return strconv.Itoa(key.Rate) }},
		{i18n.M("cli.column.created"), false, func(key auth.Key) string { return key.CreatedAt.Format(time.DateOnly) }},
		{i18n.M("cli.column.scopes"), false, scopes},
		{i18n.M("cli.column.maker"), false, func(key auth.Key) string { return c.line(key.Grant.Message()) }},
	}, keys)
}

// OneKey is the arguments of a command about one key.
type OneKey struct {
	KeyOwner
	ID id.Key `arg:"" help:"The key's number in “placar key list”."`
}

type keyRevokeCommand struct{ OneKey }

func (k *keyRevokeCommand) Run(ctx context.Context, c *console) error {
	_, err := using(ctx, k.options(c), func(a *app.App) (struct{}, error) {
		return struct{}{}, a.Keys.Revoke(ctx, actor.CommandLine(), k.Community, k.ID)
	})
	if err == nil {
		c.say(i18n.M("cli.key.revoked").With("ID", fmt.Sprint(k.ID)))
	}
	return err
}

type keyAdoptCommand struct{ OneKey }

func (k *keyAdoptCommand) Run(ctx context.Context, c *console) error {
	_, err := using(ctx, k.options(c), func(a *app.App) (struct{}, error) {
		return struct{}{}, a.Keys.Adopt(ctx, actor.CommandLine(), k.Community, k.ID)
	})
	if err == nil {
		c.say(i18n.M("cli.key.adopted").With("ID", fmt.Sprint(k.ID)))
	}
	return err
}

type keyOriginsCommand struct {
	OneKey
	Origin []string `placeholder:"URL" help:"A website that may call the API with the public key."`
}

func (k *keyOriginsCommand) Run(ctx context.Context, c *console) error {
	key, err := using(ctx, k.options(c), func(a *app.App) (auth.Key, error) {
		return a.Keys.SetOrigins(ctx, actor.CommandLine(), k.Community, k.ID, k.Origin)
	})
	if err == nil {
		c.say(i18n.M("cli.key.origins").With("ID", fmt.Sprint(k.ID)).With("Origins", cmp.Or(strings.Join(key.Origins, " "), "–")))
	}
	return err
}
