package fakediscord

import (
	"crypto/rand"
	"encoding/json"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gorilla/websocket"
)

const (
	opDispatch       = 0
	opHeartbeat      = 1
	opIdentify       = 2
	opPresence       = 3
	opResume         = 6
	opReconnect      = 7
	opInvalidSession = 9
	opHello          = 10
	opHeartbeatAck   = 11

	intentGuilds      = 1 << 0
	privilegedIntents = 1<<1 | 1<<8 | 1<<15
)

type gateway struct {
	sockets                         map[*socket]bool
	sessions                        []*session
	identifies, resumes, heartbeats int
	heartbeatInterval               time.Duration
	// startsLeft is how many sessions may still be started today.
	startsLeft int
	// resumeHost numbers the address that READY gives. Those before it are dead.
	resumeHost int
	quirks     GatewayQuirks
}

func newGateway() gateway {
	return gateway{sockets: map[*socket]bool{}, startsLeft: 1000, heartbeatInterval: 41250 * time.Millisecond}
}

// session outlives its socket, and keeps its events for a resume.
type session struct {
	id      string
	intents int
	events  [][]byte
	socket  *socket
}

// socket queues what it sends, so that a client that reads slowly never holds the fake's lock.
type socket struct {
	conn    *websocket.Conn
	queue   chan []byte
	session *session
}

func (k *socket) send(frame []byte) {
	select {
	case k.queue <- frame:
	default:
		_ = k.conn.Close()
	}
}

func (k *socket) close(code int) {
	_ = k.conn.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(code, ""), time.Now().Add(time.Second))
}

// Identifies counts the attempts to start a gateway session.
func (s *Server) Identifies() int { return read(s, func() int { return s.identifies }) }

// Resumes counts the sessions resumed.
func (s *Server) Resumes() int { return read(s, func() int { return s.resumes }) }

// Heartbeats counts the heartbeats received.
func (s *Server) Heartbeats() int { return read(s, func() int { return s.heartbeats }) }

// SetHeartbeatInterval sets what later connections are told in their hello.
func (s *Server) SetHeartbeatInterval(d time.Duration) { s.change(func() { s.heartbeatInterval = d }) }

// Connected reports whether a session is on the gateway now.
func (s *Server) Connected() bool { return read(s, func() bool { return s.connected() != nil }) }

// Connections counts the sessions that are on the gateway now.
func (s *Server) Connections() int {
	return read(s, func() int {
		return len(slices.DeleteFunc(slices.Clone(s.sessions), func(n *session) bool { return n.socket == nil }))
	})
}

func (s *Server) connected() *session {
	return first(s.sessions, func(n *session) bool { return n.socket != nil })
}

// DropGateway cuts the connections without a word. Their sessions can be resumed.
func (s *Server) DropGateway() { s.change(s.dropSockets) }

// EndSessions cuts the connections and forgets their sessions, so the bot must identify again.
func (s *Server) EndSessions() {
	s.change(func() {
		s.dropSockets()
		s.sessions = nil
	})
}

// GatewayQuirks are things that Discord's gateway does now and then.
type GatewayQuirks struct {
	// EarlyHeartbeat asks for a heartbeat right after the hello.
	EarlyHeartbeat bool
	// InvalidSessions answers every identify with Invalid Session.
	InvalidSessions bool
	// NoAcks leaves heartbeats unanswered, as a dead connection does.
	NoAcks bool
}

// SetGatewayQuirks replaces the quirks.
func (s *Server) SetGatewayQuirks(quirks GatewayQuirks) { s.change(func() { s.quirks = quirks }) }

// SetStartsLeft sets how many sessions may still be started today. One more resets the token.
func (s *Server) SetStartsLeft(left int) { s.change(func() { s.startsLeft = left }) }

// KillResumeAddress cuts the connections, and the address at which their sessions were to be resumed.
func (s *Server) KillResumeAddress() {
	s.change(func() {
		s.resumeHost++
		s.dropSockets()
	})
}

// AskToReconnect sends Reconnect on every connection.
func (s *Server) AskToReconnect() {
	s.change(func() {
		for k := range s.sockets {
			k.send(encode(object{"op": opReconnect}))
		}
	})
}

// Dispatch sends any event to every session.
func (s *Server) Dispatch(event string, data object) { s.change(func() { s.dispatch(0, event, data) }) }

func (s *Server) dropSockets() {
	for k := range s.sockets {
		s.detach(k)
	}
}

func (s *Server) detach(k *socket) {
	_ = k.conn.Close()
	delete(s.sockets, k)
	if k.session != nil && k.session.socket == k {
		k.session.socket = nil
	}
}

func (s *Server) gatewayURL() string { return "ws" + strings.TrimPrefix(s.URL, "http") + "/gateway" }

func (s *Server) dispatch(intent int, event string, data object) {
	for _, n := range s.sessions {
		if n.intents&intent == intent {
			n.dispatch(event, data)
		}
	}
}

func (n *session) dispatch(event string, data object) {
	frame := encode(object{"op": opDispatch, "t": event, "s": len(n.events) + 1, "d": data})
	n.events = append(n.events, frame)
	if n.socket != nil {
		n.socket.send(frame)
	}
}

func (s *Server) serveGateway(w http.ResponseWriter, r *http.Request) {
	if host := r.PathValue("host"); host != "" && host != strconv.Itoa(read(s, func() int { return s.resumeHost })) {
		http.Error(w, "This host is gone.", http.StatusServiceUnavailable)
		return
	}
	conn, err := new(websocket.Upgrader).Upgrade(w, r, nil)
	if err != nil {
		return
	}
	k := &socket{conn: conn, queue: make(chan []byte, 8192)}
	go func() {
		for frame := range k.queue {
			_ = conn.WriteMessage(websocket.TextMessage, frame)
		}
	}()
	s.change(func() {
		s.sockets[k] = true
		if s.down {
			s.detach(k)
		} else if query := r.URL.Query(); query.Get("v") != "10" || query.Get("encoding") != "json" {
			s.violate("gateway: the query is %q, not v=10&encoding=json", r.URL.RawQuery)
			k.close(4012)
		}
		k.send(encode(object{"op": opHello, "d": object{"heartbeat_interval": s.heartbeatInterval.Milliseconds()}}))
		if s.quirks.EarlyHeartbeat {
			k.send(encode(object{"op": opHeartbeat, "d": nil}))
		}
	})
	for err == nil {
		var frame []byte
		if _, frame, err = conn.ReadMessage(); err == nil {
			s.change(func() { s.receive(k, frame) })
		}
	}
	s.change(func() {
		s.detach(k)
		close(k.queue)
		if websocket.IsCloseError(err, websocket.CloseNormalClosure, websocket.CloseGoingAway) {
			s.sessions = without(s.sessions, k.session)
		}
	})
}

// greeting is the data of an identify or a resume.
type greeting struct {
	Token     string `json:"token"`
	Intents   int    `json:"intents"`
	SessionID string `json:"session_id"`
	Seq       int    `json:"seq"`
}

func (s *Server) receive(k *socket, data []byte) {
	var frame struct {
		Op int             `json:"op"`
		D  json.RawMessage `json:"d"`
	}
	var g greeting
	err := json.Unmarshal(data, &frame)
	switch {
	case !s.sockets[k]:
	case err == nil && frame.Op == opHeartbeat:
		s.heartbeats++
		if !s.quirks.NoAcks {
			k.send(encode(object{"op": opHeartbeatAck}))
		}
	case frame.Op == opPresence && k.session != nil:
	case frame.Op != opIdentify && frame.Op != opResume || k.session != nil || json.Unmarshal(frame.D, &g) != nil:
		s.violate("gateway: unexpected frame with opcode %d", frame.Op)
		k.close(4001)
	case frame.Op == opIdentify:
		s.identify(k, g)
	default:
		s.resume(k, g)
	}
}

func (s *Server) identify(k *socket, g greeting) {
	s.identifies++
	if s.startsLeft--; s.startsLeft < 0 {
		s.violate("gateway: the day's sessions are used up, so the token is reset")
	}
	if s.quirks.InvalidSessions {
		k.send(encode(object{"op": opInvalidSession, "d": false}))
		return
	}
	if strings.TrimPrefix(g.Token, "Bot ") != s.Token {
		k.close(4004)
		return
	}
	if g.Intents&privilegedIntents != 0 {
		s.violate("gateway: privileged intents in %d", g.Intents)
		k.close(4014)
		return
	}
	k.session = &session{id: rand.Text(), intents: g.Intents, socket: k}
	s.sessions = append(s.sessions, k.session)
	guilds := s.guildsOf(s.Bot)
	k.session.dispatch("READY", object{
		"v": 10, "user": s.Bot.wire(), "session_id": k.session.id,
		"resume_gateway_url": s.gatewayURL() + "/resume/" + strconv.Itoa(s.resumeHost),
		"shard":              []int{0, 1}, "application": object{"id": s.AppID, "flags": 0},
		"guilds": each(guilds, func(g *Guild) object { return object{"id": g.ID, "unavailable": true} }),
	})
	if g.Intents&intentGuilds != 0 {
		for _, guild := range guilds {
			k.session.dispatch("GUILD_CREATE", guild.wireWhole())
		}
	}
}

func (s *Server) resume(k *socket, g greeting) {
	n := first(s.sessions, func(n *session) bool { return n.id == g.SessionID })
	switch {
	case strings.TrimPrefix(g.Token, "Bot ") != s.Token:
		k.close(4004)
	case n == nil:
		k.send(encode(object{"op": opInvalidSession, "d": false}))
	case g.Seq < 0 || g.Seq > len(n.events):
		s.violate("gateway: a resume from %d, which was never sent", g.Seq)
		k.close(4007)
	default:
		s.resumes++
		k.session, n.socket = n, k
		for _, frame := range n.events[g.Seq:] {
			k.send(frame)
		}
		n.dispatch("RESUMED", object{})
	}
}
