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
func fingerprints(rows []sheet.Row) []int64 {
	prints := make([]int64, len(rows))
	taken := make(map[int64]bool, len(rows))
	var previous int64
	for i, row := range rows {
		seed := previous
		if !row.PlayedAt.IsZero() {
			seed = row.PlayedAt.UnixMilli()
		}
		seats := describe(row.Seats())
		for seed = hash(seed, seats); taken[seed]; {
			seed = hash(seed, seats)
		}
		prints[i], previous, taken[seed] = seed, seed, true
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
