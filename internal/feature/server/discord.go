package server

import (
	"context"
	"time"

	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/fault"
	"github.com/placar/placar/internal/rules/guild"
)

// Discord is what features ask of it. None asks with a transaction open. An
// error that is no refusal is taken to be passing.
type Discord interface {
	Server(ctx context.Context, server string) (guild.Server, error)
	Member(ctx context.Context, server, user string) (guild.Member, error)
	// SetRole gives a role or takes it away, and is safe to repeat.
	SetRole(ctx context.Context, server, user, role string, held bool) error
	EmojiPicture(ctx context.Context, emoji string) ([]byte, error)
}

// The refusals of Discord's, besides guild.ErrRoleGone.
var (
	ErrBotAbsent   = fault.Conflict("bot_absent")
	ErrNotInServer = fault.Conflict("not_in_server")
	ErrDenied      = fault.Conflict("discord_denied")
	ErrUnreachable = fault.Unavailable("discord_unreachable")
)

// IsPermanent reports whether Discord has refused, so that asking again now is no use.
func IsPermanent(err error) bool {
	refusal, ok := fault.From(err)
	return ok && refusal.Kind != fault.KindUnavailable
}

// ErrNoBot says that the operator has not connected the site to Discord.
var ErrNoBot = fault.Conflict("bot_off")

type offline struct{}

func (offline) Server(context.Context, string) (guild.Server, error) { return guild.Server{}, ErrNoBot }
func (offline) Member(context.Context, string, string) (guild.Member, error) {
	return guild.Member{}, ErrNoBot
}
func (offline) SetRole(context.Context, string, string, string, bool) error { return ErrNoBot }
func (offline) EmojiPicture(context.Context, string) ([]byte, error)        { return nil, ErrNoBot }

// GatewayLease is how long the gateway stays with a holder that is not heard from.
const GatewayLease = 15 * time.Second

// HoldGateway takes or renews the right to connect to Discord's gateway, which
// would send every interaction to each of several servers. With a lease of zero
// it gives that up.
func (s *Servers) HoldGateway(ctx context.Context, holder string, lease time.Duration) (bool, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (bool, error) {
		return tx.Changed(`
			INSERT INTO gateway (one, holder, until) VALUES (1, $1, $3)
			ON CONFLICT (one) DO UPDATE SET holder = $1, until = $3 WHERE gateway.holder = $1 OR gateway.until <= $2`,
			holder, tx.Now(), tx.Now().Add(lease))
	})
}
