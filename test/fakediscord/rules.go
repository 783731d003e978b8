package fakediscord

import (
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"
	"unicode/utf8"
)

// rules gathers what is wrong with a body, by the limits in Discord's documentation.
type rules struct{ broken []string }

func (r *rules) require(ok bool, field, format string, args ...any) bool {
	if !ok {
		r.broken = append(r.broken, field+": "+fmt.Sprintf(format, args...))
	}
	return ok
}

func (r *rules) count(field string, n, least, most int) {
	r.require(least <= n && n <= most, field, "has %d, must have %d to %d", n, least, most)
}

func (r *rules) length(field, text string, least, most int) {
	n := utf8.RuneCountInString(text)
	r.require(least <= n && n <= most, field, "%.40q has %d characters, must have %d to %d", text, n, least, most)
}

func (r *rules) unique(field string, values []string) {
	for i, value := range values {
		r.require(!slices.Contains(values[:i], value), field, "%q is used twice", value)
	}
}

func (r *rules) link(field, address string) {
	u, err := url.Parse(address)
	r.require(err == nil && u.Host != "" && slices.Contains([]string{"http", "https", "discord"}, u.Scheme),
		field, "%q is not a well formed URL", address)
}

func (r *rules) refusal() *refusal {
	if len(r.broken) == 0 {
		return nil
	}
	return invalid(r.broken...)
}

func (r *rules) draft(d *draft) {
	r.length("nonce", d.nonce(), 0, 25)
	r.require(!d.EnforceNonce || d.nonce() != "", "enforce_nonce", "needs a nonce")
	r.require(d.Flags&flagComponentsV2 == 0, "flags", "the fake has no Components V2")
	if a := d.AllowedMentions; a != nil {
		for kind, ids := range map[string][]ID{"users": a.Users, "roles": a.Roles} {
			r.count("allowed_mentions."+kind, len(ids), 0, 100)
			r.require(len(ids) == 0 || !a.parses(kind), "allowed_mentions", "%s is both parsed and listed", kind)
		}
	}
}

func (r *rules) message(m Message) {
	r.length("content", m.Content, 0, 2000)
	r.count("embeds", len(m.Embeds), 0, 10)
	total := 0
	for _, e := range m.Embeds {
		r.embed(e, m.Files)
		total += utf8.RuneCountInString(strings.Join(e.texts(), ""))
	}
	r.count("embeds (characters in all)", total, 0, 6000)
	r.rows(m.Rows, 0)
	for _, row := range m.Rows {
		r.count("row", len(row.Components), 1, 5)
		for _, c := range row.Components {
			if c.Type == componentButton {
				r.button(c)
				continue
			}
			r.require(len(row.Components) == 1, "row", "a select must be alone in its row")
			r.menu(c)
		}
	}
}

func (r *rules) embed(e Embed, files []*Attachment) {
	r.require(strings.Join(e.texts(), "")+e.Image.URL+e.Thumbnail.URL != "", "embed", "is empty")
	r.length("embed.title", e.Title, 0, 256)
	r.length("embed.description", e.Description, 0, 4096)
	r.length("embed.footer", e.Footer.Text, 0, 2048)
	r.length("embed.author", e.Author.Name, 0, 256)
	r.count("embed.fields", len(e.Fields), 0, 25)
	for _, field := range e.Fields {
		r.length("embed.field.name", field.Name, 1, 256)
		r.length("embed.field.value", field.Value, 1, 1024)
	}
	for _, address := range without([]string{
		e.URL, e.Author.URL, e.Image.URL, e.Thumbnail.URL, e.Author.IconURL, e.Footer.IconURL,
	}, "") {
		name, uploaded := strings.CutPrefix(address, "attachment://")
		if !uploaded {
			r.link("embed.url", address)
			continue
		}
		r.require(first(files, func(a *Attachment) bool {
			return a.Name == name
		}) != nil, "embed.image", "no attachment is named %q", name)
		r.require(slices.Contains([]string{".jpg", ".jpeg", ".png", ".webp", ".gif"}, path.Ext(name)),
			"embed.image", "%q is no picture", name)
	}
}

func (r *rules) rows(rows []Component, least int) {
	r.count("components", len(rows), least, 5)
	for _, row := range rows {
		r.require(row.Type == componentRow, "components", "type %d is not an action row", row.Type)
	}
	r.unique("custom_id", without(each(controls(rows), func(c Component) string { return c.CustomID }), ""))
}

func (r *rules) button(c Component) {
	const link, premium = 5, 6
	r.count("button.style", c.Style, 1, premium)
	r.length("button.label", c.Label, 0, 80)
	r.require(c.Style == premium || c.Label != "" || c.Emoji != nil, "button", "needs a label or an emoji")
	switch c.Style {
	case premium:
		r.require(c.SKU != 0 && c.CustomID+c.Label+c.URL == "" && c.Emoji == nil,
			"button", "a premium button has a sku_id and nothing else")
	case link:
		r.length("button.url", c.URL, 1, 512)
		r.link("button.url", c.URL)
		r.require(c.CustomID == "", "button", "a link has no custom_id")
	default:
		r.length("custom_id", c.CustomID, 1, 100)
		r.require(c.URL == "" && c.SKU == 0, "button", "style %d has no url or sku_id", c.Style)
	}
}

func (c Component) picks() (least, most int) {
	if c.MinValues == nil {
		return 1, max(1, c.MaxValues)
	}
	return *c.MinValues, max(1, c.MaxValues)
}

func (r *rules) menu(c Component) {
	r.require(c.Type >= componentSelect && c.Type <= componentChannels && c.Type != componentTextInput,
		"components", "type %d cannot be in a message's row", c.Type)
	r.length("custom_id", c.CustomID, 1, 100)
	r.length("select.placeholder", c.Placeholder, 0, 150)
	least, most := c.picks()
	r.count("select.min_values", least, 0, most)
	r.count("select.max_values", most, 1, 25)
	if c.Type != componentSelect {
		return
	}
	r.count("select.options", len(c.Options), most, 25)
	r.unique("select.options", each(c.Options, func(o SelectOption) string { return o.Value }))
	for _, o := range c.Options {
		r.length("option.label", o.Label, 1, 100)
		r.length("option.value", o.Value, 1, 100)
		r.length("option.description", o.Description, 0, 100)
	}
}

func (r *rules) modal(m *Modal) {
	r.length("modal.title", m.Title, 1, 45)
	r.length("modal.custom_id", m.CustomID, 1, 100)
	r.rows(m.Rows, 1)
	for _, row := range m.Rows {
		r.count("modal.row", len(row.Components), 1, 1)
	}
	for _, c := range controls(m.Rows) {
		r.require(c.Type == componentTextInput, "modal.row", "holds only a text input, not type %d", c.Type)
		r.length("custom_id", c.CustomID, 1, 100)
		r.length("input.label", c.Label, 1, 45)
		r.length("input.placeholder", c.Placeholder, 0, 100)
		r.length("input.value", c.Value, 0, c.longest())
		r.count("input.style", c.Style, 1, 2)
		r.count("input.max_length", c.longest(), c.MinLength, 4000)
	}
}

func (c Component) longest() int {
	if c.MaxLength == 0 {
		return 4000
	}
	return c.MaxLength
}
