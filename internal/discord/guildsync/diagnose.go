package guildsync

import (
	"cmp"
	"context"
	"slices"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/matchmaking"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/discord/guild"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
)

// A Diagnosis is what stops the bot from doing all that a community asks of it.
type Diagnosis struct {
	Community community.Community
	// Obstacles is empty if nothing does.
	Obstacles []i18n.Message
}

// Diagnose checks a community's channels and roles against its server as it is now.
func (s *Service) Diagnose(ctx context.Context, by actor.Actor, slug string) (d Diagnosis, err error) {
	var channels, roles []string
	var stored guild.Server
	var needs []matchmaking.Need
	d.Community, err = db.Read(ctx, s.db, func(tx *db.Tx) (community.Community, error) {
		a, err := community.Authorize(tx, by, slug, community.SeeLog)
		if err != nil {
			return a.Community, err
		}
		if stored, err = guild.Load(tx, a.ID); err != nil {
			return a.Community, err
		}
		if needs, err = matchmaking.Needs(tx, a); err != nil {
			return a.Community, err
		}
		channels, roles, err = inUse(tx, a, stored.Settings)
		return a.Community, err
	})
	if err != nil {
		return d, err
	}
	in, err := s.servers.Survey(ctx, by, slug)
	obstacles := []error{err}
	if err == nil {
		for _, channel := range channels {
			obstacles = append(obstacles, in.Postable(channel))
		}
		for _, need := range needs {
			obstacles = append(obstacles, need.Obstacles(in.Server)...)
		}
		for _, role := range roles {
			obstacles = append(obstacles, in.Assignable(role))
		}
		for _, role := range stored.ModeratorRoles {
			obstacles = append(obstacles, in.Pingable(role, cmp.Or(stored.ReviewChannel, stored.HomeChannel)))
		}
	}
	seen := map[string]bool{}
	for _, obstacle := range obstacles {
		if refusal, ok := apperr.From(obstacle); ok && !seen[refusal.Error()] {
			d.Obstacles, seen[refusal.Error()], err = append(d.Obstacles, refusal.Message), true, nil
		}
	}
	return d, err
}

func inUse(tx *db.Tx, a community.Access, stored guild.Settings) (channels, roles []string, err error) {
	e, err := currency.Load(tx, a.Community)
	if err != nil {
		return nil, nil, err
	}
	posted, err := postedBoards(tx, a)
	if err != nil {
		return nil, nil, err
	}
	boards, err := board.All(tx, a)
	if err != nil {
		return nil, nil, err
	}
	roles, err = db.Column[string](tx,
		`SELECT value FROM products WHERE community_id = $1 AND kind = 'role' AND listing <> 'retired' ORDER BY id`, a.ID)
	if err != nil {
		return nil, nil, err
	}
	channels = []string{stored.HomeChannel, stored.ReviewChannel, stored.LevelChannel, e.LogChannel}
	for _, p := range posted {
		channels = append(channels, p.Channel)
	}
	for _, r := range stored.LevelRoles {
		roles = append(roles, r.Role)
	}
	for _, b := range boards {
		roles = append(roles, b.Settings.TierRoles()...)
	}
	channels = slices.DeleteFunc(channels, func(c string) bool { return c == "" })
	return channels, roles, nil
}

// Communities gives the operator the slugs of those that have a server.
func (s *Service) Communities(ctx context.Context, by actor.Actor) ([]string, error) {
	if err := by.RequireOperator(actor.Read); err != nil {
		return nil, err
	}
	return db.Read(ctx, s.db, func(tx *db.Tx) ([]string, error) {
		return db.Column[string](tx, `SELECT slug FROM communities WHERE discord_server IS NOT NULL ORDER BY id`)
	})
}
