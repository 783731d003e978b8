package export

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/community/task"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
)

// Own writes all that the site holds about the actor, as one JSON object with a
// list for each table. It takes them in person, since it has their address.
func (s *Service) Own(ctx context.Context, by actor.Actor, out io.Writer) error {
	if err := by.RequirePlayer(actor.Read); err != nil {
		return err
	}
	if by.Key != nil {
		return apperr.Forbidden("in_person_only")
	}
	return s.read(ctx, func(tx *db.Tx) error {
		if err := task.RequireNone(tx); err != nil {
			return err
		}
		selves, err := player.Selves(tx, by.Player)
		if err != nil {
			return err
		}
		schema, err := tx.Schema()
		if err != nil {
			return err
		}
		w := bufio.NewWriter(out) // which keeps its first error for Flush
		fmt.Fprintf(w, `{"exported_at":%q`, tx.Now().Format(time.RFC3339))
		for _, t := range schema {
			if where, ok := own[t.Name]; ok {
				records := tx.Records(t, where, db.List(selves))
				if t.Name == "history" {
					records = linesThatCount(tx, by.Player, t, records)
				}
				if err := writeOwn(w, t, selves, records); err != nil {
					return err
				}
			}
		}
		if err := writeOthers(w, tx, selves); err != nil {
			return err
		}
		fmt.Fprintln(w, "}")
		return w.Flush()
	})
}

// linesThatCount leaves out the copies of history that are being written or swept.
func linesThatCount(tx *db.Tx, who id.Player, t db.Table, lines iter.Seq2[db.Record, error]) iter.Seq2[db.Record, error] {
	number := func(line db.Record, column string) int64 {
		value, _ := line[slices.Index(t.Columns, column)].(int64)
		return value
	}
	return func(yield func(db.Record, error) bool) {
		communities, err := community.VisibleOf(tx, who)
		if err != nil {
			yield(nil, err)
			return
		}
		counts, err := board.LineFilter(tx, communities...)
		if err != nil {
			yield(nil, err)
			return
		}
		for line, err := range lines {
			if err == nil &&
				!counts(id.Board(number(line, "board_id")), number(line, "edition"), time.UnixMilli(number(line, "played_at"))) {
				continue
			}
			if !yield(line, err) {
				return
			}
		}
	}
}

func writeOwn(w io.Writer, t db.Table, selves []id.Player, records iter.Seq2[db.Record, error]) error {
	fmt.Fprintf(w, ",\n%q:[", t.Name)
	separator := ""
	for record, err := range records {
		if err != nil {
			return err
		}
		object := map[string]any{}
		for i, column := range t.Columns {
			if !slices.Contains(withheld[t.Name], column) {
				object[column] = readable(column, record[i])
			}
		}
		if rule, ok := personal[t.Name]; ok {
			if owner, _ := object[rule.owner].(int64); !slices.Contains(selves, id.Player(owner)) {
				maps.DeleteFunc(object, func(column string, _ any) bool { return slices.Contains(rule.columns, column) })
			}
		}
		encoded, err := json.Marshal(object)
		if err != nil {
			return err
		}
		fmt.Fprintf(w, "%s\n%s", separator, encoded)
		separator = ","
	}
	_, err := fmt.Fprint(w, "]")
	return err
}

// An other is someone whom the player has played or traded with, by the names that the player sees.
type other struct {
	ID       id.Player `json:"id"`
	Nickname string    `json:"nickname,omitempty"`
	// Name is theirs in one community that they share with the player, if there is any.
	Name      string       `json:"name,omitempty"`
	Community id.Community `json:"community_id,omitempty"`
}

func writeOthers(w io.Writer, tx *db.Tx, selves []id.Player) error {
	fields := func(o *other) []any {
		return []any{&o.ID, db.Null(&o.Nickname), db.Null(&o.Name), db.Null(&o.Community)}
	}
	found, err := db.All(tx, fields, `
		SELECT p.id, p.nickname, m.name, m.community_id FROM players p
		LEFT JOIN members m ON m.player_id = p.id AND m.community_id IN (
			SELECT b.community_id FROM boards b JOIN results r ON r.board_id = b.id WHERE r.id IN (`+myResults+`))
		WHERE p.id IN (`+others+`) AND NOT (p.id = ANY($1)) ORDER BY p.id, m.community_id`, db.List(selves))
	if err != nil {
		return err
	}
	fmt.Fprint(w, ",\n\"other_players\":")
	return json.NewEncoder(w).Encode(append([]other{}, found...))
}

// readable spells out a time, which is stored as milliseconds.
func readable(column string, value any) any {
	if milliseconds, ok := value.(int64); ok && (strings.HasSuffix("_"+column, "_at") || column == "since" || column == "until") {
		return time.UnixMilli(milliseconds).UTC()
	}
	return value
}
