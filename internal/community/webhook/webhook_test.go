package webhook_test

import (
	"cmp"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/placar/placar/internal/app"
	"github.com/placar/placar/internal/community"
	"github.com/placar/placar/internal/community/webhook"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/competition/result"
	"github.com/placar/placar/internal/economy/shop"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/pagination"
	"github.com/placar/placar/internal/platform/webhookclient"
	"github.com/placar/placar/internal/rules/standing"
	. "github.com/placar/placar/test/apptest"
)

// A receiver is a server on loopback, with a webhook of the club's.
type receiver struct {
	*Site
	webhook.Webhook
	board      board.Ref
	status     atomic.Int64
	retryAfter atomic.Pointer[string]
	got        chan [2]string // the id and the body
}

// refusedName makes the receiver fail on any message that holds it.
const refusedName = "Zed Refused"

func listen(t *testing.T, s *Site, events ...webhook.Event) *receiver {
	r := &receiver{Site: s, board: s.Board("club/ladder", standing.Elo, board.Settings{}), got: make(chan [2]string, 100)}
	r.status.Store(http.StatusOK)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		body := string(Must(io.ReadAll(request.Body))(t))
		r.got <- [2]string{request.Header.Get("Webhook-Id"), body}
		if strings.Contains(body, refusedName) {
			w.WriteHeader(http.StatusInternalServerError)
			return
		}
		if after := r.retryAfter.Load(); after != nil {
			w.Header().Set("Retry-After", *after)
		}
		w.WriteHeader(int(r.status.Load()))
	}))
	t.Cleanup(server.Close)
	Refused(t, Err(s.Webhooks.Create(t.Context(), s.Operator, "club", server.URL, events)), "webhook_url_private")
	s.Connect(func(c *app.Connections) {
		c.Webhooks = webhookclient.NewClient(webhookclient.Guard{netip.MustParsePrefix("127.0.0.1/32")})
	})
	r.Webhook = Must(s.Webhooks.Create(t.Context(), s.Operator, "club", server.URL, events))(t)
	return r
}

// after moves the clock on, and gives a part of each message that then arrives.
func (r *receiver) after(t *testing.T, wait time.Duration, path string) (parts []string) {
	r.Wait(wait)
	Check(t, r.WebhookJobs.RunDue(t.Context()))
	for len(r.got) > 0 {
		m := <-r.got
		parts = append(parts, cmp.Or(gjson.Get(m[1], path).String(), m[0]))
	}
	return parts
}

func (r *receiver) log(t *testing.T) webhook.Log {
	return Must(r.Webhooks.Log(t.Context(), r.Operator, "club", r.ID, pagination.Request{Limit: pagination.MaxLimit}))(t)
}

func TestEachEventIsSentOnceAndInOrder(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		r, ctx := listen(t, s), t.Context()
		s.Launch("club", nil)
		ana := s.Member("club", "Ana", community.Ordinary)
		Must(s.Results.Report(db.DryRun(ctx), s.Operator, r.board, Game("Ana > Bia")))(t)
		s.Record(s.Board("other/ladder", standing.Elo, board.Settings{}), "Caio > Dora")
		Equal(t, r.after(t, 0, "type"), nil)

		first := s.Record(r.board, "Ana 2, Bia 1")
		got := r.after(t, 0, "[type,community,data.name,data.level,data.seats.#.name,data.seats.#.score,data.seats.#.after]")
		Equal(t, got[:2], []string{`["result.approved","club",["Ana","Bia"],[2,1],[1516,1484]]`, `["level.gained","club","Ana",3]`})

		Must(s.Results.Edit(ctx, s.Operator, result.Decision{Result: first.ID}, Game("Bia > Ana")))(t)
		Must(s.Results.Cancel(ctx, s.Operator, result.Decision{Result: first.ID}))(t)
		Equal(t, r.after(t, 0, "[type,data.revision]"),
			[]string{`["result.reversed",1]`, `["result.approved",2]`, `["result.reversed",2]`})

		s.Give("club", "Ana", 100)
		Must(s.Shop.Buy(ctx, ana, "club", community.Who{}, s.Product("club", shop.Emoji, "🐸", shop.Offer{Price: 30}).ID, 30, ""))(t)
		prize := s.Product("club", shop.Emoji, "👑", shop.Offer{Price: 1, Listing: shop.AuctionOnly})
		auction := Must(s.Shop.StartAuction(ctx, s.Operator, "club",
			shop.AuctionDraft{Product: prize.ID, Opening: 10, LeastRaise: 1, EndsAt: s.Clock.Now().Add(time.Hour)}))(t)
		Must(s.Shop.Bid(ctx, ana, "club", community.Who{}, auction.ID, 12, ""))(t)
		Equal(t, r.after(t, time.Hour, "[type,data.product.value,data.name,data.price,data.status,data.winner.name,data.bid]"),
			[]string{`["purchase.made","🐸","Ana",30]`, `["auction.ended","👑","sold","Ana",12]`})
	})
}

func TestAFailureIsRetriedUnderOneIDAndThenGivenUp(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		r := listen(t, s, webhook.ResultApproved)
		r.status.Store(http.StatusBadGateway)
		s.Record(r.board, "Ana > Bia")
		first := r.after(t, 0, "id")
		s.Record(r.board, "Caio > Bia")
		Equal(t, r.after(t, 0, "id"), nil) // a new event does not hurry it, nor overtake it
		Equal(t, r.after(t, 5*time.Second, "id"), first)
		Equal(t, r.log(t).Failing, true)
		for range 3*24 - 1 {
			Equal(t, r.after(t, time.Hour, "id"), first)
		}
		s.Record(r.board, "Duda > Bia")
		Equal(t, r.after(t, time.Hour, "data.seats.0.name"), []string{"Ana", "Caio", "Duda"})

		r.status.Store(http.StatusNoContent)
		Check(t, s.Webhooks.Ping(t.Context(), s.Operator, "club", r.ID))
		Equal(t, r.after(t, 0, "type"), []string{"result.approved", "ping"})
		var states []string
		for _, d := range r.log(t).Deliveries.Items {
			states = append(states, fmt.Sprint(d.State(), " ", d.Attempts, " ", d.Status))
		}
		Equal(t, states, []string{"delivered 1 204", "delivered 2 204", "failed 1 502", "failed 74 502"})
		Equal(t, r.log(t).Failing, false)

		r.after(t, webhook.LogLife, "id")
		Equal(t, len(r.log(t).Deliveries.Items), 0)
	})
}

func TestADeliveryThatIsAlwaysRefusedDoesNotHoldUpTheRest(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		r := listen(t, s, webhook.ResultApproved)
		const winner = "data.seats.0.name"
		s.Record(r.board, refusedName+" > Bia")
		s.Record(r.board, "Caio > Bia")
		for range 4 {
			Equal(t, r.after(t, time.Minute, winner), []string{refusedName})
		}
		Equal(t, r.after(t, time.Minute, winner), []string{refusedName, "Caio"})
		s.Record(r.board, "Duda > Bia")
		Equal(t, r.after(t, 0, winner), []string{"Duda"})
		Equal(t, r.after(t, time.Hour, winner), []string{refusedName})
	})
}

func TestRetryAfterIsHeeded(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		r := listen(t, s, webhook.ResultApproved)
		r.status.Store(http.StatusTooManyRequests)
		s.Record(r.board, "Ana > Bia")
		for _, asked := range []struct {
			header string
			wait   time.Duration
		}{
			{s.Clock.Now().Add(2 * time.Hour).Format(http.TimeFormat), 2 * time.Hour},
			{"600", 10 * time.Minute},
			{"4000000000", webhook.MaxRetryAfter},
		} {
			r.retryAfter.Store(&asked.header)
			Equal(t, len(r.after(t, 0, "id")), 1)
			Equal(t, r.after(t, asked.wait-time.Second, "id"), nil)
			s.Clock.Advance(time.Second)
		}
	})
}

func TestAReceiverThatIsGoneIsSentNothingUntilATest(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		r := listen(t, s, webhook.ResultApproved)
		r.status.Store(http.StatusGone)
		s.Record(r.board, "Ana > Bia")
		s.Record(r.board, "Bia > Ana")
		Equal(t, len(r.after(t, 0, "id")), 1)
		s.Record(r.board, "Ana > Bia")
		Equal(t, r.after(t, time.Hour, "id"), nil)
		Equal(t, r.log(t).Gone, true)

		r.status.Store(http.StatusOK)
		Check(t, s.Webhooks.Ping(t.Context(), s.Operator, "club", r.ID))
		s.Record(r.board, "Ana > Bia")
		Equal(t, r.after(t, 0, "type"), []string{"ping", "result.approved"})
	})
}

func TestTheLogAndTheQueueAreBounded(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		r := listen(t, s)
		Check(t, s.Webhooks.Ping(t.Context(), s.Operator, "club", r.ID))
		for range 10 {
			s.Tamper(`INSERT INTO deliveries (webhook_id, message, event, body, at, due_at)
				SELECT webhook_id, message, event, body, at, due_at FROM deliveries`)
		}
		Equal(t, r.after(t, webhook.MaxWait, "id"), nil)
		log := r.log(t).Deliveries
		Equal(t, fmt.Sprint(len(log.Items), log.More, " ", log.Items[0].State()), "1000 false failed")

		for range webhook.MaxWebhooks - 1 {
			Must(s.Webhooks.Create(t.Context(), s.Operator, "club", r.URL, nil))(t)
		}
		Refused(t, Err(s.Webhooks.Create(t.Context(), s.Operator, "club", r.URL, nil)), "too_many_webhooks")
	})
}

func TestADeletedWebhookOrAccountIsToldOfNoMore(t *testing.T) {
	Each(t, func(t *testing.T, s *Site) {
		r := listen(t, s, webhook.ResultApproved)
		leaver, _ := s.SignUp("Leaver", "")
		s.Member("club", "Leaver", community.Ordinary)
		s.Record(r.board, "Leaver > Bia")
		s.Record(r.board, "Ana > Bia")
		Check(t, s.Deletions.Account(t.Context(), leaver, Password))
		Equal(t, r.after(t, 0, "data.seats.0.name"), []string{"Ana"})

		s.Record(r.board, "Ana > Bia")
		Refused(t, s.Webhooks.Delete(t.Context(), s.Operator, s.Community("other"), r.ID), "webhook_unknown")
		Check(t, s.Webhooks.Delete(t.Context(), s.Operator, "club", r.ID))
		Equal(t, r.after(t, 0, "type"), nil)
		Equal(t, Must(s.Communities.Get(t.Context(), s.Operator, "club", community.See))(t).HasWebhooks, false)
	})
}

// There is no transaction, so any statement would panic.
func TestWithoutAWebhookAnEventRunsNoStatement(t *testing.T) {
	Check(t, webhook.Send[int](nil, community.Community{}, webhook.ResultApproved, nil))
}
