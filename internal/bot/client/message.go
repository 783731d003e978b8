package client

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/disgoorg/disgo/discord"
	"github.com/disgoorg/snowflake/v2"
	"github.com/rivo/uniseg"
)

// Discord's limits, in characters.
const (
	MaxContent     = 2000
	MaxTitle       = 256
	MaxDescription = 4096
	MaxLabel       = 80
	MaxChoice      = 100
	MaxChoices     = 25
	MaxModalTitle  = 45
	MaxInput       = 4000
	maxAltText     = 1024
	maxPings       = 100
)

// A Message is all that one shows. It pings nobody whom it does not list.
type Message struct {
	Content string
	Embed   *discord.Embed
	Rows    []discord.ActionRowComponent
	File    *File
	// Users and Roles are the ids of those whom the content may ping.
	Users, Roles []string
}

// Mentions writes those whom the message may ping, as its content must for them to be pinged.
func (m Message) Mentions() (markup []string) {
	for _, role := range m.Roles {
		markup = append(markup, "<@&"+role+">")
	}
	for _, user := range m.Users {
		markup = append(markup, "<@"+user+">")
	}
	return markup
}

// A File is a picture that is made only if its message is sent.
type File struct {
	Name, Description string
	// Key differs whenever the picture would.
	Key  string
	Make func() ([]byte, error) `json:"-"`
}

// Bytes is a picture that has been made.
func Bytes(name, description, key string, data []byte) *File {
	return &File{name, description, key, func() ([]byte, error) { return data, nil }}
}

// Digest differs between messages that look different.
func (m Message) Digest() string {
	encoded, _ := json.Marshal(m) //nolint:errchkjson // all of it is text and numbers
	return fmt.Sprintf("%.12x", sha256.Sum256(encoded))
}

// Length counts as Discord does at its strictest, an emoji as two.
func Length(s string) (length int) {
	for _, r := range s {
		length += utf16.RuneLen(r)
	}
	return length
}

// Cut shortens text to a limit, between whole characters, with an ellipsis.
func Cut(s string, limit int) string {
	if Length(s) <= limit {
		return s
	}
	var kept strings.Builder
	for letters := uniseg.NewGraphemes(s); letters.Next(); {
		if limit -= Length(letters.Str()); limit < 1 {
			break
		}
		kept.WriteString(letters.Str())
	}
	return kept.String() + "…"
}

func snowflakes(ids []string) []snowflake.ID {
	converted := []snowflake.ID{}
	for _, one := range slices.Compact(slices.Sorted(slices.Values(ids))) {
		converted = append(converted, parseID(one))
	}
	return converted[:min(len(converted), maxPings)]
}

// create is the message as Discord takes it. Cutting here is the last resort.
func (m Message) create() (discord.MessageCreate, error) {
	c := discord.MessageCreate{
		Content: Cut(m.Content, MaxContent), Embeds: []discord.Embed{}, Components: []discord.ContainerComponent{},
		AllowedMentions: &discord.AllowedMentions{
			Parse: []discord.AllowedMentionType{}, Users: snowflakes(m.Users), Roles: snowflakes(m.Roles),
		},
	}
	if m.Embed != nil {
		e := *m.Embed
		e.Title, e.Description = Cut(e.Title, MaxTitle), Cut(e.Description, MaxDescription)
		if m.File != nil {
			e.Image = &discord.EmbedResource{URL: "attachment://" + m.File.Name}
		}
		c.Embeds = append(c.Embeds, e)
	}
	for _, row := range m.Rows {
		if len(row) > 0 {
			c.Components = append(c.Components, row)
		}
	}
	if m.File == nil {
		return c, nil
	}
	data, err := m.File.Make()
	// disgo lists only the files that have a description, and an edit keeps those that it does not list.
	c.Files = []*discord.File{{
		Name: m.File.Name, Description: Cut(cmp.Or(m.File.Description, m.File.Name), maxAltText), Reader: bytes.NewReader(data),
	}}
	return c, err
}

// update replaces every part of a message.
func (m Message) update() (discord.MessageUpdate, error) {
	c, err := m.create()
	return discord.MessageUpdate{
		Content: &c.Content, Embeds: &c.Embeds, Components: &c.Components, AllowedMentions: c.AllowedMentions,
		Files: c.Files, Attachments: &[]discord.AttachmentUpdate{},
	}, err
}
