package board

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/standing"
)

// How much a career shows.
const (
	MaxChartPoints = 400
	MaxRivals      = 100
	MaxBestWins    = 5
)

// A Career is one player's record on one board.
type Career struct {
	View
	Player community.Person
	Season Season
	// Standings holds the player's standing in the season, if they have one, or
	// on an image board those of their pictures.
	Standings []Standing
	// Total counts the season's listed standings.
	Total int
	// Chart, Rivals and BestWins span all seasons.
	Chart    []Point
	Rivals   []Rival
	BestWins []Win
}

// A Point is a standing's value after one entry.
type Point struct {
	At    time.Time
	Value float64
}

// A Rival is the record against one opponent: a result is won by placing above them.
type Rival struct {
	Player           community.Person
	Won, Drawn, Lost int
}

// A Win is a result in which an opponent of some rating was beaten.
type Win struct {
	Result   id.Result
	At       time.Time
	Opponent community.Person
	Rating   float64
}

// Career reads a player's record, with their standing in a season.
func (s *Service) Career(ctx context.Context, by actor.Actor, ref Ref, who community.Who, season int) (Career, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (c Career, err error) {
		v, err := Open(tx, by, ref, community.See)
		if err != nil {
			return c, err
		}
		m, err := v.Access.Find(tx, who)
		if err != nil {
			return c, err
		}
		if c, err = s.standingOf(tx, v, m.Person, season); err != nil || v.Type.Gallery() {
			return c, err
		}
		if c.Chart, err = v.chart(tx, m.ID); err != nil || !v.Type.Versus() {
			return c, err
		}
		if c.Rivals, err = v.rivals(tx, m.ID, 0); err != nil || !v.Type.Rated() {
			return c, err
		}
		c.BestWins, err = v.bestWins(tx, m.ID)
		return c, err
	})
}

func (s *Service) standingOf(tx *db.Tx, v View, person community.Person, season int) (Career, error) {
	sv, x, err := s.indexed(tx, v, season)
	if err != nil {
		return Career{}, err
	}
	entrants, err := sv.entrantsOf(tx, x, person.ID)
	if err != nil {
		return Career{}, err
	}
	if v.Type.Gallery() {
		entrants = x.listed(entrants)
	}
	c := Career{View: v, Player: person, Season: sv.season, Total: x.order.Len()}
	c.Standings, err = sv.rows(tx, x.ranked(entrants))
	return c, err
}

// Positions gives a player's present standing on each of a community's boards
// where they have one, as careers with no history.
func (s *Service) Positions(ctx context.Context, by actor.Actor, slug string, player id.Player) ([]Career, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (careers []Career, err error) {
		a, err := community.Authorize(tx, by, slug, community.See)
		if err != nil {
			return nil, err
		}
		m, err := community.MemberByID(tx, a.ID, player)
		if err != nil {
			return nil, err
		}
		boards, err := All(tx, a)
		for _, v := range boards {
			c, err := s.standingOf(tx, v, m.Person, 0)
			if err != nil {
				return nil, err
			}
			if len(c.Standings) > 0 {
				careers = append(careers, c)
			}
		}
		return careers, err
	})
}

func (b Board) chart(tx *db.Tx, player id.Player) ([]Point, error) {
	type row struct {
		at    time.Time
		state standing.State
	}
	var points []Point
	rules := b.Rules()
	for _, s := range b.spans(beginning) {
		db.Queue(tx, func(r *row) []any { return []any{&r.at, &r.state.Rating, &r.state.Points} },
			func(r row) { points = append(points, Point{r.at, rules.Value(r.state)}) },
			`SELECT played_at, rating, points`+inSpan+`AND entrant_id = $4 ORDER BY played_at, arrival`,
			b.ID, s.edition, s.until.At, b.entrant(0, player))
	}
	err := tx.Flush()
	if len(points) > 1 && points[0].At.Equal(StartingRatingDate()) {
		points[0].At = points[1].At // or a starting rating would stretch the chart over a thousand years
	}
	return downsample(points), err
}

// downsample keeps the ends of a long chart, and the highest and lowest point of each
// stretch between, so that no peak is lost.
func downsample(points []Point) []Point {
	if len(points) <= MaxChartPoints {
		return points
	}
	const parts = MaxChartPoints/2 - 1
	kept, inner := []Point{points[0]}, points[1:len(points)-1]
	for n := range parts {
		part := inner[n*len(inner)/parts : (n+1)*len(inner)/parts]
		low, high := 0, len(part)-1
		for i, p := range part {
			if p.Value < part[low].Value {
				low = i
			}
			if p.Value > part[high].Value {
				high = i
			}
		}
		kept = append(kept, part[min(low, high)], part[max(low, high)])
	}
	return append(kept, points[len(points)-1])
}

// opponents is inSpan for the lines of player $4, each joined to those of the other sides.
const opponents = ` FROM history own CROSS JOIN history other
	WHERE own.board_id = $1 AND own.edition = $2 AND own.played_at < $3 AND own.entrant_id = $4
		AND other.board_id = $1 AND other.edition = $2 AND other.played_at = own.played_at AND other.arrival = own.arrival
		AND other.side <> own.side `

// rivals gives the record against the most met opponents, or against only one.
func (b Board) rivals(tx *db.Tx, player, only id.Player) ([]Rival, error) {
	records := map[id.Player]Rival{}
	for _, s := range b.spans(beginning) {
		db.Queue(tx, func(r *Rival) []any { return []any{&r.Player.ID, &r.Won, &r.Drawn, &r.Lost} }, func(r Rival) {
			sum := records[r.Player.ID]
			records[r.Player.ID] = Rival{r.Player, sum.Won + r.Won, sum.Drawn + r.Drawn, sum.Lost + r.Lost}
		}, `
			SELECT other.player_id,
				COUNT(*) FILTER (WHERE own.place < other.place),
				COUNT(*) FILTER (WHERE own.place = other.place),
				COUNT(*) FILTER (WHERE own.place > other.place)`+opponents+`AND CAST($5 AS BIGINT) IN (0, other.player_id)
			GROUP BY other.player_id`, b.ID, s.edition, s.until.At, b.entrant(0, player), only)
	}
	if err := tx.Flush(); err != nil {
		return nil, err
	}
	rivals := slices.SortedFunc(maps.Values(records), func(a, b Rival) int {
		return cmp.Or(cmp.Compare(b.Won+b.Drawn+b.Lost, a.Won+a.Drawn+a.Lost), cmp.Compare(a.Player.ID, b.Player.ID))
	})
	rivals = rivals[:min(len(rivals), MaxRivals)]
	return rivals, community.Name(tx, b.Community, rivals, func(r *Rival) *community.Person { return &r.Player })
}

func (b Board) bestWins(tx *db.Tx, player id.Player) (wins []Win, err error) {
	for _, s := range b.spans(beginning) {
		db.Queue(tx, func(w *Win) []any { return []any{&w.Result, &w.At, &w.Opponent.ID, &w.Rating} },
			func(w Win) { wins = append(wins, w) }, `
			SELECT own.result_id, own.played_at, other.player_id, other.rating_before`+opponents+`AND own.place < other.place
				AND NOT other.forfeited
			ORDER BY other.rating_before DESC, own.played_at LIMIT $5`, b.ID, s.edition, s.until.At, b.entrant(0, player), MaxBestWins)
	}
	if err := tx.Flush(); err != nil {
		return nil, err
	}
	slices.SortStableFunc(wins, func(a, b Win) int { return cmp.Compare(b.Rating, a.Rating) })
	wins = wins[:min(len(wins), MaxBestWins)]
	return wins, community.Name(tx, b.Community, wins, func(w *Win) *community.Person { return &w.Opponent })
}

// HeadToHead reads one player's record against another.
func (s *Service) HeadToHead(ctx context.Context, by actor.Actor, ref Ref, who, against community.Who) (Rival, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (Rival, error) {
		v, err := Open(tx, by, ref, community.See)
		if err != nil {
			return Rival{}, err
		}
		pair, err := v.people(tx, []community.Who{who, against})
		if err != nil {
			return Rival{}, err
		}
		if !v.Type.Versus() {
			return Rival{}, v.ErrWrongType()
		}
		rivals, err := v.rivals(tx, pair[0].ID, pair[1].ID)
		return append(rivals, Rival{Player: pair[1]})[0], err
	})
}
