package duel

import (
	"cmp"
	"fmt"
	"time"

	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/economy/ledger"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/pets/collection"
	"github.com/placar/placar/internal/pets/setup"
	"github.com/placar/placar/internal/pets/wallet"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/progression/referral"
	"github.com/placar/placar/internal/progression/xp"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/leveling"
)

// MaxPerDay is how many duels a player can start in a UTC day, since each is kept.
const MaxPerDay = 200

// A Duelist is a player with the team that they bring.
type Duelist struct {
	Player  id.Player
	Team    battle.Team
	Regular bool
}

// loadDuelist refuses a player who has no bew to fight with.
func loadDuelist(tx *db.Tx, who id.Player) (Duelist, error) {
	team, err := collection.TeamOf(tx, who)
	if err == nil && len(team.Bews) == 0 {
		p, err := player.ByID(tx, who)
		return Duelist{}, cmp.Or(err, error(apperr.Conflict("team_empty").With("Name", p.Nickname)))
	}
	return Duelist{Player: who, Team: team}, err
}

// stakesLeft is how many more of a player's duels are staked today.
func stakesLeft(tx *db.Tx, who id.Player) (int, error) {
	fought, err := xp.DuelsToday(tx, who)
	return max(0, bew.StakedDuels-fought), err
}

// fight plays a duel and settles it. The first so many of its sides stake, unless
// one of them has had their fill today; they are locked, after the Arena board.
func (s *Service) fight(tx *db.Tx, kind Kind, sides [2]Duelist, stakers int, answers id.Battle) (Duel, error) {
	if err := RequireRoom(tx, sides[0].Player); err != nil {
		return Duel{}, err
	}
	d, err := Play(tx, kind, sides)
	if err != nil {
		return d, err
	}
	d.Staked, d.Answers = stakers > 0, answers
	for _, side := range sides[:stakers] {
		left, err := stakesLeft(tx, side.Player)
		if err != nil {
			return d, err
		}
		d.Staked = d.Staked && left > 0
	}
	if d.Staked {
		if err := s.settle(tx, &d, stakers); err != nil {
			return d, err
		}
	}
	return Store(tx, d)
}

// RequireRoom refuses a player who has started MaxPerDay battles today.
func RequireRoom(tx *db.Tx, who id.Player) error {
	var started int
	err := tx.Row(`SELECT COUNT(*) FROM (SELECT at FROM battles WHERE first_id = $1 ORDER BY id DESC LIMIT $2) latest WHERE at >= $3`,
		who, MaxPerDay, tx.Now().Truncate(24*time.Hour)).Scan(&started)
	if err == nil && started >= MaxPerDay {
		return apperr.Conflict("too_many_duels").Int("Limit", MaxPerDay)
	}
	return err
}

// Play fights a battle and gives it an id. Whoever called it then fills in what it paid, and calls Store.
func Play(tx *db.Tx, kind Kind, sides [2]Duelist) (d Duel, err error) {
	if d.Battle, err = battle.Fight(battle.Version, [2]battle.Team{sides[0].Team, sides[1].Team}, tx.Roll()); err != nil {
		return d, err
	}
	d.Kind, d.Outcome = kind, d.Battle.Outcome
	for i, side := range sides {
		d.Sides[i] = Side{Player: side.Player, Regular: side.Regular, Gains: Gains{Front: side.Team.Bews[0].ID}}
	}
	ids, err := db.NewIDs[id.Battle](tx, "battles", 1)
	if err != nil {
		return d, err
	}
	d.ID = ids[0]
	return d, nil
}

// Store keeps a duel from Play, and gives it as it is read.
func Store(tx *db.Tx, d Duel) (Duel, error) {
	err := tx.Exec(`INSERT INTO battles (id, kind, at, first_id, second_id, staked, result_id, summary, battle, stage, answers_id)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)`,
		d.ID, d.Kind, tx.Now(), d.Sides[0].Player, d.Sides[1].Player, d.Staked,
		db.Null(&d.Result), db.JSON(d.summary()), db.JSON(&d.Battle), d.Sides[1].Stage, db.Null(&d.Answers))
	if err != nil {
		return d, err
	}
	if err := recordBews(tx, d); err != nil {
		return d, err
	}
	return load(tx, d.ID)
}

// recordBews adds a battle to the stories of the bews that their owners brought to it. Practice counts for none.
func recordBews(tx *db.Tx, d Duel) error {
	for i, side := range d.Sides {
		if side.Regular || d.Kind == Practice {
			continue
		}
		for slot, knockouts := range d.Battle.Knockouts(i) {
			err := tx.Exec(`INSERT INTO bew_battles (bew_id, battle_id, won, knockouts) SELECT id, $3, $4, $5 FROM bews
				WHERE id = $1 AND owner_id = $2`, d.Battle.Teams[i].Bews[slot].ID.String(), side.Player, d.ID, d.Outcome.Winner == i, knockouts)
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// cause is what a duel's awards are stored under. With a result, reversing that finds them.
func (d Duel) cause() xp.Cause {
	if d.Result != 0 {
		return xp.Cause{Result: d.Result, Revision: 1}
	}
	return xp.Cause{Occasion: ledger.Cause("duel", int64(d.ID))}
}

// settle moves ratings, XP, rewbs and happiness, and pays a waiting invite.
func (s *Service) settle(tx *db.Tx, d *Duel, stakers int) error {
	if !d.Sides[1].Regular {
		if err := s.rate(tx, d); err != nil {
			return err
		}
	}
	batch, err := xp.NewBatch(tx, d.cause(), tx.Now(), []id.Player{d.Sides[0].Player, d.Sides[1].Player}[:stakers])
	if err != nil {
		return err
	}
	for i := range stakers {
		side, standing := &d.Sides[i], leveling.XP(d.Outcome.Survivors())
		stake := -bew.LossXP * standing
		if d.Outcome.Winner == i {
			stake, side.Rewbs = bew.WinXP*standing, d.Outcome.Prize()
		}
		batch.AddDuel(side.Player, stake, side.Rewbs, d.Kind == Challenged)
		if d.Outcome.Winner == 1-i {
			side.Happiness = bew.HappinessPerLoss
			if side.Fled, err = collection.LoseDuel(tx, side.Player, d.Battle.Teams[i]); err != nil {
				return err
			}
		}
	}
	if err := referral.Settle(tx, false, batch); err != nil {
		return err
	}
	awards, err := batch.Store()
	for _, award := range awards {
		if i := d.SideOf(award.Player); i >= 0 {
			d.Sides[i].Note(award)
		}
	}
	return err
}

// rate records a duel between two people on the Arena board.
func (s *Service) rate(tx *db.Tx, d *Duel) error {
	draft := result.Draft{Seats: make([]result.DraftSeat, len(d.Sides)), Staked: true}
	for i, side := range d.Sides {
		p, err := player.ByID(tx, side.Player)
		if err != nil {
			return err
		}
		draft.Seats[i].Nickname, draft.Seats[i].Place = p.Nickname, 1
		if d.Outcome.Winner == 1-i {
			draft.Seats[i].Place = 2
		}
	}
	receipt, err := s.results.ReportInTx(tx, actor.Game(), setup.Arena(), draft, nil)
	if err != nil {
		return err
	}
	d.Result = receipt.ID
	for i, seat := range receipt.Settlement().Seats {
		d.Sides[i].RatingBefore, d.Sides[i].RatingAfter = *seat.Before, seat.After
	}
	if d.Kind != Arena {
		return nil
	}
	defender := d.Sides[1]
	event := notification.Event{Kind: notification.ArenaDefended, Other: d.Sides[0].Player, Detail: fmt.Sprint(d.ID)}.
		Nest("Before", receipt.Board.RatingMessage(defender.RatingBefore)).
		Nest("After", receipt.Board.RatingMessage(defender.RatingAfter))
	return notification.Send(tx, event, 0, defender.Player)
}

// lockArena comes first in an operation that may settle there.
func lockArena(tx *db.Tx, by actor.Actor) error {
	if err := wallet.RequirePlayer(tx, by); err != nil {
		return err
	}
	_, err := setup.Lock(tx, setup.Arena().Board, board.Details{Name: "Arena"})
	return err
}
