package setup

import (
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
)

// A Regular is a computer opponent. Its bews are borrowed, and use up no id.
type Regular struct {
	Player   id.Player
	Nickname string
	Team     battle.Team
}

// regularTeams has three regulars for each size of team: an easy, an even and a hard one.
var regularTeams = []struct {
	nickname   string
	bews, rank int
}{
	{"Bot_Pipoca", 1, 2}, {"Bot_Cafune", 1, 5}, {"Bot_Trovao", 1, 8},
	{"Bot_Quindim", 2, 2}, {"Bot_Farofa", 2, 5}, {"Bot_Tucano", 2, 8},
	{"Bot_Pacoca", 3, 2}, {"Bot_Marola", 3, 5}, {"Bot_Jaguar", 3, 8},
	{"Bot_Soneca", 4, 2}, {"Bot_Batuque", 4, 5}, {"Bot_Boitata", 4, 8},
}

// minRankWithCards is the rank from which a regular brings cards, which a newcomer has few of.
const minRankWithCards = 8

// Regulars gives them all, the weakest first, and makes any that are missing.
func Regulars(tx *db.Tx) ([]Regular, error) {
	regulars, err := db.All(tx, func(r *Regular) []any { return []any{&r.Player, &r.Nickname, db.JSON(&r.Team)} },
		`SELECT p.id, p.nickname, r.team FROM regulars r JOIN players p ON p.id = r.player_id ORDER BY r.number`)
	for number := len(regulars); err == nil && number < len(regularTeams); number++ {
		var r Regular
		r, err = createRegular(tx, number)
		regulars = append(regulars, r)
	}
	return regulars, err
}

// createRegular stores a regular. Of two servers that race, the second fails on the number and runs again.
func createRegular(tx *db.Tx, number int) (Regular, error) {
	listed := regularTeams[number]
	team := battle.RollTeam(bew.NewDice(uint64(number)), listed.bews, listed.rank-1, listed.rank+1)
	if listed.rank < minRankWithCards {
		team.Map, team.Responses = "", nil
		for i := range team.Bews {
			team.Bews[i].Item = ""
		}
	}
	nickname, err := player.FreeNickname(tx, listed.nickname)
	if err != nil {
		return Regular{}, err
	}
	p, err := player.CreateRegular(tx, nickname)
	if err != nil {
		return Regular{}, err
	}
	return Regular{
		p.ID, p.Nickname, team,
	}, tx.Exec(`INSERT INTO regulars (number, player_id, team) VALUES ($1, $2, $3)`, number, p.ID, db.JSON(&team))
}
