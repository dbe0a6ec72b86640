package discordsim

import (
	"strconv"
	"time"
)

// ID is a snowflake. Zero stands for none.
type ID uint64

const (
	epochMillis = 1420070400000
	timeShift   = 22
)

// Time is when the ID was made, by the sim's clock.
func (id ID) Time() time.Time { return time.UnixMilli(int64(id>>timeShift) + epochMillis).UTC() }

func (id ID) String() string { return strconv.FormatUint(uint64(id), 10) }

// MarshalText writes the ID in a string, as Discord does.
func (id ID) MarshalText() ([]byte, error) { return strconv.AppendUint(nil, uint64(id), 10), nil }

// UnmarshalText is the inverse of MarshalText.
func (id *ID) UnmarshalText(text []byte) error {
	n, err := strconv.ParseUint(string(text), 10, 64)
	*id = ID(n)
	return err
}

// parseID gives zero for anything but a snowflake.
func parseID(text string) ID {
	var id ID
	if id.UnmarshalText([]byte(text)) != nil {
		return 0
	}
	return id
}

type clock struct {
	stillAt time.Time
	skipped time.Duration
	lastID  ID
}

func (c *clock) now() time.Time {
	if c.stillAt.IsZero() {
		return c.running()
	}
	return c.stillAt.Add(c.skipped)
}

// running is the time that deadlines go by. It never stands still.
func (c *clock) running() time.Time { return time.Now().Add(c.skipped) }

func (c *clock) newID() ID {
	c.lastID = max(c.lastID+1, ID(c.now().UnixMilli()-epochMillis)<<timeShift)
	return c.lastID
}

// lastingID names something that a database may refer to.
func (s *Sim) lastingID() ID {
	const firstMillis = 253_000_000_000
	if !s.options.FixedIDs {
		return s.clock.newID()
	}
	s.fixedIDs++
	return (firstMillis + ID(s.fixedIDs)) << timeShift
}

// Now is the time that new snowflakes carry.
func (s *Sim) Now() time.Time {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.clock.now().UTC()
}

// Advance jumps the clock forward. Snowflakes, token lives, rate limits and the
// three-second deadline all follow, so wait for answers before a long jump.
func (s *Sim) Advance(d time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.clock.skipped += max(d, 0)
}

// window is an allowance that starts afresh once its time is up.
type window struct {
	used int
	ends time.Time
}

func (w *window) renew(now time.Time, length time.Duration) {
	if !now.Before(w.ends) {
		*w = window{ends: now.Add(length)}
	}
}

// take uses n of the allowance, if that many are left.
func (w *window) take(now time.Time, n, limit int, length time.Duration) bool {
	w.renew(now, length)
	if w.used+n > limit {
		return false
	}
	w.used += n
	return true
}
