package fakediscord

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"time"
)

// optional tells a field that is absent, which an edit leaves alone, from one that is null or empty.
type optional[T any] struct {
	value T
	set   bool
}

func (o *optional[T]) UnmarshalJSON(data []byte) error {
	o.set = true
	return json.Unmarshal(data, &o.value)
}

func (o *optional[T]) assign(to *T) {
	if o.set {
		*to = o.value
	}
}

// draft is a request to create or edit a message.
type draft struct {
	Content         optional[string]          `json:"content"`
	Embeds          optional[[]Embed]         `json:"embeds"`
	Components      optional[[]Component]     `json:"components"`
	Attachments     optional[[]attachmentRef] `json:"attachments"`
	AllowedMentions *allowedMentions          `json:"allowed_mentions"`
	Flags           int                       `json:"flags"`
	Nonce           json.RawMessage           `json:"nonce"`
	EnforceNonce    bool                      `json:"enforce_nonce"`

	uploads map[ID]*Attachment // by the n of files[n]
}

type attachmentRef struct {
	ID          ID     `json:"id"`
	Filename    string `json:"filename"`
	Description string `json:"description"`
}

func (d *draft) nonce() string { return strings.Trim(string(d.Nonce), `"`) }

// post creates a message. With a viewer, only they see it.
func (s *Server) post(c *Channel, d *draft, viewer *User) (*Message, *refusal) {
	m := &Message{ID: s.newID(), Channel: c, Private: viewer != nil, viewer: viewer, nonce: d.nonce()}
	if refused := s.apply(m, d, false); refused != nil {
		return nil, refused
	}
	if !m.Private {
		m.Pinged = m.Mentioned
	}
	s.publish(m)
	return m, nil
}

func (s *Server) publish(m *Message) {
	s.messages[m.ID] = m
	if !m.Private {
		m.Channel.messages = append(m.Channel.messages, m)
	}
}

func (s *Server) edit(m *Message, d *draft) *refusal {
	if d.Flags&flagEphemeral != 0 && !m.Private {
		s.violate("an edit asks for the ephemeral flag on a public message; the first reply fixed that")
	}
	if refused := s.apply(m, d, true); refused != nil {
		return refused
	}
	if !m.loading {
		m.Edits++
		m.editedAt = time.Now().UTC()
	}
	m.loading = false
	return nil
}

// apply changes the message only if the outcome is valid. It replaces slices, so copies stay as they were.
func (s *Server) apply(m *Message, d *draft, editing bool) *refusal {
	var r rules
	next := *m
	d.Content.assign(&next.Content)
	d.Embeds.assign(&next.Embeds)
	d.Components.assign(&next.Rows)
	next.Files = d.files(m.Files, editing, &r)
	if len(next.Files) > 10 {
		return mistake(400, 30015, "Maximum number of attachments in a message reached (10)")
	}
	r.draft(d)
	r.message(next)
	if refused := r.refusal(); refused != nil {
		return refused
	}
	if strings.TrimSpace(next.Content) == "" && len(next.Embeds)+len(next.Files)+len(next.Rows) == 0 {
		return mistake(400, 50006, "Cannot send an empty message")
	}
	allowed := allowedMentions{Parse: []string{"users", "roles", "everyone"}}
	if d.AllowedMentions != nil {
		allowed = *d.AllowedMentions
	} else {
		s.violate("allowed_mentions is missing from the message %.80q", next.Text())
	}
	next.Mentioned = m.Channel.mentions(next.Content, allowed)
	for _, file := range next.Files {
		if file.ID == 0 {
			s.store(file, m.Channel.ID)
		}
	}
	*m = next
	return nil
}

// files is the list of attachments afterwards. In an edit, a list that is sent is the whole list.
func (d *draft) files(old []*Attachment, editing bool, r *rules) (files []*Attachment) {
	for _, ref := range d.Attachments.value {
		file := first(old, func(a *Attachment) bool { return a.ID == ref.ID })
		if upload := d.uploads[ref.ID]; upload != nil {
			file, upload.Description = upload, ref.Description
			if ref.Filename != "" {
				upload.Name = ref.Filename
			}
		}
		r.length("attachments.description", ref.Description, 0, 1024)
		if r.require(file != nil, "attachments", "%s is neither an upload nor an attachment of the message", ref.ID) {
			files = append(files, file)
		}
	}
	if editing && d.Attachments.set {
		for n, upload := range d.uploads {
			r.require(slices.Contains(files, upload), "attachments",
				"files[%s] is uploaded but not listed, so it would be dropped", n)
		}
		return files
	}
	files = slices.Clone(old)
	for _, n := range slices.Sorted(maps.Keys(d.uploads)) {
		files = append(files, d.uploads[n])
	}
	return files
}
