package released_test

import (
	"os"
	"testing"

	"github.com/placar/placar/internal/platform/db"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
)

// The first release's OpenSkill board has no tie, so its ratings are spoiled here as the old rule for ties would have.
func TestAnUpgradeReplaysRatingsAndKeepsReceipts(t *testing.T) {
	r := loadRelease(t, "v1")
	location := dbtest.SQLite(t)
	Check(t, os.WriteFile(location, r.read(t, databaseFile), 0o600))
	old := Must(db.Open(t.Context(), db.Options{Location: location}))(t)
	Check(t, db.Do(t.Context(), old, func(tx *db.Tx) error {
		const spoil = ` SET rating = rating + 3 WHERE board_id = (SELECT id FROM boards WHERE slug = 'property')`
		Check(t, tx.Exec(`UPDATE history`+spoil))
		return tx.Exec(`UPDATE standings` + spoil)
	}))
	Check(t, old.Close())

	s := r.open(t, location)
	s.RequireTold("priya", "was recalculated, because a rule of its rating system was corrected")
	r.requireWhole(t, s)
}
