package command

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/disgoorg/disgo/discord"

	"github.com/placar/placar/internal/bot/client"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/discordserver"
)

// AdminWord starts the commands that Discord shows only to those who manage the
// server. That is a courtesy: the features decide who may do what.
const AdminWord = "admin"

// Registration is commands as Discord is told of them, in every language.
func Registration(commands []Command) []client.Command {
	var root client.Command
	for _, c := range commands {
		node, words := &root, strings.Fields(c.Path)
		for depth, word := range words {
			i := slices.IndexFunc(node.Options, func(child client.Command) bool { return child.Name == word })
			if i < 0 {
				i, node.Options = len(node.Options), append(node.Options, branch(words, depth))
			}
			node = &node.Options[i]
		}
		for _, o := range c.Options {
			node.Options = append(node.Options, o.registration())
		}
	}
	return root.Options
}

func branch(words []string, depth int) client.Command {
	c := named(words[depth], Description(strings.Join(words[:depth+1], " ")))
	switch {
	case depth == 0:
		c.Type = int(discord.ApplicationCommandTypeSlash)
		c.Contexts, c.IntegrationTypes = []int{int(discord.InteractionContextTypeGuild)},
			[]int{int(discord.ApplicationIntegrationTypeGuildInstall)}
		if words[0] == AdminWord || words[0] == "get" {
			c.Permissions = strconv.Itoa(int(discordserver.ManageServer))
		}
	case depth < len(words)-1:
		c.Type = int(discord.ApplicationCommandOptionTypeSubCommandGroup)
	default:
		c.Type = int(discord.ApplicationCommandOptionTypeSubCommand)
	}
	return c
}

func (o Option) registration() client.Command {
	c := named(o.Name, i18n.M("bot.option."+cmp.Or(o.About, o.Name)))
	c.Type, c.Required, c.Autocomplete, c.MaxLength = int(o.Type), o.Required, o.Suggest != nil, o.MaxLength
	for _, choice := range o.Choices {
		name := i18n.English.Say(choice.Label)
		c.Choices = append(c.Choices, client.Choice{Name: name, Names: translations(choice.Label, name), Value: choice.Value})
	}
	if o.Type == discord.ApplicationCommandOptionTypeInt {
		c.Min, c.Max = &o.Min, &o.Max
	}
	if o.Type == discord.ApplicationCommandOptionTypeChannel {
		c.ChannelTypes = []int{int(discord.ChannelTypeGuildText), int(discord.ChannelTypeGuildNews)}
	}
	return c
}

func named(word string, description i18n.Message) client.Command {
	english := i18n.English.Say(description)
	return client.Command{
		Name: word, Names: translations(Word(word), word),
		Description: english, Descriptions: translations(description, english),
	}
}

// translations has the languages that Discord has too, and so calls by the same tag. It leaves out
// one that equals the default, as Discord does, or what it has stored would never match what was sent.
func translations(m i18n.Message, byDefault string) map[string]string {
	translated := map[string]string{}
	for _, l := range i18n.Languages() {
		if _, known := discord.Locales[discord.Locale(l)]; known && l.Say(m) != byDefault {
			translated[string(l)] = l.Say(m)
		}
	}
	return translated
}
