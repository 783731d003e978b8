package fakediscord

import (
	"encoding/json"
	"net/http"
	"slices"
	"time"
)

const (
	interactionPing         = 1
	interactionCommand      = 2
	interactionComponent    = 3
	interactionAutocomplete = 4
	interactionModal        = 5

	responsePong           = 1
	responseMessage        = 4
	responseDeferred       = 5
	responseDeferredUpdate = 6
	responseUpdate         = 7
	responseChoices        = 8
	responseModal          = 9

	answerWithin  = 3 * time.Second
	tokenLifetime = 15 * time.Minute

	callbackRoute = "POST /interactions/{interaction_id}/{interaction_token}/callback"
)

type interaction struct {
	id      ID
	token   string
	kind    int
	what    string // for messages
	by      Person
	source  *Message // the copy whose component was used
	focused int      // the type of the option being completed
	payload object
	sent    time.Time
	excused bool // by a fault that the test ordered

	// Each is closed once: when the HTTP exchange is over, at the first reply, at the final answer.
	posted, answered, settled chan struct{}

	response  int
	took      time.Duration
	original  *Message
	answer    *Message
	followUps []*Message
	modal     *Modal
	choices   []choice
}

func (i *interaction) settle(answer *Message) {
	select {
	case <-i.settled:
	default:
		i.answer = answer
		close(i.settled)
	}
}

func (i *interaction) allows(response int) bool {
	switch response {
	case responseMessage, responseDeferred:
		return i.kind != interactionAutocomplete
	case responseDeferredUpdate, responseUpdate:
		return i.source != nil
	case responseChoices:
		return i.kind == interactionAutocomplete
	case responseModal:
		return i.kind == interactionCommand || i.kind == interactionComponent
	}
	return false
}

func (i *interaction) viewer(d *draft) *User {
	if d.Flags&flagEphemeral != 0 {
		return i.by.User
	}
	return nil
}

func (s *Server) callback(c *call) (any, *refusal) {
	i := s.interactions[c.PathValue("interaction_token")]
	if i == nil || i.id != c.id("interaction_id") {
		return nil, mistake(404, 10062, "Unknown interaction")
	}
	if refused := s.respond(i, c.body); refused != nil || !c.flag("with_response") {
		return nil, refused
	}
	resource := object{"type": i.response}
	if i.original != nil {
		resource["message"] = i.original.wire()
	}
	return object{"interaction": object{"id": i.id, "type": i.kind}, "resource": resource}, nil
}

// respond takes an interaction's first reply, by either transport.
func (s *Server) respond(i *interaction, b body) *refusal {
	response := struct {
		Type int             `json:"type"`
		Data json.RawMessage `json:"data"`
	}{Data: json.RawMessage("null")}
	if refused := b.decode(&response); refused != nil {
		return refused
	}
	switch {
	case i.response != 0:
		return &refusal{status: 400, code: 40060, message: "Interaction has already been acknowledged.", violation: !i.excused}
	case time.Since(i.sent) > answerWithin:
		return refuse(404, 10062, "Unknown interaction") // whoever waits for the answer records the violation
	case !i.allows(response.Type):
		return invalid("type: " + string(encode(response.Type)) + " does not suit " + i.what)
	}
	if refused := s.carryOut(i, response.Type, body{json: response.Data, uploads: b.uploads}); refused != nil {
		return refused
	}
	i.response, i.took = response.Type, time.Since(i.sent)
	if i.response != responseDeferred && i.response != responseDeferredUpdate {
		i.settle(i.original)
	}
	close(i.answered)
	return nil
}

func (s *Server) carryOut(i *interaction, response int, data body) *refusal {
	var r rules
	switch response {
	case responseChoices:
		var list struct{ Choices []choice }
		if refused := data.decode(&list); refused != nil {
			return refused
		}
		r.choices("choices", list.Choices, i.focused)
		i.choices = list.Choices
		return r.refusal()
	case responseModal:
		i.modal = &Modal{from: i}
		if refused := data.decode(i.modal); refused != nil {
			return refused
		}
		r.modal(i.modal)
		return r.refusal()
	}
	d, refused := data.draft()
	if refused != nil {
		return refused
	}
	switch response {
	case responseMessage:
		i.original, refused = s.post(i.by.channel, d, i.viewer(d))
	case responseDeferred:
		if d.Flags&^flagEphemeral != 0 {
			return invalid("flags: a deferral takes only the ephemeral flag")
		}
		i.original = &Message{ID: s.newID(), Channel: i.by.channel, Private: i.viewer(d) != nil, viewer: i.viewer(d), loading: true}
		s.publish(i.original)
	default:
		if i.original = s.messages[i.source.ID]; response == responseDeferredUpdate {
			return nil
		} else if i.original == nil {
			i.excused = true
			return unknownMessage
		}
		refused = s.edit(i.original, d)
	}
	return refused
}

func (s *Server) inInteraction(h func(*call, *interaction) (any, *refusal)) handler {
	return func(c *call) (any, *refusal) {
		switch i := s.interactions[c.PathValue("webhook_token")]; {
		case i == nil || c.id("webhook_id") != s.AppID:
			return nil, mistake(404, 10015, "Unknown Webhook")
		case i.response == 0:
			return nil, &refusal{
				status: 404, code: 10015, message: "Unknown Webhook: no first reply was given", violation: !i.excused,
			}
		case time.Since(i.sent) > tokenLifetime:
			return nil, refuse(401, 50027, "Invalid Webhook Token")
		default:
			return h(c, i)
		}
	}
}

func (s *Server) followUp(c *call, i *interaction) (any, *refusal) {
	d, refused := c.draft()
	if refused != nil {
		return nil, refused
	}
	m := i.original
	switch {
	case s.channels[i.by.channel.ID] == nil:
		return nil, unknownChannel
	case m != nil && m.loading && s.messages[m.ID] != nil:
		s.violate("%s: a follow-up ends the deferral, which is deprecated; edit @original", i.what)
		refused = s.edit(m, d)
	default:
		if m, refused = s.post(i.by.channel, d, i.viewer(d)); refused == nil {
			i.followUps = append(i.followUps, m)
		}
	}
	if refused != nil {
		return nil, refused
	}
	i.settle(m)
	return m.wire(), nil
}

func (s *Server) webhookMessage(c *call, i *interaction) (any, *refusal) {
	m := i.original
	if c.PathValue("message_id") != "" {
		m = s.messages[c.id("message_id")]
	}
	if m == nil || s.messages[m.ID] == nil || m != i.original && !slices.Contains(i.followUps, m) {
		return nil, unknownMessage
	}
	result, refused := s.onMessage(c, m, allPermissions)
	if refused == nil && c.Method == http.MethodPatch {
		i.settle(m)
	}
	return result, refused
}
