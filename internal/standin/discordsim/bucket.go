package discordsim

import (
	"net/http"
	"strconv"
	"time"
)

// allowance is a route's rate limit.
type allowance struct {
	bucket string
	calls  int
	per    time.Duration
}

// allowances are the figures that bots commonly see. Discord publishes none, so
// a client must go by the headers.
var allowances = map[Route]allowance{
	PostInChannel:    {"post", 5, 5 * time.Second},
	EditInChannel:    {"edit", 5, 5 * time.Second},
	DeleteInChannel:  {"delete", 5, time.Second},
	FollowUp:         {"token", 5, 2 * time.Second},
	GetByToken:       {"token", 5, 2 * time.Second},
	EditByToken:      {"token", 5, 2 * time.Second},
	DeleteByToken:    {"token", 5, 2 * time.Second},
	GetMember:        {"member", 5, time.Second},
	AddMemberRole:    {"member-role", 10, 10 * time.Second},
	RemoveMemberRole: {"member-role", 10, 10 * time.Second},
	CreateEmoji:      {"emoji", 5, time.Second},
	PutCommands:      {"commands", 2, time.Minute},
	PutGuildCommands: {"server-commands", 2, time.Minute},
}

// spend counts a call against its route's bucket, and reports on the bucket in
// the headers. It gives the wait if the bucket was already spent.
func (s *Sim) spend(c *call, header http.Header, now time.Time) (wait time.Duration) {
	allowed, limited := allowances[c.route]
	if !limited || !s.options.RateLimits {
		return 0
	}
	key := allowed.bucket + c.PathValue("channel_id") + c.PathValue("guild_id") + c.token()
	bucket := s.traffic.buckets[key]
	if bucket == nil {
		if s.traffic.buckets == nil {
			s.traffic.buckets = map[string]*window{}
		}
		bucket = &window{}
		s.traffic.buckets[key] = bucket
		if old, full := s.traffic.bucketKeys.add(key, s.options.History); full {
			delete(s.traffic.buckets, old)
		}
	}
	if !bucket.take(now, 1, allowed.calls, allowed.per) {
		wait = bucket.ends.Sub(now)
	}
	left := bucket.ends.Sub(now)
	header.Set("X-RateLimit-Bucket", allowed.bucket)
	header.Set("X-RateLimit-Limit", strconv.Itoa(allowed.calls))
	header.Set("X-RateLimit-Remaining", strconv.Itoa(allowed.calls-bucket.used))
	header.Set("X-RateLimit-Reset-After", secondsText(left))
	header.Set("X-RateLimit-Reset", secondsText(time.Duration(s.clock.now().Add(left).UnixNano())))
	return wait
}

// secondsText rounds up to the millisecond, so that whoever waits that long is not early.
func secondsText(d time.Duration) string {
	return strconv.FormatFloat((d + time.Millisecond - 1).Truncate(time.Millisecond).Seconds(), 'f', 3, 64)
}
