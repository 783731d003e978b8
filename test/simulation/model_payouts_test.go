package simulation

import (
	"math"
	"slices"
)

const base, pool, dailyCap = 5, 40, 150

// A payout is what a standing game paid one seat in the community's currency.
type payout struct {
	// originalPlayer is who sat there at the time: the daily cap stays theirs after a merge.
	originalPlayer *person
	amount         int
	waived         bool
}

// pay prices each seat of a game by reading all the earlier ones.
func (m *model) pay(g *game, earlier []*game) {
	careers := g.boardModel.careers(g.boardModel.seasonAt(g.at))
	for own, s := range g.sides {
		for _, p := range s.players {
			amount := base
			if g.boardModel.versus() {
				amount += g.outcomeAndUpset(own)
				amount += amount * min(2*g.run(p, earlier), 20) / 100
			} else {
				position, players := g.boardModel.position(careers[p], careers)
				amount += pool * (players - position + 1) / players
			}
			kept := 10_000
			for range g.meetings(p, earlier) - 2 {
				kept = kept * 3 / 4
			}
			amount = max(0, min(amount*kept/10_000, dailyCap-m.earned(p, dayOf(g.approvedAt))))
			if slices.ContainsFunc(g.waived, func(forgiven *person) bool { return forgiven.afterMerges() == p }) {
				amount = 0
			}
			g.payouts, p.coins = append(g.payouts, &payout{originalPlayer: p, amount: amount}), p.coins+amount
		}
	}
}

// outcomeAndUpset is the outcome and the upset of a side.
func (g *game) outcomeAndUpset(own int) int {
	above, below := g.around(own)
	others := len(g.sides) - 1
	score, expected := 5000*(others-above+below)/others, 5000
	if g.boardModel.kind == "elo" {
		expected = int(math.Round(10_000 * g.sides[own].expected))
	}
	return pool*score/20_000 + pool*max(0, score-expected)/20_000
}

func (g *game) wonBy(p *person) bool {
	above, below := g.around(g.sideOf(p))
	return above == 0 && below > 0
}

// run counts the wins in a row of which this game is the last.
func (g *game) run(p *person, earlier []*game) int {
	if !g.wonBy(p) {
		return 0
	}
	wins := 1
	for _, other := range slices.Backward(earlier) {
		if other.status == approved && other.boardModel.versus() && other.sideOf(p) >= 0 {
			if !other.wonBy(p) {
				break
			}
			wins++
		}
	}
	return wins
}

// meetings counts the week's games against the opponent most met, or the day's entries on the board, this one included.
func (g *game) meetings(p *person, earlier []*game) (most int) {
	met := map[*person]int{}
	for _, other := range slices.Backward(earlier) {
		if g.approvedAt.Sub(other.approvedAt) >= 7*day {
			break
		}
		own := other.sideOf(p)
		switch {
		case other.status != approved || own < 0:
		case g.boardModel.versus() && other.boardModel.versus():
			for i, s := range other.sides {
				for _, rival := range s.players {
					if now := g.sideOf(rival); i != own && now >= 0 && now != g.sideOf(p) {
						met[rival]++
						most = max(most, met[rival])
					}
				}
			}
		case g.boardModel == other.boardModel && dayOf(g.approvedAt) == dayOf(other.approvedAt):
			most++
		}
	}
	return most + 1
}

func (m *model) earned(p *person, on int) (sum int) {
	for _, g := range m.settled {
		if dayOf(g.approvedAt) == on {
			for _, paid := range g.payouts {
				if paid.originalPlayer == p {
					sum += paid.amount
				}
			}
		}
	}
	return sum
}

func (g *game) reclaim() {
	for _, paid := range g.payouts {
		if paid.waived {
			g.waived = append(g.waived, paid.originalPlayer)
		} else {
			paid.originalPlayer.afterMerges().coins -= paid.amount
		}
	}
	g.payouts = nil
}

// reset empties a wallet, and forgives whatever was paid into it.
func (m *model) reset(p *person) {
	p.coins = 0
	for _, g := range m.settled {
		for _, paid := range g.payouts {
			paid.waived = paid.waived || paid.originalPlayer.afterMerges() == p
		}
	}
}
