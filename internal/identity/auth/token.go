package auth

import (
	"time"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/secret"
	"github.com/placar/placar/internal/platform/text"
)

// How long each kind of token works.
const (
	SessionLife   = 90 * 24 * time.Hour
	MailedLife    = time.Hour
	ConfirmLife   = 7 * 24 * time.Hour
	LinkingLife   = 15 * time.Minute   // a Discord account that waits to be linked
	HandedOutLife = 3 * 24 * time.Hour // a set-up link, or a reset link from the operator
)

// MaxTokens is how many sessions a player keeps. A new one ends the oldest.
const MaxTokens = 50

// A purpose is what a token is good for, and the start of its text.
type purpose string

const (
	forSession  purpose = "session"
	forReset    purpose = "reset"
	forConfirm  purpose = "confirm"
	forLinking  purpose = "linking"
	forSetup    purpose = "setup"
	forDevice   purpose = "device"
	forCalendar purpose = "calendar"
	forTV       purpose = "tv"
)

// A tokenRow is what is stored with a token's hash.
type tokenRow struct {
	purpose purpose
	// player is zero for a set-up link and a kept form.
	player id.Player
	// maker is the operator who handed it over, if one did.
	maker  id.Player
	device string
	// detail is the address that it was mailed to, an Identity as JSON, the slug of a device's community, or the id of a TV page's.
	detail string
}

func (t tokenRow) issue(tx *db.Tx, life time.Duration) (string, error) {
	token := string(t.purpose) + "_" + secret.New()
	return token, t.store(tx, token, life)
}

func (t tokenRow) store(tx *db.Tx, token string, life time.Duration) error {
	err := tx.Exec(`
		INSERT INTO tokens (hash, purpose, player_id, maker_id, device, detail, created_at, expires_at)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8)`,
		secret.Hash(token), t.purpose, db.Null(&t.player), db.Null(&t.maker),
		text.Quote(t.device), t.detail, tx.Now(), tx.Now().Add(life))
	if err != nil {
		return err
	}
	return tx.Exec(`
		DELETE FROM tokens WHERE player_id = $1 AND purpose = $2 AND id NOT IN (
			SELECT id FROM tokens WHERE player_id = $1 AND purpose = $2 AND expires_at > $3 ORDER BY id DESC LIMIT $4)`,
		t.player, t.purpose, tx.Now(), MaxTokens)
}

var errLinkExpired = apperr.NotFound("link_dead")

const whereLive = ` FROM tokens WHERE hash = $1 AND purpose = $2 AND expires_at > $3 `

// readLink reads a one-time link that still works.
func readLink(tx *db.Tx, p purpose, token string) (t tokenRow, err error) {
	err = tx.Row(`SELECT player_id, detail`+whereLive, secret.Hash(token), p, tx.Now()).Scan(db.Null(&t.player), &t.detail)
	return t, db.Missing(err, errLinkExpired)
}

// useLink is readLink, and uses the link up.
func useLink(tx *db.Tx, p purpose, token string) (t tokenRow, err error) {
	err = tx.Row(`DELETE`+whereLive+`RETURNING player_id, detail`, secret.Hash(token), p, tx.Now()).
		Scan(db.Null(&t.player), &t.detail)
	return t, db.Missing(err, errLinkExpired)
}

// revokeAll ends a player's sessions and links, and the reset links that they handed to others.
func revokeAll(tx *db.Tx, who id.Player) error {
	if err := tx.Exec(`DELETE FROM tokens WHERE player_id = $1`, who); err != nil {
		return err
	}
	return tx.Exec(`DELETE FROM tokens WHERE maker_id = $1`, who)
}

func revoke(tx *db.Tx, who id.Player, p purpose) error {
	return tx.Exec(`DELETE FROM tokens WHERE player_id = $1 AND purpose = $2`, who, p)
}

// DeleteExpired deletes some sessions and links that have ended, and reports whether it found any.
func DeleteExpired(tx *db.Tx) (bool, error) {
	return tx.Changed(`DELETE FROM tokens WHERE id IN (SELECT id FROM tokens WHERE expires_at <= $1 LIMIT 1000)`, tx.Now())
}
