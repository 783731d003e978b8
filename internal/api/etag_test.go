package api_test

import (
	"net/http"
	"testing"

	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/rules/standing"
	. "github.com/placar/placar/test/apptest"
)

func TestAnUnchangedBoardIsNotSentAgainAndNeverToWhoLostTheRight(t *testing.T) {
	each(t, func(t *testing.T, c *apiClient) {
		otherServer := Open(t, c.Location, c.Clock)
		chess := c.Board("club/chess", standing.Elo, board.Settings{})
		c.Record(chess, "Ana > Bia")
		key := Must(c.Keys.Create(t.Context(), c.Operator, auth.KeyDraft{Name: "Overlay", Community: "club"}))(t)
		ask := func(token, tag string) (status int, newTag string) {
			request := Must(http.NewRequestWithContext(t.Context(), http.MethodGet, c.url+"/communities/club/boards/chess/standings", nil))(t)
			request.Header.Set("If-None-Match", tag)
			if token != "" {
				request.Header.Set("Authorization", "Bearer "+token)
			}
			response, err := http.DefaultClient.Do(request)
			Check(t, err)
			defer response.Body.Close()
			return response.StatusCode, response.Header.Get("ETag")
		}
		expect := func(token, tag string, want int) string {
			t.Helper()
			status, newTag := ask(token, tag)
			Equal(t, status, want)
			return newTag
		}

		first := expect(key.Secret, "", http.StatusOK)
		Equal(t, expect(key.Secret, first, http.StatusNotModified), first)
		expect("", `"other", W/`+first, http.StatusNotModified)

		Must(otherServer.Results.Report(t.Context(), c.Operator, chess, Game("Bia > Ana")))(t)
		second := expect(key.Secret, first, http.StatusOK)
		expect("", second, http.StatusNotModified)

		otherServer.Tamper(`UPDATE communities SET members_only = TRUE`)
		expect("", second, http.StatusUnauthorized)
		expect(key.Secret, second, http.StatusNotModified)

		Check(t, otherServer.Keys.Revoke(t.Context(), c.Operator, "club", key.ID))
		expect(key.Secret, second, http.StatusUnauthorized)
	})
}
