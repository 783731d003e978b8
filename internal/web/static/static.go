// Package static serves what is compiled in: everything in files/, the display
// font, and one stylesheet made of styles/ in the order of their names.
package static

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"sync"
	"time"

	"eliasnaur.com/font/roboto/robotocondensedbolditalic"

	"github.com/placar/placar/internal/web/request"
)

//go:embed files styles
var sources embed.FS

const (
	prefix = "/static/"
	font   = "display.ttf"
)

type asset struct {
	plain   []byte
	gzipped func() []byte
	hash    string
}

func newAsset(content []byte) asset {
	sum := sha256.Sum256(content)
	return asset{content, sync.OnceValue(func() []byte { return compress(content) }), hex.EncodeToString(sum[:6])}
}

func (a asset) path(name string) string { return prefix + name + "?v=" + a.hash }

// Neither reading what is embedded nor writing to memory can fail.
var assets = sync.OnceValue(func() map[string]asset {
	all := map[string]asset{font: newAsset(robotocondensedbolditalic.TTF)}
	var stylesheet []byte
	names, _ := fs.Glob(sources, "*/*")
	for _, name := range names {
		content, _ := sources.ReadFile(name)
		if path.Dir(name) == "styles" {
			stylesheet = append(stylesheet, content...)
		} else {
			all[path.Base(name)] = newAsset(content)
		}
	}
	stylesheet = appendColorRules(stylesheet)
	all["site.css"] = newAsset(bytes.ReplaceAll(stylesheet, []byte(prefix+font), []byte(all[font].path(font))))
	return all
})

func compress(content []byte) []byte {
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, _ = packer.Write(content)
	_ = packer.Close()
	return packed.Bytes()
}

// Path is the address of a file, which changes whenever the file does.
func Path(name string) string { return assets()[name].path(name) }

// Routes lists the package's routes.
func Routes() []request.Route { return []request.Route{request.File(prefix+"{file}", serve)} }

func serve(v *request.Visit) error {
	name := v.Request.PathValue("file")
	a, found := assets()[name]
	if !found {
		return request.ErrNoPage
	}
	header, content := v.Writer.Header(), a.plain
	header.Set("Content-Type", mediaType(name))
	header.Set("Vary", "Accept-Encoding")
	header.Set("ETag", `W/"`+a.hash+`"`)
	header.Set("Cache-Control", "public, no-cache")
	if v.Query().Get("v") == a.hash {
		header.Set("Cache-Control", "public, max-age=31536000, immutable")
	}
	if strings.Contains(v.Request.Header.Get("Accept-Encoding"), "gzip") {
		header.Set("Content-Encoding", "gzip")
		content = a.gzipped()
	}
	http.ServeContent(v.Writer, v.Request, "", time.Time{}, bytes.NewReader(content))
	return nil
}

// mediaType does not ask the host, some of which call a script plain text.
func mediaType(name string) string {
	return map[string]string{
		".css": "text/css; charset=utf-8",
		".js":  "text/javascript; charset=utf-8",
		".svg": "image/svg+xml",
		".ttf": "font/ttf",
	}[path.Ext(name)]
}
