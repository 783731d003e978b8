package api

import (
	"context"
	"net/http"
	"time"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/httpserver"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/progression/referral"
	"github.com/placar/placar/internal/progression/xp"
	"github.com/placar/placar/internal/rules/leveling"
)

func (s *server) progressRoutes(a area) {
	read(a, route{"GET /ranks", "listRanks", "List the site's players by XP", actor.Read, http.StatusOK}, s.listRanks)
	read(a, route{"GET /me/missions", "listMissions", "Read a player's missions of today", actor.Read, http.StatusOK},
		s.listMissions)
	read(a, route{"GET /me/xp", "listAwards", "List what each result did to a player's XP", actor.Read, http.StatusOK},
		s.listAwards)
	read(a, route{
		"GET /me/invites", "listInvites",
		"List who joined by a player's link, which is the site's address and their nickname", actor.Read, http.StatusOK,
	}, s.listInvites)
	read(a, route{"GET /me/notices", "listNotices", "Read a player's inbox", actor.Read, http.StatusOK}, s.listNotices)
	write(a, route{
		"POST /me/notices/{id}/seen", "markNoticesSeen",
		"Mark a notice, and all before it, as seen", actor.Members, http.StatusNoContent,
	}, s.markSeen)
}

// say translates a message in the language of the request.
func say(ctx context.Context, m i18n.Message) string {
	return httpserver.Language(callOf(ctx).request).Say(m)
}

// Level is how far a total of XP has come.
type Level struct {
	XP       leveling.XP `json:"xp" doc:"The total."`
	Level    int         `json:"level" doc:"From 1."`
	Rank     string      `json:"rank" doc:"The level's title, in the language of Accept-Language."`
	RankCode string      `json:"rank_code" enum:"ranked,contender,competitor,veteran,expert,champion,master" doc:"The same in every language."`
	Into     leveling.XP `json:"level_xp" doc:"How much of the level is done."`
	Step     leveling.XP `json:"level_step" doc:"How much the level takes."`
}

func levelOf(ctx context.Context, total leveling.XP) Level {
	bar := leveling.Progress(total)
	rank := leveling.RankOf(bar.Level)
	return Level{total, bar.Level, say(ctx, rank.Name()), rank.Code(), bar.Into, bar.Step}
}

type ranked struct {
	Position int    `json:"position" doc:"Shared by equal totals."`
	Nickname string `json:"nickname" doc:"The player."`
	Level
}

type ranking struct {
	Players []ranked `json:"players" doc:"The highest first."`
	Continuation
}

func (s *server) listRanks(ctx context.Context, _ actor.Actor, in Paging) (ranking, error) {
	found, err := s.app.Progress.Ranking(ctx, in.request())
	return ranking{each(found.Items, func(r xp.Ranked) ranked {
		return ranked{r.Position, r.Nickname, levelOf(ctx, r.XP)}
	}), Continuation{found.More}}, err
}

type mission struct {
	Code   string      `json:"code" doc:"The same in every language."`
	Name   string      `json:"name" doc:"What to do."`
	Goal   int         `json:"goal" doc:"How many times it must be done."`
	Count  int         `json:"count" doc:"How many times it has been done. The mission is paid when this reaches the goal."`
	Reward leveling.XP `json:"reward" doc:"In XP."`
}

type missionList struct {
	Missions []mission `json:"missions" doc:"Today's three."`
	Game     []mission `json:"rewbs_missions" doc:"Those for duels, the journey and today's run; none while Rewbs is off."`
	EndsAt   time.Time `json:"ends_at" doc:"When new missions start."`
}

func (s *server) listMissions(ctx context.Context, by actor.Actor, _ nothing) (missionList, error) {
	today, err := s.app.Progress.Today(ctx, by)
	convert := func(m xp.Mission) mission { return mission{m.Code, say(ctx, m.Name()), m.Goal, m.Count, m.Reward} }
	return missionList{each(today.Missions, convert), each(today.Game, convert), today.Ends}, err
}

// Earned is what a settlement, or its reversal, did to one player's XP.
type Earned struct {
	Total    leveling.XP  `json:"total" doc:"For the result alone."`
	Missions leveling.XP  `json:"missions" doc:"For missions that it completed."`
	Invites  leveling.XP  `json:"invites" doc:"For invites that it paid."`
	Lines    []xpLine     `json:"lines" doc:"All of the above, item by item."`
	Before   *leveling.XP `json:"before,omitempty" doc:"The player's total just before."`
	After    *leveling.XP `json:"after,omitempty" doc:"The player's total just after."`
	Limit    int          `json:"limit,omitempty" doc:"The day's limit, because of which the result paid nothing."`
	Cards    []int        `json:"cards,omitempty" doc:"The numbers of the property cards that were earned."`
}

type xpLine struct {
	Reason  leveling.Reason `json:"reason" enum:"won,second,draw,third,placed,monopolies,survived,entry,mission,invite,duel_won,duel_lost" doc:"What it is for."`
	Mission string          `json:"mission,omitempty" doc:"The mission's code."`
	Amount  leveling.XP     `json:"amount" doc:"Negative in a reversal."`
}

func earnedOf(a *xp.Award) Earned {
	if a == nil {
		return Earned{Lines: []xpLine{}}
	}
	return Earned{
		Total: a.Sum(xp.Line.ForResult), Missions: a.Sum(xp.For(leveling.ReasonMission)),
		Invites: a.Sum(xp.For(leveling.ReasonInvite)),
		Lines:   each(a.Lines, func(l xp.Line) xpLine { return xpLine{l.Reason, l.Mission, l.Amount} }),
		Before:  &a.Before, After: new(a.After()), Limit: a.Limit, Cards: a.Cards,
	}
}

type award struct {
	Result   id.Result `json:"result_id" doc:"The cause, or zero for XP that no result gave."`
	Reversal bool      `json:"reversal" doc:"Whether the result was being undone."`
	At       time.Time `json:"at" doc:"When it happened."`
	Earned
}

type awardList struct {
	Awards []award `json:"awards" doc:"The latest first."`
	Continuation
}

func (s *server) listAwards(ctx context.Context, by actor.Actor, in Paging) (awardList, error) {
	found, err := s.app.Progress.Statement(ctx, by, in.request())
	return awardList{each(found.Items, func(a xp.Award) award {
		return award{a.Result, a.Reversal, a.At, earnedOf(&a)}
	}), Continuation{found.More}}, err
}

type invitee struct {
	Nickname string    `json:"nickname" doc:"Empty if they have deleted their account."`
	JoinedAt time.Time `json:"joined_at" doc:"When they signed up."`
	Played   bool      `json:"played" doc:"Whether the invite has paid."`
	Waiting  bool      `json:"waiting" doc:"Whether it pays on a later day, as one of many from the same network or mailbox."`
}

type inviteList struct {
	Joined   int       `json:"joined" doc:"How many in all."`
	Played   int       `json:"played" doc:"How many have had a real match."`
	Invitees []invitee `json:"invitees" doc:"The latest first."`
	Continuation
}

func (s *server) listInvites(ctx context.Context, by actor.Actor, in Paging) (inviteList, error) {
	card, err := s.app.Invites.Card(ctx, by, in.request())
	return inviteList{card.Joined, card.Played, each(card.Invitees.Items, func(i referral.Invitee) invitee {
		return invitee(i)
	}), Continuation{card.Invitees.More}}, err
}

type noticeAnswer struct {
	ID        int64             `json:"id" doc:"Its id. Later ones have higher ids."`
	At        time.Time         `json:"at" doc:"When it happened."`
	Seen      bool              `json:"seen" doc:"Whether it has been marked as seen."`
	Kind      notification.Kind `json:"kind" doc:"What happened, such as result_awaits."`
	Community string            `json:"community,omitempty" doc:"The slug of the community that it concerns."`
	Result    id.Result         `json:"result_id,omitempty" doc:"The result that it concerns."`
	Text      string            `json:"text" doc:"As a sentence, in the language of Accept-Language."`
}

type noticeList struct {
	Notices []noticeAnswer `json:"notices" doc:"The newest first."`
	Continuation
}

func (s *server) listNotices(ctx context.Context, by actor.Actor, in Paging) (noticeList, error) {
	found, err := s.app.Inbox.List(ctx, by, in.request())
	return noticeList{each(found.Items, func(n notification.Notification) noticeAnswer {
		return noticeAnswer{n.ID, n.At, n.Seen, n.Kind, n.CommunitySlug, n.Result, say(ctx, n.Message())}
	}), Continuation{found.More}}, err
}

func (s *server) markSeen(ctx context.Context, by actor.Actor, in byID, _ nothing) (nothing, error) {
	return nothing{}, s.app.Inbox.MarkSeen(ctx, by, in.ID)
}
