package db

import (
	"context"
	"errors"
	"time"
)

const (
	// MaxWait is how long an operation that gives ErrWait is tried again.
	MaxWait  = time.Minute
	waitPoll = 50 * time.Millisecond

	maxPreparations = 20
)

// ErrWait is what work returns to be run again shortly, because other work must end first.
var ErrWait = errors.New("other work must end first")

// RetryAfter is what work returns to be run again after a preparation that is too long for its transaction.
func RetryAfter(prepare func(context.Context, *DB) error) error { return &preparation{prepare} }

type preparation struct {
	run func(context.Context, *DB) error
}

func (*preparation) Error() string { return "the operation needs a preparation" }

// retry makes attempts until one asks for no other.
func (d *DB) retry(ctx context.Context, attempt func() error) error {
	for waited, prepared := time.Duration(0), 0; waited < MaxWait && prepared < maxPreparations; {
		err := attempt()
		if p, ok := errors.AsType[*preparation](err); ok {
			if err := p.run(WithoutOnce(ctx), d); err != nil {
				return err
			}
			prepared++
			continue
		}
		if !errors.Is(err, ErrWait) {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(waitPoll):
			waited += waitPoll
		}
	}
	return ErrBusy
}

// asksToRunAgain reports whether an error is one of those that Write honours.
func asksToRunAgain(err error) bool {
	_, prepares := errors.AsType[*preparation](err)
	_, handsOver := errors.AsType[*Handover](err)
	return prepares || handsOver || errors.Is(err, ErrWait)
}
