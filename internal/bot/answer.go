package bot

import (
	"context"
	"sync"
	"time"

	disgo "github.com/disgoorg/disgo/discord"

	"github.com/placar/placar/internal/bot/client"
	"github.com/placar/placar/internal/bot/command"
	"github.com/placar/placar/internal/discord/guild"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/panics"
)

const (
	// deferAfter is how much of Discord's three seconds a handler has before its answer is deferred.
	deferAfter = 1500 * time.Millisecond
	// handlerTimeout is how long a handler may take after that.
	handlerTimeout = time.Minute
	// largeFileBytes is the size of a file that might not be uploaded in what is left of the three seconds.
	largeFileBytes = 500_000
)

// handle answers an interaction in a goroutine of its own; see client.Handler.
func (b *Bot) handle(i disgo.Interaction) <-chan struct{} {
	answered := make(chan struct{})
	b.background("answering an interaction", func() error {
		first := sync.OnceFunc(func() { close(answered) })
		defer first()
		// Not the bot's context: a shutdown lets an answer finish.
		ctx, cancel := context.WithTimeout(context.Background(), handlerTimeout)
		defer cancel()
		e := b.read(ctx, i)
		if typing, ok := i.(disgo.AutocompleteInteraction); ok {
			return b.env.Client.Answer(i).Suggest(ctx, b.suggest(e, typing.Data))
		}
		return e.answer(b.env.Client.Answer(i), first)
	})
	return answered
}

// suggest has no way to say no, and so offers nothing where it would refuse, or be late.
func (b *Bot) suggest(e *pendingInteraction, data disgo.AutocompleteInteractionData) []disgo.AutocompleteChoice {
	found := make(chan []command.Suggestion, 1)
	b.background("suggesting", func() error {
		var suggestions []command.Suggestion
		for _, o := range b.command(data.CommandPath()).Options {
			if o.Name == data.Focused().Name && o.Suggest != nil && e.identify() == nil {
				suggestions, _ = o.Suggest(e.Call, e.Text(o.Name))
			}
		}
		found <- suggestions
		return nil
	})
	choices := []disgo.AutocompleteChoice{}
	select {
	case suggestions := <-found:
		for _, s := range suggestions[:min(len(suggestions), client.MaxChoices)] {
			choices = append(choices, disgo.AutocompleteChoiceString{Name: client.Cut(s.Label, client.MaxChoice), Value: s.Value})
		}
	case <-time.After(deferAfter):
	}
	return choices
}

// answer replies at once if the handler is quick, and else defers first.
func (e *pendingInteraction) answer(a client.Answer, replied func()) error {
	ready := make(chan command.Reply, 1)
	go func() { ready <- e.prepare() }()
	select {
	case reply := <-ready:
		if !hasLargeFile(reply) {
			message, err := e.direct(a, reply)
			replied()
			return e.trackAsPost(a, reply, message, err)
		}
		e.public = reply.Public
		ready <- reply
	case <-time.After(deferAfter):
	}
	err := e.deferAnswer(a)
	replied()
	reply := <-ready
	if err != nil {
		return err
	}
	message, err := e.deferred(a, reply)
	return e.trackAsPost(a, reply, message, err)
}

// prepare runs the handler, and describes any failure for the caller alone.
func (e *pendingInteraction) prepare() command.Reply {
	var reply command.Reply
	err := panics.Catch(func() (err error) {
		reply, err = e.perform()
		return err
	})
	if err != nil {
		return e.refuse(err)
	}
	return reply
}

func hasLargeFile(reply command.Reply) bool {
	if reply.File == nil {
		return false
	}
	data, _ := reply.File.Make()
	return len(data) > largeFileBytes
}

func (e *pendingInteraction) deferAnswer(a client.Answer) error {
	if e.message != "" {
		return a.DeferUpdate(e.Context)
	}
	return a.Defer(e.Context, e.public)
}

// direct gives the first reply, and the id of its message if that is known.
func (e *pendingInteraction) direct(a client.Answer, reply command.Reply) (string, error) {
	switch {
	case reply.Modal != nil:
		return "", a.Open(e.Context, *reply.Modal)
	case reply.Update:
		return e.message, a.Update(e.Context, reply.Message)
	default:
		return "", a.Say(e.Context, reply.Message, reply.Public)
	}
}

// deferred is direct after a deferral, which has settled who sees the first reply.
func (e *pendingInteraction) deferred(a client.Answer, reply command.Reply) (message string, err error) {
	if reply.Modal != nil {
		reply = e.refuse(apperr.Unavailable("form_too_late"))
	}
	switch {
	case reply.Update:
		return a.Finish(e.Context, reply.Message)
	case e.message != "":
		return a.FollowUp(e.Context, reply.Message, reply.Public)
	case reply.Public == e.public && len(reply.Users)+len(reply.Roles) == 0:
		return a.Finish(e.Context, reply.Message)
	}
	// An edit neither pings nor changes who sees it, so the answer is a new message.
	if _, err := a.Finish(e.Context, client.Message{Content: "…"}); err != nil {
		return "", err
	}
	if message, err = a.FollowUp(e.Context, reply.Message, reply.Public); err != nil {
		return "", err
	}
	return message, a.Retract(e.Context)
}

// trackAsPost has a reply that is also a post kept up to date from now on.
func (e *pendingInteraction) trackAsPost(a client.Answer, reply command.Reply, message string, err error) error {
	if err != nil || reply.Post.Kind == "" {
		return err
	}
	if message == "" {
		if message, err = a.MessageID(e.Context); err != nil {
			return err
		}
	}
	return e.App.Posts.Track(e.Context, reply.Post.Kind, reply.Post.Subject,
		e.Channel, guild.Shown{Message: message, Digest: reply.Digest()})
}
