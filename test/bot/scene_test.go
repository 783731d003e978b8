// Package bot_test runs the bot, with its real client, against the fake Discord.
package bot_test

import (
	"context"
	"flag"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/placar/placar/internal/app"
	"github.com/placar/placar/internal/bot"
	"github.com/placar/placar/internal/bot/client"
	"github.com/placar/placar/internal/competition/board"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/rules/money"
	"github.com/placar/placar/internal/web"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/dbtest"
	"github.com/placar/placar/test/fakediscord"
)

// TestMain runs more tests at once than there are processors, since each mostly waits for a redraw.
func TestMain(m *testing.M) {
	if err := flag.Set("test.parallel", "8"); err != nil {
		panic(err)
	}
	m.Run()
}

var with = fakediscord.With

const publicURL = "https://placar.example"

type options struct {
	overHTTP, public bool
	database         dbtest.Kind
}

// A scene is a site with its bot running, in a server with an owner and two members.
type scene struct {
	*Site
	options
	t        *testing.T
	fake     *fakediscord.Server
	guild    *fakediscord.Guild
	owner    fakediscord.Person
	ana, bia *fakediscord.Member
	// address is where the site listens.
	address string
	mux     atomic.Pointer[http.ServeMux]
	bot     *bot.Bot
	stop    func()
}

const club = "chess-club"

var ladder = board.Ref{Community: club, Board: "ladder"}

func open(t *testing.T, o options) *scene {
	t.Helper()
	if o.database == nil {
		o.database = dbtest.SQLite
	}
	s := &scene{options: o, t: t, fake: fakediscord.New(t), Site: Open(t, o.database(t), dbtest.RunningClock())}
	s.fake.LimitMessages(100, time.Second) // the tests of limits set their own
	s.guild = s.fake.AddGuild("Chess Club", s.fake.Owner)
	s.guild.AddBot()
	s.owner, s.ana, s.bia = s.fake.Owner.In(s.guild.General), s.guild.AddMember("Ana"), s.guild.AddMember("Bia")
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { s.mux.Load().ServeHTTP(w, r) }))
	s.address = site.URL
	s.fake.AddRedirect(s.address + client.CallbackPath)
	t.Cleanup(site.Close)
	s.start()
	return s
}

// started is open, after /get started.
func started(t *testing.T, o options) *scene {
	t.Helper()
	t.Parallel()
	s := open(t, o)
	s.says(s.owner.Run("get started", with("name", "Ladder")), "Chess Club is ready")
	s.guild.General.WaitForText("Nobody is here yet")
	return s
}

func (s *scene) config() client.Config {
	config := client.Config{
		Token: s.fake.Token, ClientSecret: s.fake.ClientSecret, APIURL: s.fake.URL + "/api/v10", Timeout: 3 * time.Second,
	}
	if s.overHTTP {
		config.PublicKey = s.fake.PublicKey
	}
	return config
}

// launch runs a bot on an app until the function that it gives is called.
func (s *scene) launch(a *app.App) (*bot.Bot, *client.Client, func()) {
	log := slog.New(slog.NewTextHandler(s.t.Output(), nil))
	connection, baseURL := Must(client.New(s.config(), log))(s.t), s.address
	if s.public {
		baseURL = publicURL
	}
	*a = *a.With(bot.Connect(connection))
	bot := bot.New(a, connection, bot.Options{BaseURL: baseURL, Log: log})
	Check(s.t, a.Billing.QueuePolls(s.t.Context()))
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { bot.Run(ctx) })
	running.Go(func() { a.Jobs.Run(ctx, log) })
	stop := func() { cancel(); running.Wait() }
	s.t.Cleanup(func() {
		stop()
		for _, finding := range Must(a.Audit.Run(context.Background(), s.Operator))(s.t).Findings {
			s.t.Error(i18n.English.Say(finding))
		}
	})
	return bot, connection, stop
}

func (s *scene) start() {
	var connection *client.Client
	s.bot, connection, s.stop = s.launch(s.App)
	mux := http.NewServeMux()
	mux.Handle("/", web.New(s.App, web.Options{BaseURL: s.address, Discord: connection}))
	s.mux.Store(mux)
	if s.overHTTP {
		mux.Handle("POST "+client.EndpointPath, s.bot.Endpoint())
		s.fake.UseHTTP(s.address + client.EndpointPath)
	}
	s.fake.Eventually("the bot is up", func() bool { return len(s.fake.Commands()) > 0 && (s.overHTTP || s.fake.Connected()) })
}

// restart stops the bot, does something meanwhile, and starts afresh on the same database.
func (s *scene) restart(meanwhile func()) {
	s.stop()
	s.fake.Eventually("the bot has gone", func() bool { return !s.fake.Connected() })
	meanwhile()
	s.Site = Open(s.t, s.Location, s.Clock)
	s.start()
}

// says requires a reply to hold some phrases, and to be translated in full.
func (s *scene) says(reply fakediscord.Reply, phrases ...string) fakediscord.Reply {
	s.t.Helper()
	said := reply.Text()
	for _, phrase := range phrases {
		if !strings.Contains(said, phrase) {
			s.t.Fatalf("the reply lacks %q:\n%s", phrase, said)
		}
	}
	if untranslated.MatchString(said) {
		s.t.Fatalf("the reply is not all worded:\n%s", said)
	}
	return reply
}

var untranslated = regexp.MustCompile(`<no value>|\x00|\b(bot|error|log|web)\.[a-z_]+\b`)

// refuses requires a private reply that gives a reason.
func (s *scene) refuses(reply fakediscord.Reply, reason string) {
	s.t.Helper()
	if s.says(reply, "⚠️", reason); !reply.Private {
		s.t.Fatalf("everyone saw the refusal: %s", reply.Text())
	}
}

// play has one member report a win over another, who approves it.
func (s *scene) play(winner, loser *fakediscord.Member) fakediscord.Reply {
	s.t.Helper()
	report := s.says(winner.Run("report match", with("opponent", loser), with("outcome", "won"), with("board", "ladder")),
		"Is it right?")
	return s.says(loser.Press(report.Message, "Approve"), "Approved")
}

// advanceUntil moves the clock on until something is so, for what waits on a backoff or a sweep.
func (s *scene) advanceUntil(step time.Duration, what string, done func() bool) {
	s.t.Helper()
	last := time.Time{}
	s.fake.Eventually(what, func() bool {
		if time.Since(last) > 700*time.Millisecond {
			s.Clock.Advance(step)
			last = time.Now()
		}
		return done()
	})
}

// settle waits until the bot has delivered all that is due within a few seconds.
func (s *scene) settle() {
	s.t.Helper()
	s.fake.Eventually("the bot is idle", func() bool {
		return len(Must(db.Read(s.t.Context(), s.DB, func(tx *db.Tx) ([]string, error) {
			return db.Column[string](tx, `SELECT kind FROM jobs WHERE run_at < $1`, tx.Now().Add(3*time.Second))
		}))(s.t)) == 0
	})
}

func (s *scene) balance(name string) money.Amount { return s.Balances(club, name)[0] }

// sell launches the economy, gives Ana 100 coins, and lists a role at 30.
func (s *scene) sell(role *fakediscord.Role, more ...fakediscord.Option) {
	s.t.Helper()
	s.says(s.owner.Run("admin shop launch", with("beta", true)), "Coins")
	s.says(s.owner.Run("admin currency give", with("member", s.ana), with("amount", 100), with("reason", "Welcome")), "+100")
	s.says(s.owner.Run("admin shop role",
		append([]fakediscord.Option{with("role", role), with("name", role.Name), with("price", 30)}, more...)...), "on sale")
}

func (s *scene) buy(who *fakediscord.Member, product string) fakediscord.Reply {
	s.t.Helper()
	offer := s.says(who.Run("buy", with("product", product)), "Buy this?")
	return who.Press(offer.Message, offer.Controls()[0].CustomID)
}

// count is how many of a channel's messages hold a phrase.
func count(in *fakediscord.Channel, phrase string) (n int) {
	for _, m := range in.Messages() {
		if strings.Contains(m.Text(), phrase) {
			n++
		}
	}
	return n
}
