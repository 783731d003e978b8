package xp

import (
	"cmp"
	"context"
	"time"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/rules/leveling"
	"github.com/placar/placar/internal/rules/propertycard"
	"github.com/placar/placar/internal/site/settings"
)

// Service holds the operations that read progress.
type Service struct{ db *db.DB }

// New makes the service.
func New(d *db.DB) *Service { return &Service{db: d} }

// Earned is what everyone can see of a player's progress.
type Earned struct {
	XP leveling.XP
	// Cards are in the order in which they dropped.
	Cards []Card
	// NextMilestone is the level that drops the next card.
	NextMilestone int
}

// A Card is a property card that a player holds.
type Card struct {
	propertycard.Card
	Milestone int
	At        time.Time
}

// Total is a player's XP.
func Total(tx *db.Tx, player id.Player) (total leveling.XP, err error) {
	_, err = tx.Row(`SELECT xp FROM xp_totals WHERE player_id = $1`, player).Find(&total)
	return total, err
}

// EarnedBy reads a player's XP and cards.
func EarnedBy(tx *db.Tx, who id.Player) (e Earned, err error) {
	peakLevel := 1
	if _, err := tx.Row(`SELECT xp, peak_level FROM xp_totals WHERE player_id = $1`, who).Find(&e.XP, &peakLevel); err != nil {
		return e, err
	}
	e.NextMilestone = leveling.NextMilestone(peakLevel)
	err = db.Each(tx, func(c *Card) []any { return []any{&c.Number, &c.Milestone, &c.At} }, func(c Card) {
		c.Card, _ = propertycard.ByNumber(c.Number)
		e.Cards = append(e.Cards, c)
	}, `SELECT deed, milestone, at FROM cards WHERE player_id = $1 ORDER BY id`, who)
	return e, err
}

// Today is a player's missions of the present UTC day.
type Today struct {
	Missions []Mission
	// Game holds those of Rewbs, and is empty while that is off.
	Game []Mission
	// Ends is when they turn over.
	Ends time.Time
}

// A Mission is how far a player is with one.
type Mission struct {
	leveling.Mission
	// Count stops at the goal, where the mission has been paid.
	Count int
}

// Done reports whether the mission has been paid.
func (m Mission) Done() bool { return m.Count == m.Goal }

// Today reads the actor's missions.
func (s *Service) Today(ctx context.Context, by actor.Actor) (Today, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (today Today, err error) {
		if err := by.RequirePlayer(actor.Read); err != nil {
			return today, err
		}
		var tally Tally
		_, err = tx.Row(`SELECT tally FROM xp_days WHERE player_id = $1 AND day = $2`, by.Player, dayOf(tx.Now())).
			Find(db.JSON(&tally))
		if err != nil {
			return today, err
		}
		all := tally.missions(dayOf(tx.Now()))
		today.Missions = all[:len(tally.Missions)]
		site, err := settings.Load(tx)
		if !site.RewbsOff {
			today.Game = all[len(tally.Missions):]
		}
		today.Ends = tx.Now().Truncate(day).Add(day)
		return today, err
	})
}

// Statement reads the actor's awards, the latest first, less those that only counted toward a mission or a limit.
func (s *Service) Statement(ctx context.Context, by actor.Actor, request pagination.Request) (pagination.Of[Award], error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (none pagination.Of[Award], err error) {
		if err := by.RequirePlayer(actor.Read); err != nil {
			return none, err
		}
		if request, err = request.Check(); err != nil {
			return none, err
		}
		guests, err := db.Column[id.Player](tx, `SELECT id FROM players WHERE merged_into = $1`, by.Player)
		if err != nil {
			return none, err
		}
		awards, err := db.All(tx, (*Award).fields, `
			SELECT `+awardColumns+` FROM xp_awards WHERE player_id = ANY($1) AND (detail LIKE '%"lines"%' OR detail LIKE '%"limit"%')
			ORDER BY at DESC, result_id DESC, revision DESC, reversal DESC LIMIT $2 OFFSET $3`,
			db.List(append(guests, by.Player)), request.Limit+1, request.Offset)
		return pagination.Cut(request, awards), err
	})
}

// Ranked is one row of the level ranking.
type Ranked struct {
	// Position is shared by equal totals.
	Position int
	Nickname string
	XP       leveling.XP
	Level    int
}

// Ranking reads the site's players by XP. It is public.
func (s *Service) Ranking(ctx context.Context, request pagination.Request) (pagination.Of[Ranked], error) {
	const ranked = ` FROM xp_totals t CROSS JOIN players p WHERE t.ranked AND p.id = t.player_id AND NOT p.suspended AND t.xp > $1 `
	return db.Read(ctx, s.db, func(tx *db.Tx) (none pagination.Of[Ranked], err error) {
		if request, err = request.Check(); err != nil {
			return none, err
		}
		rows, err := db.All(tx, func(r *Ranked) []any { return []any{&r.Nickname, &r.XP, &r.Level} },
			`SELECT p.nickname, t.xp, t.level`+ranked+`ORDER BY t.xp DESC, t.player_id LIMIT $2 OFFSET $3`,
			0, request.Limit+1, request.Offset)
		if err != nil || len(rows) == 0 {
			return none, err
		}
		// No dearer than skipping the offset was.
		err = tx.Row(`SELECT COUNT(*) + 1`+ranked, rows[0].XP).Scan(&rows[0].Position)
		for i := 1; i < len(rows); i++ {
			if rows[i].Position = request.Offset + i + 1; rows[i].XP == rows[i-1].XP {
				rows[i].Position = rows[i-1].Position
			}
		}
		return pagination.Cut(request, rows), err
	})
}

// RealMatches counts a player's real matches that stand, and those of them from before a time.
func RealMatches(tx *db.Tx, player id.Player, before time.Time) (all, earlier int, err error) {
	first := map[id.Result]time.Time{}
	err = db.Each(tx, (*Award).fields, func(a Award) {
		first[a.Result] = cmp.Or(first[a.Result], a.At)
		if all += a.Tally.realMatches(); first[a.Result].Before(before) {
			earlier += a.Tally.realMatches()
		}
	}, `SELECT `+awardColumns+` FROM xp_awards
		WHERE player_id IN (SELECT id FROM players WHERE id = $1 OR merged_into = $1) ORDER BY at`, player)
	return all, earlier, err
}
