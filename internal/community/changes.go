package community

import (
	"reflect"

	"github.com/placar/placar/internal/platform/i18n"
)

// A Change is one setting's, as the log keeps it. It is stored as JSON.
type Change struct {
	// Setting has its text under "log.setting.<setting>" in the catalogue.
	Setting string       `json:"setting"`
	Old     i18n.Message `json:"old"`
	New     i18n.Message `json:"new"`
}

// Message describes the change.
func (c Change) Message() i18n.Message {
	return i18n.M("log.change").Nest("Setting", i18n.M("log.setting."+c.Setting)).Nest("Old", c.Old).Nest("New", c.New)
}

// Changes are those of one event.
type Changes []Change

// Add notes a setting, if its values differ.
func (c *Changes) Add(setting string, before, after i18n.Message) {
	if !reflect.DeepEqual(before, after) {
		*c = append(*c, Change{setting, before, after})
	}
}

// NoValue is that of a setting that is not set.
func NoValue() i18n.Message { return i18n.M("log.value.none") }

// TextValue is that of a setting of text.
func TextValue(text string) i18n.Message {
	if text == "" {
		return NoValue()
	}
	return i18n.M("log.value.text").With("Text", text)
}

// NumberValue is that of a whole number.
func NumberValue[N ~int | ~int64](number N) i18n.Message {
	return i18n.M("log.value.number").Int("Number", int(number))
}

// OptionalValue is NumberValue where zero means none.
func OptionalValue[N ~int | ~int64](number N) i18n.Message {
	if number == 0 {
		return NoValue()
	}
	return NumberValue(number)
}

// SwitchValue is that of a setting that is on or off.
func SwitchValue(on bool) i18n.Message {
	if on {
		return i18n.M("log.value.on")
	}
	return i18n.M("log.value.off")
}
