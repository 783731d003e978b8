package notation

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/placar/placar/internal/platform/text"
)

// A DateOrder says how to read 01/02/2026. The empty one lets the file decide.
type DateOrder string

// The date orders.
const (
	DayFirst   DateOrder = "dmy"
	MonthFirst DateOrder = "mdy"
	YearFirst  DateOrder = "ymd" // of two digits, since one of four shows itself
)

// The years that a date may have.
const (
	FirstYear = 1000
	LastYear  = 9999
)

var (
	trailingClock = regexp.MustCompile(`^(.*?[\d?日일])(?:t|,? (?:at |as |um |[-–—@|] )?)(\d{1,2}(?::\d\d|h| ?[ap]\.?m).*)$`)
	// dateRemark is the name of a zone, or a weekday, in brackets. fileStamp is a time as a file's name has it.
	dateRemark = regexp.MustCompile(`([\d日일]) ?\([^()\d]+\)`)
	fileStamp  = regexp.MustCompile(`^([\d-]{8,10})_(\d\d)[-:]?(\d\d)[-:]?(\d\d)$`)
	zeroDate   = regexp.MustCompile(`^(?:\?{4}|0000[-./]00|0001-01-01|1899[-./]12[-./]30|30[./]12[./]1899|12/30/1899|` +
		`1970-01-01[T ]00:00:00|0?[01][./]0?[01][./]1900|1900-01-0[01]|(?i:unknown)$)`)
	// bareClock is a time of day with no colon, after a date.
	bareClock       = regexp.MustCompile(`^(\d{4}-\d\d-\d\d) (\d\d)(\d\d)$`)
	noonAndMidnight = strings.NewReplacer(" noon", " 12:00", " midnight", " 0:00")
	serialPattern   = regexp.MustCompile(`^-?\d{1,5}(?:[.,]\d+)?$`)
)

// A Moment is a date and time as written, which may not be a real one. Its year is zero if none was written.
type Moment struct {
	Year, Month, Day int
	Clock
	// swappable says that the day and the month may be the other way round.
	swappable bool
	// isShort says that it has three numbers of two digits, so that the year may be the first.
	isShort bool
}

// ParseMoment reads the day first where it could be either, and gives the zero Moment for what is no date.
func ParseMoment(cell string) Moment {
	if len(cell) == len(time.DateOnly) && cell[4] == '-' && cell[7] == '-' &&
		IsDigits(cell[:4]) && IsDigits(cell[5:7]) && IsDigits(cell[8:]) {
		return Moment{Year: atoi(cell[:4]), Month: atoi(cell[5:7]), Day: atoi(cell[8:])}
	}
	if IsDigits(cell) {
		switch len(cell) {
		case len("20260131"):
			return Moment{Year: atoi(cell[:4]), Month: atoi(cell[4:6]), Day: atoi(cell[6:])}
		case len("1767225600"):
			return momentOf(time.Unix(int64(atoi(cell)), 0).UTC(), time.UTC)
		case len("1767225600000"):
			return momentOf(time.UnixMilli(int64(atoi(cell))).UTC(), time.UTC)
		}
	}
	cell = strings.Trim(text.Plain(cell), "'") // as SQL has it, or a spreadsheet's cell that is kept as text
	cell = noonAndMidnight.Replace(bareClock.ReplaceAllString(cell, "$1 $2:$3"))
	if strings.ContainsAny(cell, "(_") {
		cell = fileStamp.ReplaceAllString(dateRemark.ReplaceAllString(cell, "$1"), "$1 $2:$3:$4")
	}
	parts := trailingClock.FindStringSubmatch(cell)
	if parts == nil {
		return parseDay(cell)
	}
	clock, ok := ParseClock(parts[2])
	if !ok {
		return Moment{}
	}
	m := parseDay(parts[1])
	m.Clock = clock
	return m
}

// ParseSerial is ParseMoment for a column of a spreadsheet's counts of days, in which 1997 is not a year.
func ParseSerial(cell string) Moment {
	if !serialPattern.MatchString(cell) {
		return ParseMoment(cell)
	}
	days, _ := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
	epoch := time.Date(1899, time.December, 30, 0, 0, 0, 0, time.UTC)
	return momentOf(time.Unix(epoch.Unix()+int64(math.Round(days*24*3600)), 0).UTC(), nil)
}

func momentOf(t time.Time, zone *time.Location) Moment {
	return Moment{Year: t.Year(), Month: int(t.Month()), Day: t.Day(), Clock: Clock{t.Hour(), t.Minute(), t.Second(), t.Nanosecond(), zone}}
}

// Exists reports whether the calendar has the day.
func (m Moment) Exists() bool {
	return m.Year >= FirstYear && m.Year <= LastYear && m.Month >= 1 && m.Month <= 12 &&
		time.Date(m.Year, time.Month(m.Month), m.Day, 0, 0, 0, 0, time.UTC).Day() == m.Day
}

// Under gives the moment as it is meant under an order.
func (m Moment) Under(order DateOrder) Moment {
	if m.swappable && order == MonthFirst {
		m.Month, m.Day = m.Day, m.Month
	}
	if m.isShort && order == YearFirst {
		m.Year, m.Day = fullYear(fmt.Sprintf("%02d", m.Day)), m.Year%100
	}
	return m
}

// Allows is false of the year first for a date such as 01/02/2026, whose day and month that leaves open.
func (m Moment) Allows(order DateOrder) bool { return order != YearFirst || !m.swappable || m.isShort }

// RoughDay counts days well enough to tell which of two dates is later, and by about how much.
func (m Moment) RoughDay() int { return (m.Year*12+m.Month)*31 + m.Day }

// In is the moment in a zone, unless it names its own.
func (m Moment) In(zone *time.Location) time.Time {
	t := time.Date(m.Year, time.Month(m.Month), m.Day, m.hour, m.minute, m.second, m.nanosecond, cmp.Or(m.zone, zone))
	if m.hour == 0 && t.Hour() == 23 { // clocks went forward at midnight
		t = t.Add(time.Hour)
	}
	return t.In(zone)
}

// IsMoment is true of a full date that could not be a mere number, or a time such as 10:05:20.
func IsMoment(cell string) bool {
	if len(cell) < len("1/1/26") || serialPattern.MatchString(cell) || IsDigits(cell) && len(cell) < len("1000000000") || IsClock(cell) {
		return false
	}
	m := ParseMoment(cell)
	return m.Exists() || m.Under(MonthFirst).Exists()
}

// IsDate is IsMoment, and true of 20260131 too.
func IsDate(cell string) bool {
	isCompact := len(cell) == len("20260131") && (cell[:2] == "19" || cell[:2] == "20") && IsDigits(cell)
	return IsMoment(cell) || isCompact && ParseMoment(cell).Exists()
}

// IsSerial is true of a spreadsheet's count of days that could not be a year.
func IsSerial(cell string) bool {
	return len(cell) >= 5 && IsDigits(cell[:5]) && serialPattern.MatchString(cell)
}

// LacksYear is true of "5 Jan".
func LacksYear(cell string) bool {
	m := ParseMoment(cell)
	return m.Year == 0 && m.Month > 0
}

// IsUnknownDate is true also of the "????.??.??" of PGN, and of what programs write for a date of zero.
func IsUnknownDate(cell string) bool {
	return IsAbsent(cell) || zeroDate.MatchString(cell)
}
