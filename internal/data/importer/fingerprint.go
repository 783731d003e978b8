package importer

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"github.com/placar/placar/internal/data/importer/sheet"
	"github.com/placar/placar/internal/platform/text"
)

// fingerprints gives each row a number that it has again in any later copy of
// the file. They are stored, so this recipe cannot change.
//
// A dated row is known by its date and seats, and by how many like it came
// before, since two identical rows are two results. An undated one has only its
// place in the file, and is known by all the rows up to it.
func fingerprints(rows *sheet.Rows) []int64 {
	prints := make([]int64, rows.Len())
	var previous int64
	var latestLike map[int64]int64 // among the rows of one moment, by the fingerprint of the first
	for i, row := range rows.All() {
		seats := describe(row.Seats)
		if row.PlayedAt.IsZero() {
			previous = hash(previous, seats)
			prints[i] = previous
			continue
		}
		at := row.PlayedAt.UnixMilli()
		if i == 0 || at != rows.PlayedAt(i-1).UnixMilli() {
			latestLike = map[int64]int64{}
		}
		first := hash(at, seats)
		if prints[i] = first; latestLike[first] != 0 {
			prints[i] = hash(latestLike[first], seats)
		}
		latestLike[first] = prints[i]
	}
	return prints
}

func describe(seats []sheet.Seat) string {
	described := make([]string, len(seats))
	for i, seat := range seats {
		described[i] = fmt.Sprint(text.Key(seat.Name), "\x00", seat.Place, seat.Score)
	}
	slices.Sort(described)
	return strings.Join(described, "\x00")
}

func hash(seed int64, seats string) int64 {
	sum := sha256.Sum256(append(binary.AppendVarint(nil, seed), seats...))
	return int64(binary.BigEndian.Uint64(sum[:]) >> 1)
}
