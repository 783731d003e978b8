package api

import (
	"cmp"
	"context"
	"net/http"
	"time"

	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/httpserver"
	"github.com/placar/placar/internal/pets/collection"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/minigame"
	"github.com/placar/placar/internal/rules/money"
)

const ownBewPath = playerPath + "/bews/{bew}"

func (s *server) bewRoutes(a area) {
	read(a, route{"GET /bews/{bew}", "getBew", "Read a living bew", actor.Read, http.StatusOK}, s.getBew)
	pictureRoute(a, route{
		"GET /bews/{bew}/picture", "getBewPicture", "Download a living bew's picture, as a PNG", actor.Read, http.StatusOK,
	}, s.getBewPicture)
	play(a, route{
		"POST " + playerPath + "/summons", "summon",
		"Summon a bew. The price is spent even if it fails", actor.Rewbs, http.StatusCreated,
	}, s.summon)
	readAsPlayer(a, route{"GET " + playerPath + "/litter", "previewLitter", "Preview the possible children of two " +
		"bews", actor.Rewbs, http.StatusOK},
		s.previewLitter)
	play(a, route{"POST " + playerPath + "/breedings", "breed", "Breed two bews, and lose both", actor.Rewbs, http.StatusCreated},
		s.breed)
	playBew(a, route{"PATCH " + ownBewPath, "renameBew", "Rename a bew", actor.Rewbs, http.StatusOK}, s.renameBew)
	playBew(a, route{"DELETE " + ownBewPath, "releaseBew", "Release a bew permanently", actor.Rewbs, http.StatusOK}, s.releaseBew)
	playBew(a, route{"PUT " + ownBewPath + "/outfit", "dressBew", "Replace what a bew wears", actor.Rewbs, http.StatusOK},
		s.dressBew)
	playBew(a, route{"POST " + ownBewPath + "/feedings", "feedBew", "Buy a food for a bew", actor.Rewbs, http.StatusOK}, s.feedBew)
	playBew(a, route{"POST " + ownBewPath + "/runs", "startRun", "Start a minigame with a bew", actor.Rewbs, http.StatusCreated},
		s.startRun)
	play(a, route{
		"POST " + playerPath + "/runs/{id}/moves", "finishRun",
		"Submit a minigame's moves, to be scored", actor.Rewbs, http.StatusOK,
	}, s.finishRun)
}

type bewAnswer struct {
	ID          bew.ID          `json:"id" doc:"Its id: 29 characters that encode all its inherited traits."`
	Name        string          `json:"name" doc:"What its owner calls it."`
	Owner       string          `json:"owner" doc:"A nickname."`
	Rank        int             `json:"rank" doc:"From 0 to 12."`
	Race        bew.Race        `json:"race" doc:"A code from the game's catalogue, as are the next five fields."`
	Diet        bew.Diet        `json:"diet" doc:"What it eats."`
	Personality bew.Personality `json:"personality" doc:"Its personality, which decides when it retreats."`
	Sex         bew.Sex         `json:"sex" enum:"M,F,H,X" doc:"H can breed as male or female, and X cannot breed."`
	Types       []string        `json:"types" doc:"Two, which may be equal."`
	Skills      []string        `json:"skills" doc:"Up to three."`
	Stats       bew.Stats       `json:"stats" doc:"The base plus the bonus."`
	Happiness   int             `json:"happiness" doc:"From 0 to 100. At 0 the bew flees."`
	FleesAt     time.Time       `json:"flees_at" doc:"When it will flee, if nothing changes."`
	PlaysAt     *time.Time      `json:"plays_at" doc:"When a minigame can raise its happiness again; null if one can now."`
	Outfit      bew.Outfit      `json:"outfit" doc:"What it wears."`
	Price       *money.Amount   `json:"price" doc:"Null unless it is on the market."`
}

func bewOf(b collection.Bew) bewAnswer {
	genes := b.ID
	return bewAnswer{
		genes, b.Name, b.OwnerName, genes.Rank(), genes.Race, genes.Race.Diet(), genes.Personality, genes.Sex,
		each(genes.Types[:], bew.Type.String), each(genes.Skills.List(), bew.Skill.String), genes.Stats(),
		b.Happiness, b.FleesAt, timeOrNull(b.PlaysAt), b.Outfit, orNull(b.Price),
	}
}

func bewOrError(b collection.Bew, err error) (bewAnswer, error) { return bewOf(b), err }

type ofBew struct {
	Bew string `path:"bew" doc:"The bew's id, of 29 characters."`
}

func (s *server) findBew(ctx context.Context, in ofBew) (collection.Bew, error) {
	which, err := bew.Parse(in.Bew)
	if err != nil {
		return collection.Bew{}, apperr.At("bew", err)
	}
	return s.app.Collections.Bew(ctx, which)
}

func (s *server) getBew(ctx context.Context, _ actor.Actor, in ofBew) (bewAnswer, error) {
	return bewOrError(s.findBew(ctx, in))
}

func (s *server) getBewPicture(ctx context.Context, _ actor.Actor, in ofBew) (result.File, error) {
	b, err := s.findBew(ctx, in)
	if err != nil {
		return result.File{}, err
	}
	picture, err := s.gifs.Bew(ctx, b.ID, b.Name, b.Outfit, httpserver.Language(callOf(ctx).request))
	return result.File{MediaType: "image/png", Data: picture}, err
}

type summoning struct {
	Price money.Amount `json:"price" doc:"What was spent."`
	Bew   *bewAnswer   `json:"bew,omitempty" doc:"Left out if the summon failed."`
}

func (s *server) summon(ctx context.Context, by actor.Actor, _ Playing, body shownPrice) (summoning, error) {
	done, err := s.app.Collections.Summon(ctx, by, body.Price)
	if done.Bew == nil {
		return summoning{Price: done.Price}, err
	}
	return summoning{done.Price, new(bewOf(*done.Bew))}, err
}

type litterQuery struct {
	Playing
	First  string `query:"first" doc:"A parent's id."`
	Second string `query:"second" doc:"The other parent's id."`
}

func (s *server) previewLitter(ctx context.Context, by actor.Actor, in litterQuery) (bew.Litter, error) {
	first, err := bew.Parse(in.First)
	second, other := bew.Parse(in.Second)
	if err := cmp.Or(apperr.At("first", err), apperr.At("second", other)); err != nil {
		return bew.Litter{}, err
	}
	match, err := s.app.Collections.Preview(ctx, by, first, second)
	return match.Litter, err
}

type parents struct {
	First  bew.ID `json:"first" doc:"A parent."`
	Second bew.ID `json:"second" doc:"The other parent."`
}

func (s *server) breed(ctx context.Context, by actor.Actor, _ Playing, body parents) (bewAnswer, error) {
	return bewOrError(s.app.Collections.Breed(ctx, by, body.First, body.Second))
}

type bewName struct {
	Name string `json:"name" doc:"Up to 20 characters."`
}

func (s *server) renameBew(ctx context.Context, by actor.Actor, which bew.ID, body bewName) (bewAnswer, error) {
	return bewOrError(s.app.Collections.Rename(ctx, by, which, body.Name))
}

func (s *server) releaseBew(ctx context.Context, by actor.Actor, which bew.ID, _ nothing) (bewAnswer, error) {
	return bewOrError(s.app.Collections.Release(ctx, by, which))
}

func (s *server) dressBew(ctx context.Context, by actor.Actor, which bew.ID, body bew.Outfit) (bewAnswer, error) {
	return bewOrError(s.app.Collections.Dress(ctx, by, which, body))
}

type meal struct {
	Food string `json:"food" doc:"Its code."`
}

func (s *server) feedBew(ctx context.Context, by actor.Actor, which bew.ID, body meal) (bewAnswer, error) {
	return bewOrError(s.app.Collections.Feed(ctx, by, which, body.Food))
}

type newRun struct {
	Game minigame.Game `json:"game" enum:"snack,boop,dance" doc:"The minigame to play."`
}

type run struct {
	ID id.Run `json:"id" doc:"The run replaces any other run of the player's, and expires in ten minutes."`
	minigame.Course
}

func (s *server) startRun(ctx context.Context, by actor.Actor, which bew.ID, body newRun) (run, error) {
	started, err := s.app.Collections.StartRun(ctx, by, which, body.Game)
	return run{started.ID, started.Course}, err
}

type playedMoves struct {
	Moves []minigame.Move `json:"moves" doc:"In order, at least 40 ms apart."`
}

type runScore struct {
	Score     int       `json:"score" doc:"As the server calculated it."`
	Best      int       `json:"best" doc:"The perfect score."`
	Happiness int       `json:"happiness" doc:"What the bew gained."`
	Bew       bewAnswer `json:"bew" doc:"The bew afterwards."`
}

func (s *server) finishRun(ctx context.Context, by actor.Actor, in PlayingWith, body playedMoves) (runScore, error) {
	done, err := s.app.Collections.FinishRun(ctx, by, id.Run(in.ID), body.Moves)
	return runScore{done.Score, done.Best, done.Happiness, bewOf(done.Bew)}, err
}
