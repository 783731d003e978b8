package browser_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/tournament"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/bracket"
	"github.com/placar/placar/internal/rules/score"
	"github.com/placar/placar/internal/rules/standing"
	"github.com/placar/placar/internal/web/urls"
	"github.com/placar/placar/internal/web/webtest"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/browser"
)

func entrantNames(count int) string {
	names := strings.Fields("Ana Bia Caio Duda Eva Fábio Gil Helena Ivo João Kátia Léo " + webtest.Longest())
	for n := len(names); n < count; n++ {
		names = append(names, fmt.Sprint("Player ", n+1))
	}
	return strings.Join(names[:count], "\n")
}

func TestAnOrganiserRunsADoubleEliminationFromAPhone(t *testing.T) {
	axe := browser.LoadAxe(t)
	s, b := startPublic(t)
	s.Board("club/ladder", standing.Elo, board.Settings{})
	_, token := s.SignUp("Olga", "")
	s.Member("club", "Olga", community.Owner)
	phone, wall := b.Tab(t, browser.Options{Screen: browser.Phone()}), b.Tab(t, browser.Options{Screen: browser.Wall()})
	inspect := func(name string) {
		phone.Inspect("tournament-" + name)
		axe.Check(phone, name)
	}
	const page, send = "/c/club/t/friday-cup", ".send button"
	cup := tournament.Ref{Community: "club", Tournament: "friday-cup"}

	phone.SignIn(token)
	phone.Open("/c/club/tournaments")
	phone.Follow("main .primary")
	phone.Type("[name=name]", "Friday Cup")
	phone.Type("[name=entrants]", entrantNames(13))
	phone.Click("[value=double_elimination]")
	inspect("new")
	phone.Follow("[value=running]")
	wall.Open(page + "/embed")
	wall.Expect(".bracket", "Helena")

	// The first result is wrong, and the second is a no-show.
	wrong := phone.Eval(`() => document.querySelector("#ready a").pathname`)
	phone.Follow("#ready a")
	phone.Click(`[name=winner][value="2"]`)
	inspect("fixture")
	phone.Follow(send)
	phone.Follow("#ready a")
	phone.Click("#more summary")
	phone.Click(`[name="forfeited[1]"]`)
	phone.Follow(send)
	wall.Expect(".bracket", "FF")
	playNext := func() {
		phone.Follow("#ready a")
		phone.Click(`[name=winner][value="1"]`)
		phone.Follow(send)
	}
	for range 7 {
		playNext()
	}
	inspect("running")
	wall.Inspect("tournament-running")

	phone.Open(wrong)
	phone.Follow(`a[href$="/games/1"]`)
	phone.Click(`[name=winner][value="1"]`)
	phone.Follow("main .primary")
	phone.Expect(".banner", "Ana × Ivo (Winners’ round 2)")
	phone.Click("[value=reopen]")
	inspect("later")
	phone.Follow("main .primary")
	phone.Expect(".moves", "Helena")
	phone.Follow(".confirmation button")
	phone.Expect("#ready", "Helena")

	for s.Bracket(cup).Status == tournament.Running {
		playNext()
	}
	phone.Expect(".leaders", "Ana")
	inspect("finished")
	wall.Expect("header", "Ana")
	wall.Inspect("tournament-finished")
}

func TestBracketsAndTablesFit(t *testing.T) {
	s, b := startPublic(t)
	on := s.Board("club/ladder", standing.Elo, board.Settings{})
	_, token := s.SignUp("Ana", "")
	s.Member("club", "Ana", community.Owner)
	double := []bracket.Stage{{Format: bracket.DoubleElimination}}
	groups := []bracket.Stage{{Format: bracket.RoundRobin, Groups: 2}, {Format: bracket.SingleElimination}}
	tabs := []*browser.Tab{
		b.Tab(t, browser.Options{Screen: browser.Phone(), Language: i18n.Portuguese}), b.Tab(t, browser.Options{Screen: browser.Wall()}),
	}
	for _, scene := range []struct {
		slug            string
		entrants, games int
		stages          []bracket.Stage
		pages           string
	}{
		{"of-5", 5, 2, double, "/embed"}, {"of-64", 64, 36, nil, "/embed"}, {"groups", 8, 7, groups, "/embed /print /entrants /settings"},
	} {
		cup := s.Tournament(on, scene.slug, entrantNames(scene.entrants), tournament.Settings{Stages: scene.stages})
		for game := range scene.games {
			report := tournament.Report{Scores: []score.Score{score.Score(game%3) * 2 * score.One, score.One}}
			Must(s.Tournaments.Report(t.Context(), s.Operator, cup, s.Bracket(cup).Ready()[0].ID, report))(t)
		}
		for _, tab := range tabs {
			tab.SignIn(token)
			for _, page := range append(strings.Fields(scene.pages), "") {
				tab.Open(urls.Tournament(cup) + page)
				tab.Inspect("tournament-" + scene.slug + strings.ReplaceAll(page, "/", "-"))
			}
		}
	}
}
