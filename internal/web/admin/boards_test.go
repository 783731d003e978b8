package admin_test

import (
	"fmt"
	"html"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/rating"
	"github.com/placar/placar/internal/rules/standing"
	"github.com/placar/placar/internal/web/webtest"
	. "github.com/placar/placar/test/apptest"
)

var (
	input     = regexp.MustCompile(`<input [^>]*>`)
	textArea  = regexp.MustCompile(`(?s)<textarea [^>]*name="([^"]+)"[^>]*>(.*?)</textarea>`)
	attribute = regexp.MustCompile(` ([a-z-]+)(?:="([^"]*)")?`)
)

// untouched is what a browser would send of a page's fields.
func untouched(page webtest.Answer) url.Values {
	form := url.Values{}
	for _, tag := range input.FindAllString(page.Body, -1) {
		has := url.Values{}
		for _, match := range attribute.FindAllStringSubmatch(tag, -1) {
			has.Set(match[1], html.UnescapeString(match[2]))
		}
		has.Add("value", "on")
		if kind := has.Get("type"); has.Has("checked") || kind != "radio" && kind != "checkbox" {
			form.Add(has.Get("name"), has.Get("value"))
		}
	}
	for _, match := range textArea.FindAllStringSubmatch(page.Body, -1) {
		form.Add(match[1], strings.ReplaceAll(html.UnescapeString(match[2]), "\n", "\r\n"))
	}
	return form
}

func edited(page webtest.Answer, pairs ...string) url.Values {
	form := untouched(page)
	for name, values := range fields(pairs...) {
		form.Set(name, values[0])
	}
	return form
}

func pageOf(ref board.Ref, page string) string { return home + "/boards/b/" + ref.Board + "/" + page }

func (c club) board(ref board.Ref) board.View {
	return Must(c.Boards.Get(c.t.Context(), c.Operator, ref, community.See))(c.t)
}

func TestSavingUnchangedSettingsChangesNothing(t *testing.T) {
	pull := &rating.Pull{Share: 1.0 / 3, Mean: new(1.505)}
	special := map[standing.Type][]board.Settings{
		standing.Elo: {
			{Rating: rating.Settings{
				Start: new(0.0), K: 20.125, Advantage: -65, Margin: true, Pull: pull,
				Decay: &rating.Decay{AfterDays: 9, PointsPerWeek: 2.5, Floor: new(0.0)},
			}},
			{Rating: rating.Settings{Pull: &rating.Pull{}, Decay: &rating.Decay{PointsPerWeek: 1}}},
			{Rating: rating.Settings{System: rating.Glicko2}},
			{Rating: rating.Settings{
				System: rating.Glicko2, Start: new(1200.0), Deviation: 200, Volatility: 0.09, Tau: new(0.75), Pull: pull,
			}},
			{Rating: rating.Settings{System: rating.OpenSkill}},
			{Rating: rating.Settings{System: rating.OpenSkill, Deviation: 25.0 / 3, Beta: 25.0 / 6, Tau: new(0.0), Pull: pull}},
		},
		standing.League:    {{Table: &standing.Table{Win: 1125, Loss: -500}}},
		standing.Highscore: {{Best: board.Lowest}},
		standing.Time:      {{Best: board.Highest}},
	}
	common := board.Settings{
		Approval: board.AtOnce, AutoApproveHours: 24, HideMedals: true,
		MinResults: 1500, InactiveDays: 30, HideLeavers: true, SeasonMonths: 3,
		Tiers: []board.Tier{
			{Label: webtest.Markup, Position: 3, DiscordRole: "123"},
			{Label: "A", Value: new(83.456)}, {Label: "B", Value: new(59.85)},
			{Label: "C", Value: new(0.0)}, {Label: "D", Value: new(-1.00005)},
		},
	}
	eachClub(t, func(t *testing.T, c club) {
		for _, kind := range standing.Types() {
			for i, settings := range append(special[kind], board.Settings{}, common) {
				ref := c.Board(fmt.Sprintf("club/%s-%d", kind, i), kind, settings)
				before := Must(c.Boards.Update(t.Context(), c.Operator, ref, func(d *board.Details) {
					d.Name, d.Description, d.Archived = webtest.Markup, "Two\nlines", i == 1
				}))(t)
				path := pageOf(ref, "settings")
				c.owner.Post(path, untouched(c.owner.Get(path).Lacks("<img/"))).Is(http.StatusOK, c.say("web.admin.saved"))
				Equal(t, c.board(ref).Details, before.Details)
			}
		}
	})
}

func TestChangingTheRules(t *testing.T) {
	eachClub(t, func(t *testing.T, c club) {
		ref := c.Board("club/chess", standing.Elo, board.Settings{})
		c.Record(ref, "Ana > Bia")
		path := pageOf(ref, "settings")
		c.owner.Get("/c/club/b/chess").Holds(path)
		page := c.owner.Get(path)
		for _, bad := range [][3]string{
			{"elo.k", "lots", "elo.k"}, {"elo.k", "0", "elo.k"}, {"elo.k", "99999", "elo.k"}, {"elo.k", "Inf", "elo.k"},
			{"elo.start", c.language.Number(1.5, 3), "elo.start"}, {"elo.pull.mean", "1400", "elo.pull.share"},
			{"elo.decay.after_days", "7", "elo.decay.points_per_week"}, {"settings.min_results", "-1", "settings.min_results"},
		} {
			c.owner.Post(path, edited(page, bad[0], bad[1])).Is(http.StatusUnprocessableEntity).
				Holds(`value="` + bad[1] + `"`).Holds(bad[2] + "-error").Lacks("“settings.").Lacks("“decay.").Lacks("“k”")
		}
		c.owner.Confirm(path, c.owner.Post(path, edited(page, "elo.k", "20,0", "elo.margin", "on", "glicko2.tau", "nonsense"))).
			Is(http.StatusOK, c.say("web.admin.saved"))
		Equal(t, c.board(ref).Settings.Rating, rating.Settings{System: rating.Elo, K: 20, Margin: true})

		stale := c.owner.Post(path, edited(page, "system", "openskill", "elo.k", "20", "openskill.beta", "2.5")).
			Is(http.StatusConflict, c.say("error.settings_changed"))
		c.owner.Confirm(path, c.owner.Post(path, untouched(stale))).Is(http.StatusOK, c.say("web.admin.saved"))
		Equal(t, c.board(ref).Settings.Rating, rating.Settings{System: rating.OpenSkill, Beta: 2.5})

		c.owner.Get(pageOf(ref, "archive")).Is(http.StatusOK, c.say("web.boardadmin.archive_ask"))
		c.owner.Post(pageOf(ref, "archive"), nil).Holds(pageOf(ref, "reopen"))
		c.owner.Post(pageOf(ref, "reopen"), nil).Holds(pageOf(ref, "archive"))
	})
}

func TestEditingTiers(t *testing.T) {
	eachClub(t, func(t *testing.T, c club) {
		ref := c.Board("club/kart", standing.Time, board.Settings{Tiers: []board.Tier{{Label: "Old", Position: 1}}})
		path := pageOf(ref, "settings")
		page := c.owner.Get(path)
		for range 3 {
			page = c.owner.Post(path, edited(page, "add_tier", "")).Is(http.StatusOK, c.say("web.boardadmin.unsaved"))
		}
		page = c.owner.Post(path, edited(page, "settings.tiers[2].label", "Fast", "remove_tier", "0")).Lacks(`"Old"`)
		Equal(t, c.board(ref).Settings.Tiers[0].Label, "Old")
		page = c.owner.Post(path, untouched(page)).Is(http.StatusUnprocessableEntity).Holds("tiers[0].value-error")
		page = c.owner.Post(path, edited(page, "settings.tiers[0].value", "1:75")).
			Is(http.StatusUnprocessableEntity, c.say("error.time_invalid", "Text", "1:75"))
		c.owner.Post(path, edited(page, "settings.tiers[0].value", "1:23,456")).Is(http.StatusOK).Holds(`value="1:23.456"`)
		Equal(t, c.board(ref).Settings.Tiers, []board.Tier{{Label: "Fast", Value: new(83.456)}})
	})
}

func TestSeasons(t *testing.T) {
	eachClub(t, func(t *testing.T, c club) {
		zone := Must(c.Communities.Update(t.Context(), c.Operator, "club", func(s *community.Settings) {
			s.TimeZone = "America/Sao_Paulo"
		}))(t).Zone()
		ref := c.Board("club/chess", standing.Elo, board.Settings{})
		end := pageOf(ref, "seasons/end")
		confirm := func(path string) webtest.Answer {
			return c.owner.Post(path, untouched(c.owner.Get(path).Is(http.StatusOK)))
		}
		c.owner.Get(end+"?at=soon").Is(http.StatusUnprocessableEntity, c.say("error.moment_unreadable")).Holds(`value="soon"`)
		confirm(end + "?at=9999-01-01T00:00").Is(http.StatusUnprocessableEntity).Holds(`value="9999-01-01T00:00"`)

		confirm(end).Is(http.StatusOK, c.say("web.boardadmin.seasons_saved"))
		stale := untouched(c.owner.Get(pageOf(ref, "seasons/1/reopen")))
		confirm(end + "?at=2001-06-01T21:30")
		Equal(t, c.board(ref).SeasonEnds[0].UTC().Format(time.DateTime), "2001-06-02 00:30:00")
		c.owner.Post(pageOf(ref, "seasons/1/reopen"), stale).Is(http.StatusOK, c.say("error.seasons_changed"))
		Equal(t, len(c.board(ref).SeasonEnds), 2)

		later := c.DB.Now().AddDate(0, 1, 0).In(zone)
		confirm(end+"?at="+later.Format("2006-01-02T15:04")).
			Is(http.StatusOK, c.language.Say(i18n.Moment(later)), c.say("web.boardadmin.call_off"))
		confirm(pageOf(ref, "seasons/3/reopen")).Is(http.StatusOK, c.say("web.boardadmin.endless"))
		confirm(pageOf(ref, "seasons/1/reopen"))
		Equal(t, len(c.board(ref).SeasonEnds), 1)
	})
}

func TestAModeratorSetsRatings(t *testing.T) {
	eachClub(t, func(t *testing.T, c club) {
		ref := c.Board("club/chess", standing.Elo, board.Settings{})
		c.Record(ref, "Ana > Bia")
		moderator, path := c.as("Mod", community.Moderator), pageOf(ref, "ratings")
		moderator.Get(home + "/boards").Holds(path).Lacks(pageOf(ref, "settings")).Lacks("/boards/new")
		moderator.Post(path, fields("player", "Anna", "rating", "1900")).
			Is(http.StatusUnprocessableEntity, c.say("error.member_not_added", "Name", "Anna")).Holds(`value="1900"`)
		moderator.Post(path, fields("player", "Ana", "rating", "1900", "at", "2999-01-01T00:00")).
			Is(http.StatusUnprocessableEntity, c.say("error.date_in_future"))
		form := edited(moderator.Get(path), "player", "ana", "rating", "1900,0", "starting", "on")
		moderator.Post(path, form)
		removals := regexp.MustCompile(path+`/\d+/remove`).FindAllString(moderator.Post(path, form).Body, -1)
		Equal(t, len(removals), 1)
		Equal(t, c.Table(ref), "1 Ana 1903, 2 Bia 1497")

		moderator.Get(removals[0]).Is(http.StatusOK, c.say("web.boardadmin.unset_ask", "Name", "Ana", "Rating", "1900"))
		moderator.Post(removals[0], nil).Is(http.StatusOK, c.say("web.boardadmin.unset"))
		moderator.Post(removals[0], nil).Is(http.StatusOK, c.say("error.correction_unknown"))
		Equal(t, c.Table(ref), "1 Ana 1516, 2 Bia 1484")
	})
}
