package sheet_test

import (
	"runtime"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/placar/placar/internal/data/importer/sheet"
	"github.com/placar/placar/internal/platform/apperr"
)

// withPart is a workbook of some rows, in which one part has another content inside its root.
func withPart(rows, part, root, content string) string {
	parts := workbookParts("", typed([]string{"winner", "loser"})+rows)
	parts[part] = "<" + root + ` xmlns="` + mainNamespace + `">` + content + "</" + root + ">"
	return zipped(parts)
}

func TestASmallWorkbookCannotTakeMuchMemory(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(100))
	const cell, maxGrowth = `<c t="s"><v>0</v></c>`, 150 << 20
	const farCell = `<row><c r="ALL1"><v>1</v></c></row>`
	withString := func(rows, text string) string {
		return withPart(rows, "xl/sharedStrings.xml", "sst", "<si>"+text+"</si>")
	}
	long, repeat := "<t>"+strings.Repeat("x", 32_000)+"</t>", strings.Repeat
	for name, c := range map[string]struct{ file, want string }{
		"one long text in every row": {withString(repeat("<row>"+cell+cell+"</row>", 10_000), long), "sheet_expands_too_far"},
		"a far cell in every row":    {workbook("", repeat(farCell, 200_000)), "sheet_expands_too_far"},
		"a far cell in fewer rows":   {workbook("", repeat(farCell, 20_000)), "sheet_expands_too_far"},
		"one long text across a row": {withString("<row>"+repeat(cell, 40_000)+"</row>", long), "sheet_too_many_columns"},
		"one row many times":         {withString(repeat(`<row r="2">`+cell+"</row>", 40_000), long), "sheet_truncated"},
		"cells in no row":            {withString(repeat(cell, 40_000), long), "sheet_truncated"},
		"a text of many runs":        {withString("", repeat("<r/>", 800_000)), "sheet_too_complex"},
		"many styles": {
			withPart("", "xl/styles.xml", "styleSheet", "<cellXfs>"+repeat("<xf/>", 800_000)+"</cellXfs>"), "sheet_too_complex",
		},
		"a large sheet": {workbook("", repeat("<row/>", 10_000_000)), "sheet_expands_too_far"},
	} {
		debug.FreeOSMemory()
		before := heapFromSystem()
		_, err := sheet.Read(strings.NewReader(c.file), versus)
		if grown := heapFromSystem() - before; apperr.Code(err) != c.want || grown > maxGrowth {
			t.Errorf("%s, in %d bytes: took %d MiB, and gave %v", name, len(c.file), grown>>20, err)
		}
	}
}

// heapFromSystem is near the heap's peak, since the runtime gives memory back slowly.
func heapFromSystem() int64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapSys - stats.HeapReleased)
}
