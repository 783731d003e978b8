// Package matchmaking gets people a game: by a queue, by a challenge, or at a table of a club night.
// Each of those makes a match, which goes through its steps and ends as an ordinary result.
//
// Every change locks its community, so nobody gets into two matches. A match's every step has a deadline, which is a job.
package matchmaking

import (
	"context"
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/discord/guild"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/watch"
	"github.com/placar/placar/internal/rules/rating"
)

// Service holds the operations on queues, matches and club nights.
type Service struct {
	db       *db.DB
	boards   *board.Service
	results  *result.Service
	servers  *guild.Servers
	versions *watch.Versions[id.Community]
}

// New makes the service.
func New(d *db.DB, boards *board.Service, results *result.Service, servers *guild.Servers) *Service {
	return &Service{db: d, boards: boards, results: results, servers: servers, versions: watch.New(d, readVersion)}
}

// Watch yields a community's version whenever it is later than the last one seen, until ctx ends.
func (s *Service) Watch(ctx context.Context, a community.Access, seen int64) iter.Seq[int64] {
	return s.versions.After(ctx, a.ID, seen)
}

func readVersion(tx *db.Tx, c id.Community) (version int64, err error) {
	_, err = tx.Row(`SELECT version FROM match_versions WHERE community_id = $1`, c).Find(&version)
	return version, err
}

func lockCommunity(tx *db.Tx, c id.Community) error {
	if err := community.Lock(tx, c); err != nil {
		return err
	}
	return tx.Exec(`INSERT INTO match_versions (community_id, version) VALUES ($1, 1)
		ON CONFLICT (community_id) DO UPDATE SET version = match_versions.version + 1`, c)
}

// lock authorises an actor again once it has the lock, since they may have been banned while it waited.
func lock(tx *db.Tx, by actor.Actor, slug string, right community.Right) (community.Access, error) {
	a, err := community.Authorize(tx, by, slug, right)
	if err != nil {
		return a, err
	}
	if err := lockCommunity(tx, a.ID); err != nil {
		return a, err
	}
	return community.AuthorizeByID(tx, by, a.ID, right)
}

func requirePlayer(a community.Access) error { return a.Actor.RequirePlayerIn(a.ID, actor.Results) }

// requireVersus refuses a board on which matches could not settle.
func requireVersus(b board.View) error {
	if b.Access.IsGameCommunity() {
		return community.ErrGameCommunity
	}
	if !b.Type.Versus() {
		return apperr.At("board", b.ErrWrongType())
	}
	return b.RequireOpen()
}

func openBoard(tx *db.Tx, a community.Access, slug string) (board.View, error) {
	b, err := board.Open(tx, a.Actor, board.Ref{Community: a.Slug, Board: slug}, community.See)
	if err != nil {
		return b, apperr.At("board", err)
	}
	return b, requireVersus(b)
}

// visible is the board of something whose community the actor has been let into.
func visible(tx *db.Tx, a community.Access, which id.Board) (board.View, error) {
	b, err := board.OpenByID(tx, actor.Timer(), which, community.See)
	b.Access = a
	return b, err
}

func skillOf(tx *db.Tx, b board.View, player id.Player) (rating.Skill, error) {
	if !b.Type.Rated() {
		return rating.Skill{}, nil
	}
	return b.Skill(tx, player)
}

// chance is a source of random numbers that the database's own decides, so that a simulation repeats.
func chance(tx *db.Tx) *rand.Rand { return rand.New(rand.NewPCG(tx.Roll(), 0)) } //nolint:gosec // the seed is the secret

func shuffled[T any](tx *db.Tx, all []T) []T {
	all = slices.Clone(all)
	chance(tx).Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	return all
}
