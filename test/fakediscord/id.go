package fakediscord

import (
	"bytes"
	"strconv"
	"time"
)

const epochMS = 1420070400000

// ID is a snowflake. It is written as a string, and read from a string or a number.
type ID uint64

func (id ID) String() string { return strconv.FormatUint(uint64(id), 10) }

// MarshalText writes the ID in decimal.
func (id ID) MarshalText() ([]byte, error) { return []byte(id.String()), nil }

// UnmarshalJSON reads a decimal ID, quoted or not.
func (id *ID) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		return nil
	}
	n, err := strconv.ParseUint(string(bytes.Trim(data, `"`)), 10, 64)
	*id = ID(n)
	return err
}

func (id ID) time() time.Time { return time.UnixMilli(int64(id>>22) + epochMS).UTC() }

// parseID gives 0, which names nothing, for text that is no ID.
func parseID(text string) ID {
	n, _ := strconv.ParseUint(text, 10, 64)
	return ID(n)
}

func (s *Server) idAt(at time.Time) ID {
	s.serial++
	return ID(at.UnixMilli()-epochMS)<<22 | s.serial
}

func (s *Server) newID() ID { return s.idAt(time.Now()) }
