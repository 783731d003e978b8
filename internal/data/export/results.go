package export

import (
	"context"
	"io"
	"slices"
	"strconv"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/tabular"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/rules/score"
)

type seat struct {
	result     id.Result
	playedAt   time.Time
	player     id.Player
	name, team string
	place      int
	score      *score.Score
	monopolies int
	eliminated bool
	neutral    bool
	mode, note string
}

func (s *seat) fields() []any {
	return []any{
		&s.result, &s.playedAt, &s.player, &s.name, &s.team, &s.place, &s.score,
		&s.monopolies, &s.eliminated, &s.neutral, &s.mode, &s.note,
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
	if !b.Type.Versus() {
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
		return write(out, f, "results", seatFields(b), func(visit func(seat)) error {
			return db.Each(tx, (*seat).fields, visit, `
				SELECT r.id, r.played_at, s.player_id, m.name, s.team, s.place, s.score, s.monopolies, s.eliminated, r.neutral,
				r.mode, r.note
				FROM results r CROSS JOIN seats s CROSS JOIN members m
				WHERE r.board_id = $1 AND r.status = 'approved' AND s.result_id = r.id AND m.community_id = $2 AND m.player_id = s.player_id
					AND r.arrival NOT BETWEEN $3 AND $4
				ORDER BY r.played_at, r.arrival, s.seat`, b.ID, b.Community, b.Hidden.First, b.Hidden.Last)
		})
	})
}
