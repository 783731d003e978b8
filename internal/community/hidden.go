package community

import (
	"errors"
	"fmt"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/jobs"
)

// DeleteJob deletes the rows of a community that is hidden.
const DeleteJob jobs.Kind = "community.delete"

// Plan checks all that Create would, and gives the community as its maker would meet it. It stores nothing.
func Plan(tx *db.Tx, by actor.Actor, slug string, settings Settings) (Access, error) {
	if err := mayCreate(tx, by); err != nil {
		return Access{}, err
	}
	c, err := Community{Slug: slug, Settings: settings, GrantsXP: by.RunsSite()}.checkNew(by)
	return Access{Community: c, Role: Owner, Status: Active}.as(by), err
}

// Hide makes a community unknown to everyone, and frees its slug.
func Hide(tx *db.Tx, community id.Community) error {
	return tx.Exec(`UPDATE communities SET hidden = TRUE, slug = $2 WHERE id = $1`, community, HiddenSlug(community))
}

// HiddenSlug is the slug of a hidden community, which no other can have.
func HiddenSlug(community id.Community) string { return fmt.Sprint("/", int64(community)) }

// Show undoes Hide, and refuses a slug that another community has taken meanwhile.
func Show(tx *db.Tx, community id.Community, slug string) error {
	shown, err := tx.Changed(`
		UPDATE communities SET hidden = FALSE, slug = $2
		WHERE id = $1 AND NOT EXISTS (SELECT 1 FROM communities WHERE slug = $2)`, community, slug)
	if err == nil && !shown {
		return errSlugTaken(slug)
	}
	return err
}

// IsHidden is false of a community that does not exist.
func IsHidden(tx *db.Tx, community id.Community) (bool, error) {
	return tx.Row(`SELECT 1 FROM communities WHERE id = $1 AND hidden`, community).Find(new(int))
}

// AddHidden finds someone whom an import names, or else makes them a member whom nobody sees yet.
func (a Access) AddHidden(tx *db.Tx, who Who) (Member, error) {
	m, err := a.find(tx, who)
	if !errors.Is(err, ErrNotAMember) {
		return m, err
	}
	if m, err = a.unstoredMember(tx, who); err != nil {
		return m, err
	}
	m.Status = importing
	return store(tx, a.ID, m)
}

// ShowHiddenMembers makes some of those of AddHidden active, and reports whether there were any.
func ShowHiddenMembers(tx *db.Tx, community id.Community) (bool, error) {
	some, err := someHiddenMembers(tx, community)
	if err != nil || len(some) == 0 {
		return false, err
	}
	return true, tx.Exec(`UPDATE members SET status = 'active'`+amongHidden, community, db.List(some))
}

// DeleteHiddenMembers deletes some of those of AddHidden, and reports whether there were any.
func DeleteHiddenMembers(tx *db.Tx, community id.Community) (bool, error) {
	some, err := someHiddenMembers(tx, community)
	if err != nil || len(some) == 0 {
		return false, err
	}
	// A guest who has the name of one of them is labelled so, until now.
	namesakes, err := db.Column[id.Player](tx, `SELECT player_id FROM members m`+amongHidden+` AND NOT guest
		AND EXISTS (SELECT 1 FROM members g WHERE g.community_id = $1 AND g.name_key = m.name_key AND g.guest)`, community, db.List(some))
	for i := 0; err == nil && i < len(namesakes); i++ {
		err = markChanged(tx, community, namesakes[i])
	}
	if err != nil {
		return false, err
	}
	deleted, err := db.Column[id.Player](tx, `DELETE FROM members`+amongHidden+` RETURNING player_id`, community, db.List(some))
	if err != nil {
		return false, err
	}
	return true, player.DeleteGuests(tx, deleted)
}

// amongHidden leaves out one whom a report has made active meanwhile.
const amongHidden = ` WHERE community_id = $1 AND player_id = ANY($2) AND status = 'importing'`

func someHiddenMembers(tx *db.Tx, community id.Community) ([]id.Player, error) {
	return db.Column[id.Player](tx, `
		SELECT player_id FROM members WHERE community_id = $1 AND status <> 'active' AND status = 'importing' LIMIT $2`,
		community, max(1, tx.ChunkRows()/2))
}
