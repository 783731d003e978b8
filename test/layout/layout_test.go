// Package layout holds the project's rules that a linter cannot state.
package layout

import (
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"
)

func eachSource(t *testing.T, folder string, visit func(path, source string)) {
	t.Helper()
	root := os.DirFS("../../internal/" + folder)
	err := fs.WalkDir(root, ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		source, err := fs.ReadFile(root, path)
		visit(path, string(source))
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestHandlersStartNoTransactions(t *testing.T) {
	forbidden := regexp.MustCompile(`\bdb\.(Read|Write|Do|Tx)\b`)
	for _, folder := range handlers {
		eachSource(t, folder, func(path, source string) {
			if use := forbidden.FindString(source); use != "" {
				t.Errorf("%s/%s uses %s", folder, path, use)
			}
		})
	}
}

func TestRulesHaveNoClockOrChanceOfTheirOwn(t *testing.T) {
	forbidden := regexp.MustCompile(`\btime\.(Now|Since|Until)\(|"math/rand`)
	eachSource(t, "rules", func(path, source string) {
		if use := forbidden.FindString(source); use != "" {
			t.Errorf("%s uses %s", path, use)
		}
	})
}

func TestBoardsAreAskedForTraitsAndNotNames(t *testing.T) {
	byName := regexp.MustCompile(`(?:==|!=|case) standing\.(?:Elo|League|Classic|Highscore|Time|Image)\b`)
	eachSource(t, ".", func(path, source string) {
		if use := byName.FindString(source); use != "" {
			t.Errorf("%s has %s", path, use)
		}
	})
}

func TestEveryFormThatPostsStartsWithOnce(t *testing.T) {
	root, forms := os.DirFS("../../internal"), 0
	post := regexp.MustCompile(`<form .*method="post".*>\s*(@(?:ui\.)?Once\(\))?`)
	err := fs.WalkDir(root, ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".templ") {
			return err
		}
		source, err := fs.ReadFile(root, path)
		for _, match := range post.FindAllSubmatch(source, -1) {
			if forms++; len(match[1]) == 0 {
				t.Errorf("%s: %s", path, match[0])
			}
		}
		return err
	})
	if err != nil || forms == 0 {
		t.Fatalf("%d forms: %v", forms, err)
	}
}
