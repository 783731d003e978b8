package client

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"github.com/disgoorg/disgo/discord"
	"github.com/disgoorg/disgo/rest"
)

// An Application is the bot's page in the Developer Portal.
type Application struct {
	ID, Name  string
	PublicKey string   `json:"verify_key"`
	Endpoint  string   `json:"interactions_endpoint_url"`
	Redirects []string `json:"redirect_uris"`
	Public    bool     `json:"bot_public"`
	Owner     struct{ ID string }
	Team      struct {
		Owner string `json:"owner_user_id"`
	}
}

// OwnedBy reports whether a user owns the application, or the team that does.
func (a Application) OwnedBy(user string) bool { return user == a.Owner.ID || user == a.Team.Owner }

// Application reads the bot's application.
func (c *Client) Application(ctx context.Context) (a Application, err error) {
	err = requestWithoutAnswer(ctx, c, func(o rest.RequestOpt) error {
		return c.rest.Do(rest.GetCurrentApplication.Compile(nil), nil, &a, o)
	})
	return a, err
}

// self is the id of the bot's user, which for an old application is not the application's.
func (c *Client) self(ctx context.Context) (string, error) {
	if known := c.user.Load(); known != nil {
		return *known, nil
	}
	var user struct{ ID string }
	err := requestWithoutAnswer(ctx, c, func(o rest.RequestOpt) error { return c.rest.Do(rest.GetCurrentUser.Compile(nil), nil, &user, o) })
	if err == nil {
		c.user.Store(&user.ID)
	}
	return user.ID, err
}

// A Command is a command or an option as Discord registers it. The one type
// serves for writing and for reading, so that the two can be compared.
type Command struct {
	Type         int               `json:"type"`
	Name         string            `json:"name"`
	Names        map[string]string `json:"name_localizations,omitempty"`
	Description  string            `json:"description"`
	Descriptions map[string]string `json:"description_localizations,omitempty"`
	Options      []Command         `json:"options,omitempty"`

	Permissions      string `json:"default_member_permissions,omitempty"`
	Contexts         []int  `json:"contexts,omitempty"`
	IntegrationTypes []int  `json:"integration_types,omitempty"`

	Required     bool     `json:"required,omitempty"`
	Autocomplete bool     `json:"autocomplete,omitempty"`
	Choices      []Choice `json:"choices,omitempty"`
	Min          *int64   `json:"min_value,omitempty"`
	Max          *int64   `json:"max_value,omitempty"`
	MaxLength    int      `json:"max_length,omitempty"`
	ChannelTypes []int    `json:"channel_types,omitempty"`
}

// A Choice is one of an option's fixed values.
type Choice struct {
	Name  string            `json:"name"`
	Names map[string]string `json:"name_localizations,omitempty"`
	Value string            `json:"value"`
}

// Registered reports whether Discord has exactly these commands.
func (c *Client) Registered(ctx context.Context, commands []Command) (bool, error) {
	var present []Command
	err := requestWithoutAnswer(ctx, c, func(o rest.RequestOpt) error {
		return c.rest.Do(rest.GetGlobalCommands.Compile(discord.QueryValues{"with_localizations": true}, c.app), nil, &present, o)
	})
	spell := func(list []Command) string {
		//nolint:errchkjson // text and numbers
		encoded, _ := json.Marshal(slices.SortedFunc(slices.Values(list), func(a, b Command) int { return cmp.Compare(a.Name, b.Name) }))
		return string(encoded)
	}
	return spell(present) == spell(commands), err
}

// Register replaces the bot's commands, unless Discord has these already.
func (c *Client) Register(ctx context.Context, commands []Command) error {
	if same, err := c.Registered(ctx, commands); same || err != nil {
		return err
	}
	return requestWithoutAnswer(ctx, c, func(o rest.RequestOpt) error {
		return c.rest.Do(rest.SetGlobalCommands.Compile(nil, c.app), commands, nil, o)
	})
}
