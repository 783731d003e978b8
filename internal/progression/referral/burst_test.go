package referral_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/rules/leveling"
	"github.com/placar/placar/internal/rules/standing"
	. "github.com/placar/placar/test/apptest"
)

// joinAndPlay has someone sign up by Ana's link, and lose a real match.
func joinAndPlay(t *testing.T, s *Site, nickname, network, email string) result.Receipt {
	t.Helper()
	draft := auth.AccountDraft{Nickname: nickname, Email: email, Password: Password, InvitedBy: "Ana"}
	Must(s.Accounts.SignUp(t.Context(), draft, auth.Client{Address: network}))(t)
	s.Member("club", nickname, community.Ordinary)
	return s.Record(board.Ref{Community: "club", Board: "ladder"}, "Guest > "+nickname)
}

func TestABurstFromOneNetworkIsPaidOverDaysAndDelaysNoOtherFriend(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		s.Board("club/ladder", standing.Elo, board.Settings{})
		s.Player("Ana")
		var last result.Receipt
		for n := range 12 {
			last = joinAndPlay(t, s, fmt.Sprint("alt", n), "one network", fmt.Sprintf("alt%d@example.com", n))
		}
		Equal(t, s.XP("Ana"), 5*200)
		joinAndPlay(t, s, "Friend", "another network", "friend@example.com")
		Equal(t, []leveling.XP{s.XP("Ana"), paid(t, s, "Friend"), paid(t, s, "alt5")}, []leveling.XP{6 * 200, 200, 0})

		Must(s.Results.Cancel(t.Context(), s.Operator, result.Decision{Result: last.ID}))(t)
		for _, step := range []struct {
			wait time.Duration
			paid leveling.XP
		}{{23 * time.Hour, 6}, {2 * time.Hour, 11}, {25 * time.Hour, 12}, {25 * time.Hour, 12}} {
			s.Wait(step.wait)
			Equal(t, s.XP("Ana"), step.paid*200)
		}
		Equal(t, []leveling.XP{paid(t, s, "alt10"), paid(t, s, "alt11")}, []leveling.XP{200, 0})
	})
}

func TestSpellingsOfOneMailboxAreOneBurst(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		s.Board("club/ladder", standing.Elo, board.Settings{})
		s.Player("Ana")
		for n, email := range []string{"farm@gmail.com", "Farm+1@gmail.com", "f.arm@gmail.com", "farm@googlemail.com"} {
			joinAndPlay(t, s, fmt.Sprint("alt", n), fmt.Sprint("network ", n), email)
		}
		Equal(t, s.XP("Ana"), 2*200)
	})
}
