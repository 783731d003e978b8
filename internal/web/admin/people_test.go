package admin_test

import (
	"fmt"
	"net/http"
	"regexp"
	"testing"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/rules/standing"
	"github.com/placar/placar/internal/web/components/adminui"
	"github.com/placar/placar/internal/web/webtest"
	. "github.com/placar/placar/test/apptest"
)

func (c club) member(name string) community.Member {
	return Must(c.Communities.Member(c.t.Context(), c.Operator, "club", community.Who{Name: name}))(c.t)
}

func (c club) number(name string) string { return adminui.Number(c.member(name).ID) }

func TestAddingAndAdmittingMembers(t *testing.T) {
	eachClub(t, func(t *testing.T, c club) {
		const path = home + "/members"
		moderator := c.as("Mod", community.Moderator)
		moderator.Post(path, fields("as", "player", "name", "Nobody")).
			Is(http.StatusNotFound, c.say("error.player_unknown", "Name", "Nobody")).Holds(`value="Nobody"`)
		moderator.Post(path, fields("as", "guest", "name", webtest.Markup)).
			Is(http.StatusOK, c.say("web.memberadmin.added", "Name", webtest.Markup)).Lacks("<img/")
		c.Player("Ana")
		moderator.Post(path, fields("as", "player", "name", "ana")).Is(http.StatusOK, c.say("web.memberadmin.added", "Name", "Ana"))
		moderator.Get(path + "?search=an").Holds("/u/Ana").Lacks("/u/Olga")

		for nickname, answer := range map[string]string{"Bia": "yes", "Caio": "no"} {
			Must(c.Memberships.Join(t.Context(), c.Player(nickname), "club", ""))(t)
			action := path + "/" + c.number(nickname) + "/answer"
			moderator.Get(home).Is(http.StatusOK, "1 "+c.say("web.admin.waiting_applicants"))
			moderator.Get(path + "?status=waiting").Holds(action)
			moderator.Post(action, fields("answer", answer)).Is(http.StatusOK, nickname)
			moderator.Post(action, fields("answer", answer)).Is(http.StatusOK, c.say("error.request_answered")).Holds("banner bad")
		}
		Equal(t, c.member("Bia").Status, community.Active)
		Equal(t, c.member("Caio").Status, community.Left)

		for i := range adminui.PerPage {
			Must(c.Communities.Add(t.Context(), c.Operator, "club", community.Who{Name: fmt.Sprint("Zed ", 10+i)}))(t)
		}
		moderator.Get(path).Holds("?page=2").Lacks("Zed 59")
		moderator.Get(path+"?page=2").Is(http.StatusOK, "Zed 59")
		moderator.Get(home+"/log?page=2").Is(http.StatusOK, webtest.Markup).Lacks("<img/")
	})
}

func TestRolesAndBans(t *testing.T) {
	eachClub(t, func(t *testing.T, c club) {
		c.Member("club", "Ana", community.Ordinary)
		ref := c.Board("club/chess", standing.Elo, board.Settings{})
		played := c.Record(ref, "Ana > Bia")
		ana := home + "/members/" + c.number("Ana")
		c.owner.Post(ana+"/role", fields("role", "admin")).At(ana).Holds(`value="admin" checked`)
		c.owner.Post(home+"/members/"+c.number("Olga")+"/role", fields("role", "member")).
			Is(http.StatusOK, c.say("error.last_owner", "Name", "Olga"))

		c.owner.Get(ana+"/remove").Is(http.StatusOK, c.say("web.memberadmin.remove_ask", "Name", "Ana"))
		Equal(t, c.member("Ana").Status, community.Active)
		c.owner.Post(ana+"/remove", nil).Is(http.StatusOK, c.say("web.memberadmin.removed", "Name", "Ana"))

		c.owner.Get(ana+"/ban").Is(http.StatusOK, c.say("web.memberadmin.cancel_results")).Lacks(" checked")
		c.owner.Post(ana+"/ban", nil).Is(http.StatusOK, c.say("web.memberadmin.unban"))
		Equal(t, c.Table(ref), "1 Bia 1484")
		c.owner.Post(ana+"/ban", fields("cancel_results", "on")).Is(http.StatusOK)
		c.owner.Post(ana+"/unban", nil).Is(http.StatusOK, c.say("web.memberadmin.unbanned", "Name", "Ana"))
		Equal(t, c.Table(ref), "")
		c.owner.Get(home + "/log").Holds(`href="/results/` + adminui.Number(played.ID)).Holds(`href="/c/club/b/chess"`)
	})
}

func TestTheJoinLink(t *testing.T) {
	eachClub(t, func(t *testing.T, c club) {
		code := func() string { return Must(c.Communities.JoinLink(t.Context(), c.Operator, "club"))(t).Code }
		c.owner.Get(home+"/join").Is(http.StatusOK, c.say("web.memberadmin.link_none"))
		c.owner.Post(home+"/join/new", fields("first", "on"))
		first := code()
		c.owner.Post(home+"/join/new", fields("first", "on")).Holds(c.address + "/open-link#/join/" + first)
		form := fields("once", c.owner.Get(home+"/join/new").Hidden("once"))
		c.owner.Post(home+"/join/new", form).Lacks(first)
		second := code()
		c.owner.Post(home+"/join/new", form).Holds(second)
		c.owner.Get(home+"/join/off").Is(http.StatusOK, c.say("web.memberadmin.link_off_ask"))
		c.owner.Post(home+"/join/off", nil).Is(http.StatusOK, c.say("web.memberadmin.link_none"))
	})
}

func TestASuspendedJoinLinkIsNotHandedOut(t *testing.T) {
	eachClub(t, func(t *testing.T, c club) {
		eve := c.Member("club", "Eve", community.Admin)
		code := Must(c.Communities.ReplaceJoinLink(t.Context(), eve, "club", true))(t).Code
		Must(c.Communities.SetRole(t.Context(), c.Operator, "club", eve.Player, community.Ordinary))(t)
		c.owner.Get(home+"/join").Is(http.StatusOK, c.say("web.grant.suspended")).Lacks(code)
		c.owner.Post(home+"/join/adopt", nil).Holds(code)
	})
}

func TestMergingGuests(t *testing.T) {
	eachClub(t, func(t *testing.T, c club) {
		const path = home + "/guests"
		c.Member("club", "ana_s", community.Ordinary)
		c.Member("club", "Bia", community.Ordinary)
		ref := c.Board("club/chess", standing.Elo, board.Settings{})
		c.Record(ref, "Ana > "+webtest.Markup)
		ana, other := "into."+c.number("Ana"), "into."+c.number(webtest.Markup)
		c.owner.Get(path).Is(http.StatusOK, webtest.Markup).Holds(`value="ana_s" auto`).Lacks("<img/")
		c.owner.Post(path, fields(ana, "")).Is(http.StatusUnprocessableEntity, c.say("error.nothing_to_merge"))
		c.owner.Post(path, fields(ana, "ana_s", other, "Bea")).
			Is(http.StatusUnprocessableEntity).Holds(`value="Bea"`).Holds(other + "-error")
		c.owner.Post(path, fields(ana, "Bia", other, "Bia", "confirmed", "on")).Is(http.StatusConflict).Holds(other + "-error")

		form := fields(ana, "ana_s", other, "Bia")
		review := c.owner.Post(path, form).Is(http.StatusOK,
			c.say("web.memberadmin.becomes", "Guest", webtest.Markup, "Name", "Bia", "Nickname", "Bia"))
		Equal(t, c.member("Ana").Guest, true)
		form = fields(ana, review.Hidden(ana), other, review.Hidden(other),
			"confirmed", review.Hidden("confirmed"), "once", review.Hidden("once"))
		for range 2 {
			c.owner.Post(path, form).Is(http.StatusOK, c.say("web.memberadmin.no_guests"))
		}
		Equal(t, c.Table(ref), "1 ana_s 1516, 2 Bia 1484")
		form.Del("once")
		c.owner.Post(path, form).Is(http.StatusConflict).Holds("banner bad")
	})
}

func TestAnsweringClaims(t *testing.T) {
	eachClub(t, func(t *testing.T, c club) {
		ref := c.Board("club/chess", standing.Elo, board.Settings{})
		c.Record(ref, "Champion > Other")
		claim := func(nickname string) string {
			Check(t, c.Merges.Claim(t.Context(), c.Member("club", nickname, community.Ordinary), "club", c.member("Champion").ID))
			return home + "/guests/" + c.number("Champion") + "/claims/" + c.number(nickname)
		}
		ana, bia := claim("Ana"), claim("Bia")
		c.owner.Post(bia, fields("answer", "no")).Is(http.StatusOK, c.say("web.memberadmin.claim_declined")).Holds(ana).Lacks(bia)
		c.owner.Post(ana, fields("answer", c.owner.Get(ana).Hidden("answer"))).Is(http.StatusOK)
		Equal(t, c.Table(ref), "1 Ana 1516, 2 Other 1484")
		c.owner.Get(ana).Is(http.StatusOK, c.say("error.request_answered"))
	})
}

func TestAKeyIsShownOnce(t *testing.T) {
	eachClub(t, func(t *testing.T, c club) {
		const path = home + "/keys"
		c.owner.Post(path, fields("name", "Bot")).
			Is(http.StatusUnprocessableEntity, c.say("error.scope_needed")).Holds(`value="Bot"`)
		c.owner.Post(path, fields("name", "Bot", "scopes", "act", "rate", "0")).
			Is(http.StatusUnprocessableEntity).Holds(`value="act" checked`).Holds("rate-error")
		form := fields("name", webtest.Markup, "scopes", "read", "rate", "60", "once", c.owner.Get(path).Hidden("once"))
		secret := regexp.MustCompile(`placar_[^"]+`).FindString(c.owner.Post(path, form).Is(http.StatusOK).Lacks("<img/").Body)
		c.owner.Post(path, form).Holds(secret)
		c.owner.Get(path).Is(http.StatusOK, webtest.Markup).Lacks(secret)
		key := Must(c.Keys.Authenticate(t.Context(), secret, ""))(t).Key
		Equal(t, fmt.Sprint(key.Scopes, key.Rate), "[read] 60")

		revoke := path + "/" + adminui.Number(key.ID) + "/revoke"
		c.owner.Get(revoke).Is(http.StatusOK, c.say("web.keys.revoke_ask", "Name", webtest.Markup))
		c.owner.Post(revoke, nil).Is(http.StatusOK, c.say("web.keys.revoked")).Lacks("/revoke")
		c.owner.Post(revoke, nil).Is(http.StatusOK, c.say("error.key_unknown"))
	})
}
