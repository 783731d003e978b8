// Package duel sets players' teams against each other, settles what was at stake,
// and keeps the battles.
package duel

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/pets/setup"
	"github.com/placar/placar/internal/pets/wallet"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/progression/xp"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/journeystage"
	"github.com/placar/placar/internal/rules/leveling"
	"github.com/placar/placar/internal/rules/money"
)

// Service holds the operations on duels.
type Service struct {
	db      *db.DB
	boards  *board.Service
	results *result.Service
}

// New makes the service.
func New(d *db.DB, boards *board.Service, results *result.Service) *Service {
	return &Service{db: d, boards: boards, results: results}
}

// A Kind is how a duel came about.
type Kind string

// The kinds.
const (
	Challenged Kind = "challenge" // both accept, and both stake
	Arena      Kind = "arena"     // only the attacker stakes
	Practice   Kind = "practice"  // nobody does
	Journey    Kind = "journey"   // against a stage, with nothing staked
	Cup        Kind = "cup"       // a fixture, which the site fights
)

// Name gives the name of the kind.
func (k Kind) Name() i18n.Message { return i18n.M("duel.kind." + string(k)) }

// A Duel is a battle between two players, the first of whom asked for it.
type Duel struct {
	ID   id.Battle
	Kind Kind
	At   time.Time
	// Staked is false for practice, and for any duel past the day's limit.
	Staked bool
	// Answers is the attack that it strikes back at, if any.
	Answers id.Battle
	// Result is the one on the Arena board, or on a cup's, if there is one. Cancelling it takes
	// back the ratings, XP and rewbs, and any invite that it paid.
	Result    id.Result
	Cancelled bool
	Outcome   battle.Outcome
	Sides     [2]Side
	// Battle has no events in a list of duels.
	Battle battle.Battle
}

// A Side is one player's part in a duel.
type Side struct {
	Player id.Player
	// Nickname is empty for a deleted account.
	Nickname string
	Regular  bool
	// Stage is the one of the journey whose opponent the regular plays, or zero.
	Stage journeystage.Number
	Gains
}

// Gains are what a duel did for one side. They are stored.
type Gains struct {
	// Front is the bew that led.
	Front bew.ID       `json:"front"`
	Rewbs money.Amount `json:"rewbs,omitempty"`
	XP    leveling.XP  `json:"xp,omitempty"`
	// Happiness is what each bew of the team lost.
	Happiness    int     `json:"happiness,omitempty"`
	RatingBefore float64 `json:"rating_before,omitempty"`
	RatingAfter  float64 `json:"rating_after,omitempty"`
	// Fled holds the bews that the loss left with no happiness.
	Fled []bew.ID `json:"fled,omitempty"`
	// Prize is that of a level which the duel's XP reached.
	Prize xp.Prize `json:"prize,omitzero"`
	// Missions holds the codes of those that it completed.
	Missions []string `json:"missions,omitempty"`
	// Stars are those of a battle of the journey.
	Stars int `json:"stars,omitempty"`
}

// Note takes in what the duel's award paid.
func (g *Gains) Note(award xp.Award) {
	g.XP, g.Prize = award.Sum(xp.Line.ForDuel), award.Prize
	for _, line := range award.Lines {
		if line.Mission != "" {
			g.Missions = append(g.Missions, line.Mission)
		}
	}
}

// Consequences describes what the duel did to a side besides its stakes. It needs the whole battle.
func (d Duel) Consequences(side int) (said []i18n.Message) {
	for _, code := range d.Sides[side].Missions {
		if mission, ok := leveling.MissionByCode(code); ok {
			said = append(said, i18n.M("duel.mission").Nest("Mission", mission.Name()).Int("XP", int(mission.Reward)))
		}
	}
	if prize := d.Sides[side].Prize; prize.Rewbs > 0 {
		said = append(said, prize.Message())
	}
	for _, fighter := range d.Battle.Teams[side].Bews {
		if slices.Contains(d.Sides[side].Fled, fighter.ID) {
			said = append(said, i18n.M("duel.fled").With("Name", fighter.DisplayName()))
		}
	}
	return said
}

// SideOf is a player's side, or -1.
func (d Duel) SideOf(player id.Player) int {
	return slices.IndexFunc(d.Sides[:], func(s Side) bool { return s.Player == player })
}

// Name is what the side is called, with a regular labelled as a bot.
func (s Side) Name() i18n.Message {
	switch {
	case s.Stage != 0:
		return s.Stage.Opponent()
	case s.Regular:
		return i18n.M("duel.regular").With("Name", community.Person{Name: s.Nickname, Regular: true}.BesideLabel().Name)
	case s.Nickname == "":
		return i18n.M("duel.anonymous")
	default:
		return i18n.M("duel.player").With("Name", s.Nickname)
	}
}

// Titled is the battle with its teams called as their sides are, for showing.
func (d Duel) Titled(l i18n.Language) battle.Battle {
	for i, side := range d.Sides {
		d.Battle.Teams[i].Name = l.Say(side.Name())
	}
	return d.Battle
}

// summary is stored beside a battle, so that a list need not read the events.
type summary struct {
	Outcome *battle.Outcome `json:"outcome"`
	Takings [2]*Gains       `json:"takings"`
}

func (d *Duel) summary() *summary {
	return &summary{&d.Outcome, [2]*Gains{&d.Sides[0].Gains, &d.Sides[1].Gains}}
}

const selectDuel = `
	SELECT d.id, d.kind, d.at, d.staked, d.result_id, COALESCE(r.status = 'cancelled', FALSE), d.summary,
		a.id, a.nickname, a.regular, b.id, b.nickname, b.regular, d.stage, d.answers_id
	FROM battles d JOIN players a ON a.id = d.first_id JOIN players b ON b.id = d.second_id LEFT JOIN results r ON r.id = d.result_id `

func selectDuels(tx *db.Tx, clause string, args ...any) (duels []Duel, err error) {
	type row struct {
		Duel
		stored summary
	}
	err = db.Each(tx, func(r *row) []any {
		a, b := &r.Sides[0], &r.Sides[1]
		return []any{
			&r.ID, &r.Kind, &r.At, &r.Staked, db.Null(&r.Result), &r.Cancelled, db.JSON(&r.stored),
			&a.Player, db.Null(&a.Nickname), &a.Regular, &b.Player, db.Null(&b.Nickname), &b.Regular, &b.Stage, db.Null(&r.Answers),
		}
	}, func(r row) {
		r.Outcome, r.Sides[0].Gains, r.Sides[1].Gains = *r.stored.Outcome, *r.stored.Takings[0], *r.stored.Takings[1]
		duels = append(duels, r.Duel)
	}, selectDuel+clause, args...)
	return duels, err
}

// load reads a whole duel. Its teams are stored nameless, and called as their players now are.
func load(tx *db.Tx, which id.Battle) (Duel, error) {
	found, err := selectDuels(tx, `WHERE d.id = $1`, which)
	if err != nil || len(found) == 0 {
		return Duel{}, cmp.Or(err, error(apperr.NotFound("battle_unknown")))
	}
	d := found[0]
	err = tx.Row(`SELECT battle FROM battles WHERE id = $1`, which).Scan(db.JSON(&d.Battle))
	for i, side := range d.Sides {
		d.Battle.Teams[i].Name = side.Nickname
	}
	return d, err
}

// Get reads a duel with its battle. It is public.
func (s *Service) Get(ctx context.Context, which id.Battle) (Duel, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (Duel, error) {
		if err := wallet.RequireOn(tx); err != nil {
			return Duel{}, err
		}
		return load(tx, which)
	})
}

// History lists a player's duels, or with zero everyone's outside the journey, the latest first. It is public.
func (s *Service) History(ctx context.Context, of id.Player, request pagination.Request) (pagination.Of[Duel], error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (none pagination.Of[Duel], err error) {
		if err := wallet.RequireOn(tx); err != nil {
			return none, err
		}
		if request, err = request.Check(); err != nil {
			return none, err
		}
		clause, args := `WHERE d.stage = 0 `, []any{request.Limit + 1, request.Offset}
		if of != 0 {
			clause, args = `WHERE d.first_id = $3 OR d.second_id = $3 `, append(args, of)
		}
		duels, err := selectDuels(tx, clause+`ORDER BY d.id DESC LIMIT $1 OFFSET $2`, args...)
		return pagination.Cut(request, duels), err
	})
}

// OfResults lists the duels that have some results, the latest first.
func OfResults(tx *db.Tx, results []id.Result) ([]Duel, error) {
	return selectDuels(tx, `WHERE d.result_id = ANY($1) ORDER BY d.id DESC`, db.List(results))
}

// OfBew lists the latest duels in the story of a bew that was born at a time.
func OfBew(tx *db.Tx, which bew.ID, born time.Time, limit int) ([]Duel, error) {
	return selectDuels(tx, `WHERE d.id IN (SELECT battle_id FROM bew_battles WHERE bew_id = $1 ORDER BY battle_id DESC LIMIT $3)
		AND d.at >= $2 ORDER BY d.id DESC`, which.String(), born, limit)
}

// Standings reads part of the Arena board, which is empty until two players have met. It is public.
func (s *Service) Standings(ctx context.Context, request pagination.Request) (board.Standings, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (board.Standings, error) {
		v, err := board.Open(tx, actor.Game(), setup.Arena(), community.See)
		if off := wallet.RequireOn(tx); off != nil || setup.IsBoardMissing(err) {
			_, err := request.Check()
			return board.Standings{}, cmp.Or(off, err)
		}
		if err != nil {
			return board.Standings{}, err
		}
		return s.boards.Read(tx, v, board.Query{Page: request})
	})
}

// StakesRule describes what a duel wins and costs.
func StakesRule() i18n.Message {
	return i18n.M("duel.stakes").Int("Rewbs", int(bew.WinRewbs)).Int("Win", int(bew.WinXP)).Int("Loss", int(bew.LossXP))
}
