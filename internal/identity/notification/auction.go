package notification

// The kinds for a bid that comes back halved by a season's end.
const (
	OutbidHalved      Kind = "shop_outbid_halved"
	BidReturnedHalved Kind = "shop_bid_returned_halved"
)
