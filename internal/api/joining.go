package api

import (
	"context"
	"net/http"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/lifecycle"
)

func (s *server) joiningRoutes(a area) {
	const c = communityPath
	write(a, route{"POST " + c + "/join", "join", "Join a community or ask to, acting for a player", actor.Members, http.StatusOK}, s.join)
	write(a, route{
		"POST /join-links/{code}", "joinByLink", "Join with a join link's code, acting for a player", actor.Members, http.StatusOK,
	}, s.joinByLink)
	read(a, route{
		"GET /me/inviter-communities", "getInviterCommunities",
		"Read whether your inviter is in a members-only community", actor.Members, http.StatusOK,
	}, s.getInviterCommunities)
	write(a, route{
		"POST /me/inviter-communities", "askInviterCommunities",
		"Ask to join the inviter's members-only communities", actor.Members, http.StatusNoContent,
	}, s.askInviterCommunities)
	write(a, route{"POST " + c + "/leave", "leave", "Leave a community, acting for a player", actor.Members, http.StatusNoContent}, s.leave)
	write(a, route{
		"POST " + c + "/members/{player_id}/admission", "answerApplicant",
		"Admit someone who asked to join, or decline", actor.Members, http.StatusOK,
	}, s.answerApplicant)
	read(a, route{"GET " + c + "/join-link", "getJoinLink", "Read the join link", actor.Members, http.StatusOK}, s.getJoinLink)
	write(a, route{
		"POST " + c + "/join-link", "replaceJoinLink", "Make a join link, which replaces the previous one", actor.Members, http.StatusOK,
	}, s.replaceJoinLink(true))
	write(a, route{"DELETE " + c + "/join-link", "endJoinLink", "Turn off the join link", actor.Members, http.StatusOK},
		s.replaceJoinLink(false))
	write(a, route{
		"POST " + c + "/join-link/adopt", "adoptJoinLink",
		"Adopt the join link, which ends any suspension", inPerson, http.StatusNoContent,
	}, s.adoptJoinLink)
	read(a, route{
		"GET " + c + "/claims", "listClaims",
		"List pending claims to guests: all for a moderator, else your own", actor.Read, http.StatusOK,
	}, s.listClaims)
	write(a, route{
		"POST " + c + "/claims", "claimGuest", "Claim a guest, acting for a member", actor.Members, http.StatusNoContent,
	}, s.claimGuest)
	write(a, route{
		"POST " + c + "/claims/answer", "answerClaim",
		"Grant a claim, which merges the guest, or decline it", actor.Members, http.StatusNoContent,
	}, s.answerClaim)
	read(a, route{
		"GET " + c + "/merges/suggestions", "suggestMerges",
		"List guests, each with the member whom they most likely are", actor.Members, http.StatusOK,
	}, s.suggestMerges)
}

// A Membership is where the caller stands in a community.
type Membership struct {
	Community string           `json:"community" doc:"The community's slug."`
	Status    community.Status `json:"status" enum:"active,waiting" doc:"Waiting, until a moderator admits them."`
}

type joining struct {
	Code string `json:"code,omitempty" doc:"A join link's code, which then decides the community. Proxies do not log it here."`
}

func (s *server) join(ctx context.Context, by actor.Actor, in InCommunity, body joining) (Membership, error) {
	info, err := s.app.Memberships.Join(ctx, by, in.Community, body.Code)
	return Membership{info.Slug, info.Status}, err
}

type ofJoinLink struct {
	Code string `path:"code" doc:"The end of the join link."`
}

func (s *server) joinByLink(ctx context.Context, by actor.Actor, in ofJoinLink, _ nothing) (Membership, error) {
	info, err := s.app.Memberships.Join(ctx, by, "", in.Code)
	return Membership{info.Slug, info.Status}, err
}

type inviterCommunities struct {
	Inviter string `json:"inviter" doc:"The inviter's nickname; empty if they are in no such community."`
	CanAsk  bool   `json:"can_ask" doc:"Whether one of those communities accepts requests to join."`
	Asked   bool   `json:"asked" doc:"Whether the player has already asked to join one of them."`
}

func (s *server) getInviterCommunities(ctx context.Context, by actor.Actor, _ nothing) (inviterCommunities, error) {
	told, err := s.app.Memberships.InviterCommunities(ctx, by)
	return inviterCommunities(told), err
}

func (s *server) askInviterCommunities(ctx context.Context, by actor.Actor, _, _ nothing) (nothing, error) {
	return nothing{}, s.app.Memberships.AskInviterCommunities(ctx, by)
}

func (s *server) leave(ctx context.Context, by actor.Actor, in InCommunity, _ nothing) (nothing, error) {
	return nothing{}, s.app.Memberships.Leave(ctx, by, in.Community)
}

// RequestDecision answers a request.
type RequestDecision struct {
	Grant bool `json:"grant" doc:"False declines."`
}

func (s *server) answerApplicant(ctx context.Context, by actor.Actor, in OfMember, body RequestDecision) (memberAnswer, error) {
	m, err := s.app.Memberships.Answer(ctx, by, in.Community, in.Player, body.Grant)
	return memberOf(m), err
}

type joinLink struct {
	Code *string `json:"code" doc:"The link is the site's address, /open-link#/join/ and this. Null if there is none."`
	Maker
}

func joinLinkOrError(l community.JoinLink, err error) (joinLink, error) {
	if l.Code == "" {
		return joinLink{}, err
	}
	return joinLink{&l.Code, makerOf(l.Grant)}, err
}

func (s *server) getJoinLink(ctx context.Context, by actor.Actor, in InCommunity) (joinLink, error) {
	return joinLinkOrError(s.app.Communities.JoinLink(ctx, by, in.Community))
}

func (s *server) replaceJoinLink(wanted bool) func(context.Context, actor.Actor, InCommunity, nothing) (joinLink, error) {
	return func(ctx context.Context, by actor.Actor, in InCommunity, _ nothing) (joinLink, error) {
		return joinLinkOrError(s.app.Communities.ReplaceJoinLink(ctx, by, in.Community, wanted))
	}
}

func (s *server) adoptJoinLink(ctx context.Context, by actor.Actor, in InCommunity, _ nothing) (nothing, error) {
	return nothing{}, s.app.Communities.AdoptJoinLink(ctx, by, in.Community)
}

type claim struct {
	Guest  Person    `json:"guest" doc:"The guest who is claimed."`
	Player Person    `json:"player" doc:"The member who claims the guest."`
	At     time.Time `json:"at" doc:"When it happened."`
}

type claimList struct {
	Claims []claim `json:"claims" doc:"The oldest first."`
}

func (s *server) listClaims(ctx context.Context, by actor.Actor, in InCommunity) (claimList, error) {
	found, err := s.app.Merges.Claims(ctx, by, in.Community)
	return claimList{each(found, func(c lifecycle.Claim) claim { return claim{personOf(c.Guest), personOf(c.Player), c.At} })}, err
}

// Claimed names the guest of a claim.
type Claimed struct {
	Guest id.Player `json:"guest_id" doc:"The guest's player_id."`
}

func (s *server) claimGuest(ctx context.Context, by actor.Actor, in InCommunity, body Claimed) (nothing, error) {
	return nothing{}, s.app.Merges.Claim(ctx, by, in.Community, body.Guest)
}

type claimDecision struct {
	Claimed
	Player id.Player `json:"player_id" doc:"The member who claims the guest."`
	RequestDecision
}

func (s *server) answerClaim(ctx context.Context, by actor.Actor, in InCommunity, body claimDecision) (nothing, error) {
	return nothing{}, s.app.Merges.Answer(ctx, by, in.Community, body.Guest, body.Player, body.Grant)
}

type suggestion struct {
	Guest  Person  `json:"guest" doc:"A guest."`
	Member *Person `json:"member,omitempty" doc:"Left out if there is no clear best match."`
}

type suggestionList struct {
	Suggestions []suggestion `json:"suggestions" doc:"By the guest's name."`
	Continuation
}

func (s *server) suggestMerges(ctx context.Context, by actor.Actor, in communityPage) (suggestionList, error) {
	found, err := s.app.Merges.Suggest(ctx, by, in.Community, "", in.request())
	return suggestionList{each(found.Items, func(s lifecycle.Suggestion) suggestion {
		return suggestion{personOf(s.Guest), personOrNull(s.Member)}
	}), Continuation{found.More}}, err
}
