package images

import (
	"context"
	"crypto/sha256"
	"fmt"
	"sync"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/limiter"
	"github.com/placar/placar/internal/rules/battle"
)

// maxGIFCacheBytes is how many bytes of GIFs a GIFCache keeps.
const maxGIFCacheBytes = 16 << 20

// A GIFCache keeps the GIFs that it has made lately, since a link that is shared is
// fetched by many at once. It makes one at a time.
type GIFCache struct {
	*Painter
	// gifQueue is held by whoever makes a GIF, and so is changing gifs.
	gifQueue *limiter.Queue
	gifs     sync.Map
	bytes    int
}

// NewGIFCache makes an empty one.
func NewGIFCache() *GIFCache { return &GIFCache{Painter: New(), gifQueue: limiter.NewQueue(1)} }

// GIFKey names the GIF of a stored battle. Only names can change in one.
func GIFKey(which id.Battle, b battle.Battle, l i18n.Language) string {
	return fmt.Sprintf("%.12x", sha256.Sum256(fmt.Append(nil, which, b.Teams, l)))
}

// Show gives the GIF of a battle, by its GIFKey.
func (c *GIFCache) Show(ctx context.Context, which id.Battle, b battle.Battle, l i18n.Language) ([]byte, error) {
	reel := GIFKey(which, b, l)
	if film, ok := c.gifs.Load(reel); ok {
		return film.([]byte), nil
	}
	leave, err := c.gifQueue.Enter(ctx)
	if err != nil {
		return nil, err
	}
	defer leave()
	if film, ok := c.gifs.Load(reel); ok {
		return film.([]byte), nil
	}
	film, err := c.Battle(ctx, b, l)
	if err != nil {
		return nil, err
	}
	if c.bytes += len(film); c.bytes > maxGIFCacheBytes {
		c.gifs.Clear()
		c.bytes = len(film)
	}
	c.gifs.Store(reel, film)
	return film, nil
}
