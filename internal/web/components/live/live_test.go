package live_test

import (
	"bufio"
	"net/http"
	"strings"
	"testing"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/community/membership"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/rules/standing"
	"github.com/placar/placar/internal/web/request"
	"github.com/placar/placar/internal/web/webtest"
	. "github.com/placar/placar/test/apptest"
)

func TestAStreamEndsWithTheRightToSeeIt(t *testing.T) {
	for name, revoke := range map[string]func(*testing.T, *Site, actor.Actor) error{
		"a ban": func(t *testing.T, s *Site, ana actor.Actor) error {
			return Err(s.Memberships.Ban(t.Context(), s.Operator, "club", ana.Player, membership.BanOptions{}))
		},
		"a suspension": func(t *testing.T, s *Site, _ actor.Actor) error {
			return Err(s.Accounts.Suspend(t.Context(), s.Operator, "Ana", true))
		},
		"a new password": func(t *testing.T, s *Site, ana actor.Actor) error {
			return Err(s.Accounts.ChangePassword(t.Context(), ana, Password, auth.NewPassword{Password: Password}, auth.Client{}))
		},
		"a deletion": func(t *testing.T, s *Site, ana actor.Actor) error {
			return s.Deletions.Account(t.Context(), ana, Password)
		},
	} {
		t.Run(name, func(t *testing.T) {
			Each(t, func(t *testing.T, s *Site) {
				ref := s.Board("club/ladder", standing.Elo, board.Settings{})
				ana, session := s.SignUp("Ana", "")
				s.Member("club", "Ana", community.Ordinary)
				events := webtest.Serve(t, s) + "/c/club/b/ladder/events"
				visitor, member := listen(t, events, ""), listen(t, events, session)
				s.Record(ref, "Bia > Caio")
				Equal(t, []bool{visitor(), member()}, []bool{true, true})

				Must(s.Communities.Update(t.Context(), s.Operator, "club", func(c *community.Settings) { c.MembersOnly = true }))(t)
				s.Record(ref, "Bia > Caio")
				Equal(t, []bool{visitor(), member()}, []bool{false, true})

				member = listen(t, events, session)
				Check(t, revoke(t, s, ana))
				s.Record(ref, "Bia > Caio")
				Equal(t, member(), false)
			})
		})
	}
}

// listen opens a stream. Each call of ticks reports true at its next change, or false at its end.
func listen(t *testing.T, address, session string) (ticks func() bool) {
	t.Helper()
	httpRequest := Must(http.NewRequestWithContext(t.Context(), http.MethodGet, address, nil))(t)
	httpRequest.AddCookie(&http.Cookie{Name: request.SessionCookie, Value: session})
	response := Must(http.DefaultClient.Do(httpRequest))(t) //nolint:bodyclose // it is closed with the test
	t.Cleanup(func() { response.Body.Close() })
	Equal(t, response.StatusCode, http.StatusOK)
	lines := bufio.NewScanner(response.Body)
	return func() bool {
		for lines.Scan() {
			if strings.HasPrefix(lines.Text(), "data:") {
				return true
			}
		}
		return false
	}
}
