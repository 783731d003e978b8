// Package urls spells the addresses that one area of the site gives to another.
package urls

import (
	"net/url"
	"strconv"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/secret"
	"github.com/placar/placar/internal/rules/bew"
)

// Community is a community's page.
func Community(slug string) string { return "/c/" + slug }

// Board is a board's standings.
func Board(ref board.Ref) string { return Community(ref.Community) + "/b/" + ref.Board }

// Split is Board for the split that a Ref names, if it names one.
func Split(ref board.Ref) string { return With(Board(ref), url.Values{"tag": {ref.Tag}}) }

// Player is a player's page on a board.
func Player(ref board.Ref, player id.Player) string {
	return Board(ref) + "/p/" + strconv.FormatInt(int64(player), 10)
}

// Result is a result's receipt.
func Result(result id.Result) string { return "/results/" + strconv.FormatInt(int64(result), 10) }

// Picture is a result's picture.
func Picture(result id.Result) string { return Result(result) + "/picture" }

// Thumbnail is a result's picture, made small.
func Thumbnail(result id.Result) string { return Result(result) + "/thumbnail" }

// Report is the form for a new result on a board, or in the split that a Ref names.
func Report(ref board.Ref) string { return With(Board(ref)+"/report", url.Values{"tag": {ref.Tag}}) }

// Pending is a community's queue of reports.
func Pending(slug string) string { return Community(slug) + "/pending" }

// Members lists a community's members.
func Members(slug string) string { return Community(slug) + "/members" }

// Shop is a community's shop.
func Shop(slug string) string { return Community(slug) + "/shop" }

// Card is the drawing of a property card.
func Card(number int, language i18n.Language) string {
	return "/cards/" + strconv.Itoa(number) + ".svg?lang=" + string(language)
}

// Admin is where a community is run.
func Admin(slug string) string { return Community(slug) + "/admin" }

// Join is a community's join link, as it is handed out.
func Join(code string) string { return secret.Link(community.JoinPath + code) }

// Profile is a player's page for the whole site. A guest has none.
func Profile(nickname string) string {
	if nickname == "" {
		return ""
	}
	return "/u/" + nickname
}

// SignIn is the sign-in page, which then leads to next.
func SignIn(next string) string { return With("/login", url.Values{"next": {next}}) }

// SignUp is the sign-up page, which then leads to next.
func SignUp(next string) string { return With("/signup", url.Values{"next": {next}}) }

// With adds a query to a path, less the parameters that are empty.
func With(path string, query url.Values) string {
	given := url.Values{}
	for name, values := range query {
		if query.Get(name) != "" {
			given[name] = values
		}
	}
	if len(given) == 0 {
		return path
	}
	return path + "?" + given.Encode()
}

// Discord signs in with Discord, or links it to whoever is signed in, and then leads to next.
func Discord(next string) string { return With("/discord/login", url.Values{"next": {next}}) }

// Emoji is the picture of a Discord server's own emoji.
func Emoji(emoji string) string { return "/discord/emojis/" + emoji }

// Dashboard is where a player plays Rewbs.
const Dashboard = "/dashboard"

// Bew is a bew's public page.
func Bew(which bew.ID) string { return "/bews/" + which.String() }

// OwnBew is where its owner looks after a bew.
func OwnBew(which bew.ID) string { return Dashboard + Bew(which) }

// Battle is a battle's page.
func Battle(which id.Battle) string { return "/battles/" + strconv.FormatInt(int64(which), 10) }
