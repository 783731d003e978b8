package board

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/placar/placar/internal/competition/tag"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/rules/match"
	"github.com/placar/placar/internal/rules/standing"
)

// The limits of derived boards.
const (
	MaxSources  = 50
	MaxSideSize = 128
)

// A Derivation says which results a derived board ranks.
type Derivation struct {
	Boards   []string          `json:"boards" doc:"The slugs of its sources, which are boards of the same community that are not derived."`
	Tags     map[string]string `json:"tags,omitempty" doc:"Counts only the results that have all these tags."`
	SideSize int               `json:"side_size,omitempty" doc:"Counts only the results in which every side has this many players."`
}

// check gives the derivation of a new board as it is stored.
func (d Derivation) check(tx *db.Tx, b Board) (*Derivation, error) {
	if err := d.checkLimits(); err != nil {
		return nil, err
	}
	filter, err := tag.NewSet("from.tags", d.Tags)
	if err != nil {
		return nil, err
	}
	for i, slug := range d.Boards {
		source, err := loadBySlug(tx, b.Community, slug, listed)
		if err == nil {
			err = b.requireRankable(source)
		}
		if err = db.Missing(err, apperr.Invalid("source_unknown").With("Slug", text.Quote(slug))); err != nil {
			return nil, apperr.At(fmt.Sprintf("from.boards[%d]", i), err)
		}
	}
	return &Derivation{slices.Compact(slices.Sorted(slices.Values(d.Boards))), filter.Map(), d.SideSize}, nil
}

func (d Derivation) checkLimits() error {
	if len(d.Boards) == 0 || len(d.Boards) > MaxSources {
		return apperr.Invalid("source_count").Int("Limit", MaxSources).At("from.boards")
	}
	return apperr.CheckRange("from.side_size", d.SideSize, 0, MaxSideSize)
}

func loadBySlug(tx *db.Tx, c id.Community, slug, condition string) (Board, error) {
	return db.One(tx, (*Board).fields, `SELECT `+columns+` FROM boards WHERE community_id = $1 AND slug = $2 AND`+condition,
		c, text.Safe(slug))
}

// requireRankable refuses a source whose results a board could not rank.
func (b Board) requireRankable(source Board) error {
	var refusal *apperr.Error
	switch from, to := source.Type, b.Type; {
	case source.From != nil:
		refusal = apperr.Invalid("source_derived")
	case from.Gallery() || to.Gallery():
		refusal = apperr.Invalid("source_pictures")
	case from.Timed() != to.Timed():
		refusal = apperr.Invalid("source_times")
	case to.Together() && !from.Together():
		refusal = apperr.Invalid("source_together")
	case to.Versus() && !from.Versus():
		refusal = apperr.Invalid("source_has_no_sides")
	default:
		return nil
	}
	return refusal.With("Slug", source.Slug).Nest("SourceType", source.Type.Name()).Nest("Type", b.Type.Name())
}

// sources reads those of a derived board, in the order in which they are locked.
func (b Board) sources(tx *db.Tx) (sources []Board, err error) {
	for _, slug := range b.From.Boards {
		db.Queue(tx, (*Board).fields, func(source Board) { sources = append(sources, source) },
			`SELECT `+columns+` FROM boards WHERE community_id = $1 AND slug = $2`, b.Community, slug)
	}
	err = tx.Flush()
	slices.SortFunc(sources, func(a, b Board) int { return cmp.Compare(a.ID, b.ID) })
	return sources, err
}

// derivedMoment is where a result lies in a derived history. Each source numbers its own arrivals, so the result's id takes their place.
func derivedMoment(at time.Time, result id.Result) standing.Moment {
	return standing.Moment{At: at, Arrival: int64(result)}
}

// derive gives an entry of a source as a derived board holds it, if it counts there.
func (b Board) derive(e Entry) (derived Entry, counts bool) {
	if e.Result == 0 || !b.From.admits(e) {
		return Entry{}, false
	}
	derived = Entry{Game: e.Game, Result: e.Result, Players: e.Players}
	derived.Moment = derivedMoment(e.At, e.Result)
	if b.holdsSplits {
		if derived.split = e.Tags.Get(b.SplitBy).ID; derived.split == 0 {
			return Entry{}, false
		}
	}
	if derived.Seats, counts = b.Rules().Take(e.Seats); !counts {
		return Entry{}, false
	}
	return derived, true
}

func (d Derivation) admits(e Entry) bool {
	for name, value := range d.Tags {
		if !e.Tags.Get(name).Is(value) {
			return false
		}
	}
	if d.SideSize == 0 {
		return true
	}
	sizes := make([]int, match.Sides(e.Seats))
	for _, seat := range e.Seats {
		sizes[seat.Side]++
	}
	return slices.Min(sizes) == d.SideSize && slices.Max(sizes) == d.SideSize
}

// createFollower stores a derived board, still hidden, with all its past.
func createFollower(tx *db.Tx, v View) (*Locked, error) {
	sources, err := v.sources(tx)
	if err != nil {
		return nil, err
	}
	for _, source := range sources {
		if err := tx.Exec(`UPDATE boards SET followed = TRUE WHERE id = $1`, source.ID); err != nil { // which locks it
			return nil, err
		}
	}
	if err := awaitImports(tx, v.Community); err != nil {
		return nil, err
	}
	if v, err = CreateHidden(tx, v); err != nil {
		return nil, err
	}
	l := &Locked{View: v}
	return l, l.rederive(tx, change{from: beginning})
}

// awaitImports has an operation wait while an import writes the history of a community's derived boards as they are.
func awaitImports(tx *db.Tx, c id.Community) error {
	found, err := tx.Row(`SELECT 1 FROM boards WHERE community_id = $1 AND hidden_last > 0 LIMIT 1`, c).Find(new(int))
	if found {
		return db.ErrWait
	}
	return err
}

// SettingsForDerived are those with which a board of some type starts, when it is derived from this one. Another type takes
// only which scores are best. Tiers come without their roles, which two boards would give and take in turn.
func (b Board) SettingsForDerived(t standing.Type) Settings {
	s := b.Settings
	if t != b.Type {
		if t.Together() || t.Gallery() {
			return Settings{}
		}
		return Settings{Best: s.Best}
	}
	s.Tiers = slices.Clone(s.Tiers)
	for i := range s.Tiers {
		s.Tiers[i].DiscordRole = ""
	}
	return s
}
