package guild

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/jobs"
)

// The limits of roles for levels.
const (
	MaxLevelRoles = 50
	MaxRoleLevel  = 1000
)

// EarnedRolesJob brings the Discord roles of a community's tiers and levels in step with its standings and its members' XP.
const EarnedRolesJob jobs.Kind = "board.tiers"

// QueueEarnedRoles has EarnedRolesJob run shortly.
func QueueEarnedRoles(tx *db.Tx, c id.Community) error {
	return jobs.QueueDebounced(tx, EarnedRolesJob, int64(c), EditDelay)
}

// A LevelRole is a Discord role that every member has from a level up.
type LevelRole struct {
	Level int    `json:"level" doc:"The lowest level that has the role."`
	Role  string `json:"role" doc:"The id of the Discord role."`
}

// SetLevelRole gives a role from a level up, in place of any other level. At level zero it is no longer given.
func (s *Settings) SetLevelRole(set LevelRole) {
	s.LevelRoles = slices.DeleteFunc(s.LevelRoles, func(r LevelRole) bool { return r.Role == set.Role })
	if set.Level != 0 {
		s.LevelRoles = append(s.LevelRoles, set)
	}
	slices.SortStableFunc(s.LevelRoles, func(a, b LevelRole) int { return cmp.Compare(a.Level, b.Level) })
}

func (s Settings) checkLevelRoles(in Survey, before Settings) error {
	if err := apperr.CheckRange("level_roles", len(s.LevelRoles), 0, MaxLevelRoles); err != nil {
		return err
	}
	for i, r := range s.LevelRoles {
		field := fmt.Sprintf("level_roles[%d]", i)
		if err := apperr.CheckRange(field+".level", r.Level, 1, MaxRoleLevel); err != nil {
			return err
		}
		// Anyone can gain levels, and so would come to decide everyone's results.
		if slices.Contains(s.ModeratorRoles, r.Role) || slices.Contains(s.RefereeRoles, r.Role) {
			return apperr.Invalid("level_role_has_rights").At(field + ".role")
		}
		if !slices.Contains(before.LevelRoles, r) {
			if err := in.RequireListable(r.Role); err != nil {
				return apperr.At(field+".role", err)
			}
		}
	}
	return nil
}
