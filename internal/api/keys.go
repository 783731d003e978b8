package api

import (
	"context"
	"net/http"
	"time"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/identity/grant"
)

func (s *server) keyRoutes(a area) {
	const keys = communityPath + "/keys"
	write(a, route{"POST " + keys, "createKey", "Issue a key to one community", actor.Keys, http.StatusCreated}, s.createKey)
	read(a, route{"GET " + keys, "listKeys", "List a community's keys", actor.Keys, http.StatusOK}, s.listKeys)
	write(a, route{"DELETE " + keys + "/{id}", "revokeKey", "Revoke a community's key, at once", actor.Keys, http.StatusNoContent},
		s.revokeKey)
	write(a, route{
		"POST " + keys + "/{id}/adopt", "adoptKey",
		"Adopt a community's key, which ends any suspension", inPerson, http.StatusNoContent,
	}, s.adoptKey)

	// The site as a whole is the community with no slug.
	write(a, route{"POST /keys", "createSiteKey", "Issue a key to the whole site", actor.Keys, http.StatusCreated},
		func(ctx context.Context, by actor.Actor, _ nothing, body newKey) (issuedKey, error) {
			return s.createKey(ctx, by, InCommunity{}, body)
		})
	read(a, route{"GET /keys", "listSiteKeys", "List the keys to the whole site", actor.Keys, http.StatusOK},
		func(ctx context.Context, by actor.Actor, _ nothing) (keyList, error) {
			return s.listKeys(ctx, by, InCommunity{})
		})
	write(a, route{
		"DELETE /keys/{id}", "revokeSiteKey", "Revoke a key to the whole site, at once", actor.Keys, http.StatusNoContent,
	},
		func(ctx context.Context, by actor.Actor, in OfKey, body nothing) (nothing, error) {
			return s.revokeKey(ctx, by, ofCommunityKey{OfKey: in}, body)
		})
	write(a, route{
		"POST /keys/{id}/adopt", "adoptSiteKey",
		"Adopt a key to the whole site, which ends any suspension", inPerson, http.StatusNoContent,
	},
		func(ctx context.Context, by actor.Actor, in OfKey, body nothing) (nothing, error) {
			return s.adoptKey(ctx, by, ofCommunityKey{OfKey: in}, body)
		})
}

// OfKey is the parameter that names a key.
type OfKey struct {
	ID id.Key `path:"id" doc:"The key's id."`
}

type ofCommunityKey struct {
	InCommunity
	OfKey
}

type newKey struct {
	Name    string        `json:"name" doc:"The app's name, as the log will show it."`
	Scopes  []actor.Scope `json:"scopes,omitempty" doc:"What the key may do; by default all that the caller may."`
	Rate    *int          `json:"rate,omitempty" doc:"Requests a minute: 600 by default. Only a key to the whole site can grant over 6000, or 0 for no limit."`
	Public  bool          `json:"public,omitempty" doc:"Makes a key that can ship inside a game. It has no scopes, and its rate is for each address."`
	Origins []string      `json:"origins,omitempty" doc:"With public: up to 20 websites that may call the API, such as https://game.example."`
}

// A Key is an app's key, without its secret.
type Key struct {
	ID        id.Key        `json:"id" doc:"The id with which to revoke it."`
	Name      string        `json:"name" doc:"The app's name."`
	Scopes    []actor.Scope `json:"scopes" doc:"What it may do; empty for everything, unless it is public."`
	Rate      int           `json:"rate" doc:"Requests a minute; 0 for no limit."`
	Hint      string        `json:"hint" doc:"The end of the secret, to tell keys apart."`
	CreatedAt time.Time     `json:"created_at" doc:"When it was issued."`
	Public    bool          `json:"public,omitempty" doc:"Whether it only signs devices in, and reads what a visitor can."`
	Origins   []string      `json:"origins,omitempty" doc:"The websites that may call the API with a public key."`
	Maker
}

// Maker is who answers for a key, a webhook or a join link.
type Maker struct {
	MadeBy        string       `json:"made_by,omitempty" doc:"The nickname of whoever made or adopted it. What a key makes has that key's maker."`
	Suspension    grant.Reason `json:"suspension,omitempty" doc:"Why it does not work: maker_lost_role, maker_suspended, maker_deleted, password_changed or parent_revoked."`
	NeedsAdopting bool         `json:"needs_adopting" doc:"Whether it is suspended, or has no known maker."`
}

func makerOf(g grant.Grant) Maker {
	return Maker{MadeBy: g.MakerName, Suspension: g.Suspension, NeedsAdopting: g.NeedsAdopting()}
}

func keyOf(k auth.Key) Key {
	return Key{
		ID: k.ID, Name: k.Name, Scopes: append([]actor.Scope{}, k.Scopes...), Rate: k.Rate, Hint: k.Hint,
		CreatedAt: k.CreatedAt, Maker: makerOf(k.Grant), Public: k.Public, Origins: k.Origins,
	}
}

type issuedKey struct {
	Key
	Secret string `json:"secret" doc:"What to send after Bearer. It is never shown again."`
}

func (s *server) createKey(ctx context.Context, by actor.Actor, in InCommunity, body newKey) (issuedKey, error) {
	issued, err := s.app.Keys.Create(ctx, by, auth.KeyDraft{
		Name: body.Name, Community: in.Community, Scopes: body.Scopes, Rate: body.Rate, Public: body.Public, Origins: body.Origins,
	})
	return issuedKey{keyOf(issued.Key), issued.Secret}, err
}

type keyList struct {
	Keys []Key `json:"keys" doc:"The keys that are not revoked, the oldest first."`
}

func (s *server) listKeys(ctx context.Context, by actor.Actor, in InCommunity) (keyList, error) {
	keys, err := s.app.Keys.List(ctx, by, in.Community)
	return keyList{each(keys, keyOf)}, err
}

func (s *server) revokeKey(ctx context.Context, by actor.Actor, in ofCommunityKey, _ nothing) (nothing, error) {
	return nothing{}, s.app.Keys.Revoke(ctx, by, in.Community, in.ID)
}

func (s *server) adoptKey(ctx context.Context, by actor.Actor, in ofCommunityKey, _ nothing) (nothing, error) {
	return nothing{}, s.app.Keys.Adopt(ctx, by, in.Community, in.ID)
}
