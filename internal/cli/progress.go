package cli

import (
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/placar/placar/internal/platform/i18n"
)

// minResultsForProgress is how many results are stored too soon for progress to be worth showing.
const minResultsForProgress = 5000

// A progressBar shows how far an import or its undoing is: as a bar on a terminal, and elsewhere as
// a line for each tenth.
type progressBar struct {
	console  *console
	terminal bool
	bar      *progressbar.ProgressBar
	tenths   int
}

func newProgressBar(c *console) *progressBar {
	file, isFile := c.err.(*os.File)
	return &progressBar{console: c, terminal: isFile && term.IsTerminal(int(file.Fd()))}
}

func (p *progressBar) show(done, total int) {
	switch {
	case total < minResultsForProgress:
	case p.terminal:
		p.draw(done, total)
	case 10*done/total != p.tenths:
		p.tenths = 10 * done / total
		p.console.note(i18n.M("cli.import.progress").Int("Done", done).Int("Total", total))
	}
}

// draw and clear ignore errors: a bar that cannot be drawn must not stop the work.
func (p *progressBar) draw(done, total int) {
	if p.bar == nil || p.bar.IsFinished() {
		p.bar = progressbar.NewOptions(total,
			progressbar.OptionSetWriter(p.console.err),
			progressbar.OptionSetDescription(p.console.line(i18n.M("cli.import.storing"))),
			progressbar.OptionSetWidth(30),
			progressbar.OptionShowCount(),
			progressbar.OptionClearOnFinish(),
			progressbar.OptionThrottle(50*time.Millisecond))
	}
	_ = p.bar.Set(done)
}

func (p *progressBar) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
		p.bar = nil
	}
}
