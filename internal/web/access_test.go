package web_test

import (
	"context"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/tournament"
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/standing"
	"github.com/placar/placar/internal/web"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/webtest"
	. "github.com/placar/placar/test/apptest"
)

// Who gets past authorisation in a public club, a letter for each caller.
//
//	v visitor   k a key to the whole site, which is nothing to the website   x admin of another community
//	p member    m moderator   a admin   o operator
const (
	everyone   = "vkxpmao"
	signedIn   = "xpmao"
	members    = "pmao"
	moderators = "mao"
	admins     = "ao"
	operators  = "o"
)

// access has the pattern of every route, for both methods. C is a community, B a
// board of it, A its admin area, T a tournament, N a night, R a result and D the dashboard.
var access = map[string]string{
	everyone: `/{$} /language /static/{file} /communities /about /terms /privacy /help /help/{guide} /ranks /cards/{card}
		/ranks/richest /ranks/arena /guide /guide/{topic} /guide/battle.gif /market /bews/{bew} /bews/{bew}/picture.png
		/battles/{battle} /battles/{battle}/battle.gif
		/signup /setup /setup/{secret} /login /logout /forgot /reset /reset/{secret} /open-link /u/{nickname} /{nickname}
		/device-code GET/join GET/join/{secret} /dashboard/progress/{token}
		/discord/login /discord/callback /discord/emojis/{emoji} /u/{nickname}/card.png
		GET/tables /tables/{table} /tables/{table}/events /tables/daily /tables/daily/best /tables/daily/picture.png
		C C/members C/members/names C/shop C/shop/events
		B B/events B/image.png B/embed B/results GETB/p/{player} B/chances B/statistics
		C/play C/play/events GETC/m/{match} C/tv C/tv/{secret} N N/qr.svg N/summary.png
		C/tournaments T T/embed T/print T/image.png T/export GETT/entrants GETT/f/{fixture} D/calendar/{secret}
		B/teams B/standings/export B/results/export R R/picture R/thumbnail`,
	signedIn: `/lobby /inbox /inbox/seen /invite/qr.svg /invite/ask /login/resend /dashboard /communities/new C/join
		C/leave POST/join POST/join/{secret}
		/confirm-email /confirm-email/{secret} /settings/email/confirmation /settings/discord/unlink /discord/link
		D/daily D/bews D/bews/{bew} D/bews/{bew}/feed D/bews/{bew}/release D/bews/{bew}/unlist D/bews/{bew}/buy D/breed D/arena
		D/battles D/battles/{challenge}/accept D/battles/{challenge}/decline D/minigames D/minigames/{run}
		D/shop D/shop/summon D/shop/pack D/shop/pack/use D/shop/cosmetic
		D/trades D/trades/new D/trades/{trade} D/trades/{trade}/confirm D/trades/{trade}/cancel
		D/start/skip D/teams/delete D/album D/arena/prepare D/journey D/journey/{stage} D/cups D/cups/{cup} D/cups/{cup}/leave
		POST/tables /tables/lending /tables/{table}/join /tables/{table}/start /tables/{table}/moves /tables/{table}/leave
		/settings /settings/profile /settings/email /settings/password /settings/sessions /settings/delete /settings/data
		/discord/servers /discord/messages
		D/calendar D/orders D/orders/{order} D/orders/{order}/portal
		GETC/shop/products/{product} GETC/shop/prestige`,
	members: `C/pending C/claim C/shop/statement/export B/report R/vote POSTC/shop/products/{product} C/shop/items/{item}
		C/shop/auctions/{auction} POSTC/shop/prestige
		C/play/challenge C/q/{queue}/join C/q/{queue}/leave POSTC/m/{match} N/arrive
		T/join T/check-in T/leave GETT/entrants/{entrant} POSTT/f/{fixture} T/f/{fixture}/arrive T/f/{fixture}/count`,
	"": `R/dispute R/withdraw R/appeal`, // of a result in which no caller sat
	moderators: `R/approve R/reject R/cancel R/delete R/edit A A/log A/boards A/boards/b/{board}/ratings
		A/boards/b/{board}/ratings/{arrival}/remove GETA/boards/b/{board}/tags A/boards/b/{board}/tags/rename
		A/boards/b/{board}/deductions A/boards/b/{board}/deductions/{arrival}/remove
		C/play/unpause C/nights C/tv-link N/people N/games N/games/{match} N/games/{match}/undo N/games/{match}/cancel N/end
		C/tournaments/new T/settings T/cancel T/status T/draw T/ties POSTT/entrants POSTT/entrants/{entrant}
		T/f/{fixture}/games/{game} T/f/{fixture}/schedule
		A/members/{player}/nickname A/members/{player}/external-id
		R/dismiss A/members A/members/{player}/answer A/join A/join/new A/join/off A/join/adopt A/guests A/guests/{guest}/claims/{player}`,
	admins: `POSTB/p/{player} A/settings A/keys A/keys/{key}/revoke A/keys/{key}/adopt A/boards/new A/boards/derive POSTA/boards/b/{board}/tags
		A/boards/b/{board}/settings A/boards/b/{board}/archive A/boards/b/{board}/reopen A/boards/b/{board}/predictions
		A/boards/b/{board}/seasons A/boards/b/{board}/seasons/end A/boards/b/{board}/seasons/{season}/reopen
		A/members/{player} A/members/{player}/role A/members/{player}/remove A/members/{player}/ban A/members/{player}/unban
		A/keys/public A/keys/{key}/origins
		C/play/new C/q/{queue}/settings C/q/{queue}/delete
		A/imports A/imports/progress A/imports/files/{upload} A/imports/undo/{import}
		A/export A/export/archive A/webhooks A/webhooks/{webhook} A/webhooks/{webhook}/ping A/webhooks/{webhook}/adopt A/webhooks/{webhook}/remove
		A/discord A/discord/level-roles A/discord/level-roles/remove A/discord/post A/discord/unpost
		A/economy A/economy/setup/currency A/economy/setup/pace A/economy/setup/shop A/economy/setup/launch
		A/economy/pause A/economy/resume A/economy/advanced A/economy/health A/economy/auctions A/economy/auctions/{auction}/cancel
		A/economy/balances A/economy/balances/reset A/economy/balances/{player} A/economy/balances/{player}/reset
		A/economy/balances/{player}/items/{item}
		A/economy/products A/economy/products/new A/economy/products/new/look A/economy/products/new/price
		A/economy/products/{product} A/economy/products/{product}/retire`,
	operators: `A/settings/delete /operator /operator/live /operator/requests /operator/requests/{request} /operator/keys
		/operator/test-mail /operator/backup /operator/keys/{key}/revoke /operator/keys/{key}/adopt
		/operator/billing /operator/billing/bundles /operator/billing/retire /operator/orders
		/operator/communities /operator/communities/import /operator/communities/{community}/suspend
		/operator/communities/{community}/restore /operator/communities/{community}/xp
		/operator/players /operator/players/{nickname}/suspend /operator/players/{nickname}/restore /operator/players/{nickname}/reset`,
}

func allowedOn(route request.Route) (allowed string, listed bool) {
	expand := strings.NewReplacer("GET", "GET", "POST", "POST",
		"N", "/c/{community}/nights/{night}", "T", "/c/{community}/t/{tournament}", "D", "/dashboard", "C", "/c/{community}", "B",
		"/c/{community}/b/{board}", "A", "/c/{community}/admin", "R", "/results/{result}")
	for allowed, patterns := range access {
		if list := strings.Fields(expand.Replace(patterns)); slices.Contains(list, route.Pattern) ||
			slices.Contains(list, route.Method+route.Pattern) {
			return allowed, true
		}
	}
	return "", false
}

func TestEveryRouteAgainstEveryRole(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		s.Record(s.Board("club/chess", standing.Elo, board.Settings{}), "Ana > Bia")
		s.Launch("club", nil)
		key := Must(s.Keys.Create(t.Context(), s.Operator, auth.KeyDraft{Name: "App"}))(t).Secret
		sessions := map[rune]string{'k': key}
		for who, role := range map[rune]community.Role{
			'x': community.Admin, 'p': community.Ordinary, 'm': community.Moderator, 'a': community.Admin, 'o': community.Ordinary,
		} {
			_, sessions[who] = s.SignUp("caller_"+string(who), "")
			s.Member(map[bool]string{false: "club", true: "rival"}[who == 'x'], "caller_"+string(who), role)
		}
		Check(t, s.Accounts.Appoint(t.Context(), s.Operator, "caller_o"))
		code := Must(s.Communities.ReplaceJoinLink(t.Context(), s.Operator, "club", true))(t).Code
		fill := strings.NewReplacer("{$}", "", "{community}", "club", "{board}", "chess", "{nickname}", "caller_p",
			"{secret}", code, "{tournament}", "cup", "{queue}", "chess")
		Must(s.Matches.QueueOf(t.Context(), s.Operator, board.Ref{Community: "club", Board: "chess"}))(t)
		s.Tournament(board.Ref{Community: "club", Board: "chess"}, "cup", "caller_p, Ana", tournament.Settings{})
		form := webtest.Fields("stars", "5", "guest", "1", "password", Password, "current_password",
			Password, "amount", "1", "price", "1", "balance", "1", "reason", "x", "secret", code).Encode()
		site := web.New(s.App, web.Options{Log: slog.New(slog.NewTextHandler(t.Output(), nil))})

		for _, route := range web.Routes() {
			allowed, listed := allowedOn(route)
			if !listed {
				t.Errorf("the table lacks %s %s", route.Method, route.Pattern)
				continue
			}
			path := regexp.MustCompile(`{\w+}`).ReplaceAllString(fill.Replace(route.Pattern), "1")
			for _, who := range everyone {
				// Every write is rolled back, and a stream of events is cut short.
				ctx, cancel := context.WithCancel(db.DryRun(t.Context()))
				if strings.HasSuffix(path, "/events") {
					time.AfterFunc(200*time.Millisecond, cancel)
				}
				httpRequest, answer := httptest.NewRequestWithContext(ctx, route.Method,
					path, strings.NewReader(form)), httptest.NewRecorder()
				httpRequest.Header.Set("Content-Type", "application/x-www-form-urlencoded")
				httpRequest.Header.Set("Authorization", "Bearer "+key)
				httpRequest.AddCookie(&http.Cookie{Name: request.SessionCookie, Value: sessions[who]})
				site.ServeHTTP(answer, httpRequest)
				cancel()
				refused := answer.Code == http.StatusForbidden || strings.HasPrefix(answer.Header().Get("Location"), "/login?")
				if refused == strings.ContainsRune(allowed, who) || answer.Code >= http.StatusInternalServerError {
					t.Errorf("%s %s by %c: %d %s", route.Method, route.Pattern, who, answer.Code, answer.Header().Get("Location"))
				}
			}
		}
	})
}
