package auth

import (
	"context"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/idna"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/text"
)

// The limits of a public key's origins.
const (
	MaxOrigins      = 20
	MaxOriginLength = 300
)

// publicKeyPrefix tells whoever finds a key in a game that it is meant to be there.
const publicKeyPrefix = keyPrefix + "public_"

// checkPublic gives the origins of a new key as they are stored.
func (d KeyDraft) checkPublic(a community.Access) ([]string, error) {
	switch {
	case !d.Public && len(d.Origins) > 0:
		return nil, errNotPublic
	case !d.Public:
		return nil, nil
	case a.ID == 0:
		return nil, apperr.Invalid("public_key_needs_community").At("public")
	case len(d.Scopes) > 0:
		return nil, apperr.Invalid("public_key_has_no_scopes").At("scopes")
	}
	if err := a.RequireDevices(); err != nil {
		return nil, err
	}
	return checkOrigins(d.Origins)
}

var errNotPublic = apperr.Invalid("origins_need_public_key").At("origins")

func checkOrigins(typed []string) (origins []string, err error) {
	if len(typed) > MaxOrigins {
		return nil, apperr.Invalid("too_many_origins").Int("Limit", MaxOrigins).At("origins")
	}
	for _, address := range typed {
		origin, ok := originOf(strings.TrimSpace(address))
		if !ok {
			return nil, apperr.Invalid("origin_invalid").With("Text", text.Quote(address)).At("origins")
		}
		if !slices.Contains(origins, origin) {
			origins = append(origins, origin)
		}
	}
	return origins, nil
}

// originOf gives the Origin header that a browser sends from a page.
func originOf(page string) (origin string, ok bool) {
	u, err := url.Parse(page)
	if err != nil || u.Scheme == "" || u.Scheme == "file" || u.Hostname() == "" || u.User != nil {
		return "", false
	}
	host := "[" + strings.ToLower(u.Hostname()) + "]"
	if address, err := netip.ParseAddr(u.Hostname()); err != nil || !address.Is6() || address.Zone() != "" {
		if host, err = idna.Lookup.ToASCII(u.Hostname()); err != nil {
			return "", false
		}
	}
	origin = u.Scheme + "://" + host
	if usual := map[string]string{"http": "80", "https": "443"}[u.Scheme]; u.Port() != "" && u.Port() != usual {
		origin += ":" + u.Port()
	}
	return origin, len(origin) <= MaxOriginLength
}

// SetOrigins replaces those of a public key, which its game cannot easily change for another.
func (s *Keys) SetOrigins(ctx context.Context, by actor.Actor, slug string, key id.Key, origins []string) (Key, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (k Key, err error) {
		a, err := authorizeKeys(tx, by, slug)
		if err != nil {
			return k, err
		}
		if k, err = db.One(tx, (*Key).fields, selectKey+`AND k.id = $1 AND k.community_id = $2`, key, a.ID); err != nil {
			return k, db.Missing(err, errKeyUnknown)
		}
		if !k.Public {
			return k, errNotPublic
		}
		if k.Origins, err = checkOrigins(origins); err != nil {
			return k, err
		}
		if err := tx.Exec(`UPDATE app_keys SET origins = $2 WHERE id = $1`, k.ID, db.JSON(&k.Origins)); err != nil {
			return k, err
		}
		return k, logKey(tx, a, "key_origins_set", k.Name)
	})
}

// ListsOrigin reports whether any public key does. A browser's preflight comes without its key.
func (s *Keys) ListsOrigin(ctx context.Context, origin string) (bool, error) {
	if spelled, ok := originOf(origin); !ok || spelled != origin {
		return false, nil
	}
	return s.origins.Read(ctx, s.db, origin, func(tx *db.Tx) (bool, error) {
		return tx.Row(`SELECT id FROM app_keys WHERE public AND revoked_at IS NULL AND origins LIKE $1 LIMIT 1`,
			`%"`+origin+`"%`).Find(new(id.Key)) // an origin holds neither of LIKE's wildcards
	})
}

// AnyPublic reports whether a community has a public key, for those who manage its boards.
func (s *Keys) AnyPublic(ctx context.Context, a community.Access) (bool, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (bool, error) {
		return tx.Row(`SELECT id FROM app_keys WHERE public AND revoked_at IS NULL AND community_id = $1 LIMIT 1`, a.ID).Find(new(id.Key))
	})
}
