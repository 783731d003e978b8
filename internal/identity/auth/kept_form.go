package auth

import (
	"context"
	"time"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/db"
)

// The limits of the forms that are kept while their senders sign in.
const (
	KeptFormLife           = time.Hour
	MaxKeptFormBytes       = 200_000
	MaxKeptFormsPerAddress = 30 // in an AttemptWindow
)

// KeepForm stores what someone sent after their session had ended, and gives the token that reads it.
func (s *Accounts) KeepForm(ctx context.Context, form string, client Client) (string, error) {
	if err := apperr.CheckRange("form", len(form), 1, MaxKeptFormBytes); err != nil {
		return "", err
	}
	return db.Write(ctx, s.db, func(tx *db.Tx) (string, error) {
		if err := count(tx, quota{"form from " + client.Address, MaxKeptFormsPerAddress}); err != nil {
			return "", err
		}
		return tokenRow{purpose: forForm, detail: form}.issue(tx, KeptFormLife)
	})
}

// KeptForm reads what KeepForm stored.
func (s *Accounts) KeptForm(ctx context.Context, token string) (string, error) {
	return db.Read(ctx, s.db, func(tx *db.Tx) (string, error) {
		t, err := readLink(tx, forForm, token)
		return t.detail, err
	})
}
