package result

import (
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
)

// maxBatchedSeats keeps a batch short, since a payout looks at every pair of opponents.
const maxBatchedSeats = 12

// A report is a call of Report that may share its write with others.
type report struct {
	board.Request
	draft Draft
}

type reportCall = db.Call[report, Receipt]

// reportBatch is ReportInTx for the reports that are waiting, as far as they are of the usual kind: approved
// at once, among active members, and later than all of their board's history. It leaves the others to run
// alone, since they are refused, or store more, or may start a long replay.
func (s *Service) reportBatch(tx *db.Tx, calls []*reportCall) error {
	batch, err := loadReports(tx, calls)
	if err != nil {
		return err
	}
	var all []*settling
	var callers []*reportCall
	for i, call := range calls {
		r := batch.check(tx, batch.boards[i], call.Input.draft)
		if r == nil {
			continue
		}
		switch latest, err := batch.comesLast(tx, r); {
		case err != nil:
			return err
		case latest:
			all, callers = append(all, r), append(callers, call)
		}
	}
	if len(all) == 0 {
		return nil
	}
	if err := resolveTags(tx, all); err != nil {
		return err
	}
	if err := s.insertApproved(tx, all...); err != nil {
		return err
	}
	for i, r := range all {
		receipt, err := receiptOf(tx, r.board.View, r.Result)
		if err != nil {
			return err
		}
		callers[i].Answer(receipt)
	}
	return nil
}

// loadedReports is what it takes to check the reports of a batch.
type loadedReports struct {
	// boards holds each report's, or nil if it is not to be settled at once.
	boards  []*board.Locked
	members map[community.Mention]community.Member
	// lastPlayed is when the latest report that was taken for each board was played.
	lastPlayed map[id.Board]time.Time
	sent       sentResults
}

func loadReports(tx *db.Tx, calls []*reportCall) (loadedReports, error) {
	requests := make([]board.Request, len(calls))
	for i, call := range calls {
		requests[i] = call.Input.Request
	}
	boards, err := board.LockEach(tx, requests, community.Play)
	if err != nil {
		return loadedReports{}, err
	}
	var mentions []community.Mention
	sent := sentResults{}
	for i, b := range boards {
		if b == nil || !approvesAtOnce(b) || b.Type.Gallery() {
			boards[i] = nil
			continue
		}
		sent.queue(tx, b.ID, calls[i].Input.draft)
		for _, seat := range calls[i].Input.draft.Seats {
			mentions = append(mentions, community.Mention{Community: b.Community, Who: seat.Who})
		}
	}
	members, err := community.FindActive(tx, mentions) // which flushes
	return loadedReports{boards, members, map[id.Board]time.Time{}, sent}, err
}

// check makes a draft into a result, or gives nil.
func (l loadedReports) check(tx *db.Tx, b *board.Locked, draft Draft) *settling {
	if b == nil || !l.sent.claim(b.ID, draft) {
		return nil
	}
	r := newResult(tx, b)
	err := checkDraft(b.View, r, draft, tx.Now(), func(who community.Who) (community.Member, error) {
		m, found := l.members[community.Mention{Community: b.Community, Who: who}]
		if !found {
			return m, community.ErrNotAMember
		}
		return m, nil
	})
	if err != nil {
		return nil
	}
	return &settling{Result: r, board: b}
}

// comesLast reports whether nothing on a result's board was played after it. If so, later results must follow it.
func (l loadedReports) comesLast(tx *db.Tx, r *settling) (bool, error) {
	last, taken := l.lastPlayed[r.BoardID]
	if r.At.Before(last) {
		return false, nil
	}
	if !taken && r.At.Before(tx.Now()) {
		if followed, err := r.board.HasHistoryFrom(tx, r.Moment); followed || err != nil {
			return false, err
		}
	}
	l.lastPlayed[r.BoardID] = r.At
	return true, nil
}
