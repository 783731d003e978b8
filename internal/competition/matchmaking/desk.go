package matchmaking

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/fixture"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/rules/pickup"
)

// A Desk is a night as its organiser sees it.
type Desk struct {
	Night
	// AtTables has one for each table, and for any beyond those at which a game is still on.
	AtTables []Table
	// Here is everyone who is, by name. Waiting is those of them who are in no match, the longest waiting first.
	Here, Waiting []community.Person
	// Last is the latest game with a result, or nil. LastWinner is its side, or zero for a draw.
	Last       *MatchView
	LastWinner int
	Summary    Summary
	Version    int64
}

// A Table has a game, or else a proposal for one, or neither while too few wait.
type Table struct {
	Number   int
	Match    *MatchView
	Proposal [][]community.Person
}

// Sides gives who plays at the table, or is proposed to.
func (t Table) Sides() (sides [][]community.Person) {
	if t.Match == nil {
		return t.Proposal
	}
	for _, seats := range t.Match.Sides() {
		var side []community.Person
		for _, s := range seats {
			side = append(side, s.Player)
		}
		sides = append(sides, side)
	}
	return sides
}

// Desk reads a night.
func (s *Service) Desk(ctx context.Context, by actor.Actor, ref NightRef) (Desk, error) {
	return reading(ctx, s, by, ref.Community, func(tx *db.Tx, a community.Access) (Desk, error) {
		n, err := loadNight(tx, a, ref.ID)
		if err != nil {
			return Desk{}, err
		}
		return readDesk(tx, n)
	})
}

// Tonight reads the latest of a community's nights that are under way. Its id is zero if there is none.
func (s *Service) Tonight(ctx context.Context, by actor.Actor, slug string) (Desk, error) {
	return reading(ctx, s, by, slug, func(tx *db.Tx, a community.Access) (Desk, error) {
		found, err := nightsWhere(tx, a, `ended_at IS NULL ORDER BY id DESC LIMIT 1`)
		if len(found) == 0 {
			return Desk{}, err
		}
		return readDesk(tx, found[0])
	})
}

func readDesk(tx *db.Tx, n Night) (d Desk, err error) {
	d.Night = n
	if d.Version, err = readVersion(tx, n.Board.Community); err != nil {
		return d, err
	}
	if d.Summary, err = summarise(tx, n); err != nil {
		return d, err
	}
	all, err := matchesWhere(tx, n.Board.Access, `night_id = $2 AND status IN ('playing', 'reported') ORDER BY ended_at, id`, n.ID)
	if err != nil {
		return d, err
	}
	games, err := viewMatches(tx, n.Board.Access, all)
	if err != nil {
		return d, err
	}
	for number := 1; number <= MaxTables; number++ {
		if i := slices.IndexFunc(games, func(m MatchView) bool { return m.Status == Playing && m.Table == number }); i >= 0 {
			d.AtTables = append(d.AtTables, Table{Number: number, Match: &games[i]})
		} else if number <= n.Tables && !n.Over() {
			d.AtTables = append(d.AtTables, Table{Number: number})
		}
	}
	games = slices.DeleteFunc(slices.Clone(games), func(m MatchView) bool { return m.Status != Reported })
	if len(games) > 0 {
		d.Last = &games[len(games)-1]
		f, _, err := fixture.ByID(tx, d.Last.fixture)
		if d.LastWinner = f.GameOf(d.Last.Result).Winner(); err != nil {
			return d, err
		}
	}
	if err := d.readPeople(tx, games); err != nil {
		return d, err
	}
	return d, d.propose(tx, games)
}

// readPeople takes someone to wait from their arrival, or from the end of their last game.
func (d *Desk) readPeople(tx *db.Tx, played []MatchView) error {
	type attendee struct {
		community.Person
		since time.Time
		busy  bool
	}
	all, err := db.All(tx, func(a *attendee) []any { return []any{&a.ID, &a.since, &a.busy} }, `
		SELECT player_id, arrived_at, EXISTS (SELECT 1 FROM match_seats s WHERE s.busy_in = $2 AND s.player_id = n.player_id)
		FROM night_players n WHERE night_id = $1 ORDER BY player_id`, d.ID, d.Board.Community)
	if err != nil {
		return err
	}
	if err := community.Name(tx, d.Board.Community, all, func(a *attendee) *community.Person { return &a.Person }); err != nil {
		return err
	}
	lastGame := map[id.Player]int{}
	for i, m := range played {
		for _, player := range m.players() {
			lastGame[player] = i + 1
		}
	}
	for i, a := range all {
		if game := lastGame[a.ID]; game != 0 && played[game-1].EndedAt.After(a.since) {
			all[i].since = played[game-1].EndedAt
		}
	}
	slices.SortStableFunc(all, func(a, b attendee) int { return cmp.Or(a.since.Compare(b.since), lastGame[a.ID]-lastGame[b.ID]) })
	for _, a := range all {
		if d.Here = append(d.Here, a.Person); !a.busy {
			d.Waiting = append(d.Waiting, a.Person)
		}
	}
	slices.SortStableFunc(d.Here, func(a, b community.Person) int { return strings.Compare(text.Plain(a.Name), text.Plain(b.Name)) })
	return nil
}

func (d *Desk) propose(tx *db.Tx, played []MatchView) error {
	var free []*Table
	for i, t := range d.AtTables {
		if t.Match == nil {
			free = append(free, &d.AtTables[i])
		}
	}
	room := pickup.Room{System: d.Board.Settings.Rating, Opposed: map[[2]int]int{}, Partnered: map[[2]int]int{}}
	index := map[id.Player]int{}
	for i := 0; i < len(d.Waiting) && len(free) > 0; i++ {
		skill, err := skillOf(tx, d.Board, d.Waiting[i].ID)
		if err != nil {
			return err
		}
		room.Skills, index[d.Waiting[i].ID] = append(room.Skills, skill), i
	}
	for _, m := range played {
		for _, one := range m.Seats {
			for _, other := range m.Seats {
				i, waits := index[one.Player.ID]
				j, too := index[other.Player.ID]
				switch {
				case !waits || !too || i == j:
				case one.Side == other.Side:
					room.Partnered[[2]int{i, j}]++
				default:
					room.Opposed[[2]int{i, j}]++
				}
			}
		}
	}
	for t, game := range room.Propose(len(free), d.SideSize) {
		free[t].Proposal = make([][]community.Person, len(game))
		for side, players := range game {
			for _, i := range players {
				free[t].Proposal[side] = append(free[t].Proposal[side], d.Waiting[i])
			}
		}
	}
	return nil
}
