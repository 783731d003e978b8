package api

import (
	"context"
	"time"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/pets/casual"
	"github.com/placar/placar/internal/rules/battle"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/casualgame"
	"github.com/placar/placar/internal/rules/match"
)

type casualTable struct {
	Code     string          `json:"code" doc:"Names the table in routes. Whoever has it can watch, and can join before the start."`
	Link     string          `json:"link" doc:"The path of its page, which is also its host's invite."`
	Mode     casualgame.Mode `json:"mode" enum:"standard,short,teams,daily" doc:"How it is played."`
	Phase    casual.Phase    `json:"phase" enum:"waiting,playing,over" doc:"The table's current state."`
	Round    int             `json:"round" doc:"Zero until it starts."`
	Rounds   int             `json:"rounds" doc:"The maximum number of rounds."`
	Deadline time.Time       `json:"deadline,omitzero" required:"false" doc:"When regulars finish the turn for those who have not. There is none for someone alone."`
	Seats    []tableSeat     `json:"seats" doc:"In their order."`
	Twist    *twist          `json:"twist,omitempty" doc:"That of a daily run."`
	Hand     *tableHand      `json:"hand,omitempty" doc:"What only the player sees."`
	Result   id.Result       `json:"result_id,omitempty" doc:"Its result, on /communities/rewbs/boards/casual."`
}

type tableSeat struct {
	Seat       int                 `json:"seat" doc:"From 1."`
	Side       int                 `json:"side" doc:"From 1. In teams, two seats share one."`
	Nickname   string              `json:"nickname" doc:"The name of whoever plays the seat now."`
	Regular    bool                `json:"regular" doc:"True for a regular, a computer opponent, which must be labelled as a bot."`
	Strength   casualgame.Strength `json:"strength" enum:"novice,steady,sharp" doc:"How well the seat's regular plays."`
	Away       string              `json:"away,omitempty" doc:"The nickname of a player whom the regular has taken over from."`
	TeamOf     string              `json:"team_of,omitempty" doc:"The nickname of the player whose team the regular fields in this round."`
	Points     int                 `json:"points" doc:"What its battles have scored, which ranks a daily run."`
	Deciding   bool                `json:"deciding" doc:"Whether the round waits for it."`
	Lives      int                 `json:"lives" doc:"The lives that its side has left."`
	Place      int                 `json:"place" doc:"Its current place; zero until the start."`
	Eliminated bool                `json:"eliminated" doc:"Out of lives, and not placed first."`
	Record     []match.Outcome     `json:"record" doc:"Won, lost or drawn, for each round."`
	Team       tableTeam           `json:"team" doc:"The team of its last battle."`
}

type tableTeam struct {
	Bews       []tableBew `json:"bews" doc:"The front one first."`
	Monopolies []string   `json:"monopolies" doc:"Such as type:RE, race:004 or color:C."`
}

type tableBew struct {
	ID    bew.ID      `json:"id" doc:"It is borrowed, so a living bew may have the same."`
	Level int         `json:"level" doc:"Also what it sells for."`
	Stats bew.Stats   `json:"stats" doc:"With its levels and monopolies, and without its item."`
	Item  battle.Card `json:"item,omitempty" doc:"A card's code."`
}

type tableHand struct {
	Seat        int          `json:"seat" doc:"Send it with a move."`
	Version     int          `json:"version" doc:"Send it with a move."`
	Gold        int          `json:"gold" doc:"An offer costs 3, and a reroll 1."`
	Shop        []tableOffer `json:"shop" doc:"Four bews, then two items. One that was bought is empty."`
	Team        tableTeam    `json:"team" doc:"As it is now."`
	Rival       int          `json:"rival" doc:"The seat that it battles in this round."`
	RivalIsCopy bool         `json:"rival_is_copy" doc:"Whether that is only a copy of the seat's team."`
	Battle      *tableBattle `json:"battle,omitempty" doc:"The seat's last battle."`
}

type tableOffer struct {
	Bew    *tableBew   `json:"bew,omitempty" doc:"As it would join a team."`
	Item   battle.Card `json:"item,omitempty" doc:"A card's code."`
	Frozen bool        `json:"frozen" doc:"Whether it stays through rerolls and rounds."`
}

type tableBattle struct {
	Round   int           `json:"round" doc:"When it was fought."`
	Seats   []int         `json:"seats" doc:"Those of sides 0 and 1."`
	Outcome match.Outcome `json:"outcome" enum:"won,lost,drawn" doc:"For the hand."`
	Events  []battleEvent `json:"events" doc:"In their order."`
	Decider string        `json:"decider" doc:"One sentence on what decided it."`
}

func tableOf(ctx context.Context, v casual.View) casualTable {
	t := casualTable{
		Code: v.Code, Link: "/tables/" + v.Code + "?ref=" + v.Host(), Mode: v.Mode, Phase: v.Phase,
		Round: v.Round, Rounds: v.Mode.Rounds(), Deadline: v.Deadline, Result: v.Result,
	}
	if v.Twist != "" {
		t.Twist = new(twistOf(ctx, v.Twist))
	}
	for _, s := range v.Seats {
		seat := tableSeat{
			Seat: s.Number, Side: v.Mode.SideOf(s.Number-1) + 1, Nickname: s.Nickname(),
			Regular: s.Bot(), Strength: s.Strength, Deciding: s.Deciding, TeamOf: s.Lender.Nickname, Points: s.Points,
			Lives: s.Lives, Place: s.Place, Eliminated: s.Eliminated,
			Record: append([]match.Outcome{}, s.Record...), Team: tableTeamOf(s.Team),
		}
		if s.Away {
			seat.Away = s.Person.Nickname
		}
		t.Seats = append(t.Seats, seat)
	}
	if h := v.Hand; h != nil {
		t.Hand = &tableHand{
			h.Seat, h.Version, h.Gold, each(h.Shop[:], tableOfferOf), tableTeamOf(h.Team), h.Rival, h.RivalIsCopy, nil,
		}
		if b := h.Bout; b != nil {
			t.Hand.Battle = new(tableBattleOf(ctx, *b, h.Seat-1))
		}
	}
	return t
}

func tableBattleOf(ctx context.Context, b casualgame.RoundBattle, seat int) tableBattle {
	return tableBattle{b.Round, []int{b.Seats[0] + 1, b.Seats[1] + 1}, b.Outcome(seat), eventsOf(ctx, b.Battle), say(ctx, b.Battle.Decider())}
}

func tableTeamOf(team casualgame.Team) tableTeam {
	bews := make([]tableBew, len(team))
	for i, f := range team.Fighters() {
		bews[i] = tableBew{f.ID, team[i].Level, f.Stats(), f.Item}
	}
	return tableTeam{bews, each(team.Monopolies(), casualgame.Trait.String)}
}

func tableOfferOf(o casualgame.Offer) tableOffer {
	offer := tableOffer{Item: o.Item, Frozen: o.Frozen}
	if !o.Bew.IsZero() {
		offer.Bew = &tableBew{ID: o.Bew, Level: 1, Stats: o.Bew.Stats()}
	}
	return offer
}

func eventsOf(ctx context.Context, b battle.Battle) (events []battleEvent) {
	for i, line := range b.Log() {
		e := b.Events[i]
		events = append(events,
			battleEvent{e.Kind.String(), int(e.Side), int(e.Slot), int(e.Amount), int(e.Health), say(ctx, line)})
	}
	return events
}
