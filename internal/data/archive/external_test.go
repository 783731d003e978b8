package archive_test

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/rules/standing"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
)

func TestAGamesOwnIDsTravel(t *testing.T) {
	from, to := Open(t, dbtest.SQLite(t), dbtest.NewClock()), Open(t, dbtest.SQLite(t), dbtest.NewClock())
	ref := from.Board("club/ladder", standing.Elo, board.Settings{})
	draft := Game("Bob > Bob")
	draft.ExternalID, draft.Metadata = "match", `{"map":1}`
	for i := range draft.Seats {
		draft.Seats[i].Who = community.Who{ExternalID: fmt.Sprint(i), DisplayName: "Bob"}
	}
	Must(from.Results.Report(t.Context(), from.Operator, ref, draft))(t)
	var file bytes.Buffer
	Check(t, from.Archives.Export(t.Context(), from.Operator, "club", &file))
	Must(to.Archives.Import(t.Context(), to.Operator, bytes.NewReader(file.Bytes()), ""))(t)

	r := Must(to.Results.Report(t.Context(), to.Operator, ref, draft))(t)
	Equal(t, []string{r.Metadata, r.Seats[1].Player.ExternalID, to.Table(ref)}, []string{`{"map":1}`, "1", "1 Bob 1516, 2 Bob 1484"})
}
