package referral

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"strconv"
	"strings"
	"time"

	"github.com/placar/placar/internal/identity/player"
	"github.com/placar/placar/internal/platform/db"
)

// Ticket is what a browser keeps of an invite that it opens now. It is signed,
// because when the link was opened decides whether it counts.
func (s *Service) Ticket(ctx context.Context, inviter player.Player) (string, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (string, error) { return sign(tx, inviter.Nickname, tx.Now()) })
}

func sign(tx *db.Tx, name string, opened time.Time) (string, error) {
	key, err := signingKey(tx)
	claim := name + "~" + strconv.FormatInt(opened.UnixMilli(), 10)
	return claim + "~" + signature(key, claim), err
}

func signingKey(tx *db.Tx) (key []byte, err error) {
	err = tx.Row(`SELECT secret FROM invite_key`).Scan(&key)
	return key, err
}

func signature(key []byte, text string) string {
	mac := hmac.New(sha256.New, key)
	mac.Write([]byte(text))
	return hex.EncodeToString(mac.Sum(nil)[:16])
}

// readTicket takes a bare nickname, or a ticket that is not ours, as opened just now.
func readTicket(tx *db.Tx, ticket string) (name string, opened time.Time, err error) {
	name, rest, _ := strings.Cut(ticket, "~")
	stamp, _, _ := strings.Cut(rest, "~")
	milliseconds, _ := strconv.ParseInt(stamp, 10, 64)
	opened = time.UnixMilli(milliseconds)
	genuine, err := sign(tx, name, opened)
	if !hmac.Equal([]byte(ticket), []byte(genuine)) {
		opened = tx.Now().Add(time.Millisecond)
	}
	return name, opened, err
}
