// Package cup runs cups: knockout tournaments whose fixtures the site fights, with the teams that players have entered.
package cup

import (
	"context"
	"slices"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/tournament"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/pets/collection"
	"github.com/placar/placar/internal/pets/duel"
	"github.com/placar/placar/internal/pets/wallet"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
)

// The limits of a cup.
const (
	MaxEntrants = 128
	// MaxHours is how long before its start a cup can be opened.
	MaxHours     = 14 * 24
	DefaultHours = 24
	// MaxListed is how many cups are listed.
	MaxListed = 12
)

// Weekly stands for the id of the site's next cup, which is stored only once somebody enters it.
const Weekly id.Tournament = 0

// boardSlug is that of the board on which a community's cups count.
const boardSlug = "rewbs-cups"

// Service holds the operations on cups.
type Service struct {
	db          *db.DB
	tournaments *tournament.Service
}

// New makes the service.
func New(d *db.DB, tournaments *tournament.Service) *Service {
	return &Service{db: d, tournaments: tournaments}
}

// A Rule limits a cup's teams.
type Rule struct{ MaxRank, MaxBews int }

// Message says what the rule allows.
func (r Rule) Message() i18n.Message {
	if r.MaxRank == bew.MaxRank {
		return i18n.M("cup.rule.any_rank").Count(r.MaxBews)
	}
	return i18n.M("cup.rule.rank").Count(r.MaxBews).Int("Rank", r.MaxRank)
}

// roster is what a player can bring under the rule.
func (r Rule) roster(tx *db.Tx, who id.Player) (collection.Roster, error) {
	roster, err := collection.RosterOf(tx, who)
	roster.Size = r.MaxBews
	roster.Bews = slices.DeleteFunc(roster.Bews, func(f battle.Fighter) bool { return f.ID.Rank() > r.MaxRank })
	return roster, err
}

// A Cup is one as a reader finds it. Before anyone has entered the Weekly one, its tournament has only a name and a status.
type Cup struct {
	tournament.View
	Rule     Rule
	StartsAt time.Time
	// Entered says that the reader is in it. Team is what they would field, and Roster what they could. Only Get fills in those two.
	Entered bool
	Team    battle.Team
	Roster  collection.Roster
	// Battles are the latest first. Only Get fills them in.
	Battles []duel.Duel
}

// OfSite reports whether it is one of the site's weekly cups.
func (c Cup) OfSite() bool { return c.ID == Weekly || c.Board.Access.IsGameCommunity() }

// Title is a community's cup's name, or the translated one of a weekly cup.
func (c Cup) Title() i18n.Message {
	if c.OfSite() {
		return i18n.M("cup.weekly").Nest("Date", i18n.Date(c.StartsAt.UTC()))
	}
	return i18n.M("cup.named").With("Name", c.Name)
}

// Outcome says how the cup stands for a player who entered it.
func (c Cup) Outcome(who id.Player) i18n.Message {
	own, seed := c.Own(who)
	lost := slices.IndexFunc(c.Fixtures, func(f tournament.Fixture) bool { return f.Has(seed) && !f.Open() && f.Winner != seed })
	switch {
	case own.Trophy == 1:
		return i18n.M("cup.outcome.won")
	case lost >= 0:
		return i18n.M("cup.outcome.out").Nest("Round", c.RoundName(c.Fixtures[lost]))
	default:
		return i18n.M("cup.outcome.in")
	}
}

// Count is how many have entered.
func (c Cup) Count() int { return len(c.Entrants) + len(c.Others) }

var errUnknown = apperr.NotFound("cup_unknown")

func stored(tx *db.Tx, which id.Tournament) (c Cup, err error) {
	c.ID = which
	err = tx.Row(`SELECT starts_at, max_rank, max_bews FROM cups WHERE tournament_id = $1`, which).
		Scan(&c.StartsAt, &c.Rule.MaxRank, &c.Rule.MaxBews)
	return c, db.Missing(err, errUnknown)
}

func (s *Service) read(tx *db.Tx, by actor.Actor, which id.Tournament) (c Cup, err error) {
	if which == Weekly {
		if c, err = nextWeekly(tx); err != nil || c.ID == Weekly {
			return c, err
		}
		which = c.ID
	}
	if c, err = stored(tx, which); err != nil {
		return c, err
	}
	c.View, err = s.tournaments.ViewInTx(tx, by, which)
	own, _ := c.Own(by.Player)
	c.Entered = own.ID != 0 && !own.Withdrawn()
	return c, err
}

// Get reads a cup that the actor can see.
func (s *Service) Get(ctx context.Context, by actor.Actor, which id.Tournament) (Cup, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (Cup, error) {
		if err := wallet.RequirePlayer(tx, by); err != nil {
			return Cup{}, err
		}
		return s.readWhole(tx, by, which)
	})
}

func (s *Service) readWhole(tx *db.Tx, by actor.Actor, which id.Tournament) (c Cup, err error) {
	if c, err = s.read(tx, by, which); err != nil {
		return c, err
	}
	if c.Roster, c.Team, err = c.teamOf(tx, by.Player); err != nil {
		return c, err
	}
	var results []id.Result
	for _, f := range c.Fixtures {
		results = append(results, f.LatestResult())
	}
	c.Battles, err = duel.OfResults(tx, results)
	return c, err
}

// teamOf is what the player still has of the team that they entered. Failing that it is the first bews that the rule
// allows, with the items and cards of their own team.
func (c Cup) teamOf(tx *db.Tx, who id.Player) (roster collection.Roster, team battle.Team, err error) {
	if roster, err = c.Rule.roster(tx, who); err != nil {
		return roster, team, err
	}
	_, err = tx.Row(`SELECT team FROM cup_teams WHERE tournament_id = $1 AND player_id = $2`, c.ID, who).Find(db.JSON(&team))
	if team = roster.Fit(team); err != nil || len(team.Bews) > 0 {
		return roster, team, err
	}
	team, err = collection.TeamOf(tx, who)
	for _, f := range roster.Bews {
		if !team.Has(f.ID) {
			team.Bews = append(team.Bews, f)
		}
	}
	return roster, roster.Fit(team), err
}

// List gives the site's next cup, and then its others and those of the actor's communities: any that are not over first.
func (s *Service) List(ctx context.Context, by actor.Actor) ([]Cup, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (cups []Cup, err error) {
		if err := wallet.RequirePlayer(tx, by); err != nil {
			return nil, err
		}
		ids, err := db.Column[id.Tournament](tx, `
			SELECT t.id FROM cups u JOIN tournaments t ON t.id = u.tournament_id JOIN communities c ON c.id = t.community_id
			WHERE NOT c.hidden AND NOT c.suspended AND t.status <> 'cancelled'
				AND (c.slug = $1 OR c.id IN (SELECT community_id FROM members WHERE player_id = $2 AND status = 'active'))
			ORDER BY t.status = 'finished', u.starts_at DESC, t.id LIMIT $3`, community.GameSlug, by.Player, MaxListed-1)
		if err != nil {
			return nil, err
		}
		for i, which := range append([]id.Tournament{Weekly}, ids...) {
			if i > 0 && which == cups[0].ID {
				continue
			}
			c, err := s.read(tx, by, which)
			if err != nil {
				return nil, err
			}
			cups = append(cups, c)
		}
		return cups, nil
	})
}

// recentFor is how long after its start a cup is news to those who entered it.
const recentFor = 48 * time.Hour

// Recent gives the latest cup with the actor in it, if that has started lately. Otherwise the answer is not Entered.
func (s *Service) Recent(ctx context.Context, by actor.Actor) (Cup, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (c Cup, err error) {
		if err := wallet.RequirePlayer(tx, by); err != nil {
			return c, err
		}
		found, err := tx.Row(`
			SELECT t.id FROM cups u JOIN cup_teams e ON e.tournament_id = u.tournament_id JOIN tournaments t ON t.id = u.tournament_id
			WHERE e.player_id = $1 AND u.starts_at > $2 AND t.status IN ('running', 'finished')
			ORDER BY u.starts_at DESC, t.id LIMIT 1`, by.Player, tx.Now().Add(-recentFor)).Find(&c.ID)
		if err != nil || !found {
			return c, err
		}
		if c, err = s.read(tx, by, c.ID); apperr.Code(err) != "" {
			return Cup{}, nil // they can no longer see its community
		}
		return c, err
	})
}

// Merge gives one player's entered teams to another, who keeps their own.
func Merge(tx *db.Tx, from, into id.Player) error {
	err := tx.Exec(`INSERT INTO cup_teams (tournament_id, player_id, team) SELECT tournament_id, $2, team FROM cup_teams WHERE player_id = $1
		ON CONFLICT DO NOTHING`, from, into)
	if err != nil {
		return err
	}
	return Erase(tx, from)
}

// Erase forgets the teams that a player entered.
func Erase(tx *db.Tx, who id.Player) error {
	return tx.Exec(`DELETE FROM cup_teams WHERE player_id = $1`, who)
}
