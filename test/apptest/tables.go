package apptest

import (
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/pets/casual"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/casualgame"
)

// At reads a Casual table as a player sees it.
func (s *Site) At(who actor.Actor, code string) casual.View {
	s.tb.Helper()
	return Must(s.Tables.Get(s.tb.Context(), who, code))(s.tb)
}

// Turn plays a player's turn at a table, well enough to have a team, and ends it.
func (s *Site) Turn(who actor.Actor, code string) casual.View {
	s.tb.Helper()
	v := s.At(who, code)
	for round := v.Round; v.Round == round && v.Own().Deciding; {
		v = Must(s.Tables.Move(s.tb.Context(), who, code, v.Hand.Seat, v.Hand.Advice()))(s.tb)
	}
	return v
}

// PlayOut has players take their turns until a table is over.
func (s *Site) PlayOut(code string, players ...actor.Actor) casual.View {
	s.tb.Helper()
	for range casualgame.Standard.Rounds() {
		for _, who := range players {
			s.Turn(who, code)
		}
	}
	v := s.At(players[0], code)
	Equal(s.tb, v.Phase, casual.Over)
	return v
}

// Rig changes a table's game, such as to fix who wins.
func (s *Site) Rig(code string, change func(*casualgame.Table)) {
	s.tb.Helper()
	Check(s.tb, db.Do(s.tb.Context(), s.DB, func(tx *db.Tx) error {
		var game casualgame.Table
		if err := tx.Row(`SELECT game FROM casual_tables WHERE code = $1`, code).Scan(db.JSON(&game)); err != nil {
			return err
		}
		change(&game)
		return tx.Exec(`UPDATE casual_tables SET game = $2 WHERE code = $1`, code, db.JSON(&game))
	}))
}

// Unbeatable is for Rig: it gives seats, from zero, a bew that wins every battle.
func Unbeatable(seats ...int) func(*casualgame.Table) {
	return func(t *casualgame.Table) {
		for _, seat := range seats {
			t.Seats[seat].Team = casualgame.Team{{
				ID: Champion(0), Level: casualgame.MaxLevel,
				Genes: bew.Stats{Attack: 500, Speed: 200, Accuracy: 100, Resistance: 900},
			}}
		}
	}
}
