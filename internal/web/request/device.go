package request

import (
	"slices"
	"strings"
)

// device shortens a User-Agent to what its owner would recognise: "Firefox, Android".
func device(agent string) string {
	// Each names those after it too, so the order matters.
	browser := firstNamed(agent, "Edg", "Firefox", "Chrome", "Safari")
	system := firstNamed(agent, "Android", "iPhone", "iPad", "Windows", "Macintosh", "Linux")
	if browser == "" || system == "" {
		return agent
	}
	return strings.Replace(browser, "Edg", "Edge", 1) + ", " + system
}

func firstNamed(agent string, names ...string) string {
	if i := slices.IndexFunc(names, func(name string) bool { return strings.Contains(agent, name) }); i >= 0 {
		return names[i]
	}
	return ""
}
