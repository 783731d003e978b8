package results_test

import (
	"net/http"
	"testing"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/web/urls"
	"github.com/placar/placar/internal/web/webtest"
	"github.com/placar/placar/test/apptest"
)

func TestACorrectionShowsFirstWhatWouldMove(t *testing.T) {
	webtest.EachClub(t, func(t *testing.T, c webtest.Club) {
		moderator := c.Enrol("Mod", community.Moderator)
		path := urls.Result(c.Record(c.Chess, "Ana > Bia").ID)
		c.Record(c.Chess, "Bia > Caio")
		table := c.Table(c.Chess)

		question := moderator.Post(path+"/cancel", webtest.Fields("preview", "on", "reason", webtest.Markup)).
			Is(http.StatusOK, "Nothing is changed yet", "Ana 1 → – 1516 → –", "Bia 2 → 1 1501 → 1516", "XP and balances Ana −").
			Lacks("<img/src")
		apptest.Equal(t, c.Table(c.Chess), table)
		moderator.Confirm(path+"/cancel", question).Is(http.StatusOK, "Cancelled", webtest.Markup).At(path)
		apptest.Equal(t, c.Table(c.Chess), "1 Bia 1516, 2 Caio 1484")
	})
}

func TestAnEditWithANewPictureShowsWhatWouldMoveToo(t *testing.T) {
	webtest.EachClub(t, func(t *testing.T, c webtest.Club) {
		moderator := c.Enrol("Mod", community.Moderator)
		path := urls.Result(c.Record(c.Chess, "Ana > Bia").ID)
		swapped := moderator.Get(path+"/edit").Filled("seats[0].place", "2", "seats[1].place", "1")
		question := moderator.Upload(path+"/edit", swapped, webtest.Picture(t, 0)).
			Is(http.StatusOK, "Nothing is changed yet", "Choose the picture again").Holds(`enctype="multipart/form-data"`)
		apptest.Equal(t, c.Table(c.Chess), "1 Ana 1516, 2 Bia 1484")
		moderator.Upload(path+"/edit", question.Filled(), webtest.Picture(t, 0)).At(path).Holds(path + "/picture")
		apptest.Equal(t, c.Table(c.Chess), "1 Bia 1516, 2 Ana 1484")
	})
}
