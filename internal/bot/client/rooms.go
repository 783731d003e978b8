package client

import (
	"context"
	"errors"
	"strings"

	"github.com/disgoorg/disgo/discord"
	"github.com/disgoorg/disgo/rest"
)

// These requests have types of their own, since disgo's would send empty fields that Discord's description refuses.

func (c *Client) request(ctx context.Context, endpoint *rest.CompiledEndpoint, body, answer any) error {
	return requestWithoutAnswer(ctx, c, func(o rest.RequestOpt) error { return c.rest.Do(endpoint, body, answer, o) })
}

// threadExists is Discord's code for a message that has a thread already.
const threadExists = 160004

// StartThread starts one from a message of the bot's. Mentioning users in it makes them its members.
func (c *Client) StartThread(ctx context.Context, channel, message, name string, users, voice []string) error {
	err := c.request(ctx, rest.CreateThreadWithMessage.Compile(nil, channel, message), struct {
		Name    string `json:"name"`
		Minutes int    `json:"auto_archive_duration"`
	}{name, 24 * 60}, nil)
	if refusal, ok := errors.AsType[rest.Error](err); err != nil && (!ok || refusal.Code != threadExists) {
		return err
	}
	greeting := Message{Users: users[:min(len(users), 60)]} // as many as fit
	words := greeting.Mentions()
	for _, channel := range voice {
		words = append(words, "<#"+channel+">")
	}
	if greeting.Content = strings.Join(words, " "); greeting.Content == "" {
		return nil
	}
	_, err = c.Send(ctx, message, "t"+message, greeting)
	return err
}

// CloseThread archives one that the bot started. That takes no permission, as deleting it would.
func (c *Client) CloseThread(ctx context.Context, thread string) error {
	return c.request(ctx, rest.UpdateChannel.Compile(nil, thread), struct {
		Archived bool `json:"archived"`
	}{true}, nil)
}

type voiceChannel struct {
	ID   string              `json:"id,omitempty"`
	Name string              `json:"name"`
	Type discord.ChannelType `json:"type"`
}

// VoiceChannels gives the ids of a server's by their names.
func (c *Client) VoiceChannels(ctx context.Context, server string) (map[string]string, error) {
	var all []voiceChannel
	err := c.request(ctx, rest.GetGuildChannels.Compile(nil, server), nil, &all)
	ids := map[string]string{}
	for _, channel := range all {
		if channel.Type == discord.ChannelTypeGuildVoice {
			ids[channel.Name] = channel.ID
		}
	}
	return ids, err
}

// CreateVoice makes a voice channel, and gives its id.
func (c *Client) CreateVoice(ctx context.Context, server, name string) (string, error) {
	var made voiceChannel
	err := c.request(ctx, rest.CreateGuildChannel.Compile(nil, server), voiceChannel{Name: name, Type: discord.ChannelTypeGuildVoice}, &made)
	return made.ID, err
}

// DeleteChannel deletes one.
func (c *Client) DeleteChannel(ctx context.Context, channel string) error {
	return c.request(ctx, rest.DeleteChannel.Compile(nil, channel), nil, nil)
}
