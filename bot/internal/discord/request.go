package discord

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"net/http"
	"path"
	"time"

	"github.com/bwmarrin/discordgo"
)

const mostTries = 5

// request is one call to Discord's REST API.
type request struct {
	// action names the call in errors, since its path may hold a token.
	action       string
	method, path string
	payload      any
	file         *File
	// secret is the interaction token in the path. Without one, the call is made
	// with the bot's token and counts toward the global limit.
	secret string
	// bucket is the rate limit that the call shares; empty for none.
	bucket string
	// callback calls are due within three seconds.
	callback bool
	// once marks a call that would take effect twice if it arrived twice.
	once bool
	// doneCode is the error code by which a retry learns that an earlier try worked.
	doneCode int
}

// outcome is what became of one try.
type outcome struct {
	body []byte
	err  error
	// transient failures are worth another try.
	transient bool
	// uncertain failures may have taken effect all the same.
	uncertain bool
}

// do makes the call, and gives the answer's body. The body is nil when the
// answer was lost and a retry found the work done.
func (c *Client) do(ctx context.Context, r request) ([]byte, error) {
	defer c.hangUpIfIdle()
	body, err := c.retry(ctx, r)
	switch {
	case err == nil:
		return body, nil
	case r.secret == "" && refusalOf(err).status == http.StatusUnauthorized:
		return nil, errTokenRefused
	}
	return nil, fmt.Errorf("%s: %w", r.action, err)
}

// outlast repeats a call that the bot cannot run without, for as long as its
// failure may pass.
func (c *Client) outlast(ctx context.Context, mayPass func(error) bool, call func() error) error {
	for failures := 1; ; failures++ {
		err := call()
		if err != nil && ctx.Err() != nil {
			return ctx.Err()
		}
		if err == nil || !mayPass(err) {
			return err
		}
		pause := max(refusalOf(err).retryAfter, backOff(c.timing.firstReconnect, c.timing.lastReconnect, failures))
		c.log.Warn("waiting for Discord", "error", err, "retry_in", pause.Round(time.Millisecond))
		if err := sleep(ctx, pause); err != nil {
			return err
		}
	}
}

func (c *Client) retry(ctx context.Context, r request) ([]byte, error) {
	contentType, body, err := r.encode()
	if err != nil {
		return nil, err
	}
	patience, window := c.timing.requestTry, c.timing.requestWindow
	if r.callback {
		patience, window = c.timing.callbackTry, c.timing.callbackWindow
	}
	if r.once {
		patience = window // giving up early gains nothing
	}
	lastStart := time.Now().Add(window)
	if deadline, ok := ctx.Deadline(); ok && deadline.Before(lastStart) {
		lastStart = deadline
	}
	for tries, uncertain := 1, false; ; tries++ {
		if err := c.limits.wait(ctx, r.bucket, r.secret == "", lastStart); err != nil {
			return nil, err
		}
		// Later tries get longer, so that a link that is merely slow still works.
		result := c.try(ctx, r, contentType, body, patience*time.Duration(tries))
		if uncertain && r.doneCode != 0 && refusalOf(result.err).code == r.doneCode {
			return nil, nil
		}
		uncertain = uncertain || result.uncertain
		if !result.transient || uncertain && r.once || tries == mostTries {
			return result.body, result.err
		}
		pause := max(refusalOf(result.err).retryAfter, backOff(c.timing.firstRetry, window, tries))
		if ctx.Err() != nil || time.Until(lastStart) < pause {
			return nil, result.err
		}
		c.log.Debug("retrying a request", "action", r.action, "in", pause, "error", result.err)
		if err := sleep(ctx, pause); err != nil {
			return nil, err
		}
	}
}

func (r request) encode() (contentType string, body []byte, err error) {
	switch {
	case r.file != nil:
		return discordgo.MultipartBodyWithJSON(r.payload, []*discordgo.File{{
			Name: r.file.Name, ContentType: imageTypes[path.Ext(r.file.Name)], Reader: bytes.NewReader(r.file.Data),
		}})
	case r.payload != nil:
		body, err = json.Marshal(r.payload)
	}
	return "application/json", body, err
}

var imageTypes = map[string]string{".png": "image/png", ".gif": "image/gif"}

func (c *Client) try(ctx context.Context, r request, contentType string, body []byte, patience time.Duration) outcome {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	session := c.asBot
	if r.secret != "" {
		session = c.anonymous
	}
	// discordgo's own limiter never frees a bucket and sleeps past deadlines, so
	// it gets one to throw away.
	bucket := discordgo.NewRatelimiter().LockBucket("")
	seen := &witness{next: c.transport}
	answer, err := session.RequestWithLockedBucket(r.method, c.base+r.path, contentType, body, bucket, 0,
		discordgo.WithContext(ctx), discordgo.WithClient(&http.Client{Transport: seen, CheckRedirect: stayPut}))
	c.limits.note(r.bucket, seen.header)
	switch {
	case err == nil:
		return outcome{body: answer}
	case seen.status < http.StatusMultipleChoices: // no answer, or half of one
		failure, ok := errors.AsType[*net.OpError](err)
		neverSent := ok && failure.Op == "dial"
		return outcome{err: redact(err, c.token, r.secret), transient: true, uncertain: !neverSent}
	}
	return c.refused(r, seen, answer)
}

func (c *Client) refused(r request, seen *witness, answer []byte) outcome {
	var said struct {
		Code       int             `json:"code"`
		Message    string          `json:"message"`
		Errors     json.RawMessage `json:"errors"`
		RetryAfter float64         `json:"retry_after"`
		Global     bool            `json:"global"`
	}
	_ = json.Unmarshal(answer, &said) // a proxy's error page leaves only the status
	failure := &refusal{status: seen.status, code: said.Code, detail: scrub(said.Message+" "+string(said.Errors), c.token, r.secret)}
	if seen.status == http.StatusTooManyRequests {
		failure.retryAfter = cmp.Or(seconds(said.RetryAfter), headerSeconds(seen.header, "Retry-After"))
		c.limits.hold(r.bucket, failure.retryAfter)
		if said.Global {
			c.limits.hold(globalBucket, failure.retryAfter)
		}
	}
	return outcome{err: failure, transient: isOutage(failure), uncertain: seen.status >= http.StatusInternalServerError}
}

// witness keeps the status and headers, which discordgo does not pass on.
type witness struct {
	next   http.RoundTripper
	status int
	header http.Header
}

func (w *witness) RoundTrip(r *http.Request) (*http.Response, error) {
	response, err := w.next.RoundTrip(r)
	if err == nil {
		w.status, w.header = response.StatusCode, response.Header
	}
	return response, err
}

// stayPut keeps tokens from following a redirect.
func stayPut(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }

// backOff doubles with each failure from the first on, less up to half at
// random, so that calls which failed together do not return together.
func backOff(first, most time.Duration, failures int) time.Duration {
	pause := min(first<<min(failures-1, 20), most)
	return pause - rand.N(pause/2+1)
}

func sleep(ctx context.Context, pause time.Duration) error {
	if pause > 0 {
		select {
		case <-ctx.Done():
		case <-time.After(pause):
		}
	}
	return ctx.Err()
}
