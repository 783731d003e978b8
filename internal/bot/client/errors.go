package client

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"time"

	"github.com/disgoorg/disgo/rest"

	"github.com/placar/placar/internal/discord/guild"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/rules/discordserver"
)

// ErrBadToken says that Discord does not know the bot's token.
var ErrBadToken = apperr.Unavailable("discord_token_refused")

// defaultRateLimitWait is the wait after a limit for which Discord gives no figure.
const defaultRateLimitWait = 30 * time.Second

// translate sorts Discord's errors by what can be done about them.
func translate(err error) error {
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return fmt.Errorf("%w: %w", guild.ErrUnreachable, failure.Err) // the address may hold an interaction's token
	}
	refusal, ok := errors.AsType[rest.Error](err)
	if !ok {
		return err
	}
	switch refusal.Code {
	case 10004:
		return guild.ErrBotAbsent
	case 10007, 10013:
		return guild.ErrNotInServer
	case 10011, 50028:
		return discordserver.ErrRoleGone
	case 10008, 50005:
		return guild.ErrMessageGone
	case 10003, 50001, 50013, 60003, // no channel, access, permission or second factor
		50008, 40058, 50083, 160005, // not a text channel, or a closed thread
		50007, 50278, // closed direct messages
		30013, 160006, 50024, // too many channels or threads, or a kind that has no threads
		200000, 240000: // AutoMod
		return guild.ErrDenied
	case 20028, 20029, 30034, 30046, 40003, 130000:
		return errRetryAfter(defaultRateLimitWait)
	}
	switch status := refusal.Response.StatusCode; {
	case status == http.StatusTooManyRequests:
		return errRetryAfter(defaultRateLimitWait)
	case status >= http.StatusInternalServerError:
		return fmt.Errorf("%w: status %d", guild.ErrUnreachable, status)
	case status == http.StatusForbidden:
		return guild.ErrDenied
	default:
		return fmt.Errorf("discord refused a request: %w %s", refusal, refusal.Errors)
	}
}

// errRetryAfter has a job wait, and tells a person to try again.
func errRetryAfter(wait time.Duration) error {
	return errors.Join(guild.ErrUnreachable, guild.Wait(wait))
}
