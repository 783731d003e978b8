package exports_test

import (
	"net/http"
	"testing"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/web/webtest"
	. "github.com/placar/placar/test/apptest"
)

func TestACommunityIsDownloadedAndUploadedAgain(t *testing.T) {
	const arrivals = "/operator/communities/import"
	webtest.EachClub(t, func(t *testing.T, c webtest.Club) {
		admin := c.Enrol("boss", community.Admin)
		c.Record(c.Chess, "=Ana > Bia")
		standings := c.Visitor().Get("/c/club/b/chess/standings/export").Holds("1,'=Ana,1516")
		file := []byte(admin.Get("/c/club/admin/export/archive").Body)

		Check(t, c.Accounts.Appoint(t.Context(), c.Operator, "boss"))
		admin.Upload(arrivals, nil, file).Is(http.StatusConflict, "club")
		admin.Upload(arrivals, webtest.Fields("slug", "copy"), file[:len(file)/2]).Is(http.StatusBadRequest, "The file is incomplete")
		admin.Upload(arrivals, webtest.Fields("slug", "copy"), file).Is(http.StatusOK, "was imported as copy")
		Equal(t, c.Visitor().Get("/c/copy/b/chess/standings/export").Body, standings.Body)
	})
}
