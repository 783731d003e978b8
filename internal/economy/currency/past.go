package currency

import (
	"slices"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/money"
	"github.com/placar/placar/internal/rules/payout"
)

// A past is all that payouts depend on besides their own games. It takes a bounded number of rows for each seat.
type past struct {
	members map[member]*memberPast
	// meetings counts the recent ones of each pair.
	meetings map[pair]int
}

type member struct {
	community id.Community
	player    id.Player
}

type memberPast struct {
	eligibility
	resets      int
	earnedToday money.Amount
	// outcomes says of their latest games whether they won, the latest first.
	// The stored ones are read only for a member who is about to win.
	outcomes []bool
}

func (m *memberPast) fields() []any {
	return []any{
		&m.regular, db.Null(&m.discordID), &m.hasPassword, &m.role, &m.presence, db.JSON(&m.serverRoles),
		&m.resets, &m.earnedToday,
	}
}

// streak counts the wins since the member last did not win.
func (m *memberPast) streak() int { return slices.Index(append(m.outcomes, false), false) }

// loadPast locks the claims' players, and reads their past.
func loadPast(tx *db.Tx, claims []Claim) (past, error) {
	p := past{members: map[member]*memberPast{}, meetings: map[pair]int{}}
	var players []id.Player
	for _, c := range claims {
		players = append(players, c.Players...)
	}
	if err := player.Lock(tx, players); err != nil {
		return p, err
	}
	winners := map[member]bool{}
	for _, c := range claims {
		for seat, who := range c.Players {
			key := member{c.Access.ID, who}
			if p.members[key] == nil {
				p.members[key] = queueMember(tx, c, who)
			}
			if c.won(seat) && !winners[key] {
				winners[key] = true
				p.members[key].queueOutcomes(tx, c, who)
			}
		}
		p.queueMeetings(tx, c)
	}
	return p, tx.Flush()
}

func queueMember(tx *db.Tx, c Claim, who id.Player) *memberPast {
	basis, _ := c.basis()
	m := &memberPast{}
	db.Lookup(tx, (*memberPast).fields, func(found memberPast) { *m = found }, `
		SELECT p.regular, p.discord_id, `+auth.HasPasswordColumn+`, m.role, m.presence, m.server_roles,
			COALESCE((SELECT resets FROM wallets WHERE currency = $1 AND player_id = $2), 0),
			COALESCE((SELECT earned FROM payout_days WHERE community_id = $1 AND player_id = $2 AND day = $3), 0)
		FROM players p CROSS JOIN members m WHERE p.id = $2 AND m.community_id = $1 AND m.player_id = $2`,
		c.Access.ID, who, basis.Day)
	return m
}

func (m *memberPast) queueOutcomes(tx *db.Tx, c Claim, who id.Player) {
	basis, before := c.basis()
	db.Lookup(tx, db.Single, func(won bool) { m.outcomes = append(m.outcomes, won) }, `
		SELECT won FROM payouts WHERE community_id = $1 AND heir_id = $2 AND won IS NOT NULL AND fate = 'stands'
			AND (approved_at, result_id) < ($3, $4)
		ORDER BY approved_at DESC, result_id DESC LIMIT $5`, c.Access.ID, who, before.at, before.result, basis.Rates.MaxWins())
}

func (p past) queueMeetings(tx *db.Tx, c Claim) {
	_, before := c.basis()
	since := payout.RepeatsSince(c.ApprovedAt, c.Access.Zone(), c.Versus)
	for _, m := range c.meetings() {
		if _, asked := p.meetings[m.pair]; asked {
			continue
		}
		p.meetings[m.pair] = 0
		db.Lookup(tx, db.Single, func(count int) { p.meetings[m.pair] = count }, `
			SELECT COUNT(*) FROM (
				SELECT 1 FROM meetings WHERE community_id = $1 AND low = $2 AND high = $3 AND approved_at >= $4
					AND (approved_at, result_id) < ($5, $6) LIMIT $7) recent`,
			m.community, m.low, m.high, since, before.at, before.result, payout.MaxMeetings)
	}
}

// mostMet is the opponent whom a player has met most, this game included.
type mostMet struct {
	rival id.Player
	count int
}

// meet counts a game's meetings, and gives whom each of its players has met most.
func (p past) meet(meetings []meeting) map[id.Player]mostMet {
	met := map[id.Player]mostMet{}
	for _, m := range meetings {
		count := 1 + min(p.meetings[m.pair], payout.MaxMeetings)
		p.meetings[m.pair] = count
		for _, sides := range [][2]id.Player{{m.low, m.high}, {m.high, m.low}} {
			if count > met[sides[0]].count {
				met[sides[0]] = mostMet{max(0, sides[1]), count}
			}
		}
	}
	return met
}
