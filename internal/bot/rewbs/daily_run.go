package rewbs

import (
	"errors"
	"fmt"
	"slices"

	"github.com/placar/placar/internal/bot/client"
	"github.com/placar/placar/internal/bot/command"
	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/discord/guild"
	"github.com/placar/placar/internal/pets/casual"
	"github.com/placar/placar/internal/pets/duel"
	"github.com/placar/placar/internal/pets/wallet"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/render/images"
	"github.com/placar/placar/internal/rules/casualgame"
	"github.com/placar/placar/internal/rules/period"
	"github.com/placar/placar/internal/web/urls"
)

// dailyRows is how many of a server's members its post lists.
const dailyRows = 10

// Posted is the message of the daily run or of a cup's battle, and whether it is worth sending.
func Posted(v command.Localizer, in community.Community, p guild.Post) (m client.Message, wanted bool, err error) {
	if p.Kind == guild.DailyPost {
		m, err = dailyMessage(v, in.Slug)
	} else {
		var d duel.Duel
		if d, err = v.App.Duels.Get(v.Context, id.Battle(p.Subject)); err == nil {
			m = battleGIF(v, d)
		}
	}
	if errors.Is(err, wallet.ErrOff) {
		return client.Message{Content: v.Say(wallet.ErrOff.Message)}, p.Kind == guild.DailyPost, nil
	}
	return m, true, err
}

// dailyMessage is today's twist, with the board of a community's members, or with no slug the site's.
func dailyMessage(v command.Localizer, slug string) (m client.Message, err error) {
	today, err := v.App.Tables.Today(v.Context, actor.Timer())
	if err != nil {
		return m, err
	}
	var boards [2]casual.DailyBoard
	for ago := range boards {
		query := casual.DailyQuery{Day: today.Day - period.UTCDay(ago), Community: slug, Page: pagination.Request{Limit: dailyRows}}
		if boards[ago], err = v.App.Tables.DailyBoard(v.Context, actor.Timer(), query); err != nil {
			return m, err
		}
	}
	lines := []string{v.Say(today.Twist().Description()), v.Say(i18n.M("daily.introduction").Int("Rounds", casualgame.Daily.Rounds())), ""}
	for _, row := range boards[0].Items {
		lines = append(lines, fmt.Sprintf("`%d` %s · %s", row.Position, v.Name(community.Person{Name: row.Nickname}), v.Count(row.Points)))
	}
	if len(boards[0].Items) == 0 {
		lines = append(lines, v.Say(i18n.M("daily.be_first")))
	}
	if yesterday := boards[1].Items; len(yesterday) > 0 {
		lines = append(lines, "", v.Say(i18n.M("bot.daily.yesterday").With("Name", yesterday[0].Nickname).Int("Points", yesterday[0].Points)))
	}
	m = v.Embed(command.Gold, v.Language.Say(i18n.M("daily.title"))+" · "+v.Language.Say(today.Twist().Name()), lines...)
	m.Rows = []command.Row{slices.Concat(v.Link(i18n.M("web.daily.start"), urls.DailyRun), v.Link(i18n.M("daily.best"), urls.BestRun))}
	return m, nil
}

// showRun shows today's run, and shares the caller's if they have finished it.
func showRun(c *command.Call) (command.Reply, error) {
	today, err := c.App.Tables.Today(c.Context, c.Actor)
	if err != nil {
		return command.Reply{}, err
	}
	v := c.Public()
	m, err := dailyMessage(v, c.Access.Slug)
	if run := today.Run; run != nil {
		m.Content = v.Name(community.Person{Name: run.Nickname}) + " " + v.Say(run.ShareLine())
		m.File = &client.File{Name: "run.png", Description: v.Language.Say(run.ShareLine()), Make: func() ([]byte, error) {
			return v.Painter.DailyRun(v.Context, images.DailyRun(*run), v.PublicURL, v.Language)
		}}
	}
	return command.Reply{Message: m, Public: true}, err
}
