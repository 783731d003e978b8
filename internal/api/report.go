package api

import (
	"cmp"
	"fmt"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/rules/match"
	"github.com/placar/placar/internal/rules/score"
)

// A Report is a result as an app sends it.
type Report struct {
	Seats    []reportedSeat    `json:"seats" doc:"Up to 256, in any order. The first is on the side that has a board's advantage."`
	PlayedAt time.Time         `json:"played_at,omitzero" doc:"When it was played: now by default, and unchanged in an edit."`
	Mode     result.Mode       `json:"mode,omitempty" enum:"standard,short,teams" doc:"How it was played, which never changes who won."`
	Neutral  bool              `json:"neutral,omitempty" doc:"Whether no side had the advantage."`
	Sets     string            `json:"sets,omitempty" doc:"For two sides, in place of scores, from the first seat's view: 6-4 3-6 7-6(5), 6-4 2-1 ret. or w/o."`
	ShootOut string            `json:"shootout,omitempty" doc:"After a draw between two sides, from the first seat's view, such as 4-2. The result stays a draw."`
	Won      *bool             `json:"won,omitempty" doc:"On coop boards: whether the players beat the game. Place 1 or 2 on a seat says the same."`
	Note     string            `json:"note,omitempty" doc:"A note about the result."`
	Title    string            `json:"title,omitempty" doc:"On image boards, in place of a note: the picture's title."`
	Tags     map[string]string `json:"tags,omitempty" doc:"Up to 20 values by their names, such as game: Catan. An edit without them keeps those there are."`
	Picture  []byte            `json:"picture,omitempty" doc:"A PNG, JPEG, WebP or GIF of up to 10 MB: an image board's picture, or a proof. An edit without one keeps the one there is."`

	ExternalID string   `json:"external_id,omitempty" doc:"Your own id for it on this board. Sending it again, however much later, gives the same result."`
	Metadata   metadata `json:"metadata,omitempty" doc:"Up to 4 kB of any JSON, which whoever can read the result gets back. An edit without it keeps it."`
}

type reportedSeat struct {
	Who
	Place      *int              `json:"place,omitempty" minimum:"1" doc:"On elo and league boards, from 1; equal places tie. Without places, the scores decide who won."`
	Score      *writtenScore     `json:"score,omitempty" doc:"Points or seconds, exact to three decimals. A string may also be a time, such as 1:23.456 or 1h02m."`
	Team       string            `json:"team,omitempty" doc:"Seats with the same team are one side."`
	Monopolies int               `json:"monopolies,omitempty" doc:"How many the player held, in a game that has them."`
	Eliminated bool              `json:"eliminated,omitempty" doc:"Whether the player was knocked out."`
	Forfeited  bool              `json:"forfeited,omitempty" doc:"Whether its side, one of two, did not come. A forfeit takes no scores, moves no rating and pays nothing."`
	Tags       map[string]string `json:"tags,omitempty" doc:"As a result's, such as faction: Elves."`
	Metadata   metadata          `json:"metadata,omitempty" doc:"As a result's."`
}

// A writtenScore is a score that may come as a string too.
type writtenScore struct{ score.Score }

func (writtenScore) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{OneOf: []*huma.Schema{{Type: huma.TypeNumber}, {Type: huma.TypeString}}}
}

func (r Report) draft() (result.Draft, error) {
	draft := result.Draft{
		PlayedAt: r.PlayedAt, Mode: r.Mode, Neutral: r.Neutral, Note: cmp.Or(r.Title, r.Note), Picture: r.Picture,
		Seats: each(r.Seats, reportedSeat.draft), Tags: r.Tags, Sets: r.Sets, ShootOut: r.ShootOut, TeamWon: r.Won,
		ExternalID: r.ExternalID, Metadata: string(r.Metadata),
	}
	if r.Title != "" && r.Note != "" {
		return draft, apperr.Invalid("title_and_note").At("note")
	}
	for i, seat := range r.Seats {
		if seat.Place != nil && *seat.Place == 0 { // which a draft would take for no place
			return draft, apperr.OutOfRange("place", 1, result.MaxPlace).At(fmt.Sprintf("seats[%d].place", i))
		}
	}
	return draft, nil
}

func (s reportedSeat) draft() result.DraftSeat {
	claim := match.Claim{Team: s.Team, Forfeited: s.Forfeited}
	if s.Place != nil {
		claim.Place = *s.Place
	}
	if s.Score != nil {
		claim.Score = &s.Score.Score
	}
	return result.DraftSeat{
		Who: s.who(), Claim: claim, Monopolies: s.Monopolies, Eliminated: s.Eliminated, Tags: s.Tags, Metadata: string(s.Metadata),
	}
}
