package bot

import "sync"

// recent is a map that forgets, so that it stays bounded: it keeps at least the
// last recentKeys keys that were used, and at most twice as many.
type recent[K comparable, V any] struct {
	mu         sync.Mutex
	newer, old map[K]V
}

const recentKeys = 16_384

// update changes the key's value, which starts as zero, and reports whether the key was there.
func (r *recent[K, V]) update(key K, change func(*V)) (found bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	value, found := r.newer[key]
	if !found {
		value, found = r.old[key]
		if r.newer == nil || len(r.newer) == recentKeys {
			r.old, r.newer = r.newer, map[K]V{}
		}
	}
	change(&value)
	r.newer[key] = value
	return found
}

// appendBounded keeps the latest items of a list.
func appendBounded[T any](list []T, item T, most int) []T {
	return append(list[max(0, len(list)-most+1):], item)
}
