package draw

import (
	"io"
	"log"
	"os"
	"sync"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/fontscan"
)

// maxSystemFonts bounds the memory that names in rare scripts can take.
const maxSystemFonts = 16

// systemFonts are the last resort, so any failure only means fewer of them.
type systemFonts struct {
	index  func() []fontscan.Footprint
	loaded map[fontscan.Location]*font.Face // nil for one that cannot be read
}

func newSystemFonts() systemFonts {
	return systemFonts{
		index: sync.OnceValue(func() []fontscan.Footprint {
			index, _ := fontscan.SystemFonts(log.New(io.Discard, "", 0), "")
			return index
		}),
		loaded: map[fontscan.Location]*font.Face{},
	}
}

func (s *systemFonts) find(r rune) *font.Face {
	for _, installed := range s.index() {
		if installed.Aspect.Style == font.StyleItalic || !installed.Runes.Contains(r) {
			continue
		}
		face, tried := s.loaded[installed.Location]
		if !tried && len(s.loaded) < maxSystemFonts {
			face = readFace(installed.Location)
			s.loaded[installed.Location] = face
		}
		if face != nil {
			return face
		}
	}
	return nil
}

func readFace(location fontscan.Location) *font.Face {
	file, err := os.Open(location.File)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	collection, err := opentype.NewLoaders(file)
	if err != nil || int(location.Index) >= len(collection) {
		return nil
	}
	parsed, err := font.NewFont(collection[location.Index])
	if err != nil {
		return nil
	}
	return font.NewFace(parsed)
}
