// Package checklist finds out for the operator whether a site is set up well, and says what to do next.
package checklist

import (
	"context"
	"sync"
	"time"

	"github.com/placar/placar/internal/core/actor"
	"github.com/placar/placar/internal/identity/auth"
	"github.com/placar/placar/internal/platform/backup"
	"github.com/placar/placar/internal/platform/db"
	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/platform/mail"
	"github.com/placar/placar/internal/site/settings"
)

// Timeout is the longest that the checklist waits for another service.
const Timeout = 3 * time.Second

// A State is how one thing stands.
type State string

// The states.
const (
	Fine State = "fine"
	// Off is for what a site can do without.
	Off   State = "off"
	Wrong State = "wrong"
)

// Name gives the name of the state.
func (s State) Name() i18n.Message { return i18n.M("checklist.state." + string(s)) }

// A Line is a state, with what was found or what to do.
type Line struct {
	State   State
	Message i18n.Message
}

// A Checklist has a line for each thing.
type Checklist struct{ Address, Mail, Backups, Discord, Stripe, Disk Line }

// A Host is what only the running server knows. Each function is nil where the site does without that thing.
type Host struct {
	// Database is its file or URL.
	Database string
	// Certificate gives when the site's own expires, and why the latest try to get one failed, if it did.
	Certificate     func() (expires time.Time, failure i18n.Message)
	Discord, Stripe func(context.Context) Line
}

// Service holds the operations of the checklist.
type Service struct {
	db       *db.DB
	site     *settings.Service
	accounts *auth.Accounts
	// mail is nil on a site that sends none.
	mail *mail.Sender
}

// New makes the service.
func New(d *db.DB, accounts *auth.Accounts, sender *mail.Sender) *Service {
	return &Service{d, settings.New(d), accounts, sender}
}

// Run checks everything. While the database may be a copy, it calls no other service.
func (s *Service) Run(ctx context.Context, by actor.Actor, host Host, visit Visit, backups backup.Schedule) (list Checklist, err error) {
	status, err := s.site.Status(ctx, by, backups)
	if err != nil {
		return list, err
	}
	list.Address, list.Backups, list.Disk = host.checkAddress(visit), checkBackups(status), checkDisk(host.Database, backups)
	ctx, cancel := context.WithTimeout(ctx, Timeout)
	defer cancel()
	var asking sync.WaitGroup
	ask := func(line *Line, setUp bool, check func(context.Context) Line, off i18n.Message) {
		switch {
		case !setUp:
			*line = Line{Off, off}
		case status.OutgoingHeld:
			*line = Line{Wrong, i18n.M("checklist.held")}
		default:
			asking.Go(func() { *line = inTime(ctx, check) })
		}
	}
	ask(&list.Mail, s.mail != nil, s.checkMail, i18n.M("checklist.mail.off"))
	ask(&list.Discord, host.Discord != nil, host.Discord, i18n.M("checklist.discord.off"))
	ask(&list.Stripe, host.Stripe != nil, host.Stripe, i18n.M("checklist.stripe.off"))
	asking.Wait()
	return list, nil
}

// inTime does not wait for a check that outlasts ctx, as one does on a mail server that connects and then says nothing.
func inTime(ctx context.Context, check func(context.Context) Line) Line {
	answer := make(chan Line, 1)
	go func() { answer <- check(ctx) }()
	select {
	case line := <-answer:
		return line
	case <-ctx.Done():
		return Line{Wrong, i18n.M("checklist.slow").Int("Seconds", int(Timeout.Seconds()))}
	}
}
