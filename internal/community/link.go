package community

import (
	"context"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/grant"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/secret"
	"github.com/placar/placar/internal/platform/text"
)

// JoinPath is the path of the site that a join link's code is appended to.
const JoinPath = "/join/"

// A JoinLink lets whoever has it into a community.
type JoinLink struct {
	// Code is empty if the community has no link.
	Code string
	grant.Grant
}

var fromJoinLinks = ` FROM join_links l` + grant.Join(grant.JoinLink, "l.community_id")

func joinLinkOf(tx *db.Tx, community id.Community) (l JoinLink, err error) {
	_, err = tx.Row(`SELECT `+grant.Columns+`, l.code`+fromJoinLinks+`WHERE l.community_id = $1`, community).
		Find(append(l.Fields(), &l.Code)...)
	return l, err
}

func (a Access) joinLinkRef() grant.Ref { return grant.Ref{Kind: grant.JoinLink, ID: int64(a.ID)} }

// JoinLink reads a community's join link.
func (s *Service) JoinLink(ctx context.Context, by actor.Actor, slug string) (JoinLink, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (JoinLink, error) {
		a, err := Authorize(tx, by, slug, Admit)
		if err != nil {
			return JoinLink{}, err
		}
		return joinLinkOf(tx, a.ID)
	})
}

// ReplaceJoinLink ends a community's join link, and makes a new one if wanted.
func (s *Service) ReplaceJoinLink(ctx context.Context, by actor.Actor, slug string, wanted bool) (JoinLink, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (l JoinLink, err error) {
		a, err := AuthorizeGrant(tx, by, slug, Admit)
		if err != nil {
			return l, err
		}
		if err := tx.Exec(`DELETE FROM join_links WHERE community_id = $1`, a.ID); err != nil {
			return l, err
		}
		if err := grant.Forget(tx, a.joinLinkRef()); err != nil {
			return l, err
		}
		if !wanted {
			return l, a.Log(tx, Event{Action: "link_ended"})
		}
		l.Code = secret.New()
		if err := tx.Exec(`INSERT INTO join_links (community_id, code) VALUES ($1, $2)`, a.ID, l.Code); err != nil {
			return l, err
		}
		if l.Grant, err = grant.Record(tx, by, a.joinLinkRef(), a.ID); err != nil {
			return l, err
		}
		return l, a.Log(tx, Event{Action: "link_made"})
	})
}

var errNoJoinLink = apperr.NotFound("join_link_dead")

// AdoptJoinLink makes the actor the one who answers for a community's join link.
func (s *Service) AdoptJoinLink(ctx context.Context, by actor.Actor, slug string) error {
	return db.Do(ctx, s.db, func(tx *db.Tx) error {
		a, err := AuthorizeGrant(tx, by, slug, Admit)
		if err != nil {
			return err
		}
		if err := grant.Adopt(tx, by, a.joinLinkRef(), a.ID); err != nil {
			return db.Missing(err, errNoJoinLink)
		}
		return a.Log(tx, Event{Action: "link_adopted"})
	})
}

// A JoinInfo is what anyone may know of a community, members-only or not: enough to
// ask to join it.
type JoinInfo struct {
	Slug, Name string
	Admission  Admission
	// Status is that of the actor's own membership, if they have one.
	Status Status
	// Ban says why a banned actor cannot join.
	Ban i18n.Message
}

// JoinInfo is what the actor may know of the community before joining it.
func (a Access) JoinInfo() JoinInfo {
	info := JoinInfo{Slug: a.Slug, Name: a.Name, Admission: a.Admission, Status: a.Status}
	if a.Status == Banned {
		info.Ban = a.BanRefusal().Message
	}
	return info
}

// JoinInfo finds a community to join by its slug or, with a code, by its join
// link. Anyone with the link may join.
func (s *Service) JoinInfo(ctx context.Context, by actor.Actor, slug, code string) (JoinInfo, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (JoinInfo, error) {
		a, err := FindToJoin(tx, by, slug, code)
		return a.JoinInfo(), err
	})
}

// FindToJoin is Service.Knock inside a larger operation.
func FindToJoin(tx *db.Tx, by actor.Actor, slug, code string) (Access, error) {
	if code != "" {
		err := tx.Row(`SELECT c.slug`+fromJoinLinks+`JOIN communities c ON c.id = l.community_id
			WHERE l.code = $1 AND g.suspension = ''`, text.Safe(code)).Scan(&slug)
		if err != nil {
			return Access{}, db.Missing(err, errNoJoinLink)
		}
	}
	a, err := Lookup(tx, by, slug)
	if code != "" {
		a.Admission = Open
	}
	if !by.Reaches(a.ID) {
		a.Status = ""
	}
	if err == nil && a.Suspended {
		return Access{}, errSuspended
	}
	return a, err
}

// Applicant is a player's membership, or if they never had one, one with no status.
func Applicant(tx *db.Tx, community id.Community, who id.Player) (Member, error) {
	p, err := player.ByID(tx, who)
	if err != nil {
		return Member{}, err
	}
	m := memberOf(p, Ordinary, "")
	_, err = tx.Row(selectMember+`AND m.player_id = $2`, community, who).Find(m.fields()...)
	if m.Status == importing {
		m.Status = ""
	}
	return m, err
}
