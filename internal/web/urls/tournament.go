package urls

import (
	"net/url"
	"strconv"

	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/tournament"
	"github.com/placar/placar/internal/core/id"
)

// Tournaments lists a community's.
func Tournaments(slug string) string { return Community(slug) + "/tournaments" }

// Tournament is a tournament's page.
func Tournament(ref tournament.Ref) string { return Community(ref.Community) + "/t/" + ref.Tournament }

// Fixture is the page on which a tournament's fixture is reported and corrected.
func Fixture(ref tournament.Ref, f id.Fixture) string {
	return Tournament(ref) + "/f/" + strconv.FormatInt(int64(f), 10)
}

// BoardEvents is the stream that tells of changes to a board, or to a tournament on it, after those that a view has.
func BoardEvents(b board.View) string {
	return With(Board(b.Ref())+"/events", url.Values{"after": {strconv.FormatInt(b.Version, 10)}, "tag": {b.SplitParameter()}})
}

// Calendar is where a player gets the link to a calendar of their fixtures.
const Calendar = Dashboard + "/calendar"
