package api

import (
	"context"
	"net/http"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/site/settings"
)

func (s *server) operatorRoutes(a area) {
	read(a, route{"GET /site", "getSite", "Read the site's settings", actor.Read, http.StatusOK}, s.getSite)
	write(a, route{"PATCH /site", "changeSite", "Change the site's settings", actor.Communities, http.StatusOK}, s.changeSite)
	read(a, route{
		"GET /site/status", "getSiteStatus",
		"Read when the last backup was taken, and whether outgoing messages are held", actor.Read, http.StatusOK,
	}, s.getSiteStatus)
	write(a, route{
		"POST /site/live", "confirmLive", "Say that a restored or moved database is the live site",
		actor.Communities, http.StatusNoContent,
	}, s.confirmLive)
	write(a, route{
		"PATCH " + communityPath + "/oversight", "overseeCommunity",
		"Suspend a community, or turn its XP on or off", actor.Communities, http.StatusOK,
	}, s.setOperatorSwitches)
	read(a, route{
		"GET /community-requests", "listRequests",
		"List pending requests for a community: all for the operator, else your own", actor.Read, http.StatusOK,
	}, s.listRequests)
	write(a, route{
		"POST /community-requests", "requestCommunity",
		"Ask the operator for a community, acting for a player", actor.Communities, http.StatusCreated,
	}, s.requestCommunity)
	write(a, route{
		"POST /community-requests/{id}/answer", "answerRequest",
		"Grant a request, which creates the community, or decline it", actor.Communities, http.StatusNoContent,
	}, s.answerRequest)
	read(a, route{"GET /players", "listPlayers", "List the site's players, the newest first", actor.Read, http.StatusOK},
		s.listPlayers)
	write(a, route{
		"PUT /players/{nickname}/suspension", "suspendPlayer", "Suspend a player, or lift their suspension", actor.Members, http.StatusOK,
	}, s.suspendPlayer)
	write(a, route{
		"POST /players/{nickname}/reset-link", "issueResetLink",
		"Issue a password-reset link for the operator to hand over", inPerson, http.StatusCreated,
	}, s.issueResetLink)
}

// siteSettings mirrors settings.Settings, field for field.
type siteSettings struct {
	OpenCreation   bool     `json:"open_creation" required:"false" doc:"Whether any player may create a community."`
	AllowedServers []string `json:"allowed_servers,omitempty" doc:"The ids of Discord servers that may create theirs without asking."`
	MatchesPerDay  int      `json:"matches_per_day" required:"false" doc:"How many of a player's matches pay XP in a UTC day."`
	About          string   `json:"about" required:"false" doc:"Plain text for the About page."`
	Contact        string   `json:"contact" required:"false" doc:"How to reach the operator."`
	RewbsOff       bool     `json:"rewbs_off" required:"false" doc:"Turns the game off. Nothing is lost."`
	TradingOff     bool     `json:"trading_off" required:"false" doc:"Turns off the trades, gifts and market of Rewbs."`
}

func (s *server) getSite(ctx context.Context, _ actor.Actor, _ nothing) (siteSettings, error) {
	settings, err := s.app.Site.Get(ctx)
	return siteSettings(settings), err
}

func (s *server) changeSite(ctx context.Context, by actor.Actor, _ nothing, body patch[siteSettings]) (siteSettings, error) {
	settings, err := s.app.Site.Update(ctx, by, func(settings *settings.Settings) { body.apply((*siteSettings)(settings)) })
	return siteSettings(settings), err
}

type siteStatus struct {
	OutgoingHeld  bool      `json:"outgoing_held" doc:"Whether mail, webhooks, the bot and Stripe wait for POST /site/live."`
	LastBackupAt  time.Time `json:"last_backup_at,omitzero" doc:"When this server last took a scheduled backup."`
	BackupOverdue bool      `json:"backup_overdue" doc:"Whether it should have taken one since."`
}

func (s *server) getSiteStatus(ctx context.Context, by actor.Actor, _ nothing) (siteStatus, error) {
	status, err := s.app.Site.Status(ctx, by, s.Backups)
	return siteStatus{status.OutgoingHeld, status.LastBackup, status.BackupOverdue}, err
}

func (s *server) confirmLive(ctx context.Context, by actor.Actor, _, _ nothing) (nothing, error) {
	return nothing{}, s.app.Site.ConfirmLive(ctx, by)
}

type operatorSwitches struct {
	Suspended *bool `json:"suspended,omitempty" doc:"Whether it is suspended, so that only the operator can open it."`
	GrantsXP  *bool `json:"grants_xp,omitempty" doc:"Whether its results give XP."`
}

func (s *server) setOperatorSwitches(ctx context.Context, by actor.Actor, in InCommunity, body operatorSwitches) (communityAnswer, error) {
	c, err := s.app.Communities.SetOperatorSwitches(ctx, by, in.Community, body.Suspended, body.GrantsXP)
	return communityOf(c), err
}

type request struct {
	ID       int64     `json:"id" doc:"The id with which to answer it."`
	Nickname string    `json:"nickname" doc:"Who asks, and would own it."`
	Slug     string    `json:"slug" doc:"The address asked for."`
	At       time.Time `json:"at" doc:"When it happened."`
	CommunitySettings
}

func requestOf(r community.Request) request {
	return request{r.ID, r.Nickname, r.Slug, r.At, CommunitySettings(r.Settings)}
}

type requestList struct {
	Requests []request `json:"requests" doc:"The oldest first."`
}

func (s *server) listRequests(ctx context.Context, by actor.Actor, _ nothing) (requestList, error) {
	found, err := s.app.Communities.Requests(ctx, by)
	return requestList{each(found, requestOf)}, err
}

func (s *server) requestCommunity(ctx context.Context, by actor.Actor, _ nothing, body newCommunity) (request, error) {
	r, err := s.app.Communities.Request(ctx, by, body.Slug, body.settings())
	return requestOf(r), err
}

func (s *server) answerRequest(ctx context.Context, by actor.Actor, in byID, body RequestDecision) (nothing, error) {
	return nothing{}, s.app.Communities.Answer(ctx, by, in.ID, body.Grant)
}

type playerQuery struct {
	Paging
	Search string `query:"search" doc:"Any part of a nickname."`
}

type playerList struct {
	Players []PlayerAnswer `json:"players" doc:"The newest first."`
	Continuation
}

func (s *server) listPlayers(ctx context.Context, by actor.Actor, in playerQuery) (playerList, error) {
	found, err := s.app.Players.List(ctx, by, in.Search, in.request())
	return playerList{each(found.Items, playerOf), Continuation{found.More}}, err
}

type suspension struct {
	Suspended bool `json:"suspended" doc:"Whether they are kept from signing in, from being acted for, and off the level ranking."`
}

func (s *server) suspendPlayer(ctx context.Context, by actor.Actor, in ofPlayer, body suspension) (PlayerAnswer, error) {
	p, err := s.app.Accounts.Suspend(ctx, by, in.Nickname, body.Suspended)
	return playerOf(p), err
}

type resetLink struct {
	Token string `json:"token" doc:"The link is the site's address, /open-link#/reset/ and this. It works once, for three days."`
}

func (s *server) issueResetLink(ctx context.Context, by actor.Actor, in ofPlayer, _ nothing) (resetLink, error) {
	token, err := s.app.Accounts.ResetToken(ctx, by, in.Nickname)
	return resetLink{token}, err
}
