package discord

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"path"
	"time"

	"github.com/bwmarrin/discordgo"
)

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
	result := c.retry(ctx, r)
	switch {
	case result.err == nil:
		return result.body, nil
	case r.secret == "" && refusalOf(result.err).status == http.StatusUnauthorized:
		return nil, errTokenRefused
	case result.uncertain:
		result.err = uncertain{result.err}
	}
	return nil, fmt.Errorf("%s: %w", r.action, result.err)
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

// try makes one request, for which limits.begin has made room.
func (c *Client) try(ctx context.Context, r request, contentType string, body []byte) outcome {
	// What arrives at the window's end still has its way back to go.
	patience, window := c.timing.of(r)
	ctx, cancel := context.WithTimeout(ctx, 2*window+patience)
	defer cancel()
	session := c.asBot
	if r.secret != "" {
		session = c.anonymous
	}
	// discordgo's own limiter never frees a bucket and sleeps past deadlines, so
	// it gets one to throw away.
	bucket := discordgo.NewRatelimiter().LockBucket("")
	seen, sent := &responseRecorder{next: c.transport}, time.Now()
	answer, err := session.RequestWithLockedBucket(r.method, c.base+r.path, contentType, body, bucket, 0,
		discordgo.WithContext(ctx), discordgo.WithClient(&http.Client{Transport: seen, CheckRedirect: stayPut}))
	defer c.limits.end(r.bucket, seen.header)
	switch {
	case err == nil:
		// An error page may be a proxy's, with the proxy's clock.
		c.clock.learnFromAnswer(seen.header, time.Since(sent))
		return outcome{body: answer}
	case seen.status < http.StatusMultipleChoices: // no answer, or half of one
		failure, ok := errors.AsType[*net.OpError](err)
		neverSent := ok && failure.Op == "dial"
		return outcome{err: redact(err, c.token, r.secret), transient: true, uncertain: !neverSent}
	}
	return c.refused(r, seen, answer)
}

func (c *Client) refused(r request, seen *responseRecorder, answer []byte) outcome {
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
		c.limits.hold(r.bucket, said.Global, failure.retryAfter)
	}
	return outcome{err: failure, transient: isOutage(failure), uncertain: seen.status >= http.StatusInternalServerError}
}

// responseRecorder keeps the status and headers, which discordgo does not pass on.
type responseRecorder struct {
	next   http.RoundTripper
	status int
	header http.Header
}

func (w *responseRecorder) RoundTrip(r *http.Request) (*http.Response, error) {
	response, err := w.next.RoundTrip(r)
	if err == nil {
		w.status, w.header = response.StatusCode, response.Header
	}
	return response, err
}

// stayPut keeps tokens from following a redirect.
func stayPut(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
