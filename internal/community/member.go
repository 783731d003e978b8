package community

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/rules/cosmetic"
)

// A Status is where a membership stands.
type Status string

// The statuses.
const (
	Active  Status = "active"
	Waiting Status = "waiting" // asked to join
	Left    Status = "left"
	Banned  Status = "banned"
	Erased  Status = "erased" // deleted their account
	// merged keeps a guest's name leading to whom they became, for the next import.
	merged Status = "merged"
	// importing is for someone whom an import will bring, once it is finished.
	importing Status = "importing"
)

// Name gives the name of the status.
func (s Status) Name() i18n.Message { return i18n.M("membership." + string(s)) }

// A Person is a player as a community shows them.
type Person struct {
	ID   id.Player
	Name string
	// Nickname is empty for a guest.
	Nickname string
	// Regular marks a computer opponent, to be labelled wherever it appears.
	Regular bool
	// NamesakeGuest marks a guest who has the name of a player there, to be labelled wherever they appear.
	NamesakeGuest bool
	// ExternalID is a game's own id for them. See Access.SeesExternalIDs.
	ExternalID string `json:",omitempty"`
	cosmetic.Look
}

// PersonColumns reads a Person, less their ID and name, from members m, players p and looks l.
const PersonColumns = `p.nickname, p.regular, l.emoji, l.color, COALESCE(l.prestige, 0),
	CASE WHEN m.guest THEN EXISTS (
		SELECT 1 FROM members n WHERE n.community_id = m.community_id AND n.name_key = m.name_key AND NOT n.guest
	) ELSE FALSE END, m.external_id`

// Fields follows a name, then PersonColumns.
func (p *Person) Fields() []any {
	return []any{
		&p.Name, db.Null(&p.Nickname), &p.Regular, db.Null(&p.Emoji), db.Null(&p.Color), &p.Prestige, &p.NamesakeGuest,
		db.Null(&p.ExternalID),
	}
}

// BesideLabel is the person for where a label says that they are a bot, which their name then need not.
func (p Person) BesideLabel() Person {
	if p.Regular {
		p.Name = strings.TrimPrefix(p.Name, "Bot_")
	}
	return p
}

// Label is the person's name as plain text, which tells a guest from the player of that name.
func (p Person) Label(l i18n.Language) string {
	if p.NamesakeGuest {
		return l.Say(i18n.M("member.guest").With("Name", p.Name))
	}
	return p.Name
}

// A Member is a player's place in a community. The row outlives the membership,
// so that history keeps a name.
type Member struct {
	Person
	// Guest is false for a deleted account, which has no nickname either.
	Guest    bool
	Role     Role
	Status   Status
	JoinedAt time.Time
	// BannedUntil is zero unless they are banned, and the ban has an end.
	BannedUntil time.Time
}

const selectMember = `SELECT m.name, ` + PersonColumns + `, p.id, m.guest, m.role, m.status, m.joined_at, m.banned_until
	FROM members m JOIN players p ON p.id = m.player_id
	LEFT JOIN looks l ON l.community_id = m.community_id AND l.player_id = m.player_id WHERE m.community_id = $1 `

func (m *Member) fields() []any {
	return append(m.Fields(), &m.ID, &m.Guest, &m.Role, &m.Status, &m.JoinedAt, &m.BannedUntil)
}

func memberOf(p player.Player, role Role, status Status) Member {
	return Member{Person: Person{ID: p.ID, Name: p.Nickname, Nickname: p.Nickname, Regular: p.Regular}, Role: role, Status: status}
}

func store(tx *db.Tx, community id.Community, m Member) (Member, error) {
	m.JoinedAt = cmp.Or(m.JoinedAt, tx.Now())
	if m.Status != Banned {
		m.BannedUntil = time.Time{}
	}
	renames, err := changesName(tx, community, m)
	if err != nil {
		return m, err
	}
	write := func() error {
		return tx.Exec(`
			INSERT INTO members (community_id, player_id, name, name_key, name_plain, guest, role, status, joined_at, banned_until, external_id)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11) `+
			db.Replacing("community_id, player_id", "name, name_key, name_plain, role, status, banned_until"),
			community, m.ID, m.Name, text.Key(m.Name), text.Plain(m.Name), m.Guest, m.Role, m.Status, m.JoinedAt, m.BannedUntil,
			db.Null(&m.ExternalID))
	}
	if !renames {
		return m, write()
	}
	if err := markChanged(tx, community, m.ID); err != nil {
		return m, err
	}
	if err := write(); err != nil {
		return m, err
	}
	return m, markChanged(tx, community, m.ID)
}

// ErrNotAMember says that someone who was named is not in the community.
var ErrNotAMember = apperr.NotFound("member_unknown")

// MemberByID finds a member, or the one whom they were merged into.
func MemberByID(tx *db.Tx, community id.Community, who id.Player) (Member, error) {
	m, err := db.One(tx, (*Member).fields, selectMember+`AND m.player_id = $2`, community, who)
	if err != nil {
		return m, db.Missing(err, apperr.NotFound("member_id_unknown").Int("ID", int(who)))
	}
	return afterMerges(tx, community, m)
}

func afterMerges(tx *db.Tx, community id.Community, m Member) (Member, error) {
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
	err := db.Each(tx, func(r *row) []any { return append(r.Fields(), &r.asked, &r.ID) },
		func(r row) { people[r.asked] = r.Person }, `
		SELECT COALESCE(m.name, p.nickname, '?'), `+PersonColumns+`, asked.id, p.id
		FROM players asked
		JOIN players p ON p.id = COALESCE(asked.merged_into, asked.id)
		LEFT JOIN members m ON m.community_id = $1 AND m.player_id = p.id
		LEFT JOIN looks l ON l.community_id = $1 AND l.player_id = p.id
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

// Member finds one member. Only moderators learn of a ban.
func (s *Service) Member(ctx context.Context, by actor.Actor, slug string, who Who) (Member, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (Member, error) {
		a, err := Authorize(tx, by, slug, See)
		if err != nil {
			return Member{}, err
		}
		m, err := a.Find(tx, who)
		if m.Status != Active && !a.May(SeeLog) {
			m.Status, m.BannedUntil = Left, time.Time{}
		}
		return m, err
	})
}

// Add makes a player a member, or adds a guest.
func (s *Service) Add(ctx context.Context, by actor.Actor, slug string, who Who) (Member, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (Member, error) {
		a, err := Authorize(tx, by, slug, Admit)
		if err != nil {
			return Member{}, err
		}
		m, err := a.FindOrAdd(tx, who)
		if err != nil {
			return m, err
		}
		return m, a.Log(tx, Event{Action: "member_added", Player: m.ID})
	})
}
