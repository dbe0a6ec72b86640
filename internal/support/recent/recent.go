// Package recent has collections that forget their oldest entries, so that they stay bounded.
package recent

import "sync"

// Map keeps at least the last 16,384 keys that were used, and at most twice as
// many. It is safe for concurrent use, and the zero Map is empty.
type Map[K comparable, V any] struct {
	mu           sync.Mutex
	newer, older map[K]V
}

const generation = 16_384

// Update changes the key's value, which starts as zero, and reports whether the
// key was there. The whole map is locked while change runs.
func (m *Map[K, V]) Update(key K, change func(*V)) (found bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	value, found := m.newer[key]
	if !found {
		value, found = m.older[key]
		if m.newer == nil || len(m.newer) == generation {
			m.older, m.newer = m.newer, map[K]V{}
		}
	}
	change(&value)
	m.newer[key] = value
	return found
}

// Append adds an item to a list, and keeps the latest most.
func Append[T any](list []T, item T, most int) []T {
	return append(list[max(0, len(list)-most+1):], item)
}
