// Package client speaks Discord's protocols, on disgo, and turns its answers into
// the program's own types and refusals. It knows nothing of commands.
package client

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"log/slog"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"github.com/disgoorg/disgo/rest"
	"github.com/disgoorg/snowflake/v2"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/text"
)

// DefaultAPI is Discord's own address.
const DefaultAPI = "https://discord.com/api/v10"

const (
	cdn       = "https://cdn.discordapp.com"
	userAgent = "DiscordBot (https://github.com/placar/placar, 1)"
	timeout   = 10 * time.Second
)

// Config is what the Developer Portal gives an operator. Only the token is required.
type Config struct {
	Token string
	// AppID is read from the token if it is empty.
	AppID string
	// ClientSecret turns on signing in with Discord.
	ClientSecret string
	// PublicKey has interactions taken over HTTP, in place of the gateway.
	PublicKey string
	APIURL    string
	// Timeout replaces the default wait for one answer.
	Timeout time.Duration
}

// A Client is one application's connection to Discord. Making one sends nothing.
type Client struct {
	Config
	app       snowflake.ID
	publicKey ed25519.PublicKey
	// site and cdn are origins. They follow APIURL, so that a fake serves all three.
	site, cdn string
	rest      rest.Rest
	http      *http.Client
	log       *slog.Logger
	// badToken stops all requests once Discord has refused the token, as it asks.
	badToken atomic.Bool
	user     atomic.Pointer[string]
}

// New checks the form of a configuration.
func New(config Config, log *slog.Logger) (c *Client, err error) {
	config.APIURL = strings.TrimSuffix(cmp.Or(config.APIURL, DefaultAPI), "/")
	c = &Client{Config: config, log: log, http: &http.Client{Timeout: cmp.Or(config.Timeout, timeout)}}
	api, err := url.Parse(c.APIURL)
	if err != nil || api.Host == "" || api.Scheme != "http" && api.Scheme != "https" {
		return nil, invalid("API_URL")
	}
	if c.site = api.Scheme + "://" + api.Host; api.Path == "" {
		c.APIURL += "/api/v10"
	}
	if c.cdn = c.site; c.APIURL == DefaultAPI {
		c.cdn = cdn
	}
	for setting, secret := range map[string]string{"TOKEN": c.Token, "CLIENT_SECRET": c.ClientSecret} {
		if strings.ContainsAny(secret, " \t\r\n\"'") { // as a file of variables can leave them
			return nil, invalid(setting)
		}
	}
	head, _, dotted := strings.Cut(c.Token, ".")
	inToken, _ := base64.RawStdEncoding.DecodeString(head)
	if c.AppID = cmp.Or(c.AppID, string(inToken)); !text.IsDiscordID(c.AppID) {
		if config.AppID == "" || !dotted {
			return nil, invalid("TOKEN")
		}
		return nil, invalid("APP_ID")
	}
	c.app = parseID(c.AppID)
	if c.publicKey, err = hex.DecodeString(c.PublicKey); err != nil ||
		c.PublicKey != "" && len(c.publicKey) != ed25519.PublicKeySize {
		return nil, invalid("PUBLIC_KEY")
	}
	// disgo's own log would hold request bodies, and so secrets.
	c.rest = rest.New(rest.NewClient(c.Token, rest.WithURL(c.APIURL), rest.WithHTTPClient(c.http), rest.WithUserAgent(userAgent),
		rest.WithRateLimiter(newLimiter()), rest.WithLogger(slog.New(slog.DiscardHandler))))
	return c, nil
}

func invalid(setting string) error {
	return apperr.Invalid("discord_setting_invalid").With("Setting", "PLACAR_DISCORD_"+setting)
}

// parseID reads an id that was checked when it was stored.
func parseID(text string) snowflake.ID {
	parsed, _ := snowflake.Parse(text)
	return parsed
}

// withContext ties a request to a context. disgo's own option reaches only its limiter.
func withContext(ctx context.Context) rest.RequestOpt {
	return func(config *rest.RequestConfig) { config.Ctx, config.Request = ctx, config.Request.WithContext(ctx) }
}

// requestAsBot makes one request as the bot.
func requestAsBot[T any](ctx context.Context, c *Client, request func(rest.RequestOpt) (T, error)) (answer T, err error) {
	if c.badToken.Load() {
		return answer, ErrBadToken
	}
	answer, err = request(withContext(ctx))
	if refusal, ok := errors.AsType[rest.Error](err); ok && refusal.Response.StatusCode == http.StatusUnauthorized {
		c.badToken.Store(true)
		return answer, ErrBadToken
	}
	return answer, translate(err)
}

// requestWithoutAnswer is ask for a request that has no answer.
func requestWithoutAnswer(ctx context.Context, c *Client, request func(rest.RequestOpt) error) error {
	_, err := requestAsBot(ctx, c, func(o rest.RequestOpt) (bool, error) { return true, request(o) })
	return err
}
