package db

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"time"

	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/secret"
)

// A Request identifies an operation that its sender may repeat.
type Request struct {
	// Sender keeps the keys of different senders apart. Where it is a secret,
	// such as an app key, nobody else can read the stored answer, which may
	// itself hold one.
	Sender string
	// Key is the sender's name for the operation.
	Key string
	// Input is a hash of what was asked.
	Input []byte
}

type requestKey struct{}

// Once makes a Write give its first answer to every repeat of the request. A
// refused operation stores nothing, so its key stays free.
func Once(ctx context.Context, r Request) context.Context {
	return context.WithValue(ctx, requestKey{}, r)
}

// WithoutOnce is for a write that goes with an operation but is not its work, such as
// counting an attempt: it is outside any Once.
func WithoutOnce(ctx context.Context) context.Context {
	return context.WithValue(ctx, requestKey{}, nil)
}

func (r Request) digest(purpose string) []byte {
	sum := sha256.Sum256([]byte(purpose + "\x00" + r.Sender + "\x00" + r.Key))
	return sum[:]
}

// input is salted with the key, since what was asked may hold a password.
func (r Request) input() []byte { return r.digest("input" + string(r.Input)) }

func requestOf(ctx context.Context) (r Request, repeatable bool) {
	r, repeatable = ctx.Value(requestKey{}).(Request)
	return r, repeatable
}

func once[T any](tx *Tx, work func(*Tx) (T, error)) (answer T, err error) {
	r, repeatable := requestOf(tx.ctx)
	if !repeatable {
		return work(tx)
	}
	// On PostgreSQL this waits for a twin that is still under way.
	first, err := tx.Changed(`INSERT INTO requests (id, input, created_at) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`,
		r.digest("id"), r.input(), tx.now)
	if err != nil {
		return answer, err
	}
	if !first {
		return recall[T](tx, r)
	}
	if answer, err = work(tx); err != nil {
		return answer, err
	}
	sealed, err := seal(r, answer)
	if err != nil {
		return answer, err
	}
	return answer, tx.Exec(`UPDATE requests SET answer = $2 WHERE id = $1`, r.digest("id"), sealed)
}

// seal gives an answer as it is stored.
func seal[T any](r Request, answer T) ([]byte, error) {
	plain, err := json.Marshal(answer)
	if err != nil {
		return nil, err
	}
	return secret.Encrypt(r.digest("answer"), plain)
}

func recall[T any](tx *Tx, r Request) (answer T, err error) {
	var input, sealed []byte
	if err := tx.Row(`SELECT input, answer FROM requests WHERE id = $1`, r.digest("id")).Scan(&input, &sealed); err != nil {
		return answer, err
	}
	if !bytes.Equal(input, r.input()) {
		return answer, apperr.Invalid("idempotency_key_reused")
	}
	plain, err := secret.Decrypt(r.digest("answer"), sealed)
	if err != nil {
		return answer, err
	}
	err = json.Unmarshal(plain, &answer)
	return answer, err
}

// RequestLife is how long a request can be repeated.
const RequestLife = 7 * 24 * time.Hour

// ForgetRequests deletes some of those that are older, and reports whether it found any.
func ForgetRequests(tx *Tx) (bool, error) {
	return tx.Changed(`DELETE FROM requests WHERE id IN (SELECT id FROM requests WHERE created_at < $1 LIMIT 1000)`,
		tx.now.Add(-RequestLife))
}
