package discordsim

import "slices"

// recent keeps the newest values of an endless series.
type recent[T any] struct {
	values []T
	oldest int
}

// add gives back the value that had to make room, if any.
func (r *recent[T]) add(value T, limit int) (evicted T, full bool) {
	if len(r.values) < limit {
		r.values = append(r.values, value)
		return evicted, false
	}
	evicted, r.values[r.oldest] = r.values[r.oldest], value
	r.oldest = (r.oldest + 1) % len(r.values)
	return evicted, true
}

// all gives a copy, oldest first.
func (r *recent[T]) all() []T { return slices.Concat(r.values[r.oldest:], r.values[:r.oldest]) }
