package guild

import (
	"context"
	"time"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/rules/discordserver"
)

// Discord is what features ask of it. None asks with a transaction open. An
// error that is no refusal is taken to be passing.
type Discord interface {
	Server(ctx context.Context, server string) (discordserver.Server, error)
	Member(ctx context.Context, server, user string) (discordserver.Member, error)
	// SetRole gives a role or takes it away, and is safe to repeat.
	SetRole(ctx context.Context, server, user, role string, held bool) error
	EmojiPicture(ctx context.Context, emoji string) ([]byte, error)
}

// The refusals of Discord's, besides discordserver.ErrRoleGone.
var (
	ErrBotAbsent   = apperr.Conflict("bot_absent")
	ErrNotInServer = apperr.Conflict("not_in_server")
	ErrDenied      = apperr.Conflict("discord_denied")
	ErrUnreachable = apperr.Unavailable("discord_unreachable")
)

// IsPermanent reports whether Discord has refused, so that asking again now is no use.
func IsPermanent(err error) bool {
	refusal, ok := apperr.From(err)
	return ok && refusal.Kind != apperr.KindUnavailable
}

// ErrNoBot says that the operator has not connected the site to Discord.
var ErrNoBot = apperr.Conflict("bot_off")

type offline struct{}

func (offline) Server(context.Context, string) (discordserver.Server, error) {
	return discordserver.Server{}, ErrNoBot
}
func (offline) Member(context.Context, string, string) (discordserver.Member, error) {
	return discordserver.Member{}, ErrNoBot
}
func (offline) SetRole(context.Context, string, string, string, bool) error { return ErrNoBot }
func (offline) EmojiPicture(context.Context, string) ([]byte, error)        { return nil, ErrNoBot }

// GatewayLease is how long the gateway stays with a holder that is not heard from.
const GatewayLease = 15 * time.Second

// LeaseGateway takes or renews the right to connect to Discord's gateway, which
// would send every interaction to each of several servers. With a lease of zero
// it gives that up.
func (s *Servers) LeaseGateway(ctx context.Context, holder string, lease time.Duration) (bool, error) {
	return db.Write(ctx, s.db, func(tx *db.Tx) (bool, error) {
		return tx.Changed(`
			INSERT INTO gateway (one, holder, until) VALUES (1, $1, $3)
			ON CONFLICT (one) DO UPDATE SET holder = $1, until = $3 WHERE gateway.holder = $1 OR gateway.until <= $2`,
			holder, tx.Now(), tx.Now().Add(lease))
	})
}
