package client

import (
	"context"

	"github.com/disgoorg/disgo/discord"
	"github.com/disgoorg/disgo/rest"
)

// Send posts a message and gives its id. For a few minutes, Discord answers a
// repeat of the nonce with the first message.
func (c *Client) Send(ctx context.Context, channel, nonce string, m Message) (string, error) {
	create, err := m.create()
	if err != nil {
		return "", err
	}
	create.Nonce, create.EnforceNonce = nonce, true
	return idOf(requestAsBot(ctx, c, func(o rest.RequestOpt) (*discord.Message, error) {
		return c.rest.CreateMessage(parseID(channel), create, o)
	}))
}

func idOf(m *discord.Message, err error) (string, error) {
	if err != nil {
		return "", err
	}
	return m.ID.String(), nil
}

// Edit replaces a message.
func (c *Client) Edit(ctx context.Context, channel, message string, m Message) error {
	update, err := m.update()
	if err != nil {
		return err
	}
	_, err = requestAsBot(ctx, c, func(o rest.RequestOpt) (*discord.Message, error) {
		return c.rest.UpdateMessage(parseID(channel), parseID(message), update, o)
	})
	return err
}

// Exists gives guild.ErrMessageGone for a message that has been deleted.
func (c *Client) Exists(ctx context.Context, channel, message string) error {
	_, err := requestAsBot(ctx, c, func(o rest.RequestOpt) (*discord.Message, error) {
		return c.rest.GetMessage(parseID(channel), parseID(message), o)
	})
	return err
}

// Delete deletes a message of the bot's.
func (c *Client) Delete(ctx context.Context, channel, message string) error {
	return requestWithoutAnswer(ctx, c, func(o rest.RequestOpt) error {
		return c.rest.DeleteMessage(parseID(channel), parseID(message), o)
	})
}

// Find looks among a channel's latest messages for one of the bot's with the same
// first button as m, for when a nonce has been forgotten. It gives no id if there is none.
func (c *Client) Find(ctx context.Context, channel string, m Message) (string, error) {
	var latest []struct {
		ID         string
		Author     struct{ ID string }
		Components []struct {
			Components []struct {
				CustomID string `json:"custom_id"`
			}
		}
	}
	if len(m.Rows) == 0 || len(m.Rows[0]) == 0 {
		return "", nil
	}
	bot, err := c.self(ctx)
	if err != nil {
		return "", err
	}
	err = requestWithoutAnswer(ctx, c, func(o rest.RequestOpt) error {
		return c.rest.Do(rest.GetMessages.Compile(nil, channel), nil, &latest, o)
	})
	if err != nil {
		return "", err
	}
	for _, found := range latest {
		if rows := found.Components; found.Author.ID == bot && len(rows) > 0 &&
			len(rows[0].Components) > 0 && rows[0].Components[0].CustomID == m.Rows[0][0].ID() {
			return found.ID, nil
		}
	}
	return "", nil
}

// DirectMessage sends a direct message.
func (c *Client) DirectMessage(ctx context.Context, user, nonce string, m Message) error {
	channel, err := requestAsBot(ctx, c, func(o rest.RequestOpt) (*discord.DMChannel, error) {
		return c.rest.CreateDMChannel(parseID(user), o)
	})
	if err != nil {
		return err
	}
	_, err = c.Send(ctx, channel.ID().String(), nonce, m)
	return err
}
