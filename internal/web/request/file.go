package request

import (
	"net/http"
	"strconv"
	"strings"
)

// Unchanged marks the answer with a version, and answers "not modified" if the
// browser has that one. Only a public answer may be kept by a shared cache.
func (v *Visit) Unchanged(version string, public bool) bool {
	tag, audience := `"`+version+`"`, "private"
	if public {
		audience = "public"
	}
	v.Writer.Header().Set("ETag", tag)
	v.Writer.Header().Set("Cache-Control", audience+", no-cache")
	if !strings.Contains(v.Request.Header.Get("If-None-Match"), tag) {
		return false
	}
	v.Writer.WriteHeader(http.StatusNotModified)
	return true
}

// Send answers with a file.
func (v *Visit) Send(mediaType string, content []byte) error {
	v.Writer.Header().Set("Content-Type", mediaType)
	v.Writer.Header().Set("Content-Length", strconv.Itoa(len(content)))
	_, _ = v.Writer.Write(content) // this fails only when the visitor has left
	return nil
}
