package admin_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/rules/match"
	"github.com/placar/placar/internal/rules/score"
	"github.com/placar/placar/internal/rules/standing"
	"github.com/placar/placar/internal/web/urls"
	"github.com/placar/placar/internal/web/webtest"
	. "github.com/placar/placar/test/apptest"
)

func TestAGameIsSetUpAndModeratedOnTheSite(t *testing.T) {
	webtest.EachClub(t, func(t *testing.T, c webtest.Club) {
		admin, moderator := c.Enrol("Olga", community.Admin), c.Enrol("Mod", community.Moderator)
		laps := c.Board("club/laps", standing.Time, board.Settings{})
		const area = "/c/club/admin"
		settings := area + "/boards/b/laps/settings"
		admin.Get(settings).Lacks("Reports from devices")
		admin.Submit(area+"/keys/public", "name", "Racer", "origins", "racer.example").Is(http.StatusUnprocessableEntity, "not the address")
		admin.Submit(area+"/keys/public", "name", "Racer", "origins", "https://racer.example/\r\n").Holds("placar_public_")
		admin.Submit(area+"/keys/1/origins", "origins", "https://a.example, https://b.example").Is(http.StatusOK, "https://b.example")
		admin.Submit(settings, "settings.devices.at_once", "on", "settings.devices.min_score", "1:05").Is(http.StatusOK).Holds(`value="1:05`)

		device := c.Device("club", "Rude")
		lap := func(seconds score.Score) result.Receipt {
			draft := result.Draft{Seats: []result.DraftSeat{{Claim: match.Claim{Score: new(seconds * score.One)}}}}
			return Must(c.Results.Report(t.Context(), device, laps, draft))(t)
		}
		moderator.Get(urls.Result(lap(65).ID)).Is(http.StatusOK, "own device vouches")
		Equal(t, lap(64).Status, result.Pending)
		moderator.Get("/inbox").Is(http.StatusOK, "Rude reported")
		member := fmt.Sprint(area, "/members/", device.Player)
		moderator.Get(area + "/members").Holds(member + "/nickname")
		moderator.Submit(member+"/nickname", "nickname", "Polite").Is(http.StatusOK, "now called Polite")

		Must(c.Communities.Add(t.Context(), c.Operator, "club", community.Who{ExternalID: "7", DisplayName: "Seven"}))(t)
		moderator.Submit(member+"/external-id", "external_id", "7").Is(http.StatusConflict, "The guest Seven", "Merge that guest")
		moderator.Submit(member+"/external-id", "external_id", "7", "merge_guest", "on").Is(http.StatusOK).Holds(`value="7"`)

		code := func(of actor.Actor) string { return Must(c.Accounts.NewDeviceCode(t.Context(), of))(t).Code }
		player := c.Visitor()
		player.Submit(auth.DeviceCodePath, "code", "wrong").Is(http.StatusNotFound, "That code is wrong")
		offer := player.Submit(auth.DeviceCodePath, "code", code(device)).Is(http.StatusOK, "the code of Polite")
		player.Post(auth.DeviceCodePath, offer.Filled("email", "p@example.com", "password", "short")).Is(http.StatusUnprocessableEntity)
		for range 2 { // a double tap
			player.Post(auth.DeviceCodePath, offer.Filled("email", "p@example.com", "password", Password)).Is(http.StatusOK, "Polite")
		}
		offer = player.Submit(auth.DeviceCodePath, "code", code(c.Device("club", "Second"))).Is(http.StatusOK, "reports as Polite")
		player.Post(auth.DeviceCodePath, offer.Filled()).Is(http.StatusOK, "now in your account")
		Equal(t, c.Count(`SELECT COUNT(*) FROM devices WHERE player_id = $1`, device.Player), 2)

		own, next := actor.Actor{Player: device.Player}, auth.NewPassword{Password: "quite another one"}
		Must(c.Accounts.ChangePassword(t.Context(), own, Password, next, auth.Client{}))(t)
		Equal(t, c.Count(`SELECT COUNT(*) FROM devices`), 0)
	})
}
