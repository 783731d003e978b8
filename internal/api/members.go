package api

import (
	"context"
	"net/http"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/community/membership"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/lifecycle"
)

func (s *server) memberRoutes(a area) {
	const members, member = communityPath + "/members", communityPath + "/members/{player_id}"
	read(a, route{"GET " + members, "listMembers", "List members by name", actor.Read, http.StatusOK}, s.listMembers)
	write(a, route{"POST " + members, "addMember", "Make a player a member, or add a guest", actor.Members, http.StatusCreated},
		s.addMember)
	read(a, route{"GET " + member, "getMember", "Read a member", actor.Read, http.StatusOK}, s.getMember)
	write(a, route{
		"DELETE " + member, "removeMember", "Remove a member; they keep their history", actor.Members, http.StatusOK,
	}, s.removeMember)
	write(a, route{
		"PUT " + member + "/role", "setRole", "Give a member a role no higher than the caller's", actor.Members, http.StatusOK,
	}, s.setRole)
	write(a, route{"POST " + member + "/ban", "banMember", "Ban a member, which takes them off the boards", actor.Members, http.StatusOK},
		s.banMember)
	write(a, route{
		"POST " + member + "/unban", "unbanMember",
		"Lift a ban; cancelled results stay cancelled", actor.Members, http.StatusOK,
	}, s.unbanMember)
	write(a, route{
		"POST " + communityPath + "/merges", "mergeGuests",
		"Merge guests into players or other guests, all or none", actor.Members, http.StatusOK,
	}, s.mergeGuests)
}

// OfMember is the parameters that name a member.
type OfMember struct {
	InCommunity
	Player id.Player `path:"player_id" doc:"The member's player_id, or external:ID."`
}

type memberAnswer struct {
	Person
	Role        community.Role   `json:"role" enum:"member,referee,moderator,admin,owner" doc:"Their role in the community."`
	Status      community.Status `json:"status" enum:"active,waiting,left,banned,erased" doc:"Only moderators are shown a ban."`
	JoinedAt    time.Time        `json:"joined_at" doc:"When they first joined."`
	BannedUntil time.Time        `json:"banned_until,omitzero" doc:"When their ban ends, if it does."`
}

// memberOf is for an answer that only moderators get.
func memberOf(m community.Member) memberAnswer {
	return memberIn(community.Access{Role: community.Moderator}, m)
}

func memberIn(a community.Access, m community.Member) memberAnswer {
	return memberAnswer{Person: personIn(a, m.Person), Role: m.Role, Status: m.Status, JoinedAt: m.JoinedAt, BannedUntil: m.BannedUntil}
}

type memberQuery struct {
	InCommunity
	Paging
	Status community.Status `query:"status" doc:"active, the default, or for moderators waiting, left or banned."`
	Search string           `query:"search" doc:"Any part of a name, whatever its case and accents."`
	Guests bool             `query:"guests" doc:"Lists only guests."`
}

type memberList struct {
	Members []memberAnswer `json:"members" doc:"The members."`
	Continuation
}

func (s *server) listMembers(ctx context.Context, by actor.Actor, in memberQuery) (memberList, error) {
	filter := community.MemberFilter{Status: in.Status, Search: in.Search, Guests: in.Guests, Page: in.request()}
	found, err := s.app.Communities.Members(ctx, by, in.Community, filter)
	if err != nil {
		return memberList{}, err
	}
	a, err := s.app.Communities.Get(ctx, by, in.Community, community.See)
	return memberList{each(found.Items, func(m community.Member) memberAnswer { return memberIn(a, m) }), Continuation{found.More}}, err
}

func (s *server) addMember(ctx context.Context, by actor.Actor, in InCommunity, body Who) (memberAnswer, error) {
	m, err := s.app.Communities.Add(ctx, by, in.Community, body.who())
	return memberOf(m), err
}

func (s *server) getMember(ctx context.Context, by actor.Actor, in OfMember) (memberAnswer, error) {
	m, err := s.app.Communities.Member(ctx, by, in.Community, community.Who{ID: in.Player})
	if err != nil {
		return memberAnswer{}, err
	}
	a, err := s.app.Communities.Get(ctx, by, in.Community, community.See)
	return memberIn(a, m), err
}

func (s *server) removeMember(ctx context.Context, by actor.Actor, in OfMember, _ nothing) (memberAnswer, error) {
	m, err := s.app.Memberships.Remove(ctx, by, in.Community, in.Player)
	return memberOf(m), err
}

type newRole struct {
	Role community.Role `json:"role" enum:"member,referee,moderator,admin,owner" doc:"The role to give."`
}

func (s *server) setRole(ctx context.Context, by actor.Actor, in OfMember, body newRole) (memberAnswer, error) {
	m, err := s.app.Communities.SetRole(ctx, by, in.Community, in.Player, body.Role)
	return memberOf(m), err
}

type newBan struct {
	Until         time.Time `json:"until,omitzero" doc:"When the ban is lifted by itself. Without it, the ban lasts."`
	CancelResults bool      `json:"cancel_results,omitempty" doc:"Whether to cancel every result in which they played."`
}

type banAnswer struct {
	Member    memberAnswer `json:"member" doc:"Who was banned."`
	Cancelled int          `json:"cancelled" doc:"How many results were cancelled or rejected."`
	Previewed
}

type memberToBan struct {
	OfMember
	DryRun
}

func (s *server) banMember(ctx context.Context, by actor.Actor, in memberToBan, body newBan) (banAnswer, error) {
	return orPreview(ctx, s, in.DryRun, func(ctx context.Context) (banAnswer, error) {
		ban, err := s.app.Memberships.Ban(ctx, by, in.Community, in.Player, membership.BanOptions(body))
		return banAnswer{Member: memberOf(ban.Member), Cancelled: ban.Cancelled}, err
	})
}

func (s *server) unbanMember(ctx context.Context, by actor.Actor, in OfMember, _ nothing) (memberAnswer, error) {
	m, err := s.app.Memberships.Unban(ctx, by, in.Community, in.Player)
	return memberOf(m), err
}

type newMerges struct {
	Merges []newMerge `json:"merges" doc:"Up to 1000."`
}

type newMerge struct {
	GuestID id.Player `json:"guest_id" doc:"The guest's player_id."`
	Into    Who       `json:"into" doc:"Who they really are: a player, or another guest."`
}

type mergesAnswer struct {
	Members []memberAnswer `json:"members" doc:"Whom each guest became, in the order sent."`
	Previewed
}

type communityToMergeIn struct {
	InCommunity
	DryRun
}

func (s *server) mergeGuests(ctx context.Context, by actor.Actor, in communityToMergeIn, body newMerges) (mergesAnswer, error) {
	pairs := each(body.Merges, func(m newMerge) lifecycle.Pair { return lifecycle.Pair{Guest: m.GuestID, Into: m.Into.who()} })
	return orPreview(ctx, s, in.DryRun, func(ctx context.Context) (mergesAnswer, error) {
		survivors, err := s.app.Merges.Guests(ctx, by, in.Community, pairs...)
		return mergesAnswer{Members: each(survivors, memberOf)}, err
	})
}
