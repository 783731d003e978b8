package i18n

import "strings"

// An OptionStyle writes an option as its reader would give it. A message that suggests an option has
// {{call .ShowOption `date_order` `dmy`}}. The value may be left out, or come in several parts.
type OptionStyle func(name string, value ...string) string

// AsFlag writes an option for the command line: --date-order dmy.
func AsFlag(name string, value ...string) string {
	flag := "--" + strings.ReplaceAll(name, "_", "-")
	switch joined := strings.Join(value, ""); {
	case joined == "":
		return flag
	case strings.ContainsAny(joined, " *?\"'`$&|;<>()[]{}\\"):
		return flag + " '" + strings.ReplaceAll(joined, "'", `'\''`) + "'"
	default:
		return flag + " " + joined
	}
}

// AsParameter writes an option for a query string: “date_order=dmy”.
func AsParameter(name string, value ...string) string {
	if len(value) == 0 {
		return "“" + name + "”"
	}
	return "“" + name + "=" + strings.Join(value, "") + "”"
}
