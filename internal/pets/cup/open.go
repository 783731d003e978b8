package cup

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/tournament"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/pets/setup"
	"github.com/placar/placar/internal/pets/wallet"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/jobs"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/bracket"
	"github.com/placar/placar/internal/rules/period"
	"github.com/placar/placar/internal/rules/standing"
)

// A Draft is a cup as an admin types it. Each number may be zero, for its default.
type Draft struct {
	Name string
	// Hours is how long until it starts.
	Hours int
	Rule  Rule
	// Channel is one in Discord that the bot can post in, or empty for the home channel.
	Channel string
}

// Open opens a cup for a community's members. It counts on the community's board of cups, which it makes if need be.
func (s *Service) Open(ctx context.Context, by actor.Actor, slug string, d Draft) (Cup, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (c Cup, err error) {
		a, err := community.Authorize(tx, by, slug, community.ManageBoards)
		if err != nil {
			return c, err
		}
		hours := cmp.Or(d.Hours, DefaultHours)
		c.Name, c.StartsAt = d.Name, tx.Now().Add(time.Duration(hours)*time.Hour)
		c.Rule = Rule{cmp.Or(d.Rule.MaxRank, bew.MaxRank), cmp.Or(d.Rule.MaxBews, battle.MaxBews)}
		if err := cmp.Or(wallet.RequireOn(tx), apperr.CheckRange("hours", hours, 1, MaxHours),
			apperr.CheckRange("max_rank", c.Rule.MaxRank, 1, bew.MaxRank),
			apperr.CheckRange("max_bews", c.Rule.MaxBews, 1, battle.MaxBews)); err != nil {
			return c, err
		}
		ref := board.Ref{Community: slug, Board: boardSlug}
		if _, err = board.Lock(tx, by, ref, community.ManageBoards); errors.Is(err, board.ErrUnknown) {
			_, err = board.Create(tx, by, ref, standing.Elo, board.Details{Name: a.Language.Say(i18n.M("cup.board"))})
		}
		if err != nil {
			return c, err
		}
		c.Description = a.Language.Say(c.description())
		if c.ID, err = insert(tx, by, ref, c, d.Channel); err != nil {
			return c, err
		}
		return s.read(tx, by, c.ID)
	})
}

// description is what the tournament's own pages and posts say of the cup.
func (c Cup) description() i18n.Message {
	return i18n.M("cup.description").Nest("Start", i18n.Moment(c.StartsAt.UTC())).Nest("Rule", c.Rule.Message())
}

func insert(tx *db.Tx, by actor.Actor, on board.Ref, c Cup, channel string) (id.Tournament, error) {
	which, err := tournament.OpenAutomatic(tx, by, on.Community, tournament.NewTournament{
		Slug: c.Slug, Board: on.Board, Channel: channel, Plan: tournament.Plan{Name: c.Name, Settings: tournament.Settings{
			Description: c.Description, Stages: []bracket.Stage{{Format: bracket.SingleElimination}}, Seeding: tournament.ByLot,
			Capacity: MaxEntrants,
		}},
	})
	if err != nil {
		return 0, err
	}
	err = tx.Exec(`INSERT INTO cups (tournament_id, starts_at, max_rank, max_bews) VALUES ($1, $2, $3, $4)`,
		which, c.StartsAt, c.Rule.MaxRank, c.Rule.MaxBews)
	if err != nil {
		return 0, err
	}
	return which, jobs.Queue(tx, Job, int64(which), c.StartsAt)
}

// weeklyStart is how long after Monday's UTC midnight the site's cup starts: Sunday at 18:00.
const weeklyStart = (6*24 + 18) * time.Hour

// weeklyRules take turns. None limits the rank, so that whoever has a bew can enter.
var weeklyRules = []Rule{{bew.MaxRank, 4}, {bew.MaxRank, 1}, {bew.MaxRank, 3}, {bew.MaxRank, 2}}

// nextWeekly is the site's cup that has yet to start. Its id is Weekly unless it is stored.
func nextWeekly(tx *db.Tx) (c Cup, err error) {
	monday := period.UTCDayOf(tx.Now()).Monday()
	if !tx.Now().Before(monday.Start().Add(weeklyStart)) {
		monday += period.DaysPerWeek
	}
	c.StartsAt, c.Rule, c.Status = monday.Start().Add(weeklyStart), weeklyRules[int(monday)/period.DaysPerWeek%len(weeklyRules)], tournament.Open
	c.Slug = "week-" + period.UTCDayOf(c.StartsAt).Date()
	c.Name = i18n.English.Say(c.Title())
	_, err = tx.Row(`SELECT t.id FROM communities c JOIN tournaments t ON t.community_id = c.id WHERE c.slug = $1 AND t.slug = $2`,
		community.GameSlug, c.Slug).Find(&c.ID)
	return c, err
}

// storeWeekly gives the id of the site's next cup, and opens it if need be.
func storeWeekly(tx *db.Tx) (id.Tournament, error) {
	// Regulars are on no board, so without a minimum one lost battle could lead it.
	details := board.Details{Name: "Cups", Settings: board.Settings{MinResults: 3, HideMedals: true}}
	if _, err := setup.Lock(tx, boardSlug, details); err != nil {
		return 0, err
	}
	c, err := nextWeekly(tx)
	if err != nil || c.ID != Weekly {
		return c.ID, err
	}
	return insert(tx, actor.Game(), setup.Ref(boardSlug), c, "")
}
