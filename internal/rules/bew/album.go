package bew

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/money"
)

// An AlbumPage is a player's first bews, or a few races, types, colours or skills. Having owned them all earns its prize, once.
type AlbumPage struct {
	// Code is stored.
	Code    string
	Name    i18n.Message
	Prize   money.Amount
	Entries []AlbumEntry
}

// An AlbumEntry is one bew, race, type, colour or skill.
type AlbumEntry struct {
	// Code is as in an id, or the number of one of the first bews.
	Code string
	Name i18n.Message
	// Bew is the first that had it, or zero.
	Bew ID
}

// Found counts the entries that have a bew.
func (p AlbumPage) Found() (found int) {
	for _, e := range p.Entries {
		if !e.Bew.IsZero() {
			found++
		}
	}
	return found
}

// Complete reports whether every entry has a bew.
func (p AlbumPage) Complete() bool { return p.Found() == len(p.Entries) }

// albumPrizePerEntry makes a page's prize. A whole album pays less than its rarest entry is likely to cost.
const albumPrizePerEntry money.Amount = 30

type gene interface {
	fmt.Stringer
	Name() i18n.Message
}

func albumPages[G gene](kind string, genes []G, perPage int, owned []ID, has func(ID, G) bool) (pages []AlbumPage) {
	for some := range slices.Chunk(genes, perPage) {
		number := len(pages) + 1
		page := AlbumPage{
			Code: fmt.Sprint(kind, "_", number), Name: i18n.M("album.page."+kind).Int("Number", number),
			Prize: albumPrizePerEntry * money.Amount(len(some)),
		}
		for _, g := range some {
			entry := AlbumEntry{Code: g.String(), Name: g.Name()}
			if i := slices.IndexFunc(owned, func(id ID) bool { return has(id, g) }); i >= 0 {
				entry.Bew = owned[i]
			}
			page.Entries = append(page.Entries, entry)
		}
		pages = append(pages, page)
	}
	return pages
}

// firstBews is a page that any four bews fill, so that a first week can.
func firstBews(owned []ID) AlbumPage {
	const count = 4
	page := AlbumPage{Code: "first", Name: i18n.M("album.page.first"), Prize: albumPrizePerEntry * count}
	for i := range count {
		entry := AlbumEntry{Code: strconv.Itoa(i + 1), Name: i18n.M("album.entry").Int("Number", i+1)}
		if i < len(owned) {
			entry.Bew = owned[i]
		}
		page.Entries = append(page.Entries, entry)
	}
	return page
}

// Album fills the pages from the bews that a player has ever owned, each once and the earliest first.
func Album(owned []ID) []AlbumPage {
	rareLast := slices.Concat(Races()[1:], []Race{Psytal})
	return slices.Concat(
		[]AlbumPage{firstBews(owned)},
		albumPages("colors", Colors(), 4, owned, func(id ID, c Color) bool { return id.Color == c }),
		albumPages("races", rareLast, 3, owned, func(id ID, r Race) bool { return id.Race == r }),
		albumPages("types", Types(), 3, owned, ID.Is),
		albumPages("skills", AllSkills(), 4, owned, func(id ID, s Skill) bool { return id.Skills.Has(s) }),
	)
}
