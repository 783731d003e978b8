package simulation

import "slices"

// matchesPerDay is low enough to be reached.
const matchesPerDay, entriesPerDay = 6, 5

// An award is what a game did for one seat.
type award struct {
	game        *game
	day, amount int
	performance
}

type performance struct {
	match, won, survived, short        bool
	clickedThrough                     bool
	place, monopolies, sides, teamSize int
}

type mission struct {
	goal, reward int
	counts       func(performance) bool
}

func plays(performance) bool      { return true }
func wins(f performance) bool     { return f.match && f.won }
func topThree(f performance) bool { return f.match && f.place <= 3 }

// missions has the three lists through which the days go round.
var missions = [3][]mission{
	{{1, 20, plays}, {3, 40, plays}, {2, 30, plays}},
	{{1, 40, wins}, {2, 60, wins}},
	{
		{2, 30, topThree},
		{1, 40, func(f performance) bool { return f.match && f.monopolies > 0 }},
		{1, 40, func(f performance) bool { return f.match && f.teamSize > 1 }},
		{3, 40, func(f performance) bool { return f.match && f.survived }},
		{1, 50, func(f performance) bool { return f.match && f.sides >= 4 }},
		{4, 50, topThree},
		{1, 30, func(f performance) bool { return f.match && f.short }},
	},
}

func (g *game) awardFor(own int, p *person) *award {
	s := g.sides[own]
	above, below := g.around(own)
	a := &award{game: g, day: dayOf(g.approvedAt), performance: performance{
		match: g.boardModel == nil || g.boardModel.versus(), won: above == 0 && below > 0, short: g.short,
		place: above + 1, monopolies: s.monopolies, sides: len(g.sides), teamSize: len(s.players),
	}}
	a.survived, a.clickedThrough = a.won || !s.eliminated, s.clickedThrough
	paidToday := 0
	for _, other := range p.awards {
		if other.day == a.day && other.match == a.match && other.amount > 0 {
			paidToday++
		}
	}
	switch {
	case !a.match && paidToday < entriesPerDay:
		a.amount = 15
	case a.match && paidToday < matchesPerDay:
		if a.amount = []int{50, 50, 30, 15}[min(above, 3)]; a.won {
			a.amount = 200
		}
		if a.amount += 10 * min(s.monopolies, 3); a.survived {
			a.amount += 20
		}
	}
	return a
}

func (a *award) paidMatch() bool { return a.match && a.amount > 0 }

// real reports whether the award would pay an invite.
func (a *award) real() bool { return a.paidMatch() && !a.clickedThrough }

func (m *model) award(g *game) {
	var paid []*person
	for own, s := range g.sides {
		for _, p := range s.players {
			a := g.awardFor(own, p)
			p.awards, paid = append(p.awards, a), append(paid, p)
			if a.real() && p.inviter != nil && !p.invitePaid {
				p.invitePaid, paid = true, append(paid, p.inviter)
			}
		}
	}
	for _, p := range paid {
		p.peakLevel = max(p.peakLevel, m.level(p))
	}
}

func (m *model) retract(g *game) {
	for _, s := range g.sides {
		for _, p := range s.players {
			p.awards = slices.DeleteFunc(p.awards, func(a *award) bool { return a.game == g })
			p.invitePaid = p.invitePaid && slices.ContainsFunc(p.awards, (*award).real)
		}
	}
}

func (m *model) xp(p *person) (total int) {
	total = p.journeyXP()
	counted := map[int][3]int{}
	for _, a := range p.awards {
		if total += a.amount; a.game.dailyRun {
			total += 30 // its mission
		}
		counts := counted[a.day]
		for i, list := range missions {
			if todays := list[a.day%len(list)]; todays.counts(a.performance) {
				if counts[i]++; counts[i] == todays.goal {
					total += todays.reward
				}
			}
		}
		counted[a.day] = counts
	}
	for _, invitee := range m.people {
		if invitee.invitePaid && (invitee == p || invitee.inviter == p) {
			total += 200
		}
	}
	return total
}

func (m *model) level(p *person) (level int) {
	for left := m.xp(p); left >= 0; level++ {
		left -= min(60+100*level, 1500)
	}
	return level
}

// totalRewbs is all of a person's rewbs.
func (m *model) totalRewbs(p *person) int {
	rewbs := p.rewbs
	for level := m.level(p); level > 1; level-- {
		rewbs += min(50*level, 500)
	}
	return rewbs
}

func (p *person) freePacks() int {
	earned := 0
	for level := 1; level <= p.peakLevel; level++ {
		if slices.Contains([]int{3, 5, 7, 10, 13, 16}, level) || level >= 20 && level%5 == 0 {
			earned++
		}
	}
	return earned - p.prizePacks + max(0, p.boughtPacks)
}

// mayTrade takes level 3, and a match on three days.
func (m *model) mayTrade(p *person) bool {
	days := map[int]bool{}
	for _, a := range p.awards {
		if a.paidMatch() {
			days[a.day] = true
		}
	}
	return len(days) >= 3 && m.level(p) >= 3
}
