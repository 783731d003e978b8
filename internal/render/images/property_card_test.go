package images_test

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/placar/placar/internal/platform/i18n"
	"github.com/placar/placar/internal/render/images"
	"github.com/placar/placar/internal/render/scenery"
	"github.com/placar/placar/internal/rules/propertycard"
)

// wordsOf reads a card, failing on anything that a strict policy would block.
func wordsOf(t *testing.T, card []byte) (words []string) {
	t.Helper()
	allowed := strings.Fields("svg title g rect circle ellipse path text tspan linearGradient stop")
	for decoder := xml.NewDecoder(bytes.NewReader(card)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return words
		}
		if err != nil {
			t.Fatal(err)
		}
		switch token := token.(type) {
		case xml.CharData:
			words = append(words, string(token))
		case xml.StartElement:
			blocked := func(a xml.Attr) bool {
				return a.Name.Local == "style" || a.Name.Local == "href" || strings.Contains(a.Value, "%!")
			}
			if !slices.Contains(allowed, token.Name.Local) || slices.ContainsFunc(token.Attr, blocked) {
				t.Errorf("the card holds %v", token)
			}
		}
	}
}

func TestEveryPropertyCardIsPlainSVGWithItsNameAndNumber(t *testing.T) {
	const longestLine = 12
	for _, l := range i18n.Languages() {
		for _, d := range propertycard.All() {
			words, name := wordsOf(t, images.PropertyCard(d, l)), l.Say(d.Name())
			first, second := words[1], words[2]
			if words[0] != name || first+" "+second != name || !slices.Contains(words, fmt.Sprint(d.Number)) {
				t.Errorf("%s says %q", name, words)
			}
			if max(utf8.RuneCountInString(first), utf8.RuneCountInString(second)) > longestLine {
				t.Errorf("%s may not fit its band", name)
			}
		}
	}
}

func TestEveryPropertyCardHasASceneOfItsOwn(t *testing.T) {
	seen := map[string]bool{scenery.Scene(0): true}
	for _, d := range propertycard.All() {
		scene := scenery.Scene(d.Number)
		if seen[scene] {
			t.Errorf("%s has none", d.Code)
		}
		seen[scene] = true
	}
}
