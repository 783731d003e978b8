package matches

import (
	"slices"
	"strings"
	"time"

	"github.com/placar/placar/internal/bot/command"
	"github.com/placar/placar/internal/bot/results"
	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/matchmaking"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/discord/guild"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/terms"
)

const maxScore = 100 // characters

func get(c *command.Call, number string) (matchmaking.MatchView, error) {
	return c.App.Matches.Match(c.Context, c.Actor, matchmaking.MatchRef{Community: c.Access.Slug, ID: command.Parse[id.Match](number)})
}

func pressedMatch(c *command.Call) (matchmaking.MatchView, error) { return get(c, c.Arg(0)) }

// An answer makes a reply of what an operation gives.
type answer func(matchmaking.MatchView, error) (command.Reply, error)

func showPrivately(c *command.Call) answer {
	return func(m matchmaking.MatchView, err error) (command.Reply, error) {
		if err != nil {
			return command.Reply{}, err
		}
		message, err := matchMessage(c.Localizer, m)
		if message.Content, message.Users = "", nil; err != nil {
			return command.Reply{}, err
		}
		return c.Show(message)
	}
}

// update brings the message whose control was used up to date. A form comes from no message.
func update(c *command.Call) answer {
	return func(m matchmaking.MatchView, err error) (command.Reply, error) {
		if err != nil || c.InPrivate || len(c.Values) > 0 {
			return showPrivately(c)(m, err)
		}
		message, err := matchMessage(c.Public(), m)
		return command.Reply{Message: message, Update: true, Post: command.Post{Kind: guild.MatchPost, Subject: int64(m.ID)}}, err
	}
}

func showOwn(c *command.Call) (command.Reply, error) {
	found, err := c.App.Matches.Matches(c.Context, c.Actor, c.Access.Slug, matchmaking.Filter{UnderWay: true, Player: c.Player.ID})
	if err != nil {
		return command.Reply{}, err
	}
	if len(found.Items) == 0 {
		return c.Tell(i18n.M("bot.match.none"))
	}
	// One that is being played comes before a challenge or a dispute that can wait.
	now := slices.IndexFunc(found.Items, func(m matchmaking.MatchView) bool { return m.Status.Occupies() })
	return showPrivately(c)(found.Items[max(now, 0)], nil)
}

func challenge(c *command.Call, b board.View) (command.Reply, error) {
	opponent, err := c.PlayerInServer(c.Text("opponent"))
	if err != nil {
		return command.Reply{}, err
	}
	at, err := readTime(c.Text("at"), c.Began.In(c.Access.Zone()))
	if err != nil {
		return command.Reply{}, err
	}
	_, err = c.App.Matches.Challenge(c.Once(), c.Actor, c.Access.Slug,
		matchmaking.Challenge{Board: b.Slug, Opponent: community.Who{ID: opponent.ID}, At: at, Channel: postable(c)})
	if err != nil {
		return command.Reply{}, err
	}
	return c.Tell(i18n.M("match.challenge_sent"))
}

// readTime reads a date with a time, or a time alone as the next that it comes.
func readTime(typed string, now time.Time) (time.Time, error) {
	if typed == "" {
		return time.Time{}, nil
	}
	typed = strings.ToLower(strings.ReplaceAll(typed, " ", ""))
	for _, layout := range []string{"15:04", "15h04", "15h", "3pm", "3:04pm"} {
		if at, err := time.ParseInLocation(time.DateOnly+layout, typed, now.Location()); err == nil {
			return at, nil
		}
		at, err := time.ParseInLocation(time.DateOnly+layout, now.Format(time.DateOnly)+typed, now.Location())
		if err == nil && at.Before(now) {
			return at.AddDate(0, 0, 1), nil
		} else if err == nil {
			return at, nil
		}
	}
	return time.Time{}, apperr.Invalid("challenge_time_unreadable")
}

// press is any button of a match's message. Its arguments are the match, an action, and that action's own.
func press(c *command.Call, m matchmaking.MatchView) (command.Reply, error) {
	matches, ctx, ref, reply := c.App.Matches, c.Once(), m.Ref(), update(c)
	switch argument := c.Arg(2); c.Arg(1) {
	case "ready":
		return reply(matches.Ready(ctx, c.Actor, ref))
	case "decline":
		return reply(matches.Decline(ctx, c.Actor, ref))
	case "volunteer":
		return reply(matches.Volunteer(ctx, c.Actor, ref))
	case "pick":
		return reply(matches.Pick(ctx, c.Actor, ref, community.Who{ID: command.Parse[id.Player](argument), DiscordID: c.Choice()}))
	case "map":
		if i := command.Parse[int](argument); i >= 0 && i < len(m.Settings.Maps) {
			return reply(matches.ChooseMap(ctx, c.Actor, ref, m.Settings.Maps[i]))
		}
	case "substitution":
		return reply(matches.Substitution(ctx, c.Actor, ref, matchmaking.SubstitutionStep(argument)))
	case "rematch":
		return reply(matches.AskRematch(ctx, c.Actor, ref))
	case "code":
		return lobbyCode(c, m)
	case "won", "draw", "cancel", "agree", "score":
		return vote(c, m)
	}
	return command.Reply{}, command.ErrStale
}

func lobbyCode(c *command.Call, m matchmaking.MatchView) (_ command.Reply, err error) {
	if _, typed := c.Values["code"]; typed {
		m, err = c.App.Matches.SetCode(c.Once(), c.Actor, m.Ref(), c.Text("code"))
	}
	switch {
	case err != nil:
		return command.Reply{}, err
	case m.Own() == nil:
		return command.Reply{}, matchmaking.ErrNotPlaying
	case m.Code == "" || c.Arg(2) == "change":
		return c.Form(i18n.M("match.code"), command.ID("match", m.ID, "code"),
			command.Field{Name: "code", Label: i18n.M("match.code"), MaxLength: matchmaking.MaxCode})
	default:
		return c.Tell(i18n.M("bot.match.code").With("Code", m.Code),
			command.Row{c.Button(command.Secondary, i18n.M("web.tournament.change"), command.ID("match", m.ID, "code", "change"))})
	}
}

// vote is a player's vote. Once that has gone to the moderators, it is also a referee's decision.
func vote(c *command.Call, m matchmaking.MatchView) (command.Reply, error) {
	action, cast := c.Arg(1), c.App.Matches.Vote
	if m.Own() == nil && (m.Status != matchmaking.Disputed || !c.Access.May(community.ApproveAny)) {
		return command.Reply{}, matchmaking.ErrNotPlaying
	} else if m.Own() == nil {
		cast = c.App.Matches.Decide
	}
	var fields []command.Field
	if action == "score" {
		fields = []command.Field{{Name: "score", Label: i18n.M("bot.match.score"), MaxLength: maxScore}}
	}
	if len(m.AskedTags()) > 0 && action != "cancel" && action != "agree" {
		fields = results.WithTags(m.Board, fields...)
	}
	if len(fields) > 0 && len(c.Values) == 0 && m.Status.TakesVotes() {
		return c.Form(i18n.M("tournament.report"), command.ID("match", strings.Join(c.Args, ":")), fields...)
	}
	r, err := typedReport(c, m)
	switch action {
	case "agree":
		r, err = m.Agreeing(terms.Digest(c.Arg(2)))
	case "won":
		r.Winner = command.Parse[int](c.Arg(2))
	}
	if r.Draw, r.Cancel = action == "draw", r.Cancel || action == "cancel"; err != nil {
		return command.Reply{}, err
	}
	return update(c)(cast(c.Once(), c.Actor, m.Ref(), r))
}

// typedReport reads the options or the fields "score" and "tags".
func typedReport(c *command.Call, m matchmaking.MatchView) (r matchmaking.Report, err error) {
	if r.Tags, _, err = m.Board.AskedTags().ParseLine(c.Text("tags"), 0); err != nil || c.Text("score") == "" {
		return r, err
	}
	if m.Settings.Sides == 2 {
		ending, err := results.ReadScore(c, m.Board, c.Text("score"))
		r.Scores, r.Sets, r.ShootOut = ending.Scores, ending.Sets, ending.ShootOut
		return r, err
	}
	for typed := range strings.FieldsSeq(c.Text("score")) {
		points, err := m.Board.ParseScore(c.Language, strings.TrimRight(typed, ",;"))
		if r.Scores = append(r.Scores, points); err != nil {
			return r, err
		}
	}
	return r, nil
}
