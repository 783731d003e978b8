package community

import (
	"strconv"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/text"
)

// MaxExternalID is the limit of a game's own id for a member or a result, in characters.
const MaxExternalID = 200

// CheckExternalID refuses an id that could not be stored exactly as it is.
func CheckExternalID(external string) error {
	checked, err := text.Line("external_id", external, MaxExternalID)
	if err == nil && checked != external {
		return apperr.Invalid("external_id_invalid").At("external_id")
	}
	return err
}

// SeesExternalIDs reports whether the actor is shown them. An id may lead to an account elsewhere, so the public is not.
func (a Access) SeesExternalIDs() bool { return a.Role.AtLeast(Moderator) }

func (a Access) byExternalID(tx *db.Tx, external string) (Member, error) {
	condition, key := Who{ExternalID: external}.condition()
	m, err := db.One(tx, (*Member).fields, selectMember+condition, a.ID, key)
	if err != nil {
		return m, db.Missing(err, ErrNotAMember.With("Name", "external:"+text.Quote(external)))
	}
	return afterMerges(tx, a.ID, m)
}

func (a Access) newExternalGuest(tx *db.Tx, external string) (Member, error) {
	if err := CheckExternalID(external); err != nil {
		return Member{}, err
	}
	p, err := player.CreateGuest(tx)
	name := a.Language.Say(i18n.M("member.unnamed")) + " " + strconv.FormatInt(int64(p.ID), 10)
	return Member{Person: Person{ID: p.ID, Name: name, ExternalID: external}, Guest: true, Role: Ordinary}, err
}

// SetExternalID gives a member an id that no other has or, with none, takes theirs away.
func (a Access) SetExternalID(tx *db.Tx, who id.Player, external string) error {
	if err := markChanged(tx, a.ID, who); err != nil {
		return err
	}
	if external == "" { // also any that lead to them through a merge
		return tx.Exec(`UPDATE members SET external_id = '' WHERE community_id = $1 AND external_id IS NOT NULL
			AND player_id IN (SELECT id FROM players WHERE id = $2 OR merged_into = $2)`, a.ID, who)
	}
	var holder id.Player
	taken, err := tx.Row(`
		UPDATE members SET external_id = '' WHERE community_id = $1 AND external_id = $2 AND external_id <> '' RETURNING player_id`,
		a.ID, external).Find(&holder)
	if err == nil && taken {
		err = markChanged(tx, a.ID, holder)
	}
	if err != nil {
		return err
	}
	return tx.Exec(`UPDATE members SET external_id = $3 WHERE community_id = $1 AND player_id = $2`, a.ID, who, external)
}

// MergeExternalID gives a merged member's id to the survivor. If that has one already, both lead to them.
func (a Access) MergeExternalID(tx *db.Tx, from Member, into id.Player) error {
	if from.ExternalID == "" {
		return nil
	}
	survivor, err := MemberByID(tx, a.ID, into)
	if err != nil || survivor.ExternalID != "" {
		return err
	}
	return a.SetExternalID(tx, survivor.ID, from.ExternalID)
}
