package command

import (
	"fmt"
	"strings"
	"time"

	"github.com/placar/placar/internal/competition/preview"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/terms"
	"github.com/placar/placar/internal/site/formstore"
)

// previewedRows is how many rows of each list fit in a message, beside the others.
const previewedRows = 10

// PreviewOption declares the switch that turns off the question of AskFirst.
func PreviewOption() Option { return Switch("preview") }

// Previewing reports whether that switch is on, as it is by default.
func (c *Call) Previewing() bool { return c.Switch("preview", true) }

// ConfirmControl names the button under a preview. Its handler calls Resume, and then the handler that asked.
const ConfirmControl = "confirm"

// ConfirmLife is how long that button works.
const ConfirmLife = time.Hour

// A question is a call that waits for its button. A button's id has no room for it.
type question struct {
	Origin Origin
	Args   []string
	Values map[string]string
	Shown  terms.Digest
}

func (c *Call) questionKey(id string) string {
	return strings.Join([]string{"confirm", c.Server, c.Visitor.ID, id}, " ")
}

// AskFirst answers with what an operation would move, and a button that makes the call again. It reports false if
// nothing would move, or the caller has confirmed just this, and the handler then does the operation.
func (c *Call) AskFirst(operation preview.Operation) (reply Reply, asked bool, err error) {
	if !c.Previewing() {
		return reply, false, nil
	}
	p, err := c.App.Previews.Of(c.Context, operation)
	if err != nil || p.Empty() {
		return reply, false, err
	}
	lines, lead := c.describe(p), i18n.M("bot.preview.lead")
	shown := terms.Of(lines)
	if shown == c.confirmed {
		return reply, false, nil
	}
	if c.confirmed != terms.Unseen {
		lead = i18n.M("bot.preview.changed")
	}
	if _, err := c.App.Forms.Add(c.Context, formstore.Entry{
		Key: c.questionKey(c.ID), Sender: fmt.Sprint("player ", c.Player.ID), Life: ConfirmLife,
		Value: question{c.Origin, c.Args, c.Values, shown},
	}); err != nil {
		return reply, false, err
	}
	m := c.Embed(Gold, c.Language.Say(i18n.M("preview.not_yet")), append([]string{c.Say(lead)}, lines...)...)
	m.Rows = []Row{{c.Button(Danger, i18n.M("bot.preview.confirm"), ID(ConfirmControl, c.ID))}}
	reply, err = c.Show(m)
	return reply, true, err
}

// Resume turns a press of ConfirmControl into the call that was asked about. Once then does its operation
// once, however often the button is pressed.
func (c *Call) Resume() error {
	var q question
	switch found, err := c.App.Forms.Get(c.Context, c.questionKey(c.Arg(0)), &q); {
	case err != nil:
		return err
	case !found:
		return ErrStale
	}
	c.resumed, c.Origin, c.Args, c.Values, c.confirmed = c.Arg(0), q.Origin, q.Args, q.Values, q.Shown
	return nil
}

func (c *Call) describe(p preview.Preview) (lines []string) {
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
		rows = append(rows, c.Name(change.Player)+": "+strings.Join(parts, " · "))
	}
	lines = append(lines, c.previewed(i18n.M("preview.players"), rows, p.PlayersTotal)...)
	if p.BalancesEstimated {
		lines = append(lines, c.Say(i18n.M("preview.estimated")))
	}
	return lines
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
