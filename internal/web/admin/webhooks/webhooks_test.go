package webhooks_test

import (
	"net/http"
	"testing"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/web/webtest"
)

// No runner of webhooks is started, so nothing is dialled.
func TestAWebhookIsAddedWatchedAndRemoved(t *testing.T) {
	const webhooks, address = "/c/club/admin/webhooks", "https://hooks.example/placar"
	webtest.EachClub(t, func(_ *testing.T, c webtest.Club) {
		admin := c.Enrol("boss", community.Admin)
		admin.Post(webhooks, webtest.Fields("url", "http://localhost/", "events", "result.approved")).
			Is(http.StatusUnprocessableEntity, "is private")
		admin.Post(webhooks, webtest.Fields("url", address)).Is(http.StatusUnprocessableEntity).Holds(address)
		admin.Post(webhooks, webtest.Fields("url", address, "events", "result.approved")).
			Is(http.StatusOK, "not shown again").Holds("whsec_")

		c.Record(c.Chess, "<b>Ana</b> > Bia")
		admin.Post(webhooks+"/1/ping", nil).Is(http.StatusOK, "on its way", "ping", "Waiting", "Bia").
			Lacks("whsec_").Lacks("<b>Ana").Lacks("level.gained")
		admin.Post(webhooks+"/1/remove", nil).At(webhooks).Lacks(address)
	})
}
