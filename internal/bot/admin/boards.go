package admin

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/placar/placar/internal/bot/client"
	"github.com/placar/placar/internal/bot/command"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/tag"
	"github.com/placar/placar/internal/discord/guildsync"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/rules/period"
	"github.com/placar/placar/internal/rules/rating"
	"github.com/placar/placar/internal/rules/standing"
)

func typeOption() command.Option { return command.OneOf("type", standing.Types(), standing.Type.Name) }

// playedOption offers the presets before the types.
func playedOption() command.Option {
	o := command.OneOf("type", board.Presets(), board.Preset.Name).As("what_is_played")
	o.Choices = append(o.Choices, typeOption().Choices...)
	return o
}

func boardCommands() []command.Command {
	all := command.BoardFilter(command.Any)
	on := func(path string, run func(*command.Call, board.View) (command.Reply, error), options ...command.Option) command.Command {
		return command.Command{
			Path: "admin board " + path, Run: command.With(all.Find, run),
			Options: append([]command.Option{all.Option().Require()}, options...),
		}
	}
	picture := command.Switch("picture").As("as_picture")
	periods := command.OneOf("period", period.Periods(), period.Period.Name)
	return []command.Command{
		{Path: "admin board create", Run: createBoard, Options: []command.Option{
			command.Text("name", board.MaxName).As("board_name").Require(),
			playedOption().Require(), command.Channel("channel").As("post_in"), picture,
		}},
		on("post", postBoard, command.Channel("channel"), picture, periods),
		on("unpost", unpostBoard, command.Channel("channel").As("unpost_from")),
		on("configure", configureBoard,
			command.Text("name", board.MaxName).As("board_name"), command.Text("description", board.MaxDescription),
			command.OneOf("approval", []board.Approval{board.ByOpponent, board.ByModerator, board.AtOnce},
				func(a board.Approval) i18n.Message { return i18n.M("bot.approval." + string(a)) }),
			command.Text("split-by", tag.MaxName), command.OneOf("quorum", board.Quorums(), board.Quorum.Name),
			command.Number("auto-approve", 0, board.MaxAutoApproveHours),
			command.OneOf("system", []rating.System{rating.Elo, rating.Glicko2, rating.OpenSkill},
				func(s rating.System) i18n.Message { return i18n.M("web.boardadmin.system." + string(s)) }),
			command.OneOf("best", []board.Best{board.Highest, board.Lowest}, func(b board.Best) i18n.Message {
				return i18n.M("bot.best." + string(b))
			}),
			command.Switch("medals"), command.Switch("leavers"), command.Number("min-results", 0, board.MaxMinResults),
			command.Number("inactive-days", 0, board.MaxInactiveDays), command.Number("season-months", 0, board.MaxSeasonMonths),
			command.Number("season-weeks", 0, board.MaxSeasonWeeks), command.Number("season-days", 0, board.MaxSeasonDays),
			periods.As("opens_on"), command.PreviewOption()),
		on("predict", comparePredictions),
		on("derive", deriveBoard, command.Text("name", board.MaxName).As("board_name").Require(),
			command.Text("tags", maxTagOption).As("only_tags"), command.Number("side-size", 1, board.MaxSideSize), typeOption(),
			all.ListOption("more-boards")),
		on("tag", askForTag, command.Text("tag", tag.MaxName).Require(), command.Switch("required"), command.Switch("per-player"),
			command.Text("values", maxTagOption), command.Switch("remove").As("remove_tag")),
		{Path: "admin board tier", Run: command.With(all.Find, setTier), Options: []command.Option{
			all.Option().Require(), command.Text("name", board.MaxTierLabel).As("tier_name").Require(),
			command.Text("from", 30), command.Number("top", 1, pagination.MaxOffset), command.Role("role").As("tier_role"),
		}},
		on("archive", archiveBoard, command.Switch("undo")),
		on("end-season", endSeason),
	}
}

func createBoard(c *command.Call) (command.Reply, error) {
	ref, err := freeRef(c)
	if err != nil {
		return command.Reply{}, err
	}
	details := board.Details{Name: c.Text("name")}
	t := board.Choose(c.Text("type"), &details, c.Access.Language)
	b, err := c.App.Boards.Create(c.Once(), c.Actor, ref, t, details)
	if err != nil {
		return command.Reply{}, err
	}
	return postNewBoard(c, b)
}

// freeRef makes the address of a new board from its name.
func freeRef(c *command.Call) (board.Ref, error) {
	others, err := c.App.Boards.List(c.Context, c.Actor, c.Access.Slug)
	return c.Ref(text.FreeSlug(c.Text("name"), "board", func(slug string) bool {
		return slices.ContainsFunc(others, func(b board.View) bool { return b.Slug == slug })
	})), err
}

func postNewBoard(c *command.Call, b board.View) (command.Reply, error) {
	reply, err := postBoard(c, b)
	if refusal, ok := apperr.From(err); ok {
		return c.Tell(i18n.M("bot.admin.created_unposted").With("Board", b.Name).Nest("Reason", refusal.Message))
	}
	return reply, err
}

func postBoard(c *command.Call, b board.View) (command.Reply, error) {
	channel := cmp.Or(c.Text("channel"), c.Channel)
	posting := guildsync.Posting{Channel: channel, Picture: c.Switch("picture", false), Period: period.Period(c.Text("period"))}
	if _, err := c.App.GuildSync.PostBoard(c.Context, c.Actor, b.Ref(), posting); err != nil {
		return command.Reply{}, err
	}
	return c.Tell(i18n.M("bot.admin.posted").With("Board", b.Name).With("Channel", command.Raw("<#"+channel+">")))
}

func unpostBoard(c *command.Call, b board.View) (command.Reply, error) {
	if err := c.App.GuildSync.UnpostBoard(c.Once(), c.Actor, b.Ref(), c.Text("channel")); err != nil {
		return command.Reply{}, err
	}
	return c.Tell(i18n.M("bot.admin.unposted").With("Board", b.Name))
}

// update changes a board, and says so.
func update(c *command.Call, b board.View, done i18n.Message, change func(*board.Details)) (command.Reply, error) {
	b, err := c.App.Boards.Update(c.Once(), c.Actor, b.Ref(), change)
	if err != nil {
		return command.Reply{}, err
	}
	return c.Show(client.Message{Content: c.Say(done.With("Board", b.Name))})
}

func configureBoard(c *command.Call, b board.View) (command.Reply, error) {
	change := func(d *board.Details) {
		s := &d.Settings
		if d.SplitBy = cmp.Or(c.Text("split-by"), d.SplitBy); d.SplitBy == "-" {
			d.SplitBy = ""
		}
		d.Name, d.Description = cmp.Or(c.Text("name"), d.Name), cmp.Or(c.Text("description"), d.Description)
		s.Approval, s.Best = cmp.Or(board.Approval(c.Text("approval")), s.Approval), cmp.Or(board.Best(c.Text("best")), s.Best)
		s.Quorum = cmp.Or(board.Quorum(c.Text("quorum")), s.Quorum)
		if system := rating.System(c.Text("system")); system != "" && system != s.Rating.System {
			s.Rating = rating.Settings{System: system}
		}
		s.HideMedals, s.HideLeavers = !c.Switch("medals", !s.HideMedals), !c.Switch("leavers", !s.HideLeavers)
		s.AutoApproveHours, s.MinResults = c.Int("auto-approve", s.AutoApproveHours), c.Int("min-results", s.MinResults)
		s.InactiveDays, s.Period = c.Int("inactive-days", s.InactiveDays), cmp.Or(period.Period(c.Text("period")), s.Period)
		if c.Text("season-months")+c.Text("season-weeks")+c.Text("season-days") != "" {
			s.SeasonMonths, s.SeasonWeeks, s.SeasonDays = c.Int("season-months", 0), c.Int("season-weeks", 0), c.Int("season-days", 0)
		}
	}
	question, asked, err := c.AskFirst(func(ctx context.Context) error {
		_, err := c.App.Boards.Update(ctx, c.Actor, b.Ref(), change)
		return err
	})
	if asked || err != nil {
		return question, err
	}
	return update(c, b, i18n.M("bot.admin.configured"), change)
}

// setTier adds or replaces the tier of a name or, given no threshold, removes it.
func setTier(c *command.Call, b board.View) (command.Reply, error) {
	tier := board.Tier{Label: c.Text("name"), Position: c.Int("top", 0), DiscordRole: c.Text("role")}
	if c.Text("from") != "" {
		from, err := b.ParseScore(c.Language, c.Text("from"))
		if err != nil {
			return command.Reply{}, err
		}
		tier.Value = new(from.Float())
	}
	return update(c, b, i18n.M("bot.admin.configured"), func(d *board.Details) { d.Settings.SetTier(tier) })
}

func archiveBoard(c *command.Call, b board.View) (command.Reply, error) {
	done, archived := i18n.M("bot.admin.restored"), !c.Switch("undo", false)
	if archived {
		done = i18n.M("bot.admin.archived")
	}
	return update(c, b, done, func(d *board.Details) { d.Archived = archived })
}

func endSeason(c *command.Call, b board.View) (command.Reply, error) {
	b, err := c.App.Boards.EndSeason(c.Once(), c.Actor, b.Ref(), time.Time{})
	if err != nil {
		return command.Reply{}, err
	}
	return c.Tell(i18n.M("bot.admin.season_ended").With("Board", b.Name).Int("Number", len(b.SeasonEnds)))
}
