// Package command is the plumbing between an interaction and the handler of a
// command or a button: how they are declared, what they are given and how they word an answer.
package command

import (
	"strings"

	"github.com/disgoorg/disgo/discord"

	"github.com/placar/placar/internal/bot/client"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/text"
)

// A Handler answers a call. An error that it returns becomes a private reply.
type Handler func(*Call) (Reply, error)

// With makes a Handler of one that needs something found first.
func With[T any](find func(*Call) (T, error), run func(*Call, T) (Reply, error)) Handler {
	return func(c *Call) (Reply, error) {
		found, err := find(c)
		if err != nil {
			return Reply{}, err
		}
		return run(c, found)
	}
}

// An Area is the commands and controls of one subject, which is also a page of the help.
type Area struct {
	Name     i18n.Message
	Commands []Command
	// Controls are buttons, menus and forms, by the first part of their id.
	Controls []Control
}

// A Command is declared once. Its words are "bot.word.<word>" in the catalogue,
// and its description "bot.command.<path, with dots>".
type Command struct {
	// Path is up to three words, such as "admin board create".
	Path    string
	Run     Handler
	Options []Option
	// Public says that its answer is for everyone, which a deferral must know in advance.
	Public bool
	// Anywhere lets it run in a server that has no community.
	Anywhere bool
}

// A Control handles the buttons, menus and forms whose id starts with its name.
type Control struct {
	Name     string
	Run      Handler
	Anywhere bool
}

// An Option is one input of a command. It is described by "bot.option.<About, or else Name>".
type Option struct {
	Name, About string
	Type        discord.ApplicationCommandOptionType
	Required    bool
	Choices     []Choice
	// Suggest offers values while it is typed. What is sent may still be anything.
	Suggest   func(c *Call, typed string) ([]Suggestion, error)
	Min, Max  int64
	MaxLength int
}

// A Choice is a fixed value.
type Choice struct {
	Value string
	Label i18n.Message
}

// A Suggestion is a value that is offered.
type Suggestion struct{ Value, Label string }

// Text declares an option of at most some characters.
func Text(name string, limit int) Option {
	return Option{Name: name, Type: discord.ApplicationCommandOptionTypeString, MaxLength: limit}
}

// Pick declares an option that is searched as it is typed, and so reaches past 25 values.
func Pick(name string, suggest func(*Call, string) ([]Suggestion, error)) Option {
	o := Text(name, client.MaxChoice)
	o.Suggest = suggest
	return o
}

// OneOf declares an option with fixed values.
func OneOf[T ~string](name string, values []T, label func(T) i18n.Message) Option {
	o := Option{Name: name, Type: discord.ApplicationCommandOptionTypeString}
	for _, value := range values {
		o.Choices = append(o.Choices, Choice{string(value), label(value)})
	}
	return o
}

// Number declares a whole number.
func Number(name string, least, most int64) Option {
	return Option{Name: name, Type: discord.ApplicationCommandOptionTypeInt, Min: least, Max: most}
}

// Switch declares a yes or no.
func Switch(name string) Option {
	return Option{Name: name, Type: discord.ApplicationCommandOptionTypeBool}
}

// User declares a person.
func User(name string) Option {
	return Option{Name: name, Type: discord.ApplicationCommandOptionTypeUser}
}

// Channel declares a text channel.
func Channel(name string) Option {
	return Option{Name: name, Type: discord.ApplicationCommandOptionTypeChannel}
}

// Role declares a role.
func Role(name string) Option {
	return Option{Name: name, Type: discord.ApplicationCommandOptionTypeRole}
}

// Picture declares an attachment.
func Picture(name string) Option {
	return Option{Name: name, Type: discord.ApplicationCommandOptionTypeAttachment}
}

// Require makes an option required. Those come first.
func (o Option) Require() Option {
	o.Required = true
	return o
}

// As gives an option a description other than its name's.
func (o Option) As(about string) Option {
	o.About = about
	return o
}

// Matching keeps the suggestions whose label holds what was typed, whatever its case and accents.
func Matching[T any](typed string, all []T, suggest func(T) Suggestion) (matching []Suggestion) {
	for _, one := range all {
		if s := suggest(one); s.Value != "" && strings.Contains(text.Plain(s.Label), text.Plain(typed)) {
			matching = append(matching, s)
		}
	}
	return matching
}

// Description says what a command, or a group of them, does.
func Description(path string) i18n.Message {
	return i18n.M("bot.command." + strings.ReplaceAll(path, " ", "."))
}

// Word is one word of a command's path, or an option's name, which may end in a number.
func Word(word string) i18n.Message {
	stem := strings.TrimRight(word, "0123456789")
	return i18n.M("bot.numbered").Nest("Word", i18n.M("bot.word."+stem)).With("Number", word[len(stem):])
}
