package api

import (
	"cmp"
	"context"
	"net/http"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/matchmaking"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/terms"
)

const queuePath = communityPath + "/queues/{queue}"

func (s *server) queueRoutes(a area) {
	const pauses = communityPath + "/queue-pauses"
	matches := s.app.Matches
	write(a, route{"POST " + communityPath + "/queues", "createQueue", "Make a queue", actor.Boards, http.StatusCreated},
		func(ctx context.Context, by actor.Actor, in InCommunity, body QueueDetails) (queueAnswer, error) {
			queue := matchmaking.NewQueue{Slug: body.Slug, Board: body.Board, Plan: body.Plan}
			return queueOrError(matches.CreateQueue(ctx, by, in.Community, queue))
		})
	read(a, route{"GET " + communityPath + "/queues", "listQueues", "List a community's queues", actor.Read, http.StatusOK},
		func(ctx context.Context, by actor.Actor, in InCommunity) (queueList, error) {
			all, err := matches.Queues(ctx, by, in.Community)
			return queueList{each(all, queueOf)}, err
		})
	read(a, route{"GET " + queuePath, "getQueue", "Read a queue, with who waits in it", actor.Read, http.StatusOK},
		func(ctx context.Context, by actor.Actor, in OfQueue) (queueAnswer, error) {
			return queueOrError(matches.Queue(ctx, by, in.ref()))
		})
	write(a, route{"PATCH " + queuePath, "changeQueue", "Change a queue", actor.Boards, http.StatusOK},
		func(ctx context.Context, by actor.Actor, in OfQueue, body patch[matchmaking.Plan]) (queueAnswer, error) {
			return queueOrError(matches.UpdateQueue(ctx, by, in.ref(), terms.Unseen, func(p *matchmaking.Plan) error {
				body.apply(p)
				return nil
			}))
		})
	write(a, route{"DELETE " + queuePath, "deleteQueue", "Delete a queue; its matches go on", actor.Boards, http.StatusNoContent},
		func(ctx context.Context, by actor.Actor, in OfQueue, _ nothing) (nothing, error) {
			return nothing{}, matches.DeleteQueue(ctx, by, in.ref())
		})
	write(a, route{"POST " + queuePath + "/join", "joinQueue", "Wait for a game, acting for a player", actor.Results, http.StatusOK},
		func(ctx context.Context, by actor.Actor, in OfQueue, body queueEntry) (queueAnswer, error) {
			return queueOrError(matches.Join(ctx, by, in.ref(), matchmaking.Entry{Friends: each(body.Friends, Who.who), Leader: body.Leader.who()}))
		})
	write(a, route{"POST " + queuePath + "/leave", "leaveQueue", "Stop waiting, acting for a player", actor.Results, http.StatusOK},
		func(ctx context.Context, by actor.Actor, in OfQueue, _ nothing) (queueAnswer, error) {
			return queueOrError(matches.Leave(ctx, by, in.ref()))
		})
	write(a, route{"POST " + pauses + "/lift", "liftQueuePause", "Let a member who missed ready checks queue again", actor.Results,
		http.StatusNoContent},
		func(ctx context.Context, by actor.Actor, in InCommunity, body Who) (nothing, error) {
			return nothing{}, matches.LiftPause(ctx, by, in.Community, body.who())
		})
}

// OfQueue is the parameters that name a queue.
type OfQueue struct {
	InCommunity
	Queue string `path:"queue" doc:"The queue's slug."`
}

func (in OfQueue) ref() matchmaking.QueueRef {
	return matchmaking.QueueRef{Community: in.Community, Queue: in.Queue}
}

// QueueDetails are a queue as it is made.
type QueueDetails struct {
	Slug  string `json:"slug,omitempty" doc:"Its part of an address; made from its name by default."`
	Board string `json:"board" doc:"The slug of the board on which its results count."`
	matchmaking.Plan
}

type queueEntry struct {
	Friends []Who `json:"friends,omitempty" doc:"Invites them to a party, which waits until they have all joined it."`
	Leader  Who   `json:"leader,omitzero" doc:"Joins the party of one who has invited the player."`
}

type queueList struct {
	Queues []queueAnswer `json:"queues" doc:"All of them, the oldest first."`
}

type queueAnswer struct {
	QueueDetails
	Waiting int          `json:"waiting" doc:"How many players wait."`
	Parties []queueParty `json:"parties" doc:"Those who wait, the earliest first. A player alone is a party of one."`
	Match   *id.Match    `json:"match_id" doc:"The match that the player acted for is in, if any."`
}

type queueParty struct {
	Players []string `json:"players" doc:"Their nicknames, the leader first."`
	Missing []string `json:"missing,omitempty" doc:"Those whom it still waits for."`
}

// nicknameOf gives a guest's name, since they have no nickname.
func nicknameOf(p community.Person) string { return cmp.Or(p.Nickname, p.Name) }

func queueOf(q matchmaking.QueueView) queueAnswer {
	return queueAnswer{QueueDetails{q.Slug, q.Board.Slug, q.Plan}, q.Waiting(), each(q.Parties, func(p matchmaking.Party) queueParty {
		return queueParty{each(p.Players, nicknameOf), each(p.Missing, nicknameOf)}
	}), orNull(q.Match)}
}

func queueOrError(q matchmaking.QueueView, err error) (queueAnswer, error) { return queueOf(q), err }
