package discord

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"
)

// Discord's error codes.
const (
	codeUnknownChannel      = 10003
	codeUnknownGuild        = 10004
	codeUnknownMember       = 10007
	codeUnknownMessage      = 10008
	codeUnknownRole         = 10011
	codeUnknownUser         = 10013
	codeUnknownEmoji        = 10014
	codeUnknownWebhook      = 10015
	codeUnknownInteraction  = 10062
	codeAlreadyAcknowledged = 40060
	codeNoAccess            = 50001
	codeMissingPermission   = 50013
	codeInvalidWebhookToken = 50027
	codeInvalidBody         = 50035
	codeThreadLocked        = 160005
)

var errTokenRefused = errors.New("the bot token was refused by Discord; reset it on the developer portal's Bot page and put the new one in DISCORD_TOKEN")

// errRateLimited is a call that was not made, because it would have met a 429.
var errRateLimited = errors.New("rate limited")

// refusal is an answer from Discord other than success.
type refusal struct {
	status int
	code   int
	detail string
	// retryAfter is the wait that a 429 asks for.
	retryAfter time.Duration
}

func (r *refusal) Error() string {
	text := fmt.Sprintf("HTTP %d %s", r.status, http.StatusText(r.status))
	if r.code != 0 {
		text += fmt.Sprintf(", code %d", r.code)
	}
	if r.detail != "" {
		text += ": " + r.detail
	}
	return text
}

// refusalOf gives the zero refusal for any other error.
func refusalOf(err error) refusal {
	if r, ok := errors.AsType[*refusal](err); ok {
		return *r
	}
	return refusal{}
}

// isOutage reports whether Discord is overloaded, down or slow. A wrong address
// or token is no outage, since waiting does not mend it.
func isOutage(err error) bool {
	status := refusalOf(err).status
	return status == http.StatusTooManyRequests || status >= http.StatusInternalServerError ||
		errors.Is(err, errRateLimited) || errors.Is(err, context.DeadlineExceeded)
}

// IsGone reports whether a request failed because its message or channel was
// deleted or its token has expired, so that no later try can succeed.
func IsGone(err error) bool {
	switch refusalOf(err).code {
	case codeUnknownChannel, codeUnknownMessage, codeUnknownWebhook, codeUnknownInteraction, codeInvalidWebhookToken:
		return true
	}
	return false
}

// IsMessageGone reports whether a request failed only because its message was deleted.
func IsMessageGone(err error) bool { return refusalOf(err).code == codeUnknownMessage }

// IsRejected reports whether Discord turned a message down for what it holds, as
// AutoMod or a ban on uploads does, so that a plainer one may still get through.
func IsRejected(err error) bool {
	r := refusalOf(err)
	rejected := r.status == http.StatusBadRequest || r.status == http.StatusForbidden || r.status == http.StatusRequestEntityTooLarge
	return rejected && !IsGone(err) && r.code != codeAlreadyAcknowledged
}

// IsAlreadyAcknowledged reports whether a first response came second. A rejected
// one can count as the first; either way, a follow-up works.
func IsAlreadyAcknowledged(err error) bool { return refusalOf(err).code == codeAlreadyAcknowledged }

// IsNoAccess reports whether the bot cannot see the channel, or is not in the server.
func IsNoAccess(err error) bool { return refusalOf(err).code == codeNoAccess }

// IsMissingPermission reports whether the bot sees the channel, but may not do this there.
func IsMissingPermission(err error) bool { return refusalOf(err).code == codeMissingPermission }

// IsUnknownChannel reports whether the channel was deleted, or never was.
func IsUnknownChannel(err error) bool { return refusalOf(err).code == codeUnknownChannel }

// IsAbsent reports whether the server, the member or the role that a call names is not there.
func IsAbsent(err error) bool {
	switch refusalOf(err).code {
	case codeUnknownGuild, codeUnknownMember, codeUnknownUser, codeUnknownRole:
		return true
	}
	return false
}

// IsThreadLocked reports whether the thread takes neither posts nor edits.
func IsThreadLocked(err error) bool { return refusalOf(err).code == codeThreadLocked }

// IsUnknownEmoji reports whether Discord does not know an emoji: the one asked for, or one on a button or option.
func IsUnknownEmoji(err error) bool {
	r := refusalOf(err)
	return r.code == codeUnknownEmoji || r.code == codeInvalidBody && strings.Contains(r.detail, `"emoji"`)
}

// IsTokenRefused reports whether Discord does not know the bot's token.
func IsTokenRefused(err error) bool { return errors.Is(err, errTokenRefused) }

// uncertain marks the failure of a call that may have taken effect all the same.
type uncertain struct{ error }

func (u uncertain) Unwrap() error { return u.error }

// IsSurelyRefused reports whether a call failed and cannot have taken effect:
// each of its tries was refused or never sent. After any other failure, such as a
// time-out or a 5xx, the player may have seen the message.
func IsSurelyRefused(err error) bool {
	_, unsure := errors.AsType[uncertain](err)
	return err != nil && !unsure
}

// redacted is an error whose text has lost its secrets.
type redacted struct {
	text  string
	cause error
}

func (r redacted) Error() string { return r.text }
func (r redacted) Unwrap() error { return r.cause }

// redact drops the address that net/http quotes, and any secret that the other
// end echoed.
func redact(err error, secrets ...string) error {
	if quoting, ok := errors.AsType[*url.Error](err); ok {
		err = quoting.Err
	}
	return redacted{scrub(err.Error(), secrets...), err}
}

// scrub makes foreign text one short line with no secret in it.
func scrub(text string, secrets ...string) string {
	for _, secret := range secrets {
		if secret != "" {
			text = strings.NewReplacer(secret, "[token]", url.PathEscape(secret), "[token]").Replace(text)
		}
	}
	text = strings.Join(strings.Fields(text), " ")
	const most = 500
	if len(text) > most {
		text = strings.ToValidUTF8(text[:most], "") + "…"
	}
	return text
}

func describe(value any, secrets ...string) string { return scrub(fmt.Sprint(value), secrets...) }
