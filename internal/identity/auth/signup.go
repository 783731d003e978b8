package auth

import (
	"cmp"
	"context"
	"strings"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/password"
	"github.com/placar/placar/internal/progression/referral"
)

// A Client is where a request to sign in comes from.
type Client struct {
	// Address is what attempts are counted by.
	Address string
	// Device is the browser's or app's own word for itself.
	Device string
	// Language is that of the request, for any mail that it causes.
	Language i18n.Language
}

// An AccountDraft describes a new account.
type AccountDraft struct {
	Nickname, Email, Password string
	// Language is empty to follow the browser.
	Language i18n.Language
	// InvitedBy is the ticket or the nickname of the invite link that was opened first, if any was.
	InvitedBy string
}

// SignUp makes a player with a login, and signs them in. An address that already
// has a login gets another, so that nobody learns who has one.
func (s *Accounts) SignUp(ctx context.Context, draft AccountDraft, client Client) (SignedIn, error) {
	return s.signUp(ctx, draft, client, func(tx *db.Tx, p player.Player) error {
		return referral.Attribute(tx, p.ID, draft.InvitedBy, referral.Origin{Network: client.Address, Email: draft.Email})
	})
}

func (s *Accounts) signUp(ctx context.Context, draft AccountDraft,
	client Client, also func(*db.Tx, player.Player) error) (SignedIn, error) {
	a := Account{Nickname: strings.TrimSpace(draft.Nickname), Email: draft.Email, HasPassword: true, Language: draft.Language}
	if err := cmp.Or(player.CheckNickname(a.Nickname), a.check(false),
		password.Check(draft.Password, a.Nickname, a.Email)); err != nil {
		return SignedIn{}, err
	}
	if err := s.countAttempt(ctx, quota{"sign up from " + client.Address, MaxSignUpsPerAddress}); err != nil {
		return SignedIn{}, err
	}
	hash, err := s.hashFor(ctx, a.Email, draft.Password)
	if err != nil {
		return SignedIn{}, err
	}
	return db.Write(ctx, s.db, func(tx *db.Tx) (SignedIn, error) {
		p, err := player.Create(tx, player.Draft{Nickname: a.Nickname})
		if err != nil {
			return SignedIn{}, err
		}
		a.Player = p.ID
		if err := a.store(tx, hash); err != nil {
			return SignedIn{}, err
		}
		if err := also(tx, p); err != nil {
			return SignedIn{}, err
		}
		if _, err := s.queueConfirmation(tx, a, client); err != nil {
			return SignedIn{}, err
		}
		return a.signIn(tx, client)
	})
}

// SetupToken issues the token of the link that creates the site's first
// operator. It is empty if there is an operator.
func (s *Accounts) SetupToken(ctx context.Context, by actor.Actor) (string, error) {
	if err := by.RequireOperator(actor.Keys); err != nil {
		return "", err
	}
	if exists, err := db.Read(ctx, s.db, player.HasOperator); exists || err != nil {
		return "", err
	}
	return db.Write(ctx, s.db, func(tx *db.Tx) (string, error) { return tokenRow{purpose: forSetup}.issue(tx, HandedOutLife) })
}

// CheckSetup refuses a set-up link that no longer works.
func (s *Accounts) CheckSetup(ctx context.Context, token string) error {
	_, err := db.Read(ctx, s.db, func(tx *db.Tx) (tokenRow, error) { return readLink(tx, forSetup, token) })
	return err
}

// Setup is SignUp for the operator. It ends every set-up link.
func (s *Accounts) Setup(ctx context.Context, token string, draft AccountDraft, client Client) (SignedIn, error) {
	return s.signUp(ctx, draft, client, func(tx *db.Tx, p player.Player) error {
		if _, err := useLink(tx, forSetup, token); err != nil {
			return err
		}
		return makeOperator(tx, p.ID)
	})
}

// Appoint makes a player with a login an operator. Only whoever holds the
// database can, so that no key or stolen session makes itself permanent.
func (s *Accounts) Appoint(ctx context.Context, by actor.Actor, nickname string) error {
	if by != actor.CommandLine() {
		return actor.ErrOperatorOnly
	}
	return db.Do(ctx, s.db, func(tx *db.Tx) error {
		l, err := loginByNickname(tx, nickname)
		if err != nil {
			return err
		}
		return makeOperator(tx, l.Player)
	})
}

func makeOperator(tx *db.Tx, who id.Player) error {
	if err := tx.Exec(`DELETE FROM tokens WHERE player_id IS NULL`); err != nil {
		return err
	}
	return player.MakeOperator(tx, who)
}
