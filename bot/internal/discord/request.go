package discord

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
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
	var header http.Header
	defer func() { c.limits.end(r.bucket, header) }()
	sent := time.Now()
	response, err := c.send(ctx, r, contentType, body)
	if err != nil {
		return c.unanswered(r, err)
	}
	defer response.Body.Close()
	header = response.Header
	answer, err := io.ReadAll(response.Body)
	if response.StatusCode >= http.StatusMultipleChoices {
		return c.refused(r, response, answer)
	} else if err != nil {
		return c.unanswered(r, err)
	}
	// An error page may be a proxy's, so only a success tells Discord's time.
	c.clock.learnFromAnswer(header, time.Since(sent))
	return outcome{body: answer}
}

// send bypasses discordgo's client, whose limiter never frees a bucket and sleeps past deadlines.
func (c *Client) send(ctx context.Context, r request, contentType string, body []byte) (*http.Response, error) {
	call, err := http.NewRequestWithContext(ctx, r.method, c.base+r.path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	call.Header.Set("User-Agent", userAgent)
	if body != nil {
		call.Header.Set("Content-Type", contentType)
	}
	if r.secret == "" {
		call.Header.Set("Authorization", "Bot "+c.token)
	}
	return c.transport.RoundTrip(call) // which follows no redirect, so no token does
}

// unanswered is a try that got no answer, or half of one.
func (c *Client) unanswered(r request, err error) outcome {
	failure, ok := errors.AsType[*net.OpError](err)
	neverSent := ok && failure.Op == "dial"
	return outcome{err: redact(err, c.token, r.secret), transient: true, uncertain: !neverSent}
}

func (c *Client) refused(r request, seen *http.Response, answer []byte) outcome {
	var said struct {
		Code       int             `json:"code"`
		Message    string          `json:"message"`
		Errors     json.RawMessage `json:"errors"`
		RetryAfter float64         `json:"retry_after"`
		Global     bool            `json:"global"`
	}
	_ = json.Unmarshal(answer, &said) // a proxy's error page leaves only the status
	failure := &refusal{status: seen.StatusCode, code: said.Code, detail: scrub(said.Message+" "+string(said.Errors), c.token, r.secret)}
	if seen.StatusCode == http.StatusTooManyRequests {
		failure.retryAfter = cmp.Or(seconds(said.RetryAfter), headerSeconds(seen.Header, "Retry-After"))
		c.limits.hold(r.bucket, said.Global, failure.retryAfter)
	}
	return outcome{err: failure, transient: isOutage(failure), uncertain: seen.StatusCode >= http.StatusInternalServerError}
}
