package gateway

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

const (
	// timeout bounds the dial, the wait for the hello, and each write.
	timeout = 10 * time.Second
	// maxFrameBytes is far above the largest frame, a READY that lists a shard's 2,500 servers.
	maxFrameBytes = 8 << 20
)

var (
	errNoAck          = errors.New("a heartbeat was not acknowledged")
	errReconnect      = errors.New("asked to reconnect")
	errInvalidSession = errors.New("the session is invalid")
)

// A connection is one websocket of a shard. One goroutine owns its state, and another only reads frames.
type connection struct {
	*shard
	socket *websocket.Conn
	// readyAt is when the session began or was resumed, and zero until then.
	readyAt     time.Time
	awaitingAck bool
}

// run connects, and returns why the connection ended.
func (c *connection) run(ctx context.Context) error {
	address, err := c.address(ctx)
	if err != nil {
		return err
	}
	opening, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	c.socket, _, err = websocket.Dial(opening, address+"?v=10&encoding=json", nil)
	if err != nil {
		return err
	}
	// Without a close frame, the session can be resumed.
	defer c.socket.CloseNow() //nolint:errcheck // it may be closed already
	c.socket.SetReadLimit(maxFrameBytes)
	interval, err := c.readHello(opening)
	if err != nil {
		return err
	}
	if err := c.handshake(ctx); err != nil {
		return err
	}
	return c.serve(ctx, interval)
}

func (c *connection) readHello(ctx context.Context) (heartbeatInterval time.Duration, err error) {
	var frame incoming
	if err := wsjson.Read(ctx, c.socket, &frame); err != nil {
		return 0, err
	}
	var h hello
	if frame.Op != opHello || json.Unmarshal(frame.Data, &h) != nil || h.HeartbeatIntervalMS <= 0 {
		return 0, fmt.Errorf("the first frame, of opcode %d, is no hello", frame.Op)
	}
	return time.Duration(h.HeartbeatIntervalMS) * time.Millisecond, nil
}

func (c *connection) handshake(ctx context.Context) error {
	if c.session.ID != "" {
		return send(ctx, c.socket, opResume, resume{c.Token, c.session.ID, c.session.sequence})
	}
	return send(ctx, c.socket, opIdentify, identify{
		Token:      c.Token,
		Shard:      [2]int{c.number, c.count},
		Properties: properties{OS: runtime.GOOS, Browser: "placar", Device: "placar"},
	})
}

func (c *connection) serve(ctx context.Context, heartbeatInterval time.Duration) error {
	// Not ctx itself, whose end would cut the socket before it can be closed in good order.
	reading, stop := context.WithCancel(context.WithoutCancel(ctx))
	defer stop()
	frames, failed := make(chan incoming), make(chan error, 1)
	go func() { failed <- readFrames(reading, c.socket, frames) }()

	heartbeat := time.NewTimer(rand.N(heartbeatInterval)) //nolint:gosec // Discord asks for jitter
	defer heartbeat.Stop()
	for {
		select {
		case <-ctx.Done():
			return c.socket.Close(websocket.StatusNormalClosure, "")
		case err := <-failed:
			return err
		case frame := <-frames:
			if err := c.handle(ctx, frame); err != nil {
				return err
			}
		case <-heartbeat.C:
			if c.awaitingAck {
				return errNoAck
			}
			c.awaitingAck = true
			heartbeat.Reset(heartbeatInterval)
			if err := send(ctx, c.socket, opHeartbeat, c.session.sequence); err != nil {
				return err
			}
		}
	}
}

func readFrames(ctx context.Context, socket *websocket.Conn, frames chan<- incoming) error {
	for {
		var frame incoming
		if err := wsjson.Read(ctx, socket, &frame); err != nil {
			return err
		}
		select {
		case frames <- frame:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (c *connection) handle(ctx context.Context, frame incoming) error {
	switch frame.Op {
	case opDispatch:
		return c.dispatch(frame)
	case opHeartbeat:
		return send(ctx, c.socket, opHeartbeat, c.session.sequence)
	case opHeartbeatAck:
		c.awaitingAck = false
		return nil
	case opReconnect:
		return errReconnect
	case opInvalidSession:
		if resumable := string(frame.Data) == "true"; !resumable {
			c.session = session{}
		}
		return errInvalidSession
	default:
		return nil
	}
}

func (c *connection) dispatch(frame incoming) error {
	c.session.sequence = frame.Sequence
	switch frame.Event {
	case "READY":
		c.readyAt = time.Now()
		return json.Unmarshal(frame.Data, &c.session)
	case "RESUMED":
		c.readyAt = time.Now()
	default:
		c.Dispatch(frame.Event, frame.Data)
	}
	return nil
}

func send[T any](ctx context.Context, socket *websocket.Conn, op opcode, data T) error {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	return wsjson.Write(ctx, socket, outgoing[T]{op, data})
}
