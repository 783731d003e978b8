package bracket

import "github.com/placar/placar/internal/rules/money"

// Shares splits the amounts that are set for each place. Those who share a place split the sum of all
// the places that they take up, rounded down. It gives one amount for each placing.
func Shares(placings []Placing, amounts map[int]money.Amount) []money.Amount {
	sums, sharing := map[int]money.Amount{}, map[int]money.Amount{}
	for i, p := range placings {
		sums[p.Place] += amounts[i+1]
		sharing[p.Place]++
	}
	shares := make([]money.Amount, len(placings))
	for i, p := range placings {
		shares[i] = sums[p.Place] / sharing[p.Place]
	}
	return shares
}
