package importer

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/competition/tag"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/data/importer/sheet"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/match"
	"github.com/placar/placar/internal/rules/standing"
)

// A plan is a file as it was checked against one snapshot. A community or a board that is to be made has no ID.
type plan struct {
	Outcome
	file   *sheet.Sheet
	now    time.Time
	access community.Access
	board  board.View
	// basis changes with every import into the community, and every undoing.
	basis basis

	roster *roster
	tags   tagValues
	// entries are in the order of history.
	entries  []entry
	openings []opening
	// corrections has the edits, and then the cancellations.
	corrections []result.Correction
	// corrected says that they have been made.
	corrected bool
}

// An entry is a result or a rating that is to be added. There may be millions, so it only points at its row.
type entry struct {
	fingerprint int64
	row         int32
	rating      bool
}

// playedAt is an entry's time in history.
func (p *plan) playedAt(e entry) time.Time {
	var written time.Time
	if e.rating {
		written = cmp.Or(p.file.Ratings[e.row].At, board.StartingRatingDate())
	} else {
		written = p.file.Rows.PlayedAt(int(e.row))
	}
	at, _ := board.PastDate("", written, p.now) // its row has been checked
	return at.UTC().Truncate(time.Millisecond)
}

func (p *plan) hasBoard() bool { return p.board.Slug != "" }

// newPlan checks every row, so that all bad ones are reported at once.
func newPlan(tx *db.Tx, by actor.Actor, r Request, file *sheet.Sheet) (_ *plan, err error) {
	p := &plan{file: file, now: tx.Now(), Outcome: Outcome{
		Reading: file.Reading, Columns: file.Columns, Warnings: similarNames(file),
		Unplayed: file.Unplayed, Skipped: slices.Clone(file.Problems), UnknownWords: file.UnknownWords,
	}}
	if p.access, p.board, err = r.target(tx, by, file); err != nil {
		return nil, err
	}
	if p.basis, err = basisOf(tx, p.access.ID); err != nil {
		return nil, err
	}
	p.roster, p.tags = newRoster(p.access), tagValues{index: map[tag.Key]int{}}
	addResults := func(tx *db.Tx) error { return p.addResults(tx, r.Corrections) }
	for _, check := range []func(*db.Tx) error{p.addRatings, addResults, p.addHoldings} {
		if err := check(tx); err != nil {
			return nil, err
		}
	}
	slices.SortStableFunc(p.Skipped, func(a, b sheet.Problem) int { return cmp.Compare(a.Line, b.Line) })
	if len(p.Skipped) > 0 && !r.SkipBadRows {
		return nil, &BadRowsError{p.Skipped, file}
	}
	slices.SortStableFunc(p.entries, func(a, b entry) int { return p.playedAt(a).Compare(p.playedAt(b)) })
	if p.Total() > 0 {
		p.Guests = p.roster.guests()
	}
	if p.Guests > 0 && p.access.DiscordServer != "" {
		p.Warnings = append(p.Warnings, i18n.M("import.guests_in_server").Count(p.Guests))
	}
	p.Games, err = p.firstGames()
	return p, err
}

// season is that of the latest entry, or zero for the present one.
func (p *plan) season() int {
	for _, s := range p.board.Seasons() {
		if len(p.entries) > 0 && p.playedAt(p.entries[len(p.entries)-1]).Before(s.End) && !s.End.IsZero() && p.Results > 0 {
			return s.Number
		}
	}
	return 0
}

// target finds or plans the community and the board. It gives no board for a file that needs none.
func (r Request) target(tx *db.Tx, by actor.Actor, file *sheet.Sheet) (a community.Access, b board.View, err error) {
	slug := r.Board.Community
	if a, err = community.Authorize(tx, by, slug, community.ManageBoards); errors.Is(err, community.ErrUnknown) {
		a, err = community.Plan(tx, by, slug, community.Settings{Name: titled(slug)})
	}
	if err != nil {
		return a, b, err
	}
	if err := allow(a, len(file.XP), len(file.Balances)); err != nil || file.Rows.Len()+len(file.Ratings)+file.Unplayed == 0 {
		return a, b, err
	}
	if r.Board.Board == "" {
		return a, b, &sheet.Question{Cause: apperr.Invalid("import_board_missing").At("board"), Answers: sheet.OneOf("board", "games")}
	}
	b, err = board.Open(tx, by, r.Board, community.ManageBoards)
	if err == nil && r.NewBoard {
		return a, b, apperr.Conflict("import_board_taken").At("name").With("Board", b.Name)
	}
	if errors.Is(err, board.ErrUnknown) || errors.Is(err, community.ErrUnknown) {
		details := board.Details{Name: cmp.Or(r.BoardName, titled(r.Board.Board))}
		details.Settings.Best = board.Best(r.Options.Best)
		b, err = board.Plan(tx, a, r.Board.Board, cmp.Or(r.Type, standing.Elo), details)
	}
	return a, b, cmp.Or(err, b.RequireOpen())
}

func (p *plan) addResults(tx *db.Tx, how Correcting) error {
	if p.file.Rows.Len() == 0 {
		return nil
	}
	c, err := p.compare(tx, how)
	if err != nil {
		return err
	}
	p.Repeated -= len(c.changed)
	find := func(who community.Who) (community.Member, error) { return p.roster.find(tx, who) }
	p.entries = slices.Grow(p.entries, p.file.Rows.Len())
	for i, fingerprint := range c.prints {
		if c.resultOf[i] >= 0 {
			p.Repeated++
			continue
		}
		r, err := result.NewPast(p.board.Board, draftOf(p.file.Rows.At(i)), p.now, find)
		if err == nil {
			p.Results++
			p.tags.note(r.TagSets())
			p.entries = append(p.entries, entry{fingerprint: fingerprint, row: int32(i)})
		}
		if err := p.skip(p.file.Rows.Line(i), err); err != nil {
			return err
		}
	}
	return p.noteCorrections(c, how)
}

func draftOf(row sheet.Row) result.Draft {
	draft := result.Draft{
		PlayedAt: row.PlayedAt, Neutral: row.Neutral, Note: row.Note, Tags: row.Tags,
		Sets: row.Ending.Sets, ShootOut: row.Ending.ShootOut, Seats: make([]result.DraftSeat, len(row.Seats)),
	}
	for i, seat := range row.Seats {
		draft.Seats[i] = result.DraftSeat{
			Who:        community.Who{Name: seat.Name},
			Claim:      match.Claim{Team: seat.Team, Place: seat.Place, Score: seat.Score, Forfeited: seat.Forfeited},
			Monopolies: seat.Monopolies, Eliminated: seat.Eliminated, Tags: seat.Tags,
		}
	}
	return draft
}

func (p *plan) addRatings(tx *db.Tx) error {
	if len(p.file.Ratings) > 0 && !p.board.Type.Rated() {
		return p.board.ErrWrongType()
	}
	for i, row := range p.file.Ratings {
		if err := p.skip(row.Line, p.addRating(tx, i)); err != nil {
			return err
		}
	}
	return nil
}

// addRating takes an undated rating as a starting one.
func (p *plan) addRating(tx *db.Tx, i int) error {
	row := p.file.Ratings[i]
	at, err := p.board.CheckCorrection(row.Rating, cmp.Or(row.At, board.StartingRatingDate()), p.now)
	if err != nil {
		return err
	}
	m, err := p.roster.find(tx, whoIs(row.Holder))
	if err != nil {
		return err
	}
	repeated, err := p.board.HasCorrection(tx, board.Correction{Moment: standing.Moment{At: at}, Player: m.Person, Rating: row.Rating})
	if repeated {
		p.Repeated++
	} else {
		p.Ratings++
		p.entries = append(p.entries, entry{row: int32(i), rating: true})
	}
	return err
}

// skip notes a row's refusal. Other errors end the import.
func (o *Outcome) skip(line int, err error) error {
	if refusal, ok := apperr.From(err); ok {
		o.Skipped = append(o.Skipped, sheet.Problem{Line: line, Cause: refusal})
		return nil
	}
	return err
}

// source gives the entries arrivals from a first one on, and each result the id at its own index. A preview has no ids.
func (p *plan) source(firstArrival int64, ids []id.Result) board.Source {
	moment := func(i int) standing.Moment {
		return standing.Moment{At: p.playedAt(p.entries[i]), Arrival: firstArrival + int64(i)}
	}
	return board.Source{Count: len(p.entries), Results: ids, Moment: moment, Entry: func(i int) (board.Entry, error) {
		if e := p.entries[i]; e.rating {
			row := p.file.Ratings[e.row]
			m, err := p.roster.known(whoIs(row.Holder))
			return board.Correction{Moment: moment(i), Player: m.Person, Rating: row.Rating}.Entry(), err
		}
		r, err := p.result(i, firstArrival, ids)
		return r.Entry(), err
	}}
}

func (p *plan) result(i int, firstArrival int64, ids []id.Result) (result.Past, error) {
	e := p.entries[i]
	r, err := result.NewPast(p.board.Board, draftOf(p.file.Rows.At(int(e.row))), p.now, p.roster.known)
	p.tags.resolve(r.TagSets())
	if r.Arrival, r.Fingerprint = firstArrival+int64(i), e.fingerprint; ids != nil {
		r.ID = ids[i]
	}
	return r, err
}
