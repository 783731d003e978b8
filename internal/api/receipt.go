package api

import (
	"fmt"
	"time"

	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/rules/match"
	"github.com/placar/placar/internal/rules/rating"
	"github.com/placar/placar/internal/rules/score"
	"github.com/placar/placar/internal/rules/standing"
)

type receipt struct {
	ID          id.Result          `json:"id" doc:"It does not change when the result is edited."`
	Status      result.Status      `json:"status" enum:"pending,approved,rejected,cancelled" doc:"Only approved results count."`
	Remark      result.Remark      `json:"remark,omitempty" enum:"disputed,withdrawn,expired,deleted" doc:"More about the status."`
	Reason      string             `json:"reason,omitempty" doc:"The reason given for disputing, rejecting or cancelling it."`
	Revision    int                `json:"revision" doc:"From 1, rising with each edit."`
	Community   string             `json:"community" doc:"The community's slug."`
	Board       string             `json:"board" doc:"The board's slug."`
	PlayedAt    time.Time          `json:"played_at" doc:"The time by which it is ordered in the board's history."`
	Mode        result.Mode        `json:"mode" enum:"standard,short,teams,daily" doc:"How it was played."`
	Neutral     bool               `json:"neutral" doc:"Whether no side had the advantage."`
	Sets        string             `json:"sets,omitempty" doc:"From the first seat's view. Each seat's score is the sets that it won."`
	ShootOut    string             `json:"shootout,omitempty" doc:"From the first seat's view."`
	Note        string             `json:"note,omitempty" doc:"What the reporter added."`
	Title       string             `json:"title,omitempty" doc:"On image boards: the picture's title."`
	Tags        map[string]string  `json:"tags,omitempty" doc:"Its values by their names, spelled as the community has them."`
	PictureURL  string             `json:"picture_url,omitempty" doc:"The path of its picture."`
	Votes       *votes             `json:"votes,omitempty" doc:"On image boards, but not in lists."`
	Reporter    *Person            `json:"reporter,omitempty" doc:"Left out for an app or an import."`
	ReportedAt  time.Time          `json:"reported_at" doc:"When it was reported."`
	ApprovedAt  *time.Time         `json:"approved_at" doc:"When it was first approved."`
	Agreement   *agreement         `json:"agreement,omitempty" doc:"While it waits for opponents."`
	Appeals     []appeal           `json:"appeals,omitempty" doc:"For members: the appeals that wait for a moderator."`
	Seats       []seat             `json:"seats" doc:"In the order sent, with the figures of the latest settlement."`
	Elsewhere   []outcomeElsewhere `json:"also_counts_on,omitempty" doc:"Its change on each derived board and split, as history stands. Not in lists."`
	Settlements []settlement       `json:"settlements" doc:"One for each revision that was approved, the latest last. Their figures never change."`
	ExternalID  string             `json:"external_id,omitempty" doc:"The reporting app's own id for it."`
	Metadata    metadata           `json:"metadata,omitempty" doc:"As it was sent."`
	ByDevice    bool               `json:"by_device,omitempty" doc:"Whether the player's own device reported it."`
	Previewed
}

type agreement struct {
	Agreed int `json:"agreed" doc:"The reporter's side, and those that have approved."`
	Needed int `json:"needed" doc:"How many sides must agree for it to settle."`
	Sides  int `json:"sides" doc:"How many sides it has."`
}

type appeal struct {
	Person
	Reason string `json:"reason,omitempty" doc:"What the player says is wrong."`
}

type seat struct {
	Person
	Team        string            `json:"team,omitempty" doc:"The team that was named."`
	Side        int               `json:"side" doc:"Equal for teammates; from 0, as the sides first appear."`
	Place       *int              `json:"place" doc:"On elo and league boards. Tied sides share the better place: 1, 2, 2, 4."`
	Score       *score.Score      `json:"score,omitempty" doc:"Points or seconds."`
	Won         bool              `json:"won" doc:"Whether its side was placed first, with some side placed lower."`
	Outcome     match.Outcome     `json:"outcome,omitempty" enum:"won,drawn,lost" doc:"On elo and league boards."`
	Monopolies  int               `json:"monopolies,omitempty" doc:"As reported."`
	Eliminated  bool              `json:"eliminated,omitempty" doc:"As reported."`
	Tags        map[string]string `json:"tags,omitempty" doc:"As those of the result."`
	Forfeited   bool              `json:"forfeited,omitempty" doc:"Whether its side did not come."`
	GoesThrough bool              `json:"goes_through,omitempty" doc:"Whether its side won the shoot-out."`
	Approved    bool              `json:"approved,omitempty" doc:"Whether its player approved the report as an opponent."`
	Metadata    metadata          `json:"metadata,omitempty" doc:"As it was sent."`
	Figures
	XP       Earned        `json:"xp" doc:"The seat's XP from this result: none before approval, or after cancellation."`
	Payout   payoutAnswer  `json:"payout" doc:"The community's currency, as the latest settlement paid it; all zeros where it paid none."`
	Replayed *ratingChange `json:"replayed,omitempty" doc:"The change in the current history. It differs from the original once an earlier result or a setting has changed. Only in GET /results/{id}."`
}

// Figures are what a settlement did to one seat.
type Figures struct {
	RatingBefore    *float64 `json:"rating_before" doc:"Unrounded. Null until it is settled, and on boards without ratings."`
	RatingAfter     *float64 `json:"rating_after" doc:"The rating after the result; null if rating_before is null."`
	Expected        *float64 `json:"expected" doc:"The score that the ratings expected, from 0 to 1."`
	Actual          *float64 `json:"actual,omitempty" doc:"The actual score, from 0 to 1."`
	Multiplier      float64  `json:"multiplier,omitempty" doc:"What the margin of victory multiplied the change by."`
	DeviationBefore float64  `json:"deviation_before,omitempty" doc:"The rating's uncertainty, in a system that has one."`
	DeviationAfter  float64  `json:"deviation_after,omitempty" doc:"The uncertainty after the result."`
	ValueBefore     *float64 `json:"value_before,omitempty" doc:"On boards without ratings: the standing's value, unless there was no best yet."`
	ValueAfter      *float64 `json:"value_after,omitempty" doc:"On boards without ratings: the standing's value."`
}

type ratingChange struct {
	RatingBefore float64 `json:"rating_before" doc:"Unrounded."`
	RatingAfter  float64 `json:"rating_after" doc:"Unrounded."`
}

type settlement struct {
	Revision int                  `json:"revision" doc:"The revision that was settled."`
	Settled  act                  `json:"settled" doc:"Who approved or edited it."`
	Reversed *act                 `json:"reversed,omitempty" doc:"Who edited, cancelled or deleted it. Left out unless it was reversed."`
	PlayedAt time.Time            `json:"played_at" doc:"As it was in that revision."`
	Neutral  bool                 `json:"neutral" doc:"As it was in that revision."`
	Rating   rating.Settings      `json:"rating,omitzero" doc:"The rating settings in force, with every default filled in."`
	Table    *standing.Table      `json:"table,omitempty" doc:"The table points in force."`
	Places   standing.PlacePoints `json:"places,omitempty" doc:"The points by place in force."`
	NoXP     result.Unpaid        `json:"no_xp,omitempty" enum:"imported,gallery,xp_off,staked,forfeit,device" doc:"Why it gave nobody XP."`
	Paused   bool                 `json:"economy_paused,omitempty" doc:"Whether a pause kept it from paying currency."`
	Seats    []settledSeat        `json:"seats" doc:"As they were in that revision."`
}

type settledSeat struct {
	Person
	Place *int         `json:"place" doc:"On elo and league boards."`
	Score *score.Score `json:"score,omitempty" doc:"Points or seconds."`
	Figures
}

type act struct {
	At time.Time `json:"at" doc:"When it happened."`
	By signature `json:"by" doc:"Who did it."`
}

func receiptOrError(r result.Receipt, err error) (receipt, error) {
	if err != nil {
		return receipt{}, err
	}
	return receiptOf(r), nil
}

func receiptOf(r result.Receipt) receipt {
	out := receipt{
		ID: r.ID, Status: r.Status, Remark: r.Remark, Reason: r.Reason, Revision: r.Revision,
		Community: r.Board.Access.Slug, Board: r.Board.Slug, PlayedAt: r.At, Mode: r.Mode, Neutral: r.Neutral, Note: r.Note,
		Votes: votesOf(r.Votes), ReportedAt: r.ReportedAt, ApprovedAt: timeOrNull(r.ApprovedAt), Seats: seatsOf(r),
		Tags: r.Tags.Map(), Elsewhere: elsewhereOf(r), Sets: r.Sets, ShootOut: r.ShootOut,
		ExternalID: r.ExternalID, Metadata: metadata(r.Metadata), ByDevice: r.ByDevice,
		Settlements: each(r.Settlements, func(s result.Settlement) settlement { return settlementOf(r, s) }),
	}
	if r.Board.Type.Gallery() {
		out.Title, out.Note = r.Note, ""
	}
	if a := r.Agreement(r.Board.Board); a.Needed > 0 {
		out.Agreement = new(agreement(a))
	}
	for _, s := range r.Appellants() {
		out.Appeals = append(out.Appeals, appeal{personOf(s.Player), s.Appeal.Reason})
	}
	if r.Picture != 0 {
		out.PictureURL = fmt.Sprintf("%s/results/%d/picture", Prefix, r.ID)
	}
	if r.Reporter != 0 {
		out.Reporter = new(personOf(r.People[r.Reporter]))
	}
	return out
}

func seatsOf(r result.Receipt) []seat {
	seats, latest := make([]seat, len(r.Seats)), r.Settlement()
	for i, s := range r.Seats {
		outcome := r.Outcome(s)
		seats[i] = seat{
			Person: personIn(r.Board.Access, s.Player), Team: s.Team, Side: s.Side, Place: orNull(s.Place), Score: s.Score,
			Won: outcome == match.Won, Outcome: outcome, Monopolies: s.Monopolies, Eliminated: s.Eliminated,
			Approved: s.Approved, Tags: s.Tags.Map(), Forfeited: s.Forfeited, GoesThrough: r.GoesThrough(s),
			XP: earnedOf(r.Award(s.Player.ID)), Payout: payoutOf(r.Payout(s.Player.ID)), Metadata: metadata(s.Metadata),
		}
		if latest != nil {
			seats[i].Figures = figuresOf(r.Board.Type, latest.Seats[i])
		}
		if i < len(r.Now) {
			seats[i].Replayed = &ratingChange{r.Now[i].Before, r.Now[i].After}
		}
	}
	return seats
}

func figuresOf(t standing.Type, f result.SeatBreakdown) Figures {
	if !t.Rated() {
		return Figures{ValueBefore: f.Before, ValueAfter: &f.After}
	}
	return Figures{
		RatingBefore: f.Before, RatingAfter: &f.After, Expected: &f.Expected, Actual: &f.Actual, Multiplier: f.Multiplier,
		DeviationBefore: f.DeviationBefore, DeviationAfter: f.DeviationAfter,
	}
}

func settlementOf(r result.Receipt, s result.Settlement) settlement {
	out := settlement{
		Revision: s.Revision, Settled: act{s.Settled.At, signatureOf(s.Settled.By)},
		PlayedAt: s.PlayedAt, Neutral: s.Neutral, Rating: s.Rating, Table: s.Table, NoXP: s.Unpaid,
		Paused: s.EconomyPaused, Places: s.Places,
		Seats: each(s.Seats, func(f result.SeatBreakdown) settledSeat {
			return settledSeat{personOf(r.People[f.Player]), orNull(f.Place), f.Score, figuresOf(r.Board.Type, f)}
		}),
	}
	if !s.Reversed.At.IsZero() {
		out.Reversed = &act{s.Reversed.At, signatureOf(s.Reversed.By)}
	}
	return out
}
