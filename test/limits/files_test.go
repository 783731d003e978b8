package limits

import (
	"bytes"
	"flag"
	"fmt"
	"image"
	"image/png"
	"io"
	"strings"
	"testing"

	"github.com/placar/placar/internal/data/importer"
	"github.com/placar/placar/internal/data/importer/sheet"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/tabular"
	"github.com/placar/placar/internal/platform/upload"
	. "github.com/placar/placar/test/apptest"
)

func blank(t *testing.T, width, height int) []byte {
	t.Helper()
	var file bytes.Buffer
	Check(t, (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, image.NewGray(image.Rect(0, 0, width, height))))
	return file.Bytes()
}

func TestPictures(t *testing.T) {
	checkLimits(t, []limit{
		{"bytes", 10 << 20, "picture_too_large", func(n int) error {
			return Err(upload.Clean(append(blank(t, 1, 1), make([]byte, n)...)[:n]))
		}},
		{"rows of 8,000 pixels", 5000, "picture_too_many_pixels", func(n int) error {
			return Err(upload.Clean(blank(t, 8000, n)))
		}},
	})
	for _, width := range []int{2560, 2561} {
		kept := Must(upload.Clean(blank(t, width, 1)))(t)
		Equal(t, Must(png.DecodeConfig(bytes.NewReader(kept.Data)))(t).Width, 2560)
	}
}

var largest = flag.Bool("largest", false, "also try the largest files, which takes a minute and gigabytes")

// read gives the refusal of a file, or else of its first bad row.
func read(file string) error {
	s, err := sheet.Read(strings.NewReader(file), sheet.Options{Teams: sheet.SplitNames})
	if err == nil && len(s.Problems) > 0 {
		return s.Problems[0].Cause
	}
	return err
}

func TestImports(t *testing.T) {
	s := counting(t)
	s.Community("club")
	checkLimits(t, []limit{
		{"an upload", 50_000_000, "upload_too_large", func(n int) error {
			return Err(s.Imports.StoreUpload(db.DryRun(t.Context()), s.Operator, "club", importer.Upload{Content: make([]byte, n)}))
		}},
		{"XP", 1e9, "sheet_amount_invalid", func(n int) error { return read(fmt.Sprint("name,xp\nAna,", n)) }},
		{"a balance", 1e12, "sheet_amount_invalid", func(n int) error { return read(fmt.Sprint("name,balance\nAna,", n)) }},
		{"a debt", -1e12, "sheet_amount_invalid", func(n int) error { return read(fmt.Sprint("name,balance\nAna,", n)) }},
		{"columns", 1000, "sheet_too_many_columns", func(n int) error {
			return read("winner,loser," + strings.Join(several(n-2, func(n int) string {
				return fmt.Sprint("extra", n, "x")
			}), ",") + "\nAna,Bia\n")
		}},
	})
}

func TestTheLargestFiles(t *testing.T) {
	if !*largest {
		t.Skip("give -largest")
	}
	checkLimits(t, []limit{
		{"a workbook's rows", 1_048_576, "workbook_too_long", func(n int) error {
			w := tabular.NewWriter(io.Discard, tabular.XLSX, "rows", []tabular.Column{{Name: "name"}})
			for range n - 1 {
				w.Row("Ana")
			}
			return w.Close()
		}},
		{"bytes", 200 << 20, "sheet_too_large", func(n int) error {
			return read(("winner,loser,unused\n" + strings.Repeat("Ana,Bia,"+strings.Repeat("x", 1000)+"\n", n/1000))[:n])
		}},
		{"results", 2_000_000, "sheet_too_many_results", func(n int) error {
			return read("winner,loser\n" + strings.Repeat("Ana,Bia\n", n))
		}},
		{"results of ten seats", 1_000_000, "sheet_too_many_results", func(n int) error {
			return read("winner,loser\n" + strings.Repeat("A & B & C & D & E,F & G & H & I & J\n", n))
		}},
	})
}
