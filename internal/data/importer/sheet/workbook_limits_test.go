package sheet_test

import (
	"crypto/rand"
	"encoding/base64"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"
	"testing"

	"github.com/placar/placar/internal/data/importer/sheet"
	"github.com/placar/placar/internal/platform/apperr"
)

// withPart is a workbook of some rows, in which one part has another content inside its root.
func withPart(rows, part, root, content string) map[string]string {
	parts := workbookParts("", typed([]string{"winner", "loser"})+rows)
	parts[part] = "<" + root + ` xmlns="` + mainNamespace + `">` + content + "</" + root + ">"
	return parts
}

// noise is text that packs to about three quarters of its length.
func noise(length int) string {
	random := make([]byte, length*3/4)
	_, _ = rand.Read(random)
	return base64.StdEncoding.EncodeToString(random)
}

func TestABadWorkbookCannotTakeMuchMemory(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(100))
	const cell, maxGrowth = `<c t="s"><v>0</v></c>`, 150 << 20
	const farCell = `<row><c r="ALL1"><v>1</v></c></row>`
	withString := func(rows, text string) map[string]string {
		return withPart(rows, "xl/sharedStrings.xml", "sst", "<si>"+text+"</si>")
	}
	long, repeat := "<t>"+strings.Repeat("x", 32_000)+"</t>", strings.Repeat
	longRow, padding := "<row>"+cell+cell+"</row>", noise(4<<20)
	var paddedRows strings.Builder
	for i := range 2000 {
		paddedRows.WriteString(longRow + "<!--" + padding[2000*i:2000*(i+1)] + "-->")
	}
	manyParts := workbookParts("", "")
	for i := range 10_000 {
		manyParts[strconv.Itoa(i)] = ""
	}
	for name, c := range map[string]struct {
		parts map[string]string
		want  string
	}{
		"one long text in every row":  {withString(repeat(longRow, 10_000), long), "sheet_expands_too_far"},
		"padding between the rows":    {withString(paddedRows.String(), long), "sheet_expands_too_far"},
		"a far cell in every row":     {workbookParts("", repeat(farCell, 200_000)), "sheet_expands_too_far"},
		"a far cell in fewer rows":    {workbookParts("", repeat(farCell, 20_000)), "sheet_expands_too_far"},
		"one long text across a row":  {withString("<row>"+repeat(cell, 40_000)+"</row>", long), "sheet_too_many_columns"},
		"one long text in many cells": {withString("<row>"+repeat(cell, 1000)+"</row>", long), "sheet_too_complex"},
		"one row many times":          {withString(repeat(`<row r="2">`+cell+"</row>", 40_000), long), "sheet_truncated"},
		"cells in no row":             {withString(repeat(cell, 40_000), long), "sheet_truncated"},
		"a text of many runs":         {withString("", repeat("<r/>", 800_000)), "sheet_too_complex"},
		"many styles": {
			withPart("", "xl/styles.xml", "styleSheet", "<cellXfs>"+repeat("<xf/>", 800_000)+"</cellXfs>"), "sheet_too_complex",
		},
		"many parts":    {manyParts, "sheet_too_complex"},
		"a large sheet": {workbookParts("", repeat("<row/>", 10_000_000)), "sheet_expands_too_far"},
	} {
		small := zipped(c.parts)
		c.parts["xl/media/padding"] = padding
		for _, file := range []string{small, zipped(c.parts)} {
			debug.FreeOSMemory()
			before := heapFromSystem()
			_, err := sheet.Read(strings.NewReader(file), versus)
			if grown := heapFromSystem() - before; apperr.Code(err) != c.want || grown > maxGrowth {
				t.Errorf("%s, in %d bytes: took %d MiB, and gave %v", name, len(file), grown>>20, err)
			}
		}
	}
}

// heapFromSystem is near the heap's peak, since the runtime gives memory back slowly.
func heapFromSystem() int64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapSys - stats.HeapReleased)
}
