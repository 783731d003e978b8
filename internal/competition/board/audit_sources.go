package board

import (
	"fmt"
	"iter"
	"reflect"
	"slices"

	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/i18n"
)

// auditSources reports each result that a derived board holds otherwise than its sources do.
func (a auditor) auditSources() error {
	next, stop := iter.Pull2(a.entries(a.tx))
	defer stop()
	differs := func(finding i18n.Message, result id.Result) { a.report(finding.With("Result", fmt.Sprint(result))) }
	stored, err, more := next()
	sources := newSourceReader(a.Board, beginning, rederivation{})
	for done := false; !done && err == nil; {
		var due []Entry
		if due, done, err = sources.read(a.tx, linesPerRead); err != nil {
			return err
		}
		for _, want := range due {
			for ; more && err == nil && stored[0].Compare(want.Moment) < 0; stored, err, more = next() {
				differs(i18n.M("audit.stray_history"), stored[0].result)
			}
			found := more && err == nil && stored[0].Moment == want.Moment
			if !found || !slices.EqualFunc(stored, a.lines(want), sameEntry) {
				differs(i18n.M("audit.not_in_history"), want.Result)
			}
			if found {
				stored, err, more = next()
			}
		}
	}
	for ; more && err == nil; stored, err, more = next() {
		differs(i18n.M("audit.stray_history"), stored[0].result)
	}
	return err
}

// sameEntry compares what happened, and not what a replay makes of it.
func sameEntry(a, b line) bool {
	return a.result == b.result && a.neutral == b.neutral && a.entrant == b.entrant && a.player == b.player &&
		reflect.DeepEqual(a.Seat, b.Seat)
}
