package about

import (
	"slices"

	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/web/request"
)

// A guide is a help page. The catalogue has its title under its name, a summary
// under the name with "_text", and each of its topics likewise after a dot.
type guide struct {
	name   string
	topics []string
}

func guides() []guide {
	return []guide{
		{"elo", []string{"idea", "change", "teams", "reporting", "mistakes", "systems", "options", "seasons"}},
		{"classic", []string{"idea", "reporting", "ties", "mistakes", "rewards", "seasons", "others"}},
		{"economy", []string{
			"beta", "earning", "versus", "solo", "streak", "repeat", "cap", "paces", "who", "undoing", "shop", "products",
			"stock", "auctions", "prestige", "seasons", "launch", "adjustments", "pause", "forecast",
		}},
	}
}

func (g guide) path() string { return "/help/" + g.name }

func (g guide) word(suffix string) i18n.Message { return i18n.M("web.help." + g.name + suffix) }

func (g guide) topic(name string) i18n.Message { return g.word("." + name) }

func listGuides(v *request.Visit) error { return v.Render(guidesPage(guides())) }

func showGuide(v *request.Visit) error {
	i := slices.IndexFunc(guides(), func(g guide) bool { return g.name == v.Request.PathValue("guide") })
	if i < 0 {
		return request.ErrNoPage
	}
	return v.Render(guidePage(guides()[i]))
}
