package result_test

import (
	"testing"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/rules/standing"
	. "github.com/placar/placar/test/apptest"
)

func TestARefereeReportsAndApprovesAnyResultAndNothingElse(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		ctx, ladder := t.Context(), s.Board("club/ladder", standing.Elo, board.Settings{Approval: board.ByModerator})
		referee, ana := s.Member("club", "Ref", community.Referee), s.Member("club", "Ana", community.Ordinary)
		s.Member("club", "Bia", community.Ordinary)

		recorded := Must(s.Results.Report(ctx, referee, ladder, Game("Ana > Bia")))(t)
		Equal(t, recorded.Status, result.Approved)
		pending := result.Decision{Result: Must(s.Results.Report(ctx, ana, ladder, Game("Ana > Bia")))(t).ID}
		Equal(t, len(Must(s.Inbox.List(ctx, referee, pagination.Request{}))(t).Items), 1)
		Refused(t, Err(s.Results.Reject(ctx, referee, pending)), "role_required")
		Equal(t, Must(s.Results.Approve(ctx, referee, pending))(t).Status, result.Approved)

		settled := result.Decision{Result: recorded.ID}
		for _, err := range []error{
			Err(s.Results.Cancel(ctx, referee, settled)),
			Err(s.Results.Delete(ctx, referee, settled)),
			Err(s.Results.Edit(ctx, referee, settled, Game("Bia > Ana"))),
			Err(s.Boards.SetRating(ctx, referee, ladder, community.Who{Name: "Ana"}, 2000, time.Time{})),
			Err(s.Communities.Add(ctx, referee, "club", community.Who{Name: "Guest"})),
		} {
			Refused(t, err, "role_required")
		}
		Refused(t, Err(s.Results.Report(ctx, referee, ladder, Game("Ana > Stranger"))), "member_unknown")
		Equal(t, s.Table(ladder), "1 Ana 1531, 2 Bia 1469")
	})
}
