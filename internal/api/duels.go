package api

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/httpserver"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/pets/duel"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/leveling"
	"github.com/placar/placar/internal/rules/money"
)

func (s *server) duelRoutes(a area) {
	const challenges = playerPath + "/challenges"
	read(a, route{
		"GET /battles", "listBattles", "List the latest battles, of the site or of one player", actor.Read, http.StatusOK,
	}, s.listBattles)
	read(a, route{"GET /battles/{id}", "getBattle", "Read a battle, with its events", actor.Read, http.StatusOK}, s.getBattle)
	pictureRoute(a,
		route{"GET /battles/{id}/gif", "getBattleGIF", "Download a battle as a GIF", actor.Read, http.StatusOK}, s.getBattleGIF)
	readAsPlayer(a, route{
		"GET " + playerPath + "/arena", "getArena", "List the opponents on offer, and the attacks to strike back at", actor.Rewbs, http.StatusOK,
	}, s.getArena)
	play(a, route{"POST " + playerPath + "/duels", "fight", "Fight in the arena, or practise", actor.Rewbs, http.StatusCreated},
		s.fight)
	readAsPlayer(a, route{
		"GET " + challenges, "listChallenges",
		"List a player's waiting challenges, with their rating and stakes left", actor.Rewbs, http.StatusOK,
	}, s.listChallenges)
	play(a, route{"POST " + challenges, "challenge", "Challenge a player", actor.Rewbs, http.StatusCreated}, s.challenge)
	play(a, route{
		"POST " + challenges + "/{id}/accept", "acceptChallenge",
		"Accept a challenge, which starts the battle", actor.Rewbs, http.StatusCreated,
	}, s.acceptChallenge)
	play(a, route{
		"POST " + challenges + "/{id}/decline", "declineChallenge",
		"Decline or withdraw a challenge", actor.Rewbs, http.StatusNoContent,
	}, s.declineChallenge)
}

type battleAnswer struct {
	ID        id.Battle     `json:"id" doc:"Its page is /battles/ID."`
	Kind      duel.Kind     `json:"kind" enum:"challenge,arena,practice,journey,cup" doc:"The kind of duel."`
	At        time.Time     `json:"at" doc:"When it happened."`
	Staked    bool          `json:"staked" doc:"False for practice, and past the day's limit."`
	Result    id.Result     `json:"result_id,omitempty" doc:"Its result on the Arena board, /communities/rewbs/boards/arena, or in a cup."`
	Cancelled bool          `json:"cancelled,omitempty" doc:"Whether that result, and all it paid, has been taken back."`
	Winner    *int          `json:"winner" doc:"An index of sides, or null for a draw."`
	Turns     int           `json:"turns" doc:"How long it lasted."`
	Sides     []battleSide  `json:"sides" doc:"The side that started the duel comes first."`
	GIF       string        `json:"gif" doc:"The path of its GIF, which needs no key."`
	Events    []battleEvent `json:"events,omitempty" doc:"Left out of lists."`
	Decider   string        `json:"decider,omitempty" doc:"One sentence on what decided it. Left out of lists."`
	Stage     int           `json:"stage,omitempty" doc:"Of the journey, whose opponent the second side is."`
	Stars     int           `json:"stars,omitempty" doc:"What a win of the journey earned, from 1 to 3."`
}

type battleSide struct {
	Nickname     *string      `json:"nickname" doc:"Null for a deleted account."`
	Regular      bool         `json:"regular,omitempty" doc:"True for a regular, a computer opponent, which must be labelled as a bot."`
	Standing     int          `json:"standing" doc:"How many bews it had left."`
	Rewbs        money.Amount `json:"rewbs" doc:"What it won."`
	XP           leveling.XP  `json:"xp" doc:"What it won or lost."`
	Happiness    int          `json:"happiness" doc:"What each of its bews lost."`
	RatingBefore float64      `json:"rating_before,omitempty" doc:"On the Arena board."`
	RatingAfter  float64      `json:"rating_after,omitempty" doc:"On the Arena board."`
	Fled         []bew.ID     `json:"fled,omitempty" doc:"The bews that the loss left with no happiness."`
	LevelPrize   money.Amount `json:"level_prize,omitempty" doc:"The rewbs for a level that its XP reached."`
	Team         *lineup      `json:"team,omitempty" doc:"Left out of lists."`
}

type battleEvent struct {
	Kind   string `json:"kind" doc:"Such as turn, enter, hit, faint or win."`
	Side   int    `json:"side" doc:"Of the bew that it happened to."`
	Slot   int    `json:"slot" doc:"That bew's place in its team, from 0."`
	Amount int    `json:"amount" doc:"The damage, the change or the turn's number."`
	Health int    `json:"health" doc:"What that bew has afterwards."`
	Text   string `json:"text" doc:"As a sentence, in the language of Accept-Language."`
}

func battleOf(ctx context.Context, d duel.Duel) battleAnswer {
	b := battleAnswer{
		ID: d.ID, Kind: d.Kind, At: d.At, Staked: d.Staked, Result: d.Result, Cancelled: d.Cancelled, Turns: d.Outcome.Turns,
		GIF: fmt.Sprint(Prefix, "/battles/", d.ID, "/gif"),
	}
	if d.Outcome.Winner != battle.Draw {
		b.Winner = &d.Outcome.Winner
	}
	for i, s := range d.Sides {
		side := battleSide{
			orNull(s.Nickname), s.Regular, d.Outcome.Standing[i], s.Rewbs, s.XP, s.Happiness,
			s.RatingBefore, s.RatingAfter, s.Fled, s.Prize.Rewbs, nil,
		}
		if team := d.Battle.Teams[i]; len(team.Bews) > 0 {
			side.Team = new(lineupOf(team))
		}
		b.Sides = append(b.Sides, side)
	}
	if b.Stage, b.Stars = int(d.Sides[1].Stage), d.Sides[0].Stars; b.Stage != 0 {
		d.Battle.Teams[1].Name = say(ctx, d.Sides[1].Name())
	}
	if b.Events = eventsOf(ctx, d.Battle); len(b.Events) > 0 {
		b.Decider = say(ctx, d.Battle.Decider())
	}
	return b
}

type battleQuery struct {
	Paging
	Nickname string `query:"nickname" doc:"Lists only this player's battles."`
}

type battleList struct {
	Battles []battleAnswer `json:"battles" doc:"The latest first."`
	Continuation
}

func (s *server) listBattles(ctx context.Context, by actor.Actor, in battleQuery) (_ battleList, err error) {
	var of player.Player
	if in.Nickname != "" {
		if of, err = s.app.Players.Get(ctx, by, in.Nickname); err != nil {
			return battleList{}, err
		}
	}
	found, err := s.app.Duels.History(ctx, of.ID, in.request())
	return battleList{battlesOf(ctx, found.Items), Continuation{found.More}}, err
}

func (s *server) getBattle(ctx context.Context, _ actor.Actor, in byID) (battleAnswer, error) {
	d, err := s.app.Duels.Get(ctx, id.Battle(in.ID))
	return battleOf(ctx, d), err
}

func (s *server) getBattleGIF(ctx context.Context, _ actor.Actor, in byID) (result.File, error) {
	d, err := s.app.Duels.Get(ctx, id.Battle(in.ID))
	if err != nil {
		return result.File{}, err
	}
	language := httpserver.Language(callOf(ctx).request)
	film, err := s.gifs.Show(ctx, d.ID, d.Titled(language), language)
	return result.File{MediaType: "image/gif", Data: film}, err
}

type newDuel struct {
	Practice   bool      `json:"practice,omitempty" doc:"Stakes nothing."`
	Against    string    `json:"against,omitempty" doc:"The nickname of a player or a regular. Naming one makes it practice."`
	Opponent   id.Offer  `json:"opponent_id,omitempty" doc:"One of those on offer; the first by default."`
	StrikeBack id.Battle `json:"strike_back,omitempty" doc:"In place of opponent_id: an attack on the player, whose team they then fight."`
	Team       *lineup   `json:"team,omitempty" doc:"In the Arena: becomes the player's team first. It cannot outnumber the opponent's."`
}

func (s *server) fight(ctx context.Context, by actor.Actor, _ Playing, body newDuel) (battleAnswer, error) {
	target := duel.Target{Offer: body.Opponent, StrikeBack: body.StrikeBack}
	if body.Practice || body.Against != "" {
		if target != (duel.Target{}) || body.Team != nil {
			return battleAnswer{}, apperr.Invalid("practice_with_arena").At("practice")
		}
		d, err := s.app.Duels.Practice(ctx, by, body.Against)
		return battleOf(ctx, d), err
	}
	d, err := s.app.Duels.Attack(ctx, by, target, body.Team.team())
	return battleOf(ctx, d), err
}

type arenaOpponent struct {
	ID       id.Offer `json:"id" doc:"Send it as opponent_id to fight them."`
	Nickname string   `json:"nickname" doc:"The opponent."`
	Regular  bool     `json:"regular" doc:"True for a regular, a computer opponent, which must be labelled as a bot."`
	Team     lineup   `json:"team" doc:"The team that will fight."`
}

type arenaOffer struct {
	Opponents []arenaOpponent `json:"opponents" doc:"Three, which stay until the player fights in the Arena or the UTC day ends."`
	Attacks   []battleAnswer  `json:"attacks" doc:"Those on the player that they can still strike back at."`
}

func (s *server) getArena(ctx context.Context, by actor.Actor, _ Playing) (arenaOffer, error) {
	offered, err := s.app.Duels.Offer(ctx, by)
	if err != nil {
		return arenaOffer{}, err
	}
	pending, err := s.app.Duels.Pending(ctx, by)
	return arenaOffer{
		each(offered, func(o duel.Opponent) arenaOpponent {
			return arenaOpponent{o.Offer, o.Nickname, o.Regular, lineupOf(o.Team)}
		}),
		battlesOf(ctx, pending.Attacks),
	}, err
}

func battlesOf(ctx context.Context, duels []duel.Duel) []battleAnswer {
	return each(duels, func(d duel.Duel) battleAnswer { return battleOf(ctx, d) })
}

type challengeAnswer struct {
	ID       id.Challenge `json:"id" doc:"For accepting or declining it."`
	From     string       `json:"from" doc:"A nickname."`
	To       string       `json:"to" doc:"A nickname."`
	Staked   bool         `json:"staked" doc:"False for a friendly one."`
	Expires  time.Time    `json:"expires_at" doc:"When it expires."`
	Team     lineup       `json:"team" doc:"The challenger's team, which is the one that will fight."`
	Obstacle string       `json:"obstacle,omitempty" doc:"In lists: the error code that accepting it would get now."`
}

func challengeOf(c duel.Challenge) challengeAnswer {
	out := challengeAnswer{c.ID, c.FromName, c.ToName, c.Staked, c.Expires, lineupOf(c.Team), ""}
	if c.Obstacle != nil {
		out.Obstacle = c.Obstacle.Code
	}
	return out
}

type agenda struct {
	Challenges []challengeAnswer `json:"challenges" doc:"Made to the player and by them, the latest first."`
	StakesLeft int               `json:"stakes_left" doc:"How many more duels are staked in this UTC day."`
	Rating     *float64          `json:"rating" doc:"On the Arena board; null until they have met another player."`
}

func (s *server) listChallenges(ctx context.Context, by actor.Actor, _ Playing) (agenda, error) {
	a, err := s.app.Duels.Pending(ctx, by)
	return agenda{each(a.Challenges, challengeOf), a.StakesLeft, orNull(a.Rating)}, err
}

type newChallenge struct {
	Nickname string `json:"nickname" doc:"Whom to challenge."`
	Friendly bool   `json:"friendly,omitempty" doc:"Stakes nothing."`
}

func (s *server) challenge(ctx context.Context, by actor.Actor, _ Playing, body newChallenge) (challengeAnswer, error) {
	c, err := s.app.Duels.Challenge(ctx, by, body.Nickname, !body.Friendly)
	return challengeOf(c), err
}

func (s *server) acceptChallenge(ctx context.Context, by actor.Actor, in PlayingWith, _ nothing) (battleAnswer, error) {
	d, err := s.app.Duels.Accept(ctx, by, id.Challenge(in.ID))
	return battleOf(ctx, d), err
}

func (s *server) declineChallenge(ctx context.Context, by actor.Actor, in PlayingWith, _ nothing) (nothing, error) {
	_, err := s.app.Duels.Decline(ctx, by, id.Challenge(in.ID))
	return nothing{}, err
}
