package simulation

import (
	"slices"
	"time"
)

const day = 24 * time.Hour

func dayOf(t time.Time) int { return int(t.Unix() / 86400) }

// The model is in the files of this name, which import nothing of the program. It
// keeps every game in a list, and works out from that what the program keeps count of.
type model struct {
	people []*person
	// settled holds every game that was ever approved, in the order of first approval, then of arrival.
	settled []*game
}

type person struct {
	name string
	// mergedInto is whom they were merged into.
	mergedInto *person

	inviter    *person
	invitePaid bool
	// awards are those that stand, those of people merged into this one included.
	awards    []*award
	peakLevel int

	coins int

	// rewbs leaves out the prizes of levels.
	rewbs                   int
	cards                   map[string]int
	summoned                bool
	prizePacks, boughtPacks int // opened, and unopened
	dailyAt                 time.Time
	rewards
}

func (p *person) afterMerges() *person {
	for p.mergedInto != nil {
		p = p.mergedInto
	}
	return p
}

type status int

const (
	pending status = iota
	approved
	gone
)

type game struct {
	boardModel *boardModel
	at         time.Time
	arrival    int
	status     status
	neutral    bool
	short      bool
	dailyRun   bool
	tag        string
	sides      []side
	// set makes the game a rating set for the only player of its only side.
	set *float64

	reportedAt, approvedAt time.Time
	payouts                []*payout
	// waived are those for whom a reset has forgiven a payout of any revision.
	waived []*person
}

type side struct {
	players           []*person
	score, monopolies int
	eliminated        bool
	// clickedThrough is for a seat at a table that changed its team in fewer than two rounds.
	clickedThrough bool
	// expected is the side's expected score when the game was last played through.
	expected float64
}

// sideOf is the index of a person's side, or -1.
func (g *game) sideOf(p *person) int {
	return slices.IndexFunc(g.sides, func(s side) bool { return slices.Contains(s.players, p) })
}

func (g *game) before(other *game) bool {
	return g.approvedAt.Before(other.approvedAt) || g.approvedAt.Equal(other.approvedAt) && g.arrival < other.arrival
}

func (m *model) newcomer(name string) *person {
	p := &person{name: name, peakLevel: 1, rewbs: 1000, cards: map[string]int{}}
	m.people = append(m.people, p)
	return p
}

func (m *model) approve(g *game, at time.Time) {
	g.status, g.approvedAt = approved, at
	m.award(g)
	if g.boardModel == nil { // a table's game, which pays no currency
		return
	}
	m.pay(g, m.settled)
	place := len(m.settled)
	for place > 0 && g.before(m.settled[place-1]) {
		place--
	}
	m.settled = slices.Insert(m.settled, place, g)
}

func (m *model) cancel(g *game) {
	if g.status == approved {
		m.retract(g)
		g.reclaim()
	}
	g.status = gone
}

// edit pays afresh only if the seats have changed, and as of the first approval.
func (m *model) edit(g *game, to game) {
	resettles := g.status == approved && !slices.EqualFunc(g.sides, to.sides, func(a, b side) bool {
		return a.score == b.score && a.monopolies == b.monopolies && len(a.players) == len(b.players) &&
			!slices.ContainsFunc(a.players, func(p *person) bool { return !slices.Contains(b.players, p) })
	})
	if resettles {
		m.retract(g)
		g.reclaim()
	}
	g.at, g.neutral, g.short, g.tag, g.sides = to.at, to.neutral, to.short, to.tag, to.sides
	if resettles {
		m.award(g)
		m.pay(g, m.settled[:slices.Index(m.settled, g)])
	}
}

func (m *model) merge(guest, into *person, ladders []*boardModel) {
	for _, l := range ladders {
		for _, g := range l.games {
			for _, s := range g.sides {
				if i := slices.Index(s.players, guest); i >= 0 {
					s.players[i] = into
				}
			}
		}
	}
	into.awards, into.coins = append(into.awards, guest.awards...), into.coins+guest.coins
	into.peakLevel = max(into.peakLevel, guest.peakLevel, m.level(into))
	guest.mergedInto, guest.awards = into, nil
}
