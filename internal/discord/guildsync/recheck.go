package guildsync

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/db"
)

// How long what a server has said of a member is believed outside Discord.
const (
	MaxAgeForReading = time.Minute
	MaxAgeForWriting = 5 * time.Second
)

// recheckTimeout is the longest that a page waits for Discord.
const recheckTimeout = 3 * time.Second

// Recheck asks Discord again about a player who acts on the site or through an
// app: in the communities named and, before a write, in all of their own. While
// Discord does not answer, what it said last stands.
func (s *Service) Recheck(ctx context.Context, by actor.Actor, writing bool, slugs ...string) error {
	if !s.servers.Connected() || by.Player == 0 || !writing && cmp.Or(slugs...) == "" {
		return nil
	}
	var p player.Player
	communities, err := db.Read(ctx, s.db, func(tx *db.Tx) (found []community.Access, err error) {
		if p, err = player.ByID(tx, by.Player); err != nil || p.DiscordID == "" {
			return nil, err
		}
		own, err := db.Column[string](tx, `
			SELECT c.slug FROM members m JOIN communities c ON c.id = m.community_id
			WHERE $2 AND m.player_id = $1 AND m.status = 'active' AND c.discord_server IS NOT NULL`, p.ID, writing)
		for _, slug := range slices.Concat(slugs, own) {
			if a, unknown := community.Lookup(tx, actor.Timer(), slug); unknown == nil && a.DiscordServer != "" {
				found = append(found, a)
			}
		}
		return found, err
	})
	believed := MaxAgeForReading
	if writing {
		believed = MaxAgeForWriting
	}
	ctx, cancel := context.WithTimeout(ctx, recheckTimeout)
	defer cancel()
	var asking sync.WaitGroup
	for _, a := range communities {
		if s.checked.due(a.ID, p.ID, s.db.Now(), believed) {
			asking.Go(func() {
				if in, err := s.servers.Server(ctx, a.DiscordServer); err == nil {
					_, _ = s.refreshMember(ctx, a, in, p)
				}
			})
		}
	}
	asking.Wait()
	return err
}

// recent remembers when members were last asked about. It is only a saving, and so is forgotten when full.
type recent struct {
	mu sync.Mutex
	at map[membership]time.Time
}

type membership struct {
	community id.Community
	player    id.Player
}

const maxRecent = 10_000

func (r *recent) due(c id.Community, p id.Player, now time.Time, believed time.Duration) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if now.Sub(r.at[membership{c, p}]) < believed {
		return false
	}
	if r.at == nil || len(r.at) >= maxRecent {
		r.at = map[membership]time.Time{}
	}
	r.at[membership{c, p}] = now
	return true
}
