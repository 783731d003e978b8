package cli

import (
	"fmt"
	"io"
	"log/slog"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"

	"github.com/placar/placar/internal/httpserver"
	"github.com/placar/placar/internal/platform/i18n"
)

// A console is where a command speaks: results to out, and all else to err.
type console struct {
	out, err io.Writer
	language i18n.Language
	// arguments are those of the command, for advice that repeats them.
	arguments []string
}

func (c *console) say(m i18n.Message)  { fmt.Fprintln(c.out, c.line(m)) }
func (c *console) note(m i18n.Message) { fmt.Fprintln(c.err, c.line(m)) }
func (c *console) fail(m i18n.Message) { fmt.Fprintln(c.err, "placar:", c.line(m)) }

// line translates a message on one line. It may quote a file, whose control
// characters must not reach the terminal.
func (c *console) line(m i18n.Message) string { return printable(c.language.Say(m)) }

func printable(line string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, line)
}

func (c *console) logger() *slog.Logger {
	return slog.New(httpserver.RequestIDHandler{Handler: slog.NewTextHandler(c.err, nil)})
}

// A column is one of a table of rows of type T.
type column[T any] struct {
	heading i18n.Message
	// numeric columns are aligned to the right.
	numeric bool
	cell    func(T) string
}

// printTable aligns by the width that text takes on a terminal, where
// text/tabwriter would count a wide letter or an emoji as one.
func printTable[T any](c *console, columns []column[T], rows []T) error {
	lines := make([]string, len(rows)+1)
	for _, column := range columns {
		cells := []string{c.line(column.heading)}
		for _, row := range rows {
			cells = append(cells, column.cell(row))
		}
		width := 0
		for _, cell := range cells {
			width = max(width, uniseg.StringWidth(cell))
		}
		for i, cell := range cells {
			padding := strings.Repeat(" ", width-uniseg.StringWidth(cell))
			if column.numeric {
				lines[i] += padding + cell + "  "
			} else {
				lines[i] += cell + padding + "  "
			}
		}
	}
	for i := range lines {
		lines[i] = strings.TrimRight(lines[i], " ")
	}
	_, err := fmt.Fprintln(c.out, strings.Join(lines, "\n"))
	return err
}
