package admin_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/rules/standing"
	"github.com/placar/placar/internal/web/urls"
	"github.com/placar/placar/internal/web/webtest"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
)

func TestAnAdminSplitsABoardAndDerivesAnother(t *testing.T) {
	s := Open(t, dbtest.SQLite(t), dbtest.NewClock())
	games := s.Board("club/games", standing.Elo, board.Settings{})
	_, token := s.SignUp("Olga", "")
	s.Member("club", "Olga", community.Owner)
	s.Member("club", "Bia", community.Ordinary)
	admin := webtest.NewClient(t, webtest.Serve(t, s)).SignIn(token)
	const tags = "/c/club/admin/boards/b/games/tags"
	admin.Submit(tags, "split_by", "faction", "settings.tags[0].name", "Faction", "settings.tags[0].seat", "on").
		Is(http.StatusUnprocessableEntity, "only by a tag of the whole result")
	admin.Submit(tags, "split_by", "game", "settings.tags[0].name", "Faction", "settings.tags[0].seat", "on").Is(http.StatusOK)

	for _, game := range []string{"Catan", "Katan"} {
		admin.Submit(urls.Report(games), "seats[1].name", "Bia", "outcome", "won", "tags.game", game, "seats[0].tags.faction", "Elves").
			Is(http.StatusOK, game, "Elves", "Also counts on", "1500 → 1516")
	}
	admin.Get(urls.Report(games)).Holds(`<option value="Katan">`)
	admin.Submit("/results/2/edit").Is(http.StatusOK, "Katan", "Elves")
	rename := webtest.Fields("name", "game", "value", "Katan", "to", "catan")
	admin.Post(tags+"/rename", rename).Is(http.StatusOK, "cannot be undone")
	rename.Set("merge", "on")
	admin.Post(tags+"/rename", rename).Is(http.StatusOK).Lacks("Katan")
	admin.Get(urls.Board(games)+"?tag=game:Catan").Is(http.StatusOK, "games · Catan", "1531")
	admin.Get(urls.Board(games)+"/statistics").Is(http.StatusOK, "Elves 2 2 (100%)")

	const derive = "/c/club/admin/boards/derive"
	admin.Submit(derive, "name", "Fast", "from.boards", "games", "type", "time").Is(http.StatusUnprocessableEntity, "only a board of times")
	admin.Submit(derive, "name", "Catan", "from.boards", "games", "from.tags", "game: Catan", "type", "elo").
		Is(http.StatusOK, "1531").Lacks("Report a result")
	s.RequireSound()
}

// Sending a result's form back untouched must keep how it ended.
func TestEachWayOfScoringIsReportedAndEditedOnTheSite(t *testing.T) {
	s := Open(t, dbtest.SQLite(t), dbtest.NewClock())
	_, token := s.SignUp("Olga", "")
	s.Member("club", "Olga", community.Owner)
	s.Member("club", "Bia", community.Ordinary)
	admin := webtest.NewClient(t, webtest.Serve(t, s)).SignIn(token)
	for i, c := range []struct {
		played, shown string
		typed, ticked []string
	}{
		{"table_tennis", "9-11 11-5 11-7", []string{"seats[1].name", "Bia", "sets", "9-11, 11-5, 11-7"}, nil},
		{"table_tennis", "9-11 ret.", []string{"seats[1].name", "Bia", "sets", "11-9 ret", "outcome", "lost"}, nil},
		{"football", "Goes through", []string{"seats[1].name", "Bia", "seats[0].score", "1", "seats[1].score", "1", "shootout", "4-2"}, nil},
		{"football", "Did not come", []string{"seats[1].name", "Bia"}, []string{"seats[1].forfeited", "on"}},
		{"racing", "0 → 12", []string{"seats[1].name", "Bia", "seats[0].place", "2", "seats[1].place", "5"}, nil},
		{"coop", "0 → 1", nil, []string{"outcome", "won"}},
	} {
		name, edit := fmt.Sprint("b", i), fmt.Sprint("/results/", i+1, "/edit")
		admin.Submit("/c/club/admin/boards/new", "name", name, "type", c.played).At("/c/club/b/" + name)
		admin.Submit("/c/club/b/"+name+"/report", slices.Concat(c.typed, c.ticked)...).Is(http.StatusOK, c.shown)
		Equal(t, strings.Contains(admin.Get(edit).Body, " checked"), c.ticked != nil)
		admin.Submit(edit, c.ticked...).Is(http.StatusOK, c.shown)
	}
	const boards = "/c/club/admin/boards/b/"
	admin.Get(boards + "b2/settings").Holds(`value="head_to_head" selected`)
	admin.Submit(boards+"b2/settings", "settings.tie_breaks[2]", "wins").Is(http.StatusOK)
	admin.Submit(boards+"b2/deductions", "player", "Bia", "points", "3", "reason", "Late again").Is(http.StatusOK)
	admin.Get("/c/club/b/b2").Is(http.StatusOK, "−3: Late again", "Ties are broken by: most wins.")
	admin.Confirm(boards+"b4/settings", admin.Submit(boards+"b4/settings", "settings.places", "25, 18,5; 15")).Is(http.StatusOK)
	Equal(t, s.Table(board.Ref{Community: "club", Board: "b4"}), "1 Olga 18.5, 2 Bia 0")
	s.RequireSound()
}
