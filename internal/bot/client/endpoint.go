package client

import (
	"crypto/ed25519"
	"encoding/hex"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"time"

	"github.com/disgoorg/disgo/discord"
)

// EndpointPath is where Discord sends interactions to a site that has a public key.
const EndpointPath = "/discord/interactions"

// The limits of an interaction that comes over HTTP.
const (
	MaxInteractionBytes = 1 << 20
	MaxSignatureAge     = 5 * time.Minute
)

// A Handler starts on an interaction, and closes the channel once it has given its first reply.
type Handler func(discord.Interaction) <-chan struct{}

// Endpoint takes signed interactions. They are answered by the callback route,
// as those of the gateway are, and the request itself with an empty 202.
func (c *Client) Endpoint(handle Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, MaxInteractionBytes))
		if err != nil {
			http.Error(w, "The body is too large.", http.StatusRequestEntityTooLarge)
			return
		}
		if !c.signed(r.Header, body) {
			http.Error(w, "The signature is wrong or stale.", http.StatusUnauthorized)
			return
		}
		interaction, err := discord.UnmarshalInteraction(body)
		switch {
		case err != nil:
			http.Error(w, "This is not an interaction.", http.StatusBadRequest)
		case interaction.Type() == discord.InteractionTypePing:
			w.Header().Set("Content-Type", "application/json")
			fmt.Fprint(w, `{"type":1}`)
		default:
			<-handle(interaction)
			w.WriteHeader(http.StatusAccepted)
		}
	})
}

func (c *Client) signed(header http.Header, body []byte) bool {
	stamp := header.Get("X-Signature-Timestamp")
	seconds, _ := strconv.ParseInt(stamp, 10, 64)
	signature, _ := hex.DecodeString(header.Get("X-Signature-Ed25519"))
	return time.Since(time.Unix(seconds, 0)).Abs() <= MaxSignatureAge &&
		ed25519.Verify(c.publicKey, append([]byte(stamp), body...), signature)
}
