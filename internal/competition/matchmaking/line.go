package matchmaking

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/discord/guild"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/jobs"
	"github.com/placar/placar/internal/rules/pickup"
	"github.com/placar/placar/internal/rules/rating"
)

// The limits of waiting.
const (
	MaxWait    = time.Hour
	MaxWaiting = 200 // in one queue
)

// QueueJob tries a board's queues again, with their ranges wider, and ends the places that have lapsed.
const QueueJob jobs.Kind = "queue.pair"

// A place is one player's in a queue.
type place struct {
	player       id.Player
	since, until time.Time
	// leader is that of their party, or the player themselves. The party is whole once all whom its leader invited are in it.
	leader  id.Player
	invited []id.Player
	// channel is where they joined in Discord, if they did.
	channel string
}

const placeColumns = `player_id, since, until, leader_id, invited, channel`

func (p *place) fields() []any {
	return []any{&p.player, &p.since, &p.until, &p.leader, db.JSON(&p.invited), &p.channel}
}

// A line is a queue with its places, the earliest first, in one transaction.
type line struct {
	Queue
	tx     *db.Tx
	places []place
}

func loadLine(tx *db.Tx, q Queue) (*line, error) {
	places, err := db.All(tx, (*place).fields, `SELECT `+placeColumns+` FROM queue_places WHERE queue_id = $1 AND until > $2
		ORDER BY since, player_id`, q.ID, tx.Now())
	return &line{q, tx, places}, err
}

func (l *line) players() (players []id.Player) {
	for _, p := range l.places {
		players = append(players, p.player)
	}
	return players
}

func (l *line) placeOf(player id.Player) *place {
	if i := slices.IndexFunc(l.places, func(p place) bool { return p.player == player }); i >= 0 {
		return &l.places[i]
	}
	return nil
}

// leaderOf gives the place that leads another's party. One whose leader has gone, or no longer wants them, is alone.
func (l *line) leaderOf(p place) place {
	if p.leader != p.player {
		if leader := l.placeOf(p.leader); leader != nil && slices.Contains(leader.invited, p.player) {
			return *leader
		}
	}
	return p
}

// parties groups the places, each party with its leader first, in the order in which the leaders came.
func (l *line) parties() (parties [][]place) {
	followers := map[id.Player][]place{}
	for _, p := range l.places {
		if leader := l.leaderOf(p).player; leader != p.player {
			followers[leader] = append(followers[leader], p)
		} else {
			parties = append(parties, []place{p})
		}
	}
	for i, party := range parties {
		parties[i] = append(party, followers[party[0].player]...)
	}
	return parties
}

func (l *line) put(places ...place) error {
	for _, p := range places {
		l.places = append(slices.DeleteFunc(l.places, func(had place) bool { return had.player == p.player }), p)
	}
	slices.SortFunc(l.places, func(a, b place) int { return cmp.Or(a.since.Compare(b.since), cmp.Compare(a.player, b.player)) })
	return db.Insert(l.tx, `queue_places (`+placeColumns+`, queue_id)`, places, func(p *place) []any { return append(p.fields(), l.ID) },
		db.Replacing("queue_id, player_id", "since, until, leader_id, invited, channel"))
}

// remove takes some players out, and any whose places have lapsed.
func (l *line) remove(players ...id.Player) error {
	l.places = slices.DeleteFunc(l.places, func(p place) bool { return slices.Contains(players, p.player) })
	return l.tx.Exec(`DELETE FROM queue_places WHERE queue_id = $1 AND (player_id = ANY($2) OR until <= $3)`, l.ID, db.List(players),
		l.tx.Now())
}

// makeMatches makes all that it can, has Discord show the queue again, and queues the job for when more may change.
func (l *line) makeMatches() error {
	for {
		chosen, err := l.choose()
		if err != nil {
			return err
		}
		if chosen == nil {
			break
		}
		if err := l.startMatch(chosen); err != nil {
			return err
		}
	}
	if err := refreshQueues(l.tx, l.Board.Access, l.ID); err != nil || len(l.places) == 0 {
		return err
	}
	next := slices.MinFunc(l.places, func(a, b place) int { return a.until.Compare(b.until) }).until.Sub(l.tx.Now())
	if l.Closest && len(l.places) >= l.Shape().Players() {
		next = min(next, pickup.WindowStep/3)
	}
	return jobs.QueueDebounced(l.tx, QueueJob, int64(l.Board.ID), next)
}

func refreshQueues(tx *db.Tx, a community.Access, queues ...id.Queue) error {
	for i := 0; i < len(queues) && a.DiscordServer != ""; i++ {
		if err := guild.RefreshPosts(tx, queues[i], guild.QueuePost); err != nil {
			return err
		}
	}
	return nil
}

// choose gives the parties of the next match, or nothing.
func (l *line) choose() (chosen [][]place, err error) {
	if len(l.places) < l.Shape().Players() || !l.Board.TakesResults() {
		return nil, nil
	}
	whole := slices.DeleteFunc(l.parties(), func(party []place) bool { return len(party) <= len(party[0].invited) })
	waiting := make([]pickup.Party, len(whole))
	for i, party := range whole {
		waiting[i] = pickup.Party{Skills: make([]rating.Skill, len(party)), Waited: l.tx.Now().Sub(party[0].since)}
		for j := 0; l.Closest && j < len(party); j++ {
			if waiting[i].Skills[j], err = skillOf(l.tx, l.Board, party[j].player); err != nil {
				return nil, err
			}
		}
	}
	indexes := l.Shape().Choose(waiting)
	if l.Closest {
		indexes = l.Shape().ChooseClosest(l.Board.Settings.Rating, waiting)
	}
	for _, i := range indexes {
		chosen = append(chosen, whole[i])
	}
	return chosen, nil
}

func (l *line) startMatch(parties [][]place) error {
	m := newMatch(l.tx, l.Board, Details{Name: l.Name, Settings: l.Settings, Unsupervised: l.Automatic, LastMap: l.lastMap})
	m.Queue = l.ID
	for i, party := range parties {
		for _, p := range party {
			m.Seats = append(m.Seats, Seat{Player: community.Person{ID: p.player}, SeatDetails: SeatDetails{Party: i, Since: p.since}})
			m.Channel = cmp.Or(p.channel, m.Channel)
		}
	}
	posts, err := guild.PostsOf(l.tx, l.ID, guild.QueuePost)
	if err != nil {
		return err
	}
	if len(posts) > 0 {
		m.Channel = posts[0].Channel
	}
	if err := l.remove(m.players()...); err != nil {
		return err
	}
	err = m.begin()
	l.lastMap = cmp.Or(m.Map, l.lastMap)
	return err
}

// TryQueues handles QueueJob.
func (s *Service) TryQueues(ctx context.Context, key int64) error {
	return db.Do(ctx, s.db, func(tx *db.Tx) error {
		b, err := board.OpenByID(tx, actor.Timer(), id.Board(key), community.Play)
		if err != nil {
			return db.Missing(err, nil) // its community has been deleted
		}
		if err := lockCommunity(tx, b.Community); err != nil {
			return err
		}
		return eachLine(tx, b.Access, func(l *line) error { return l.remove() }, `board_id = $2`, b.ID)
	})
}

// eachLine changes the queues that meet a condition of queuesWhere, and makes the matches that they then can.
func eachLine(tx *db.Tx, a community.Access, change func(*line) error, condition string, args ...any) error {
	queues, err := queuesWhere(tx, a, condition, args...)
	for _, q := range queues {
		l, err := loadLine(tx, q)
		if err != nil {
			return err
		}
		if err := change(l); err != nil {
			return err
		}
		if err := l.makeMatches(); err != nil {
			return err
		}
	}
	return err
}

// leaveQueues takes players out of all of a community's queues.
func leaveQueues(tx *db.Tx, a community.Access, players ...id.Player) error {
	left, err := db.Column[id.Queue](tx, `DELETE FROM queue_places WHERE player_id = ANY($2)
		AND queue_id IN (SELECT id FROM match_queues WHERE community_id = $1) RETURNING queue_id`, a.ID, db.List(players))
	if err != nil || len(left) == 0 {
		return err
	}
	// The rest of a party whose leader has gone wait alone now, and may fill a game.
	boards, err := db.Column[id.Board](tx, `SELECT DISTINCT board_id FROM match_queues WHERE id = ANY($1) ORDER BY board_id`, db.List(left))
	if err != nil {
		return err
	}
	for _, b := range boards {
		if err := jobs.Queue(tx, QueueJob, int64(b), tx.Now()); err != nil {
			return err
		}
	}
	return nil
}
