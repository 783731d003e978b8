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

// A client sends requests to one server.
type client struct {
	http       *http.Client
	url, token string
	// player is the nickname of one to act for, if any.
	player string
}

func newClient(address string) *client {
	return &client{http: &http.Client{Transport: connectionPool(make(chan *connection, 2*floodConnections))}, url: address}
}

var errBusy = errors.New("refused for now")

func (c *client) send(method, path, body string, status int) ([]byte, error) {
	request, err := http.NewRequest(method, c.url+path, strings.NewReader(body))
	if err != nil {
		return nil, err
	}
	if c.token != "" {
		request.Header.Set("Authorization", "Bearer "+c.token)
	}
	if c.player != "" {
		request.Header.Set("Placar-Player", c.player)
	}
	response, err := c.http.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	answer := bytes.NewBuffer(make([]byte, 0, 4096))
	switch _, err = answer.ReadFrom(response.Body); {
	case err != nil, response.StatusCode == status:
	case response.StatusCode == http.StatusServiceUnavailable && response.Header.Get("Retry-After") != "":
		err = errBusy
	default:
		err = fmt.Errorf("%s: %.300s", response.Status, answer)
	}
	return answer.Bytes(), err
}

func (c *client) closeIdle() { c.http.CloseIdleConnections() }

// A connectionPool holds idle connections, and uses each on the goroutine that asks.
// http.Transport hands every request between three, on the cores being measured.
type connectionPool chan *connection

type connection struct {
	net.Conn
	*bufio.ReadWriter
	idleSince time.Time
}

func (w connectionPool) RoundTrip(request *http.Request) (*http.Response, error) {
	l, err := w.take(request.URL.Host)
	if err != nil {
		return nil, err
	}
	if err := l.SetDeadline(time.Now().Add(30 * time.Minute)); err != nil {
		return nil, err
	}
	if err := request.Write(l.Writer); err != nil {
		return nil, err
	}
	if err := l.Flush(); err != nil {
		return nil, err
	}
	response, err := http.ReadResponse(l.Reader, request)
	if err == nil {
		response.Body = body{response.Body, w, l}
	}
	return response, err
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
			conn, err := net.Dial("tcp", address) //nolint:gosec // a server on loopback
			return &connection{Conn: conn, ReadWriter: bufio.NewReadWriter(bufio.NewReader(conn), bufio.NewWriter(conn))}, err
		}
	}
}

// CloseIdleConnections is for http.Client.
func (w connectionPool) CloseIdleConnections() {
	for len(w) > 0 {
		_ = (<-w).Close()
	}
}

// A body gives its connection back when it is closed.
type body struct {
	io.ReadCloser
	pool connectionPool
	conn *connection
}

func (b body) Close() error {
	err := b.ReadCloser.Close()
	b.conn.idleSince = time.Now()
	b.pool <- b.conn
	return err
}
