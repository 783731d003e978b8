package apptest

import (
	"io"
	"mime/quotedprintable"
	"net"
	"net/textproto"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/placar/placar/internal/app"
	"github.com/placar/placar/internal/platform/mail"
)

// An Inbox is a mail server on loopback, which keeps what it is sent.
type Inbox struct {
	site *Site
	mu   sync.Mutex
	mail []string
}

// ReceiveMail has the site send its mail to a new Inbox, with links that start with baseURL.
func (s *Site) ReceiveMail(baseURL string) *Inbox {
	s.tb.Helper()
	listener := Must(net.Listen("tcp", "127.0.0.1:0"))(s.tb)
	s.tb.Cleanup(func() { _ = listener.Close() })
	inbox := &Inbox{site: s}
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			inbox.serve(textproto.NewConn(conn))
		}
	}()
	sender := Must(mail.New("smtp://"+listener.Addr().String(), "placar@example.com"))(s.tb)
	s.Connect(func(c *app.Connections) { c.Mail, c.BaseURL = sender, baseURL })
	return inbox
}

func (i *Inbox) serve(conn *textproto.Conn) {
	defer conn.Close()
	for reply, line := "220 ready", ""; conn.PrintfLine("%s", reply) == nil && line != "QUIT"; {
		line, _ = conn.ReadLine()
		if reply = "250 fine"; line == "QUIT" {
			reply = "221 bye"
		}
		if line == "DATA" && conn.PrintfLine("354 go on") == nil {
			message, _ := io.ReadAll(quotedprintable.NewReader(conn.DotReader()))
			i.mu.Lock()
			i.mail = append(i.mail, string(message))
			i.mu.Unlock()
		}
	}
}

// All has the site send the mail that is due, and gives every message so far.
func (i *Inbox) All() []string {
	Check(i.site.tb, i.site.MailJobs.RunDue(i.site.tb.Context()))
	i.mu.Lock()
	defer i.mu.Unlock()
	return slices.Clone(i.mail)
}

// Token finds that of the latest link with a path that was mailed for a nickname.
func (i *Inbox) Token(nickname, path string) string {
	i.site.tb.Helper()
	links := regexp.MustCompile(` `+nickname+`\b.*\n.*#`+path+`(\w+)`).FindAllStringSubmatch(strings.Join(i.All(), "\n"), -1)
	if links == nil {
		i.site.tb.Fatalf("no link to %s was mailed for %s: %q", path, nickname, i.All())
	}
	return links[len(links)-1][1]
}
