package api

import (
	"context"
	"net/http"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/i18n"
)

const communityPath = "/communities/{community}"

func (s *server) communityRoutes(a area) {
	write(a, route{
		"POST /communities", "createCommunity", "Create a community, as the operator or where anyone may",
		actor.Communities, http.StatusCreated,
	}, s.createCommunity)
	read(a, route{"GET /communities", "listCommunities", "List the communities that the caller can see", actor.Read, http.StatusOK},
		s.listCommunities)
	read(a, route{"GET " + communityPath, "getCommunity", "Read a community", actor.Read, http.StatusOK}, s.getCommunity)
	write(a, route{
		"DELETE " + communityPath, "deleteCommunity",
		"Delete a community permanently, as an owner; players keep their XP", inPerson, http.StatusNoContent,
	}, s.deleteCommunity)
	write(a, route{"PATCH " + communityPath, "changeCommunity", "Change a community's settings", actor.Communities, http.StatusOK},
		s.changeCommunity)
	read(a, route{
		"GET " + communityPath + "/log", "readLog",
		"Read who changed what, the newest first; for moderators", actor.Read, http.StatusOK,
	}, s.readLog)
}

// InCommunity is the parameter of every route under a community.
type InCommunity struct {
	Community string `path:"community" doc:"The community's slug."`
}

// CommunitySettings mirrors community.Settings, field for field.
type CommunitySettings struct {
	Name        string              `json:"name,omitempty" doc:"Its display name."`
	Description string              `json:"description,omitempty" doc:"A few lines for its page."`
	Language    i18n.Language       `json:"language,omitempty" doc:"en, the default, or pt-BR."`
	TimeZone    string              `json:"time_zone,omitempty" doc:"An IANA name, such as America/Sao_Paulo; UTC by default."`
	MembersOnly bool                `json:"members_only,omitempty" doc:"Whether only members can see it."`
	Admission   community.Admission `json:"admission,omitempty" enum:"approval,link,open" doc:"How someone without a join link becomes a member; by approval by default."`
}

type newCommunity struct {
	Slug string `json:"slug" doc:"Its address: 1 to 50 of a-z, 0-9 and -."`
	// Name hides that of the settings, to be required.
	Name string `json:"name" doc:"Its display name."`
	CommunitySettings
}

func (c newCommunity) settings() community.Settings {
	c.CommunitySettings.Name = c.Name
	return community.Settings(c.CommunitySettings)
}

type communityAnswer struct {
	Slug          string              `json:"slug" doc:"Its address."`
	Name          string              `json:"name" doc:"Its display name."`
	Description   string              `json:"description" doc:"A few lines for its page."`
	Language      i18n.Language       `json:"language" doc:"The language of the messages that all members see."`
	TimeZone      string              `json:"time_zone" doc:"The time zone in which its days and seasons begin."`
	MembersOnly   bool                `json:"members_only" doc:"Whether only members can see it."`
	Admission     community.Admission `json:"admission" enum:"approval,link,open" doc:"How someone without a join link becomes a member."`
	GrantsXP      bool                `json:"grants_xp" doc:"Whether its results give XP."`
	Suspended     bool                `json:"suspended,omitempty" doc:"Whether the operator has suspended it."`
	DiscordServer string              `json:"discord_server,omitempty" doc:"The id of its Discord server, if it has one."`
	CreatedAt     time.Time           `json:"created_at" doc:"When it was created."`
}

func communityOf(c community.Community) communityAnswer {
	return communityAnswer{
		Slug: c.Slug, Name: c.Name, Description: c.Description, Language: c.Language, TimeZone: c.TimeZone,
		MembersOnly: c.MembersOnly, Admission: c.Admission, GrantsXP: c.GrantsXP,
		Suspended: c.Suspended, DiscordServer: c.DiscordServer, CreatedAt: c.CreatedAt,
	}
}

func (s *server) createCommunity(ctx context.Context, by actor.Actor, _ nothing, body newCommunity) (communityAnswer, error) {
	c, err := s.app.Communities.Create(ctx, by, body.Slug, body.settings())
	return communityOf(c), err
}

type communityList struct {
	Communities []communityAnswer `json:"communities" doc:"The caller's own first."`
	Continuation
}

func (s *server) listCommunities(ctx context.Context, by actor.Actor, in Paging) (communityList, error) {
	found, err := s.app.Communities.List(ctx, by, in.request())
	return communityList{each(found.Items, func(a community.Access) communityAnswer {
		return communityOf(a.Community)
	}), Continuation{found.More}}, err
}

func (s *server) getCommunity(ctx context.Context, by actor.Actor, in InCommunity) (communityAnswer, error) {
	a, err := s.app.Communities.Get(ctx, by, in.Community, community.See)
	return communityOf(a.Community), err
}

func (s *server) changeCommunity(ctx context.Context, by actor.Actor,
	in InCommunity, body patch[CommunitySettings]) (communityAnswer, error) {
	c, err := s.app.Communities.Update(ctx, by, in.Community, func(settings *community.Settings) {
		body.apply((*CommunitySettings)(settings))
	})
	return communityOf(c), err
}

type communityPage struct {
	InCommunity
	Paging
}

type logLine struct {
	At       time.Time        `json:"at" doc:"When it happened."`
	Action   community.Action `json:"action" doc:"What happened, such as result_approved."`
	By       signature        `json:"by" doc:"Who did it."`
	Board    string           `json:"board,omitempty" doc:"The slug of the board that it concerns."`
	ResultID id.Result        `json:"result_id,omitempty" doc:"The result that it concerns."`
	PlayerID id.Player        `json:"player_id,omitempty" doc:"The player whom it concerns."`
	Detail   string           `json:"detail,omitempty" doc:"A reason, a name or a number, depending on the action."`
	Text     string           `json:"text" doc:"The line as a sentence, in the language of Accept-Language."`
	Changes  []logChange      `json:"changes,omitempty" doc:"What it changed of the economy or a product."`
}

type logChange struct {
	Setting string `json:"setting" doc:"Such as daily_cap."`
	Old     string `json:"old" doc:"Its value before, in the language of Accept-Language."`
	New     string `json:"new" doc:"Its value after."`
}

type logPage struct {
	Lines []logLine `json:"lines" doc:"The newest first."`
	Continuation
}

func (s *server) readLog(ctx context.Context, by actor.Actor, in communityPage) (logPage, error) {
	found, err := s.app.EventLog.List(ctx, by, in.Community, in.request())
	lines := each(found.Items, func(l community.LogLine) logLine {
		return logLine{
			At: l.At, Action: l.Action, By: signatureOf(l.By), Board: l.BoardSlug, ResultID: l.Result, PlayerID: l.Player,
			Detail: l.Detail, Text: say(ctx, l.Message()),
			Changes: each(l.Changes, func(c community.Change) logChange {
				return logChange{c.Setting, say(ctx, c.Old), say(ctx, c.New)}
			}),
		}
	})
	return logPage{lines, Continuation{found.More}}, err
}

func (s *server) deleteCommunity(ctx context.Context, by actor.Actor, in InCommunity, body Confirmation) (nothing, error) {
	return nothing{}, s.app.Deletions.Community(ctx, by, in.Community, body.Current)
}
