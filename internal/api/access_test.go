package api_test

import (
	"bytes"
	"cmp"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/matchmaking"
	"github.com/placar/placar/internal/competition/tournament"
	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/rules/bracket"
	"github.com/placar/placar/internal/rules/standing"
	. "github.com/placar/placar/test/apptest"
)

// The callers, a letter each. The first six have signed in, or for v have not.
//
//	v visitor   x admin of another community   p member   m moderator   a admin   o operator
//	S key to the site   C key to the club   X key to another club   Y the same, acting for the club's admin
//	P public key of the club   D a device that has signed in with it
const callers = "vxpmaoSCXYPD"

// Who gets past authorisation, in a public club.
const (
	everyone   = callers
	inPerson   = "xpmao"
	members    = "pmaoSC"
	seated     = "pmao" // as a player of the club
	moderators = "maoSC"
	admins     = "aoSC"
	operators  = "oS"
	playingAsP = "poS" // Rewbs
)

// access has every operation, with a body that gets as far as authorisation.
var access = []struct{ allowed, body, operations string }{
	{everyone, ``,
		`listCommunities getCommunity listMembers getMember getPlayer listBoards getBoard listSeasons listSetRatings
			listBoardResults listResults
		getResult getPicture getStandings getCareer listPositions getHeadToHead getChances getFairTeams listRanks getSite
		getEconomy getShop listAuctions`},
	{everyone, `{"nickname":"x","email":"x","password":"x"}`, `signUp`},
	{everyone, ``, `exportStandings exportResults getTagStatistics listSplits listDeductions`},
	{everyone, `{"name":"x"}`, `askReset`},
	{everyone, `{"password":"x"}`, `resetPassword`},
	{everyone, `{"token":"x","password":"x"}`, `resetPasswordPrivately`},
	{everyone, `{"name":"p","password":"` + Password + `"}`, `signIn`},

	{
		inPerson, ``,
		`exportOwnData getAccount changeAccount listSessions signOut signOutEverywhere listMissions listAwards listInvites
			listNotices markNoticesSeen join leave joinByLink`,
	},
	{inPerson, `{"current_password":"` + Password + `"}`, `deleteAccount unlinkDiscord`},
	{inPerson, ``, `askEmailConfirmation getInviterCommunities askInviterCommunities`},
	{inPerson, `{"token":"x"}`, `confirmEmail`},
	{inPerson, `{"current_password":"` + Password + `","password":"x"}`, `changePassword`},
	{inPerson, `{"slug":"new","name":"New"}`, `requestCommunity`},
	{inPerson + "S", ``, `listRequests`},

	{everyone, ``, `getCatalogue listRichest getCollection getBew getBewPicture listBattles getBattle getBattleGIF browseMarket`},
	{playingAsP, ``,
		`readRewbsStatement takeDaily openPack summon previewLitter releaseBew dressBew fight listChallenges acceptChallenge
			declineChallenge
		unlistBew listTrades changeTrade cancelTrade`},
	{playingAsP, `{"cosmetic":"x"}`, `buyCosmetic`},
	{playingAsP, `{"bews":[]}`, `setTeam`},
	{playingAsP, `{"first":"` + someBew + `","second":"` + someBew + `"}`, `breed`},
	{playingAsP, `{"name":"x"}`, `renameBew`},
	{playingAsP, `{"food":"x"}`, `feedBew`},
	{playingAsP, `{"game":"x"}`, `startRun`},
	{playingAsP, `{"moves":[]}`, `finishRun`},
	{playingAsP, `{"nickname":"x"}`, `challenge offerTrade`},
	{playingAsP, `{"nickname":"x","amount":1}`, `sendRewbs`},
	{playingAsP, `{"price":1}`, `listBew`},
	{playingAsP, `{"bew":"` + someBew + `","price":1}`, `buyBew`},
	{playingAsP, `{"version":1}`, `confirmTrade`},
	{playingAsP, ``, `listTables openTable getHand joinTable startTable leaveTable`},
	{playingAsP, `{"seat":1,"version":1,"action":"ready"}`, `move`},
	{everyone, ``, `getTable getDailyStandings getBestRun getBewStory getMinigameStandings`},
	{playingAsP, ``, `getArena getDailyRun getJourney fightStage getAlbum takeAlbumPrizes listSavedTeams deleteSavedTeam
		getPreferences changePreferences listCups getCup enterCup leaveCup`},
	{playingAsP, `{"title":"x"}`, `wearTitle`},
	{playingAsP, `{"name":"x","team":{"bews":[]}}`, `saveTeam`},
	{admins, `{"name":"x"}`, `openCup`},

	{everyone, ``, `getBilling`},
	{playingAsP, `{"bundle_id":1}`, `placeOrder`},
	{playingAsP, ``, `listOwnOrders`},
	{inPerson + "S", ``, `confirmOrder`},
	{operators, ``, `changeBilling retireBundle listOrders listAnomalies`},
	{operators, `{"name":"x","rewbs":1,"price":100}`, `addBundle`},

	{members, ``, `listClaims getWallet readStatement exportStatement listItems`},
	{members, duel("p", "Ana"), `reportResult`}, // which is for others, as far as a device goes
	{"PD", `{"device_id":"another device"}`, `signInDevice`},
	{"D", ``, `createDeviceCode`},
	{everyone, `{"code":"x","email":"x","password":"x"}`, `signUpDevice`},
	{inPerson, `{"code":"x"}`, `addDevice`},
	{moderators, `{"nickname":"x"}`, `renameDevicePlayer`},
	{moderators, `{"external_id":"x"}`, `linkExternalID`},
	{admins, `{"origins":[]}`, `setOrigins`},
	{moderators, `{"results":[]}`, `reportResults`},
	{everyone, ``, `getResultByExternalID followBoard`},
	{members, ``, `listTagValues`},
	{everyone, ``, `listTournaments getTournament exportFixtures`},
	{seated, ``, `joinTournament checkIn leaveTournament`},
	{members, ``, `arriveAtFixture reportFixture`},
	{members, `{"result_id":1}`, `countForFixture`},
	{moderators, ``, `changeTournament openTournament openCheckIn startTournament cancelTournament drawRound changeEntrant
		correctFixture undoFixture scheduleFixture`},
	{moderators, `{"slug":"new","name":"New"}`, `copyTournament`},
	{moderators, `{"slug":"new","name":"New","board":"chess","stages":[]}`, `createTournament`},
	{moderators, `{"entrants":[]}`, `addEntrants`},
	{everyone, ``, `listQueues getQueue listMatches getMatch getNight`},
	{admins, `{"board":"chess","name":"New"}`, `createQueue`},
	{admins, ``, `changeQueue deleteQueue`},
	{seated, ``, `joinQueue leaveQueue`},
	{seated, `{"board":"chess","opponent":{"name":"Ana"}}`, `challengeMember`},
	{members, ``, `readyForMatch declineMatch volunteerAsCaptain pickPlayer voteOnMatch askRematch`}, // of a match that does not exist
	{members, `{"map":"x"}`, `chooseMap`},
	{members, `{"lobby_code":"x"}`, `setLobbyCode`},
	{members, `{"step":"ask"}`, `agreeOnSubstitute`},
	{moderators, `{"out":{},"in":{}}`, `substitute`},
	{moderators, ``, `liftQueuePause decideMatch cancelMatch endNight`},
	{moderators, `{"board":"chess","tables":1}`, `startNight`},
	{moderators, `{"players":[]}`, `attendNight`},
	{moderators, `{"table":1,"player_ids":[]}`, `startGame`},
	{moderators, `{"match_id":1}`, `undoGame`},
	{moderators, `{"stage":1,"order":[]}`, `ruleOnTie`},
	{moderators, `{"name":"game","value":"a","to":"b"}`, `renameTag`},
	{moderators, `{"name":"Ana","points":1,"reason":"x"}`, `deductPoints`},
	{moderators, ``, `removeDeduction`},
	{members, `{"stars":5}`, `vote`},
	{seated, `{"guest_id":1}`, `claimGuest`},
	{seated, `{"price":1}`, `buyProduct`},
	{seated, `{"amount":1}`, `bid`},
	{seated, `{"worn":true}`, `wearItem`},
	{"pSC", ``, `takePrestige`},                           // of p's wallet
	{"", ``, `disputeResult withdrawResult appealResult`}, // of a result in which no caller sat

	{
		moderators, ``,
		`getDiscord readLog listWallets getJoinLink replaceJoinLink endJoinLink suggestMerges approveResult rejectResult
			cancelResult deleteResult unsetRating`,
	},
	{moderators, ``, `dismissAppeals`},
	{moderators, duel("p", "Ana"), `editResult`},
	{moderators, `{"name":"Ana"}`, `addMember`},
	{moderators, `{"name":"Ana","rating":1}`, `setRating`},
	{moderators, `{"grant":true}`, `answerApplicant`},
	{moderators, `{"guest_id":1,"player_id":1,"grant":true}`, `answerClaim`},
	{moderators, `{"merges":[{"guest_id":1,"into":{"name":"p"}}]}`, `mergeGuests`},

	{admins, ``, `changeCommunity changeBoard endSeason reopenSeason banMember unbanMember removeMember listKeys revokeKey
		changeEconomy forecastEconomy getEconomyHealth listProducts addStarterKit changeProduct revokeItem cancelAuction`},
	{admins, ``, `changeDiscord unpostBoard comparePredictions`},
	{admins, `{"label":"glicko2"}`, `adoptPrediction`},
	{admins, ``, `importFile listImports getImportProgress undoImport`},
	{admins, ``, `exportArchive listWebhooks deleteWebhook pingWebhook listDeliveries`},
	{admins, `{"url":"x"}`, `createWebhook`},
	{admins, `{"channel":"1"}`, `postBoard`},
	{admins, `{"role":"member"}`, `setRole`},
	{admins, `{"name":"App"}`, `createKey`},
	{admins, `{"slug":"new","name":"New","type":"elo"}`, `createBoard`},
	{admins, `{"name":"p","amount":1,"reason":"x"}`, `adjustBalance`},
	{admins, `{"reason":"x"}`, `resetBalance resetBalances`},
	{admins, `{"kind":"emoji","value":"x"}`, `addProduct`},
	{admins, `{"product_id":1,"opening":1,"least_raise":1,"ends_at":"2026-07-01T00:00:00Z"}`, `startAuction`},

	{operators, ``, `changeSite getSiteStatus confirmLive overseeCommunity listPlayers listSiteKeys revokeSiteKey importArchive`},
	{operators, `{"name":"App"}`, `createSiteKey`},
	{operators, `{"slug":"new","name":"New"}`, `createCommunity`},
	{operators, `{"grant":true}`, `answerRequest`},
	{operators, `{"suspended":true}`, `suspendPlayer`},
	{operators + "CX", `{"nickname":"new"}`, `createPlayer`},
	{"o", ``, `issueResetLink adoptSiteKey`},
	{"o", `{"current_password":"` + Password + `"}`, `deleteCommunity`},
	{"ao", ``, `adoptKey adoptWebhook`},
	{"mao", ``, `adoptJoinLink`},
}

// A testCallers holds each caller's token. Its client's writes are all rolled back.
type testCallers struct {
	*apiClient
	tokens map[rune]string
	fill   *strings.Replacer
}

func newTestCallers(t *testing.T, c *apiClient) testCallers {
	t.Helper()
	c.Record(c.Board("club/chess", standing.Elo, board.Settings{}), "Ana > Bia")
	c.Launch("club", nil)
	Must(c.Tournaments.Create(t.Context(), c.Operator, "club", tournament.NewTournament{
		Slug: "cup", Board: "chess", Plan: tournament.Plan{Name: "Cup",
			Settings: tournament.Settings{Stages: []bracket.Stage{{Format: bracket.Swiss}}}},
	}))(t)
	tokens := map[rune]string{'v': visitor}
	for _, who := range inPerson {
		_, tokens[who] = c.SignUp(nickname(who), "")
	}
	c.Member("rival", nickname('x'), community.Admin)
	for who, role := range map[rune]community.Role{
		'p': community.Ordinary, 'm': community.Moderator, 'a': community.Admin, 'o': community.Ordinary,
	} {
		c.Member("club", nickname(who), role)
	}
	Check(t, c.Accounts.Appoint(t.Context(), c.Operator, nickname('o')))
	for who, slug := range map[rune]string{'S': "", 'C': "club", 'X': "rival", 'Y': "rival"} {
		tokens[who] = c.issue(t, auth.KeyDraft{Community: slug, Rate: new(0)})
	}
	code := Must(c.Communities.ReplaceJoinLink(t.Context(), c.Operator, "club", true))(t).Code
	tokens['P'], tokens['D'] = c.signInDevice(t)
	Must(c.Matches.CreateQueue(t.Context(), c.Operator, "club",
		matchmaking.NewQueue{Board: "chess", Plan: matchmaking.Plan{Name: "Duels"}}))(t)
	c.dry.Store(true)
	return testCallers{c, tokens, strings.NewReplacer(
		"{community}", "club", "{board}", "chess", "{id}", "1", "{player_id}",
		"1", "{player}", "Ana", "{opponent}", "Bia", "{season}", "1",
		"{nickname}", nickname('p'), "{token}", "x", "{bew}", someBew,
		"{name}", "x", "{game}", "boop",
		"{queue}", "duels", "{tournament}", "cup", "{external_id}", "x", "{table}", "x", "{code}", code, `"p"`, `"`+nickname('p')+`"`)}
}

func nickname(who rune) string { return "caller_" + string(who) }

// eachOperation walks the description, so that no route can be missing from the table.
func (c testCallers) eachOperation(t *testing.T, visit func(name, scope, allowed string, ask func(who rune) answer)) {
	t.Helper()
	for path, item := range c.description.Paths.Map() {
		for method, op := range item.Operations() {
			row := slices.IndexFunc(access, func(row struct{ allowed, body, operations string }) bool {
				return slices.Contains(strings.Fields(row.operations), op.OperationID)
			})
			if row < 0 {
				t.Errorf("the table lacks %s, %s %s", op.OperationID, method, path)
				continue
			}
			c.Clock.Advance(time.Minute) // or the visitors' rate runs out
			visit(op.OperationID, strings.TrimSuffix(strings.TrimPrefix(op.Description, "Scope: "), "."),
				access[row].allowed, func(who rune) answer {
					s := step{
						ask: method + " " + c.fill.Replace(path) + requiredQueries[op.OperationID],
						key: c.tokens[who], body: c.fill.Replace(access[row].body),
					}
					if who == 'Y' {
						s.as = nickname('a')
					}
					return c.send(t, s)
				})
		}
	}
}

var requiredQueries = map[string]string{
	"getChances": "?first=Ana&second=Bia", "previewLitter": "?first=Ana&second=Bia", "getFairTeams": "?player=Ana&player=Bia",
}

func refused(a answer) bool {
	return a.status == http.StatusUnauthorized || a.status == http.StatusForbidden
}

func TestEveryRouteAgainstEveryRole(t *testing.T) {
	each(t, func(t *testing.T, client *apiClient) {
		c := newTestCallers(t, client)
		c.eachOperation(t, func(name, _, allowed string, ask func(rune) answer) {
			for _, who := range callers {
				if a := ask(who); refused(a) == strings.ContainsRune(allowed, who) || a.status >= http.StatusInternalServerError {
					t.Errorf("%s by %c: %d %s", name, who, a.status, a.at("code"))
				}
			}
		})
	})
}

func TestAKeyNeedsTheScopeThatARouteNames(t *testing.T) {
	each(t, func(t *testing.T, client *apiClient) {
		lacking := map[string]string{}
		for _, scope := range actor.Scopes() {
			others := slices.DeleteFunc(actor.Scopes(), func(other actor.Scope) bool { return other == scope })
			lacking[string(scope)] = client.issue(t, auth.KeyDraft{Scopes: others, Rate: new(0)})
		}
		c := newTestCallers(t, client)
		c.eachOperation(t, func(name, scope, allowed string, ask func(rune) answer) {
			c.tokens['L'] = cmp.Or(lacking[scope], visitor)
			if a := ask('L'); allowed != everyone && !refused(a) {
				t.Errorf("%s without %s: %d", name, scope, a.status)
			}
		})
	})
}

func TestOutsidersLearnNothingOfAMembersOnlyCommunity(t *testing.T) {
	each(t, func(t *testing.T, client *apiClient) {
		c := newTestCallers(t, client)
		Must(client.Communities.Update(t.Context(), client.Operator, "club", func(s *community.Settings) {
			s.Name, s.MembersOnly = "Secret", true
		}))(t)
		c.eachOperation(t, func(name, _, allowed string, ask func(rune) answer) {
			for _, who := range "vxXYPD" {
				a := ask(who)
				leaks := bytes.Contains(a.body, []byte("Secret")) ||
					bytes.Contains(a.body, []byte("Ana")) || bytes.Contains(a.body, []byte("chess"))
				if leaks || !refused(a) && !strings.ContainsRune(allowed, who) {
					t.Errorf("%s by %c: %d %s", name, who, a.status, a.body)
				}
			}
		})
	})
}
