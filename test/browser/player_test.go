package browser_test

import (
	"strings"
	"testing"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/rules/standing"
	"github.com/placar/placar/internal/web/urls"
	"github.com/placar/placar/internal/web/webtest"
	"github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/browser"
)

// longNickname is at the limit, in the widest letter.
func longNickname() string { return strings.Repeat("W", player.MaxNickname) }

// playerScene gives a moderator's session, and the pages that they and a visitor can open.
func playerScene(t *testing.T, s *apptest.Site) (token string, signedIn, public map[string]string) {
	t.Helper()
	ctx, name := t.Context(), longNickname()
	_, token = s.SignUp(name, "")
	bia, _ := s.SignUp("Bia", name)
	s.Member("club", name, community.Moderator)
	s.Member("club", "Bia", community.Ordinary)
	chess, art := s.Board("club/chess", standing.Elo, board.Settings{}), s.Board("club/art", standing.Image, board.Settings{})
	won := s.Record(chess, name+" > Bia > "+webtest.Longest())
	cancelled := s.Record(chess, "Bia > "+name)
	apptest.Must(s.Results.Cancel(ctx, s.Operator, result.Decision{Result: cancelled.ID}))(t)
	pending := apptest.Must(s.Results.Report(ctx, bia, chess, apptest.Game("Bia 3, "+name+" 1")))(t)
	disputed := apptest.Must(s.Results.Report(ctx, bia, chess, apptest.Game("Bia > "+name)))(t)
	apptest.Must(s.Results.Dispute(ctx, s.Player(name), result.Decision{Result: disputed.ID, Reason: webtest.Markup}))(t)
	picture := result.Draft{
		Note: "Sunset", Picture: webtest.Picture(t, 0), Seats: []result.DraftSeat{{Who: community.Who{Name: "Bia"}}},
	}
	posted := apptest.Must(s.Results.Report(ctx, s.Operator, art, picture))(t)
	apptest.Must(s.Results.Vote(ctx, s.Player(name), posted.ID, 8))(t)
	apptest.Must(s.Communities.Create(ctx, s.Operator, "closed", community.Settings{Name: webtest.Longest(), MembersOnly: true}))(t)

	signedIn = map[string]string{
		"lobby": "/lobby", "inbox": "/inbox", "settings": "/settings", "profile": urls.Profile(name), "ranks": "/ranks",
		"communities": "/communities", "club": "/c/club", "members": urls.Members("club"),
		"pending": urls.Pending("club"), "door": "/c/closed",
		"duel": urls.Report(chess), "edit": urls.Result(won.ID) + "/edit", "post": urls.Report(art), "gallery": urls.Board(art),
		"lap": urls.Report(s.Board("club/kart", standing.Time, board.Settings{})), "vote": urls.Result(posted.ID),
		"won": urls.Result(won.ID), "answer": urls.Result(pending.ID), "reversed": urls.Result(cancelled.ID),
	}
	public = map[string]string{
		"signup": "/signup", "login": "/login", "forgot": "/forgot", "invite": "/" + name,
		"about": "/about", "terms": "/terms", "privacy": "/privacy",
		"help": "/help", "help-elo": "/help/elo", "help-classic": "/help/classic", "help-economy": "/help/economy",
		"reset": auth.ResetPath + apptest.Must(s.Accounts.ResetToken(ctx, s.Operator, "Bia"))(t),
		"setup": auth.SetupPath + apptest.Must(s.Accounts.SetupToken(ctx, s.Operator))(t),
		"join":  community.JoinPath + apptest.Must(s.Communities.ReplaceJoinLink(ctx, s.Operator, "club", true))(t).Code,
	}
	return token, signedIn, public
}

func TestPlayersPagesFitAndAreAccessible(t *testing.T) {
	axe := browser.LoadAxe(t)
	s, b := startPublic(t)
	token, signedIn, public := playerScene(t, s)
	eachScreen(t, b, func(tab *browser.Tab) {
		check := func(pages map[string]string) {
			for name, path := range pages {
				tab.Open(path)
				tab.Inspect("player-" + name)
				tab.Eval(`() => document.querySelectorAll("main details").forEach((fold) => (fold.open = true))`)
				axe.Check(tab, name)
			}
		}
		check(public)
		tab.SignIn(token)
		check(signedIn)
		tab.Open("/inbox")
		tab.Click(".menu summary")
		tab.Inspect("player-menu")
		axe.Check(tab, "menu")
	})
}

func TestASeatIsAddedWithAndWithoutJavaScript(t *testing.T) {
	s, b := startPublic(t)
	_, token := s.SignUp("Ana", "")
	s.Member("club", "Ana", community.Moderator)
	chess := s.Board("club/chess", standing.Elo, board.Settings{})
	s.Member("club", "Bia", community.Ordinary)
	s.Member("club", "Caio", community.Ordinary)
	for _, noScript := range []bool{false, true} {
		tab := b.Tab(t, browser.Options{Screen: browser.Phone(), NoScript: noScript})
		tab.SignIn(token)
		tab.Open(urls.Report(chess))
		tab.Type(`[name="seats[1].name"]`, "Bia")
		tab.Click("[value=lost]")
		tab.Follow("[value=table]")
		if noScript {
			tab.Follow("[value=add]")
		} else {
			tab.Click("[value=add]")
		}
		tab.Expect(".draft-seat:last-of-type legend", "Player 3")
		tab.Type(`[name="seats[2].name"]`, "Caio")
		tab.Type(`[name="seats[2].place"]`, "3")
		tab.Follow(".send button")
		tab.Expect(".seat:first-child", "Bia")
		tab.Expect(".seat:nth-child(3)", "Caio")
	}
}
