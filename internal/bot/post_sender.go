package bot

import (
	"context"
	"fmt"

	"github.com/placar/placar/internal/bot/boards"
	"github.com/placar/placar/internal/bot/client"
	"github.com/placar/placar/internal/bot/command"
	"github.com/placar/placar/internal/bot/matches"
	"github.com/placar/placar/internal/bot/results"
	"github.com/placar/placar/internal/bot/rewbs"
	"github.com/placar/placar/internal/bot/storefront"
	"github.com/placar/placar/internal/bot/tournaments"
	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/discord/guild"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/web/urls"
)

// A postSender is the bot as package post uses it.
type postSender struct{ *command.Env }

func (c postSender) localizer(ctx context.Context, language i18n.Language) command.Localizer {
	return command.Localizer{Env: c.Env, Context: ctx, Language: language}
}

// draft gives a post's message, and whether it is worth sending if it has not been.
func (c postSender) draft(ctx context.Context, in community.Community, p guild.Post) (client.Message, bool, error) {
	switch v := c.localizer(ctx, in.Language); p.Kind {
	case guild.BoardPost:
		m, err := boards.Posted(v, p)
		return m, true, err
	case guild.TournamentPost, guild.FixturePost:
		return tournaments.Posted(v, p)
	case guild.QueuePost, guild.MatchPost:
		return matches.Posted(v, in, p)
	case guild.DailyPost, guild.BattlePost:
		return rewbs.Posted(v, in, p)
	case guild.AuctionPost:
		return storefront.Posted(v, in, p)
	default:
		return results.Posted(v, p)
	}
}

func (c postSender) Show(ctx context.Context, in community.Community, p guild.Post) (shown guild.Shown, err error) {
	m, wanted, err := c.draft(ctx, in, p)
	if err != nil {
		return shown, fmt.Errorf("drafting a post: %v", err) //nolint:errorlint // a refusal here is not Discord's
	}
	shown = guild.Shown{Message: p.Message, Digest: m.Digest()}
	switch {
	case p.Message != "" && shown.Digest != p.Digest:
		return shown, c.Client.Edit(ctx, p.Channel, p.Message, m)
	case p.Message != "" && p.Unsure:
		return shown, c.Client.Exists(ctx, p.Channel, p.Message)
	case p.Message != "" || !wanted && !p.Unsure:
		return shown, nil
	}
	// A report may be there as an answer that was never adopted.
	if p.Unsure || p.Kind == guild.ReportPost {
		if shown.Message, err = c.Client.Find(ctx, p.Channel, m); err != nil || shown.Message == "" && !wanted {
			return shown, err
		}
	}
	if shown.Message == "" {
		if shown.Message, err = c.Client.Send(ctx, p.Channel, fmt.Sprintf("p%d.%d", p.ID, p.Reposts), m); err != nil || !p.Unsure {
			return shown, err
		}
	}
	// What an earlier try sent may be out of date.
	return shown, c.Client.Edit(ctx, p.Channel, shown.Message, m)
}

func (c postSender) Delete(ctx context.Context, p guild.Post) error {
	return c.Client.Delete(ctx, p.Channel, p.Message)
}

func (c postSender) Announce(ctx context.Context, in community.Community, b guild.Batch) error {
	v, messages := c.localizer(ctx, in.Language), []client.Message{{}}
	for _, line := range b.Lines {
		if line.Action == guild.PausedPosts {
			line.Detail = command.Raw("<#" + line.Detail + ">")
		}
		words := v.Say(line.Message()) + "\n"
		if client.Length(messages[len(messages)-1].Content+words) > client.MaxContent {
			messages = append(messages, client.Message{})
		}
		messages[len(messages)-1].Content += words
	}
	for i, m := range messages {
		if _, err := c.Client.Send(ctx, b.Channel, fmt.Sprintf("a%d.%d", b.ID, i), m); err != nil {
			return err
		}
	}
	return nil
}

func (c postSender) DirectMessage(ctx context.Context, to player.Player, n notification.Notification) error {
	v := c.localizer(ctx, to.MessagedIn)
	path := "/inbox"
	if n.Result != 0 {
		path = urls.Result(n.Result)
	}
	footnote := "\n-# " + v.Say(i18n.M("bot.whisper.stop").With("Command", command.Raw(v.Command("settings"))))
	return c.Client.DirectMessage(ctx, to.DiscordID, fmt.Sprint("n", n.ID),
		client.Message{Content: v.Say(n.Message()) + footnote, Rows: []command.Row{v.Link(i18n.M("bot.open"), path)}})
}
