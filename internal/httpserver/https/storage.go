package https

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/caddyserver/certmagic"

	"github.com/placar/placar/internal/platform/secret"
	"github.com/placar/placar/internal/site/certstore"
)

const (
	// lockLife is how long after its last renewal the lock of a server that died is free.
	lockLife = 30 * time.Second
	lockPoll = 500 * time.Millisecond
)

// storage gives certmagic the database as its files and locks.
type storage struct {
	store *certstore.Service
	// unlocks has, for each lock that is held, the function that stops renewing it and frees it.
	unlocks sync.Map
}

func (s *storage) Store(ctx context.Context, key string, value []byte) error {
	return s.store.Put(ctx, key, value)
}

func (s *storage) Delete(ctx context.Context, key string) error { return s.store.Delete(ctx, key) }

func (s *storage) Load(ctx context.Context, key string) ([]byte, error) {
	e, err := s.store.Get(ctx, key)
	return e.Content, err
}

// Exists is true after an error, so that the Load which follows fails, and no certificate is asked for again.
func (s *storage) Exists(ctx context.Context, key string) bool {
	_, err := s.Stat(ctx, key)
	return !errors.Is(err, fs.ErrNotExist)
}

func (s *storage) Stat(ctx context.Context, key string) (certmagic.KeyInfo, error) {
	e, err := s.store.Get(ctx, key)
	if errors.Is(err, fs.ErrNotExist) {
		_, err = s.List(ctx, key, false)
		return certmagic.KeyInfo{Key: key}, err
	}
	return certmagic.KeyInfo{Key: key, Modified: e.StoredAt, Size: int64(len(e.Content)), IsTerminal: true}, err
}

func (s *storage) List(ctx context.Context, folder string, recursive bool) (keys []string, err error) {
	names, err := s.store.Names(ctx)
	for _, name := range names {
		if rest, inside := strings.CutPrefix(name, folder+"/"); inside && recursive {
			keys = append(keys, name)
		} else if inside {
			child, _, _ := strings.Cut(rest, "/")
			keys = append(keys, path.Join(folder, child))
		}
	}
	if err == nil && keys == nil {
		return nil, fs.ErrNotExist
	}
	slices.Sort(keys)
	return slices.Compact(keys), err
}

func (s *storage) Lock(ctx context.Context, name string) error {
	key, holder := path.Join("locks", name), secret.New()
	for {
		held, err := s.store.Lease(ctx, key, holder, lockLife)
		if err != nil {
			return err
		}
		if held {
			break
		}
		if !sleep(ctx, lockPoll) {
			return ctx.Err()
		}
	}
	holding, release := context.WithCancel(context.WithoutCancel(ctx))
	var renewing sync.WaitGroup
	renewing.Go(func() {
		for sleep(holding, lockLife/3) {
			_, _ = s.store.Lease(holding, key, holder, lockLife) // it has two more tries before the lock is free
		}
	})
	s.unlocks.Store(name, func(ctx context.Context) error {
		release()
		renewing.Wait()
		return s.store.Delete(context.WithoutCancel(ctx), key)
	})
	return nil
}

func (s *storage) Unlock(ctx context.Context, name string) error {
	unlock, held := s.unlocks.LoadAndDelete(name)
	if !held {
		return fmt.Errorf("the lock %s is not held", name)
	}
	return unlock.(func(context.Context) error)(ctx)
}

// sleep reports false if ctx ends first.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}
