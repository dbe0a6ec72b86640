package storage

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"math/bits"
)

// ranking is a table's places as a skip list with counts, so that a rank takes
// about a hundred steps at any size.
//
// Tier 0 holds every place. Each tier above holds a head, whose place is empty,
// and one in 32 of the tier below, picked by hash. Such a marker counts the
// places from itself up to the next marker of its tier.
type ranking struct {
	*txn
	table tableID
}

const topTier, tierBits = 3, 5

// height is the highest tier that holds the place.
func (p place) height() int {
	return min(topTier, bits.TrailingZeros32(crc32.Checksum(p, castagnoli))/tierBits)
}

type marker struct {
	place         place
	before, count int // the places before the marker, and from it on
}

// route holds the last marker of each tier that comes before some place, and how many places do.
type route struct {
	markers [topTier + 1]marker
	before  int
}

func (r ranking) key(tier int, p place) key {
	return append(append(append(make(key, 0, tableIDSize+1+len(p)), r.table...), byte(tier)), p...)
}

func parseRankKey(k key) (table tableID, tier int, p place) {
	return tableID(k[:tableIDSize]), int(k[tableIDSize]), place(k[tableIDSize+1:])
}

// descend finds the first place that is reached, given each one's number of places before it.
func (r ranking) descend(reached func(p place, before int) bool) (found route) {
	var last marker
	for tier := topTier; tier >= 0; tier-- {
		found.before, last.count = last.before, 0 // a head that counts nothing is not stored
		for k, value := range r.scanFrom(ranksBucket, r.key(tier, nil), r.key(tier, last.place)) {
			m := marker{place: place(k[tableIDSize+1:]), before: found.before, count: 1}
			if len(m.place) > 0 && reached(m.place, m.before) {
				break
			}
			if tier > 0 {
				m.count = int(number(value))
			}
			last, found.before = m, m.before+m.count
		}
		found.markers[tier] = last
	}
	return found
}

func (r ranking) routeTo(target place) route {
	return r.descend(func(p place, _ int) bool { return bytes.Compare(p, target) >= 0 })
}

func (r ranking) total() (total int) {
	for _, count := range r.scan(ranksBucket, r.key(topTier, nil)) {
		total += int(number(count))
	}
	return total
}

func (r ranking) page(offset, limit int) (places []place) {
	var start marker
	if offset > 0 {
		start = r.descend(func(_ place, before int) bool { return before > offset }).markers[0]
	}
	if start.before != offset {
		return nil
	}
	for k := range r.scanFrom(ranksBucket, r.key(0, nil), r.key(0, start.place)) {
		if len(places) >= limit {
			break
		}
		places = append(places, place(k[tableIDSize+1:]))
	}
	return places
}

// setCount drops a marker that counts nothing, which only a head can do.
func (r ranking) setCount(tier int, p place, count int) {
	if count <= 0 {
		r.delete(ranksBucket, r.key(tier, p))
		return
	}
	r.put(ranksBucket, r.key(tier, p), binary.BigEndian.AppendUint32(nil, uint32(count)))
}

// insert adds a place, and gives the number of places before it.
func (r ranking) insert(p place) (before int) {
	found, height := r.routeTo(p), p.height()
	r.put(ranksBucket, r.key(0, p), nil)
	for tier := 1; tier <= topTier; tier++ {
		m := found.markers[tier]
		kept := m.count + 1
		if tier <= height {
			kept = found.before - m.before
			r.setCount(tier, p, m.count+1-kept)
		}
		r.setCount(tier, m.place, kept)
	}
	return found.before
}

func (r ranking) remove(p place) {
	found, height := r.routeTo(p), p.height()
	r.delete(ranksBucket, r.key(0, p))
	for tier := 1; tier <= topTier; tier++ {
		m := found.markers[tier]
		if tier <= height {
			m.count += int(number(r.get(ranksBucket, r.key(tier, p))))
			r.delete(ranksBucket, r.key(tier, p))
		}
		r.setCount(tier, m.place, m.count-1)
	}
}
