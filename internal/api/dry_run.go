package api

import (
	"context"

	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/preview"
	"github.com/placar/placar/internal/httpserver"
	"github.com/placar/placar/internal/rules/leveling"
	"github.com/placar/placar/internal/rules/money"
)

// DryRun is the parameter of a route that can show what it would move.
type DryRun struct {
	On bool `query:"dry_run" doc:"Stores nothing, and adds would_move to the answer."`
}

// Previewed is part of the answer of such a route.
type Previewed struct {
	WouldMove *wouldMove `json:"would_move,omitempty" doc:"Only with dry_run. Nothing was stored."`
}

func (p *Previewed) previewed() *Previewed { return p }

// orPreview calls an operation, or for a dry run previews it.
func orPreview[Answer any, Pointer interface {
	*Answer
	previewed() *Previewed
}](ctx context.Context, s *server, in DryRun, operation func(context.Context) (Answer, error)) (answer Answer, err error) {
	if !in.On {
		return operation(ctx)
	}
	httpserver.AllowLongWork(callOf(ctx).answer)
	p, err := s.app.Previews.Of(ctx, func(ctx context.Context) (err error) {
		answer, err = operation(ctx)
		return err
	})
	Pointer(&answer).previewed().WouldMove = &wouldMove{
		each(p.Boards, boardMovesOf), each(p.Players, playerChangeOf), p.PlayersTotal, p.BalancesEstimated,
	}
	return answer, err
}

type wouldMove struct {
	Boards       []boardMoves   `json:"boards" doc:"Each board and season in which something would move."`
	Players      []playerChange `json:"players" doc:"Whose XP or balance would change: up to 100, the greatest changes first."`
	PlayersTotal int            `json:"players_total" doc:"How many they are in all."`
	Estimated    bool           `json:"balances_estimated,omitempty" doc:"For an edit with a long replay: its payout may come out otherwise."`
}

type boardMoves struct {
	Board  string         `json:"board" doc:"The board's slug."`
	Tag    string         `json:"tag,omitempty" doc:"For a split: its tag, such as game:Catan."`
	Season int            `json:"season" doc:"The season's number."`
	Total  int            `json:"total" doc:"How many standings would get another position, shown value or tier."`
	Moves  []standingMove `json:"moves" doc:"Up to 100 of them, from the top down."`
}

type standingMove struct {
	Person
	Before *placing `json:"before,omitempty" doc:"Left out if the board does not list them now."`
	After  *placing `json:"after,omitempty" doc:"Left out if it would not list them."`
}

type placing struct {
	Position    int     `json:"position" doc:"As in the standings."`
	Value       float64 `json:"value" doc:"As in the standings."`
	Tier        string  `json:"tier,omitempty" doc:"The tier's label."`
	DiscordRole string  `json:"discord_role,omitempty" doc:"The id of the role that goes with the tier."`
}

type playerChange struct {
	Person
	XPBefore    leveling.XP  `json:"xp_before" doc:"Their XP now."`
	XPAfter     leveling.XP  `json:"xp_after" doc:"The XP that they would have."`
	Balance     money.Amount `json:"balance_change" doc:"What their balance in the community would gain, or below zero lose."`
	RolesGained []string     `json:"roles_gained,omitempty" doc:"The ids of the Discord roles that their new level would give."`
	RolesLost   []string     `json:"roles_lost,omitempty" doc:"The ids of those that it would take."`
}

func boardMovesOf(all board.Moves) boardMoves {
	placingOf := func(p board.Placing) *placing {
		if p.Position == 0 {
			return nil
		}
		return &placing{p.Position, p.Value, p.Tier.Label, p.Tier.DiscordRole}
	}
	moves := each(all.Rows, func(m board.Move) standingMove {
		return standingMove{personOf(m.Player), placingOf(m.Before), placingOf(m.After)}
	})
	return boardMoves{all.Before.Slug, all.Before.SplitParameter(), all.Season.Number, all.Total, moves}
}

func playerChangeOf(c preview.PlayerChange) playerChange {
	return playerChange{personOf(c.Player), c.XPBefore, c.XPAfter, c.Balance, c.RolesGained, c.RolesLost}
}
