package tournament

import (
	"regexp"
	"strings"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/platform/apperr"
	"github.com/placar/placar/internal/platform/text"
	"github.com/placar/placar/internal/rules/bracket"
)

// listMark is what numbers or bullets a line of a list.
var listMark = regexp.MustCompile(`^(?:#?\d{1,4}(?:\s*[.)º°]\s+|\s+[-–—]\s+|\.?\t+)|[-–*•]\s+)`)

// ParseList reads entrants as people paste them: one on each line, or all on one line with commas between them. A line
// may be numbered, may end in a tab and a group, and may be a team, as in "Reds: Ana, Bia". Blank lines are passed over.
func ParseList(pasted string) (entries []Entry, err error) {
	isComma := func(r rune) bool { return r == ',' || r == ';' }
	pasted = strings.TrimSpace(strings.ReplaceAll(pasted, "\uFEFF", ""))
	lines := strings.FieldsFunc(pasted, func(r rune) bool { return r == '\n' || r == '\r' })
	if len(lines) == 1 && !strings.Contains(pasted, ": ") {
		lines = strings.FieldsFunc(pasted, isComma)
	}
	for _, line := range lines {
		line = strings.Trim(listMark.ReplaceAllString(strings.TrimSpace(line), ""), ",; \t")
		line, group, _ := strings.Cut(line, "\t")
		if _, err := bracket.ParseGroup(group); err != nil {
			return nil, apperr.Invalid("pasted_columns").With("Line", text.Quote(line+" "+group)).At("entrants")
		}
		names := []string{line}
		team, roster, isTeam := strings.Cut(line, ": ")
		if isTeam {
			names = strings.FieldsFunc(roster, isComma)
		} else {
			team = ""
		}
		for _, name := range names {
			if name = strings.TrimSpace(name); name != "" {
				entries = append(entries, Entry{community.Who{Name: name}, strings.TrimSpace(team), strings.TrimSpace(group)})
			}
		}
	}
	return entries, nil
}
