package community

import (
	"context"
	"slices"
	"time"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/platform/text"
)

// A Role is how much someone is trusted in a community.
type Role string

// The roles, from the least trusted. A visitor is anyone who is not a member.
const (
	Visitor   Role = ""
	Ordinary  Role = "member"
	Referee   Role = "referee"
	Moderator Role = "moderator"
	Admin     Role = "admin"
	Owner     Role = "owner"
)

// Roles lists the roles that a member can have, from the least trusted.
func Roles() []Role { return []Role{Ordinary, Referee, Moderator, Admin, Owner} }

// AtLeast reports whether the role is trusted as much as another.
func (r Role) AtLeast(other Role) bool {
	return slices.Index(Roles(), r) >= slices.Index(Roles(), other)
}

// Name gives the name of the role.
func (r Role) Name() i18n.Message { return i18n.M("role." + string(r)) }

// A Right is something that takes a role and, of a key, a scope.
type Right int

// The rights.
const (
	See           Right = iota // what the public sees of a public community
	SeeInside                  // reports that are not approved
	SeeLog                     // the log, and who is waiting or banned
	Play                       // report, approve as an opponent, vote
	ApproveAny                 // report and approve any result
	Moderate                   // reject, edit and cancel any result; set ratings
	Admit                      // admit members; add and merge guests
	ManageBoards               // boards, seasons and imports
	ManageMembers              // roles and bans
	Configure                  // the community's settings
	ManageKeys                 // its app keys
	Spend                      // buy, wear, bid
	ManageEconomy              // its settings, products, auctions and balances
	Report                     // as Play, but only to report, which a device may too
)

func (r Right) needs() (Role, actor.Scope) {
	need := [...]struct {
		role  Role
		scope actor.Scope
	}{
		See:           {Visitor, actor.Read},
		SeeInside:     {Ordinary, actor.Read},
		SeeLog:        {Moderator, actor.Read},
		Play:          {Ordinary, actor.Results},
		ApproveAny:    {Referee, actor.Results},
		Moderate:      {Moderator, actor.Results},
		Admit:         {Moderator, actor.Members},
		ManageBoards:  {Admin, actor.Boards},
		ManageMembers: {Admin, actor.Members},
		Configure:     {Admin, actor.Communities},
		ManageKeys:    {Admin, actor.Keys},
		Spend:         {Ordinary, actor.Economy},
		ManageEconomy: {Admin, actor.Economy},
		Report:        {Ordinary, actor.Results},
	}[r]
	return need.role, need.scope
}

// Access is a community as one actor meets it.
type Access struct {
	Community
	Actor actor.Actor
	// Role is what the actor counts as: the operator an owner, a key an admin.
	Role Role
	// Status is that of the actor's own membership, if they have one.
	Status Status
	// BannedUntil is when the actor's ban ends, if it does.
	BannedUntil time.Time

	updating      bool
	peopleVersion int64
}

// ErrUnknown says that no community has a slug.
var ErrUnknown = apperr.NotFound("community_unknown")

const selectAccess = `SELECT ` + columns + `, m.role, m.status, m.banned_until, c.updating, c.people_version
	FROM (SELECT * FROM communities WHERE NOT hidden) c LEFT JOIN members m ON m.community_id = c.id AND m.player_id = $1 `

const selectAccessBySlug = selectAccess + `WHERE c.slug = $2`

func (a *Access) fields() []any {
	return append(a.Community.fields(), db.Null(&a.Role), db.Null(&a.Status), &a.BannedUntil, &a.updating, &a.peopleVersion)
}

// as turns the role of the actor's membership into the role that they count as.
func (a Access) as(by actor.Actor) Access {
	if a.Actor = by; a.Status == importing {
		a.Status = ""
	}
	switch {
	case by.RunsSite():
		a.Role = Owner
	case !by.Reaches(a.ID), by.Public():
		a.Role = Visitor
	case by.Key != nil && by.Player == 0:
		a.Role = Admin
	case a.Status != Active:
		a.Role = Visitor
	case !by.Reaches(0) && a.Role == Owner:
		a.Role = Admin // or an admin could make a key, and act as the owner through it
	}
	return a
}

// Lookup finds a community whatever the actor's rights in it.
func Lookup(tx *db.Tx, by actor.Actor, slug string) (Access, error) {
	a, err := db.One(tx, (*Access).fields, selectAccessBySlug, by.Player, text.Safe(slug))
	return a.as(by), db.Missing(err, ErrUnknown.With("Slug", text.Quote(slug)))
}

// A Visit is an actor who asks for a community.
type Visit struct {
	By   actor.Actor
	Slug string
}

// LookupEach is Lookup for many at once. A community that does not exist has the zero ID.
func LookupEach(tx *db.Tx, visits []Visit) ([]Access, error) {
	type key struct {
		player id.Player
		slug   string
	}
	found := map[key]Access{}
	for _, v := range visits {
		k := key{v.By.Player, v.Slug}
		if _, asked := found[k]; !asked {
			found[k] = Access{}
			db.Lookup(tx, (*Access).fields, func(a Access) { found[k] = a }, selectAccessBySlug, k.player, text.Safe(k.slug))
		}
	}
	if err := tx.Flush(); err != nil {
		return nil, err
	}
	all := make([]Access, len(visits))
	for i, v := range visits {
		all[i] = found[key{v.By.Player, v.Slug}].as(v.By)
	}
	return all, nil
}

// Authorize finds a community, and refuses an actor who lacks a right in it. It waits for one that is being updated.
func Authorize(tx *db.Tx, by actor.Actor, slug string, right Right) (Access, error) {
	a, err := Lookup(tx, by, slug)
	if err != nil {
		return Access{}, err
	}
	return a.ifAllowed(right)
}

// AuthorizeByID is Authorize for a community that a row names.
func AuthorizeByID(tx *db.Tx, by actor.Actor, community id.Community, right Right) (Access, error) {
	a, err := db.One(tx, (*Access).fields, selectAccess+`WHERE c.id = $2`, by.Player, community)
	if err != nil {
		return Access{}, err
	}
	return a.as(by).ifAllowed(right)
}

func (a Access) ifAllowed(right Right) (Access, error) {
	if err := a.Require(right); err != nil {
		return Access{}, err
	}
	if a.updating {
		return Access{}, db.ErrWait
	}
	return a, nil
}

// May reports whether the actor has a right.
func (a Access) May(right Right) bool { return a.Require(right) == nil }

// ErrMembersOnly refuses someone who has not joined.
var ErrMembersOnly = apperr.Forbidden("members_only")

var errSuspended = apperr.Forbidden("community_suspended")

// Require refuses an actor who lacks a right, and says why.
func (a Access) Require(right Right) error {
	role, scope := right.needs()
	switch {
	case a.Suspended && !a.Actor.RunsSite():
		return errSuspended
	case a.IsGameCommunity() && !a.gameAllows(right):
		return ErrGameCommunity
	case role == Visitor && !a.MembersOnly:
		return nil
	case a.Actor.Anonymous():
		return actor.ErrSignIn
	case !a.Actor.Reaches(a.ID):
		return actor.ErrOutOfReach
	case a.Role == Visitor && a.Status == Banned:
		return a.BanRefusal()
	case a.Actor.IsDevice() && right == Report && !a.MembersOnly:
		return nil
	case a.Actor.Public() && !a.MembersOnly:
		return actor.ErrPublicKey
	case a.Role == Visitor:
		return ErrMembersOnly
	case !a.Role.AtLeast(role):
		return apperr.Forbidden("role_required").Nest("Role", role.Name())
	default:
		return a.Actor.RequireScope(scope)
	}
}

// Get finds a community in which the actor has a right.
func (s *Service) Get(ctx context.Context, by actor.Actor, slug string, right Right) (Access, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (Access, error) { return Authorize(tx, by, slug, right) })
}

// List gives the communities that the actor can see, their own first.
func (s *Service) List(ctx context.Context, by actor.Actor, request pagination.Request) (pagination.Of[Access], error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (none pagination.Of[Access], err error) {
		if request, err = request.Check(); err != nil {
			return none, err
		}
		var keyed id.Community
		if by.Key != nil {
			keyed = by.Key.Community
		}
		found, err := db.All(tx, (*Access).fields, selectAccess+`
			WHERE $2 OR NOT c.suspended AND (NOT c.members_only OR m.status = 'active' OR c.id = $3)
			ORDER BY COALESCE(m.status = 'active', FALSE) DESC, c.id LIMIT $4 OFFSET $5`,
			by.Player, by.RunsSite(), keyed, request.Limit+1, request.Offset)
		for i := range found {
			found[i] = found[i].as(by)
		}
		list := pagination.Cut(request, found)
		list.Items = slices.DeleteFunc(list.Items, func(a Access) bool { return !a.May(See) })
		return list, err
	})
}

// MaxMemberships is how many of a player's communities Of gives.
const MaxMemberships = 200

// Of gives the communities that a player belongs to, as far as the actor can see
// them, and as the actor meets them.
func (s *Service) Of(ctx context.Context, by actor.Actor, who id.Player) ([]Access, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) ([]Access, error) {
		all, err := Memberships(tx, by, who)
		return slices.DeleteFunc(all, func(a Access) bool { return !a.May(See) }), err
	})
}

// Memberships is Of with those that the actor cannot see.
func Memberships(tx *db.Tx, by actor.Actor, who id.Player) (all []Access, err error) {
	err = db.Each(tx, (*Access).fields, func(a Access) { all = append(all, a.as(by)) }, selectAccess+`
		WHERE c.id IN (SELECT community_id FROM members WHERE player_id = $2 AND status = 'active') ORDER BY c.id LIMIT $3`,
		by.Player, who, MaxMemberships)
	return all, err
}

// AnyMembersOnly reports whether the site has a community that the public cannot see.
func (s *Service) AnyMembersOnly(ctx context.Context) (bool, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (bool, error) {
		return tx.Row(`SELECT id FROM communities WHERE members_only AND NOT suspended AND NOT hidden LIMIT 1`).Find(new(id.Community))
	})
}
