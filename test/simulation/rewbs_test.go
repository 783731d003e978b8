package simulation

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/placar/placar/internal/pets/collection"
	"github.com/placar/placar/internal/pets/wallet"
	"github.com/placar/placar/internal/rules/bew"
	"github.com/placar/placar/internal/rules/money"
	. "github.com/placar/placar/test/apptest"
)

// pets is the model of who owns which bew. What chance decides, it takes from the answers.
type pets struct {
	alive []*pet
	offer *offer
}

type pet struct {
	id    bew.ID
	owner *person
	// flees is twenty days after its birth, since nobody feeds it.
	flees time.Time
	price int
}

func (w *world) petsOf(p *person) []*pet {
	return where(w.alive, func(b *pet) bool { return b.owner == p })
}

func (w *world) addPet(which bew.ID, owner *person) {
	agree(w, "whether a new bew was alive already", slices.ContainsFunc(w.alive, func(b *pet) bool { return b.id == which }), false)
	w.alive = append(w.alive, &pet{id: which, owner: owner, flees: w.Clock.Now().Add(20 * day)})
	owner.everOwned = append(owner.everOwned, which)
}

func (w *world) removePets(dead ...*pet) {
	for _, b := range dead {
		w.withdraw(b)
		w.alive = slices.DeleteFunc(w.alive, func(other *pet) bool { return other == b })
	}
}

func (w *world) flee() {
	fled := where(w.alive, func(b *pet) bool { return !w.Clock.Now().Before(b.flees) })
	w.removePets(fled...)
	w.counts["bews that fled"] += len(fled)
}

func (w *world) lacks(p *person, price int) bool { return price > 0 && w.totalRewbs(p) < price }

func (w *world) summon() {
	p, price := pick(w, w.members), 0
	owned := len(w.petsOf(p))
	if owned >= 6 {
		return
	}
	if p.summoned {
		price = 200 * (owned + 1)
	}
	got, ok := call(w, refusals{"too_few_rewbs": w.lacks(p, price)}, func(ctx context.Context) (collection.Summoning, error) {
		return w.Collections.Summon(ctx, w.actors[p], new(money.Amount(price)))
	})
	if !ok {
		return
	}
	if p.summoned, p.rewbs = true, p.rewbs-price; got.Bew != nil {
		w.addPet(got.Bew.ID, p)
	}
}

func (w *world) breed() {
	p := pick(w, w.members)
	own := w.petsOf(p)
	for i, first := range own {
		for _, second := range own[:i] {
			if bew.CheckPair(first.id, second.id) != nil {
				continue
			}
			child, ok := call(w, refusals{"too_few_rewbs": w.lacks(p, 550)}, func(ctx context.Context) (collection.Bew, error) {
				return w.Collections.Breed(ctx, w.actors[p], first.id, second.id)
			})
			if ok {
				w.addPet(child.ID, p)
				w.removePets(first, second)
				p.rewbs -= 550
			}
			return
		}
	}
}

// release is now and then tried by someone who is not the owner.
func (w *world) release() {
	if len(w.alive) == 0 {
		return
	}
	b := pick(w, w.alive)
	p := pick(w, []*person{b.owner, b.owner, pick(w, w.members)})
	if took(w, refusals{"bew_not_owned": p != b.owner}, func(ctx context.Context) (collection.Bew, error) {
		return w.Collections.Release(ctx, w.actors[p], b.id)
	}) {
		w.removePets(b)
		p.rewbs += 20
	}
}

func (w *world) openPack() {
	p, price := pick(w, w.members), 150
	if p.freePacks() > 0 {
		price = 0
	}
	pack, ok := call(w, refusals{"too_few_rewbs": w.lacks(p, price)}, func(ctx context.Context) (collection.Pack, error) {
		return w.Collections.OpenPack(ctx, w.actors[p], new(money.Amount(price)))
	})
	switch {
	case !ok:
		return
	case price > 0:
		p.rewbs -= price
	case p.boughtPacks > 0:
		p.boughtPacks--
	default:
		p.prizePacks++
	}
	for _, card := range pack.Cards {
		p.cards[string(card)]++
	}
}

func (w *world) daily() {
	p := pick(w, w.members)
	if took(w, refusals{"daily_taken": w.Clock.Now().Before(p.dailyAt)}, func(ctx context.Context) (wallet.Summary, error) {
		return w.Wallets.Daily(ctx, w.actors[p])
	}) {
		p.rewbs += 250 - min(max(w.totalRewbs(p), 0), 4000)/20
		p.dailyAt = w.Clock.Now().Add(20 * time.Hour)
	}
}

// compareCollections looks at whoever has a nickname, and so XP that can be read.
func (w *world) compareCollections(server *Site) {
	for _, p := range w.people {
		if !slices.Contains(w.members, p) && (p.inviter == nil || len(w.done) < *operations) {
			continue // a guest, or a former member, who is looked at only in the end
		}
		c := server.Collection(w.actors[p])
		agree(w, p.name+"'s XP", int(c.XP), w.xp(p))
		agree(w, p.name+"'s rewbs", int(c.Balance), w.totalRewbs(p))
		agree(w, p.name+"'s packs", c.FreePacks, p.freePacks())
		maps.DeleteFunc(p.cards, func(_ string, copies int) bool { return copies == 0 })
		agree(w, p.name+"'s cards", fmt.Sprint(c.Cards), fmt.Sprint(p.cards))
		stored, kept := map[string]int{}, map[string]int{}
		for _, b := range c.Bews {
			stored[b.ID.String()] = int(b.Price)
		}
		for _, b := range w.petsOf(p) {
			kept[b.id.String()] = b.price
		}
		agree(w, p.name+"'s bews and their prices", fmt.Sprint(stored), fmt.Sprint(kept))
	}
}
