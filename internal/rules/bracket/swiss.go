package bracket

import (
	"cmp"
	"slices"

	"github.com/placar/placar/internal/rules/matching"
	"github.com/placar/placar/internal/rules/score"
)

func playSwiss(p *play) {
	p.addDrawnRounds(func(r Record) []Entrant { return r.Sides })
	t := p.newTable(1, p.entrants())
	p.tally(t, p.Fixtures)
	rows := t.byEntrant()
	for _, f := range p.Fixtures {
		if f.Status == Bye {
			rows[f.Winner].Points += p.Points[0]
		}
	}
	p.addOpponentsPoints(rows)
	t.order(func(r Row) sortKey { return sortKey{int64(r.Points), int64(r.Buchholz), int64(r.SonnebornBerger)} })
	t.finish(p.record().TieOrder)
	p.Tables = []Table{t}
}

// addOpponentsPoints works out the tie-breaks. A bye counts as an opponent without points, and so as the worst.
func (p *play) addOpponentsPoints(rows map[Entrant]*Row) {
	opponents := map[Entrant][]score.Score{}
	for _, f := range p.Fixtures {
		if f.Status == Bye {
			opponents[f.Winner] = append(opponents[f.Winner], 0)
		}
		for side, e := range f.Sides {
			if f.Status == Played {
				theirs := rows[f.Sides[1-side]].Points
				opponents[e] = append(opponents[e], theirs)
				rows[e].Buchholz += theirs
				rows[e].SonnebornBerger += theirs * p.earned(f, e) / score.One
			}
		}
	}
	for e, points := range opponents {
		rows[e].Buchholz -= slices.Min(points)
	}
}

// A swissPlayer is what a pairing goes by.
type swissPlayer struct {
	entrant    Entrant
	halfPoints int64
	hadBye     bool
	// seats has 1 for each game in the first seat, and -1 for each in the second. balance is their sum.
	seats   []int
	balance int
	// peers counts those with the same score.
	peers int
}

// swissPlayers lists them by score, and then by seed.
func swissPlayers(s StageState, rows []Row) []*swissPlayer {
	byEntrant, peers := map[Entrant]*swissPlayer{}, map[score.Score]int{}
	for _, row := range rows {
		peers[row.Points]++
	}
	for _, row := range rows {
		byEntrant[row.Entrant] = &swissPlayer{entrant: row.Entrant, halfPoints: int64(2 * row.Points / score.One), peers: peers[row.Points]}
	}
	for _, f := range s.Fixtures {
		for side, e := range f.Sides {
			switch p := byEntrant[e]; {
			case p == nil:
			case f.Status == Bye:
				p.hadBye = true
			case !f.Outcome.Forfeit():
				p.seats, p.balance = append(p.seats, 1-2*side), p.balance+1-2*side
			}
		}
	}
	var players []*swissPlayer
	for _, q := range s.Field {
		if p := byEntrant[q.Entrant]; p != nil {
			players = append(players, p)
		}
	}
	slices.SortStableFunc(players, func(a, b *swissPlayer) int { return cmp.Compare(b.halfPoints, a.halfPoints) })
	return players
}

// maxSeatCost is the most that seatCost gives.
const maxSeatCost = 7

// seatCost is how unfair it would be to give a player a seat.
func (p *swissPlayer) seatCost(seat int) int64 {
	after := p.balance + seat
	cost := min(max(after-1, -after-1, 0), 3)
	if n := len(p.seats); n >= 2 && p.seats[n-1] == seat && p.seats[n-2] == seat {
		cost += 4
	}
	return int64(cost)
}

func seatsCost(first, second *swissPlayer) int64 { return first.seatCost(1) + second.seatCost(-1) }

func (p *swissPlayer) lastSeat() int {
	if len(p.seats) == 0 {
		return 0
	}
	return p.seats[len(p.seats)-1]
}

// seated orders a pair. Where nothing else decides, the better player is first at every other table.
func seated(better, worse *swissPlayer, table int) []Entrant {
	if cmp.Or(cmp.Compare(seatsCost(better, worse), seatsCost(worse, better)),
		better.balance-worse.balance, better.lastSeat()-worse.lastSeat(), table%2) > 0 {
		better, worse = worse, better
	}
	return []Entrant{better.entrant, worse.entrant}
}

func drawSwiss(s StageState, rows []Row) (fixtures [][]Entrant) {
	players := swissPlayers(s, rows)
	partners := pairSwiss(players, meetingsOf(s), s.NextRound)
	var bye [][]Entrant
	for i, j := range partners {
		switch {
		case j == len(players):
			bye = [][]Entrant{{players[i].entrant, Nobody}}
		case i < j:
			fixtures = append(fixtures, seated(players[i], players[j], len(fixtures)))
		}
	}
	return append(fixtures, bye...)
}

// pairSwiss gives each player the index of their opponent, which for a bye is one past the last.
func pairSwiss(players []*swissPlayer, met meetings, round int) []int {
	n := len(players)
	if round == 1 {
		partners := slices.Repeat([]int{n}, n)
		for i := range n / 2 {
			partners[i], partners[i+n/2] = i+n/2, i
		}
		return partners
	}
	for _, byeScore := range byeScores(players) {
		partners, possible := matching.Cheapest(n+n%2, func(a, b int) int64 {
			switch {
			case b == n && !players[a].hadBye && players[a].halfPoints == byeScore:
				return int64(n - 1 - a)
			case b == n || met.of(players[a].entrant, players[b].entrant) > 0:
				return matching.Forbidden
			default:
				return pairCost(players, a, b)
			}
		})
		if possible {
			return partners
		}
	}
	return nil
}

// byeScores lists the scores to try for the bye, the lowest first. An even number of players needs one try.
func byeScores(players []*swissPlayer) (scores []int64) {
	if len(players)%2 == 0 {
		return []int64{0}
	}
	for _, p := range slices.Backward(players) {
		if !p.hadBye {
			scores = append(scores, p.halfPoints)
		}
	}
	return slices.Compact(scores)
}

// pairCost weighs each criterion above the sum of all that the next could cost in a whole round.
func pairCost(players []*swissPlayer, a, b int) int64 {
	better, worse := players[a], players[b]
	pairs, gap := int64(len(players)/2+1), better.halfPoints-worse.halfPoints
	// Within a score, the top half meets the bottom half. Between scores, the nearest meet.
	idealDistance := 1
	if gap == 0 {
		idealDistance = better.peers / 2
	}
	cost := gap * gap
	cost = cost*pairs*2*maxSeatCost + min(seatsCost(better, worse), seatsCost(worse, better))
	return cost*pairs*int64(len(players)) + int64(max(b-a-idealDistance, idealDistance-(b-a)))
}
