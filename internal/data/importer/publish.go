package importer

import (
	"strconv"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/community/task"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/discord/guildsync"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
)

// publish shows all that was staged. It asks again for whatever may have changed since the plan.
func (st *staging) publish(tx *db.Tx) (Outcome, error) {
	a, err := st.showCommunity(tx)
	if err != nil {
		return Outcome{}, err
	}
	if err := st.record.touch(tx, staged); err != nil {
		return Outcome{}, err
	}
	if err := requireUnchanged(tx, a.ID, st.players); err != nil {
		return Outcome{}, err
	}
	if st.hasBoard() {
		if err := st.showBoard(tx, a); err != nil {
			return Outcome{}, err
		}
	}
	if err := deleteUpload(tx, a.ID, st.request.Upload); err != nil {
		return Outcome{}, err
	}
	out := st.Outcome

	out.ID = st.record.ID
	if err := st.record.setStage(tx, finished); err != nil {
		return out, err
	}
	if err := a.Log(tx, st.event()); err != nil {
		return out, err
	}
	if st.Ratings+st.XP+st.Balances > 0 { // whose rows may name Discord accounts
		if err := guildsync.SweepSoon(tx, a.Community); err != nil {
			return out, err
		}
	}
	return out, FinishTask.Start(tx, a, &finishing{Import: st.record.ID, Returning: st.roster.returning})
}

// showCommunity also locks it, with its boards.
func (st *staging) showCommunity(tx *db.Tx) (a community.Access, err error) {
	if st.makesCommunity {
		if err := community.Show(tx, st.access.ID, st.access.Slug); err != nil {
			return a, outdatedIfTaken(err)
		}
	}
	if a, err = community.Authorize(tx, st.access.Actor, st.access.Slug, community.ManageBoards); err != nil {
		return a, err
	}
	if err := allow(a, st.XP, st.Balances); err != nil {
		return a, err
	}
	_, err = board.LockAll(tx, a)
	return a, err
}

func (st *staging) showBoard(tx *db.Tx, a community.Access) error {
	if st.makesBoard {
		if _, err := board.Show(tx, board.View{Board: st.board.Board, Access: a}); err != nil {
			return err
		}
	}
	if st.edition == nil {
		return nil
	}
	if err := st.edition.CatchUp(tx); err != nil {
		return err
	}
	b, err := board.LockByID(tx, a.Actor, st.board.ID, community.ManageBoards)
	if err != nil {
		return err
	}
	if err := b.RequireOpen(); err != nil {
		return err
	}
	if err := board.SetHidden(tx, b.ID, board.Arrivals{}); err != nil {
		return err
	}
	return st.edition.Publish(tx, b, i18n.M("rating.cause.import"))
}

func (st *staging) event() community.Event {
	if st.hasBoard() {
		return community.Event{Action: "imported", Board: st.board.ID, Detail: strconv.Itoa(st.Total())}
	}
	return community.Event{Action: "imported_holdings", Detail: strconv.Itoa(st.Total())}
}

// FinishTask shows the members that an import has brought, and gives them their XP and balances.
var FinishTask = task.NewKind[finishing]("import.finish")

type finishing struct {
	Import    id.Import
	Returning []community.Who
	Openings  openingCursor
}

func (t *finishing) Step(tx *db.Tx, a community.Access) (bool, error) {
	if more, err := community.ShowHiddenMembers(tx, a.ID); more || err != nil {
		return false, err
	}
	if len(t.Returning) > 0 {
		_, err := a.FindOrAdd(tx, t.Returning[0])
		if _, refused := apperr.From(err); refused {
			err = nil // they stay as they are
		}
		t.Returning = t.Returning[1:]
		return false, err
	}
	return t.Openings.each(tx, t.Import, func(o opening) error { return o.open(tx, a, t.Import) })
}
