package layout

import (
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// An importOrder gives the level of each folder under internal. A package imports only lower ones, and its own folder.
type importOrder map[string]int

// readImportOrder reads the order from the page on which people read it.
func readImportOrder(t *testing.T) importOrder {
	t.Helper()
	page, err := os.ReadFile("../../docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	_, block, _ := strings.Cut(string(page), "```import-order\n")
	block, _, _ = strings.Cut(block, "```")
	order := importOrder{}
	for level, line := range strings.Split(block, "\n") {
		for folder := range strings.FieldsSeq(line) {
			order[folder] = -level
		}
	}
	return order
}

// find gives the listed folder that holds a file or a package, or none.
func (o importOrder) find(name string) (folder string, level int) {
	for folder = name; folder != "."; folder = path.Dir(folder) {
		if level, listed := o[folder]; listed {
			return folder, level
		}
	}
	return "", 0
}

var (
	handlers    = []string{"cli", "demo", "web", "api", "bot", "stripe", "httpserver", "render"}
	notFeatures = append([]string{"app", "rules", "platform", "schema"}, handlers...)
	ownImport   = regexp.MustCompile(`"github.com/placar/placar/internal/([\w/]+)"`)
)

func isFeature(folder string) bool { return !slices.Contains(notFeatures, folder) }

// What two areas of the website share belongs in web/components. Only package web, which lists the routes, knows them all.
func TestWebAreasImportNoOtherArea(t *testing.T) {
	shared := regexp.MustCompile(`^web/(components/\w+|request|static|urls)$`)
	eachSource(t, "web", func(file, source string) {
		if path.Dir(file) == "." {
			return
		}
		for _, match := range ownImport.FindAllStringSubmatch(source, -1) {
			if strings.HasPrefix(match[1], "web/") && !shared.MatchString(match[1]) {
				t.Errorf("web/%s imports the area %s", file, match[1])
			}
		}
	})
}

func TestPackagesImportOnlyDownward(t *testing.T) {
	order := readImportOrder(t)
	eachSource(t, ".", func(file, source string) {
		own, ownLevel := order.find(file)
		if own == "" {
			t.Errorf("%s has no place in the order of imports", file)
		}
		for _, match := range ownImport.FindAllStringSubmatch(source, -1) {
			if other, level := order.find(match[1]); other != own && level >= ownLevel {
				t.Errorf("%s imports %s, which is not below it", file, match[1])
			}
		}
	})
}
