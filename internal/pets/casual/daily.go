package casual

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/pets/collection"
	"github.com/placar/placar/internal/pets/wallet"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/casualgame"
	"github.com/placar/placar/internal/rules/match"
	"github.com/placar/placar/internal/rules/period"
)

// Grace is how long after its day's end a run can still be finished. Until then nobody can watch that day's best.
const Grace = 15 * time.Minute

// ErrRunExpired refuses a move in a run whose day is over.
var ErrRunExpired = apperr.Conflict("daily_run_expired")

func closesAt(day period.UTCDay) time.Time { return (day + 1).Start().Add(Grace) }

func (r *storedTable) expired(now time.Time) bool {
	return r.mode == casualgame.Daily && !r.game.Over && !now.Before(closesAt(r.game.Day))
}

// playDaily starts the actor's one run of the day, or gives it as it stands.
func (s *Service) playDaily(ctx context.Context, by actor.Actor, options Options) (View, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (View, error) {
		const seats = casualgame.DefaultSeats
		if err := cmp.Or(wallet.RequirePlayer(tx, by), apperr.CheckRange("seats", cmp.Or(options.Seats, seats), seats, seats)); err != nil {
			return View{}, err
		}
		if _, err := lockPerson(tx, by.Player); err != nil {
			return View{}, err
		}
		var table int64
		today := period.UTCDayOf(tx.Now())
		started, err := tx.Row(`SELECT table_id FROM daily_runs WHERE day = $1 AND player_id = $2`, today, by.Player).Find(&table)
		if err != nil {
			return View{}, err
		}
		if !started {
			return s.startRun(tx, by, today)
		}
		r, err := load(tx, `id = $1`, table)
		if err != nil {
			return View{}, err
		}
		return r.view(tx, by.Player)
	})
}

func (s *Service) startRun(tx *db.Tx, by actor.Actor, day period.UTCDay) (View, error) {
	var seed int64
	if err := tx.Exec(`INSERT INTO daily_seeds (day, seed) VALUES ($1, $2) ON CONFLICT DO NOTHING`, day, int64(tx.Roll())); err != nil {
		return View{}, err
	}
	if err := tx.Row(`SELECT seed FROM daily_seeds WHERE day = $1`, day).Scan(&seed); err != nil {
		return View{}, err
	}
	r, err := insert(tx, by.Player, casualgame.Daily, casualgame.DefaultSeats, uint64(day))
	if err != nil {
		return View{}, err
	}
	r.game = casualgame.NewDaily(day, uint64(seed))
	if err := tx.Exec(`INSERT INTO daily_runs (day, player_id, table_id, points) VALUES ($1, $2, $3, 0)`, day, by.Player, r.id); err != nil {
		return View{}, err
	}
	return s.advanceAndSave(tx, by, r)
}

// finishRun puts a run that has just settled on the boards.
func (r *storedTable) finishRun(tx *db.Tx) error {
	own, who := r.game.Seats[0], r.seats[0].person.ID
	err := tx.Exec(`UPDATE daily_runs SET points = $3, record = $4, result_id = $5 WHERE day = $1 AND player_id = $2`,
		r.game.Day, who, own.Points, db.JSON(&own.Record), r.result)
	if err != nil {
		return err
	}
	return refreshDailyPosts(tx, who)
}

// countedRuns are those, d, that are finished and not cancelled, with their players p.
const countedRuns = ` FROM daily_runs d JOIN results r ON r.id = d.result_id JOIN players p ON p.id = d.player_id
	WHERE r.status = 'approved' AND NOT p.suspended `

// A Run is a finished one, as anyone may see it. It tells nothing of the shops or the rivals.
type Run struct {
	Day      period.UTCDay
	Nickname string
	Points   int
	Record   []match.Outcome
	// Streak counts the days on end, up to this one, with a finished run.
	Streak int
	// Bew leads the player's own team today, or is zero. It had no part in the run.
	Bew    bew.ID
	Outfit bew.Outfit
}

// Emoji is a square for each round.
func (r Run) Emoji() string {
	squares := map[match.Outcome]string{match.Won: "🟩", match.Drawn: "🟨", match.Lost: "🟥"}
	var line strings.Builder
	for _, outcome := range r.Record {
		line.WriteString(squares[outcome])
	}
	return line.String() + strings.Repeat("⬛", casualgame.Daily.Rounds()-len(r.Record))
}

// ShareLine is what a player sends to their friends.
func (r Run) ShareLine() i18n.Message {
	return i18n.M("daily.share").With("Day", r.Day.Date()).With("Emoji", r.Emoji()).Int("Points", r.Points).Int("Streak", r.Streak)
}

// Encouragement marks each whole week of a streak, and otherwise says how far the next is.
func (r Run) Encouragement() i18n.Message {
	if r.Streak%period.DaysPerWeek == 0 {
		return i18n.M("daily.whole_weeks").Count(r.Streak / period.DaysPerWeek)
	}
	return i18n.M("daily.come_back").Count(r.Streak).Int("Goal", (r.Streak/period.DaysPerWeek+1)*period.DaysPerWeek)
}

// ErrNoRun says that there is no such finished run.
var ErrNoRun = apperr.NotFound("daily_run_unknown")

func runOf(tx *db.Tx, day period.UTCDay, who id.Player) (run Run, err error) {
	run.Day = day
	err = tx.Row(`SELECT p.nickname, d.points, d.record`+countedRuns+`AND d.day = $1 AND d.player_id = $2`, day, who).
		Scan(&run.Nickname, &run.Points, db.JSON(&run.Record))
	if err != nil {
		return run, db.Missing(err, ErrNoRun)
	}
	team, err := collection.TeamOf(tx, who)
	if err != nil {
		return run, err
	}
	if len(team.Bews) > 0 {
		run.Bew, run.Outfit = team.Bews[0].ID, team.Bews[0].Outfit
	}
	run.Streak, err = streak(tx, who, day)
	return run, err
}

func streak(tx *db.Tx, who id.Player, through period.UTCDay) (days int, err error) {
	played, err := db.Column[period.UTCDay](tx, `SELECT d.day`+countedRuns+`AND d.player_id = $1 AND d.day <= $2 ORDER BY d.day DESC`,
		who, through)
	for days < len(played) && played[days] == through-period.UTCDay(days) {
		days++
	}
	return days, err
}

// Run reads a player's finished run of a day. It is public.
func (s *Service) Run(ctx context.Context, day period.UTCDay, nickname string) (Run, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (Run, error) {
		if err := wallet.RequireOn(tx); err != nil {
			return Run{}, err
		}
		p, err := player.ByNickname(tx, nickname)
		if err != nil {
			return Run{}, err
		}
		return runOf(tx, day, p.ID)
	})
}

// Today is today's run, as one player finds it.
type Today struct {
	Day period.UTCDay
	// Code is that of their table, or empty until they start. Over says that it has ended.
	Code string
	Over bool
	// Run is nil unless it is over and counts.
	Run *Run
	// Streak lasts until a day has ended with no run. For a week after that, and until the next starts, it is Lapsed.
	Streak, Lapsed int
}

// Twist is the day's.
func (t Today) Twist() casualgame.Twist { return casualgame.TwistOf(t.Day) }

// Ends is when the next run comes.
func (t Today) Ends() time.Time { return (t.Day + 1).Start() }

// Today reads the actor's. Anyone who is not a player gets only the day.
func (s *Service) Today(ctx context.Context, by actor.Actor) (Today, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (t Today, err error) {
		if t.Day = period.UTCDayOf(tx.Now()); by.Player == 0 {
			return t, wallet.RequireOn(tx)
		}
		if err := wallet.RequirePlayer(tx, by); err != nil {
			return t, err
		}
		_, err = tx.Row(`SELECT t.code, d.result_id IS NOT NULL FROM daily_runs d JOIN casual_tables t ON t.id = d.table_id
			WHERE d.day = $1 AND d.player_id = $2`, t.Day, by.Player).Find(&t.Code, &t.Over)
		if err != nil {
			return t, err
		}
		run, err := runOf(tx, t.Day, by.Player)
		if !errors.Is(err, ErrNoRun) {
			t.Run, t.Streak = &run, run.Streak
			return t, err
		}
		var last period.UTCDay
		lately, err := tx.Row(`SELECT d.day`+countedRuns+`AND d.player_id = $1 AND d.day >= $2 ORDER BY d.day DESC LIMIT 1`,
			by.Player, t.Day-1-period.DaysPerWeek).Find(&last)
		if err != nil || !lately {
			return t, err
		}
		if t.Streak, err = streak(tx, by.Player, last); last < t.Day-1 {
			t.Streak, t.Lapsed = 0, t.Streak
		}
		return t, err
	})
}

// mergeRuns gives one player's runs to another. On a day when both started one, the survivor's counts.
func mergeRuns(tx *db.Tx, from, into id.Player) error {
	second, err := db.Column[int64](tx, `
		DELETE FROM daily_runs WHERE player_id = $1 AND day IN (SELECT day FROM daily_runs WHERE player_id = $2) RETURNING table_id`, from, into)
	if err != nil {
		return err
	}
	if err := unseat(tx, from, second); err != nil {
		return err
	}
	return tx.Exec(`UPDATE daily_runs SET player_id = $2 WHERE player_id = $1`, from, into)
}

// auditRuns compares each run whose table is still kept with that table.
func auditRuns(tx *db.Tx, report func(id.Player, i18n.Message)) error {
	type row struct {
		who            id.Player
		day            period.UTCDay
		points         int
		result, wanted id.Result
		game           casualgame.Table
	}
	return db.Each(tx, func(r *row) []any {
		return []any{&r.who, &r.day, &r.points, db.Null(&r.result), db.Null(&r.wanted), db.JSON(&r.game)}
	}, func(r row) {
		if r.result != r.wanted || r.day != r.game.Day || r.result != 0 && r.points != r.game.Seats[0].Points {
			report(r.who, i18n.M("audit.daily_run").With("Day", r.day.Date()))
		}
	}, `SELECT d.player_id, d.day, d.points, d.result_id, t.result_id, t.game FROM daily_runs d JOIN casual_tables t ON t.id = d.table_id
		ORDER BY d.day, d.player_id`)
}
