package discordsim

import (
	"cmp"
	"math"
	"net/http"
	"strconv"
	"strings"
	"sync/atomic"
	"time"
)

const globalRequestsPerSecond = 50

// Request describes a REST call.
type Request struct {
	Route Route
	// Interaction is the one whose token the request bears.
	Interaction ID
	// Status is the answer's. It is zero before there is one, or if none was sent.
	Status int
	// At is when it arrived, in real time.
	At time.Time
}

// Fault is what goes wrong with one request. The zero Fault is nothing.
type Fault struct {
	// Travel passes before the request arrives. If the bot gives it up meanwhile, it never does.
	Travel time.Duration
	// Delay passes before the request takes effect, whether or not the bot waits.
	Delay time.Duration
	// Return passes before the answer reaches the bot.
	Return time.Duration
	// Reject refuses the request with this code, such as BlockedByAutoMod. With
	// Counts, a refused callback is the interaction's answer even so.
	Reject Code
	Counts bool
	// Spends ends the token of a refused callback too, as a refused launch may.
	Spends bool
	// Status replaces the answer: 429, or a 5xx with a body that is not JSON.
	Status int
	// RetryAfter and Global describe a 429. The default wait is 50 ms.
	RetryAfter time.Duration
	Global     bool
	// Hang never answers, and Drop cuts the connection.
	Hang, Drop bool
	// Applied lets a failed request take effect even so.
	Applied bool
}

func (f Fault) fails() bool { return f.Status != 0 || f.Hang || f.Drop }

func (f Fault) rejection() *refusal {
	return refuse(f.Reject, "the content was rejected").excusedIf(true)
}

type traffic struct {
	inFlight   atomic.Int64
	intercept  func(Request) Fault
	queued     map[Route][]Fault
	global     window
	buckets    map[string]*window
	bucketKeys recent[string]
	// barred holds, by method and path, when a token route that met a 429 may be tried again.
	barred map[string]time.Time
}

// Intercept asks choose about every request from now on; nil stops that. Calls
// never overlap, and must not use the sim.
func (s *Sim) Intercept(choose func(Request) Fault) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.traffic.intercept = choose
}

// FailNext gives the next requests on a route these faults, one each.
func (s *Sim) FailNext(route Route, faults ...Fault) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.traffic.queued == nil {
		s.traffic.queued = map[Route][]Fault{}
	}
	s.traffic.queued[route] = append(s.traffic.queued[route], faults...)
}

// ExpireTokens ends every interaction token so far without moving the clock. The
// bot cannot know, so the refusals that it then meets are not violations.
func (s *Sim) ExpireTokens() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, e := range s.started.values {
		e.expired, e.excused = true, true
	}
}

// Requests lists the finished requests, oldest first.
func (s *Sim) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.requests.all()
}

// admit finds the request's exchange, and decides what goes wrong with it.
func (s *Sim) admit(c *call, header http.Header) Fault {
	s.mu.Lock()
	defer s.mu.Unlock()
	c.request = Request{Route: c.route, At: time.Now()}
	if e := s.exchanges[tokenID(c.token())]; e != nil && e.token == c.token() {
		c.exchange, c.request.Interaction = e, e.ID
		e.requests++
	}
	now := s.clock.running()
	if until, barred := s.traffic.barred[c.key()]; barred {
		delete(s.traffic.barred, c.key())
		if now.Before(until) {
			s.violate(BadManners, string(c.route), "tried again %v before the 429's retry_after", until.Sub(now))
		}
	}
	var fault Fault
	if queue := s.traffic.queued[c.route]; len(queue) > 0 {
		fault, s.traffic.queued[c.route] = queue[0], queue[1:]
	} else if s.traffic.intercept != nil {
		fault = s.traffic.intercept(c.request)
	}
	if (!s.options.Light || s.options.RateLimits) && c.route.asBot() && !s.traffic.global.take(now, 1, globalRequestsPerSecond, time.Second) {
		fault = Fault{Status: http.StatusTooManyRequests, RetryAfter: s.traffic.global.ends.Sub(now), Global: true}
	} else if wait := s.spend(c, header, now); wait > 0 {
		fault = Fault{Status: http.StatusTooManyRequests, RetryAfter: wait}
	}
	if (fault.fails() || fault.Travel+fault.Return > 0 || fault.Reject != 0) && c.exchange != nil {
		c.exchange.excused = true
	}
	return fault
}

func (c *call) token() string { return c.PathValue("interaction_token") + c.PathValue("webhook_token") }

func (c *call) key() string { return c.Method + c.URL.Path }

// pause is false if the sim or the abandoned channel, which may be nil, closed meanwhile.
func (s *Sim) pause(d time.Duration, abandoned <-chan struct{}) bool {
	if d <= 0 {
		return true
	}
	select {
	case <-time.After(d):
		return true
	case <-abandoned:
		return false
	case <-s.closing:
		return false
	}
}

// fail answers as the fault says, and gives the status that it sent.
func (s *Sim) fail(w http.ResponseWriter, c *call, fault Fault) int {
	switch {
	case fault.Hang:
		select {
		case <-c.Context().Done():
		case <-s.closing:
		}
	case fault.Drop:
		if connection, _, err := http.NewResponseController(w).Hijack(); err == nil {
			connection.Close()
		}
	case fault.Status == http.StatusTooManyRequests:
		s.slowDown(w, c, cmp.Or(fault.RetryAfter, 50*time.Millisecond), fault.Global)
	default:
		http.Error(w, strings.ToLower(http.StatusText(fault.Status)), fault.Status)
	}
	return fault.Status
}

func (s *Sim) slowDown(w http.ResponseWriter, c *call, wait time.Duration, global bool) {
	if c.route.byToken() { // Other paths are shared, so an early request may be no retry.
		s.mu.Lock()
		if s.traffic.barred == nil || len(s.traffic.barred) > s.options.History {
			s.traffic.barred = map[string]time.Time{}
		}
		s.traffic.barred[c.key()] = s.clock.running().Add(wait - time.Millisecond)
		s.mu.Unlock()
	}
	seconds := math.Ceil(wait.Seconds()*1000) / 1000
	header := w.Header()
	header.Set("Retry-After", strconv.Itoa(int(math.Ceil(seconds))))
	if global {
		header.Set("X-RateLimit-Scope", "global")
		header.Set("X-RateLimit-Global", "true")
	} else {
		header.Set("X-RateLimit-Scope", "user")
		header.Set("X-RateLimit-Remaining", "0")
		header.Set("X-RateLimit-Reset-After", secondsText(wait))
	}
	writeJSON(w, http.StatusTooManyRequests, mustJSON(struct {
		Message    string  `json:"message"`
		RetryAfter float64 `json:"retry_after"`
		Global     bool    `json:"global"`
	}{"You are being rate limited.", seconds, global}))
}

// conclude logs the request and wakes those who wait on it.
func (s *Sim) conclude(c *call, status int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	c.request.Status = status
	s.requests.add(c.request, s.options.History)
	if c.answers {
		c.exchange.answered.open()
	}
	if c.finishes {
		c.exchange.finish()
	}
	s.notify()
}
