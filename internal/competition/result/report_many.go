package result

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
)

// The limits of ReportMany, which is one write.
const (
	MaxReports     = 100
	MaxReportSeats = MaxReports * maxBatchedSeats
)

// ReportMany approves and settles all of some results on one board, or none, and gives their receipts in the order sent.
// It is for those whose reports need no approval.
func (s *Service) ReportMany(ctx context.Context, by actor.Actor, ref board.Ref, drafts []Draft) ([]Receipt, error) {
	receipts, err := db.Write(ctx, s.db, func(tx *db.Tx) ([]Receipt, error) {
		boards, err := lockForMany(tx, by, ref, drafts)
		if err != nil {
			return nil, err
		}
		fresh, sentAs, err := checkMany(tx, boards, drafts)
		if err != nil {
			return nil, err
		}
		if len(fresh) > 0 {
			if err := resolveTags(tx, fresh); err != nil {
				return nil, err
			}
			if err := s.insertApproved(tx, fresh...); err != nil {
				return nil, err
			}
		}
		receipts := make([]Receipt, len(drafts))
		for i, draft := range drafts {
			if r := sentAs[i]; r != nil {
				receipts[i], err = receiptOf(tx, r.board.View, r.Result)
			} else {
				receipts[i], _, err = firstReceipt(tx, boards[0].View, draft)
			}
			if err != nil {
				return nil, err
			}
		}
		return receipts, nil
	})
	if err == nil {
		s.refreshIndex(ctx, receipts[len(receipts)-1])
	}
	return receipts, err
}

// lockForMany gives a version of the board for each draft.
func lockForMany(tx *db.Tx, by actor.Actor, ref board.Ref, drafts []Draft) ([]*board.Locked, error) {
	first, err := board.Lock(tx, by, ref, community.ApproveAny)
	if err != nil {
		return nil, err
	}
	seats := 0
	for _, draft := range drafts {
		seats += len(draft.Seats)
	}
	switch {
	case len(drafts) == 0 || len(drafts) > MaxReports || seats > MaxReportSeats:
		return nil, apperr.Invalid("batch_size").Int("Limit", MaxReports).Int("Seats", MaxReportSeats).At("results")
	case first.Type.Gallery():
		return nil, first.ErrWrongType()
	}
	others, err := board.LockEach(tx, slices.Repeat([]board.Request{{By: by, Ref: ref}}, len(drafts)-1), community.ApproveAny)
	if err == nil && slices.Contains(others, nil) { // the actor's rights or the community have changed just now
		err = db.ErrWait
	}
	return append([]*board.Locked{first}, others...), err
}

// checkMany makes results of the drafts that were not sent before, and lists them both in the order of play
// and by their place among the drafts.
func checkMany(tx *db.Tx, boards []*board.Locked, drafts []Draft) (fresh, sentAs []*settling, err error) {
	b, sent := boards[0], sentResults{}
	var mentions []community.Mention
	for _, draft := range drafts {
		sent.queue(tx, b.ID, draft)
		for _, seat := range draft.Seats {
			mentions = append(mentions, community.Mention{Community: b.Community, Who: seat.Who})
		}
	}
	active, err := community.FindActive(tx, mentions) // which flushes
	if err != nil {
		return nil, nil, err
	}
	find := func(who community.Who) (community.Member, error) {
		if m, found := active[community.Mention{Community: b.Community, Who: who}]; found {
			return m, nil
		}
		clear(active) // since this may rename one of them, or add a namesake
		return b.Access.FindOrAdd(tx, who)
	}
	var order []int
	for i, draft := range drafts {
		if sent.claim(b.ID, draft) {
			order = append(order, i)
		}
	}
	playedAt := func(i int) time.Time { return cmp.Or(drafts[i].PlayedAt, tx.Now()) }
	slices.SortStableFunc(order, func(i, j int) int { return playedAt(i).Compare(playedAt(j)) })
	sentAs = make([]*settling, len(drafts))
	for turn, i := range order {
		r := &settling{Result: newResult(tx, boards[turn]), board: boards[turn]}
		if len(drafts[i].Picture) > 0 {
			return nil, nil, InBatch(i, apperr.Invalid("batch_with_picture").At("picture"))
		}
		if err := checkDraft(r.board.View, r.Result, drafts[i], tx.Now(), find); err != nil {
			return nil, nil, InBatch(i, err)
		}
		fresh, sentAs[i] = append(fresh, r), r
	}
	return fresh, sentAs, nil
}

// InBatch has a refusal name the result that it is about, by its index, and passes on any other error.
func InBatch(index int, err error) error {
	refusal, refused := apperr.From(err)
	if !refused || refusal.Kind == apperr.KindUnavailable {
		return err
	}
	name := fmt.Sprintf("results[%d]", index)
	named := refusal.At(strings.TrimSuffix(name+"."+refusal.Field, "."))
	named.Message = i18n.M("result.in_batch").With("Result", name).Nest("Reason", refusal.Message)
	return named
}
