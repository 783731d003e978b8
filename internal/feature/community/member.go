package community

import (
	"cmp"
	"context"
	"time"

	"github.com/placar/placar/internal/feature/actor"
	"github.com/placar/placar/internal/feature/id"
	"github.com/placar/placar/internal/feature/player"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/fault"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/page"
	"github.com/placar/placar/internal/platform/text"
)

// A Status is where a membership stands.
type Status string

// The statuses.
const (
	Active  Status = "active"
	Waiting Status = "waiting" // asked to join
	Left    Status = "left"
	Banned  Status = "banned"
	// merged keeps a guest's name leading to whom they became, for the next import.
	merged Status = "merged"
)

// Name words the status.
func (s Status) Name() i18n.Message { return i18n.M("membership." + string(s)) }

// A Person is a player as a community shows them.
type Person struct {
	ID   id.Player
	Name string
	// Nickname is empty for a guest.
	Nickname string
	// Regular marks a house bot, to be labelled wherever it appears.
	Regular bool
}

// A Member is a player's place in a community. The row outlives the membership,
// so that history keeps a name.
type Member struct {
	Person
	Role     Role
	Status   Status
	JoinedAt time.Time
}

const selectMember = `SELECT p.id, m.name, p.nickname, p.regular, m.role, m.status, m.joined_at
	FROM members m JOIN players p ON p.id = m.player_id WHERE m.community_id = $1 `

func (m *Member) fields() []any {
	return []any{&m.ID, &m.Name, db.Null(&m.Nickname), &m.Regular, &m.Role, &m.Status, &m.JoinedAt}
}

func memberOf(p player.Player, role Role, status Status) Member {
	return Member{Person: Person{ID: p.ID, Name: p.Nickname, Nickname: p.Nickname, Regular: p.Regular}, Role: role, Status: status}
}

func store(tx *db.Tx, community id.Community, m Member) (Member, error) {
	m.JoinedAt = cmp.Or(m.JoinedAt, tx.Now())
	return m, tx.Exec(`
		INSERT INTO members (community_id, player_id, name, name_key, name_plain, guest, role, status, joined_at)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) `+
		db.Replacing("community_id, player_id", "name, name_key, name_plain, role, status"),
		community, m.ID, m.Name, text.Key(m.Name), text.Plain(m.Name), m.Nickname == "", m.Role, m.Status, m.JoinedAt)
}

// ErrNotAMember says that someone who was named is not in the community.
var ErrNotAMember = fault.NotFound("member_unknown")

// MemberByID finds a member, or the one whom they were merged into.
func MemberByID(tx *db.Tx, community id.Community, who id.Player) (Member, error) {
	m, err := db.One(tx, (*Member).fields, selectMember+`AND m.player_id = $2`, community, who)
	if err != nil {
		return m, db.Missing(err, fault.NotFound("member_id_unknown").Int("ID", int(who)))
	}
	return survivor(tx, community, m)
}

func survivor(tx *db.Tx, community id.Community, m Member) (Member, error) {
	if m.Status != merged {
		return m, nil
	}
	p, err := player.ByID(tx, m.ID)
	if err != nil {
		return m, err
	}
	return MemberByID(tx, community, p.ID)
}

// People names players as the community does. One who was merged is named as
// the survivor, and one who was never a member by their nickname.
func People(tx *db.Tx, community id.Community, players []id.Player) (map[id.Player]Person, error) {
	type row struct {
		asked id.Player
		Person
	}
	people := make(map[id.Player]Person, len(players))
	err := db.Each(tx, func(r *row) []any { return []any{&r.asked, &r.ID, &r.Name, db.Null(&r.Nickname), &r.Regular} },
		func(r row) { people[r.asked] = r.Person }, `
		SELECT asked.id, p.id, COALESCE(m.name, p.nickname, '?'), p.nickname, p.regular
		FROM players asked
		JOIN players p ON p.id = COALESCE(asked.merged_into, asked.id)
		LEFT JOIN members m ON m.community_id = $1 AND m.player_id = p.id
		WHERE asked.id = ANY($2)`, community, db.List(players))
	return people, err
}

// Name fills in a Person of each row, who has only their ID.
func Name[T any](tx *db.Tx, community id.Community, rows []T, person func(*T) *Person) error {
	players := make([]id.Player, len(rows))
	for i := range rows {
		players[i] = person(&rows[i]).ID
	}
	people, err := People(tx, community, players)
	for i := range rows {
		*person(&rows[i]) = people[players[i]]
	}
	return err
}

// A MemberFilter picks members. Its zero value is everyone active.
type MemberFilter struct {
	// Status other than Active is for moderators.
	Status Status
	// Search is any part of a name, whatever its case and accents.
	Search string
	// Guests keeps only guests, and Players only those with a nickname.
	Guests, Players bool
	Page            page.Request
}

// Members lists members by name.
func (s *Service) Members(ctx context.Context, by actor.Actor, slug string, filter MemberFilter) (page.Of[Member], error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (none page.Of[Member], err error) {
		status, right := cmp.Or(filter.Status, Active), See
		if status != Active {
			right = SeeLog
		}
		a, err := Enter(tx, by, slug, right)
		if err != nil {
			return none, err
		}
		request, err := filter.Page.Check()
		if err := cmp.Or(err, fault.CheckChoice("status", status, Active, Waiting, Left, Banned)); err != nil {
			return none, err
		}
		members, err := db.All(tx, (*Member).fields, selectMember+`
			AND m.status = $2 AND m.name_plain LIKE $3 ESCAPE '\' AND (m.guest OR NOT $4) AND NOT (m.guest AND $5)
			ORDER BY m.name_key, m.player_id LIMIT $6 OFFSET $7`,
			a.ID, status, text.Containing(filter.Search), filter.Guests, filter.Players, request.Limit+1, request.Offset)
		return page.Cut(request, members), err
	})
}

// Member finds one member. Only moderators learn of a ban.
func (s *Service) Member(ctx context.Context, by actor.Actor, slug string, who Who) (Member, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (Member, error) {
		a, err := Enter(tx, by, slug, See)
		if err != nil {
			return Member{}, err
		}
		m, err := a.Find(tx, who)
		if m.Status != Active && !a.May(SeeLog) {
			m.Status = Left
		}
		return m, err
	})
}

// Add makes a player a member, or adds a guest.
func (s *Service) Add(ctx context.Context, by actor.Actor, slug string, who Who) (Member, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (Member, error) {
		a, err := Enter(tx, by, slug, Admit)
		if err != nil {
			return Member{}, err
		}
		m, err := a.Seat(tx, who)
		if err != nil {
			return m, err
		}
		return m, a.Log(tx, Event{Action: "member_added", Player: m.ID})
	})
}

// SetRole gives a member a role no higher than the actor's own.
func (s *Service) SetRole(ctx context.Context, by actor.Actor, slug string, who id.Player, role Role) (Member, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (Member, error) {
		a, m, err := EnterOver(tx, by, slug, who)
		if err := cmp.Or(err, fault.CheckChoice("role", role, Roles()...)); err != nil {
			return m, err
		}
		switch {
		case !a.Role.AtLeast(role):
			return m, fault.Forbidden("role_required").Nest("Role", role.Name())
		case m.Nickname == "" || m.Regular || m.Status != Active:
			return m, fault.Conflict("role_needs_player").With("Name", m.Name)
		case role != Owner:
			if err := keepAnOwner(tx, a.ID, m); err != nil {
				return m, err
			}
		}
		m.Role = role
		if m, err = store(tx, a.ID, m); err != nil {
			return m, err
		}
		return m, a.Log(tx, Event{Action: "role_" + Action(role), Player: m.ID})
	})
}

// EnterOver is Enter for changing a member's role or status, which an admin may
// do to themselves and to those below them, and an owner to anyone.
func EnterOver(tx *db.Tx, by actor.Actor, slug string, who id.Player) (Access, Member, error) {
	a, err := Enter(tx, by, slug, Discipline)
	if err != nil {
		return a, Member{}, err
	}
	if err := Lock(tx, a.ID); err != nil {
		return a, Member{}, err
	}
	m, err := MemberByID(tx, a.ID, who)
	if err == nil && a.Role != Owner && m.ID != by.Player && m.Role.AtLeast(a.Role) {
		err = fault.Forbidden("role_required").Nest("Role", Owner.Name())
	}
	return a, m, err
}

// keepAnOwner refuses to take away a community's last owner.
func keepAnOwner(tx *db.Tx, community id.Community, leaving Member) error {
	if leaving.Role != Owner {
		return nil
	}
	var other id.Player
	err := tx.Row(`SELECT player_id FROM members WHERE community_id = $1 AND role <> 'member' AND role = 'owner' AND player_id <> $2 LIMIT 1`,
		community, leaving.ID).Scan(&other)
	return db.Missing(err, fault.Conflict("last_owner").With("Name", leaving.Name))
}

// SetStatus moves a membership. Whoever stops being active loses their role.
func SetStatus(tx *db.Tx, community id.Community, m Member, status Status) (Member, error) {
	if status != Active {
		if err := keepAnOwner(tx, community, m); err != nil {
			return m, err
		}
		m.Role = Ordinary
	}
	m.Status = status
	return store(tx, community, m)
}

// Merge leaves a guest's name leading to the member whom they became.
func Merge(tx *db.Tx, community id.Community, guest Member) error {
	guest.Status = merged
	_, err := store(tx, community, guest)
	return err
}
