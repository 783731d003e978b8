package command

import (
	"fmt"

	"github.com/disgoorg/disgo/discord"

	"github.com/placar/placar/internal/bot/client"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
)

// A Row is one line of controls beneath a message.
type Row = discord.ActionRowComponent

// The styles of buttons.
const (
	Primary   = discord.ButtonStylePrimary
	Secondary = discord.ButtonStyleSecondary
	Success   = discord.ButtonStyleSuccess
	Danger    = discord.ButtonStyleDanger
)

// ID is the id of a control: its name, then numbers and slugs that its handler
// reads as Args. Whoever presses it can have sent anything.
func ID(control string, args ...any) string {
	for _, arg := range args {
		control += ":" + fmt.Sprint(arg)
	}
	return control
}

// Button makes a button.
func (v Localizer) Button(style discord.ButtonStyle, label i18n.Message, id string) discord.ButtonComponent {
	return discord.ButtonComponent{Style: style, Label: v.Plain(label, client.MaxLabel), CustomID: id}
}

// ErrNotPublic refuses what needs the site, where members cannot reach it.
var ErrNotPublic = apperr.Conflict("site_not_public")

// Link is a button to a page of the site, or nothing where members cannot reach it.
func (v Localizer) Link(label i18n.Message, path string) Row {
	if v.PublicURL == "" {
		return nil
	}
	return Row{discord.NewLinkButton(v.Plain(label, client.MaxLabel), v.PublicURL+path)}
}

// Pager is the buttons to the pages on either side of one, counted from one, or nothing if there are none.
func (v Localizer) Pager(page int, more bool, id func(page int) string) Row {
	if page <= 1 && !more {
		return nil
	}
	return Row{
		v.Button(Secondary, i18n.M("bot.previous"), id(page-1)).WithDisabled(page <= 1),
		v.Button(Secondary, i18n.M("bot.next"), id(page+1)).WithDisabled(!more),
	}
}

// An Entry is one line of a menu.
type Entry struct{ Value, Label, Detail string }

// Menu is a row that picks one of at most 25 entries, or nothing if there are none.
func (v Localizer) Menu(prompt i18n.Message, id string, entries []Entry) Row {
	if len(entries) == 0 {
		return nil
	}
	menu := discord.StringSelectMenuComponent{CustomID: id, Placeholder: v.Plain(prompt, client.MaxChoice)}
	for _, e := range entries {
		menu.Options = append(menu.Options, discord.StringSelectMenuOption{
			Value: e.Value, Label: client.Cut(e.Label, client.MaxChoice), Description: client.Cut(e.Detail, client.MaxChoice),
		})
	}
	return Row{menu}
}

// People is a row that picks members.
func (v Localizer) People(prompt i18n.Message, id string, least, most int) Row {
	return Row{discord.UserSelectMenuComponent{
		CustomID: id, Placeholder: v.Plain(prompt, client.MaxChoice), MinValues: &least, MaxValues: most,
	}}
}

// A Field is one input of a form.
type Field struct {
	Name      string
	Label     i18n.Message
	Value     string
	MaxLength int
	// Long gives it several lines.
	Long, Optional bool
}

// Form is the reply that opens a form. It cannot follow a deferral, so its handler must be quick.
func (v Localizer) Form(title i18n.Message, id string, fields ...Field) (Reply, error) {
	modal := &discord.ModalCreate{CustomID: id, Title: v.Plain(title, client.MaxModalTitle)}
	for _, f := range fields {
		input := discord.TextInputComponent{
			CustomID: f.Name, Style: discord.TextInputStyleShort, Label: v.Plain(f.Label, client.MaxModalTitle),
			Value: f.Value, MaxLength: f.MaxLength, Required: !f.Optional,
		}
		if f.Long {
			input.Style = discord.TextInputStyleParagraph
		}
		modal.Components = append(modal.Components, Row{input})
	}
	return Reply{Modal: modal}, nil
}
