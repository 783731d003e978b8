package api

import (
	"context"
	"net/http"
	"time"

	"github.com/placar/placar/internal/competition/matchmaking"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/rules/pickup"
	"github.com/placar/placar/internal/rules/score"
)

const matchPath = communityPath + "/matches/{id}"

func (s *server) matchRoutes(a area) {
	matches := s.app.Matches
	action := func(path, name, summary string) route {
		return route{"POST " + matchPath + path, name, summary, actor.Results, http.StatusOK}
	}
	read(a, route{"GET " + communityPath + "/matches", "listMatches", "List a community's matches", actor.Read, http.StatusOK}, s.listMatches)
	write(a, route{"POST " + communityPath + "/matches", "challengeMember", "Challenge a member, acting for a player", actor.Results,
		http.StatusCreated},
		func(ctx context.Context, by actor.Actor, in InCommunity, body matchChallenge) (matchAnswer, error) {
			return matchOrError(matches.Challenge(ctx, by, in.Community,
				matchmaking.Challenge{Board: body.Board, Opponent: body.Opponent.who(), At: body.At}))
		})
	read(a, route{"GET " + matchPath, "getMatch", "Read a match", actor.Read, http.StatusOK},
		func(ctx context.Context, by actor.Actor, in OfMatch) (matchAnswer, error) {
			return matchOrError(matches.Match(ctx, by, in.ref()))
		})
	write(a, action("/ready", "readyForMatch", "Answer the ready check, or accept a challenge"), onMatch(matches.Ready))
	write(a, action("/decline", "declineMatch", "Fail the ready check, or call off a challenge"), onMatch(matches.Decline))
	write(a, action("/volunteer", "volunteerAsCaptain", "Offer to be a captain"), onMatch(matches.Volunteer))
	write(a, action("/picks", "pickPlayer", "Pick a player, acting for the captain whose turn it is"),
		func(ctx context.Context, by actor.Actor, in OfMatch, body Who) (matchAnswer, error) {
			return matchOrError(matches.Pick(ctx, by, in.ref(), body.who()))
		})
	write(a, action("/map", "chooseMap", "Vote for a map, or ban it, as the queue has it"),
		func(ctx context.Context, by actor.Actor, in OfMatch, body mapChoice) (matchAnswer, error) {
			return matchOrError(matches.ChooseMap(ctx, by, in.ref(), body.Map))
		})
	write(a, action("/code", "setLobbyCode", "Set the lobby code, which only its players see"),
		func(ctx context.Context, by actor.Actor, in OfMatch, body lobbyCode) (matchAnswer, error) {
			return matchOrError(matches.SetCode(ctx, by, in.ref(), body.Code))
		})
	write(a, action("/substitution", "agreeOnSubstitute", "Ask for a substitute, offer to be one, or accept one"),
		func(ctx context.Context, by actor.Actor, in OfMatch, body substitutionStep) (matchAnswer, error) {
			return matchOrError(matches.Substitution(ctx, by, in.ref(), body.Step))
		})
	write(a, action("/substitutes", "substitute", "Give one member's seat to another, as a moderator"),
		func(ctx context.Context, by actor.Actor, in OfMatch, body substitute) (matchAnswer, error) {
			return matchOrError(matches.Substitute(ctx, by, in.ref(), body.Out.who(), body.In.who()))
		})
	write(a, action("/votes", "voteOnMatch", "Give a player's word on the result; an app's own word settles it"),
		func(ctx context.Context, by actor.Actor, in OfMatch, body MatchReport) (matchAnswer, error) {
			if by.Player == 0 {
				return matchOrError(matches.Decide(ctx, by, in.ref(), body.report()))
			}
			return matchOrError(matches.Vote(ctx, by, in.ref(), body.report()))
		})
	write(a, action("/result", "decideMatch", "Settle it, as a referee or the game's own server"),
		func(ctx context.Context, by actor.Actor, in OfMatch, body MatchReport) (matchAnswer, error) {
			return matchOrError(matches.Decide(ctx, by, in.ref(), body.report()))
		})
	write(a, action("/cancel", "cancelMatch", "End it with no result, as a moderator"), onMatch(matches.Cancel))
	write(a, action("/rematch", "askRematch", "Ask to play again, which begins once all have"), onMatch(matches.AskRematch))
}

// OfMatch is the parameters that name a match.
type OfMatch struct {
	InCommunity
	ID id.Match `path:"id" doc:"The match's id."`
}

func (in OfMatch) ref() matchmaking.MatchRef {
	return matchmaking.MatchRef{Community: in.Community, ID: in.ID}
}

// onMatch makes the handler of an operation that needs only the match.
func onMatch(
	operation func(context.Context, actor.Actor, matchmaking.MatchRef) (matchmaking.MatchView, error),
) func(context.Context, actor.Actor, OfMatch, nothing) (matchAnswer, error) {
	return func(ctx context.Context, by actor.Actor, in OfMatch, _ nothing) (matchAnswer, error) {
		return matchOrError(operation(ctx, by, in.ref()))
	}
}

type matchQuery struct {
	InCommunity
	Paging
	UnderWay bool      `query:"under_way" doc:"Lists only those that are not over."`
	Player   id.Player `query:"player_id" doc:"Lists only this player's."`
}

type matchList struct {
	Matches []matchAnswer `json:"matches" doc:"The latest first."`
	Continuation
}

func (s *server) listMatches(ctx context.Context, by actor.Actor, in matchQuery) (matchList, error) {
	filter := matchmaking.Filter{UnderWay: in.UnderWay, Player: in.Player, Page: in.request()}
	found, err := s.app.Matches.Matches(ctx, by, in.Community, filter)
	return matchList{each(found.Items, matchOf), Continuation{found.More}}, err
}

type matchChallenge struct {
	Board    string    `json:"board" doc:"The slug of the board on which it counts."`
	Opponent Who       `json:"opponent" doc:"Who is challenged."`
	At       time.Time `json:"at,omitzero" doc:"The proposed time; by default as soon as it is accepted."`
}

type mapChoice struct {
	Map string `json:"map" doc:"One of those that are left."`
}

type lobbyCode struct {
	Code string `json:"lobby_code" doc:"Up to 200 characters."`
}

type substitutionStep struct {
	Step matchmaking.SubstitutionStep `json:"step" enum:"ask,withdraw,offer,accept" doc:"A player asks, an outsider offers, an opponent accepts."`
}

type substitute struct {
	Out Who `json:"out" doc:"Who gives up their seat."`
	In  Who `json:"in" doc:"Who takes it."`
}

// A MatchReport is how a match ended.
type MatchReport struct {
	Winner   int               `json:"winner,omitempty" doc:"A side, from 1."`
	Draw     bool              `json:"draw,omitempty" doc:"For a draw without scores."`
	Scores   []writtenScore    `json:"scores,omitempty" doc:"One for each side, in order."`
	Places   []int             `json:"places,omitempty" doc:"One for each side, in order."`
	Sets     string            `json:"sets,omitempty" doc:"In place of scores, from the first side's view."`
	ShootOut string            `json:"shootout,omitempty" doc:"After a draw, from the first side's view."`
	Cancel   bool              `json:"cancel,omitempty" doc:"For no result."`
	Tags     map[string]string `json:"tags,omitempty" doc:"As a result's."`
}

func (r MatchReport) report() matchmaking.Report {
	return matchmaking.Report{Winner: r.Winner, Draw: r.Draw, Tags: r.Tags, Outcome: pickup.Outcome{
		Scores: each(r.Scores, func(s writtenScore) score.Score { return s.Score }),
		Places: r.Places, Sets: r.Sets, ShootOut: r.ShootOut, Cancel: r.Cancel,
	}}
}
