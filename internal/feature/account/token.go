package account

import (
	"time"

	"github.com/placar/placar/internal/feature/id"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/fault"
	"github.com/placar/placar/internal/platform/secret"
	"github.com/placar/placar/internal/platform/text"
)

// How long each kind of token works.
const (
	SessionLife   = 90 * 24 * time.Hour
	MailedLife    = time.Hour
	HandedOutLife = 3 * 24 * time.Hour // a set-up link, or a reset link from the operator
)

// MaxTokens is how many sessions a player keeps. A new one ends the oldest.
const MaxTokens = 50

// A purpose is what a token is good for, and the start of its text.
type purpose string

const (
	forSession purpose = "session"
	forReset   purpose = "reset"
	forSetup   purpose = "setup"
)

func issue(tx *db.Tx, p purpose, who id.Player, device string, life time.Duration) (string, error) {
	token := string(p) + "_" + secret.New()
	err := tx.Exec(`INSERT INTO tokens (hash, purpose, player_id, device, created_at, expires_at) VALUES ($1, $2, $3, $4, $5, $6)`,
		secret.Hash(token), p, db.Null(&who), text.Quote(device), tx.Now(), tx.Now().Add(life))
	if err != nil {
		return "", err
	}
	return token, tx.Exec(`
		DELETE FROM tokens WHERE player_id = $1 AND purpose = $2 AND id NOT IN (
			SELECT id FROM tokens WHERE player_id = $1 AND purpose = $2 AND expires_at > $3 ORDER BY id DESC LIMIT $4)`,
		who, p, tx.Now(), MaxTokens)
}

var errLinkDead = fault.NotFound("link_dead")

const whereLive = ` FROM tokens WHERE hash = $1 AND purpose = $2 AND expires_at > $3 `

// inspect gives the player of a one-time link that still works.
func inspect(tx *db.Tx, p purpose, token string) (who id.Player, err error) {
	err = tx.Row(`SELECT player_id`+whereLive, secret.Hash(token), p, tx.Now()).Scan(db.Null(&who))
	return who, db.Missing(err, errLinkDead)
}

// redeem is inspect, and uses the link up.
func redeem(tx *db.Tx, p purpose, token string) (who id.Player, err error) {
	err = tx.Row(`DELETE`+whereLive+`RETURNING player_id`, secret.Hash(token), p, tx.Now()).Scan(db.Null(&who))
	return who, db.Missing(err, errLinkDead)
}

func revoke(tx *db.Tx, who id.Player, p purpose) error {
	return tx.Exec(`DELETE FROM tokens WHERE player_id = $1 AND purpose = $2`, who, p)
}

// Tidy deletes some sessions and links that have ended, and reports whether it found any.
func Tidy(tx *db.Tx) (bool, error) {
	return tx.Changed(`DELETE FROM tokens WHERE id IN (SELECT id FROM tokens WHERE expires_at <= $1 LIMIT 1000)`, tx.Now())
}
