package sheet

import (
	"regexp"
	"slices"

	"github.com/placar/placar/internal/data/importer/field"
	"github.com/placar/placar/internal/data/importer/grid"
)

// sentence captures the parts of "14/08/2021 Ana 2 - 1 Bia", "Ana vs Bia" and "Ana beat Bia 3-1".
var sentence = regexp.MustCompile(`^(?:(\d+[-/.]\d+[-/.]\d+):? )?(.+?)(?: \|)? ` +
	`(?:(\d+ ?(?:[-–:xX×]|(?i:vs\.?)) ?\d+)|(?i:vs?\.?|x|gegen|contra|(beats?|def\.?|defeated))|([-–—:])) (?:\| )?` +
	`(.+?)(?::? (\d+ ?[-–:] ?\d+.*))?$`)

// The groups of that pattern.
const (
	datePart = 1 + iota
	firstPart
	scorePart
	beatPart
	dashPart
	secondPart
	lastScorePart
	partCount
)

// partsOf is nil for a cell that is no sentence, or in which a number would be a player.
func partsOf(cell string) []string {
	parts := sentence.FindStringSubmatch(cell)
	if parts == nil || kindOf(parts[firstPart]) != words || kindOf(parts[secondPart]) != words {
		return nil
	}
	return parts
}

func isSentence(cell string) bool { return partsOf(cell) != nil && kindOf(cell) == words }

// withSentencesSplit adds a column for each part of the first column that tells games in sentences.
// One that stays for several rows beside a column of players is the title of their match.
func (t table) withSentencesSplit(hasPlayers bool) table {
	for _, c := range t.allColumns[:min(len(t.allColumns), maxJudged)] {
		if 2*count(c.cells(), isSentence) <= len(t.sample) || hasPlayers && c.mostlyStays() {
			continue
		}
		if parts := gatherParts(c); parts.areGames() {
			return t.withParts(c, parts)
		}
	}
	return t
}

// sentenceParts has what a column's first sentences have in each group of the pattern.
type sentenceParts [partCount][]string

func gatherParts(c *column) (parts sentenceParts) {
	for _, cell := range c.cells() {
		for i, part := range partsOf(cell) {
			if part != "" {
				parts[i] = append(parts[i], part)
			}
		}
	}
	return parts
}

// namesRecur is true if a quarter of the names have come before, or if there are too few to tell.
func (p sentenceParts) namesRecur() bool {
	names := slices.Concat(p[firstPart], p[secondPart])
	return len(p[firstPart]) < rowsToJudge || 4*len(slices.Compact(slices.Sorted(slices.Values(names)))) <= 3*len(names)
}

// areGames wants a score, a word such as "vs", or someone on both sides, since a dash also joins other things.
func (p sentenceParts) areGames() bool {
	sentences := len(p[firstPart])
	meet := slices.ContainsFunc(p[firstPart], func(name string) bool { return slices.Contains(p[secondPart], name) })
	isOneTitle := sentences > 1 && len(slices.Compact(slices.Clone(p[0]))) == 1
	return p[scorePart] != nil || p[lastScorePart] != nil || meet || 2*len(p[dashPart]) <= sentences && !isOneTitle
}

// meanings gives each part its field. Sides whose names never come again get none, and so are asked about.
func (p sentenceParts) meanings() (meanings [partCount]field.Field) {
	meanings[datePart], meanings[scorePart], meanings[lastScorePart] = field.Date, field.Result, field.Result
	switch {
	case !p.namesRecur():
	case len(p[beatPart]) == len(p[firstPart]):
		meanings[firstPart], meanings[secondPart] = field.Winner, field.Loser
	default:
		meanings[firstPart], meanings[secondPart] = field.Player1, field.Player2
	}
	return meanings
}

func (t table) withParts(whole *column, found sentenceParts) table {
	used := filter([]int{datePart, firstPart, scorePart, secondPart, lastScorePart}, func(part int) bool { return found[part] != nil })
	t = t.withMoreCells(func(r grid.Record) (cells []string) {
		parts := partsOf(whole.in(r))
		if parts == nil {
			if parts = make([]string, partCount); !isTotal(r) {
				parts[firstPart] = whole.in(r) // which makes a bad row, and no game that is passed over
			}
		}
		for _, part := range used {
			cells = append(cells, parts[part])
		}
		return cells
	})
	for i, part := range used {
		t.allColumns = append(t.allColumns, t.newColumn(whole.headerOfPart(i), found.meanings()[part]))
	}
	whole.giveWayToParts()
	return t
}
