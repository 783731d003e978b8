package importer

import (
	"context"
	"errors"
	"slices"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/competition/tag"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/data/importer/sheet"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/platform/progress"
	"github.com/placar/placar/internal/platform/terms"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/rules/standing"
)

// A staging is an import on its way into the database. Nobody sees any of it until publish.
type staging struct {
	*plan
	request Request
	record  Import
	// makesCommunity and makesBoard say which of them are hidden meanwhile.
	makesCommunity, makesBoard bool

	players map[id.Player]bool
	ids     []id.Result
	edition *board.Edition
}

// planToStore refuses a plan whose corrections are not confirmed.
func (s *Service) planToStore(ctx context.Context, by actor.Actor, r Request, file *sheet.Sheet) (*plan, error) {
	if err := s.finishAbandoned(ctx, by, r.Board.Community); err != nil {
		return nil, err
	}
	p, err := db.Read(ctx, s.db, func(tx *db.Tx) (*plan, error) { return newPlan(tx, by, r, file) })
	if err != nil {
		return nil, err
	}
	return p, p.requireConfirmed(r)
}

// store carries a plan out. It plans again if something that the plan rests on has changed.
func (s *Service) store(ctx context.Context, by actor.Actor, r Request, p *plan) (out Outcome, err error) {
	var corrected *plan
	for attempt := 1; ; attempt++ {
		if out, err = s.carryOut(ctx, p, r); p.corrected {
			corrected, r.Terms = p, terms.Unseen
		}
		if !errors.Is(err, board.ErrOutdated) {
			break
		}
		if err = db.ErrBusy; attempt == maxAttempts {
			break
		}
		if p, err = s.planToStore(ctx, by, r, p.file); err != nil {
			break
		}
	}
	switch {
	case err != nil && corrected != nil:
		return Outcome{}, errOnlyCorrected(err)
	case err != nil:
		return Outcome{}, err
	case corrected != nil:
		out.Corrections, out.Repeated = corrected.Corrections, corrected.Repeated
	}
	if p.hasBoard() {
		out.Top = s.top(ctx, by, r.Board, p.season())
	}
	return out, nil
}

// carryOut makes the corrections only once the new rows are staged, so that a failure in that long part changes nothing.
func (s *Service) carryOut(ctx context.Context, p *plan, r Request) (Outcome, error) {
	if p.Total() == 0 {
		return db.Write(ctx, s.db, func(tx *db.Tx) (Outcome, error) {
			if err := s.correct(tx, p, r.Corrections); err != nil {
				return Outcome{}, err
			}
			return p.Outcome, p.makeEmpty(tx, r)
		})
	}
	st, err := db.Chunk(ctx, s.db, func(tx *db.Tx) (*staging, error) { return begin(tx, *p, r) })
	if err != nil {
		return Outcome{}, err
	}
	var out Outcome
	if err = st.write(ctx, s.db); err == nil && len(p.confirmed(r.Corrections)) > 0 {
		ctx = context.WithoutCancel(ctx) // stopping now could leave half
		err = db.Do(db.WithoutOnce(ctx), s.db, func(tx *db.Tx) error { return s.correct(tx, p, r.Corrections) })
		p.corrected = err == nil
	}
	if err == nil {
		out, err = db.Write(ctx, s.db, st.publish)
	}
	if err == nil {
		return out, nil
	}
	if st.edition != nil {
		_ = db.Do(db.WithoutOnce(context.WithoutCancel(ctx)), s.db, st.edition.Discard) // or else the sweep finds it abandoned
	}
	// This leaves alone an import that was published. If it fails, the job does the same.
	_ = s.clearUp(context.WithoutCancel(ctx), st.record.ID)
	return out, err
}

// makeEmpty makes the community and the board for a file that adds nothing.
func (p *plan) makeEmpty(tx *db.Tx, r Request) (err error) {
	c := p.access.Community
	if c.ID == 0 {
		if c, err = community.Create(tx, p.access.Actor, c.Slug, c.Settings); err != nil {
			return outdatedIfTaken(err)
		}
	}
	if p.hasBoard() && p.board.ID == 0 {
		if _, err := board.Create(tx, p.access.Actor, r.Board, p.board.Type, p.board.Details); err != nil {
			return outdatedIfTaken(err)
		}
	}
	return deleteUpload(tx, c.ID, r.Upload)
}

// top is for an import that is stored, which a failure to read must not put in doubt.
func (s *Service) top(ctx context.Context, by actor.Actor, ref board.Ref, season int) board.Standings {
	query := board.Query{Ranking: board.Ranking{Season: season}, Page: pagination.Request{Limit: topRows}}
	top, _ := s.boards.Standings(ctx, by, ref, query)
	top.Slug = ref.Board
	return top
}

// begin makes whatever is missing, hidden, and records that the import is under way.
func begin(tx *db.Tx, p plan, r Request) (_ *staging, err error) {
	st := &staging{plan: &p, request: r, makesCommunity: p.access.ID == 0, makesBoard: p.hasBoard() && p.board.ID == 0}
	if st.makesCommunity {
		if p.access.Community, err = community.Create(tx, p.access.Actor, p.access.Slug, p.access.Settings); err != nil {
			return nil, outdatedIfTaken(err)
		}
		err = community.Hide(tx, p.access.ID)
	} else {
		err = takeTurn(tx, p.access.ID, p.basis)
	}
	if err != nil {
		return nil, err
	}
	if p.board.Access = p.access; st.makesBoard {
		if p.board, err = board.CreateHidden(tx, p.board); err != nil {
			return nil, outdatedIfTaken(err)
		}
	}
	st.record = Import{FileName: text.Quote(r.FileName), At: p.now, Added: p.Added, board: p.board.ID, by: p.access.Actor.Sign()}
	if len(p.entries) > 0 {
		arrivals, err := board.ReserveHidden(tx, p.board.ID, len(p.entries))
		if err != nil {
			return nil, err
		}
		st.record.firstArrival = arrivals.First
	}
	return st, st.record.insert(tx, p.access.ID)
}

func outdatedIfTaken(err error) error {
	if apperr.Code(err) == "slug_taken" {
		return board.ErrOutdated
	}
	return err
}

func (st *staging) write(ctx context.Context, d *db.DB) error {

	if err := stageEach(ctx, d, st, st.roster.newcomers, rowsPerNewcomer, func(tx *db.Tx, some []newcomer) error {
		return addHidden(tx, st.access, some)
	}); err != nil {
		return err
	}
	var err error
	if st.players, err = st.roster.players(); err != nil {
		return err
	}
	if err := stageEach(ctx, d, st, st.openings, 1, st.stageOpenings); err != nil || len(st.entries) == 0 {
		return err
	}
	resolve := func(tx *db.Tx, some []tag.Tag) error { return tag.Resolve(tx, st.access.ID, some) }
	if err := stageEach(ctx, d, st, st.tags.all, rowsPerTag, resolve); err != nil {
		return err
	}
	if err := st.reserveIDs(ctx, d); err != nil {
		return err
	}
	st.edition, err = db.Chunk(ctx, d, func(tx *db.Tx) (*board.Edition, error) {
		return board.StartEdition(tx, st.board.Board, st.source(st.record.firstArrival, st.ids))
	})
	if err != nil {
		return err
	}
	st.edition.Store = st.storeResults
	st.edition.EachChunk = func(tx *db.Tx) error { return st.record.touch(tx, staged) }
	if err := st.edition.Write(ctx, d); err != nil || len(st.entries) < db.AnalyzeFrom {
		return err
	}
	return db.DoChunk(ctx, d, func(tx *db.Tx) error {
		return tx.Analyze("results, seats, settlements, history, standings, members, players")
	})
}

// stageEach is db.EachChunk, without progress, for as long as the import is under way.
func stageEach[T any](ctx context.Context, d *db.DB, st *staging, rows []T, weight int, store func(*db.Tx, []T) error) error {
	return db.EachChunk(progress.Without(ctx), d, rows, weight, func(tx *db.Tx, some []T) error {
		if err := st.record.touch(tx, staged); err != nil {
			return err
		}
		return store(tx, some)
	})
}

// reserveIDs gives each entry one, so that the results keep their order whatever is reported meanwhile.
func (st *staging) reserveIDs(ctx context.Context, d *db.DB) error {
	if st.Results == 0 {
		return nil
	}
	const idsPerChunk = 50_000
	st.ids = make([]id.Result, len(st.entries))
	runs := slices.Collect(slices.Chunk(st.ids, idsPerChunk))
	return stageEach(ctx, d, st, runs, d.ChunkRows(), func(tx *db.Tx, one [][]id.Result) error {
		reserved, err := db.ReserveIDs[id.Result](tx, "results", len(one[0]))
		copy(one[0], reserved)
		return err
	})
}

// storeResults is the edition's Store.
func (st *staging) storeResults(tx *db.Tx, first int, steps [][]standing.Step, again bool) error {
	var results []result.Past
	var resultSteps [][]standing.Step
	for n := range steps {
		if st.entries[first+n].rating {
			continue
		}
		r, err := st.result(first+n, st.record.firstArrival, st.ids)
		if err != nil {
			return err
		}
		results, resultSteps = append(results, r), append(resultSteps, steps[n])
	}
	if !again {
		if err := result.StorePast(tx, st.record.ID, results); err != nil {
			return err
		}
	}
	return result.SettlePast(tx, st.board, results, resultSteps, again)
}
