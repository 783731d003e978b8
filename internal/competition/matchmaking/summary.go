package matchmaking

import (
	"cmp"
	"maps"
	"slices"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/pickup"
	"github.com/placar/placar/internal/rules/rating"
)

// A Summary is what happened on a night's board while it lasted, at its tables or not.
type Summary struct {
	Games int
	// Players are those who played, with the most wins first.
	Players []Record
	// Upset is the win that was least likely. It has no winners if every favourite won, or the board has no ratings.
	Upset Upset
}

// A Record is one player's night.
type Record struct {
	Player      community.Person
	Played, Won int
	// Climb is the rating gained.
	Climb float64
}

// An Upset is a game of two sides, and the chance that its winners had.
type Upset struct {
	Winners, Losers []community.Person
	Chance          float64
}

// Climbers gives the players whose rating rose, the greatest rise first.
func (s Summary) Climbers() []Record {
	risen := slices.DeleteFunc(slices.Clone(s.Players), func(r Record) bool { return r.Climb <= 0 })
	slices.SortStableFunc(risen, func(a, b Record) int { return cmp.Compare(b.Climb, a.Climb) })
	return risen
}

func summarise(tx *db.Tx, n Night) (s Summary, err error) {
	games, err := n.Board.GamesBetween(tx, n.StartedAt, cmp.Or(n.EndedAt, tx.Now()))
	if err != nil {
		return s, err
	}
	var players []id.Player
	for _, seat := range slices.Concat(games...) {
		players = append(players, seat.Player)
	}
	people, err := community.People(tx, n.Board.Community, players)
	records := map[id.Player]Record{}
	s.Games, s.Upset.Chance = len(games), 0.5
	for _, seats := range games {
		var upset Upset
		var winners, losers []rating.Skill
		decided := slices.ContainsFunc(seats, func(seat board.PlayedSeat) bool { return seat.Place > 1 })
		for _, seat := range seats {
			r := records[seat.Player]
			if r.Player, r.Played = people[seat.Player], r.Played+1; n.Board.Type.Rated() {
				r.Climb += seat.After.Rating - seat.RatingBefore
			}
			before := rating.Skill{Rating: seat.RatingBefore, Deviation: seat.After.Deviation}
			if decided && seat.Place == 1 {
				r.Won++
				upset.Winners, winners = append(upset.Winners, r.Player), append(winners, before)
			} else {
				upset.Losers, losers = append(upset.Losers, r.Player), append(losers, before)
			}
			records[seat.Player] = r
		}
		if n.Board.Type.Rated() && len(winners) == len(losers) {
			if upset.Chance = pickup.Chances(n.Board.Settings.Rating, winners, losers)[0]; upset.Chance < s.Upset.Chance {
				s.Upset = upset
			}
		}
	}
	s.Players = slices.SortedFunc(maps.Values(records), func(a, b Record) int {
		return cmp.Or(b.Won-a.Won, a.Played-b.Played, cmp.Compare(b.Climb, a.Climb), cmp.Compare(a.Player.ID, b.Player.ID))
	})
	return s, err
}
