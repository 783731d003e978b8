package limiter

import "context"

// A Caller is whom a request is counted against. A field is empty where it does not apply, so the
// program's own work, which has no caller, is bounded only by a pool's total.
type Caller struct {
	Address string
	// Player may also name a key, or an account in Discord.
	Player    string
	Community string
}

type callerKey struct{}

// WithCaller has all that is done under a context counted against a caller.
func WithCaller(ctx context.Context, c Caller) context.Context {
	return context.WithValue(ctx, callerKey{}, c)
}

// An owner has a share of each pool.
type owner struct {
	kind ownerKind
	name string
}

type ownerKind int

const (
	everyone ownerKind = iota
	address
	player
	community
)

// ownersOf gives those whose shares a caller uses, always in one order, so that waiting for them cannot deadlock.
func ownersOf(ctx context.Context) []owner {
	c, _ := ctx.Value(callerKey{}).(Caller)
	owners := make([]owner, 0, 4)
	for _, o := range []owner{{address, c.Address}, {player, c.Player}, {community, c.Community}} {
		if o.name != "" {
			owners = append(owners, o)
		}
	}
	return append(owners, owner{kind: everyone})
}
