package export

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/placar/placar/internal/feature/actor"
	"github.com/placar/placar/internal/feature/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/fault"
)

// In these, $1 is the player and everyone who was merged into them.
const (
	isMine   = `player_id = ANY($1)`
	myOrders = `order_id IN (SELECT id FROM orders WHERE ` + isMine + `)`
	mySeats  = `SELECT result_id FROM seats WHERE ` + isMine
	myPlaces = `SELECT community_id FROM members WHERE ` + isMine
	myBews   = `SELECT id FROM bews WHERE owner_id = ANY($1)`
	iAmAside = `first_id = ANY($1) OR second_id = ANY($1)`
)

// own picks a player's rows of each table. A test fails for a table that is
// neither here nor listed as holding nothing of theirs.
var own = func() map[string]string {
	own := map[string]string{
		"players": `id = ANY($1)`, "communities": `id IN (` + myPlaces + `)`,
		"boards":  `id IN (SELECT board_id FROM standings WHERE ` + isMine + `)`,
		"results": `id IN (` + mySeats + `)`, "log": isMine,
		"invites":   `invitee_id = ANY($1) OR inviter_id = ANY($1)`,
		"transfers": `source = ANY($1) OR destination = ANY($1)`, "auctions": `leader_id = ANY($1)`,
		"products": `id IN (SELECT product_id FROM items WHERE ` + isMine + `)`,
		"bews":     `owner_id = ANY($1)`, "listings": `bew_id IN (` + myBews + `)`, "trade_bews": `bew_id IN (` + myBews + `)`,
		"battles": iAmAside, "trades": iAmAside, "challenges": `from_id = ANY($1) OR to_id = ANY($1)`, "payments": myOrders,
	}
	for table := range strings.FieldsSeq(`nicknames logins tokens notices community_requests claims members seats votes standings
		xp_totals xp_awards cards wallets payouts items looks openings queues
		purses collectors hands draws wardrobes runs casual_seats orders bought_packs`) {
		own[table] = isMine
	}
	return own
}()

// withheld is what is secret even from its owner, or is the business of others.
var withheld = map[string][]string{
	"logins": {"password"}, "tokens": {"hash"}, "runs": {"seed"}, "orders": {"session", "url"}, "battles": {"battle"},
	"log": {"actor_id", "actor_name"}, "transfers": {"source_after", "destination_after"},
	"communities": {"description", "discord_server"}, "boards": {"description", "settings"},
}

// Own writes all that the site holds about the actor, as one JSON object with a
// list for each table. It takes them in person, since it has their address.
func (s *Service) Own(ctx context.Context, by actor.Actor, out io.Writer) error {
	if err := by.RequirePlayer(actor.Read); err != nil {
		return err
	}
	if by.Key != nil {
		return fault.Forbidden("in_person_only")
	}
	return s.read(ctx, func(tx *db.Tx) error {
		selves, err := db.Column[id.Player](tx, `SELECT id FROM players WHERE id = $1 OR merged_into = $1`, by.Player)
		schema, unread := tx.Schema()
		if err := cmp.Or(err, unread); err != nil {
			return err
		}
		w := bufio.NewWriter(out) // which keeps its first error for Flush
		fmt.Fprintf(w, `{"exported_at":%q`, tx.Now().Format(time.RFC3339))
		for _, t := range schema {
			if where, ok := own[t.Name]; ok {
				if err := writeOwn(w, t, tx.Records(t, where, db.List(selves))); err != nil {
					return err
				}
			}
		}
		fmt.Fprintln(w, "}")
		return w.Flush()
	})
}

func writeOwn(w io.Writer, t db.Table, records iter.Seq2[db.Record, error]) error {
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

// readable spells out a time, which is stored as milliseconds.
func readable(column string, value any) any {
	if milliseconds, ok := value.(int64); ok && (strings.HasSuffix("_"+column, "_at") || column == "since" || column == "until") {
		return time.UnixMilli(milliseconds).UTC()
	}
	return value
}
