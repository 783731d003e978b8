package board

import (
	"cmp"
	"context"
	"slices"
	"sort"
	"strconv"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/jobs"
	"github.com/placar/placar/internal/platform/terms"
	"github.com/placar/placar/internal/rules/period"
)

// The limits of seasons and dates.
const (
	MaxSeasons = 1000
	// FirstYear is the year of the earliest date that a board takes.
	FirstYear = 1000
	// MaxYearsAhead is how far ahead a season's end can be scheduled.
	MaxYearsAhead = 10
)

// SeasonJob ends the season that a board has scheduled to end.
const SeasonJob jobs.Kind = "board.season"

// A Season is a span of history, from its start up to but not including its end.
type Season struct {
	Number int
	// Start is zero for the first season, and End for the present one.
	Start, End time.Time
}

// Seasons lists the board's seasons, the present one last.
func (b Board) Seasons() []Season {
	seasons := make([]Season, len(b.SeasonEnds)+1)
	for i := range seasons {
		seasons[i] = b.season(i + 1)
	}
	return seasons
}

func (b Board) season(number int) Season {
	s := Season{Number: number}
	if number > 1 {
		s.Start = b.SeasonEnds[number-2]
	}
	if number <= len(b.SeasonEnds) {
		s.End = b.SeasonEnds[number-1]
	}
	return s
}

// Season finds a season by its number, zero being the present one.
func (b Board) Season(number int) (Season, error) {
	present := len(b.SeasonEnds) + 1
	if number < 0 || number > present {
		return Season{}, apperr.NotFound("season_unknown").Int("Last", present).At("season")
	}
	if number == 0 {
		number = present
	}
	return b.season(number), nil
}

func (b Board) seasonAt(at time.Time) int {
	return 1 + sort.Search(len(b.SeasonEnds), func(i int) bool { return b.SeasonEnds[i].After(at) })
}

// clockSkew is how far ahead of ours a sender's clock may be.
const clockSkew = time.Minute

// PastDate checks a date for history, and gives it as it is stored. The zero
// time is now.
func PastDate(field string, at, now time.Time) (time.Time, error) {
	switch {
	case at.After(now.Add(clockSkew)):
		return at, apperr.Invalid("date_in_future").At(field)
	case at.IsZero(), at.After(now):
		return now, nil
	case at.Year() < FirstYear:
		return at, apperr.Invalid("date_too_early").With("Year", strconv.Itoa(FirstYear)).At(field)
	default:
		return at.UTC().Truncate(time.Millisecond), nil
	}
}

// EndSeason ends a season now (the zero time) or at a past date, or schedules
// the end of the present one.
func (s *Service) EndSeason(
	ctx context.Context, by actor.Actor, ref Ref, at time.Time,
	conditions ...terms.Condition[View],
) (View, error) {
	return s.administer(ctx, by, ref, func(tx *db.Tx, l *Locked) error {
		if err := terms.Require(l.View, conditions); err != nil {
			return err
		}
		if !at.After(tx.Now()) {
			return l.endSeason(tx, at)
		}
		if at.After(tx.Now().AddDate(MaxYearsAhead, 0, 0)) {
			return apperr.Invalid("date_too_late").Int("Years", MaxYearsAhead).At("at")
		}
		if err := l.schedule(tx, at.UTC().Truncate(time.Millisecond)); err != nil {
			return err
		}
		return l.Log(tx, community.Event{Action: "season_scheduled", Detail: at.In(l.Access.Zone()).Format("2006-01-02 15:04")})
	})
}

func (l *Locked) endSeason(tx *db.Tx, at time.Time) error {
	at, err := PastDate("at", at, tx.Now())
	if err != nil {
		return err
	}
	i, exists := slices.BinarySearchFunc(l.SeasonEnds, at, time.Time.Compare)
	switch {
	case exists:
		return apperr.Conflict("season_ended_already").At("at")
	case len(l.SeasonEnds)+1 >= MaxSeasons:
		return apperr.Conflict("too_many_seasons").Int("Limit", MaxSeasons)
	}
	l.SeasonEnds = slices.Insert(l.SeasonEnds, i, at)
	if err := l.saveSeasonEnds(tx, at, community.Event{Action: "season_ended", Detail: strconv.Itoa(i + 1)}); err != nil {
		return err
	}
	return l.notifySeasonEnded(tx, i+1)
}

// ReopenSeason undoes the end of a season, which joins it with the next. For the
// present season it calls off the scheduled end.
func (s *Service) ReopenSeason(
	ctx context.Context, by actor.Actor, ref Ref, number int,
	conditions ...terms.Condition[View],
) (View, error) {
	return s.administer(ctx, by, ref, func(tx *db.Tx, l *Locked) error {
		if err := terms.Require(l.View, conditions); err != nil {
			return err
		}
		season, err := l.Season(number)
		if err != nil {
			return err
		}
		event := community.Event{Action: "season_reopened", Detail: strconv.Itoa(season.Number)}
		if season.End.IsZero() {
			if err := l.schedule(tx, time.Time{}); err != nil {
				return err
			}
			return l.Log(tx, event)
		}
		l.SeasonEnds = slices.Delete(l.SeasonEnds, season.Number-1, season.Number)
		if err := l.saveSeasonEnds(tx, season.End, event); err != nil {
			return err
		}
		return l.NotifyRatingChanges(tx, i18n.M("rating.cause.season"))
	})
}

func (l *Locked) saveSeasonEnds(tx *db.Tx, from time.Time, event community.Event) error {
	l.RulesVersion = l.Version
	if err := tx.Exec(`UPDATE boards SET season_ends = $2, rules_version = version WHERE id = $1`,
		l.ID, db.JSON(&l.SeasonEnds)); err != nil {
		return err
	}
	if err := l.apply(tx, change{from: startOf(from), rules: true}); err != nil {
		return err
	}
	if err := l.updateSplits(tx, l.SplitBy, startOf(from)); err != nil {
		return err
	}
	return l.Log(tx, event)
}

// A seasonLength is a number of days, weeks or months. It is zero where seasons do not repeat.
type seasonLength struct {
	unit  period.Period
	count int
}

func (s Settings) seasonLength() seasonLength {
	for _, length := range []seasonLength{{period.Month, s.SeasonMonths}, {period.Week, s.SeasonWeeks}, {period.Day, s.SeasonDays}} {
		if length.count != 0 {
			return length
		}
	}
	return seasonLength{}
}

func (s Settings) checkSeasonLength() error {
	if err := cmp.Or(
		apperr.CheckRange("settings.season_months", s.SeasonMonths, 0, MaxSeasonMonths),
		apperr.CheckRange("settings.season_weeks", s.SeasonWeeks, 0, MaxSeasonWeeks),
		apperr.CheckRange("settings.season_days", s.SeasonDays, 0, MaxSeasonDays),
	); err != nil {
		return err
	}
	if length := s.seasonLength(); length.count != s.SeasonMonths+s.SeasonWeeks+s.SeasonDays {
		return apperr.Invalid("season_lengths_differ").At("settings.season_" + string(length.unit) + "s")
	}
	return nil
}

// scheduleNextSeason follows the setting for seasons that repeat.
func (l *Locked) scheduleNextSeason(tx *db.Tx, after time.Time) error {
	length := l.Settings.seasonLength()
	if length.count == 0 {
		return l.schedule(tx, time.Time{})
	}
	return l.schedule(tx, length.unit.Start(after.In(l.Access.Zone()), length.count).UTC())
}

func (l *Locked) schedule(tx *db.Tx, at time.Time) error {
	l.NextSeasonEnd = at
	if err := tx.Exec(`UPDATE boards SET next_season_end = $2 WHERE id = $1`, l.ID, at); err != nil || at.IsZero() {
		return err
	}
	return jobs.Queue(tx, SeasonJob, int64(l.ID), at)
}

// EndDueSeason handles SeasonJob. The season ends when it was meant to, however
// late the job runs.
func (s *Service) EndDueSeason(ctx context.Context, board int64) error {
	return db.Do(ctx, s.db, func(tx *db.Tx) error {
		l, err := LockByID(tx, actor.Timer(), id.Board(board), community.ManageBoards)
		due := l.NextSeasonEnd
		if err != nil || due.IsZero() || due.After(tx.Now()) {
			return err
		}
		if l.Archived || len(l.SeasonEnds)+1 >= MaxSeasons {
			return l.schedule(tx, time.Time{})
		}
		if !slices.ContainsFunc(l.SeasonEnds, due.Equal) {
			if err := l.endSeason(tx, due); err != nil {
				return err
			}
		}
		return l.scheduleNextSeason(tx, due)
	})
}
