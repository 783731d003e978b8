package currency

import (
	"slices"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/player"
)

// An eligibility is what decides whether a member earns.
type eligibility struct {
	// regular is true of a computer opponent.
	regular, hasPassword bool
	discordID, role      string
	presence             community.Presence
	serverRoles          []string
}

// hasAny takes roles of the community and of its server alike.
func (e eligibility) hasAny(roles []string) bool {
	return slices.ContainsFunc(roles, func(role string) bool { return role == e.role || slices.Contains(e.serverRoles, role) })
}

// MinAccountAge is how old a Discord account must be to earn. In a club with no
// server, a player with a password earns at once.
const MinAccountAge = 7 * 24 * time.Hour

func (g Game) whyNoPay(s Settings, who id.Player, e eligibility) NoPayReason {
	ofServer := g.Access.DiscordServer != ""
	switch {
	case slices.Contains(s.ExcludedBoards, g.Board):
		return BoardIsOff
	case e.regular:
		return IsRegular
	case slices.Contains(s.ExcludedMembers, who):
		return IsExcluded
	case ofServer && (e.discordID == "" || e.presence == community.OutOfServer):
		return NotInServer
	case e.hasAny(s.ExcludedRoles), len(s.RequiredRoles) > 0 && !e.hasAny(s.RequiredRoles):
		return HasWrongRole
	case e.discordID != "" && (ofServer || !e.hasPassword) &&
		g.ApprovedAt.Sub(player.DiscordAccountMade(e.discordID)) < MinAccountAge:
		return AccountTooNew
	case slices.ContainsFunc(g.Earlier, func(p Payout) bool { return p.CurrentPlayer == who && p.Status == Waived }):
		return WalletWasReset // or an edit would pay again what the reset took
	default:
		return ""
	}
}
