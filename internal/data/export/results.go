package export

import (
	"context"
	"io"
	"slices"
	"strconv"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/tag"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/tabular"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/rules/score"
)

type seat struct {
	result         id.Result
	playedAt       time.Time
	player         id.Player
	name, team     string
	place          int
	score          *score.Score
	monopolies     int
	eliminated     bool
	neutral        bool
	mode, note     string
	sets, shootOut string
	forfeited      bool

	resultTags, tags tag.Set
}

func (s *seat) fields() []any {
	return []any{
		&s.result, &s.playedAt, &s.player, &s.name, &s.team, &s.place, &s.score,
		&s.monopolies, &s.eliminated, &s.neutral, &s.mode, &s.note, &s.sets, &s.shootOut, &s.forfeited,
	}
}

// seatFields are named as the importer knows them.
func seatFields(b board.View) []Field[seat] {
	which, when := number("id", func(s seat) id.Result {
		return s.result
	}), date(b.Access.Zone(), func(s seat) time.Time { return s.playedAt })
	who, note := textField("player", namesakes{}.name), textField("note", func(s seat) string { return s.note })
	scored := Field[seat]{"score", tabular.Number, func(s seat) string {
		if s.score == nil {
			return ""
		}
		return s.score.String()
	}}
	if !b.Type.HasRecord() {
		return []Field[seat]{which, when, who, scored, note}
	}
	which.Name = "match"
	return []Field[seat]{
		which, when, who,
		textField("team", func(s seat) string { return s.team }),
		number("place", func(s seat) int { return s.place }),
		scored,
		number("monopolies", func(s seat) int { return s.monopolies }),
		flag("eliminated", func(s seat) bool { return s.eliminated }),
		flag("neutral", func(s seat) bool { return s.neutral }),
		textField("mode", func(s seat) string { return s.mode }),
		note,
	}
}

// namesakes holds who has had each name in a file.
type namesakes map[string][]id.Player

// name numbers a second player of one name, whom an import would take for the first.
func (n namesakes) name(s seat) string {
	key := text.Key(s.name)
	if !slices.Contains(n[key], s.player) {
		n[key] = append(n[key], s.player)
	}
	if earlier := slices.Index(n[key], s.player); earlier > 0 {
		return s.name + " (" + strconv.Itoa(earlier+1) + ")"
	}
	return s.name
}

// Results writes a board's approved results in playing order, a row for each seat.
func (s *Service) Results(ctx context.Context, by actor.Actor, ref board.Ref, f tabular.Format, out io.Writer) error {
	return s.read(ctx, func(tx *db.Tx) error {
		b, err := board.Open(tx, by, ref, community.See)
		if err != nil {
			return err
		}
		results, err := b.Results(tx)
		if err != nil {
			return err
		}
		tags, err := tagFields(tx, results)
		if err != nil {
			return err
		}
		endings, err := endingFields(tx, results)
		if err != nil {
			return err
		}
		return write(out, f, "results", slices.Concat(seatFields(b), endings, tags), func(visit func(seat)) error {
			for some := range slices.Chunk(results, resultsPerRead) {
				if err := eachSeat(tx, b.Community, some, visit); err != nil {
					return err
				}
			}
			return nil
		})
	})
}

const resultsPerRead = 1024

// eachSeat visits those of some results, in the order given.
func eachSeat(tx *db.Tx, c id.Community, results []id.Result, visit func(seat)) error {
	tags, err := tag.Of(tx, results)
	if err != nil {
		return err
	}
	seats := make(map[id.Result][]seat, len(results))
	err = db.Each(tx, (*seat).fields, func(s seat) { seats[s.result] = append(seats[s.result], s) }, `
		SELECT r.id, r.played_at, s.player_id, m.name, s.team, s.place, s.score, s.monopolies, s.eliminated, r.neutral, r.mode, r.note,
			r.sets, r.shootout, s.forfeited
		FROM results r CROSS JOIN seats s CROSS JOIN members m
		WHERE r.id = ANY($1) AND s.result_id = r.id AND m.community_id = $2 AND m.player_id = s.player_id
		ORDER BY r.id, s.seat`, db.List(results), c)
	for _, result := range results {
		for i, s := range seats[result] {
			s.resultTags, s.tags = tags[tag.Holder{Result: result, Seat: tag.WholeResult}], tags[tag.Holder{Result: result, Seat: i}]
			visit(s)
		}
	}
	return err
}

// endingFields gives the columns of sets, shoot-outs and forfeits, if any of some results needs them.
func endingFields(tx *db.Tx, results []id.Result) ([]Field[seat], error) {
	for some := range slices.Chunk(results, resultsPerRead) {
		found, err := tx.Row(`
			SELECT 1 FROM results r CROSS JOIN seats s
			WHERE r.id = ANY($1) AND s.result_id = r.id AND (r.sets <> '' OR r.shootout <> '' OR s.forfeited) LIMIT 1`, db.List(some)).Find(new(int))
		if found || err != nil {
			return []Field[seat]{
				textField("set_scores", func(s seat) string { return s.sets }),
				textField("shootout", func(s seat) string { return s.shootOut }),
				flag("forfeited", func(s seat) bool { return s.forfeited }),
			}, err
		}
	}
	return nil, nil
}
