package main

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"time"
)

// A client sends requests to one server. It writes them itself, on the goroutine that asks:
// http.Client would take as much of the cores being measured as the server does.
type client struct {
	idle       connectionPool
	url, token string
	// player is the nickname of one to act for, if any.
	player string
}

func newClient(address string) *client {
	return &client{idle: make(connectionPool, 2*floodConnections), url: address}
}

// requestTimeout is far above the longest work on a history.
const requestTimeout = 30 * time.Minute

var errBusy = errors.New("refused for now")

func (c *client) send(method, path, body string, status int) ([]byte, error) {
	conn, err := c.idle.take(c.host())
	if err != nil {
		return nil, err
	}
	response, answer, err := conn.exchange(c.head(method, path, len(body)), body) //nolint:bodyclose // exchange has closed it
	if err != nil || response.Close {
		_ = conn.Close() // nothing more is sent on it
	} else {
		c.idle <- conn
	}
	switch {
	case err != nil, response.StatusCode == status:
	case response.StatusCode == http.StatusServiceUnavailable && response.Header.Get("Retry-After") != "":
		err = errBusy
	default:
		err = fmt.Errorf("%s: %.300s", response.Status, answer)
	}
	return answer, err
}

func (c *client) host() string { return strings.TrimPrefix(c.url, "http://") }

func (c *client) head(method, path string, length int) string {
	head := fmt.Sprintf("%s %s HTTP/1.1\r\nHost: %s\r\nContent-Length: %d\r\n", method, path, c.host(), length)
	if c.token != "" {
		head += "Authorization: Bearer " + c.token + "\r\n"
	}
	if c.player != "" {
		head += "Placar-Player: " + c.player + "\r\n"
	}
	return head + "\r\n"
}

// A connectionPool holds idle connections.
type connectionPool chan *connection

type connection struct {
	net.Conn
	reader    *bufio.Reader
	idleSince time.Time
}

func (c *connection) exchange(head, body string) (*http.Response, []byte, error) {
	if err := c.SetDeadline(time.Now().Add(requestTimeout)); err != nil {
		return nil, nil, err
	}
	if _, err := io.WriteString(c, head+body); err != nil {
		return nil, nil, err
	}
	response, err := http.ReadResponse(c.reader, nil)
	if err != nil {
		return nil, nil, err
	}
	defer response.Body.Close()
	answer := bytes.NewBuffer(make([]byte, 0, 4096))
	_, err = answer.ReadFrom(response.Body)
	c.idleSince = time.Now()
	return response, answer.Bytes(), err
}

func (w connectionPool) take(address string) (*connection, error) {
	for {
		select {
		case l := <-w:
			if time.Since(l.idleSince) < 5*time.Second {
				return l, nil
			}
			_ = l.Close() // the server may have closed it already
		default:
			conn, err := net.Dial("tcp", address)
			return &connection{Conn: conn, reader: bufio.NewReader(conn)}, err
		}
	}
}

func (w connectionPool) closeAll() {
	for len(w) > 0 {
		_ = (<-w).Close()
	}
}
