package fakediscord

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
)

// Attachment is a file on the CDN: one that a person uploads, or one of the bot's.
type Attachment struct {
	ID          ID
	Name        string
	Description string
	Data        []byte
	URL         string

	s *Server
}

// Upload puts a person's file on the CDN, to be given as a command's option.
func (s *Server) Upload(name string, data []byte) *Attachment {
	a := &Attachment{Name: name, Data: data}
	s.change(func() { s.store(a, s.newID()) })
	return a
}

// Expire makes the attachment's URL answer 404.
func (a *Attachment) Expire() { a.s.change(func() { a.s.expired[a.ID] = true }) }

func (s *Server) store(a *Attachment, channel ID) {
	a.ID, a.s = s.newID(), s
	issued, expires := strconv.FormatInt(time.Now().Unix(), 16), strconv.FormatInt(time.Now().Add(24*time.Hour).Unix(), 16)
	a.URL = fmt.Sprintf("%s/attachments/%s/%s/%s?ex=%s&is=%s&hm=%s&",
		s.URL, channel, a.ID, url.PathEscape(a.Name), expires, issued, s.signLink(a.ID, expires, issued))
	s.attachments[a.ID] = a
}

func (s *Server) signLink(id ID, expires, issued string) string {
	mac := hmac.New(sha256.New, s.key)
	mac.Write([]byte(id.String() + " " + expires + " " + issued))
	return hex.EncodeToString(mac.Sum(nil))
}

func (a *Attachment) wire() object {
	return object{
		"id": a.ID, "filename": a.Name, "description": orNull(a.Description), "size": len(a.Data),
		"content_type": http.DetectContentType(a.Data), "url": a.URL, "proxy_url": a.URL,
	}
}

func (s *Server) serveAttachment(w http.ResponseWriter, r *http.Request) {
	id, query := parseID(r.PathValue("id")), r.URL.Query()
	var a *Attachment
	s.change(func() {
		if !s.expired[id] && query.Get("hm") == s.signLink(id, query.Get("ex"), query.Get("is")) {
			a = s.attachments[id]
		}
	})
	if a == nil {
		http.Error(w, "This content is no longer available.", http.StatusNotFound)
		return
	}
	_, _ = w.Write(a.Data)
}

// serveEmoji draws every emoji that exists as an orange square, in PNG whatever the extension.
func (s *Server) serveEmoji(w http.ResponseWriter, r *http.Request) {
	name, _, _ := strings.Cut(r.PathValue("file"), ".")
	owner := read(s, func() *Guild {
		return first(s.guilds, func(g *Guild) bool {
			return first(g.emojis, func(e *Emoji) bool { return e.ID == parseID(name) }) != nil
		})
	})
	if owner == nil {
		http.NotFound(w, r)
		return
	}
	_ = png.Encode(w, image.NewPaletted(image.Rect(0, 0, 64, 64), color.Palette{color.RGBA{R: 255, G: 140, A: 255}}))
}
