package board

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/placar/placar/internal/competition/tag"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/period"
	"github.com/placar/placar/internal/rules/rating"
	"github.com/placar/placar/internal/rules/score"
	"github.com/placar/placar/internal/rules/standing"
)

// The limits of settings.
const (
	MaxAutoApproveHours = 7 * 24
	MaxMinResults       = 10_000
	MaxInactiveDays     = 36_500
	MaxSeasonMonths     = 120
	MaxSeasonWeeks      = 520
	MaxSeasonDays       = 3650
	MaxTiers            = 20
	MaxTierLabel        = 30
	MaxTablePoints      = 1000
)

// Settings are a board's options. The zero value is the defaults, and a stored
// board has those of its type filled in.
type Settings struct {
	Rating           rating.Settings      `json:"rating,omitzero" doc:"Elo boards: the rating system and its options."`
	Table            *standing.Table      `json:"table,omitempty" doc:"League boards: table points, 3, 1 and 0 by default."`
	TieBreaks        []standing.TieBreak  `json:"tie_breaks,omitempty" doc:"League boards: any of difference, scored, wins and head_to_head, in order; the first two by default."`
	ForfeitScore     *score.Score         `json:"forfeit_score,omitempty" doc:"League boards: what the winner of a forfeit scores, against 0; 3 by default."`
	Places           standing.PlacePoints `json:"places,omitempty" doc:"Race boards: the points of each place; by default 15, 12, 10, 9 and so on down to 1."`
	BestResults      int                  `json:"best_results,omitempty" doc:"Race boards: counts only this many of each player's best results."`
	Sets             bool                 `json:"sets,omitempty" doc:"Elo and league boards: whether forms ask for the sets in place of the scores."`
	Best             Best                 `json:"best,omitempty" enum:"highest,lowest" doc:"Which scores and totals are best; by default the highest score and the lowest time."`
	Approval         Approval             `json:"approval,omitempty" enum:"opponent,moderator,none" doc:"Who approves a member's report; by default an opponent on elo and league boards, and a moderator on the rest."`
	Quorum           Quorum               `json:"quorum,omitempty" enum:"one,majority,all" doc:"How many of three or more sides approve a report; a majority by default."`
	AutoApproveHours int                  `json:"auto_approve_hours,omitempty" doc:"Hours after which an undisputed report is approved automatically. Without them, an unanswered report expires after 7 days."`
	HideMedals       bool                 `json:"hide_medals,omitempty" doc:"Whether to hide the medals of the top three."`
	MinResults       int                  `json:"min_results,omitempty" doc:"Hides players with fewer results in the season, or pictures with fewer votes."`
	InactiveDays     int                  `json:"inactive_days,omitempty" doc:"Hides players who have not played for this many days."`
	HideLeavers      bool                 `json:"hide_leavers,omitempty" doc:"Hides players who have left the community."`
	SeasonMonths     int                  `json:"season_months,omitempty" doc:"Ends a season on the first of the month, every this many months."`
	SeasonWeeks      int                  `json:"season_weeks,omitempty" doc:"Ends a season as a Monday begins, every this many weeks."`
	SeasonDays       int                  `json:"season_days,omitempty" doc:"Ends a season at midnight, every this many days."`
	Period           period.Period        `json:"period,omitempty" enum:"season,day,week,month,year,all" doc:"What its page and posts open on."`
	Tiers            []Tier               `json:"tiers,omitempty" doc:"Labels for standings, the best first. A standing has the first that it reaches."`
	Tags             tag.Fields           `json:"tags,omitempty" doc:"The tags that reports are asked for. A result may have others too."`
	Devices          DeviceTrust          `json:"devices,omitzero" doc:"How far the reports of devices are trusted. By default each waits for a moderator."`
}

// Best says which end of the scores wins.
type Best string

// The two ends.
const (
	Highest Best = "highest"
	Lowest  Best = "lowest"
)

// Approval says who, besides a moderator, can approve a member's report.
type Approval string

// The kinds of approval.
const (
	ByOpponent  Approval = "opponent"
	ByModerator Approval = "moderator"
	AtOnce      Approval = "none"
)

// A Quorum says how many sides settle a report that waits for opponents.
type Quorum string

// The quorums. The empty one is Majority. Between two sides they are all the same.
const (
	OneOpponent Quorum = "one"
	Majority    Quorum = "majority"
	AllSides    Quorum = "all"
)

// Quorums lists the quorums, the default first.
func Quorums() []Quorum { return []Quorum{Majority, OneOpponent, AllSides} }

// Name gives the name of the quorum.
func (q Quorum) Name() i18n.Message { return i18n.M("board.quorum." + string(cmp.Or(q, Majority))) }

// Rule describes the quorum as a sentence for players.
func (q Quorum) Rule() i18n.Message {
	return i18n.M("board.quorum_rule." + string(cmp.Or(q, Majority)))
}

// Of is how many of a result's sides must agree, the reporter's among them.
func (q Quorum) Of(sides int) int {
	switch q {
	case OneOpponent:
		return 2
	case AllSides:
		return sides
	default:
		return sides/2 + 1
	}
}

func (s Settings) check(t standing.Type) (_ Settings, err error) {
	for field, misplaced := range map[string]bool{
		"rating":        !t.Rated() && s.Rating != rating.Settings{},
		"table":         !t.Tabled() && s.Table != nil,
		"best":          (t.Gallery() || t.Together()) && s.Best != "",
		"tie_breaks":    !t.Tabled() && len(s.TieBreaks) > 0,
		"forfeit_score": !t.Tabled() && s.ForfeitScore != nil,
		"places":        !t.ByPlace() && len(s.Places) > 0,
		"best_results":  !t.ByPlace() && s.BestResults != 0,
		"sets":          !t.TakesEndings() && s.Sets,
		"quorum":        !t.Placed() && s.Quorum != "",
		"approval":      !t.Versus() && s.Approval == ByOpponent,
	} {
		if misplaced {
			return s, apperr.Invalid("setting_misplaced").With("Field", field).Nest("Type", t.Name()).At("settings." + field)
		}
	}
	if refusal, ok := apperr.From(s.Rating.Validate()); ok {
		return s, refusal.At("settings.rating." + refusal.Field)
	}
	s = s.withDefaults(t)
	if s.Tiers, err = checkTiers(s.Tiers); err != nil {
		return s, err
	}
	if s, err = s.checkScoring(); err != nil {
		return s, err
	}
	if err := s.Devices.check(); err != nil {
		return s, err
	}
	if s.Tags, err = s.Tags.Check("settings.tags"); err != nil {
		return s, err
	}
	if err := cmp.Or(checkTable(s.Table), apperr.CheckChoice("settings.best", cmp.Or(s.Best, Highest), Highest, Lowest),
		apperr.CheckChoice("settings.approval", s.Approval, ByOpponent, ByModerator, AtOnce)); err != nil {
		return s, err
	}
	if err := apperr.CheckChoice("settings.quorum", cmp.Or(s.Quorum, Majority), Quorums()...); err != nil {
		return s, err
	}
	return s, cmp.Or(apperr.CheckRange("settings.auto_approve_hours", s.AutoApproveHours, 0, MaxAutoApproveHours),
		apperr.CheckRange("settings.min_results", s.MinResults, 0, MaxMinResults), apperr.CheckRange("settings.inactive_days",
			s.InactiveDays, 0, MaxInactiveDays), s.checkSeasonLength(),
		apperr.CheckChoice("settings.period", cmp.Or(s.Period, period.Season), period.Periods()...))
}

// withDefaults leaves the rating's alone, so that changing only the system
// brings in that system's own.
func (s Settings) withDefaults(t standing.Type) Settings {
	switch {
	case t.Rated():
		s.Rating.System = cmp.Or(s.Rating.System, rating.Elo)
	case t.ByPlace() && len(s.Places) == 0:
		s.Places = DefaultPlaces()
	case t.Sums() && s.Best == Highest:
		s.Best = ""
	case t.Tabled():
		s.Table = cmp.Or(s.Table, &standing.Table{Win: 3 * score.One, Draw: score.One})
	case t.KeepsBest() && t.Timed():
		s.Best = cmp.Or(s.Best, Lowest)
	case t.KeepsBest():
		s.Best = cmp.Or(s.Best, Highest)
	}
	if s.Period == period.Season {
		s.Period = ""
	}
	if s.Quorum == Majority {
		s.Quorum = "" // one spelling, so that equal settings compare equal
	}
	if t.Versus() {
		s.Approval = cmp.Or(s.Approval, ByOpponent)
	}
	s.Approval = cmp.Or(s.Approval, ByModerator)
	return s
}

func checkTable(t *standing.Table) error {
	const limit = MaxTablePoints * score.One
	if t != nil && (max(t.Win, t.Draw, t.Loss) > limit || min(t.Win, t.Draw, t.Loss) < -limit) {
		return apperr.OutOfRange("settings.table", -MaxTablePoints, MaxTablePoints)
	}
	return nil
}

// Rules are the part of the board that shapes its standings.
func (b Board) Rules() standing.Rules {
	s := &b.Settings
	rules := standing.Rules{Type: b.Type, Rating: s.Rating, LowestWins: s.lowestValueLeads(), Places: s.Places, BestResults: s.BestResults}
	if s.Table != nil {
		rules.Table, rules.LowestWins, rules.TieBreaks, rules.ForfeitScore = *s.Table, b.LowestWins(), s.TieBreaks, s.Forfeit()
	}
	return rules
}

// LowestWins reports whether the lowest score or time is the best.
func (b Board) LowestWins() bool { return b.Settings.Best == Lowest }

// lowestValueLeads is false for ratings and awarded points, of which the highest leads however games are scored.
func (s Settings) lowestValueLeads() bool {
	return s.Best == Lowest && s.Rating.System == "" && s.Table == nil && len(s.Places) == 0
}

// fingerprint is equal for boards that make the same standings of a history.
func (b Board) fingerprint() string {
	encoded, _ := json.Marshal(b.Rules()) //nolint:errchkjson // checked settings hold no NaN
	return string(encoded)
}

// Show writes a standing's value, or a rating, as people read it on this board.
func (b Board) Show(l i18n.Language, value float64) string {
	switch {
	case b.Type.Rated():
		decimals := b.Settings.Rating.Decimals()
		if decimals == 0 {
			return fmt.Sprint(int64(math.Round(value))) // nobody writes a rating as 1,500
		}
		return l.Number(value, decimals)
	case b.Type.Gallery():
		return l.Number(value, 2)
	default:
		return b.ShowScore(l, score.Score(math.Round(value*float64(score.One))))
	}
}

// RatingMessage is Show for a rating that is stored now, and translated later for its reader.
func (b Board) RatingMessage(value float64) i18n.Message {
	whole, fraction, _ := strings.Cut(strconv.FormatFloat(value, 'f', b.Settings.Rating.Decimals(), 64), ".")
	if fraction == "" {
		return i18n.M("rating.whole").With("Whole", whole)
	}
	return i18n.M("rating.decimal").With("Whole", whole).With("Fraction", fraction)
}

// ShowScore writes a seat's score as people read it on this board.
func (b Board) ShowScore(l i18n.Language, s score.Score) string {
	if b.Type.Timed() {
		return s.Clock()
	}
	return l.Number(s.Float(), s.Decimals())
}

// ShowDifference is ShowScore with a sign.
func (b Board) ShowDifference(l i18n.Language, difference score.Score) string {
	switch {
	case difference > 0:
		return "+" + b.ShowScore(l, difference)
	case difference < 0:
		return "−" + b.ShowScore(l, -difference)
	default:
		return b.ShowScore(l, 0)
	}
}

// ParseScore reads a score as people type it for this board.
func (b Board) ParseScore(l i18n.Language, typed string) (score.Score, error) {
	if b.Type.Timed() {
		return score.ParseTypedTime(l, typed)
	}
	return score.ParseTyped(l, typed)
}

// TypeScore writes a score into a form, for ParseScore to take back.
func (b Board) TypeScore(l i18n.Language, s score.Score) string {
	if b.Type.Timed() {
		return s.Clock()
	}
	return s.Typed(l)
}
