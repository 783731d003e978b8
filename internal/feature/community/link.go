package community

import (
	"context"

	"github.com/placar/placar/internal/feature/actor"
	"github.com/placar/placar/internal/feature/id"
	"github.com/placar/placar/internal/feature/player"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/fault"
	"github.com/placar/placar/internal/platform/secret"
	"github.com/placar/placar/internal/platform/text"
)

// JoinPath is the path of the site that a join link's code is appended to.
const JoinPath = "/join/"

// JoinCode reads the code of a community's join link, which is empty if it has none.
func (s *Service) JoinCode(ctx context.Context, by actor.Actor, slug string) (string, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (code string, err error) {
		a, err := Enter(tx, by, slug, Admit)
		if err == nil {
			_, err = tx.Row(`SELECT code FROM join_links WHERE community_id = $1`, a.ID).Find(&code)
		}
		return code, err
	})
}

// ReplaceJoinCode ends a community's join link, and makes a new one if wanted.
func (s *Service) ReplaceJoinCode(ctx context.Context, by actor.Actor, slug string, wanted bool) (string, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (code string, err error) {
		a, err := Enter(tx, by, slug, Admit)
		if err != nil {
			return "", err
		}
		event := Event{Action: "link_ended"}
		err = tx.Exec(`DELETE FROM join_links WHERE community_id = $1`, a.ID)
		if err == nil && wanted {
			code, event.Action = secret.New(), "link_made"
			err = tx.Exec(`INSERT INTO join_links (community_id, code) VALUES ($1, $2)`, a.ID, code)
		}
		if err != nil {
			return "", err
		}
		return code, a.Log(tx, event)
	})
}

// A Door is what anyone may know of a community, members-only or not: enough to
// ask to join it.
type Door struct {
	Slug, Name string
	Admission  Admission
	// Status is that of the actor's own membership, if they have one.
	Status Status
}

// Knock finds the door of a community by its slug or, with a code, by its join
// link, behind which it stands open.
func (s *Service) Knock(ctx context.Context, by actor.Actor, slug, code string) (Door, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (Door, error) {
		a, err := Knock(tx, by, slug, code)
		return Door{a.Slug, a.Name, a.Admission, a.Status}, err
	})
}

// Knock is Service.Knock inside a larger operation.
func Knock(tx *db.Tx, by actor.Actor, slug, code string) (Access, error) {
	if code != "" {
		err := tx.Row(`SELECT slug FROM join_links JOIN communities ON id = community_id WHERE code = $1`, text.Safe(code)).Scan(&slug)
		if err != nil {
			return Access{}, db.Missing(err, fault.NotFound("join_link_dead"))
		}
	}
	a, err := Approach(tx, by, slug)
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
	return m, err
}
