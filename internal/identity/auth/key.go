package auth

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/grant"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/secret"
	"github.com/placar/placar/internal/platform/text"
)

// The limits of keys. Rates are in requests a minute.
const (
	MaxKeyName     = 100
	MaxKeys        = 100 // of one community, or of the site
	DefaultKeyRate = 600
	MaxKeyRate     = 1_000_000
	// MaxCommunityRate is the most that anyone but the operator can grant.
	MaxCommunityRate = 6000
)

// keyPrefix lets people and scanners recognise a key that has leaked.
const keyPrefix = "placar_"

// A Key is an app's key, without its secret.
type Key struct {
	actor.Key
	// Hint is the end of the secret, to tell keys apart.
	Hint      string
	CreatedAt time.Time
	Grant     grant.Grant
}

var selectKey = `SELECT ` + grant.Columns + `, k.id, k.name, k.community_id, k.scopes, k.rate, k.hint, k.created_at,
	k.public, k.origins FROM app_keys k` + grant.Join(grant.Key, "k.id") + `WHERE k.revoked_at IS NULL `

func (k *Key) fields() []any {
	return append(k.Grant.Fields(), &k.ID, &k.Name, db.Null(&k.Community), db.JSON(&k.Scopes), &k.Rate, &k.Hint, &k.CreatedAt,
		&k.Public, db.JSON(&k.Origins))
}

func refOf(key id.Key) grant.Ref { return grant.Ref{Kind: grant.Key, ID: int64(key)} }

// A KeyDraft describes a new key.
type KeyDraft struct {
	Name string
	// Community is a slug, or empty for a key to the whole site.
	Community string
	// Scopes is empty for all of them.
	Scopes []actor.Scope
	// Rate is nil for DefaultKeyRate, and zero for no limit.
	Rate *int
	// Public asks for a key that can ship inside a game, and be used from some Origins. Its rate is for each address.
	Public  bool
	Origins []string
}

// IssuedKey is a new key with its secret, which is never shown again.
type IssuedKey struct {
	Key
	Secret string
}

// Keys holds the operations on keys.
type Keys struct {
	db      *db.DB
	actors  db.Memo[credentials, actor.Actor]
	origins db.Memo[string, bool]
}

// credentials are the arguments of Authenticate.
type credentials struct{ token, actFor, slug string }

// NewKeys makes the service.
func NewKeys(d *db.DB) *Keys { return &Keys{db: d} }

// Create issues a key that can do no more than the actor.
func (s *Keys) Create(ctx context.Context, by actor.Actor, draft KeyDraft) (IssuedKey, error) {
	token := keyPrefix + secret.New()
	if draft.Public {
		token = publicKeyPrefix + secret.New()
	}
	return db.Write(ctx, s.db, func(tx *db.Tx) (IssuedKey, error) {
		a, err := authorizeKeys(tx, by, draft.Community)
		if err != nil {
			return IssuedKey{}, err
		}
		k := Key{Hint: token[len(token)-4:], CreatedAt: tx.Now()}
		if k.Key, err = draft.check(by, a.ID); err != nil {
			return IssuedKey{}, err
		}
		if k.Origins, err = draft.checkPublic(a); err != nil {
			return IssuedKey{}, err
		}
		if others, err := listKeys(tx, a.ID); err != nil || len(others) >= MaxKeys {
			return IssuedKey{}, cmp.Or(err, error(apperr.Conflict("too_many_keys").Int("Limit", MaxKeys)))
		}
		err = tx.Row(`
			INSERT INTO app_keys (hash, hint, name, community_id, scopes, rate, created_at, public, origins)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) RETURNING id`,
			secret.Hash(token), k.Hint, k.Name, db.Null(&k.Community), db.JSON(&k.Scopes), k.Rate, k.CreatedAt,
			k.Public, db.JSON(&k.Origins)).Scan(&k.ID)
		if err != nil {
			return IssuedKey{}, err
		}
		if k.Grant, err = grant.Record(tx, by, refOf(k.ID), a.ID); err != nil {
			return IssuedKey{}, err
		}
		return IssuedKey{Key: k, Secret: token}, logKey(tx, a, "key_created", k.Name)
	})
}

func (d KeyDraft) check(by actor.Actor, reach id.Community) (k actor.Key, err error) {
	k = actor.Key{
		Community: reach, Scopes: slices.Compact(slices.Sorted(slices.Values(d.Scopes))),
		Rate: *cmp.Or(d.Rate, new(DefaultKeyRate)), Public: d.Public,
	}
	if k.Name, err = text.Line("name", d.Name, MaxKeyName); err != nil {
		return k, err
	}
	if d.Public { // which reads, and lets devices report
		if err := cmp.Or(by.RequireScope(actor.Members), by.RequireScope(actor.Results)); err != nil {
			return k, err
		}
	} else if len(k.Scopes) == 0 && by.Key != nil {
		k.Scopes = by.Key.Scopes
	}
	for _, scope := range k.Scopes {
		if err := cmp.Or(apperr.CheckChoice("scopes", scope, actor.Scopes()...), by.RequireScope(scope)); err != nil {
			return k, err
		}
	}
	if by.RunsSite() {
		return k, apperr.CheckRange("rate", k.Rate, 0, MaxKeyRate)
	}
	return k, apperr.CheckRange("rate", k.Rate, 1, MaxCommunityRate)
}

// List gives the keys of a community, or with no slug those of the whole site.
func (s *Keys) List(ctx context.Context, by actor.Actor, slug string) ([]Key, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) ([]Key, error) {
		a, err := authorizeKeys(tx, by, slug)
		if err != nil {
			return nil, err
		}
		return listKeys(tx, a.ID)
	})
}

func listKeys(tx *db.Tx, reach id.Community) ([]Key, error) {
	return db.All(tx, (*Key).fields, selectKey+`AND COALESCE(k.community_id, 0) = $1 ORDER BY k.id`, reach)
}

var errKeyUnknown = apperr.NotFound("key_unknown")

// Revoke ends one of the keys that List gives, at once, and suspends what it has made; see grant.Revoke.
func (s *Keys) Revoke(ctx context.Context, by actor.Actor, slug string, key id.Key) error {
	return db.Do(ctx, s.db, func(tx *db.Tx) error {
		a, err := authorizeKeys(tx, by, slug)
		if err != nil {
			return err
		}
		var name string
		err = tx.Row(`
			UPDATE app_keys SET revoked_at = $3 WHERE id = $1 AND COALESCE(community_id, 0) = $2 AND revoked_at IS NULL
			RETURNING name`, key, a.ID, tx.Now()).Scan(&name)
		if err != nil {
			return db.Missing(err, errKeyUnknown)
		}
		affected, err := grant.Revoke(tx, by, key)
		if err != nil {
			return err
		}
		if err := community.AskToAdopt(tx, affected); err != nil {
			return err
		}
		return logKey(tx, a, "key_revoked", name)
	})
}

// Adopt makes the actor the one who answers for one of the keys that List gives.
func (s *Keys) Adopt(ctx context.Context, by actor.Actor, slug string, key id.Key) error {
	return db.Do(ctx, s.db, func(tx *db.Tx) error {
		a, err := authorizeKeys(tx, by, slug)
		if err != nil {
			return err
		}
		if err := grant.Adopt(tx, by, refOf(key), a.ID); err != nil {
			return db.Missing(err, errKeyUnknown)
		}
		k, err := db.One(tx, (*Key).fields, selectKey+`AND k.id = $1`, key)
		if err != nil {
			return db.Missing(err, errKeyUnknown)
		}
		return logKey(tx, a, "key_adopted", k.Name)
	})
}

// authorizeKeys gives the zero Access for the site as a whole.
func authorizeKeys(tx *db.Tx, by actor.Actor, slug string) (community.Access, error) {
	if slug == "" {
		return community.Access{}, by.RequireOperator(actor.Keys)
	}
	return community.AuthorizeGrant(tx, by, slug, community.ManageKeys)
}

func logKey(tx *db.Tx, a community.Access, action community.Action, name string) error {
	if a.ID == 0 {
		return nil
	}
	return a.Log(tx, community.Event{Action: action, Detail: name})
}
