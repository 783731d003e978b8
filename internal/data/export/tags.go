package export

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/placar/placar/internal/competition/tag"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/data/importer/field"
	"github.com/placar/placar/internal/platform/db"
)

// MaxTagColumns keeps a file within what an import reads.
const MaxTagColumns = 500

// tagFields gives a column to each tag that some results have, the most used first.
func tagFields(tx *db.Tx, results []id.Result) (fields []Field[seat], err error) {
	uses := map[string]int{}
	for some := range slices.Chunk(results, resultsPerRead) {
		sets, err := tag.Of(tx, some)
		if err != nil {
			return nil, err
		}
		for holder, set := range sets {
			prefix := field.SeatTagPrefix
			if holder.Seat == tag.WholeResult {
				prefix = field.TagPrefix
			}
			for _, t := range set {
				uses[prefix+t.Name]++
			}
		}
	}
	headers := slices.SortedFunc(maps.Keys(uses), func(a, b string) int { return cmp.Or(uses[b]-uses[a], cmp.Compare(a, b)) })
	for _, header := range headers[:min(len(headers), MaxTagColumns)] {
		if name, ofResult := strings.CutPrefix(header, field.TagPrefix); ofResult {
			fields = append(fields, textField(header, func(s seat) string { return s.resultTags.Get(name).Value }))
		} else {
			name := strings.TrimPrefix(header, field.SeatTagPrefix)
			fields = append(fields, textField(header, func(s seat) string { return s.tags.Get(name).Value }))
		}
	}
	return fields, nil
}
