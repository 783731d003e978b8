package fakediscord

import (
	"crypto/rand"
	"slices"
	"time"
)

// Reply is the bot's final answer to an interaction, with the fields and methods of its Message.
type Reply struct {
	// Message is the reply, or the message that was updated; after a deferral, the first thing
	// that the bot edited or followed up with.
	Message

	Deferred   bool
	Updated    bool          // Message is the one whose component was used
	Modal      *Modal        // if the bot opened one
	Choices    []Choice      // of an autocomplete
	Hidden     bool          // Discord does not offer the command to this person here, so nothing was sent
	Unanswered bool          // a violation, unless the test ordered a fault that explains it
	Took       time.Duration // until the first reply

	i *interaction
}

// Choice is a suggestion of an autocomplete.
type Choice struct{ Name, Value string }

// Modal is a form that the bot opened.
type Modal struct {
	CustomID string      `json:"custom_id"`
	Title    string      `json:"title"`
	Rows     []Component `json:"components"`

	from *interaction
}

// Inputs lists the modal's text inputs.
func (m *Modal) Inputs() []Component { return controls(m.Rows) }

// FollowUps copies the follow-up messages sent so far.
func (r Reply) FollowUps() []Message {
	return read(r.i.by.s, func() []Message { return each(r.i.followUps, func(m *Message) Message { return *m }) })
}

// WaitForFollowUp waits for the first follow-up message.
func (r Reply) WaitForFollowUp() Message {
	s := r.i.by.s
	s.t.Helper()
	s.Eventually("a follow-up to "+r.i.what, func() bool { return len(r.FollowUps()) > 0 })
	return r.FollowUps()[0]
}

// Redeliver sends the same interaction again; a second first reply then changes nothing, and is no
// violation. By HTTP it returns the endpoint's status. By the gateway it returns 0 at once.
func (r Reply) Redeliver() int {
	s, byHTTP := r.i.by.s, false
	s.change(func() {
		r.i.excused, byHTTP = true, s.endpoint != ""
		if !byHTTP {
			s.dispatch(0, "INTERACTION_CREATE", r.i.payload)
		}
	})
	if !byHTTP {
		return 0
	}
	return s.postSigned(r.i.payload, time.Now(), s.key).status
}

// interact sends an interaction and waits for its final answer.
func (p Person) interact(i *interaction, data object) Reply {
	s := p.s
	s.t.Helper()
	s.Eventually("the bot to open the gateway", func() bool {
		return read(s, func() bool { return s.endpoint != "" || len(s.sessions) > 0 })
	})
	i.by, i.token, i.what = p, rand.Text(), p.Name+"'s "+i.what
	i.posted, i.answered, i.settled = make(chan struct{}), make(chan struct{}), make(chan struct{})
	s.change(func() {
		i.id, i.sent, i.excused = s.newID(), time.Now(), s.down
		i.payload = p.payload(i, data)
		s.interactions[i.token] = i
		if s.endpoint != "" {
			go s.deliverByHTTP(i)
			return
		}
		close(i.posted)
		s.dispatch(0, "INTERACTION_CREATE", i.payload)
	})
	if within(answerWithin, i.answered) {
		// A deferred update may rightly be the last word, so it is given less time.
		if read(s, func() bool { return i.response == responseDeferredUpdate || i.excused }) {
			within(2*answerWithin, i.settled)
		} else {
			within(waitTimeout, i.settled)
		}
	}
	<-i.posted
	r := read(s, func() Reply { return s.reply(i) })
	// A deferral cannot ping or turn private, so the bot then answers after a placeholder.
	if r.Deferred && r.Content == "…" {
		r.Message = r.WaitForFollowUp()
	}
	return r
}

func within(d time.Duration, done <-chan struct{}) bool {
	select {
	case <-done:
		return true
	case <-time.After(d):
		return false
	}
}

func (s *Server) reply(i *interaction) Reply {
	r := Reply{i: i, Took: i.took, Deferred: i.response == responseDeferred || i.response == responseDeferredUpdate}
	if i.response == 0 {
		if !i.excused {
			s.violate("%s was not answered within %s", i.what, answerWithin)
		}
		r.Unanswered = true
		return r
	}
	if i.settle(i.original); i.answer != nil {
		r.Message = *i.answer
	}
	r.Unanswered = r.loading && s.messages[r.ID] != nil
	if r.Unanswered && !i.excused {
		s.violate("%s was deferred and never finished", i.what)
	}
	r.Updated = i.source != nil && r.ID == i.source.ID
	r.Modal = i.modal
	r.Choices = each(i.choices, func(c choice) Choice { return Choice{c.Name, c.text()} })
	return r
}

func (p Person) payload(i *interaction, data object) object {
	s, g := p.s, p.channel.guild
	channel := p.channel.wire()
	owned := slices.DeleteFunc(slices.Clone(s.entitlements), func(e *Entitlement) bool {
		return e.user != p.User || e.deleted || e.consumed
	})
	payload := object{
		"id": i.id, "application_id": s.AppID, "type": i.kind, "token": i.token, "version": 1, "data": data,
		"channel_id": p.channel.ID, "channel": channel, "locale": p.locale, "attachment_size_limit": maxFileBytes,
		"app_permissions": p.channel.permissions(s.Bot.ID), "entitlements": each(owned, (*Entitlement).wire),
	}
	if i.source != nil {
		payload["message"] = i.source.wire()
	}
	if g == nil {
		payload["user"], payload["context"], payload["authorizing_integration_owners"] = p.wire(), 1, object{"0": "0"}
		return payload
	}
	member := object{"user": p.wire(), "roles": []ID{}}
	if m := g.members[p.ID]; m != nil {
		member = m.wire()
	}
	member["permissions"], channel["permissions"] = p.channel.permissions(p.ID), p.channel.permissions(p.ID)
	payload["member"], payload["context"], payload["authorizing_integration_owners"] = member, 0, object{"0": g.ID}
	payload["guild_id"], payload["guild_locale"] = g.ID, g.locale
	payload["guild"] = object{"id": g.ID, "locale": g.locale, "features": []string{}}
	return payload
}
