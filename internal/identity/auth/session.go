package auth

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/identity/notification"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/secret"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/progression/xp"
	"github.com/placar/placar/internal/rules/leveling"
	"github.com/placar/placar/internal/site/settings"
)

// SignedIn is a new session.
type SignedIn struct {
	Account
	// Token is the session's secret, which is never shown again.
	Token     string
	ExpiresAt time.Time
}

func (a *Account) signIn(tx *db.Tx, client Client) (SignedIn, error) {
	token, err := tokenRow{purpose: forSession, player: a.Player, device: client.Device}.issue(tx, SessionLife)
	return SignedIn{Account: *a, Token: token, ExpiresAt: tx.Now().Add(SessionLife)}, err
}

var errWrongPassword = apperr.Unauthenticated("sign_in_failed").At("password")

// SignIn takes a nickname or an e-mail address. It refuses an unknown one
// exactly as it does a wrong password.
func (s *Accounts) SignIn(ctx context.Context, name, password string, client Client) (SignedIn, error) {
	name = text.Key(name)
	candidates, err := db.Read(ctx, s.db, func(tx *db.Tx) ([]login, error) { return loginsOf(tx, name, MaxLoginsPerEmail) })
	if err != nil {
		return SignedIn{}, err
	}
	l, err := s.match(ctx, password, candidates,
		quota{"password of " + name + " from " + client.Address, MaxWrongPasswords},
		quota{"password of " + name, MaxWrongPerName},
		quota{"password from " + client.Address, MaxWrongPerAddress})
	if err != nil {
		return SignedIn{}, err
	}
	return db.Write(ctx, s.db, func(tx *db.Tx) (SignedIn, error) {
		switch now, err := loginOf(tx, l.Player); {
		case err != nil:
			return SignedIn{}, err
		case now.hash != l.hash:
			return SignedIn{}, errWrongPassword
		case now.suspended:
			return SignedIn{}, player.ErrSuspended
		}
		return l.signIn(tx, client)
	})
}

func loginByNickname(tx *db.Tx, nickname string) (login, error) {
	p, err := player.ByNickname(tx, nickname)
	if err != nil {
		return login{}, err
	}
	return loginOf(tx, p.ID)
}

// match finds the login that a password opens, as one attempt against the quotas.
func (s *Accounts) match(ctx context.Context, password string, candidates []login, quotas ...quota) (login, error) {
	if err := s.countAttempt(ctx, quotas...); err != nil {
		return login{}, err
	}
	if len(candidates) == 0 {
		candidates = []login{{}}
	}
	for _, l := range candidates {
		if right, err := s.hasher.Verify(ctx, password, l.hash); err != nil {
			return login{}, err
		} else if right {
			return l, s.refundAttempt(ctx, quotas...)
		}
	}
	if len(candidates) < MaxLoginsPerEmail {
		return login{}, errWrongPassword
	}
	l, err := s.findByAddress(ctx, candidates[0].Email, password)
	if err != nil {
		return l, err
	}
	return l, s.refundAttempt(ctx, quotas...)
}

var errPasswordWrong = apperr.Forbidden("password_wrong").At("current_password")

// Confirm checks the actor's present password, before something grave. One who
// has none must have just signed in with Discord.
func (s *Accounts) Confirm(ctx context.Context, by actor.Actor, password string) error {
	l, err := s.own(ctx, by)
	if err != nil {
		return err
	}
	if !l.HasPassword {
		if s.db.Now().Sub(l.discordAt) > RecentSignIn {
			return apperr.Forbidden("sign_in_stale")
		}
		return nil
	}
	_, err = s.match(ctx, password, []login{l},
		quota{"confirmation by " + strconv.FormatInt(int64(l.Player), 10), MaxWrongPasswords})
	if errors.Is(err, errWrongPassword) {
		return errPasswordWrong
	}
	return err
}

// A Viewer is a signed-in player, with what every page shows of them.
type Viewer struct {
	Actor    actor.Actor
	Session  int64
	Nickname string
	// Language is empty to follow the browser.
	Language i18n.Language
	XP       leveling.XP
	// Unseen counts notices, up to notification.MaxUnseen.
	Unseen int
	// OutgoingHeld is settings.Status.OutgoingHeld, for an operator.
	OutgoingHeld bool
}

// IsSession tells a session's token from an app key.
func IsSession(token string) bool { return strings.HasPrefix(token, string(forSession)+"_") }

// ErrSessionOver refuses a token that has expired or was ended, or whose player is suspended.
var ErrSessionOver = apperr.Unauthenticated("session_over")

// Authenticate finds who a session's token belongs to.
func (s *Accounts) Authenticate(ctx context.Context, token string) (Viewer, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (v Viewer, err error) {
		err = tx.Row(`
			SELECT t.id, p.id, p.operator, p.nickname, l.language
			FROM tokens t JOIN players p ON p.id = t.player_id JOIN logins l ON l.player_id = p.id
			WHERE t.hash = $1 AND t.purpose = $2 AND t.expires_at > $3 AND NOT p.suspended`,
			secret.Hash(token), forSession, tx.Now()).
			Scan(&v.Session, &v.Actor.Player, &v.Actor.Operator, &v.Nickname, &v.Language)
		if err != nil {
			return v, db.Missing(err, ErrSessionOver)
		}
		if v.XP, err = xp.Total(tx, v.Actor.Player); err != nil {
			return v, err
		}
		if v.Actor.Operator {
			if v.OutgoingHeld, err = settings.OutgoingHeld(tx); err != nil {
				return v, err
			}
		}
		v.Unseen, err = notification.Unseen(tx, v.Actor.Player)
		return v, err
	})
}

// A Session is one place where a player is signed in.
type Session struct {
	ID        int64
	Device    string
	CreatedAt time.Time
}

// Sessions lists the actor's sessions, the latest first.
func (s *Accounts) Sessions(ctx context.Context, by actor.Actor) ([]Session, error) {
	if err := InPerson(by); err != nil {
		return nil, err
	}
	return db.Read(ctx, s.db, func(tx *db.Tx) ([]Session, error) {
		return db.All(tx, func(s *Session) []any { return []any{&s.ID, &s.Device, &s.CreatedAt} }, `
			SELECT id, device, created_at FROM tokens WHERE player_id = $1 AND purpose = $2 AND expires_at > $3 ORDER BY id DESC`,
			by.Player, forSession, tx.Now())
	})
}

// Everywhere stands for all of a player's sessions.
const Everywhere = -1

// SignOut ends one of the actor's sessions, or with Everywhere all of them.
func (s *Accounts) SignOut(ctx context.Context, by actor.Actor, session int64) error {
	if err := InPerson(by); err != nil {
		return err
	}
	return db.Do(ctx, s.db, func(tx *db.Tx) error {
		if session == Everywhere {
			return revoke(tx, by.Player, forSession)
		}
		return tx.Exec(`DELETE FROM tokens WHERE player_id = $1 AND purpose = $2 AND id = $3`, by.Player, forSession, session)
	})
}
