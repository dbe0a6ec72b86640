package storage

import "bytes"

func (c *checker) ranks() error {
	var last tableID
	for k := range c.scan(ranksBucket, nil) {
		table, tier, p := parseRankKey(k)
		if !bytes.Equal(table, last) {
			c.Tables++
			c.tierCounts(ranking{c.txn, table})
			last = table
		}
		if tier > 0 {
			continue
		}
		c.Entries++
		if len(p) != placeSize || !c.has(entriesBucket, entryKey(table, p)) {
			c.fault("table %x ranks player %d, who has no such entry", table, p.player())
		}
	}
	return nil
}

// tierCounts works out each tier's markers from the places, and compares them with those stored.
func (c *checker) tierCounts(r ranking) {
	for tier := 1; tier <= topTier; tier++ {
		var current marker
		markers, right := 0, true
		finish := func() {
			if current.count > 0 {
				markers++
				right = right && number(r.get(ranksBucket, r.key(tier, current.place))) == uint64(current.count)
			}
		}
		for k := range r.scan(ranksBucket, r.key(0, nil)) {
			if _, _, p := parseRankKey(k); p.height() >= tier {
				finish()
				current = marker{place: p}
			}
			current.count++
		}
		finish()
		for range r.scan(ranksBucket, r.key(tier, nil)) {
			markers--
		}
		if !right || markers != 0 {
			c.fault("table %x has wrong counts in tier %d", r.table, tier)
		}
	}
}

func (c *checker) entries() error {
	var last key
	for k, record := range c.scan(entriesBucket, nil) {
		table, p := parseEntryKey(k)
		owner := k[:idSize+tableIDSize]
		if bytes.Equal(owner, last) || !bytes.Equal(k, entryKey(table, p)) || !c.has(ranksBucket, ranking{c.txn, table}.key(0, p)) {
			c.fault("player %d has a stray entry in table %x", number(k[:idSize]), table)
		}
		last = owner
		if table.has(struckTrait) != c.isStruck(table.guild(), p.player()) {
			c.fault("the entry of player %d in table %x disagrees with the list of strikes", p.player(), table)
		}
		if err := decode(k, record, new(win).fields); len(record) > 0 && err != nil {
			c.fault("entry of player %d in table %x: %w", p.player(), table, err)
		}
	}
	return nil
}

// lists checks the buckets that hold little but keys.
func (c *checker) lists() error {
	for _, list := range []struct {
		bucket  bucket
		keySize int
	}{{strikesBucket, 2 * idSize}, {forgettingBucket, idSize}, {commandGuildsBucket, idSize}} {
		for k := range c.scan(list.bucket, nil) {
			if len(k) != list.keySize {
				c.fault("bucket %q has the stray key %x", bucketNames[list.bucket], k)
			}
		}
	}
	return nil
}
