package sheet

import "strings"

// These compare the letters of headers, which shows in any language which columns belong together.

// differByALetter is true of "doel 1" and "doel 2".
func (t table) differByALetter(first, second int) bool {
	parts := t.distinctParts(first, second)
	return t.sharedLetters(first, second) > 0 && len([]rune(parts[0])) == len([]rune(parts[1])) && len([]rune(parts[0])) <= 1
}

// areAlike is also true of headers that start or end with the same word.
func (t table) areAlike(first, second int) bool {
	const word = 4
	return t.sharedLetters(first, second) >= word || t.differByALetter(first, second)
}

// differAs is true of "set casa" and "set ospite", beside "squadra casa" and "squadra ospite".
func (t table) differAs(left, right, first, second int) bool {
	sides := t.distinctParts(first, second)
	return len(sides[0]) > 1 && len(sides[1]) > 1 && t.distinctParts(left, right) == sides
}

// standReversed takes scores to stand as their sides do, unless their headers name the sides the other way round.
func (t table) standReversed(left, right, first, second int) bool {
	scores, sides := t.distinctParts(left, right), t.distinctParts(first, second)
	// names counts the letters by which a score's header names a side.
	names := func(score, side int) int {
		scoreHeader, sideHeader := t.header.cell([2]int{left, right}[score]), fold(t.header.cell([2]int{first, second}[side]))
		switch {
		case classify(scoreHeader) == score1Field+field(side) && len(scoreHeader) > len("ga"):
			return maxHeaderBytes
		case sideHeader != "" && strings.Contains(fold(scoreHeader), sideHeader):
			return 2 * len(sideHeader)
		case strings.HasPrefix(sides[side], scores[score]) || strings.HasPrefix(scores[score], sides[side]):
			return min(len(sides[side]), len(scores[score]))
		default:
			return 0
		}
	}
	lead := names(0, 1) + names(1, 0) - names(0, 0) - names(1, 1)
	return lead > 1 || lead > -2 && first > second
}

// sharedLetters is the length of two headers' common start or end, whichever is longer.
func (t table) sharedLetters(first, second int) int {
	start, end := commonEnds([]rune(fold(t.header.cell(first))), []rune(fold(t.header.cell(second))))
	return max(start, end)
}

// distinctParts gives two headers without the start and the end that they share.
func (t table) distinctParts(first, second int) [2]string {
	a, b := []rune(fold(t.header.cell(first))), []rune(fold(t.header.cell(second)))
	start, end := commonEnds(a, b)
	return [2]string{string(a[start : len(a)-end]), string(b[start : len(b)-end])}
}

func commonEnds(a, b []rune) (start, end int) {
	shorter := min(len(a), len(b))
	for start < shorter && a[start] == b[start] {
		start++
	}
	for start+end < shorter && a[len(a)-1-end] == b[len(b)-1-end] {
		end++
	}
	return start, end
}
