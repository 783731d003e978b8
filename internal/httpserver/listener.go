package httpserver

import (
	"context"
	"net"
	"net/netip"
	"slices"
	"sync"

	"golang.org/x/net/netutil"

	"github.com/placar/placar/internal/platform/limiter"
)

const (
	// MaxConnections leaves room beside the live pages. More wait in the kernel's queue.
	MaxConnections = 16_384
	// MaxConnectionsOfAddress also bounds an address's requests under way.
	MaxConnectionsOfAddress = 2048
)

// Listen opens a host:port. Proxies, and private addresses, where one may be, can use all of its connections.
func Listen(ctx context.Context, address string, proxies ...netip.Prefix) (net.Listener, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if err != nil {
		return nil, err
	}
	return shareConnections(netutil.LimitListener(listener, MaxConnections), proxies), nil
}

// A sharedListener hangs up on an address that has its share of connections.
type sharedListener struct {
	net.Listener
	proxies     []netip.Prefix
	connections *limiter.Pool
}

func shareConnections(l net.Listener, proxies []netip.Prefix) sharedListener {
	return sharedListener{l, proxies, limiter.NewPool(limiter.Shares{Total: MaxConnections, Visitor: MaxConnectionsOfAddress})}
}

func (l sharedListener) Accept() (net.Conn, error) {
	for {
		conn, err := l.Listener.Accept()
		if err != nil {
			return nil, err
		}
		peer := parseAddress(conn.RemoteAddr().String())
		isProxy := slices.ContainsFunc(l.proxies, func(proxy netip.Prefix) bool { return proxy.Contains(peer) })
		if isProxy || peer.IsLoopback() || peer.IsPrivate() {
			return conn, nil
		}
		caller := limiter.WithCaller(context.Background(), limiter.Caller{Address: network(peer).String()})
		if release, ok := l.connections.Take(caller, 1); ok {
			return countedConn{conn, sync.OnceFunc(release)}, nil
		}
		_ = conn.Close()
	}
}

type countedConn struct {
	net.Conn
	release func()
}

func (c countedConn) Close() error {
	c.release()
	return c.Conn.Close()
}
