package command

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/disgoorg/disgo/discord"

	"github.com/placar/placar/internal/app"
	"github.com/placar/placar/internal/bot/client"
	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/render/images"
	"github.com/placar/placar/internal/rules/discordserver"
)

// The colours of embeds.
const (
	Crimson = 0x8C031C
	Gold    = 0xE8B923
	Green   = 0x2E9E5B
	Grey    = 0x6B6B6B
)

// MaxName is how much of a name a list shows, which is all of any in Discord.
const MaxName = 40

// An Env is what all of the bot's work shares.
type Env struct {
	App    *app.App
	Client *client.Client
	// SiteURL is the site's address, with no slash at its end. PublicURL is the
	// same if members can reach it, and else empty.
	SiteURL, PublicURL string
	Painter            *images.Painter
	Log                *slog.Logger
}

// A Localizer writes messages for Discord in one language. A private reply is in its
// reader's, and what everyone sees in the community's.
type Localizer struct {
	*Env
	Context  context.Context
	Language i18n.Language
}

// In is the same voice in another language.
func (v Localizer) In(language i18n.Language) Localizer {
	v.Language = cmp.Or(language, v.Language)
	return v
}

// raw starts an argument that is markup already. No text of a user's can hold it.
const raw = "\x00"

// Raw marks an argument of a message as markup, which Say leaves alone.
func Raw(markup string) string { return raw + markup }

var escaper = strings.NewReplacer(
	`\`, `\\`, `*`, `\*`, `_`, `\_`, `~`, `\~`, "`", "\\`", `|`, `\|`, `<`, `\<`, `>`, `\>`, `@`, `\@`,
	`#`, `\#`, `[`, `\[`, `]`, `\]`, `:`, `\:`, "\n-", "\n\\-")

// Escape makes Discord show text as it was typed.
func Escape(s string) string { return escaper.Replace(s) }

// Emoji is a look's emoji as markup. Two keycaps start with a sign that needs escaping.
func Emoji(value string) string {
	if _, ofServer := discordserver.ParseEmoji(value); ofServer {
		return value
	}
	return Escape(value)
}

// Say translates a message as markdown, in which its arguments stay text.
func (v Localizer) Say(m i18n.Message) string { return v.Language.Say(escaped(m)) }

func escaped(m i18n.Message) i18n.Message {
	m.Args = slices.Clone(m.Args)
	for i, arg := range m.Args {
		if markup, isRaw := strings.CutPrefix(arg.Text, raw); isRaw {
			m.Args[i].Text = markup
		} else {
			m.Args[i].Text = Escape(arg.Text)
		}
		if arg.Message != nil {
			m.Args[i].Message = new(escaped(*arg.Message))
		}
	}
	return m
}

// Plain translates a message for where Discord reads no markdown, within a limit.
func (v Localizer) Plain(m i18n.Message, limit int) string {
	return client.Cut(v.Language.Say(m), limit)
}

// Count writes a whole number.
func (v Localizer) Count(number int) string { return v.Language.Number(float64(number), 0) }

// Signed writes a whole number with its sign.
func (v Localizer) Signed(number int) string {
	if number < 0 {
		return "−" + v.Count(-number)
	}
	return "+" + v.Count(number)
}

// Name is a person in bold, with their prestige, and labelled if they are a bot.
func (v Localizer) Name(p community.Person) string {
	name := "**" + Escape(client.Cut(p.Label(v.Language), MaxName)) + "**"
	if p.Prestige > 0 {
		name += " ★" + strconv.Itoa(p.Prestige)
	}
	if p.Regular {
		name += " 🤖"
	}
	return name
}

// Command spells a command as its reader types it.
func (v Localizer) Command(path string) string {
	words := strings.Fields(path)
	for i, word := range words {
		words[i] = v.Language.Say(Word(word))
	}
	return "`/" + strings.Join(words, " ") + "`"
}

// When is a moment that each reader sees as "in 2 hours".
func When(at time.Time) string { return fmt.Sprintf("<t:%d:R>", at.Unix()) }

// Lines joins as many lines as fit in a limit, and says how many do not.
func (v Localizer) Lines(lines []string, limit int) string {
	const forTheRest = 40
	length := 0
	for i, line := range lines {
		if length += client.Length(line) + 1; length > limit-forTheRest {
			return strings.Join(append(lines[:i:i], v.Say(i18n.M("bot.more").Int("Number", len(lines)-i))), "\n")
		}
	}
	return strings.Join(lines, "\n")
}

// Embed is a message of one embed, whose title is text.
func (v Localizer) Embed(color int, title string, lines ...string) client.Message {
	return client.Message{Embed: &discord.Embed{
		Color: color, Title: Escape(title), Description: v.Lines(lines, client.MaxDescription),
	}}
}

// maxPinged is as many mentions as fit in a line of a message.
const maxPinged = 50

// Pings gives the Discord ids of those of some players who have one, for client.Message.Users.
func (v Localizer) Pings(players ...id.Player) ([]string, error) {
	found, err := v.App.GuildSync.DiscordIDs(v.Context, players...)
	users := slices.Sorted(maps.Values(found))
	return users[:min(len(users), maxPinged)], err
}
