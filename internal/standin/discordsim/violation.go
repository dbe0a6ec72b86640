package discordsim

import (
	"fmt"
	"net/http"
	"slices"
)

// Code names a rule: a JSON error code, a gateway close code, an HTTP status
// where Discord gives no code, or one of the sim's own, which are negative.
type Code int

// Discord's codes.
const (
	BadRequest          Code = 400
	Unauthorized        Code = 401
	NotFound            Code = 404
	UnknownChannel      Code = 10003
	UnknownServer       Code = 10004
	UnknownMember       Code = 10007
	UnknownMessage      Code = 10008
	UnknownRole         Code = 10011
	UnknownUser         Code = 10013
	UnknownEmoji        Code = 10014
	UnknownWebhook      Code = 10015
	UnknownInteraction  Code = 10062
	UnknownCommand      Code = 10063
	NotTheApplication   Code = 20012
	TooManyEmoji        Code = 30008
	TooManyCommands     Code = 30032
	TooManyCreates      Code = 30034
	RequestTooLarge     Code = 40005
	AlreadyAcknowledged Code = 40060
	TooManyFollowUps    Code = 40094
	Blocked             Code = 40333
	MissingAccess       Code = 50001
	NotInDMs            Code = 50003
	NotTheAuthor        Code = 50005
	EmptyMessage        Code = 50006
	CannotMessageUser   Code = 50007
	MissingPermission   Code = 50013
	InvalidToken        Code = 50027
	InvalidBody         Code = 50035
	FileTooLarge        Code = 50045
	ThreadArchived      Code = 50083
	InvalidJSON         Code = 50109
	EntryPointRemoved   Code = 50240
	NeedsTwoFactor      Code = 60003
	ThreadLocked        Code = 160005
	BlockedByAutoMod    Code = 200000
	UploadsRestricted   Code = 400001
)

// Faults that Discord lets through, but that a player would meet.
const (
	// Unanswered is an interaction with no callback in time, or a "thinking" state left for good.
	Unanswered Code = -1 - iota
	// Undrawable is text that clients cut short or garble.
	Undrawable
	// UnintendedPing is a mention with no allowed_mentions, or one that reaches a crowd.
	UnintendedPing
	// Ignored is a part of a request that Discord would silently drop.
	Ignored
	// OffSchema is a payload that does not fit the OpenAPI description.
	OffSchema
	// BadManners is a breach of the gateway's or the rate limits' instructions.
	BadManners
	// BadFrameMessage is an Activity's page breaking the frame protocol.
	BadFrameMessage
)

// Violation is something that the bot did wrong.
type Violation struct {
	Code Code
	// Where names the route, the gateway or the interaction.
	Where  string
	Reason string
}

func (v Violation) String() string { return fmt.Sprintf("%s: %s (%d)", v.Where, v.Reason, v.Code) }

// Violations lists the first thousand so far. Injected faults, and the refusals
// that follow from them, are not violations.
func (s *Sim) Violations() []Violation {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, exchange := range s.started.values {
		if exchange.overdue() {
			exchange.giveUp()
		}
	}
	s.judgeBySchema()
	return slices.Clone(s.violations)
}

func (s *Sim) violate(code Code, where, format string, args ...any) {
	const mostKept = 1000
	if len(s.violations) < mostKept {
		s.violations = append(s.violations, Violation{code, where, fmt.Sprintf(format, args...)})
	}
	s.notify()
}

// refusal is an error answer to a request.
type refusal struct {
	code   Code
	field  string // the dotted path in the body, for InvalidBody
	reason string
	// excused refusals are no fault of the bot's.
	excused bool
	// oauth refusals take OAuth2's form, and their field is the error's name.
	oauth bool
}

func refuse(code Code, format string, args ...any) *refusal {
	return &refusal{code: code, reason: fmt.Sprintf(format, args...)}
}

func invalid(field, format string, args ...any) *refusal {
	return &refusal{code: InvalidBody, field: field, reason: fmt.Sprintf(format, args...)}
}

func (r *refusal) excusedIf(excused bool) *refusal {
	r.excused = excused
	return r
}

func (r *refusal) String() string {
	if r.field == "" {
		return r.reason
	}
	return r.field + ": " + r.reason
}

func (c Code) status() int {
	switch c {
	case Unauthorized, InvalidToken:
		return http.StatusUnauthorized
	case NotFound, UnknownChannel, UnknownMessage, UnknownUser, UnknownWebhook, UnknownInteraction, UnknownCommand, UnknownEmoji,
		UnknownServer, UnknownMember, UnknownRole:
		return http.StatusNotFound
	case NotTheApplication, Blocked, MissingAccess, NotInDMs, MissingPermission, NotTheAuthor, CannotMessageUser, UploadsRestricted, ThreadLocked,
		NeedsTwoFactor:
		return http.StatusForbidden
	case RequestTooLarge, FileTooLarge:
		return http.StatusRequestEntityTooLarge
	default:
		return http.StatusBadRequest
	}
}

// errorBody is Discord's error object.
type errorBody struct {
	Code    Code      `json:"code"`
	Message string    `json:"message"`
	Errors  errorTree `json:"errors,omitzero"`
}

// errorTree nests a reason under the keys of a dotted path.
type errorTree struct{ path, reason string }

func (t errorTree) MarshalJSON() ([]byte, error) {
	text := `{"_errors":[{"code":"INVALID","message":` + string(mustJSON(t.reason)) + `}]}`
	for _, key := range slices.Backward(pathKeys(t.path)) {
		text = "{" + string(mustJSON(key)) + ":" + text + "}"
	}
	return []byte(text), nil
}

func (r *refusal) answer() []byte {
	if !r.oauth {
		return mustJSON(r.body())
	}
	return mustJSON(struct {
		Error       string `json:"error"`
		Description string `json:"error_description"`
	}{r.field, r.reason})
}

func (r *refusal) body() errorBody {
	switch r.code {
	case InvalidBody:
		return errorBody{r.code, "Invalid Form Body", errorTree{r.field, r.reason}}
	case Unauthorized, NotFound:
		return errorBody{Message: fmt.Sprintf("%d: %s", r.code, http.StatusText(int(r.code)))}
	default:
		return errorBody{Code: r.code, Message: r.reason}
	}
}
