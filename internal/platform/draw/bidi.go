package draw

import (
	"slices"
	"unicode"

	"github.com/go-text/typesetting/bidi"
)

// levels gives each rune its depth in the Unicode bidirectional algorithm: even
// for left to right, odd for right to left.
func levels(paragraph *bidi.Paragraph, text []rune) []bidi.Level {
	found := make([]bidi.Level, len(text))
	runs := paragraph.Segment(text, bidi.Neutral)
	for i := range runs.NumRuns() {
		run := runs.Run(i)
		// The library joins a number that ends a right-to-left phrase to the
		// left-to-right text after it, at the number's level.
		if run.Level == 2 && found[0] == 0 && i > 0 {
			run.End = run.Start + numberLength(text[run.Start:run.End])
		}
		for at := run.Start; at < run.End; at++ {
			found[at] = run.Level
		}
	}
	return found
}

func numberLength(text []rune) int {
	if length := slices.IndexFunc(text, func(r rune) bool { return r == ' ' || unicode.IsLetter(r) }); length >= 0 {
		return length
	}
	return len(text)
}

// reorder puts runs from the order of reading into left to right.
func reorder(runs []run) {
	var deepest bidi.Level
	for _, r := range runs {
		deepest = max(deepest, r.level)
	}
	for level := deepest; level > 0; level-- {
		for start := 0; start < len(runs); start++ {
			end := start
			for end < len(runs) && runs[end].level >= level {
				end++
			}
			slices.Reverse(runs[start:end])
			start = end
		}
	}
}
