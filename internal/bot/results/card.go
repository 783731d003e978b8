package results

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/disgoorg/disgo/discord"

	"github.com/placar/placar/internal/bot/client"
	"github.com/placar/placar/internal/bot/command"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/discord/guild"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/match"
	"github.com/placar/placar/internal/web/urls"
)

// maxProof is the size past which a picture is shown by its thumbnail, since each edit sends it again.
const maxProof = 2_000_000

// card is a result in short, with the buttons that fit its status. Kind is the
// post that it is, or empty for a message that is not kept up to date.
func card(v command.Localizer, r result.Receipt, kind guild.PostKind) client.Message {
	var lines []string
	if ending := r.Ending(slices.MinFunc(r.Seats, byPlace).Side); ending.ID != "" {
		lines = append(lines, v.Say(ending))
	}
	if r.Tags != nil {
		lines = append(lines, command.Escape(client.Cut(r.Tags.String(), 300)))
	}
	if r.Note != "" {
		lines = append(lines, "> "+command.Escape(client.Cut(strings.Join(strings.Fields(r.Note), " "), 300)))
	}
	lines = append(lines, elsewhereLines(v, r)...)
	if r.Reason != "" {
		lines = append(lines, v.Say(i18n.M("bot.result.reason").With("Reason", client.Cut(r.Reason, 300))))
	}
	if a := r.Agreement(r.Board.Board); a.Sides > 2 {
		lines = append(lines, v.Say(a.Message()))
	}
	if kind == guild.Appeal || kind == "" {
		lines = append(lines, appealLines(v, r)...)
	}
	if deadline := r.Deadline(r.Board.Board); !deadline.IsZero() {
		due := i18n.M("bot.result.expires")
		if r.ApprovesItself(r.Board.Board) {
			due = i18n.M("bot.result.approves_itself")
		}
		lines = append(lines, v.Say(due.With("When", command.Raw(command.When(deadline)))))
	}
	if r.Status == result.Approved && r.Settlement().EconomyPaused {
		lines = append(lines, v.Say(i18n.M("payout.paused")))
	}
	if r.Votes != nil && r.Status == result.Approved && kind == "" {
		lines = append(lines,
			v.Say(i18n.M("bot.result.votes").Count(r.Votes.Count).With("Mean", r.Board.Show(v.Language, r.Votes.Mean()))))
	}

	colors := map[result.Status]int{result.Pending: command.Gold, result.Approved: command.Green}
	m := v.Embed(cmp.Or(colors[r.Status], command.Grey), r.Board.Name, append([]string{v.Lines(SeatLines(v, r), 2500)}, lines...)...)
	m.Embed.Footer = &discord.EmbedFooter{Text: fmt.Sprintf("#%d · %s", r.ID, v.Language.Say(r.State()))}
	m.Rows = []command.Row{slices.Concat(buttons(v, r, kind), v.Link(i18n.M("bot.result.receipt"), urls.Result(r.ID)))}
	if r.Board.Type.Gallery() && r.Status == result.Approved {
		m.Rows = append(m.Rows, stars(v, r))
	}
	if r.Picture != 0 {
		m.File = proof(v, r)
	}
	return m
}

func byPlace(a, b result.Seat) int { return cmp.Or(a.Place-b.Place, a.Side-b.Side) }

// maxAppealLines keeps a card within Discord's limit. The receipt has the rest.
const maxAppealLines = 3

func appealLines(v command.Localizer, r result.Receipt) (lines []string) {
	appellants := r.Appellants()
	for _, s := range appellants[:min(len(appellants), maxAppealLines)] {
		reason := client.Cut(strings.Join(strings.Fields(s.Appeal.Reason), " "), 100)
		lines = append(lines, v.Say(i18n.M("web.appeal.by").With("Name", s.Player.Name).With("Reason", reason)))
	}
	return lines
}

// SeatLines say how each player of a result finished, and what it gave them.
func SeatLines(v command.Localizer, r result.Receipt) (lines []string) {
	for _, seat := range slices.SortedStableFunc(slices.Values(r.Seats), byPlace) {
		lines = append(lines, seatLine(v, r, seat))
	}
	return lines
}

func seatLine(v command.Localizer, r result.Receipt, seat result.Seat) string {
	parts := []string{v.Name(seat.Player)}
	if r.Board.Type.HasRecord() {
		parts[0] = map[match.Outcome]string{
			match.Won: "🏆", match.Drawn: "🤝", match.Lost: "`" + strconv.Itoa(seat.Place) + "`",
		}[r.Outcome(seat)] + " " + parts[0]
	}
	if seat.Score != nil {
		parts[0] += " — " + r.Board.ShowScore(v.Language, *seat.Score)
	}
	if seat.Tags != nil {
		parts[0] += " (" + command.Escape(client.Cut(seat.Tags.String(), 100)) + ")"
	}
	if r.Status != result.Approved {
		return parts[0]
	}
	if f := r.Settlement().Seats[r.SeatOf(seat.Player.ID)]; r.Board.Type.Rated() {
		parts = append(parts, r.Board.Show(v.Language, *f.Before)+" → **"+r.Board.Show(v.Language, f.After)+"**")
	}
	if award := r.Award(seat.Player.ID); award != nil {
		parts = append(parts, v.Signed(int(award.Amount))+" XP")
	}
	if p := r.Payout(seat.Player.ID); p != nil && p.NoPayReason != "" {
		parts = append(parts, "*"+v.Say(p.NoPayReason.Message())+"*")
	} else if p != nil {
		parts = append(parts, v.Signed(int(p.Total()))+" "+command.Escape(p.Currency))
	}
	return strings.Join(parts, " · ")
}

// buttons are the same for all who see them. Whoever presses one is checked then.
func buttons(v command.Localizer, r result.Receipt, kind guild.PostKind) (row command.Row) {
	add := func(style discord.ButtonStyle, action result.Action) {
		row = append(row,
			v.Button(style, i18n.M("bot.action."+string(action)), command.ID("decide", r.ID, r.Revision, action, kind)))
	}
	if len(r.Appellants()) > 0 && (kind == guild.Appeal || kind == "") {
		add(command.Secondary, result.Dismiss)
		add(command.Danger, result.Cancel)
	} else if r.Status == result.Approved && kind == guild.ReportPost && r.Board.Type.Versus() {
		add(command.Secondary, result.Appeal)
	}
	if r.Status != result.Pending {
		return row
	}
	add(command.Success, result.Approve)
	add(command.Danger, result.Reject)
	if (kind == guild.ReportPost || kind == guild.Reminder) && r.Remark != result.Disputed && r.Board.Type.Versus() {
		add(command.Secondary, result.Dispute)
	}
	if kind == guild.ReportPost {
		add(command.Secondary, result.Withdraw)
	}
	return row
}

func proof(v command.Localizer, r result.Receipt) *client.File {
	file, err := v.App.Results.Picture(v.Context, actor.Timer(), r.ID, false)
	if len(file.Data) > maxProof {
		file, err = v.App.Results.Picture(v.Context, actor.Timer(), r.ID, true)
	}
	return &client.File{
		Name: "picture." + strings.TrimPrefix(file.MediaType, "image/"), Description: r.Note, Key: fmt.Sprint(r.Picture),
		Make: func() ([]byte, error) { return file.Data, err },
	}
}

// CountControl names the button that counts a result for a fixture. Its arguments are their ids, the fixture's first.
const CountControl = "count"

// posted is card with a line that pings those who are asked to decide.
func posted(v command.Localizer, r result.Receipt, kind guild.PostKind, channel string) (client.Message, error) {
	m := card(v, r, kind)
	if kind == guild.ReportPost {
		link, err := v.App.Tournaments.LinkOf(v.Context, actor.Timer(), r)
		if err != nil {
			return m, err
		}
		if link.Fixture != 0 && !link.Counted {
			m.Embed.Description += "\n" + v.Say(i18n.M("tournament.ask_count").With("Name", link.Name).Nest("Round", link.Round))
			m.Rows = append(m.Rows, command.Row{v.Button(command.Primary, i18n.M("tournament.count"), command.ID(CountControl, link.Fixture, r.ID))})
		}
	}
	if !waits(r, kind) {
		return m, nil
	}
	settings, err := v.App.Servers.Get(v.Context, actor.Timer(), r.Board.Access.Slug)
	if err != nil {
		return m, err
	}
	switch approvers := r.Approvers(); {
	case len(approvers) > 0 && kind != guild.ReviewPost:
		if m.Users, err = v.Pings(approvers...); err != nil {
			return m, err
		}
	case len(approvers) == 0 && (kind != guild.ReportPost || cmp.Or(settings.ReviewChannel, channel) == channel):
		staff, err := v.App.GuildSync.StaffToPing(v.Context, r.Board.Access.Community, settings.ModeratorRoles, channel)
		if err != nil {
			return m, err
		}
		m.Roles, m.Users = settings.ModeratorRoles, staff
	}
	m.Content = strings.Join(append(m.Mentions(), v.Say(ask(r, kind).With("Name", r.People[r.Reporter].Name))), " ")
	return m, nil
}

// waits reports whether a kind of post still asks anyone for an answer.
func waits(r result.Receipt, kind guild.PostKind) bool {
	if kind == guild.Appeal {
		return len(r.Appellants()) > 0
	}
	return r.Status == result.Pending
}

func ask(r result.Receipt, kind guild.PostKind) i18n.Message {
	switch {
	case kind == guild.Appeal:
		return i18n.M("bot.result.ask_appeal")
	case r.Remark == result.Disputed:
		return i18n.M("bot.result.ask_dispute")
	case kind == guild.Reminder && !r.ApprovesItself(r.Board.Board):
		return i18n.M("bot.result.ask_again")
	case len(r.Approvers()) == 0:
		return i18n.M("bot.result.ask_moderators")
	default:
		return i18n.M("bot.result.ask")
	}
}

// Posted is the message of a post about a result, and whether it is still worth sending.
func Posted(v command.Localizer, p guild.Post) (client.Message, bool, error) {
	r, err := v.App.Results.Get(v.Context, actor.Timer(), id.Result(p.Subject))
	if errors.Is(err, result.ErrUnknown) {
		return client.Message{Content: v.Say(i18n.M("bot.result.deleted"))}, false, nil
	}
	if err != nil {
		return client.Message{}, false, err
	}
	m, err := posted(v, r, p.Kind, p.Channel)
	return m, waits(r, p.Kind) && (p.Kind != guild.Reminder || r.Remark != result.Disputed), err
}
