package match

import "time"

// Outage is a time in which the bot could not be reached. It counts against no player's limit.
type Outage struct{ From, To time.Time }

// Outages are in order, and do not overlap.
type Outages []Outage

// Deadline gives the moment at which the bot has been reachable for limit since a start.
func (outages Outages) Deadline(since time.Time, limit time.Duration) time.Time {
	due := since.Add(limit)
	for _, o := range outages {
		if o.From.Before(due) && o.To.After(since) {
			due = due.Add(min(o.To.Sub(o.From), o.To.Sub(since)))
		}
	}
	return due
}

// between gives how much of a span of time the outages took.
func (outages Outages) between(from, to time.Time) (lost time.Duration) {
	for _, o := range outages {
		lost += max(0, min(o.To.Sub(o.From), o.To.Sub(from), to.Sub(o.From), to.Sub(from)))
	}
	return lost
}
