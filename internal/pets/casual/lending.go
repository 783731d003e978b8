package casual

import (
	"maps"
	"slices"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/pets/setup"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/casualgame"
)

// recentLenders is how many of the latest teams of a round a regular's is drawn from.
const recentLenders = 50

// lend keeps the team that a person has just fielded, if they shopped for it, for regulars at other tables.
func (r *storedTable) lend(tx *db.Tx, seat, round int) error {
	if r.seats[seat].shopped>>round&1 == 0 {
		return nil
	}
	return tx.Exec(`INSERT INTO lent_teams (player_id, mode, round, at, team) VALUES ($1, $2, $3, $4, $5) `+
		db.Replacing("player_id, mode, round", "at, team"),
		r.seats[seat].person.ID, r.mode, round, tx.Now(), db.JSON(&r.game.Seats[seat].Fielded))
}

// findLenders gives each regular, where there is one, a player whose team it fields in the round that has been dealt.
// It keeps the same one while it can, so that a seat's team grows as a person's would.
func (r *storedTable) findLenders(tx *db.Tx) error {
	if r.mode == casualgame.Daily || r.game.Over {
		return nil
	}
	free, err := r.possibleLenders(tx)
	if err != nil {
		return err
	}
	var lacking []int
	for seat := range r.seats {
		c := &r.seats[seat]
		if i := slices.Index(free, c.lender); i >= 0 {
			free = slices.Delete(free, i, i+1)
		} else if c.person.ID == 0 && r.game.Alive(seat) {
			c.lender, lacking = Person{}, append(lacking, seat)
		}
	}
	for _, seat := range lacking[:min(len(lacking), len(free))] {
		i := bew.NewDice(tx.Roll()).Roll(len(free))
		r.seats[seat].lender, free = free[i], slices.Delete(slices.Clone(free), i, i+1)
	}
	return nil
}

// possibleLenders are not at the table, have not opted out, and are of like rating with its first person.
func (r *storedTable) possibleLenders(tx *db.Tx) ([]Person, error) {
	host := slices.IndexFunc(r.seats, func(c storedSeat) bool { return c.person.ID != 0 })
	if host < 0 {
		return nil, nil
	}
	all, err := db.All(tx, func(p *Person) []any { return []any{&p.ID, &p.Nickname} }, `
		SELECT p.id, p.nickname FROM (SELECT player_id FROM lent_teams WHERE mode = $1 AND round = $2 ORDER BY at DESC LIMIT $3) l
		JOIN players p ON p.id = l.player_id LEFT JOIN collectors c ON c.player_id = p.id
		WHERE p.nickname IS NOT NULL AND NOT p.suspended AND NOT COALESCE(c.keeps_teams, FALSE) ORDER BY p.id`,
		r.mode, r.game.Round, recentLenders)
	all = slices.DeleteFunc(all, func(p Person) bool { return r.seatOf(p.ID) >= 0 })
	if err != nil || len(all) == 0 {
		return nil, err
	}
	players := []id.Player{r.seats[host].person.ID}
	for _, p := range all {
		players = append(players, p.ID)
	}
	ratings, err := setup.RatingsOn(tx, Board(), players...)
	return slices.DeleteFunc(all, func(p Person) bool { return !ratings.Alike(players[0], p.ID) }), err
}

// lentTeams reads the teams of this round's lenders, by seat.
func (r *storedTable) lentTeams(tx *db.Tx) (map[int]casualgame.Team, error) {
	type row struct {
		lender id.Player
		team   casualgame.Team
	}
	seats, teams := map[id.Player]int{}, map[int]casualgame.Team{}
	for seat, c := range r.seats {
		if c.lender.ID != 0 && r.game.Alive(seat) {
			seats[c.lender.ID] = seat
		}
	}
	if len(seats) == 0 {
		return teams, nil
	}
	return teams, db.Each(tx, func(l *row) []any { return []any{&l.lender, db.JSON(&l.team)} },
		func(l row) { teams[seats[l.lender]] = l.team },
		`SELECT player_id, team FROM lent_teams WHERE player_id = ANY($1) AND mode = $2 AND round = $3`,
		db.List(slices.Collect(maps.Keys(seats))), r.mode, r.game.Round)
}
