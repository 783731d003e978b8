package client

import (
	"context"

	"github.com/disgoorg/disgo/discord"
)

// An Answer is the way back to whoever made an interaction. It is the same
// whether that came by the gateway or over HTTP.
type Answer struct {
	client *Client
	to     discord.Interaction
}

// Answer starts on the answer to an interaction.
func (c *Client) Answer(to discord.Interaction) Answer { return Answer{c, to} }

func flagsOf(public bool) discord.MessageFlags {
	if public {
		return 0
	}
	return discord.MessageFlagEphemeral
}

// first gives the one first reply that an interaction can have.
func (a Answer) first(ctx context.Context, kind discord.InteractionResponseType, data discord.InteractionResponseData) error {
	return translate(a.client.rest.CreateInteractionResponse(a.to.ID(), a.to.Token(),
		discord.InteractionResponse{Type: kind, Data: data}, withContext(ctx)))
}

// Say replies with a new message.
func (a Answer) Say(ctx context.Context, m Message, public bool) error {
	create, err := m.create()
	if create.Flags = flagsOf(public); err != nil {
		return err
	}
	return a.first(ctx, discord.InteractionResponseTypeCreateMessage, create)
}

// Update replies by replacing the message whose button was pressed.
func (a Answer) Update(ctx context.Context, m Message) error {
	update, err := m.update()
	if err != nil {
		return err
	}
	return a.first(ctx, discord.InteractionResponseTypeUpdateMessage, update)
}

// Open replies with a form.
func (a Answer) Open(ctx context.Context, modal discord.ModalCreate) error {
	return a.first(ctx, discord.InteractionResponseTypeModal, modal)
}

// Suggest replies to an option that is being typed.
func (a Answer) Suggest(ctx context.Context, choices []discord.AutocompleteChoice) error {
	return a.first(ctx, discord.InteractionResponseTypeAutocompleteResult, discord.AutocompleteResult{Choices: choices})
}

// Defer replies that a new message is on its way.
func (a Answer) Defer(ctx context.Context, public bool) error {
	return a.first(ctx, discord.InteractionResponseTypeDeferredCreateMessage, discord.MessageCreate{Flags: flagsOf(public)})
}

// DeferUpdate replies that a press has been heard.
func (a Answer) DeferUpdate(ctx context.Context) error {
	return a.first(ctx, discord.InteractionResponseTypeDeferredUpdateMessage, nil)
}

// Finish puts a message in the place that a deferral has kept, and gives its id.
func (a Answer) Finish(ctx context.Context, m Message) (string, error) {
	update, err := m.update()
	if err != nil {
		return "", err
	}
	sent, err := a.client.rest.UpdateInteractionResponse(a.client.app, a.to.Token(), update, withContext(ctx))
	return idOf(sent, translate(err))
}

// FollowUp adds a message after the first reply, and gives its id.
func (a Answer) FollowUp(ctx context.Context, m Message, public bool) (string, error) {
	create, err := m.create()
	if create.Flags = flagsOf(public); err != nil {
		return "", err
	}
	sent, err := a.client.rest.CreateFollowupMessage(a.client.app, a.to.Token(), create, withContext(ctx))
	return idOf(sent, translate(err))
}

// Retract deletes the first reply.
func (a Answer) Retract(ctx context.Context) error {
	return translate(a.client.rest.DeleteInteractionResponse(a.client.app, a.to.Token(), withContext(ctx)))
}

// MessageID asks for the id of the first reply.
func (a Answer) MessageID(ctx context.Context) (string, error) {
	sent, err := a.client.rest.GetInteractionResponse(a.client.app, a.to.Token(), withContext(ctx))
	return idOf(sent, translate(err))
}
