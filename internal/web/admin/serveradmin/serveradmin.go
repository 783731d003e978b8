// Package serveradmin is where a community's Discord server is set up: its
// channels and moderator roles, its posted boards, and what stands in the bot's way.
package serveradmin

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/discord/guild"
	"github.com/placar/placar/internal/discord/guildsync"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/period"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/components/ui"
	"github.com/placar/placar/internal/web/request"
)

const path = "/discord"

// Routes lists the package's routes.
func Routes() []request.Route {
	return []request.Route{
		adminui.Get(path, community.Configure, func(v *request.Visit, a community.Access) error {
			return view{Access: a}.render(v)
		}),
		adminui.Post(path, community.Configure, save),
		adminui.Post(path+"/level-roles", community.Configure, addLevelRole),
		adminui.Post(path+"/level-roles/remove", community.Configure, removeLevelRole),
		adminui.Post(path+"/post", community.ManageBoards, postBoard),
		adminui.Post(path+"/unpost", community.ManageBoards, unpostBoard),
	}
}

type view struct {
	community.Access
	// In is nil if Discord cannot be asked, and Obstacles then says why.
	In         *guild.Survey
	Obstacles  []i18n.Message
	Boards     []board.View
	Posted     []guildsync.Posted
	LevelRoles []guild.LevelRole
	// These are the page's forms.
	Settings, Posting, LevelRole request.Form
}

func (page view) render(v *request.Visit) error {
	if page.DiscordServer == "" {
		return v.Render(unattachedPage(v, page.Access))
	}
	if in, err := v.App.Servers.Survey(v.Context(), v.Actor, page.Slug); err == nil {
		page.In = &in
	}
	s, err := v.App.Servers.Get(v.Context(), v.Actor, page.Slug)
	if err != nil {
		return err
	}
	d, err := v.App.GuildSync.Diagnose(v.Context(), v.Actor, page.Slug)
	if err != nil {
		return err
	}
	boards, err := v.App.Boards.List(v.Context(), v.Actor, page.Slug)
	if err != nil {
		return err
	}
	posted, err := v.App.GuildSync.PostedBoards(v.Context(), v.Actor, page.Slug)
	if err != nil {
		return err
	}
	page.Obstacles, page.Boards, page.Posted, page.LevelRoles = d.Obstacles, boards, posted, s.LevelRoles
	if page.Settings.Values == nil {
		page.Settings = adminui.WithDigest(writeSettings(s))
	}
	refusal := cmp.Or(page.Settings.Refusal, page.Posting.Refusal, page.LevelRole.Refusal)
	return v.RenderForm(request.Form{Refusal: refusal}, serverPage(page))
}

func writeSettings(s guild.Settings) url.Values {
	return url.Values{
		"moderator_roles": slices.Sorted(slices.Values(s.ModeratorRoles)),
		"referee_roles":   slices.Sorted(slices.Values(s.RefereeRoles)),
		"home_channel":    {s.HomeChannel}, "review_channel": {s.ReviewChannel}, "level_channel": {s.LevelChannel},
	}
}

func save(v *request.Visit, a community.Access) error {
	return v.Submit(func(form request.Form) error {
		wanted := guild.Settings{
			ModeratorRoles: form.Values["moderator_roles"], RefereeRoles: form.Values["referee_roles"],
			HomeChannel: form.Get("home_channel"), ReviewChannel: form.Get("review_channel"), LevelChannel: form.Get("level_channel"),
		}
		change := func(s *guild.Settings) {
			wanted.LevelRoles = s.LevelRoles // which have a form of their own
			*s = wanted
		}
		_, err := v.App.Servers.Configure(v.Context(), v.Actor, a.Slug, change, adminui.Unchanged(form, writeSettings, wanted))
		if err != nil {
			return err
		}
		return v.Done(adminui.Path(a, path), i18n.M("web.admin.saved"))
	}, func(form request.Form) error {
		return view{Access: a, Settings: form}.render(v)
	})
}

func postBoard(v *request.Visit, a community.Access) error {
	return v.Submit(func(form request.Form) error {
		ref := board.Ref{Community: a.Slug, Board: form.Get("board")}
		posting := guildsync.Posting{
			Channel: form.Get("channel"), Picture: form.Checked("picture"), Period: period.Period(form.Get("period")),
		}
		b, err := v.App.GuildSync.PostBoard(v.Context(), v.Actor, ref, posting)
		if err != nil {
			return err
		}
		return v.Done(adminui.Path(a, path), i18n.M("web.serveradmin.posted_done").With("Board", b.Name))
	}, func(form request.Form) error {
		return view{Access: a, Posting: form}.render(v)
	})
}

func unpostBoard(v *request.Visit, a community.Access) error {
	form, err := v.Form()
	if err != nil {
		return err
	}
	slug, channel, _ := strings.Cut(form.Get("post"), " ")
	err = v.App.GuildSync.UnpostBoard(v.Context(), v.Actor, board.Ref{Community: a.Slug, Board: slug}, channel)
	return adminui.Conclude(v, adminui.Path(a, path), i18n.M("web.serveradmin.unposted"), err)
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
