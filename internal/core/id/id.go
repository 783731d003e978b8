// Package id gives each kind of row its own type of id, so that one cannot be
// passed for another. Zero means none.
package id

// Player identifies a player.
type Player int64

// Community identifies a community.
type Community int64

// Board identifies a board.
type Board int64

// Result identifies a result.
type Result int64

// Tag identifies one value of a tag.
type Tag int64

// Picture identifies a stored picture.
type Picture int64

// Key identifies an app key.
type Key int64

// Product identifies a product of a shop.
type Product int64

// Item identifies a product in a member's hands.
type Item int64

// Auction identifies an auction.
type Auction int64

// Battle identifies a stored battle.
type Battle int64

// Offer identifies an opponent whom the Arena offers.
type Offer int64

// Challenge identifies a challenge that waits for its answer.
type Challenge int64

// Trade identifies an open trade.
type Trade int64

// Run identifies one go at a minigame.
type Run int64

// Import identifies a file that was imported.
type Import int64

// Upload identifies a file that waits to be imported.
type Upload int64

// Webhook identifies a webhook.
type Webhook int64

// Fixture identifies a game that is planned.
type Fixture int64

// Tournament identifies a tournament.
type Tournament int64

// Entrant identifies a player's or a team's entry in a tournament.
type Entrant int64

// Queue identifies a queue.
type Queue int64

// Match identifies a game that a queue, a challenge or a club night has made.
type Match int64

// Night identifies a club night.
type Night int64
