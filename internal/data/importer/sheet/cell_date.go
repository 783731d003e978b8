package sheet

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/placar/placar/internal/platform/text"
)

var (
	trailingClock = regexp.MustCompile(`^(.*?[\d?])(?:t|,? (?:at |as |um |[-–—@|] )?)(\d{1,2}(?::\d\d|h| ?[ap]\.?m).*)$`)
	// zoneName follows the offset in a date that JavaScript wrote, and fileStamp is a time as a file's name has it.
	zoneName      = regexp.MustCompile(`(\d) \([^()\d]+\)$`)
	fileStamp     = regexp.MustCompile(`^([\d-]{8,10})_(\d\d)[-:]?(\d\d)[-:]?(\d\d)$`)
	serialPattern = regexp.MustCompile(`^-?\d{1,5}(?:[.,]\d+)?$`)
	ordinal       = regexp.MustCompile(`^(\d{1,2})(?:st|nd|rd|th|o)$`)
	weekday       = whole(`(?:mon|tue|wed|thu|fri|sat|sun|seg|ter|qua|qui|sex|sab|dom|lun|mie|jue|vie|die|mit|don|fre|sam|` +
		`son)[a-z]*|martes|feira`)

	// Any start of a month's name, from three letters, stands for it.
	monthNames = [12][]string{
		{"january", "janeiro", "enero", "januar"}, {"february", "fevereiro", "febrero", "februar"},
		{"march", "marco", "marzo", "maerz", "mrz"}, {"april", "abril"},
		{"may", "maio", "mayo"}, {"june", "junho", "junio"},
		{"july", "julho", "julio"}, {"august", "agosto"},
		{"september", "setembro", "septiembre"}, {"october", "outubro", "octubre", "oktober"},
		{"november", "novembro", "noviembre"}, {"december", "dezembro", "diciembre", "dezember"},
	}
)

// The years that a date may have.
const firstYear, lastYear = 1000, 9999

// leapYear stands in for a year that is not written, since it has every day.
const leapYear = 2024

// A moment is a date and time as written, which may not yet be a real one.
type moment struct {
	year, month, day int
	swappable        bool // the day and month may be the other way round
	clock
}

func (m moment) exists() bool {
	return m.year >= firstYear && m.year <= lastYear && m.month >= 1 && m.month <= 12 &&
		time.Date(m.year, time.Month(m.month), m.day, 0, 0, 0, 0, time.UTC).Day() == m.day
}

// roughDay counts days well enough to tell which of two dates is later, and by about how much.
func (m moment) roughDay(monthFirst bool) int {
	if monthFirst && m.swappable {
		m = m.swapped()
	}
	return (m.year*12+m.month)*31 + m.day
}

func (m moment) swapped() moment {
	m.month, m.day = m.day, m.month
	return m
}

// in is the moment in zone, unless it names its own.
func (m moment) in(zone *time.Location) time.Time {
	t := time.Date(m.year, time.Month(m.month), m.day, m.hour, m.minute, m.second, m.nanosecond, cmp.Or(m.zone, zone))
	if m.hour == 0 && t.Hour() == 23 { // clocks went forward at midnight
		t = t.Add(time.Hour)
	}
	return t.In(zone)
}

func (found conventions) parseDate(cell string) (moment, bool) {
	m := parseMoment(cell, found.serialDates)
	if m.year == 0 {
		m.year = found.year
	}
	if m.swappable && found.dateOrder == MonthFirst {
		m = m.swapped()
	}
	return m, m.exists()
}

// isMoment is true of a full date that could not be a mere number, or a time such as 10:05:20.
func isMoment(cell string) bool {
	if len(cell) < len("1/1/26") || serialPattern.MatchString(cell) || isDigits(cell) && len(cell) < len("1000000000") || isClock(cell) {
		return false
	}
	m := parseMoment(cell, false)
	return m.exists() || m.swappable && m.swapped().exists()
}

func lacksYear(cell string) bool {
	m := parseMoment(cell, false)
	return m.year == 0 && m.month > 0
}

func isUnknownDate(cell string) bool { return isAbsent(cell) || strings.HasPrefix(cell, "????") }

// parseMoment reads the day first where it could be either, and gives the zero
// moment for what is no date. With serial, 1997 counts days and is not a year.
func parseMoment(cell string, serial bool) moment {
	if len(cell) == len(time.DateOnly) && cell[4] == '-' && cell[7] == '-' &&
		isDigits(cell[:4]) && isDigits(cell[5:7]) && isDigits(cell[8:]) {
		return moment{year: atoi(cell[:4]), month: atoi(cell[5:7]), day: atoi(cell[8:])}
	}
	switch digits := isDigits(cell); {
	case serial && serialPattern.MatchString(cell):
		return fromSerial(cell)
	case digits && len(cell) == len("20260131"):
		return moment{year: atoi(cell[:4]), month: atoi(cell[4:6]), day: atoi(cell[6:])}
	case digits && len(cell) == len("1767225600"):
		return momentOf(time.Unix(int64(atoi(cell)), 0).UTC(), time.UTC)
	case digits && len(cell) == len("1767225600000"):
		return momentOf(time.UnixMilli(int64(atoi(cell))).UTC(), time.UTC)
	}
	cell = text.Plain(cell)
	if strings.ContainsAny(cell, "(_") {
		cell = fileStamp.ReplaceAllString(zoneName.ReplaceAllString(cell, "$1"), "$1 $2:$3:$4")
	}
	parts := trailingClock.FindStringSubmatch(cell)
	if parts == nil {
		return parseDay(cell)
	}
	c, ok := parseClock(parts[2])
	if !ok {
		return moment{}
	}
	m := parseDay(parts[1])
	m.clock = c
	return m
}

// isSerial is true of a spreadsheet's count of days that could not be a year.
func isSerial(cell string) bool {
	return len(cell) >= 5 && isDigits(cell[:5]) && serialPattern.MatchString(cell)
}

func fromSerial(cell string) moment {
	days, _ := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
	epoch := time.Date(1899, time.December, 30, 0, 0, 0, 0, time.UTC)
	return momentOf(time.Unix(epoch.Unix()+int64(math.Round(days*24*3600)), 0).UTC(), nil)
}

func momentOf(t time.Time, zone *time.Location) moment {
	return moment{
		year: t.Year(), month: int(t.Month()), day: t.Day(), clock: clock{t.Hour(), t.Minute(), t.Second(), t.Nanosecond(), zone},
	}
}

// parseDay takes an unknown month or day as the first, and leaves a missing year at zero.
func parseDay(cell string) moment {
	numbers, month, ok := dateParts(cell)
	yearFirst := len(numbers) > 0 && len(numbers[0]) == 4
	switch {
	case !ok || len(numbers) > 3 || month > 0 && len(numbers) > 2:
	case yearFirst && month > 0:
		return moment{year: atoi(numbers[0]), month: month, day: atoi(append(numbers, "1")[1])}
	case yearFirst:
		numbers = append(numbers, "1", "1")
		return moment{year: atoi(numbers[0]), month: atoi(numbers[1]), day: atoi(numbers[2])}
	case month > 0 && len(numbers) == 2:
		return moment{year: fullYear(numbers[1]), month: month, day: atoi(numbers[0])}
	case month > 0 && len(numbers) == 1:
		return moment{month: month, day: atoi(numbers[0])}
	case len(numbers) == 3, len(numbers) == 2 && isDayOfMonth(numbers[1]):
		return moment{year: fullYear(append(numbers, "")[2]), month: atoi(numbers[1]), day: atoi(numbers[0]), swappable: true}
	}
	return moment{}
}

// dateParts finds a date's numbers, and its month if that is spelled out.
func dateParts(cell string) (numbers []string, month int, ok bool) {
	between := func(r rune) bool { return r != '?' && !unicode.IsLetter(r) && !isDigit(r) }
	for word := range strings.FieldsFuncSeq(cell, between) {
		switch {
		case isDigits(word):
			numbers = append(numbers, word)
		case word == "??":
			numbers = append(numbers, "1")
		case monthNamed(word) > 0:
			month = monthNamed(word)
		case ordinal.MatchString(word):
			numbers = append(numbers, strings.TrimRightFunc(word, unicode.IsLetter))
		case word != "de" && word != "del" && word != "of" && !weekday.MatchString(word):
			return nil, 0, false
		}
	}
	return numbers, month, true
}

func monthNamed(word string) int {
	starts := func(name string) bool { return len(word) >= 3 && strings.HasPrefix(name, word) }
	return 1 + slices.IndexFunc(monthNames[:], func(names []string) bool { return slices.ContainsFunc(names, starts) })
}

// fullYear reads two digits as package time does: from 1969 to 2068.
func fullYear(digits string) int {
	switch year := atoi(digits); {
	case len(digits) != 2:
		return year
	case year < 69:
		return 2000 + year
	default:
		return 1900 + year
	}
}

func isDayOfMonth(cell string) bool { return len(cell) <= len("31") && isDigits(cell) }

// date is a record's date as one cell, though it may have columns for its parts.
func (r record) date(c *columns) (date string) {
	for _, column := range c[dateField] {
		if isAbsent(r.cell(column)) {
			return ""
		}
		if date != "" {
			date += " "
		}
		date += r.cell(column)
	}
	return date
}
