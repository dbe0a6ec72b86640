package storage

import (
	"time"

	"github.com/minesweeper/minesweeper/engine/match"
)

var uptimeKey = key("uptime")

// Uptime says when the bot could be reached.
type Uptime struct {
	// Seen is the latest time at which it could, or zero.
	Seen    time.Time
	Outages match.Outages
}

func (u *Uptime) fields(c *codec) {
	c.timeOrZero(&u.Seen)
	list(c, (*[]match.Outage)(&u.Outages), func(o *match.Outage) {
		c.time(&o.From, u.Seen)
		c.time(&o.To, o.From)
	})
}

// Uptime is zero until one is stored, and if that is damaged.
func (s *Store) Uptime() (Uptime, error) {
	return read(s, func(t *txn) (Uptime, error) { return t.uptime(), nil })
}

func (t *txn) uptime() (u Uptime) {
	if t.load(uptimeBucket, uptimeKey, u.fields) != nil {
		return Uptime{}
	}
	return u
}

// PutUptime does not count among the store's Changes.
func (s *Store) PutUptime(u Uptime) error {
	return s.write(func(t *txn) error { return t.store(uptimeBucket, uptimeKey, u.fields) })
}
