package layout

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// All pages share one stylesheet, so a rule for one area's id would also apply to another's of that name.
func TestAnIDThatIsStyledBelongsToOneArea(t *testing.T) {
	files, err := filepath.Glob("../../internal/web/static/styles/*.css")
	if err != nil || len(files) == 0 {
		t.Fatal("no styles: ", err)
	}
	var styles []byte
	for _, file := range files {
		content, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		styles = append(styles, content...)
	}
	areas := map[string][]string{}
	ids := regexp.MustCompile(` id=\\"([\w-]+)\\"`)
	eachSource(t, "web", func(file, source string) {
		for _, found := range ids.FindAllStringSubmatch(source, -1) {
			if name := found[1]; !slices.Contains(areas[name], path.Dir(file)) {
				areas[name] = append(areas[name], path.Dir(file))
			}
		}
	})
	if len(areas) == 0 {
		t.Fatal("no page has an id")
	}
	for name, in := range areas {
		if len(in) > 1 && regexp.MustCompile(`#`+name+`[^\w-]`).Match(styles) {
			t.Errorf("#%s is styled, and is in %s", name, strings.Join(in, " and "))
		}
	}
}
