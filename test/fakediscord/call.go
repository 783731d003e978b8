package fakediscord

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"regexp"
	"strconv"
	"strings"
)

const (
	maxFileBytes    = 10 << 20
	maxRequestBytes = 25 << 20
)

// refusal is an error as Discord sends it.
type refusal struct {
	status, code int
	message      string
	details      []string
	violation    bool
	oauth        bool // message is an OAuth2 error name
}

func refuse(status, code int, message string) *refusal {
	return &refusal{status: status, code: code, message: message}
}

// mistake is a refusal that a correct client never meets.
func mistake(status, code int, message string) *refusal {
	return &refusal{status: status, code: code, message: message, violation: true}
}

func invalid(details ...string) *refusal {
	r := mistake(400, 50035, "Invalid Form Body")
	r.details = details
	return r
}

func (r *refusal) String() string {
	return strings.Join(append([]string{strconv.Itoa(r.code) + " " + r.message}, r.details...), "; ")
}

func (r *refusal) wire() object {
	if r.oauth {
		return object{"error": r.message}
	}
	wire := object{"code": r.code, "message": r.message}
	if r.details != nil {
		wire["errors"] = object{"_errors": each(r.details, func(d string) object {
			return object{"code": "INVALID", "message": d}
		})}
	}
	return wire
}

// body is JSON and the files that came with it.
type body struct {
	json          []byte
	uploads       map[ID]*Attachment
	schemaRefusal *refusal // by the OpenAPI file
}

var filePart = regexp.MustCompile(`^files\[(\d+)\]$`)

func parseBody(contentType string, data []byte) (body, *refusal) {
	if len(data) > maxRequestBytes {
		return body{}, mistake(413, 40005, "Request entity too large")
	}
	kind, params, _ := mime.ParseMediaType(contentType)
	switch {
	case len(data) == 0:
		return body{}, nil
	case kind == "application/json":
		return body{json: data}, nil
	case kind != "multipart/form-data":
		return body{}, invalid("the content type is " + strconv.Quote(contentType))
	}
	b := body{uploads: map[ID]*Attachment{}}
	parts := multipart.NewReader(bytes.NewReader(data), params["boundary"])
	for {
		part, err := parts.NextPart()
		if errors.Is(err, io.EOF) {
			return b, nil
		} else if err != nil {
			return b, invalid(err.Error())
		}
		content, err := io.ReadAll(part)
		n := filePart.FindStringSubmatch(part.FormName())
		switch {
		case err != nil:
			return b, invalid(err.Error())
		case part.FormName() == "payload_json":
			b.json = content
		case n == nil || part.FileName() == "":
			return b, invalid("the part " + strconv.Quote(part.FormName()) + " is not a files[n] with a filename")
		case len(content) > maxFileBytes:
			return b, mistake(413, 40005, "Request entity too large")
		default:
			b.uploads[parseID(n[1])] = &Attachment{Name: part.FileName(), Data: content}
		}
	}
}

func (b body) decode(into any) *refusal {
	if err := json.Unmarshal(b.json, into); err != nil {
		return invalid(err.Error())
	}
	return b.schemaRefusal
}

func (b body) draft() (*draft, *refusal) {
	d := &draft{uploads: b.uploads}
	return d, b.decode(d)
}

// call is a REST request on its way to a handler.
type call struct {
	*http.Request
	body
	caller *User // the bot, or the user of a bearer token
}

func (c *call) id(name string) ID { return parseID(c.PathValue(name)) }

func (c *call) query(name string) string { return c.URL.Query().Get(name) }

func (c *call) flag(name string) bool {
	on, _ := strconv.ParseBool(c.query(name))
	return on
}

// page cuts a list in order of ID by the parameters before, after and limit.
func page[T any](c *call, list []T, id func(T) ID, usual, most int, fromEnd bool) ([]T, *refusal) {
	limit := usual
	if text := c.query("limit"); text != "" {
		limit, _ = strconv.Atoi(text)
	}
	var r rules
	r.count("limit", limit, 1, most)
	if refused := r.refusal(); refused != nil {
		return nil, refused
	}
	var kept []T
	before, after := parseID(c.query("before")), parseID(c.query("after"))
	for _, item := range list {
		if id(item) > after && (before == 0 || id(item) < before) {
			kept = append(kept, item)
		}
	}
	if c.query("after") == "" && (fromEnd || before != 0) {
		return kept[max(0, len(kept)-limit):], nil
	}
	return kept[:min(limit, len(kept))], nil
}
