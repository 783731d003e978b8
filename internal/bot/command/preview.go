package command

import (
	"fmt"
	"strings"

	"github.com/placar/placar/internal/competition/preview"
	"github.com/placar/placar/internal/platform/i18n"
)

// previewedRows is how many rows of each list fit in a message, beside the others.
const previewedRows = 10

// PreviewOption declares the switch by which a command only shows what it would move.
func PreviewOption() Option { return Switch("preview") }

// Previewing reports whether that switch is on.
func (c *Call) Previewing() bool { return c.Switch("preview", false) }

// Preview is a private reply with what an operation would move.
func (c *Call) Preview(operation preview.Operation) (Reply, error) {
	p, err := c.App.Previews.Of(c.Context, operation)
	if err != nil {
		return Reply{}, err
	}
	lines := []string{c.Say(i18n.M("bot.preview.lead"))}
	if p.Empty() {
		lines = append(lines, c.Say(i18n.M("preview.nothing")))
	}
	for _, all := range p.Boards {
		var rows []string
		for _, m := range all.Rows {
			position, value, tier := preview.DescribeMove(c.Language, all, m)
			rows = append(rows, strings.TrimSpace(fmt.Sprintf("`%s` %s — %s %s", position, c.Name(m.Player), value, Escape(tier))))
		}
		lines = append(lines, c.previewed(i18n.M("preview.on_board").With("Board", preview.Title(c.Language, all)), rows, all.Total)...)
	}
	var rows []string
	for _, change := range p.Players {
		var parts []string
		for _, part := range change.Describe(c.Language, func(role string) string { return Raw("<@&" + role + ">") }) {
			parts = append(parts, c.Say(part))
		}
		rows = append(rows, c.Name(change.Player)+" — "+strings.Join(parts, " · "))
	}
	lines = append(lines, c.previewed(i18n.M("preview.players"), rows, p.PlayersTotal)...)
	if p.BalancesEstimated {
		lines = append(lines, c.Say(i18n.M("preview.estimated")))
	}
	return Reply{Message: c.Embed(Gold, c.Language.Say(i18n.M("preview.not_yet")), lines...)}, nil
}

func (c *Call) previewed(title i18n.Message, rows []string, total int) []string {
	if total == 0 {
		return nil
	}
	lines := append([]string{"", "**" + c.Say(title) + "**"}, rows[:min(len(rows), previewedRows)]...)
	if total > previewedRows {
		lines = append(lines, c.Say(i18n.M("preview.more").Count(total-previewedRows)))
	}
	return lines
}
