// Package auth finds out who is asking: logins, sessions and one-time links for people, and keys for apps.
package auth

import (
	"cmp"
	"context"
	netmail "net/mail"
	"strings"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/mail"
	"github.com/placar/placar/internal/platform/password"
	"github.com/placar/placar/internal/platform/text"
)

// MaxEmail is the length of the longest e-mail address.
const MaxEmail = 254

var errNoLogin = apperr.NotFound("login_missing")

// An Account is a player's login, as they see it.
type Account struct {
	Player   id.Player
	Nickname string
	// Email is empty, and HasPassword false, for one who only signs in with Discord.
	Email string
	// EmailConfirmed reports whether they have opened a link that was mailed to it.
	EmailConfirmed bool
	HasPassword    bool
	// Language is empty to follow the browser.
	Language i18n.Language
	// Discord is the name of their linked Discord account, or its id if that is all that is known.
	Discord string
}

// A login is an account with what only this package sees.
type login struct {
	Account
	hash         string
	suspended    bool
	discordAt    time.Time
	mailLanguage i18n.Language
}

const selectLogin = `
	SELECT p.id, p.nickname, l.email, l.email_confirmed, l.language, l.password, l.password <> '', p.suspended,
		l.discord_at, COALESCE(NULLIF(l.discord_name, ''), p.discord_id, ''), l.mail_language
	FROM logins l JOIN players p ON p.id = l.player_id `

func (l *login) fields() []any {
	return []any{
		&l.Player, &l.Nickname, &l.Email, &l.EmailConfirmed, &l.Language, &l.hash, &l.HasPassword, &l.suspended,
		&l.discordAt, &l.Discord, &l.mailLanguage,
	}
}

// HasPasswordColumn reads whether the player in players p can sign in with a password.
const HasPasswordColumn = `EXISTS (SELECT 1 FROM logins WHERE player_id = p.id AND password <> '')`

func loginOf(tx *db.Tx, who id.Player) (login, error) {
	l, err := db.One(tx, (*login).fields, selectLogin+`WHERE l.player_id = $1`, who)
	return l, db.Missing(err, errNoLogin)
}

// Accounts holds the operations on accounts.
type Accounts struct {
	db     *db.DB
	hasher *password.Hasher
	// mail is nil on a site that sends none.
	mail    *mail.Sender
	baseURL string
}

// NewAccounts makes the service, which mails links to the site at baseURL.
func NewAccounts(d *db.DB, sender *mail.Sender, baseURL string, cost password.Cost) *Accounts {
	return &Accounts{db: d, hasher: password.NewHasher(cost), mail: sender, baseURL: baseURL}
}

// InPerson refuses everyone but a signed-in player: no app acts on an account.
func InPerson(by actor.Actor) error {
	switch {
	case by.Anonymous():
		return actor.ErrSignIn
	case by.Player == 0 || by.Key != nil:
		return actor.ErrInPersonOnly
	default:
		return nil
	}
}

// Get reads the actor's account.
func (s *Accounts) Get(ctx context.Context, by actor.Actor) (Account, error) {
	l, err := s.own(ctx, by)
	return l.Account, err
}

func (s *Accounts) own(ctx context.Context, by actor.Actor) (login, error) {
	if err := InPerson(by); err != nil {
		return login{}, err
	}
	return db.Read(ctx, s.db, func(tx *db.Tx) (login, error) { return loginOf(tx, by.Player) })
}

// A Change is to the parts of an account that are not nil.
type Change struct {
	// Nickname's old value goes on leading to the player, and stays theirs.
	Nickname *string
	Language *i18n.Language
	// Email takes the present Password.
	Email    *string
	Password string
}

// Update changes the actor's account.
func (s *Accounts) Update(ctx context.Context, by actor.Actor, change Change, client Client) (Account, error) {
	before, err := s.own(ctx, by)
	if err != nil {
		return Account{}, err
	}
	rehashed := before.hash
	if change.Email != nil {
		if err := s.Confirm(ctx, by, change.Password); err != nil {
			return Account{}, err
		}
		if before.HasPassword {
			if rehashed, err = s.hashFor(ctx, *change.Email, change.Password); err != nil {
				return Account{}, err
			}
		}
	}
	return db.Write(ctx, s.db, func(tx *db.Tx) (Account, error) {
		l, err := loginOf(tx, by.Player)
		if err != nil {
			return Account{}, err
		}
		a := l.Account
		a.Nickname = strings.TrimSpace(*cmp.Or(change.Nickname, &a.Nickname))
		a.Email, a.Language = *cmp.Or(change.Email, &a.Email), *cmp.Or(change.Language, &a.Language)
		if err := a.check(l.Email == ""); err != nil {
			return a, err
		}
		if a.Nickname != l.Nickname {
			if err := rename(tx, a.Player, l.Nickname, a.Nickname); err != nil {
				return a, err
			}
		}
		if text.Key(a.Email) == text.Key(l.Email) {
			return a, a.store(tx, l.hash)
		}
		if l.hash != before.hash {
			return a, errPasswordWrong // it was changed a moment ago
		}
		a.EmailConfirmed = false
		if err := a.store(tx, rehashed); err != nil {
			return a, err
		}
		if err := revoke(tx, a.Player, forReset); err != nil { // a link sent to the old address
			return a, err
		}
		_, err = s.queueConfirmation(tx, a, client)
		return a, err
	})
}

func rename(tx *db.Tx, who id.Player, from, to string) error {
	if err := board.MarkChangedEverywhere(tx, who); err != nil {
		return err
	}
	if err := player.Rename(tx, who, to); err != nil {
		return err
	}
	return community.Rename(tx, who, from, to)
}

func (a *Account) check(emailOptional bool) error {
	a.Email = strings.TrimSpace(a.Email)
	parsed, err := netmail.ParseAddress(a.Email)
	if valid := err == nil && parsed.Address == a.Email && len(a.Email) <= MaxEmail; !valid && (a.Email != "" || !emailOptional) {
		return apperr.Invalid("email_invalid").At("email")
	}
	return apperr.CheckChoice("language", cmp.Or(a.Language, i18n.English), i18n.Languages()...)
}

func (a *Account) store(tx *db.Tx, hash string) error {
	return tx.Exec(`
		INSERT INTO logins (player_id, email, email_key, email_confirmed, password, language) VALUES ($1, $2, $3, $4, $5, $6) `+
		db.Replacing("player_id", "email, email_key, email_confirmed, password, language"),
		a.Player, a.Email, text.Key(a.Email), a.EmailConfirmed, hash, a.Language)
}

// Erase removes a player's login, sessions, links and devices.
func Erase(tx *db.Tx, who id.Player) error {
	if err := forgetDevices(tx, who); err != nil {
		return err
	}
	if err := revokeAll(tx, who); err != nil {
		return err
	}
	return tx.Exec(`DELETE FROM logins WHERE player_id = $1`, who)
}
