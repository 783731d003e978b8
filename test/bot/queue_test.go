package bot_test

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/placar/placar/internal/competition/matchmaking"
	"github.com/placar/placar/internal/identity/auth"
	. "github.com/placar/placar/test/apptest"
	"github.com/placar/placar/test/fakediscord"
)

func (u tour) queueing() {
	channel := u.guild.General
	u.ok(u.admin.Run("admin board create", with("name", "Pugs"), with("type", "elo")), "being posted", "sendo publicado")
	u.ok(u.admin.Run("admin queue create", with("name", "Duels"), with("board", "pugs"), with("ready-check", false)),
		"Create Public Threads", "Criar Tópicos Públicos")
	u.ok(u.admin.Run("admin queue post", with("queue", "duels")), "being posted", "sendo publicad")
	u.ok(u.one.Run("match"), "no match", "nenhuma partida")
	u.ok(u.one.Run("queue", with("queue", "Duels")), "in the queue", "na fila")
	u.ok(u.two.Run("queue", with("queue", "duels")), "You have a game", "tem uma partida")
	own := u.ok(u.one.Run("match"), "Match 1", "Partida 1")
	u.ok(u.one.Submit(u.press(u.one, own.Message, "match", "code").Modal, with("code", "X7")), "X7", "X7")
	u.ok(u.admin.Run("mod substitute", with("match", "1"), with("out", u.bia), with("in", u.fake.Owner)), "Match 1", "Partida 1")
	u.ok(u.admin.Run("mod decide", with("match", u.admin.Autocomplete("mod decide", "match", "ana")[0].Value), with("score", "2-1")), "🏆", "🏆")
	u.ok(u.admin.Run("mod unpause", with("member", u.bia)), "queue again", "fila")

	u.refuses(u.one.Run("challenge", with("opponent", u.bia), with("board", "pugs"), with("at", "soon")), "19:30")
	u.ok(u.one.Run("challenge", with("opponent", u.bia), with("board", "pugs")), "is sent", "enviado")
	invited := channel.WaitFor("the challenge", func(m fakediscord.Message) bool { _, is := m.Control("match:2:ready"); return is })
	playing := u.press(u.two, invited, "match", "ready").Message
	scored := u.one.Submit(u.press(u.one, playing, "match", "score").Modal, with("score", "3 x 1"))
	u.ok(u.press(u.two, u.ok(u.two.Run("match"), "3–1", "3–1").Message, "match", "agree"), "**Ana** — 3", "**Ana** — 3")
	u.refuses(u.press(u.one, scored.Message, "match", "won"), "")
	u.ok(u.admin.Run("admin queue delete", with("queue", "duels")), "deleted", "fila")
	u.ok(u.admin.Run("admin board archive", with("board", "pugs")), "archived", "arquivado")
}

const roomPermissions = fakediscord.CreatePublicThreads | fakediscord.SendMessagesInThreads | fakediscord.ManageChannels

// A competitor uses Discord's buttons, or else the site's.
type competitor struct {
	name    string
	discord *fakediscord.Member
	site    visitor
}

func (c competitor) does(m fakediscord.Message, button, path string, form url.Values) {
	if c.discord == nil {
		c.site.sees(path, form, http.StatusOK, "</html>")
	} else if reply := c.discord.Press(m.Current(), button); strings.Contains(reply.Text(), "⚠️") {
		c.site.t.Fatalf("%s was refused: %s", c.name, reply.Text())
	}
}

func TestTenPeopleGoFromJoinToAPaidResult(t *testing.T) {
	t.Parallel()
	for _, onSite := range []int{0, 5} {
		t.Run(fmt.Sprint(onSite, " on the site"), func(t *testing.T) {
			s := started(t, options{})
			s.guild.BotRole().Grant(roomPermissions)
			s.Launch(club, nil)
			var ten []competitor
			for i := range 10 {
				c := competitor{name: fmt.Sprint("Player", i), site: visitor{scene: s}}
				if c.discord = s.guild.AddMember(c.name); i < onSite {
					who, session := s.SignUp(c.name, "")
					s.Link(who, auth.Identity{DiscordID: c.discord.ID.String(), Username: c.name})
					c.site, c.discord = s.visitor(session), nil
				}
				ten = append(ten, c)
			}
			s.says(s.owner.Run("admin queue create", with("name", "Fives"), with("side-size", 5), with("voice", true),
				with("maps", "Dust, Nuke"), with("map-by", "vote")), "being posted")
			posted := s.guild.General.WaitForText("Fives", "a game takes 10")
			for _, c := range ten {
				c.does(posted, "Join", "/c/"+club+"/q/fives/join", url.Values{})
			}

			match := s.guild.General.WaitForText("Match 1", "A game is ready")
			Equal(t, len(match.Pinged.Users), 10)
			s.refuses(s.ana.Press(match, "Ready"), "Only the players")
			step := func(players []competitor, button string, form url.Values) {
				s.fake.Eventually(button, func() bool { _, is := match.Current().Control("match:1:" + button); return is })
				for _, c := range players {
					c.does(match, "match:1:"+button, "/c/"+club+"/m/1", form)
				}
			}
			step(ten, "ready", url.Values{"action": {"ready"}})
			step(ten[2:8], "map:1", url.Values{"action": {"map"}, "value": {"Nuke"}})
			s.fake.Eventually("the thread", func() bool { return match.Thread() != nil && len(match.Thread().Messages()) == 1 })
			Equal(t, s.guild.VoiceChannels(), []string{"Match 1 · Team 1", "Match 1 · Team 2"})

			step(ten[2:8], "won:2", url.Values{"action": {"vote"}, "winner": {"2"}})
			s.guild.General.WaitForText("Match 1", "The result is in", "Map: Nuke", "🏆")
			s.refuses(ten[9].discord.Press(match, "Ready"), "Its status is: Reported")
			s.fake.Eventually("the rooms to go", func() bool { return len(s.guild.VoiceChannels()) == 0 && match.Thread().Archived() })
			Equal(t, s.Count(`SELECT COUNT(*) FROM results`), 1)
			Equal(t, slices.ContainsFunc(ten, func(c competitor) bool { return s.balance(c.name) == 0 }), false)
		})
	}
}

// duel starts a match of two, in a queue that wants voice channels.
func (s *scene) duel() fakediscord.Message {
	s.t.Helper()
	s.says(s.owner.Run("admin queue create", with("name", "Duels"), with("voice", true), with("ready-check", false)), "being posted")
	s.ana.Run("queue")
	s.bia.Run("queue")
	return s.guild.General.WaitForText("Match 1", "The game is on")
}

func TestVoiceChannelsGoAfterALostAnswerAndARestart(t *testing.T) {
	s := started(t, options{})
	s.guild.BotRole().Grant(roomPermissions)
	s.fake.Fail(1, "POST /guilds/*/channels", fakediscord.ServerErrorAfterApplying(http.StatusBadGateway))
	match := s.duel()
	s.advanceUntil(time.Minute, "the thread", func() bool { return match.Thread() != nil })
	Equal(t, len(s.guild.VoiceChannels()), 2)
	Equal(t, s.fake.FaultsLeft(), 0)

	s.restart(func() { s.Clock.Advance(matchmaking.PlayTime) })
	s.fake.Eventually("the rooms to go", func() bool { return len(s.guild.VoiceChannels()) == 0 && match.Thread().Archived() })
	s.guild.General.WaitForText("Match 1", "lapsed")
}

func TestAMatchGoesOnWithoutWhatDiscordRefuses(t *testing.T) {
	s := started(t, options{})
	s.guild.BotRole().Grant(fakediscord.ManageChannels)
	for i := range 498 { // which leaves room for one
		s.guild.AddChannel(fmt.Sprint("room-", i))
	}
	match := s.duel()
	s.fake.Eventually("the thread to be refused", func() bool { return len(s.fake.Requests("POST /channels/*/messages/*/threads")) == 1 })
	Equal(t, len(s.guild.VoiceChannels()), 1)
	s.guild.BotRole().Revoke(fakediscord.ManageChannels)
	s.says(s.owner.Run("admin check"), "Create Public Threads", "Manage Channels")

	s.guild.BotRole().Grant(fakediscord.ManageChannels)
	s.ana.Press(match, "match:1:draw")
	s.says(s.bia.Press(match, "match:1:draw"), "The result is in")
	s.fake.Eventually("the channel to go", func() bool { return len(s.guild.VoiceChannels()) == 0 })
}
