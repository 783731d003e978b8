package imports_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/web/webtest"
	. "github.com/placar/placar/test/apptest"
)

const imports = "/c/club/admin/imports"

func TestAFileIsPreviewedReassignedImportedAndUndone(t *testing.T) {
	const file = "01/02/2026,<b>Ana</b>,Bia\n02/02/2026,Caio,Bia\n03/02/2026,Caio,Caio\n"
	webtest.EachClub(t, func(t *testing.T, c webtest.Club) {
		admin := c.Enrol("boss", community.Admin)
		before := c.Table(c.Chess)
		admin.Upload(imports, webtest.Fields("board", "chess"), []byte(file)).
			Is(http.StatusOK, "do not show who played", "01/02/2026 · 02/02/2026")
		assigned := imports + "/files/1?board=chess&column1=date&column2=winner&column3=loser"
		admin.Get(assigned).Is(http.StatusOK, "day or the month first", "Day first: 31/01").
			Holds(`name="date-order" aria-invalid="true"`)
		assigned += "&date-order=dmy"
		admin.Get(assigned).Is(http.StatusOK, "2 results", "Line 3").Holds("&lt;b&gt;Ana")
		admin.Post(assigned, nil).Is(http.StatusOK, "Nothing was imported")
		Equal(t, c.Table(c.Chess), before)

		admin.Post(assigned, webtest.Fields("skip", "on")).At("/c/club/b/chess").Is(http.StatusOK, "The file was imported", "Caio")
		admin.Get(assigned).At(imports).Is(http.StatusOK, "no longer here", "picture.png", "2 results")
		undo := fmt.Sprint(imports, "/undo/",
			Must(c.Imports.List(t.Context(), c.Operator, "club", pagination.Request{}))(t).Items[0].ID)
		admin.Get(undo).Is(http.StatusOK, "2 results")
		admin.Post(undo, nil).Is(http.StatusOK, "The import was undone")
		Equal(t, c.Table(c.Chess), before)
	})
}

func TestOneClubsGamesAskForItsName(t *testing.T) {
	webtest.EachClub(t, func(_ *testing.T, c webtest.Club) {
		admin := c.Enrol("boss", community.Admin)
		admin.Upload(imports, webtest.Fields("board", "chess"), []byte("opponent,result,winner\nRovers,2-1,\nCity,0-1,Us\n")).
			Is(http.StatusOK, "under “Your own side” below")
		admin.Get(imports+"/files/1?board=chess&own-side=Us").
			Is(http.StatusOK, "1 result", "Us plays in every row", "set the column winner to “Not read”")
	})
}

func TestUnknownWordsAreAskedAbout(t *testing.T) {
	const rows = "p1,p2,result\nAna,Bia,2-1\nBia,Ana,<Even>\nAna,Caio,0-1\nCaio,Bia,1-0 (gestaakt)\n"
	webtest.EachClub(t, func(_ *testing.T, c webtest.Club) {
		admin := c.Enrol("boss", community.Admin)
		admin.Post(imports, webtest.Fields("board", "chess", "rows", rows)).Is(http.StatusOK, "2 results", "It is in 1 bad row").
			Holds(`value="&lt;Even&gt;=draw"`).Holds(`name="ignore-remarks"`)
		answered := imports + "/files/1?board=chess&replace3=%3CEven%3E%3Ddraw&ignore-remarks=on&date=2020-03-02"
		admin.Get(answered).Is(http.StatusOK, "4 results", "Bia drew with Ana on 2 Mar 2020").Holds(`=draw" selected`)
		admin.Post(answered, nil).At("/c/club/b/chess")
	})
}

func TestDatesWithoutAYearAskForIt(t *testing.T) {
	webtest.EachClub(t, func(_ *testing.T, c webtest.Club) {
		admin := c.Enrol("boss", community.Admin)
		admin.Upload(imports, webtest.Fields("board", "chess"), []byte("date,winner,loser\n30 Dec,Ana,Bia\n2 Jan,Bia,Ana\n")).
			Holds(`value="year=`)
		admin.Get(imports+"/files/1?board=chess&year=2020").Is(http.StatusOK, "30 Dec 2020", "2 Jan 2021")
		admin.Get(imports+"/files/1?board=chess&year=last").Is(http.StatusOK, "999")
	})
}

func TestUploadsAreFewShortLivedAndTheirCommunitysOwn(t *testing.T) {
	webtest.EachClub(t, func(_ *testing.T, c webtest.Club) {
		admin := c.Enrol("boss", community.Admin)
		admin.Upload(imports, nil, nil).Is(http.StatusUnprocessableEntity, "no rows of data")
		for range 4 {
			admin.Upload(imports, nil, []byte("winner,loser\nAna,Bia\n")).Is(http.StatusOK, "1 result", "picture")
		}
		admin.Get(imports + "/files/1").At(imports)
		c.Member(c.Community("rival"), "boss", community.Admin)
		admin.Get(strings.Replace(imports, "club", "rival", 1)+"/files/4").Is(http.StatusOK, "no longer here")
		c.Wait(25 * time.Hour)
		admin.Get(imports + "/files/4").At(imports)
	})
}

func TestPastedRowsAreAskedAboutImportedAndCorrected(t *testing.T) {
	const rows = "01/02/2020\tAna\tBia\t3\t1\r\n02/02/2020\tBia\tCaio\t0\t2\r\n03/02/2020\tCaio\tAna\t2\t1\r\n"
	webtest.EachClub(t, func(_ *testing.T, c webtest.Club) {
		admin := c.Enrol("boss", community.Admin)
		admin.Post(imports, webtest.Fields("rows", rows)).Is(http.StatusOK, "Pasted rows", "Day first").Holds(`value="date-order=dmy"`)
		admin.Get(imports+"/files/1?name=Chess&answer1=date-order%3Ddmy").Is(http.StatusOK, "already a board called")
		first := imports + "/files/1?name=Darts&date-order=dmy"
		admin.Get(first).Is(http.StatusOK, "Ana beat Bia 3–1 on 1 Feb 2020", "Line 1: 01/02/2020 · Ana · Bia · 3 · 1")
		admin.Post(first, nil).At("/c/club/b/darts")

		admin.Post(imports, webtest.Fields("board", "darts", "rows", strings.Replace(rows, "3\t1", "3\t4", 1)))
		second := imports + "/files/2?board=darts&date-order=dmy"
		admin.Get(second).Is(http.StatusOK, "Ana beat Bia 3–1 on 1 Feb 2020 → Bia beat Ana 4–3")
		admin.Post(second, nil).Is(http.StatusOK, "Nothing was stored")
		admin.Post(second, webtest.Fields("corrections", "apply")).At("/c/club/b/darts").Is(http.StatusOK, "was corrected")
		admin.Post(imports, webtest.Fields("board", "darts", "rows", "date,p1,p2,result\n2020-02-01,Bia,Ana,4-3")).
			Is(http.StatusOK, "changed: 0; missing: 2")
	})
}

func TestTeamsUnderPlayersNamesAreAskedAbout(t *testing.T) {
	const games = "Ana,Bia,Caio,Duda,Result\n1,1,2,2,2\n1,2,1,2,1\n0,1,2,0,2\n"
	webtest.EachClub(t, func(_ *testing.T, c webtest.Club) {
		admin := c.Enrol("boss", community.Admin)
		admin.Post(imports, webtest.Fields("name", "Futsal", "rows", games)).Is(http.StatusOK, "whose cells have their team").Holds("each=team")
		teams := imports + "/files/1?name=Futsal&each=team"
		admin.Get(teams).Is(http.StatusOK, "3 results", "Caio & Duda beat Ana & Bia", "Caio beat Bia")
		admin.Post(teams, nil).At("/c/club/b/futsal")
	})
}

func TestARowForEachPlayerIsAskedAboutAndGrowsByColumns(t *testing.T) {
	const weeks = "Name\tWeek 1\tWeek 2\nAna\t40\t12\nBia\t25\t31\n"
	webtest.EachClub(t, func(_ *testing.T, c webtest.Club) {
		admin := c.Enrol("boss", community.Admin)
		admin.Post(imports, webtest.Fields("name", "Hearts", "rows", weeks)).
			Is(http.StatusOK, "Each row is a player", "Ana beat Bia 40–25").Holds(`value="rows=players"`)
		lowest := imports + "/files/1?name=Hearts&rows=players&best=lowest"
		admin.Get(lowest).Is(http.StatusOK, "The lowest score wins.", "Bia beat Ana 25–40")
		admin.Post(lowest, nil).At("/c/club/b/hearts")

		admin.Post(imports, webtest.Fields("board", "hearts", "rows", "Name,Week 1,Week 2,Week 3\nAna,40,12,7\nBia,25,31,9"))
		admin.Get(imports+"/files/2?board=hearts&rows=players").Is(http.StatusOK, "1 result", "Ana beat Bia 7–9")
	})
}
