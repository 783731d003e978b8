package static

import (
	"fmt"
	"strings"
)

// The content policy allows no style attribute, so a colour that a member chose reaches the page as three
// classes. Each sets one of the CSS variables --red, --green and --blue.
var channels = [...]string{"red", "green", "blue"}

// ColorClasses gives the classes for a colour written as "#rrggbb", and none for anything else.
func ColorClasses(color string) string {
	if len(color) != len("#rrggbb") {
		return ""
	}
	var classes []string
	for i, channel := range channels {
		classes = append(classes, channel+"-"+color[1+2*i:3+2*i])
	}
	return strings.Join(classes, " ")
}

func appendColorRules(stylesheet []byte) []byte {
	for _, channel := range channels {
		for value := range 256 {
			stylesheet = fmt.Appendf(stylesheet, ".%s-%02x{--%[1]s:%[2]d}", channel, value)
		}
	}
	return stylesheet
}
