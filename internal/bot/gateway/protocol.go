package gateway

import (
	"encoding/json"

	"github.com/coder/websocket"
)

type opcode int

const (
	opDispatch       opcode = 0
	opHeartbeat      opcode = 1
	opIdentify       opcode = 2
	opResume         opcode = 6
	opReconnect      opcode = 7
	opInvalidSession opcode = 9
	opHello          opcode = 10
	opHeartbeatAck   opcode = 11
)

const (
	closeBadToken          websocket.StatusCode = 4004
	closeBadSequence       websocket.StatusCode = 4007
	closeSessionTimedOut   websocket.StatusCode = 4009
	closeBadShard          websocket.StatusCode = 4010
	closeShardingRequired  websocket.StatusCode = 4011
	closeBadVersion        websocket.StatusCode = 4012
	closeBadIntents        websocket.StatusCode = 4013
	closeIntentsNotAllowed websocket.StatusCode = 4014
)

type incoming struct {
	Op       opcode          `json:"op"`
	Event    string          `json:"t"`
	Sequence *int64          `json:"s"`
	Data     json.RawMessage `json:"d"`
}

type outgoing[T any] struct {
	Op   opcode `json:"op"`
	Data T      `json:"d"`
}

type hello struct {
	HeartbeatIntervalMS int64 `json:"heartbeat_interval"`
}

type identify struct {
	Token string `json:"token"`
	// Intents stays zero: interactions and entitlements need none.
	Intents    int        `json:"intents"`
	Shard      [2]int     `json:"shard"`
	Properties properties `json:"properties"`
}

type properties struct {
	OS      string `json:"os"`
	Browser string `json:"browser"`
	Device  string `json:"device"`
}

type resume struct {
	Token     string `json:"token"`
	SessionID string `json:"session_id"`
	Sequence  *int64 `json:"seq"`
}
