package bot

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	disgo "github.com/disgoorg/disgo/discord"
	"github.com/disgoorg/snowflake/v2"

	"github.com/placar/placar/internal/bot/client"
	"github.com/placar/placar/internal/bot/command"
	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/discord/guildsync"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/limiter"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/rules/discordserver"
)

// A pendingInteraction is an interaction that has been read, and what to do with it.
type pendingInteraction struct {
	*command.Call
	run              command.Handler
	public, anywhere bool
	// message is the id of the one whose control was used, if any.
	message string
	// members are those whom the interaction names that are in the server, and no bots.
	members []guildsync.Visitor
}

func visitorOf(m disgo.ResolvedMember) guildsync.Visitor {
	return guildsync.Visitor{Member: client.MemberOf(m.Member), Permissions: discordserver.Permissions(m.Permissions)}
}

// canPost reports whether the bot could send and edit messages of its own where an interaction was made.
// It can answer the interaction either way.
func canPost(i disgo.Interaction) bool {
	if i.AppPermissions() == nil {
		return false
	}
	_, inThread := i.Channel().MessageChannel.(disgo.GuildThread)
	return discordserver.Permissions(*i.AppPermissions()).AllowPosting(inThread)
}

// read finds an interaction's handler, and gathers what it was given. It touches no database.
func (b *Bot) read(ctx context.Context, i disgo.Interaction) *pendingInteraction {
	e := &pendingInteraction{Call: &command.Call{
		Localizer: command.Localizer{Env: b.env, Context: ctx, Language: i18n.Match(string(i.Locale()))},
		//nolint:staticcheck // Channel is nil for a kind that disgo does not know
		ID: i.ID().String(), Channel: i.ChannelID().String(), Began: b.env.App.DB.Now(),
		Values: map[string]string{}, Named: map[string]command.Named{}, Attachments: map[string]string{},
	}}
	if i.GuildID() != nil && i.Member() != nil {
		e.Server, e.Visitor = i.GuildID().String(), visitorOf(*i.Member())
		e.CanPost = canPost(i)
		e.Context = limiter.WithCaller(ctx, limiter.Caller{Player: "discord " + e.Visitor.ID, Community: "discord " + e.Server})
	}
	switch i := i.(type) {
	case disgo.ApplicationCommandInteraction:
		if data, ok := i.Data.(disgo.SlashCommandInteractionData); ok {
			command := b.command(data.CommandPath())
			e.run, e.public, e.anywhere = command.Run, command.Public, command.Anywhere
			e.Origin.Command = command.Path
			for name, option := range data.Options {
				e.Values[name] = textOf(option.Value)
			}
			for attachment, file := range data.Resolved.Attachments {
				e.Attachments[attachment.String()] = file.URL
			}
			e.name(data.Resolved.Users, data.Resolved.Members)
		}
	case disgo.AutocompleteInteraction:
		e.anywhere = b.command(i.Data.CommandPath()).Anywhere
		for name, option := range i.Data.Options {
			e.Values[name] = textOf(option.Value)
		}
	case disgo.ComponentInteraction:
		b.control(e, i.Data.CustomID())
		e.message, e.InPrivate = i.Message.ID.String(), i.Message.Flags.Has(disgo.MessageFlagEphemeral)
		switch data := i.Data.(type) {
		case disgo.StringSelectMenuInteractionData:
			e.Picked = data.Values
		case disgo.UserSelectMenuInteractionData:
			for _, user := range data.Values {
				e.Picked = append(e.Picked, user.String())
			}
			e.name(data.Resolved.Users, data.Resolved.Members)
		}
	case disgo.ModalSubmitInteraction:
		b.control(e, i.Data.CustomID)
		for name := range i.Data.Components {
			e.Values[name] = text.Safe(i.Data.Text(name))
		}
	}
	return e
}

func (b *Bot) command(path string) command.Command {
	return b.commands[strings.ReplaceAll(strings.TrimPrefix(path, "/"), "/", " ")]
}

func (b *Bot) control(e *pendingInteraction, id string) {
	parts := strings.Split(text.Safe(id), ":")
	control := b.controls[parts[0]]
	e.run, e.anywhere, e.Args = control.Run, control.Anywhere, parts[1:]
	e.Origin.Control = control.Name
}

// confirm makes again the call whose preview has been confirmed.
func (b *Bot) confirm(c *command.Call) (command.Reply, error) {
	if err := c.Resume(); err != nil {
		return command.Reply{}, err
	}
	run := b.controls[c.Origin.Control].Run
	if c.Origin.Command != "" {
		run = b.commands[c.Origin.Command].Run
	}
	if run == nil { // since an upgrade
		return command.Reply{}, command.ErrStale
	}
	return run(c)
}

func textOf(value []byte) (s string) {
	if json.Unmarshal(value, &s) != nil {
		s = string(value) // a number, or true or false
	}
	return text.Safe(s)
}

func (e *pendingInteraction) name(users map[snowflake.ID]disgo.User, members map[snowflake.ID]disgo.ResolvedMember) {
	for _, key := range slices.Sorted(maps.Keys(users)) {
		user := users[key]
		e.Named[key.String()] = command.Named{Name: user.EffectiveName(), Bot: user.Bot}
		if m, present := members[key]; present && !user.Bot {
			m.User = user
			e.members = append(e.members, visitorOf(m))
		}
	}
}

// identify finds out who the caller, and those whom they name, are on the site.
func (e *pendingInteraction) identify() error {
	if e.Server == "" {
		return apperr.Invalid("server_only")
	}
	g, err := e.App.GuildSync.Register(e.Context, e.Server, append([]guildsync.Visitor{e.Visitor}, e.members...)...)
	if err != nil {
		return err
	}
	e.Player, e.Access, e.Actor = g.Players[0], g.Access, g.Access.Actor
	for i, m := range e.members {
		e.Named[m.ID] = command.Named{Name: m.DisplayName, Player: g.Players[i+1]}
	}
	if e.Access.ID == 0 && !e.anywhere {
		return community.ErrNotStarted
	}
	return nil
}

// perform runs the handler, and draws its reply's picture, since that takes of the same three seconds.
func (e *pendingInteraction) perform() (command.Reply, error) {
	if err := e.identify(); err != nil {
		return command.Reply{}, err
	}
	if e.run == nil {
		return command.Reply{}, command.ErrStale
	}
	reply, err := e.run(e.Call)
	if err != nil || reply.File == nil {
		return reply, err
	}
	data, err := reply.File.Make()
	reply.File = client.Bytes(reply.File.Name, reply.File.Description, reply.File.Key, data)
	return reply, err
}

func (e *pendingInteraction) refuse(err error) command.Reply {
	message := i18n.M("gate.unexpected")
	if apperr.Code(err) == "idempotency_key_reused" {
		err = command.ErrStale
	}
	if refusal, ok := apperr.From(err); ok {
		message = refusal.Message
	} else {
		e.Log.Error("an interaction failed", "error", err)
	}
	return command.Reply{Message: client.Message{Content: "⚠️ " + e.Say(message)}}
}
