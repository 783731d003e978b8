package board

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/rules/period"
	"github.com/placar/placar/internal/rules/standing"
)

// A Standing is one row of a board.
type Standing struct {
	// Position is zero for a standing that the board's filters hide.
	Position int
	Player   community.Person
	// Value is the unrounded rating, the points, the seconds or the stars. In a bounded span, a rating is the one gained.
	Value float64
	// Peak is set when the board is sorted by it.
	Peak float64
	// State is as of the page's AsOf.
	standing.State
	Provisional bool
	// Medal is 1, 2 or 3 for those who have earned one. An emoji is worn in its place.
	Medal int
	Tier  string
	// Deductions are those that are part of its value.
	Deductions []Deduction
	// Picture is set on an image board.
	Picture *Picture
}

// A Picture is what stands on an image board.
type Picture struct {
	Result id.Result
	Title  string
}

// A Query picks part of a board. Its zero value is the top of the present season.
type Query struct {
	Ranking
	Page pagination.Request
	// Around centres the page on a player, in place of Page.Offset.
	Around community.Who
	// Search keeps the names that hold this text, whatever its case and accents.
	Search string
	// Players keeps only these, such as someone's friends. One who is not on the board is left out.
	Players []community.Who
}

// Standings are part of a board's season, or of a span.
type Standings struct {
	View
	// Season is the present one unless Span stands for a season.
	Season Season
	Span   period.Span
	// Sort is empty for the board's own order.
	Sort standing.Sort
	// MinResults is how many results a row needs.
	MinResults int
	// AsOf is the time up to which decay and inactivity count.
	AsOf time.Time
	// Total counts the listed standings, or those that a search found.
	Total int
	// Page is the part that Rows are.
	Page pagination.Request
	Rows []Standing
}

// A viewRequest is all that a View depends on, besides the database.
type viewRequest struct {
	by  actor.Actor
	ref Ref
}

// Standings reads part of a board. It needs no transaction if the board, its index and its players are in memory.
func (s *Service) Standings(ctx context.Context, by actor.Actor, ref Ref, q Query) (Standings, error) {
	open := func(tx *db.Tx) (View, error) { return Open(tx, by, ref, community.See) }
	kept, err := s.views.Read(ctx, s.db, viewRequest{by, ref}, open)
	if err != nil {
		return Standings{}, err
	}
	if found, done := db.FromMemory(ctx, s.db, func(tx *db.Tx) (Standings, error) { return s.Read(tx, kept, q) }); done {
		return found, nil
	}
	longRead := false
	read := func(tx *db.Tx) (Standings, error) {
		v, err := open(tx)
		if err != nil {
			return Standings{}, err
		}
		return s.read(tx, v, q, longRead)
	}
	found, err := db.Read(ctx, s.db, read)
	if longRead = errors.Is(err, errLongRead); longRead {
		return readLong(ctx, s, read)
	}
	return found, err
}

// AllStandings is WholeRanking for a season.
func (s *Service) AllStandings(ctx context.Context, by actor.Actor, ref Ref, season int) (Standings, error) {
	return s.WholeRanking(ctx, by, ref, Ranking{Season: season})
}

// WholeRanking reads every row of a ranking from one snapshot.
func (s *Service) WholeRanking(ctx context.Context, by actor.Actor, ref Ref, r Ranking) (Standings, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (whole Standings, err error) {
		v, err := Open(tx, by, ref, community.See)
		if err != nil {
			return whole, err
		}
		err = s.EachPage(tx, v, r, func(part Standings) error {
			part.Rows = append(whole.Rows, part.Rows...)
			whole = part
			return nil
		})
		whole.Page = pagination.Request{Limit: len(whole.Rows)}
		return whole, err
	})
}

// EachPage visits a ranking from its top down, at least once. It holds on to one
// index, which a busy board would otherwise outrun between two pages.
func (s *Service) EachPage(tx *db.Tx, v View, r Ranking, visit func(Standings) error) error {
	sv, x, err := s.ranked(tx, v, r, true)
	if err != nil {
		return err
	}
	part := sv.heading(v, x)
	part.Page.Limit = pagination.MaxLimit
	for ; part.Page.Offset < max(1, part.Total); part.Page.Offset += pagination.MaxLimit {
		if part.Rows, err = sv.rows(tx, x.positionRange(part.Page)); err != nil {
			return err
		}
		if err := visit(part); err != nil {
			return err
		}
	}
	return nil
}

// indexed gives a season of a board, the present one for zero, in order.
func (s *Service) indexed(tx *db.Tx, v View, season int) (seasonView, *index, error) {
	return s.ranked(tx, v, Ranking{Season: season}, false)
}

// ranked is indexed for any ranking. Only a season's can be asked for in a write.
func (s *Service) ranked(tx *db.Tx, v View, r Ranking, longRead bool) (_ seasonView, _ *index, err error) {
	if r.Tag != "" {
		if v, err = v.openSplit(tx, r.Tag); err != nil {
			return seasonView{}, nil, err
		}
	}
	sv, err := v.view(r, tx.Now())
	if err != nil {
		return sv, nil, err
	}
	sv.longRead, sv.titles = longRead, s.titles
	sv.people = func(tx *db.Tx, players []id.Player) ([]community.Person, error) {
		return s.directory.People(tx, v.Access, players)
	}
	x, err := s.indexes.of(tx, sv)
	if errors.Is(err, errFarBehind) {
		err = db.RetryAfter(func(ctx context.Context, _ *db.DB) error { return s.buildIndex(ctx, v.ID, r.Season) })
	}
	return sv, x, err
}

// Read is Standings inside a larger operation, whose own changes it shows.
func (s *Service) Read(tx *db.Tx, v View, q Query) (Standings, error) { return s.read(tx, v, q, false) }

func (s *Service) read(tx *db.Tx, v View, q Query, longRead bool) (Standings, error) {
	sv, x, err := s.ranked(tx, v, q.Ranking, longRead)
	if err != nil {
		return Standings{}, err
	}
	out := sv.heading(v, x)
	if out.Page, err = q.Page.Check(); err != nil {
		return out, err
	}
	switch {
	case len(q.Players) > 0:
		return sv.ofPlayers(tx, x, out, q)
	case q.Search != "":
		found, err := sv.search(tx, x, q.Search)
		if err != nil {
			return out, err
		}
		return sv.pageOf(tx, x, out, found)
	case q.Around != community.Who{}:
		player, err := s.directory.Find(tx, v.Access, q.Around)
		if err != nil {
			return out, err
		}
		offset, err := sv.locate(tx, x, player)
		if err != nil {
			return out, err
		}
		out.Page.Offset = max(0, min(offset-out.Page.Limit/2, x.order.Len()-out.Page.Limit))
	}
	out.Rows, err = sv.rows(tx, x.positionRange(out.Page))
	return out, err
}

// listed puts entrants in the board's order, less those that it hides.
func (x *index) listed(entrants []entrant) []entrant {
	var byEntrant []*indexEntry
	for _, e := range entrants {
		if entry, ok := x.byEntrant.Get(e); ok {
			byEntrant = append(byEntrant, entry)
		}
	}
	slices.SortFunc(byEntrant, (*indexEntry).compare)
	entrants = entrants[:0]
	for _, entry := range byEntrant {
		entrants = append(entrants, entry.entrant)
	}
	return entrants
}

func (sv seasonView) search(tx *db.Tx, x *index, part string) ([]entrant, error) {
	part, err := text.OptionalLine("search", part, community.MaxMemberName)
	if err != nil {
		return nil, err
	}
	players, err := community.Search(tx, sv.Community, part)
	if err != nil {
		return nil, err
	}
	entrants, err := sv.entrantsOf(tx, x, players...)
	return x.listed(entrants), err
}

func (sv seasonView) entrantsOf(tx *db.Tx, x *index, players ...id.Player) (entrants []entrant, err error) {
	if sv.Type.Gallery() && sv.fromHistory() {
		x.byEntrant.Scan(func(picture entrant, entry *indexEntry) bool {
			if slices.Contains(players, entry.tally(sv.season.Number).player) {
				entrants = append(entrants, picture)
			}
			return true
		})
		return entrants, nil
	}
	if sv.Type.Gallery() {
		return db.Column[entrant](tx,
			`SELECT entrant_id FROM standings WHERE board_id = $1 AND season = $2 AND player_id = ANY($3)`,
			sv.ID, sv.season.Number, db.List(players))
	}
	entrants = make([]entrant, len(players))
	for i, p := range players {
		entrants[i] = sv.entrant(0, p)
	}
	return entrants, nil
}

// locate finds the offset of a player's standing, or of their best picture.
func (sv seasonView) locate(tx *db.Tx, x *index, player id.Player) (int, error) {
	entrants, err := sv.entrantsOf(tx, x, player)
	if err != nil {
		return 0, err
	}
	if entrants = x.listed(entrants); len(entrants) > 0 {
		entry, _ := x.byEntrant.Get(entrants[0])
		return x.offset(entry), nil
	}
	people, err := sv.people(tx, []id.Player{player})
	if err != nil {
		return 0, err
	}
	return 0, ErrNotListed.With("Name", people[0].Name)
}

// ErrNotListed says that a member has no standing that the board shows.
var ErrNotListed = apperr.NotFound("not_on_board")
