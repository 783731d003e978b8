package fakediscord

import (
	"slices"
	"strings"
	"time"
)

const (
	flagEphemeral    = 64
	flagLoading      = 128
	flagComponentsV2 = 1 << 15

	componentRow       = 1
	componentButton    = 2
	componentSelect    = 3
	componentTextInput = 4
	componentChannels  = 8
)

// Message is a copy of one of the bot's messages, as it was when the copy was made.
type Message struct {
	ID        ID
	Channel   *Channel
	Content   string
	Embeds    []Embed
	Rows      []Component
	Files     []*Attachment
	Private   bool
	Edits     int      // not counting the edit that ends a deferral
	Pinged    Mentions // who was notified, which happens on creation and never on an edit
	Mentioned Mentions // who the present content mentions, within its allowed_mentions

	viewer   *User
	loading  bool
	nonce    string
	editedAt time.Time
}

// Embed is a message's embed.
type Embed struct {
	Title       string       `json:"title,omitempty"`
	Description string       `json:"description,omitempty"`
	URL         string       `json:"url,omitempty"`
	Color       int          `json:"color,omitempty"`
	Timestamp   string       `json:"timestamp,omitempty"`
	Fields      []EmbedField `json:"fields,omitempty"`
	Author      EmbedPart    `json:"author,omitzero"`
	Footer      EmbedPart    `json:"footer,omitzero"`
	Image       EmbedPart    `json:"image,omitzero"`
	Thumbnail   EmbedPart    `json:"thumbnail,omitzero"`
}

// EmbedField is a named value in an embed.
type EmbedField struct {
	Name   string `json:"name"`
	Value  string `json:"value"`
	Inline bool   `json:"inline"`
}

// EmbedPart is an embed's author (Name), footer (Text) or picture (URL).
type EmbedPart struct {
	Name    string `json:"name,omitempty"`
	Text    string `json:"text,omitempty"`
	URL     string `json:"url,omitempty"`
	IconURL string `json:"icon_url,omitempty"`
}

// Component is an action row, a button, a select or a text input.
type Component struct {
	Type        int            `json:"type"`
	CustomID    string         `json:"custom_id,omitempty"`
	Label       string         `json:"label,omitempty"`
	Style       int            `json:"style,omitempty"`
	URL         string         `json:"url,omitempty"`
	SKU         ID             `json:"sku_id,omitempty"`
	Emoji       *Emoji         `json:"emoji,omitempty"`
	Disabled    bool           `json:"disabled,omitempty"`
	Placeholder string         `json:"placeholder,omitempty"`
	Options     []SelectOption `json:"options,omitempty"`
	MinValues   *int           `json:"min_values,omitempty"`
	MaxValues   int            `json:"max_values,omitempty"`
	Value       string         `json:"value,omitempty"`
	Required    *bool          `json:"required,omitempty"`
	MinLength   int            `json:"min_length,omitempty"`
	MaxLength   int            `json:"max_length,omitempty"`
	Components  []Component    `json:"components,omitempty"`
}

// SelectOption is an entry of a string select.
type SelectOption struct {
	Label       string `json:"label"`
	Value       string `json:"value"`
	Description string `json:"description,omitempty"`
	Emoji       *Emoji `json:"emoji,omitempty"`
	Default     bool   `json:"default,omitempty"`
}

// Text is the content and all the text of the embeds, a piece to a line.
func (m Message) Text() string {
	pieces := []string{m.Content}
	for _, e := range m.Embeds {
		pieces = append(pieces, e.texts()...)
	}
	return strings.Join(without(pieces, ""), "\n")
}

func (e Embed) texts() []string {
	texts := []string{e.Author.Name, e.Title, e.Description}
	for _, field := range e.Fields {
		texts = append(texts, field.Name, field.Value)
	}
	return append(texts, e.Footer.Text)
}

// Controls lists the buttons and selects of all rows.
func (m Message) Controls() []Component { return controls(m.Rows) }

func controls(rows []Component) []Component {
	return slices.Concat(each(rows, func(row Component) []Component { return row.Components })...)
}

// Control finds a button or select by its label, placeholder or custom ID.
func (m Message) Control(name string) (Component, bool) {
	for _, c := range m.Controls() {
		if name != "" && (c.Label == name || c.Placeholder == name || c.CustomID == name) {
			return c, true
		}
	}
	return Component{}, false
}

// Current is the message as it is now, or the zero Message once it is deleted.
func (m Message) Current() (now Message) {
	s := m.Channel.s
	s.change(func() {
		if live := s.messages[m.ID]; live != nil {
			now = *live
		}
	})
	return now
}

// Delete removes the message, as a moderator would.
func (m Message) Delete() {
	s := m.Channel.s
	s.change(func() {
		if live := s.messages[m.ID]; live != nil {
			s.deleteMessage(live)
		}
	})
}

func (s *Server) deleteMessage(m *Message) {
	delete(s.messages, m.ID)
	m.Channel.messages = without(m.Channel.messages, m)
}

func (m Message) wire() object {
	s, flags := m.Channel.s, 0
	if m.Private {
		flags |= flagEphemeral
	}
	if m.loading {
		flags |= flagLoading
	}
	wire := object{
		"id": m.ID, "type": 0, "channel_id": m.Channel.ID, "author": s.Bot.wire(), "content": m.Content,
		"embeds": append([]Embed{}, m.Embeds...), "components": append([]Component{}, m.Rows...),
		"attachments": each(m.Files, (*Attachment).wire), "flags": flags, "tts": false, "pinned": false,
		"timestamp": m.ID.time(), "edited_timestamp": orNull(m.editedAt),
		"mentions":      each(m.Mentioned.Users, func(id ID) object { return s.users[id].wire() }),
		"mention_roles": append([]ID{}, m.Mentioned.Roles...), "mention_everyone": m.Mentioned.Everyone,
	}
	if m.nonce != "" {
		wire["nonce"] = m.nonce
	}
	return wire
}
