package browser_test

import (
	"testing"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/tag"
	"github.com/placar/placar/internal/rules/score"
	"github.com/placar/placar/internal/rules/standing"
	"github.com/placar/placar/internal/web/webtest"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/browser"
)

func TestThePagesOfTagsAndScoringFitAndAreAccessible(t *testing.T) {
	axe := browser.LoadAxe(t)
	s, b := startPublic(t)
	ctx := t.Context()
	_, token := s.SignUp("Olga", "")
	s.Member("club", "Olga", community.Owner)
	games := s.Board("club/games", standing.Elo, board.Settings{Tags: tag.Fields{{Name: "faction", OfSeat: true}}})
	Must(s.Boards.Update(ctx, s.Operator, games, func(d *board.Details) { d.SplitBy = "game" }))(t)
	from := board.Derivation{Boards: []string{"games"}, SideSize: 1}
	Must(s.Boards.Derive(ctx, s.Operator, board.Ref{Community: "club", Board: "duels"}, standing.Elo, board.Details{Name: "Duels"}, from))(t)
	for _, game := range []string{"Catan", "Azul", webtest.Longest()} {
		draft := Tagged("Ana > Bia", "game: "+game)
		draft.Seats[0].Tags = map[string]string{"faction": "Elves"}
		Must(s.Results.Report(ctx, s.Operator, games, draft))(t)
	}
	league := s.Board("club/league", standing.League, board.Settings{})
	drawn := Game("Ana 1, Bia 1")
	drawn.ShootOut = "4-2"
	Must(s.Results.Report(ctx, s.Operator, league, drawn))(t)
	Must(s.Boards.Deduct(ctx, s.Operator, league, community.Who{Name: "Ana"}, 3*score.One, "Fielded a ringer", time.Time{}))(t)
	s.Board("club/tennis", standing.Elo, board.Settings{Sets: true})
	s.Board("club/kart", standing.Race, board.Settings{})
	s.Board("club/coop", standing.Coop, board.Settings{})

	const boards, admin = "/c/club/b/", "/c/club/admin/boards/"
	eachScreen(t, b, func(tab *browser.Tab) {
		tab.SignIn(token)
		for name, path := range map[string]string{
			"split": boards + "games?tag=game:Catan", "statistics": boards + "games/statistics", "tagged-form": boards + "games/report",
			"tagged-receipt": "/results/3", "tags": admin + "b/games/tags", "derive": admin + "derive",
			"deducted": boards + "league", "deductions": admin + "b/league/deductions", "race": admin + "b/kart/settings",
			"sets-form": boards + "tennis/report", "coop-form": boards + "coop/report",
		} {
			tab.Open(path)
			tab.Inspect("rankings-" + name)
			axe.Check(tab, name)
		}
		tab.Open(boards + "games?tag=game:Catan")
		tab.Follow(`main a[href*="/report"]`)
		Equal(t, tab.Eval(`() => document.querySelector('[name="tags.game"]').value`), "Catan")
		Equal(t, tab.Eval(`() => new Set([...document.querySelectorAll('[name$="tags.faction"]')].map((input) => input.offsetTop)).size`), "1")
	})
}
