package results

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/placar/placar/internal/bot/command"
	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/discord/guild"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/match"
	"github.com/placar/placar/internal/rules/score"
)

// How many players the commands have options for.
const (
	maxTeam  = 5
	maxTable = 12
)

func outcomes() []match.Outcome { return []match.Outcome{match.Won, match.Lost, match.Drawn} }

func outcomeName(o match.Outcome) i18n.Message { return i18n.M("bot.outcome." + string(o)) }

// A side is the Discord ids of players who finish together.
type side struct {
	users []string
	match.Claim
}

// given is those of some options that name someone.
func given(c *command.Call, options ...command.Option) (users []string) {
	for _, o := range options {
		if user := c.Text(o.Name); user != "" {
			users = append(users, user)
		}
	}
	return users
}

func reportMatch(c *command.Call, b board.View) (command.Reply, error) {
	own := side{users: append([]string{cmp.Or(c.Text("player"), c.Visitor.ID)}, given(c, numbered("teammate", 1, maxTeam-1)...)...)}
	other := side{users: append([]string{c.Text("opponent")}, given(c, numbered("opponent", 2, maxTeam)...)...)}
	draft, err := finish(c, b, &own, &other, match.Outcome(c.Text("outcome")), c.Text("score"))
	if err != nil {
		return command.Reply{}, err
	}
	return submit(c.Once(), c, b, draft, own, other)
}

func reportTeam(c *command.Call, b board.View) (command.Reply, error) {
	team := side{users: append([]string{c.Visitor.ID}, given(c, numbered("teammate", 1, maxTeam+2)...)...)}
	return submit(c.Once(), c, b, result.Draft{TeamWon: new(match.Outcome(c.Text("outcome")) == match.Won)}, team)
}

var twoScores = regexp.MustCompile(`^([-−]?[\d.,]+)\s*[-–:xX× ]\s*([-−]?[\d.,]+)$`)

// drawWithShootOut matches "1-1 (4-2)" and "1-1, 4-2 pen.".
var drawWithShootOut = regexp.MustCompile(`^((\d+) ?[-–:xX×] ?(\d+)),? *\(?(\d+ ?[-–:xX×] ?\d+) *(?:\)|p\S*$)`)

// finish reads how a game of two sides ended: by an outcome, by a score such as 3-1 or the sets, or both.
// It gives what the sides do not hold as the start of a draft.
func finish(c *command.Call, b board.View, own, other *side, outcome match.Outcome, typed string) (draft result.Draft, err error) {
	switch outcome {
	case match.Won:
		own.Place, other.Place = 1, 2
	case match.Lost:
		own.Place, other.Place = 2, 1
	case match.Drawn:
		own.Place, other.Place = 1, 1
	}
	if typed == "" && own.Place != 0 && !b.Type.Tabled() {
		return draft, nil
	}
	ending, err := ReadScore(c, b, typed)
	if ending.Scores != nil {
		own.Score, other.Score = &ending.Scores[0], &ending.Scores[1]
	}
	return result.Draft{Sets: ending.Sets, ShootOut: ending.ShootOut}, err
}

// An Ending is how a game of two sides ended: by two scores, perhaps with a shoot-out, or by sets.
type Ending struct {
	Scores         []score.Score
	Sets, ShootOut string
}

// ReadScore reads an Ending as it is typed on one line.
func ReadScore(c *command.Call, b board.View, typed string) (e Ending, err error) {
	if found := drawWithShootOut.FindStringSubmatch(typed); found != nil && found[2] == found[3] {
		typed, e.ShootOut = found[1], found[4]
	}
	parts := twoScores.FindStringSubmatch(typed)
	if parts == nil {
		if _, err := match.ParseSets(typed); apperr.Code(err) == "sets_invalid" && (typed == "" || !b.Settings.Sets) {
			return e, apperr.Invalid("match_unfinished")
		}
		return Ending{Sets: typed}, nil
	}
	first, errFirst := b.ParseScore(c.Language, parts[1])
	second, errSecond := b.ParseScore(c.Language, parts[2])
	e.Scores = []score.Score{first, second}
	return e, cmp.Or(errFirst, errSecond)
}

func reportTable(c *command.Call, b board.View) (command.Reply, error) {
	users, scores := given(c, numbered("place", 1, maxTable)...), strings.Fields(c.Text("scores"))
	if len(scores) > 0 && len(scores) != len(users) {
		return command.Reply{}, apperr.Invalid("scores_miscounted").Int("Players", len(users)).Int("Scores", len(scores))
	}
	sides := make([]side, len(users))
	for i, user := range users {
		if sides[i] = (side{[]string{user}, match.Claim{Place: i + 1}}); len(scores) > 0 {
			points, err := b.ParseScore(c.Language, strings.TrimRight(scores[i], ",;"))
			if err != nil {
				return command.Reply{}, err
			}
			sides[i].Claim = match.Claim{Score: &points}
		}
	}
	return submit(c.Once(), c, b, result.Draft{}, sides...)
}

func reportEntry(c *command.Call, b board.View) (command.Reply, error) {
	points, err := b.ParseScore(c.Language, cmp.Or(c.Text("score"), c.Text("time")))
	if err != nil {
		return command.Reply{}, err
	}
	return submit(c.Once(), c, b, result.Draft{}, side{[]string{cmp.Or(c.Text("player"), c.Visitor.ID)}, match.Claim{Score: &points}})
}

func reportPicture(c *command.Call, b board.View) (command.Reply, error) {
	return submit(c.Once(), c, b, result.Draft{}, side{users: []string{c.Visitor.ID}})
}

// submit reports a result, and answers everyone with it.
func submit(ctx context.Context, c *command.Call, b board.View, draft result.Draft, sides ...side) (_ command.Reply, err error) {
	draft.Note = cmp.Or(c.Text("note"), c.Text("title"))
	for n, s := range sides {
		for _, user := range s.users {
			p, err := c.PlayerInServer(user)
			if err != nil {
				return command.Reply{}, err
			}
			if len(s.users) > 1 {
				s.Team, draft.Mode = strconv.Itoa(n+1), result.Teams
			}
			draft.Seats = append(draft.Seats, result.DraftSeat{Who: community.Who{ID: p.ID}, Claim: s.Claim})
		}
	}
	if err := readTags(c, b, &draft); err != nil {
		return command.Reply{}, err
	}
	option := "proof"
	if b.Type.Gallery() {
		option = "picture"
	}
	if draft.Picture, err = c.Picture(option); err != nil {
		return command.Reply{}, err
	}
	return Submit(c, b, func(channel string) (result.Receipt, error) {
		draft.Channel = channel
		return c.App.Results.Report(ctx, c.Actor, b.Ref(), draft)
	})
}

// Submit answers everyone with the result that an operation reports. It gives that the result.Draft's channel.
func Submit(c *command.Call, b board.View, report func(channel string) (result.Receipt, error)) (command.Reply, error) {
	elsewhere, err := channelInstead(c, b)
	if err != nil {
		return command.Reply{}, err
	}
	channel := c.Channel
	if elsewhere != "" {
		channel = ""
	}
	r, err := report(channel)
	if err != nil {
		return command.Reply{}, err
	}
	if r.ReportedAt.Before(c.Began) {
		return c.Tell(i18n.M("bot.report.already").With("ID", fmt.Sprint(r.ID)))
	}
	if r.Status == result.Pending && elsewhere != "" {
		return c.Tell(i18n.M("bot.report.elsewhere").With("Channel", command.Raw("<#"+elsewhere+">")))
	}
	reply := command.Reply{Public: true}
	if r.Status == result.Pending {
		reply.Post = command.Post{Kind: guild.ReportPost, Subject: int64(r.ID)}
	}
	reply.Message, err = posted(c.Public(), r, guild.ReportPost, c.Channel)
	return reply, err
}

// channelInstead gives the channel in which a report will be posted, if it was made where the bot
// could not keep it up to date. It is then posted as one made on the site is.
func channelInstead(c *command.Call, b board.View) (string, error) {
	if c.CanPost {
		return "", nil
	}
	settings, err := c.App.Servers.Get(c.Context, actor.Timer(), c.Access.Slug)
	if b.Settings.Approval == board.ByOpponent {
		return cmp.Or(settings.HomeChannel, settings.ReviewChannel), err
	}
	return cmp.Or(settings.ReviewChannel, settings.HomeChannel), err
}
