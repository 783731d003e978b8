package sheet

import "slices"

// filter gives the items that match, or nil.
func filter[T any](all []T, matches func(T) bool) (found []T) {
	for _, item := range all {
		if matches(item) {
			found = append(found, item)
		}
	}
	return found
}

// without gives the items that are not among some others, or nil.
func without[T comparable](all []T, others ...T) []T {
	return filter(all, func(item T) bool { return !slices.Contains(others, item) })
}

// every is true also of no items.
func every[T any](all []T, matches func(T) bool) bool {
	return !slices.ContainsFunc(all, func(item T) bool { return !matches(item) })
}

func count[T any](all []T, matches func(T) bool) (n int) {
	for _, item := range all {
		n += when(matches(item), 1)
	}
	return n
}

// when gives a number if something holds, and otherwise zero.
func when(holds bool, number int) int {
	if holds {
		return number
	}
	return 0
}
