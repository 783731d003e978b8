// Package serveradmin is where a community's Discord server is set up: its
// channels and moderator roles, its posted boards, and what stands in the bot's way.
package serveradmin

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/placar/placar/internal/door/web/admin"
	"github.com/placar/placar/internal/door/web/ui"
	"github.com/placar/placar/internal/door/web/visit"
	"github.com/placar/placar/internal/feature/board"
	"github.com/placar/placar/internal/feature/community"
	"github.com/placar/placar/internal/feature/liaison"
	"github.com/placar/placar/internal/feature/server"
	"github.com/placar/placar/internal/platform/i18n"
)

const path = "/discord"

// Routes lists the package's routes.
func Routes() []visit.Route {
	return []visit.Route{
		admin.Get(path, community.Configure, func(v *visit.Visit, a community.Access) error { return view{Access: a}.render(v) }),
		admin.Post(path, community.Configure, save),
		admin.Post(path+"/post", community.ManageBoards, postBoard),
		admin.Post(path+"/unpost", community.ManageBoards, unpostBoard),
	}
}

type view struct {
	community.Access
	// In is nil if Discord cannot be asked, and Obstacles then says why.
	In        *server.Survey
	Obstacles []i18n.Message
	Boards    []board.View
	Posted    []liaison.Posted
	// Settings and Posting are the page's two forms.
	Settings, Posting visit.Form
}

func (page view) render(v *visit.Visit) error {
	if page.DiscordServer == "" {
		return v.Render(unattachedPage(v, page.Access))
	}
	if in, err := v.App.Servers.Survey(v.Context(), v.Actor, page.Slug); err == nil {
		page.In = &in
	}
	s, errSettings := v.App.Servers.Get(v.Context(), v.Actor, page.Slug)
	d, errDiagnosis := v.App.Liaison.Diagnose(v.Context(), v.Actor, page.Slug)
	boards, errBoards := v.App.Boards.List(v.Context(), v.Actor, page.Slug)
	posted, errPosted := v.App.Liaison.PostedBoards(v.Context(), v.Actor, page.Slug)
	if err := cmp.Or(errSettings, errDiagnosis, errBoards, errPosted); err != nil {
		return err
	}
	page.Obstacles, page.Boards, page.Posted = d.Obstacles, boards, posted
	if page.Settings.Values == nil {
		page.Settings = admin.Stamped(writeSettings(s))
	}
	return v.RenderForm(visit.Form{Refusal: cmp.Or(page.Settings.Refusal, page.Posting.Refusal)}, serverPage(page))
}

func writeSettings(s server.Settings) url.Values {
	return url.Values{
		"moderator_roles": slices.Sorted(slices.Values(s.ModeratorRoles)),
		"home_channel":    {s.HomeChannel}, "review_channel": {s.ReviewChannel}, "level_channel": {s.LevelChannel},
	}
}

func save(v *visit.Visit, a community.Access) error {
	form, err := v.Form()
	if err != nil {
		return err
	}
	wanted := server.Settings{
		ModeratorRoles: form.Values["moderator_roles"], HomeChannel: form.Get("home_channel"),
		ReviewChannel: form.Get("review_channel"), LevelChannel: form.Get("level_channel"),
	}
	change := func(s *server.Settings) { *s = wanted }
	_, err = v.App.Servers.Configure(v.Context(), v.Actor, a.Slug, change, admin.Unchanged(form, writeSettings, wanted))
	if err == nil {
		return v.Done(admin.Path(a, path), i18n.M("web.admin.saved"))
	}
	if err := form.Refuse(err); err != nil {
		return err
	}
	return view{Access: a, Settings: form}.render(v)
}

func postBoard(v *visit.Visit, a community.Access) error {
	form, err := v.Form()
	if err != nil {
		return err
	}
	b, err := v.App.Liaison.PostBoard(v.Context(), v.Actor, board.Ref{Community: a.Slug, Board: form.Get("board")}, form.Get("channel"), form.Checked("picture"))
	if err == nil {
		return v.Done(admin.Path(a, path), i18n.M("web.serveradmin.posted_done").With("Board", b.Name))
	}
	if err := form.Refuse(err); err != nil {
		return err
	}
	return view{Access: a, Posting: form}.render(v)
}

func unpostBoard(v *visit.Visit, a community.Access) error {
	form, err := v.Form()
	if err != nil {
		return err
	}
	slug, channel, _ := strings.Cut(form.Get("post"), " ")
	err = v.App.Liaison.UnpostBoard(v.Context(), v.Actor, board.Ref{Community: a.Slug, Board: slug}, channel)
	return admin.Conclude(v, admin.Path(a, path), i18n.M("web.serveradmin.unposted"), err)
}

func (page view) channelName(channel string) string {
	if page.In != nil {
		if c, found := page.In.Channel(channel); found {
			return "#" + c.Name
		}
	}
	return "#" + channel
}

func (page view) boardChoices() (choices []ui.Choice) {
	for _, b := range page.Boards {
		choices = append(choices, ui.Choice{Value: b.Slug, Label: b.Name})
	}
	return choices
}
