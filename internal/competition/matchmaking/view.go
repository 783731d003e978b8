package matchmaking

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/platform/terms"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/rules/pickup"
	"github.com/placar/placar/internal/rules/rating"
)

// A QueueView is a queue with who waits in it.
type QueueView struct {
	Queue
	// Parties are in the order in which they came. A player alone is a party of one.
	Parties []Party
	// Match is the one that the reader is in, if any.
	Match id.Match
}

// A Party is those who wait together, the leader first.
type Party struct {
	Players []community.Person
	// Missing are those whom it has invited and still waits for.
	Missing []community.Person
}

func has(people []community.Person, player id.Player) bool {
	return slices.ContainsFunc(people, func(p community.Person) bool { return p.ID == player })
}

// Waiting counts the players who wait.
func (q QueueView) Waiting() (count int) {
	for _, p := range q.Parties {
		count += len(p.Players)
	}
	return count
}

// Has reports whether a player waits in it.
func (q QueueView) Has(player id.Player) bool {
	return slices.ContainsFunc(q.Parties, func(p Party) bool { return has(p.Players, player) })
}

// Inviters gives the leaders who wait for a player.
func (q QueueView) Inviters(player id.Player) (leaders []community.Person) {
	for _, p := range q.Parties {
		if has(p.Missing, player) {
			leaders = append(leaders, p.Players[0])
		}
	}
	return leaders
}

func (l *line) view() (v QueueView, err error) {
	v.Queue = l.Queue
	if v.Match, err = occupiedBy(l.tx, l.Board.Community, l.Board.Access.Actor.Player); err != nil || len(l.places) == 0 {
		return v, err
	}
	named := l.players()
	for _, p := range l.places {
		named = append(named, p.invited...)
	}
	people, err := community.People(l.tx, l.Board.Community, named)
	for _, places := range l.parties() {
		var party Party
		for _, p := range places {
			party.Players = append(party.Players, people[p.player])
		}
		for _, friend := range places[0].invited {
			if !has(party.Players, friend) {
				party.Missing = append(party.Missing, people[friend])
			}
		}
		v.Parties = append(v.Parties, party)
	}
	return v, err
}

func viewQueues(tx *db.Tx, a community.Access, condition string, args ...any) (views []QueueView, err error) {
	queues, err := queuesWhere(tx, a, condition, args...)
	for _, q := range queues {
		l, err := loadLine(tx, q)
		if err != nil {
			return nil, err
		}
		v, err := l.view()
		if err != nil {
			return nil, err
		}
		views = append(views, v)
	}
	return views, err
}

// reading is a read of something in a community that the actor can see.
func reading[T any](ctx context.Context, s *Service, by actor.Actor, slug string, work func(*db.Tx, community.Access) (T, error),
) (T, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (none T, err error) {
		a, err := community.Authorize(tx, by, slug, community.See)
		if err != nil {
			return none, err
		}
		return work(tx, a)
	})
}

// Queues reads a community's.
func (s *Service) Queues(ctx context.Context, by actor.Actor, slug string) ([]QueueView, error) {
	return reading(ctx, s, by, slug, func(tx *db.Tx, a community.Access) ([]QueueView, error) { return viewQueues(tx, a, `TRUE`) })
}

// Queue reads one.
func (s *Service) Queue(ctx context.Context, by actor.Actor, ref QueueRef) (QueueView, error) {
	return s.oneQueue(ctx, by, ref.Community, `slug = $2`, text.Safe(ref.Queue))
}

// QueueByID reads one that a post names.
func (s *Service) QueueByID(ctx context.Context, by actor.Actor, slug string, which id.Queue) (QueueView, error) {
	return s.oneQueue(ctx, by, slug, `id = $2`, which)
}

func (s *Service) oneQueue(ctx context.Context, by actor.Actor, slug, condition string, key any) (QueueView, error) {
	return reading(ctx, s, by, slug, func(tx *db.Tx, a community.Access) (QueueView, error) {
		found, err := viewQueues(tx, a, condition, key)
		if len(found) == 0 {
			return QueueView{}, cmp.Or(err, error(ErrNoQueue.With("Slug", text.Quote(fmt.Sprint(key)))))
		}
		return found[0], err
	})
}

// A MatchView is a match for one reader.
type MatchView struct {
	Match
	// QueueSlug is empty unless it comes from a queue that still exists.
	QueueSlug string
	// Substitutes are those who have offered, by their ids.
	Substitutes map[id.Player]community.Person
	// Version is the community's, for Watch.
	Version int64
}

// Own is the reader's seat, or nil.
func (m Match) Own() *Seat { return m.SeatOf(m.Board.Access.Actor.Player) }

// Chances gives each side's, once there are sides on a board with ratings.
func (m Match) Chances() []float64 {
	if !m.Board.Type.Rated() || len(m.Side(0)) > 0 {
		return nil
	}
	skills := make([][]rating.Skill, m.Settings.Sides)
	for _, s := range m.Seats {
		skills[s.Side-1] = append(skills[s.Side-1], s.Skill)
	}
	return pickup.Chances(m.Board.Settings.Rating, skills...)
}

// A Count is an outcome, and those who have voted for it.
type Count struct {
	pickup.Outcome
	Voters []community.Person
}

// Counts gives the votes so far, the most common first.
func (m Match) Counts() (counts []Count) {
	for _, s := range m.Seats {
		if s.Vote == nil {
			continue
		}
		i := slices.IndexFunc(counts, func(c Count) bool { return c.Equal(*s.Vote) })
		if i < 0 {
			i, counts = len(counts), append(counts, Count{Outcome: *s.Vote})
		}
		counts[i].Voters = append(counts[i].Voters, s.Player)
	}
	slices.SortStableFunc(counts, func(a, b Count) int { return len(b.Voters) - len(a.Voters) })
	return counts
}

// Agreeing gives the report of the outcome with a digest, for a button that agrees with a vote.
func (m Match) Agreeing(digest terms.Digest) (Report, error) {
	for _, c := range m.Counts() {
		if terms.Of(c.Outcome) == digest {
			return Report{Outcome: c.Outcome}, nil
		}
	}
	return Report{}, apperr.Conflict("vote_changed")
}

func (m *loaded) view() (MatchView, error) {
	views, err := viewMatches(m.tx, m.Board.Access, []Match{m.Match})
	if err != nil {
		return MatchView{}, err
	}
	v := views[0]
	if _, err := m.tx.Row(`SELECT slug FROM match_queues WHERE id = $1`, m.Queue).Find(&v.QueueSlug); err != nil {
		return v, err
	}
	v.Version, err = readVersion(m.tx, m.Board.Community)
	return v, err
}

// viewMatches names the players, and hides the codes that are not the reader's.
func viewMatches(tx *db.Tx, a community.Access, all []Match) (views []MatchView, err error) {
	var named []id.Player
	for _, m := range all {
		for _, s := range m.Seats {
			named = append(named, s.Player.ID, cmp.Or(s.Substitute, s.Player.ID))
		}
	}
	people, err := community.People(tx, a.ID, named)
	for _, m := range all {
		v := MatchView{Match: m, Substitutes: map[id.Player]community.Person{}}
		if v.Seats = slices.Clone(m.Seats); m.Own() == nil || !a.May(community.SeeInside) {
			v.Code = ""
		}
		for i, s := range v.Seats {
			if v.Seats[i].Player = people[s.Player.ID]; s.Substitute != 0 {
				v.Substitutes[s.Substitute] = people[s.Substitute]
			}
		}
		views = append(views, v)
	}
	return views, err
}

// Match reads one.
func (s *Service) Match(ctx context.Context, by actor.Actor, ref MatchRef) (MatchView, error) {
	return reading(ctx, s, by, ref.Community, func(tx *db.Tx, a community.Access) (MatchView, error) {
		m, err := loadMatch(tx, a, ref.ID)
		if err != nil {
			return MatchView{}, err
		}
		return m.view()
	})
}

// A Filter picks matches.
type Filter struct {
	// UnderWay keeps those that are not over. Player, unless zero, keeps theirs.
	UnderWay bool
	Player   id.Player
	Page     pagination.Request
}

// Matches lists a community's, the latest first.
func (s *Service) Matches(ctx context.Context, by actor.Actor, slug string, f Filter) (pagination.Of[MatchView], error) {
	return reading(ctx, s, by, slug, func(tx *db.Tx, a community.Access) (pagination.Of[MatchView], error) { return listMatches(tx, a, f) })
}

func listMatches(tx *db.Tx, a community.Access, f Filter) (none pagination.Of[MatchView], err error) {
	if f.Page, err = f.Page.Check(); err != nil {
		return none, err
	}
	condition := `(CAST($2 AS BIGINT) = 0 OR id IN (SELECT match_id FROM match_seats WHERE player_id = $2))`
	if f.UnderWay {
		condition += ` AND deadline IS NOT NULL`
	}
	all, err := matchesWhere(tx, a, condition+` ORDER BY id DESC LIMIT $3 OFFSET $4`, f.Player, f.Page.Limit+1, f.Page.Offset)
	if err != nil {
		return none, err
	}
	views, err := viewMatches(tx, a, all)
	return pagination.Cut(f.Page, views), err
}

// An Overview is all the ways to get a game in a community now.
type Overview struct {
	Access community.Access
	Queues []QueueView
	// Matches are some of those that are not over, the reader's own first.
	Matches []MatchView
	// Nights are the latest few.
	Nights []Night
	// Pauses are for moderators.
	Pauses  []Pause
	Version int64
}

// Overview reads a community's.
func (s *Service) Overview(ctx context.Context, by actor.Actor, slug string) (Overview, error) {
	return reading(ctx, s, by, slug, func(tx *db.Tx, a community.Access) (o Overview, err error) {
		o.Access = a
		if o.Queues, err = viewQueues(tx, a, `TRUE`); err != nil {
			return o, err
		}
		for _, player := range slices.Compact([]id.Player{by.Player, 0}) {
			found, err := listMatches(tx, a, Filter{UnderWay: true, Player: player})
			if err != nil {
				return o, err
			}
			o.Matches = append(o.Matches, slices.DeleteFunc(found.Items, func(m MatchView) bool { return player == 0 && m.Own() != nil })...)
		}
		if o.Nights, err = nightsWhere(tx, a, `TRUE ORDER BY ended_at IS NULL DESC, id DESC LIMIT 4`); err != nil {
			return o, err
		}
		if a.May(community.SeeLog) {
			if o.Pauses, err = pausesOf(tx, a.ID); err != nil {
				return o, err
			}
		}
		o.Version, err = readVersion(tx, a.ID)
		return o, err
	})
}

// Version is a community's, for Watch.
func (s *Service) Version(ctx context.Context, by actor.Actor, slug string) (int64, error) {
	return reading(ctx, s, by, slug, func(tx *db.Tx, a community.Access) (int64, error) { return readVersion(tx, a.ID) })
}
