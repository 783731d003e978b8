package admin

import (
	"cmp"
	"slices"
	"time"

	"github.com/placar/placar/internal/door/discord/talk"
	"github.com/placar/placar/internal/feature/board"
	"github.com/placar/placar/internal/platform/fault"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/page"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/rules/rating"
	"github.com/placar/placar/internal/rules/standing"
)

func typeOption() talk.Option { return talk.OneOf("type", standing.Types(), standing.Type.Name) }

func boardCommands() []talk.Command {
	all := talk.BoardFilter(talk.Any)
	on := func(path string, run func(*talk.Call, board.View) (talk.Reply, error), options ...talk.Option) talk.Command {
		return talk.Command{Path: "admin board " + path, Run: talk.With(all.Find, run), Options: append([]talk.Option{all.Option().Needed()}, options...)}
	}
	picture := talk.Switch("picture").As("as_picture")
	return []talk.Command{
		{Path: "admin board create", Run: createBoard, Options: []talk.Option{
			talk.Text("name", board.MaxName).As("board_name").Needed(), typeOption().Needed(), talk.Channel("channel").As("post_in"), picture,
		}},
		on("post", postBoard, talk.Channel("channel"), picture),
		on("unpost", unpostBoard, talk.Channel("channel").As("unpost_from")),
		on("configure", configureBoard,
			talk.Text("name", board.MaxName).As("board_name"), talk.Text("description", board.MaxDescription),
			talk.OneOf("approval", []board.Approval{board.ByOpponent, board.ByModerator, board.AtOnce},
				func(a board.Approval) i18n.Message { return i18n.M("bot.approval." + string(a)) }),
			talk.OneOf("quorum", board.Quorums(), board.Quorum.Name),
			talk.Number("auto-approve", 0, board.MaxAutoApproveHours),
			talk.OneOf("system", []rating.System{rating.Elo, rating.Glicko2, rating.OpenSkill},
				func(s rating.System) i18n.Message { return i18n.M("web.boardadmin.system." + string(s)) }),
			talk.OneOf("best", []board.Best{board.Highest, board.Lowest}, func(b board.Best) i18n.Message { return i18n.M("bot.best." + string(b)) }),
			talk.Switch("medals"), talk.Switch("leavers"), talk.Number("min-results", 0, board.MaxMinResults),
			talk.Number("inactive-days", 0, board.MaxInactiveDays), talk.Number("season-months", 0, board.MaxSeasonMonths)),
		{Path: "admin board tier", Run: talk.With(all.Find, setTier), Options: []talk.Option{
			all.Option().Needed(), talk.Text("name", board.MaxTierLabel).As("tier_name").Needed(),
			talk.Text("from", 30), talk.Number("top", 1, page.MaxOffset), talk.Role("role").As("tier_role"),
		}},
		on("archive", archiveBoard, talk.Switch("undo")),
		on("end-season", endSeason),
	}
}

func createBoard(c *talk.Call) (talk.Reply, error) {
	others, err := c.App.Boards.List(c.Context, c.Actor, c.Access.Slug)
	if err != nil {
		return talk.Reply{}, err
	}
	slug := text.FreeSlug(c.Text("name"), "board", func(slug string) bool {
		return slices.ContainsFunc(others, func(b board.View) bool { return b.Slug == slug })
	})
	b, err := c.App.Boards.Create(c.Once(), c.Actor, c.Ref(slug), standing.Type(c.Text("type")), board.Details{Name: c.Text("name")})
	if err != nil {
		return talk.Reply{}, err
	}
	reply, err := postBoard(c, b)
	if refusal, ok := fault.From(err); ok {
		return c.Tell(i18n.M("bot.admin.created_unposted").With("Board", b.Name).Nest("Reason", refusal.Message))
	}
	return reply, err
}

func postBoard(c *talk.Call, b board.View) (talk.Reply, error) {
	channel := cmp.Or(c.Text("channel"), c.Channel)
	if _, err := c.App.Liaison.PostBoard(c.Context, c.Actor, b.Ref(), channel, c.Switch("picture", false)); err != nil {
		return talk.Reply{}, err
	}
	return c.Tell(i18n.M("bot.admin.posted").With("Board", b.Name).With("Channel", talk.Raw("<#"+channel+">")))
}

func unpostBoard(c *talk.Call, b board.View) (talk.Reply, error) {
	if err := c.App.Liaison.UnpostBoard(c.Once(), c.Actor, b.Ref(), c.Text("channel")); err != nil {
		return talk.Reply{}, err
	}
	return c.Tell(i18n.M("bot.admin.unposted").With("Board", b.Name))
}

// update changes a board, and says so.
func update(c *talk.Call, b board.View, done i18n.Message, change func(*board.Details)) (talk.Reply, error) {
	b, err := c.App.Boards.Update(c.Once(), c.Actor, b.Ref(), change)
	if err != nil {
		return talk.Reply{}, err
	}
	return c.Tell(done.With("Board", b.Name))
}

func configureBoard(c *talk.Call, b board.View) (talk.Reply, error) {
	return update(c, b, i18n.M("bot.admin.configured"), func(d *board.Details) {
		s := &d.Settings
		d.Name, d.Description = cmp.Or(c.Text("name"), d.Name), cmp.Or(c.Text("description"), d.Description)
		s.Approval, s.Best = cmp.Or(board.Approval(c.Text("approval")), s.Approval), cmp.Or(board.Best(c.Text("best")), s.Best)
		s.Quorum = cmp.Or(board.Quorum(c.Text("quorum")), s.Quorum)
		if system := rating.System(c.Text("system")); system != "" && system != s.Rating.System {
			s.Rating = rating.Settings{System: system}
		}
		s.HideMedals, s.HideLeavers = !c.Switch("medals", !s.HideMedals), !c.Switch("leavers", !s.HideLeavers)
		s.AutoApproveHours, s.MinResults = c.Int("auto-approve", s.AutoApproveHours), c.Int("min-results", s.MinResults)
		s.InactiveDays, s.SeasonMonths = c.Int("inactive-days", s.InactiveDays), c.Int("season-months", s.SeasonMonths)
	})
}

// setTier adds or replaces the tier of a name or, given no threshold, removes it.
func setTier(c *talk.Call, b board.View) (talk.Reply, error) {
	tier := board.Tier{Label: c.Text("name"), Position: c.Int("top", 0), DiscordRole: c.Text("role")}
	if c.Text("from") != "" {
		from, err := b.ParseScore(c.Language, c.Text("from"))
		if err != nil {
			return talk.Reply{}, err
		}
		tier.Value = new(from.Float())
	}
	return update(c, b, i18n.M("bot.admin.configured"), func(d *board.Details) { d.Settings.SetTier(tier) })
}

func archiveBoard(c *talk.Call, b board.View) (talk.Reply, error) {
	done, archived := i18n.M("bot.admin.restored"), !c.Switch("undo", false)
	if archived {
		done = i18n.M("bot.admin.archived")
	}
	return update(c, b, done, func(d *board.Details) { d.Archived = archived })
}

func endSeason(c *talk.Call, b board.View) (talk.Reply, error) {
	b, err := c.App.Boards.EndSeason(c.Once(), c.Actor, b.Ref(), time.Time{})
	if err != nil {
		return talk.Reply{}, err
	}
	return c.Tell(i18n.M("bot.admin.season_ended").With("Board", b.Name).Int("Number", len(b.SeasonEnds)))
}
