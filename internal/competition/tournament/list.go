package tournament

import (
	"context"
	"slices"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/pagination"
)

// selectEntered finds the tournaments, t, in which the player $1 is on a roster.
const selectEntered = `SELECT DISTINCT t.id FROM rosters r JOIN entrants e ON e.id = r.entrant_id
	JOIN tournaments t ON t.id = e.tournament_id JOIN communities c ON c.id = t.community_id WHERE r.player_id = $1 AND NOT c.hidden `

// A Summary is a tournament in a list.
type Summary struct {
	Tournament
	Entrants int
	// Winner is the name of a finished one's, or of the first of several.
	Winner string
}

// List gives a community's tournaments: those that are not over, and then the rest, each the latest first. Drafts are for moderators.
func (s *Service) List(ctx context.Context, by actor.Actor, slug string, request pagination.Request) (pagination.Of[Summary], error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (none pagination.Of[Summary], err error) {
		a, err := community.Authorize(tx, by, slug, community.See)
		if err != nil {
			return none, err
		}
		if request, err = request.Check(); err != nil {
			return none, err
		}
		all, err := db.All(tx, func(s *Summary) []any { return append(s.fields(), &s.Entrants, db.Null(&s.Winner)) }, `
			SELECT `+columns+`, (SELECT COUNT(*) FROM entrants WHERE tournament_id = t.id), (
				SELECT COALESCE(NULLIF(e.team, ''), m.name) FROM entrants e JOIN rosters r ON r.entrant_id = e.id
				JOIN members m ON m.community_id = t.community_id AND m.player_id = r.player_id
				WHERE e.tournament_id = t.id AND e.trophy = 1 ORDER BY e.position LIMIT 1)
			FROM tournaments t WHERE community_id = $1 AND (status <> 'draft' OR $2)
			ORDER BY status IN ('finished', 'cancelled'), id DESC LIMIT $3 OFFSET $4`,
			a.ID, a.May(community.SeeLog), request.Limit+1, request.Offset)
		if err != nil || len(all) == 0 {
			return none, err
		}
		boards, err := board.All(tx, a)
		if err != nil {
			return none, err
		}
		for i, t := range all {
			all[i].Board = boards[slices.IndexFunc(boards, func(b board.View) bool { return b.ID == t.Board.ID })]
		}
		return pagination.Cut(request, all), nil
	})
}

// MaxOfPlayer is how many of a player's tournaments, or trophies, are read: the latest.
const MaxOfPlayer = 50

// Entered gives the tournaments that are not over in which the actor is listed.
func (s *Service) Entered(ctx context.Context, by actor.Actor) ([]View, error) {
	if err := by.RequirePlayer(actor.Read); err != nil {
		return nil, err
	}
	return db.Read(ctx, s.db, func(tx *db.Tx) ([]View, error) { return s.entered(tx, by) })
}

func (s *Service) entered(tx *db.Tx, by actor.Actor) (views []View, err error) {
	all, err := db.Column[id.Tournament](tx, selectEntered+`AND t.status IN ('open', 'check_in', 'running') ORDER BY t.id DESC LIMIT $2`,
		by.Player, MaxOfPlayer)
	for _, which := range all {
		v, err := s.viewByID(tx, by, which)
		if refusal, err := apperr.Split(err); err != nil {
			return nil, err
		} else if refusal == nil {
			views = append(views, v)
		}
	}
	return views, err
}

// A Trophy is one of the first three places of a finished tournament.
type Trophy struct {
	Ref
	Name, CommunityName string
	Place               int
	At                  time.Time
}

// Trophies gives those of a player in the communities that the actor can see, the latest first.
func (s *Service) Trophies(ctx context.Context, by actor.Actor, player id.Player) ([]Trophy, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (seen []Trophy, err error) {
		all, err := db.All(tx, func(t *Trophy) []any {
			return []any{&t.Community, &t.Tournament, &t.Name, &t.CommunityName, &t.Place, &t.At}
		}, `
			SELECT c.slug, t.slug, t.name, c.name, e.trophy, t.finished_at
			FROM rosters r JOIN entrants e ON e.id = r.entrant_id JOIN tournaments t ON t.id = e.tournament_id
			JOIN communities c ON c.id = t.community_id WHERE r.player_id = $1 AND e.trophy > 0 AND NOT c.hidden
			ORDER BY t.finished_at DESC, t.id DESC LIMIT $2`, player, MaxOfPlayer)
		for _, trophy := range all {
			a, err := community.Lookup(tx, by, trophy.Community)
			if err != nil {
				return nil, err
			}
			if a.May(community.See) {
				seen = append(seen, trophy)
			}
		}
		return seen, err
	})
}
