package storefront_test

import (
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/core/id"
	"github.com/placar/placar/internal/economy/currency"
	"github.com/placar/placar/internal/rules/standing"
	"github.com/placar/placar/internal/web/urls"
	"github.com/placar/placar/internal/web/webtest"
	"github.com/placar/placar/test/apptest"
)

var payoutLine = regexp.MustCompile(`<div class="(part|paid)">.*?class="delta[^>]*>([^<]*)`)

// totals requires each payout on a page to add up as it is printed, and lists what they came to.
func totals(t *testing.T, page webtest.Answer) (paid []int) {
	t.Helper()
	sum := 0
	for _, line := range payoutLine.FindAllStringSubmatch(page.Body, -1) {
		amount := apptest.Must(strconv.Atoi(strings.Replace(line[2], "−", "-", 1)))(t)
		if line[1] == "part" {
			sum += amount
			continue
		}
		apptest.Equal(t, sum, amount)
		paid, sum = append(paid, amount), 0
	}
	return paid
}

func TestEveryPayoutAddsUp(t *testing.T) {
	eachClub(t, func(t *testing.T, c club) {
		ana := c.enrol("Ana", community.Ordinary)
		c.Launch("club", func(s *currency.Settings) { s.Rates.DailyCap = 180 })
		pinball := c.Board("club/pinball", standing.Highscore, board.Settings{})
		play := func(ref board.Ref, game string) {
			r := c.Record(ref, game)
			if paid := totals(t, ana.Get(urls.Result(r.ID))); len(paid) < len(r.Seats) {
				t.Errorf("the receipt of %q itemises %v", game, paid)
			}
		}
		play(pinball, "Bia 900")
		play(pinball, "Ana 700")
		for _, game := range []string{"Ana > Bia", "Ana > Bia", "Ana > Bia", "Ana = Bia", "Bia > Ana > Caio"} {
			for range 4 {
				play(c.Chess, game)
			}
		}

		first, second, sum := ana.Get(shopPath), ana.Get(shopPath+"?page=2"), 0
		for _, paid := range append(totals(t, first), totals(t, second)...) {
			sum += paid
		}
		apptest.Equal(t, sum, 180)
		first.Is(http.StatusOK, "180 / 180", "40 × (2 − 2 + 1) ÷ 2", "× 75%", "× 6%",
			c.in("40 × (100% scored − 50% expected) ÷ 2 +10", "40 × (100% obtidos − 50% esperados) ÷ 2 +10"))
	})
}

func TestAPayoutsFateIsOnItsOwnLine(t *testing.T) {
	eachClub(t, func(t *testing.T, c club) {
		ana, admin := c.enrol("Ana", community.Ordinary), c.enrol("Adm", community.Admin)
		c.enrol("Bia", community.Ordinary)
		c.Launch("club", func(s *currency.Settings) { s.ExcludedMembers = []id.Player{c.Player("Bia").Player} })
		cancel := func(path string) webtest.Answer {
			return admin.Post(path+"/cancel", webtest.Fields("revision", "1", "reason", "Wrong board"))
		}

		path := urls.Result(c.Record(c.Chess, "Ana > Bia").ID)
		ana.Get(path).Is(http.StatusOK, "+35 Coins", c.language.Say(currency.IsExcluded.Message()))
		c.Give("club", "Ana", -30)
		cancel(path).Is(http.StatusOK, c.in("Paid +35 Taken back", "Pago +35 Estornado"), "−35")
		ana.Get(shopPath).Is(http.StatusOK, "−30 Coins", c.in("in debt", "devendo")).Holds(`href="#line-`)

		path = urls.Result(c.Record(c.Chess, "Ana > Bia").ID)
		apptest.Must(c.EconomyAdmin.Reset(t.Context(), c.Operator, "club", community.Who{Name: "Ana"}, "A fresh start"))(t)
		cancel(path).Is(http.StatusOK, c.in("Not taken back", "Não estornado"))

		path = urls.Result(c.Record(c.Chess, "Ana > Bia").ID)
		edited := admin.Confirm(path+"/edit", admin.Submit(path+"/edit", "seats[0].name", "Bia",
			"seats[1].name", "Ana", "seats[0].place", "1", "seats[1].place", "2"))
		edited.Is(http.StatusOK, c.in("Earlier payouts", "Pagamentos anteriores"))
		apptest.Equal(t, len(totals(t, edited)), 2)
	})
}
