package serveradmin

import (
	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/discord/guild"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/request"
)

func addLevelRole(v *request.Visit, a community.Access) error {
	return v.Submit(func(form request.Form) error {
		level, err := form.Int("level", 1, 1, guild.MaxRoleLevel)
		if err != nil {
			return err
		}
		return setLevelRole(v, a, guild.LevelRole{Level: level, Role: form.Get("role")})
	}, func(form request.Form) error {
		return view{Access: a, LevelRole: form}.render(v)
	})
}

func removeLevelRole(v *request.Visit, a community.Access) error {
	form, err := v.Form()
	if err != nil {
		return err
	}
	return setLevelRole(v, a, guild.LevelRole{Role: form.Get("role")})
}

func setLevelRole(v *request.Visit, a community.Access, r guild.LevelRole) error {
	_, err := v.App.Servers.Configure(v.Context(), v.Actor, a.Slug, func(s *guild.Settings) { s.SetLevelRole(r) })
	if err != nil {
		return err
	}
	return v.Done(adminui.Path(a, path), i18n.M("web.admin.saved"))
}

func (page view) roleName(role string) string {
	if r, found := page.In.Role(role); found {
		return r.Name
	}
	return role
}
